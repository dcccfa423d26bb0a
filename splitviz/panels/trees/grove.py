"""Many small trees side by side."""

from collections.abc import Sequence
from math import ceil

from splitviz.engine import Tree
from splitviz.panels.trees.skeleton import NodeColour, Skeleton
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Radius, Space
from splitviz.story import between

_CELL, _DEEPEST = (200, 150), 5
_GAP = 14


class Grove:
    def __init__(self, box: Box, trees: Sequence[Tree], colour: NodeColour) -> None:
        """The tops of as many of the first trees as fit."""
        across = min(max(int(box.width // _CELL[0]), 1), len(trees))
        down = min(max(int(box.height // _CELL[1]), 1), ceil(len(trees) / across))
        cells = [cell for row in box.equal_rows(down, _GAP) for cell in row.equal_columns(across, _GAP)]
        self._plots = [
            (cell, Skeleton(cell.inset(Space.M, Space.L), tree.to_depth(_DEEPEST), colour))
            for cell, tree in zip(cells, trees, strict=False)
        ]

    def draw(self, pen: Pen, count: float) -> None:
        """The first `count` trees; the last may be part way in."""
        for index, (cell, skeleton) in enumerate(self._plots if pen else ()):
            pen.rect(cell, pen.theme.card, Radius.NODE)
            skeleton.draw(pen.fade(between(count, index, index + 1)))
