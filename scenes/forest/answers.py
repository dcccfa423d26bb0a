"""Each tree's answer, drawn on its line of the roster. A `position` is the roster's."""

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.trees.answer_tracks import ANSWER_DOT, Guide, TrackScale, bar_on
from splitviz.panels.trees.roster import Tracks
from splitviz.stage.colour import Colour
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Radius, Stroke
from splitviz.stage.theme import SMALL
from splitviz.story import between, smooth
from splitviz.text.messages import message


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
            bar, grown = bar_on(line), smooth(between(position, turn, turn + 1))
            pen.rect(bar, pen.theme.rule, Radius.BAR)
            pen.rect(bar.trim(right=bar.width * (1 - grown * share)), self._colour, Radius.BAR, role="share")


class Spread:
    """Each tree's number as a dot, between the truth and their average. Trees not listed are ticks."""

    def __init__(self, tracks: Tracks, answers: Floats, truth: Guide, average: Guide) -> None:
        self._tracks, self._guides = tracks, (truth, average)
        self._scale = TrackScale(tracks, np.append(answers, truth.value))
        self._places = [self._scale.x_at(answer) for answer in answers.tolist()]

    def draw(self, pen: Pen, position: float) -> None:
        lines, listed, quiet = self._tracks.lines, self._tracks.listed, pen.theme.quiet
        self._scale.draw_guides(pen, *self._guides, between(position, len(lines), len(lines) + 1))
        for turn, line in enumerate(lines):
            come = pen.fade(between(position, turn, turn + 1))
            if turn < listed:
                come.dots((self._places[turn], line.y), quiet, ANSWER_DOT, role="answers")
            else:
                tops, feet = ([(x, y) for x in self._places[listed:]] for y in bar_on(line)[1::2])
                come.segments(tops, feet, quiet, Stroke.FINE)
