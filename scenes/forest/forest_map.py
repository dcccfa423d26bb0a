"""A forest on its data: single trees piling up faintly, with their average."""

from collections.abc import Iterator, Sequence

import numpy as np

from splitviz.engine import Tree
from splitviz.engine.arrays import Floats
from splitviz.engine.forest import votes
from splitviz.panels.plots.ensemble_map import EnsembleMap, counts_to_map
from splitviz.panels.plots.scatter import Scatter
from splitviz.panels.trees.region_map import RegionMap
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Stroke
from splitviz.story import between

_MOST_OUTLINES, _MOST_OUTLINED_LEAVES = 30, 3000
_MOST_STAGES = 100  # of the average; past that, the later trees are added several at a time
_ALONE, _AMONG_BORDERS, _AMONG_STEPS = 0.6, 0.13, 0.2  # one tree's opacity
_CROWD, _NEARLY_GROWN = 10, 0.85


class ForestMap:
    """A `count` is how many trees there are so far; the last may be part way in."""

    def __init__(self, view: Scatter, trees: Sequence[Tree]) -> None:
        self._counts = counts_to_map(len(trees), _MOST_STAGES)

        def averages(x: Floats) -> Iterator[Floats]:
            total = np.zeros(())
            for count, tree in enumerate(trees, 1):
                total = total + votes(tree, x)
                if count in self._counts:
                    yield total / count

        self._average = EnsembleMap(view, averages)
        self._size, self._territories = len(trees), self._average.territories(-1)
        outlined = min(max(_MOST_OUTLINED_LEAVES // trees[0].leaf_count, 1), _MOST_OUTLINES)
        self._outlines = [RegionMap(view, tree).outline() for tree in trees[:outlined]]

    def _stage(self, count: float) -> float:
        return float(np.interp(count, self._counts, np.arange(len(self._counts))))

    def draw_under(self, pen: Pen, count: float, outlines: float) -> None:
        """`outlines` is the single trees' opacity, which can be lowered once they have made their point."""
        if not self._average.is_curve:
            self._average.draw_wash(pen, self._stage(count))
            if self._territories:  # among so many borders, single trees' would only be a tangle
                grown = pen.fade(between(count, _NEARLY_GROWN * self._size, self._size))
                self._territories.draw_borders(grown)
                self._territories.draw_emblems(grown)
            else:
                self._draw_outlines(pen.fade(outlines), count, pen.theme.text, _AMONG_BORDERS)

    def draw_over(self, pen: Pen, count: float) -> None:
        if self._average.is_curve:
            self._draw_outlines(pen, count, pen.theme.quiet, _AMONG_STEPS)
            self._average.draw_curve(pen, self._stage(count))

    def _draw_outlines(self, pen: Pen, count: float, colour: str, faintest: float) -> None:
        pen = pen.fade(round(float(np.interp(count, [1, _CROWD], [_ALONE, faintest])), 2))
        for index, outline in enumerate(self._outlines if pen else ()):
            pen.fade(between(count, index, index + 1)).line(outline, colour, Stroke.THIN, role="member")
