"""An ensemble's trees, one to a line: what each asks first, what it says of one row, and how that adds up."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from splitviz.engine import Node, Tree
from splitviz.panels.cards.card import PAD, card
from splitviz.panels.cards.rules import fit_rule
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between
from splitviz.text.messages import listed, message, message_in, plural
from splitviz.text.numbers import whole
from splitviz.words.common import NO_SPLIT
from splitviz.words.rules import Rule
from splitviz.words.table import Words
from splitviz.words.working import Formula, Worked

_HEADER, _LINE, _TALLEST_LINE, _FOOT_LINE = 46, 42, 84, 44
_MOST_LINES, _MOST_UPRIGHT = 10, 16
_NARROWEST_TRACK, _USUAL_TRACK, _BEFORE_FIGURES = 110, 150, 30


class Tracks(NamedTuple):
    """The room between the questions and the answers, in which the answers can be drawn."""

    header: Box
    lines: list[Box]  # one for each tree listed, then one for all the others together
    listed: int


class Roster:
    """A `count` is how many trees there are so far. A `position` counts lines: at 1.5, half the second."""

    def __init__(self, page: Page, box: Box, words: Words, trees: Sequence[Tree], formula: Formula) -> None:
        self._page, self._words, self._trees = page, words, trees
        inner = box.inset(PAD, Space.M)
        most = _MOST_UPRIGHT if page.is_upright else _MOST_LINES
        for count in range(min(len(trees), most), min(len(trees), 2) - 1, -1):
            self.listed = count if count == len(trees) else count - 1
            self._working = formula.working(self.listed)
            self._formulas = [
                part for line in self._working.lines for part in self._broken(line, inner.width)
            ]
            room = inner.height - _HEADER - _FOOT_LINE * (1 + len(self._formulas))
            if count * _LINE <= room:
                break
        spare = max(room - count * _TALLEST_LINE, 0) / 2
        self._box, inner = box.inset(0, spare), inner.inset(0, spare)
        self._header, lines, self._foot = inner.rows(
            _HEADER, 1, _FOOT_LINE * (1 + len(self._formulas)), gap=0
        )
        self._lines = lines.equal_rows(count)
        self._total, *self._formula_lines = self._foot.equal_rows(1 + len(self._formulas))
        widths = (
            page.type.width(name, SMALL) + page.type.width(text, BODY, True) for name, text in self._formulas
        )
        self._formula_size = BODY if max(widths) + Space.XL <= inner.width else SMALL
        self.turns = count + 1 + len(self._formulas)  # the position at which all is shown
        self._lay_out_columns(inner)

    def _broken(self, line: Worked, width: float) -> list[tuple[str, str]]:
        """A name and its arithmetic, on as many lines as they need."""
        type = self._page.type

        def fits(name: str, text: str) -> bool:
            return type.width(name, SMALL) + Space.XL + type.width(text, SMALL, True) <= width

        if fits(line.name, line.text):
            return [(line.name, line.text)]
        if not line.sum:
            room = width - Space.XL - type.width(line.text, SMALL, True)
            return [(type.fit(line.name, room, SMALL), line.text)]
        last = line.name if fits(line.name, line.outcome) else "", line.outcome
        return [*(("", part) for part in type.wrap(line.sum, width, SMALL, True)), last]

    def _lay_out_columns(self, inner: Box) -> None:
        type, working = self._page.type, self._working
        self._headings = message("tree"), message("asks first"), message_in("a tree’s answer", "says")
        self._left = inner.left + type.widest([self._headings[0], whole(self.listed)], SMALL) + Space.XL
        figures = type.widest([*working.figures, working.total, self._headings[2]], SMALL, True)
        right = inner.right - figures - _BEFORE_FIGURES
        room = right - self._left
        width = max(room - _USUAL_TRACK - Space.XXL, room / 2)
        self._questions = [
            self._question(self._rule(tree, tree.root), width, room) for tree in self._trees[: self.listed]
        ]
        others = len(self._trees) - self.listed
        self._rest = type.fit(plural("{n} more, added up", "{n} more, added up", others), room, SMALL)
        taken = max(
            type.widest(self._questions, SMALL, True),
            type.width(self._headings[1], SMALL),
            inner.left + type.width(self._rest, SMALL) - self._left if others else 0,
        )
        self._middle = self._left + taken + Space.XXL
        self._follow_ups = self._asked_next(inner.right - self._middle)
        spare = inner.right - self._middle - type.widest(self._follow_ups, SMALL)
        self._next = self._middle + spare / 2
        self.tracks: Tracks | None = None
        if right - self._middle >= _NARROWEST_TRACK:
            header, *lines = (
                line._replace(left=self._middle, right=right) for line in (self._header, *self._lines)
            )
            self.tracks = Tracks(header, lines, self.listed)

    @cached_property
    def _rules(self) -> list[Rule | None]:
        """Every tree's first question."""
        return [self._rule(tree, tree.root) for tree in self._trees]

    def _rule(self, tree: Tree, node: Node) -> Rule | None:
        return self._words.rule_at(tree, node) if node.split else None

    def _question(self, rule: Rule | None, width: float, most: float) -> str:
        """It is wider than `width` only for the sake of a number. At worst it is just the feature."""
        page = self._page
        if rule is None:
            return page.type.fit(NO_SPLIT, most, SMALL, True)
        for room in (width, most) if rule.kind == "threshold" else (width,):
            text = fit_rule(page, rule, room, SMALL)
            if text[0] == rule.name[0] and page.type.width(text, SMALL, True) <= room:
                return text
        return page.type.fit(rule.name, width, SMALL, True)

    def _asked_next(self, width: float) -> list[str]:
        """The questions under each root, or just their features."""
        type, trees = self._page.type, self._trees[: self.listed]
        seconds = [[rule for child in t.children(t.root) if (rule := self._rule(t, child))] for t in trees]
        ways = [
            [[rule.text for rule in rules] for rules in seconds],
            [[rule.name for rule in rules] for rules in seconds],
            [
                [type.fit(rule.name, width / len(rules) - Space.L, SMALL) for rule in rules]
                for rules in seconds
            ],
        ]
        for way in ways if width >= _NARROWEST_TRACK else ():
            texts: list[str] = [listed(dict.fromkeys(parts), "comma") if parts else "" for parts in way]
            if type.widest(texts, SMALL) <= width:
                return texts
        return []

    @property
    def asked(self) -> list[Node]:
        """The nodes whose questions are written out."""
        return [tree.root for tree in self._trees[: self.listed]]

    def draw(self, pen: Pen, count: float) -> None:
        """The card, and each tree's first question."""
        if not pen:
            return
        card(pen, self._box)
        header, quiet = self._header, pen.theme.quiet
        pen.text(self._headings[0], header.left, header.y, SMALL, quiet)
        pen.text(self._headings[1], self._left, header.y, SMALL, quiet)
        for y in (header.bottom, self._foot.top):
            pen.line([(header.left, y), (header.right, y)], pen.theme.rule, Stroke.THIN)
        for index, (line, question) in enumerate(zip(self._lines, self._questions, strict=False)):
            come = pen.fade(between(count, index, index + 1))
            come.text(whole(index + 1), line.left, line.y, SMALL, quiet)
            come.text(question, self._left, line.y, SMALL, bold=True, role="asks-first")

    def draw_follow_ups(self, pen: Pen, count: float) -> None:
        """Until there are answers: what each tree asks next, and how much the first questions differ."""
        if not pen:
            return
        header, quiet, grown = self._header, pen.theme.quiet, int(count)
        if any(self._follow_ups):
            pen.text(message("then"), self._next, header.y, SMALL, quiet, width=header.right - self._next)
        for index, (line, text) in enumerate(zip(self._lines, self._follow_ups, strict=False)):
            pen.fade(between(count, index, index + 1)).text(text, self._next, line.y, SMALL, role="asks-next")
        if grown > self.listed:
            more = plural("and {n} more", "and {n} more", grown - self.listed)
            pen.text(more, header.left, self._lines[-1].y, SMALL, quiet, role="unlisted")
        if different := len({rule for rule in self._rules[:grown] if rule}):
            text = plural("{n} first question", "{n} different first questions", different)
            pen.text(text, header.x, self._foot.y, BODY, align="center", width=header.width, role="variety")

    def draw_answers(self, pen: Pen, position: float) -> None:
        if not pen:
            return
        (left, _, right, _), quiet, working = self._header, pen.theme.quiet, self._working
        pen.text(self._headings[2], right, self._header.y, SMALL, quiet, align="right")
        if self.listed < len(self._lines):
            pen.text(self._rest, left, self._lines[-1].y, SMALL, quiet, role="unlisted")
        pens = [pen.fade(between(position, turn + 0.5, turn + 1)) for turn in range(self.turns)]
        for come, line, figure in zip(pens, self._lines, working.figures, strict=False):
            come.text(figure, right, line.y, SMALL, align="right", role="says")
        summed, *worked = pens[len(self._lines) :]
        summed.text(message("sum"), left, self._total.y, SMALL, quiet)
        summed.text(working.total, right, self._total.y, SMALL, bold=True, align="right", role="sum")
        for come, line, (name, text) in zip(worked, self._formula_lines, self._formulas, strict=True):
            come.text(name, left, line.y, SMALL, quiet)
            come.text(text, right, line.y, self._formula_size, bold=True, align="right", role="working")
