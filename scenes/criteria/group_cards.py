"""The cards that sum up rows: all of them, each side of the cut, and each criterion's own choice."""

from collections.abc import Mapping, Sequence

from splitviz.engine import Group
from splitviz.panels.cards.bars import Bar, stacked_bars
from splitviz.panels.cards.card import NamedFigure, card
from splitviz.panels.cards.rules import fit_rule
from splitviz.panels.plots.sides import valued_headings
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.theme import HEADING, SMALL
from splitviz.text.messages import capital, message
from splitviz.text.numbers import whole
from splitviz.words.common import NO_SPLIT, SIDES, size_of
from splitviz.words.measures import MEAN, MEASURES, MEDIAN

from .finalists import draw_mix
from .layout import Layout
from .lesson import Lesson
from .score_rows import score_digits
from .terms import Terms

_BESIDE_A_HEADING, _ROOM_FOR_A_CLASS = 200, 44


class GroupCards:
    def __init__(self, layout: Layout, lesson: Lesson, terms: Terms, colours: Mapping[str, Colour]) -> None:
        self._layout, self._lesson, self._terms, self._colours = layout, lesson, terms, colours
        self._whole_scores = [
            NamedFigure(
                capital(MEASURES[name].name),
                score_digits(lesson.scans[name])(group.impurity),
                None if group.counts else colours[name],
                role="no-split-score",
            )
            for name, group in lesson.wholes.items()
        ]

    def draw_whole(self, pen: Pen, grown: float) -> None:
        if not pen:
            return
        (rows, scores), groups = self._layout.whole_cards, list(self._lesson.wholes.values())
        inner, counts = card(pen, rows, message("All"), size_of(groups[0])), groups[0].counts
        if counts and _ROOM_FOR_A_CLASS * len(counts) <= inner.height:
            bars = [
                Bar(self._terms.words.class_name(label), count, whole(count), pen.theme.group(label))
                for label, count in enumerate(counts)
            ]
            stacked_bars(pen, inner, bars, grown)
        else:
            self._draw_groups(pen, inner, groups)
        lines = card(pen, scores, capital(NO_SPLIT)).equal_rows(len(groups))
        for figure, line in zip(self._whole_scores, lines, strict=True):
            figure.draw(pen, line)

    def draw_sides(self, pen: Pen, index: int) -> None:
        if not pen:
            return
        boxes, cuts = self._layout.side_cards, [scan[index] for scan in self._lesson.scans.values()]
        sides = [cut.left for cut in cuts], [cut.right for cut in cuts]
        names = valued_headings(pen.page, self._terms.rule(index), boxes[0].width - _BESIDE_A_HEADING)
        for box, name, groups in zip(boxes, names or map(capital, SIDES), sides, strict=True):
            self._draw_groups(pen, card(pen, box, name, size_of(groups[0])), groups)

    def _draw_groups(self, pen: Pen, box: Box, groups: Sequence[Group]) -> None:
        """The same rows, as each criterion sums them up."""
        if groups[0].counts:
            draw_mix(pen, box, groups[0])
            return
        for row, centre, group, colour in zip(
            box.equal_rows(2), (MEAN, MEDIAN), groups, self._colours.values(), strict=True
        ):
            NamedFigure(centre, self._terms.words.prediction(group), colour).draw(pen, row)

    def draw_choices(self, pen: Pen, with_outlier: bool) -> None:
        """Each criterion's best cut, and what it predicts on each side."""
        if not pen:
            return
        scans = self._lesson.outlier_scans if with_outlier else self._lesson.scans
        for (name, scan), box in zip(scans.items(), self._layout.side_cards, strict=True):
            heading = message("{impurity}’s cut", impurity=MEASURES[name].name)
            top, bottom = card(pen, box, heading, colour=self._colours[name]).equal_rows(2)
            rule = fit_rule(pen.page, self._terms.best_rule(scan), top.width, HEADING)
            pen.text(rule, top.x, top.y, HEADING, bold=True, align="center")
            left, right = map(self._terms.words.prediction, (scan[scan.best].left, scan[scan.best].right))
            if name == "squared_error":
                levels = message("means {left}, {right}", left=left, right=right)
            else:
                levels = message("medians {left}, {right}", left=left, right=right)
            if pen.type.width(levels, SMALL) <= bottom.width:
                pen.text(levels, bottom.x, bottom.y, SMALL, pen.theme.quiet, align="center")
