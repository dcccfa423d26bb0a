"""The sum for what one split removes."""

from collections.abc import Sequence
from typing import NamedTuple

from splitviz.engine import Node, Tree
from splitviz.panels.cards.card import card, under_heading
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between
from splitviz.text.messages import capital, message, notation
from splitviz.text.numbers import Digits, equals, whole
from splitviz.words.common import added_up

from .lesson import Lesson
from .terms import BEFORE_SHOWN, CHILDREN_SHOWN, REMOVAL_SHOWN, Terms, size_of

_TURNS, _COMING_IN = (BEFORE_SHOWN, CHILDREN_SHOWN, REMOVAL_SHOWN), 0.08
_TWO_LINES = 88


class _Line(NamedTuple):
    name: str
    sum: str
    result: str  # with its sign
    alone: str  # the result, where the sum has no room


def _products(name: str, terms: Terms, digits: Digits, nodes: Sequence[Node], total: str) -> _Line:
    products = [notation("{} × {}", size_of(node), digits(node.group.impurity)) for node in nodes]
    result = notation("{} {}", terms.sign(digits, nodes, total), total)
    return _Line(name, added_up(products), result, total)


def _removal(tree: Tree, node: Node, terms: Terms) -> list[_Line]:
    amount, children = terms.amount, tree.children(node)
    before, after = terms.total([node]), terms.total(children)
    removed = amount(tree.removed_impurity(node))
    result = notation("{} {}", equals(before.seen - after.seen, removed, amount), removed)
    digits = terms.worked_digits(node)
    return [
        _products(message("before the split"), terms, digits, [node], before),
        _products(message("in its two children"), terms, digits, children, after),
        _Line(message("impurity removed"), notation("{} − {}", before, after), result, result),
    ]


def _entry(lesson: Lesson, index: int, terms: Terms) -> list[_Line]:
    """A booster records what a split earned, but not how that was worked out."""
    amount, features = terms.amount, lesson.split_features
    had = lesson.removed[:index][features[:index] == features[index]].sum()
    earned, total = amount(lesson.removed[index]), amount(had + lesson.removed[index])
    before = amount(had) if had else whole(0)
    result = notation("{} {}", equals(before.seen + earned.seen, total, amount), total)
    return [
        _Line(message("its feature’s bar so far"), "", before, before),
        _Line(message("this split, in the model’s record"), "", earned, earned),
        _Line(message("the bar now"), notation("{} + {}", before, earned), result, total),
    ]


class Working:
    """Each line has its sum beside its name or under it, if either fits."""

    def __init__(self, page: Page, box: Box, lesson: Lesson, index: int, terms: Terms) -> None:
        self._box, tree = box, lesson.tree
        self._heading = terms.credit_name if lesson.booster else terms.total_name
        if lesson.booster:
            self._lines = _entry(lesson, index, terms)
        else:
            self._lines = _removal(tree, tree.branches[index], terms)
        names = [line.name for line in self._lines]
        inner, type = under_heading(box), page.type
        self._rows = inner.equal_rows(len(names))
        self._is_stacked = self._rows[0].height >= _TWO_LINES
        self._results = type.widest((line.result for line in self._lines), BODY, True)
        room = inner.width
        if not self._is_stacked:
            room -= type.widest(names, BODY) + self._results + 2 * Space.M
        sums = type.widest((line.sum for line in self._lines), SMALL)
        self._has_sums = sums <= room
        self._results_go_under = sums + Space.M + self._results <= room

    def draw(self, pen: Pen, t: float) -> None:
        card(pen, self._box, capital(self._heading))
        for line, row, turn in zip(self._lines, self._rows, _TURNS, strict=True):
            shown, is_last = pen.fade(between(t, turn - _COMING_IN, turn)), line is self._lines[-1]
            result, under = line.result if self._has_sums else line.alone, row
            if line.sum and self._has_sums and self._is_stacked:
                row, under = Box.around(row.x, row.y, row.width, _TWO_LINES).equal_rows(2)
                shown.text(line.sum, under.left, under.y, SMALL, role="sum")
            elif line.sum and self._has_sums:
                x = row.right - self._results - Space.M
                shown.text(line.sum, x, row.y, SMALL, align="right", role="sum")
            y = under.y if self._results_go_under else row.y
            taken = shown.text(result, row.right, y, BODY, bold=is_last, align="right", role="result")
            room = row.width - (taken + Space.M if y == row.y else 0)
            shown.text(line.name, row.left, row.y, BODY, None if is_last else pen.theme.quiet, width=room)
