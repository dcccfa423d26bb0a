"""Which of a table's columns fit across a box, and where."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from math import inf

from splitviz.engine.questions import thresholds_on
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page
from splitviz.stage.scale import Space
from splitviz.stage.theme import SMALL
from splitviz.text.numbers import whole

from .lesson import Lesson
from .terms import Terms

AFTER_MARKER = 30
_EDGE, _GAP = Space.M, Space.L
_LIMITS = [
    (inf, inf),
    (260, 260),
    (180, 260),
    (140, 200),
    (110, 160),
    (90, 120),
]  # on a header, and on a text


@dataclass(frozen=True, eq=False)
class Column:
    header: str
    cells: list[str]
    feature: int | None = None  # None for the rows' numbers, which come first, and the class, which is last
    has_numbers: bool = False
    indent: float = 0.0

    def width(self, page: Page, size: float, limits: tuple[float, float]) -> float:
        header, cells = page.type.width(self.header, size, True), page.type.widest(self.cells, size)
        return max(
            min(header, limits[0]), self.indent + (cells if self.has_numbers else min(cells, limits[1]))
        )


def table_columns(lesson: Lesson, terms: Terms, count: int) -> list[Column]:
    """Of the first `count` rows. A number has the digits to show its side of each cut."""
    dataset, words = lesson.dataset, terms.words
    questions = [offer.cut.question for contest in lesson.contests for offer in contest.offers]
    questions += [
        node.split.question for node in lesson.tree.branches if node.split and count == len(dataset)
    ]
    columns = [Column(terms.noun.one, [whole(row + 1) for row in range(count)], has_numbers=True)]
    for feature, variable in enumerate(dataset.features):
        cuts = thresholds_on(feature, questions)
        cells = [words.value(feature, value, cuts) for value in dataset.x[:count, feature].tolist()]
        columns.append(Column(variable.label, cells, feature, has_numbers=variable.kind != "category"))
    classes = [dataset.classes[label] for label in dataset.y[:count]]
    return [*columns, Column(dataset.target.label, classes, indent=AFTER_MARKER)]


def natural_width(page: Page, columns: Sequence[Column]) -> float:
    """With nothing shortened, and a little air."""
    return _total([column.width(page, SMALL, _LIMITS[0]) + Space.XS for column in columns])


def _total(widths: Sequence[float]) -> float:
    return sum(widths) + _GAP * (len(widths) - 1) + 2 * _EDGE


class Columns:
    """Names are shortened first. Then features are left out from the right, the `wanted` ones last."""

    def __init__(
        self, page: Page, box: Box, columns: Sequence[Column], wanted: Collection[int], size: float
    ) -> None:
        self.box, self.size = box, size
        for shown, limits in self._attempts(columns, wanted):
            widths = [column.width(page, size, limits) for column in shown]
            if _total(widths) <= box.width:
                break
        self.shown = shown
        self.left_out = len(columns) - len(self.shown)
        self.has_wanted = set(wanted) <= {column.feature for column in self.shown}
        spare, left = (box.width - _total(widths)) / len(widths), box.left + _EDGE
        self.spans: list[tuple[float, float]] = []
        for width in widths:
            self.spans.append((left + spare / 2, left + spare / 2 + width))
            left += width + spare + _GAP

    @staticmethod
    def _attempts(
        columns: Sequence[Column], wanted: Collection[int]
    ) -> Iterator[tuple[list[Column], tuple[float, float]]]:
        numbers, *features, classes = columns
        ranked = sorted(features, key=lambda column: column.feature not in wanted)
        for count in range(len(features), -1, -1):
            shown = [numbers, *(column for column in features if column in ranked[:count]), classes]
            # Once some must go anyway, those that are not needed make way for readable names.
            is_needed = count == len(features) or count <= len(wanted)
            yield from ((shown, limits) for limits in (_LIMITS if is_needed else _LIMITS[:2]))
