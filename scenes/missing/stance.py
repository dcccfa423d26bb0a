"""Where the gaps' lane and the threshold are at any moment. Every number on show follows from these two."""

from math import inf
from typing import NamedTuple

from splitviz.panels.plots.axis import Axis
from splitviz.story import Moment, between, lerp, smooth

from .lesson import Lesson, Trial, Way
from .terms import Terms


class Stance(NamedTuple):
    lane: float  # from 0, left of every value, to 1, right of them
    place: float  # of the threshold; infinity is next to the lane on the right

    @classmethod
    def of(cls, way: Way, place: float) -> "Stance":
        return cls(0.0 if way is Way.LEFT else 1.0, place)


class Course:
    """Each way in turn, then back to the winner."""

    def __init__(self, lesson: Lesson, terms: Terms, axis: Axis) -> None:
        self._lesson, self._terms, self._axis = lesson, terms, axis

    def way(self, now: Moment) -> Way:
        """The latest to be tried, or the first before any is."""
        steps = self._terms.steps
        return next((way for way in reversed(steps) if now.reached(steps[way])), next(iter(steps)))

    def opened(self, now: Moment) -> float:
        """From 0 to 1 before the first sweep, once the points have made room for its scores."""
        return now.progress(
            self._terms.first_step, 0, self._terms.return_share(next(iter(self._terms.steps)))
        )

    def swept(self, now: Moment, way: Way) -> float:
        """From 0 to 1 over a way's own sweep."""
        return now.progress(
            self._terms.steps[way], self._terms.return_share(way), self._terms.mark_share(way)
        )

    def scored(self, now: Moment, way: Way) -> float:
        """From 0 to 1 once it is over."""
        return now.progress(self._terms.steps[way], self._terms.mark_share(way))

    def stance(self, now: Moment) -> Stance:
        way, ways = self.way(now), list(self._terms.steps)
        stance = self._sweeping(way, self.swept(now, way))
        if now.reached("best"):
            return self._between(stance, _at_rest(self._lesson.winner), now.progress("best"))
        if way is ways[0]:
            return stance
        before = self._sweeping(ways[ways.index(way) - 1], 1.0)
        return self._between(
            before, stance, now.progress(self._terms.steps[way], 0, self._terms.return_share(way))
        )

    def _sweeping(self, way: Way, progress: float) -> Stance:
        return Stance.of(way, inf if way is Way.ALONE else self._terms.sweeps[way].at(progress)[0])

    def _between(self, start: Stance, end: Stance, t: float) -> Stance:
        """The line and the lane move in turn, so that the line never has every row on its left."""
        if t in (0, 1) or start == end:
            return end if t else start
        lane = line = t
        if start.lane != end.lane:
            first, second = between(t, 0, 0.5), between(t, 0.5, 1)
            lane, line = (first, second) if end.place == inf else (second, first)
        place = self._gliding(start.place, end.place, smooth(line))
        return Stance(lerp(start.lane, end.lane, smooth(lane)), place)

    def _gliding(self, start: float, end: float, t: float) -> float:
        if t in (0, 1):
            return end if t else start
        first, last = self._axis.fraction([start, end])
        low, high = sorted((start, end))
        place = min(max(self._axis.value(lerp(first, last, t)), low), high)  # whatever the rounding
        return place if self._terms.glides else self._lesson.at(place, gaps_left=False).candidate.threshold


def _at_rest(trial: Trial) -> Stance:
    return Stance.of(trial.way, trial.candidate.threshold)
