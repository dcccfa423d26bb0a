"""What a tree has learnt: its regions over the data or, past two features, the tree itself."""

from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Ints
from splitviz.panels.regions import Regions
from splitviz.panels.scatter import Scatter
from splitviz.panels.skeleton import Opened, all_open
from splitviz.panels.tree_diagram import TreeDiagram
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import Colour, Theme
from splitviz.words.table import Words


def plain_colour(theme: Theme, node: Node) -> Colour:
    """A leaf's colour where there is no map to match."""
    return theme.group(int(node.group.prediction) if node.group.counts else 0)


def has_map(words: Words) -> bool:
    return len(words.dataset.features) <= 2


def whole_scatter(page: Page, box: Box, words: Words, legend: bool = True) -> Scatter:
    """All of one or two features."""
    count = len(words.dataset.features)
    return Scatter(page, box.trim(top=16 * (count == 1 or not legend)), words, range(count), legend=legend)


class FitView:
    def __init__(self, page: Page, box: Box, words: Words, tree: Tree, legend: bool = True) -> None:
        self._theme = page.theme
        self.regions = Regions(whole_scatter(page, box, words, legend), tree) if has_map(words) else None
        self.diagram = (
            None if self.regions else TreeDiagram(page, box, tree, words, self.colour, detailed=False)
        )

    def colour(self, node: Node) -> Colour:
        return self.regions.view.node_colour(node) if self.regions else plain_colour(self._theme, node)

    def draw(self, pen: Pen, opened: Opened = all_open, rows: Ints | None = None) -> None:
        """With all the points, or those of some rows."""
        if self.regions:
            self.regions.draw_all(pen, opened, None if rows is None else self.regions.view.among(rows))
        elif self.diagram:
            self.diagram.draw(pen, opened)

    def light(self, pen: Pen, node: Node, colour: Colour) -> None:
        if self.regions:
            pen.rect(self.regions.boxes[node.id], None, edge=colour, edge_width=6, role="focus")
        elif self.diagram:
            self.diagram.light(pen, node, colour)
