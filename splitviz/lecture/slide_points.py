"""A slide's points, wrapped and spaced in a given room."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from splitviz.stage.geometry import Box

if TYPE_CHECKING:
    from splitviz.stage.typeface import Typeface

CARD_GAP = 16
# In type sizes.
INDENT, _RIGHT_MARGIN, _LEADING = 1.7, 0.5, 1.28
_LEAST_BETWEEN, _BETWEEN_FOR_CARDS, _MOST_BETWEEN = 0.36, 0.9, 2.4
_BROKEN_WORD, _NO_CARDS = 0.3, 0.8  # what each leaves of a layout's merit


@dataclass(frozen=True)
class Points:
    lines: list[list[str]]  # of each point
    size: float
    leading: float
    room: Box
    breaks_a_word: bool

    @property
    def least_height(self) -> float:
        return self._text_height + _LEAST_BETWEEN * self.size * len(self.lines)

    @property
    def _text_height(self) -> float:
        return self.leading * sum(map(len, self.lines))

    @property
    def roomy_height(self) -> float:
        return self._text_height + _MOST_BETWEEN * self.size * len(self.lines)

    @property
    def _between(self) -> float:
        return min((self.room.height - self._text_height) / len(self.lines), _MOST_BETWEEN * self.size)

    @property
    def has_cards(self) -> bool:
        """Whether there is room to give each point one."""
        return self._between >= _BETWEEN_FOR_CARDS * self.size

    @property
    def merit(self) -> float:
        return (
            self.size**2 * (_BROKEN_WORD if self.breaks_a_word else 1) * (1 if self.has_cards else _NO_CARDS)
        )

    def boxes(self) -> list[Box]:
        """Each point's lines are in the middle of one."""
        heights = [self.leading * len(lines) + self._between for lines in self.lines]
        edges = accumulate(heights, initial=self.room.y - sum(heights) / 2)
        return [self.room._replace(top=top, bottom=bottom) for top, bottom in pairwise(edges)]


def fit_points(type: "Typeface", points: Sequence[str], sizes: Sequence[int], room: Box) -> Points | None:
    longest, fitting = max(type.widest(type.words(point), 1) for point in points), []
    for size in sizes:
        width = room.width - (INDENT + _RIGHT_MARGIN) * size
        lines = [type.wrap(point, width, size) for point in points]
        leading = max(type.leading(each, size, _LEADING * size) for each in lines)
        placed = Points(lines, size, leading, room, breaks_a_word=longest * size > width)
        if placed.least_height <= room.height:
            fitting.append(placed)
    return max(fitting, key=lambda placed: placed.merit, default=None)
