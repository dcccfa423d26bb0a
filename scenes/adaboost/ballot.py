"""One row put to the slow rounds' stumps: what each picks, and each class's total say."""

from collections.abc import Sequence

from splitviz.panels.cards.card import PAD, card
from splitviz.panels.cards.row_card import RowCard
from splitviz.panels.plots.score_curve import star
from splitviz.panels.trees.region_map import RegionMap
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between, lerp
from splitviz.text.messages import notation
from splitviz.words.common import added_up

from .layout import Layout
from .lesson import Lesson, classes_of, question_of
from .stump_view import RULE_LINE, class_width, draw_answer, draw_class, set_rule
from .terms import Terms, sign_of_sum

_LARGEST_THUMBNAIL, _NOT_TAKEN, _THUMBNAIL_WASH = 110, 0.3, 0.45
_TEXT_LINE, _THICKEST_BAR, _STAR, _NAME_SHARE = 40, 26, 34, 0.5


class Ballot:
    def __init__(
        self, page: Page, boxes: Layout, lesson: Lesson, terms: Terms, maps: Sequence[RegionMap]
    ) -> None:
        """Each stump gets a thumbnail of its regions, if there are `maps`."""
        self._boxes, self._lesson, self._terms, self._maps = boxes, lesson, terms, maps
        slow, words, row = lesson.slow_rounds, terms.words, lesson.dataset.x[lesson.asked_row]
        self._row = RowCard(page, boxes.row, words, lesson.asked_row, [each.stump.root for each in slow])
        questions = [question_of(each.stump) for each in slow]
        self._sides = [each.answer(row[each.feature]) for each in questions]
        self._voters = boxes.voters.inset(PAD, Space.XS).equal_rows(len(slow))
        self._thumbnail = min(self._voters[0].height - Space.XL, _LARGEST_THUMBNAIL)
        self._indent = self._thumbnail + Space.XL if maps else 0
        self._says = [notation("α = {}", terms.ballot(each.alpha)) for each in slow]
        room = self._voters[0].width - self._indent - page.type.widest(self._says, BODY) - Space.L
        height = self._voters[0].height - _TEXT_LINE
        self._rules = [set_rule(page, words.rule(each), room, height, BODY) for each in questions]
        self._tallies = boxes.tally.inset(PAD, Space.M).equal_rows(len(lesson.ballots))

    def draw(self, pen: Pen, progress: float) -> None:
        if not pen:
            return
        slow = self._lesson.slow_rounds
        self._row.draw(pen)
        card(pen, self._boxes.voters)
        card(pen, self._boxes.tally)
        # The stumps take turns, and a last turn is for the totals.
        turns = [between(progress * (len(slow) + 1), turn, turn + 0.8) for turn in range(len(slow) + 1)]
        for place in range(len(slow)):
            self._draw_voter(pen, place, turns[place])
        for place, (label, box) in enumerate(zip(self._lesson.ballots, self._tallies, strict=True)):
            self._draw_tally(pen, box, label, turns, is_winner=not place)

    def _draw_voter(self, pen: Pen, place: int, asked: float) -> None:
        box, worked = self._voters[place], self._lesson.slow_rounds[place]
        if place:
            pen.line([(box.left, box.top), (box.right, box.top)], pen.theme.rule, Stroke.THIN)
        if self._maps:
            size = self._thumbnail
            _draw_thumbnail(pen, Box.around(box.left + size / 2, box.y, size, size), self._maps[place])
        lines, size = self._rules[place]
        height = min(box.height, (len(lines) + 1) * _TEXT_LINE + Space.M)
        text = box.trim(left=self._indent).inset(0, (box.height - height) / 2)
        first, second = text.rows(len(lines), 1, gap=0)
        pen.lines(lines, first.left, first.y, RULE_LINE, size=size, bold=True, role="rule")
        pen.text(self._says[place], first.right, first.y, BODY, align="right", role="say")
        answers = zip(second.equal_columns(2, Space.L), classes_of(worked.stump), strict=True)
        for side, (cell, label) in enumerate(answers):
            shown = pen if side == self._sides[place] else pen.fade(lerp(1, _NOT_TAKEN, asked))
            draw_answer(shown, cell, self._terms.words, side, label)

    def _draw_tally(self, pen: Pen, box: Box, label: int, turns: list[float], is_winner: bool) -> None:
        lesson, words = self._lesson, self._terms.words
        line, bar = box.rows(_TEXT_LINE, 1, gap=0)
        bar = bar._replace(top=bar.top + 2, bottom=bar.top + min(bar.height - Space.XS, _THICKEST_BAR))
        name = min(class_width(pen.page, words, label, BODY), _NAME_SHARE * line.width)
        written = pen.type.first_fitting(self._sums(label), line.width - name - _STAR - Space.XXL, SMALL)
        draw_class(pen, line._replace(right=line.left + name + 1), words, label)
        totalled = pen.fade(turns[-1])
        totalled.text(written, line.right, line.y, SMALL, align="right", role="total")
        if is_winner:
            star(totalled, (line.left + name + Space.S + _STAR / 2, line.y), _STAR)
        unit, left = bar.width / max(map(sum, lesson.ballots.values())), bar.left
        for worked, side, turn in zip(lesson.slow_rounds, self._sides, turns, strict=False):
            if classes_of(worked.stump)[side] == label:
                piece = bar._replace(left=left, right=left + unit * worked.alpha * turn - Space.XS)
                pen.rect(piece, pen.theme.group(label), Radius.BAR, role="say")
                left += unit * worked.alpha

    def _sums(self, label: int) -> list[str]:
        """A class's total, with its terms and without."""
        digits, says = self._terms.ballot, self._lesson.ballots[label]
        total, terms = digits(sum(says)), [digits(each) for each in says]
        if len(terms) == 1:
            return [total]
        sign = sign_of_sum(says, digits)
        return [notation("{} {} {}", added_up(terms), sign, total), total]


def _draw_thumbnail(pen: Pen, box: Box, regions: RegionMap) -> None:
    area, theme = regions.view.plot.area, pen.theme
    scale = box.width / area.width, box.height / area.height
    corners = [(part.box.outline() - area[:2]) * scale + box[:2] for part in regions.whole.parts]
    fills = [
        theme.tint(regions.view.colour(part.node.group), _THUMBNAIL_WASH) for part in regions.whole.parts
    ]
    pen.quads(corners, fills, edge=theme.text, edge_width=Stroke.FINE, role="thumbnail")
