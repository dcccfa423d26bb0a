"""A table's rows as dots that can be put anywhere, each in the colour of its class or of its number."""

import numpy as np

from splitviz.engine import Node
from splitviz.engine.arrays import Floats, Ints, Mask
from splitviz.panels.plots.point_kinds import Kind, by_class, by_shade
from splitviz.panels.plots.table_axes import target_axis
from splitviz.panels.plots.thinning import drawn_rows
from splitviz.stage.colour import Colour
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Stroke
from splitviz.story import lerp
from splitviz.words.table import Words

_DOT_SHARE, _SMALLEST_EDGED = 0.94, 9  # of the distance between dots; an edge would swamp a smaller one


class RowDots:
    """`x` and `y` are those of the rows drawn. A mask or an array of spots has an entry for each."""

    def __init__(self, page: Page, words: Words, among: Ints | None = None) -> None:
        """`among` limits them to some rows, such as a tree's own. One that repeats has a dot each time."""
        dataset, theme = words.dataset, page.theme
        self.words, self._theme, self.rows = words, theme, drawn_rows(dataset)
        if among is not None:
            self.rows = np.sort(among[np.isin(among, self.rows)])
        self.x, self.y = dataset.x[self.rows], dataset.y[self.rows]
        self._target = target_axis(theme, words)
        # Along a single feature a number is shown by height, so the lesson's key has no shades.
        self._is_shaded = not dataset.classes and len(dataset.features) > 1
        if dataset.classes:
            self._kinds = by_class(theme, self.y, len(dataset.classes))
        elif self._is_shaded:
            self._kinds = [
                kind._replace(edge=theme.quiet) for kind in by_shade(theme, self._target.fraction(self.y))
            ]
        else:
            self._kinds = [Kind(np.ones(len(self.y), dtype=np.bool_), theme.quiet, "o", None)]

    def __len__(self) -> int:
        return len(self.rows)

    def node_colour(self, node: Node) -> Colour:
        """That of a row whose target is what the node predicts."""
        if self._is_shaded:
            return self._theme.level(float(self._target.fraction(node.group.prediction)))
        return self._theme.group(int(node.group.prediction) if node.group.counts else 0)

    def draw(self, pen: Pen, spots: Floats, pitch: float, which: Mask | None = None) -> None:
        """As large as fits with `pitch` between neighbours. A row whose spot is NaN is not drawn."""
        if not pen:
            return
        placed = ~np.isnan(spots[:, 0]) if which is None else which & ~np.isnan(spots[:, 0])
        size = _DOT_SHARE * pitch
        width = Stroke.HAIR if size >= _SMALLEST_EDGED else Stroke.HAIR / 4
        for members, colour, marker, edge in self._kinds:
            pen.dots(spots[members & placed], colour, size, marker, edge=edge, edge_width=width, role="rows")

    def draw_moving(
        self, pen: Pen, spots: tuple[Floats, Floats], pitches: tuple[float, float], t: float
    ) -> None:
        """From one arrangement to another. A row that is in only one of them fades."""
        (before, after), pitch = spots, lerp(*pitches, t)
        if t in (0, 1):
            self.draw(pen, after if t else before, pitch)
            return
        self.draw(pen.fade(max(1 - 2 * t, 0)), before, pitches[0], np.isnan(after[:, 0]))
        self.draw(pen.fade(max(2 * t - 1, 0)), after, pitches[1], np.isnan(before[:, 0]))
        self.draw(pen, lerp(before, after, t), pitch)
