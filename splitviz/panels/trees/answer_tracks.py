"""Pictures of the answers in a `Roster`, each on its tree's line. A `position` is the roster's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.trees.roster import Tracks
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box, spread
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.story import between, lerp, smooth
from splitviz.text.messages import message

_BAR, _DOT, _SHORTEST_BAR = 22, 18, 3


class Guide(NamedTuple):
    """A value that is marked down all the lines."""

    value: float
    label: str
    brief: str = ""  # for where the labels are too wide


class _Scale:
    def __init__(self, tracks: Tracks, values: Floats) -> None:
        self._tracks, self._room = tracks, tracks.header.inset(_DOT / 2, 0)
        self._low, self._span = float(values.min()), float(np.ptp(values))

    def x_at(self, value: float) -> float:
        share = (value - self._low) / self._span if self._span else 0.5
        return lerp(self._room.left, self._room.right, share)

    def draw_guides(self, pen: Pen, goal: Guide, other: Guide, other_shown: float) -> None:
        """Each is named over the lines. If there is room for only one name, the goal has it."""
        header, guides = self._tracks.header, [goal, other]
        room = header.inset(-Space.S, 0)
        if sum(pen.type.width(guide.label, SMALL) + Space.L for guide in guides) > room.width:
            guides = [guide._replace(label=guide.brief or guide.label) for guide in guides]
        widths = [pen.type.width(guide.label, SMALL) + Space.L for guide in guides]
        goal = guides[0]
        while sum(widths) > room.width:
            del guides[-1], widths[-1]
        places = [self.x_at(guide.value) for guide in guides]
        for guide, x, middle in zip(
            guides, places, spread(places, widths, room.left, room.right), strict=True
        ):
            shown, colour = (
                (pen, pen.theme.text) if guide is goal else (pen.fade(other_shown), pen.theme.quiet)
            )
            line = [(x, header.bottom), (x, self._tracks.lines[-1].bottom)]
            shown.line(line, colour, Stroke.THIN, dashed=guide is goal)
            shown.text(guide.label, middle, header.y, SMALL, colour, align="center", role="guide")


def _bar(line: Box) -> Box:
    return Box.around(line.x, line.y, line.width, _BAR)


class ShareBars:
    """Each tree's share for one class. The last line has the average of the trees that are not listed."""

    def __init__(self, tracks: Tracks, shares: Floats, heading: str, colour: Colour) -> None:
        self._tracks, self._heading, self._colour = tracks, heading, colour
        self._shares = shares[: tracks.listed].tolist()
        if tracks.listed < len(shares):
            self._shares.append(float(shares[tracks.listed :].mean()))

    def draw(self, pen: Pen, position: float) -> None:
        header = self._tracks.header
        heading = pen.type.first_fitting([self._heading, message("share")], header.width, SMALL)
        pen.text(heading, header.left, header.y, SMALL, pen.theme.quiet, width=header.width)
        for turn, (line, share) in enumerate(zip(self._tracks.lines, self._shares, strict=True)):
            bar, grown = _bar(line), smooth(between(position, turn, turn + 1))
            pen.rect(bar, pen.theme.rule, Radius.BAR)
            pen.rect(bar.trim(right=bar.width * (1 - grown * share)), self._colour, Radius.BAR, role="share")


class Spread:
    """Each tree's number as a dot, between the truth and their average. Trees not listed are ticks."""

    def __init__(self, tracks: Tracks, answers: Floats, truth: Guide, average: Guide) -> None:
        self._tracks, self._guides = tracks, (truth, average)
        self._scale = _Scale(tracks, np.append(answers, truth.value))
        self._places = [self._scale.x_at(answer) for answer in answers.tolist()]

    def draw(self, pen: Pen, position: float) -> None:
        lines, listed, quiet = self._tracks.lines, self._tracks.listed, pen.theme.quiet
        self._scale.draw_guides(pen, *self._guides, between(position, len(lines), len(lines) + 1))
        for turn, line in enumerate(lines):
            come = pen.fade(between(position, turn, turn + 1))
            if turn < listed:
                come.dots((self._places[turn], line.y), quiet, _DOT, role="answers")
            else:
                tops, feet = ([(x, y) for x in self._places[listed:]] for y in _bar(line)[1::2])
                come.segments(tops, feet, quiet, Stroke.FINE)


class Waterfall:
    """The prediction so far: each tree's bar starts where the one before ended."""

    def __init__(
        self, tracks: Tracks, levels: Sequence[float], truth: Guide, start: Guide, colour: Colour
    ) -> None:
        """`levels` are the predictions before any tree, then after each."""
        self._tracks, self._guides, self._colour = tracks, (truth, start), colour
        shown = [*levels[: len(tracks.lines)], levels[-1]]
        self._scale = _Scale(tracks, np.array([*shown, truth.value]))
        self._places = [self._scale.x_at(level) for level in shown]

    def draw(self, pen: Pen, position: float) -> None:
        self._scale.draw_guides(pen, *self._guides, 1)
        lines = self._tracks.lines
        for turn, line in enumerate(lines):
            grown, start = smooth(between(position, turn, turn + 1)), self._places[turn]
            end, bar, come = (
                lerp(start, self._places[turn + 1], grown),
                _bar(line),
                pen.fade(min(4 * grown, 1)),
            )
            if turn:
                joint = [(start, _bar(lines[turn - 1]).bottom), (start, bar.top)]
                come.line(joint, pen.theme.quiet, Stroke.FINE)
            come.polygon(_arrow(start, end, bar), self._colour, role="waterfall")


def _arrow(start: float, end: float, bar: Box) -> list[tuple[float, float]]:
    """A bar with a point at its end."""
    way, length = 1 if end >= start else -1, max(abs(end - start), _SHORTEST_BAR)
    neck, tip = start + way * max(length - Space.S, 0), start + way * length
    return [(start, bar.top), (neck, bar.top), (tip, bar.y), (neck, bar.bottom), (start, bar.bottom)]
