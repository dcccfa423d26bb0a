"""Many small trees side by side."""

from collections.abc import Callable, Sequence

from splitviz.engine import Node, Tree
from splitviz.panels.skeleton import Skeleton
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.theme import Colour
from splitviz.story import between

_CELL, _DEEPEST = (200, 150), 5


class Grove:
    def __init__(self, box: Box, trees: Sequence[Tree], colour: Callable[[Node], Colour]) -> None:
        """The tops of as many of the first trees as fit."""
        across = min(max(int(box.width // _CELL[0]), 1), len(trees))
        down = min(max(int(box.height // _CELL[1]), 1), -(-len(trees) // across))
        cells = [cell for row in box.rows(*[1] * down, gap=14) for cell in row.columns(*[1] * across, gap=14)]
        self._plots = [
            (cell, Skeleton(cell.inset(12, 16), tree.to_depth(_DEEPEST), colour))
            for cell, tree in zip(cells, trees, strict=False)
        ]

    def __len__(self) -> int:
        return len(self._plots)

    def draw(self, pen: Pen, count: float) -> None:
        """The first `count` trees; the last may be part way in."""
        for index, (cell, skeleton) in enumerate(self._plots if pen else ()):
            pen.rect(cell, pen.theme.card, 12)
            skeleton.draw(pen.fade(between(count, index, index + 1)))
