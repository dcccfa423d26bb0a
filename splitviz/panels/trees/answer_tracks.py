"""The scale on which the answers in a `Roster` are drawn, each on its tree's line."""

from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.trees.roster import Tracks
from splitviz.stage.geometry import Box, spread
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.story import lerp

ANSWER_DOT, _BAR = 18, 22


class Guide(NamedTuple):
    """A value that is marked down all the lines."""

    value: float
    label: str
    brief: str = ""  # for where the labels are too wide


class TrackScale:
    def __init__(self, tracks: Tracks, values: Floats) -> None:
        self._tracks, self._room = tracks, tracks.header.inset(ANSWER_DOT / 2, 0)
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


def bar_on(line: Box) -> Box:
    return Box.around(line.x, line.y, line.width, _BAR)
