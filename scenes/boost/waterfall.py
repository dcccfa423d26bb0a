"""The trees' steps, drawn on their lines of the roster. A `position` is the roster's."""

from collections.abc import Sequence

import numpy as np

from splitviz.panels.trees.answer_tracks import Guide, TrackScale, bar_on
from splitviz.panels.trees.roster import Tracks
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.story import between, lerp, smooth

_SHORTEST_BAR = 3


class Waterfall:
    """The prediction so far: each tree's bar starts where the one before ended."""

    def __init__(
        self, tracks: Tracks, levels: Sequence[float], truth: Guide, start: Guide, colour: Colour
    ) -> None:
        """`levels` are the predictions before any tree, then after each."""
        self._tracks, self._guides, self._colour = tracks, (truth, start), colour
        shown = [*levels[: len(tracks.lines)], levels[-1]]
        self._scale = TrackScale(tracks, np.array([*shown, truth.value]))
        self._places = [self._scale.x_at(level) for level in shown]

    def draw(self, pen: Pen, position: float) -> None:
        self._scale.draw_guides(pen, *self._guides, 1)
        lines = self._tracks.lines
        for turn, line in enumerate(lines):
            grown, start = smooth(between(position, turn, turn + 1)), self._places[turn]
            end, bar, come = (
                lerp(start, self._places[turn + 1], grown),
                bar_on(line),
                pen.fade(min(4 * grown, 1)),
            )
            if turn:
                joint = [(start, bar_on(lines[turn - 1]).bottom), (start, bar.top)]
                come.line(joint, pen.theme.quiet, Stroke.FINE)
            come.polygon(_arrow(start, end, bar), self._colour, role="waterfall")


def _arrow(start: float, end: float, bar: Box) -> list[tuple[float, float]]:
    """A bar with a point at its end."""
    way, length = 1 if end >= start else -1, max(abs(end - start), _SHORTEST_BAR)
    neck, tip = start + way * max(length - Space.S, 0), start + way * length
    return [(start, bar.top), (neck, bar.top), (tip, bar.y), (neck, bar.bottom), (start, bar.bottom)]
