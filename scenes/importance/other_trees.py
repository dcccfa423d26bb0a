"""The part of the picture in which an ensemble's other trees come in."""

from splitviz.panels.trees.skeleton import NodeColour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment

from .credit_bars import CreditBars
from .ensemble import Ensemble
from .layout import GUTTER, lay_out_trees
from .running_bars import MAKING_ROOM
from .terms import Terms
from .tree_dots import TreeDots
from .tree_pair import TreePair
from .tree_squares import TreeSquares

_BARS_SHARE = 0.4


class OtherTrees:
    def __init__(
        self, page: Page, ensemble: Ensemble, bars: CreditBars, terms: Terms, colour: NodeColour
    ) -> None:
        layout = lay_out_trees(page)
        self._pair = TreePair(layout, ensemble, bars, terms, colour)
        own = max(self._pair.bars_box.width, _BARS_SHARE * layout.table.width)
        self._bars_box, beside = layout.table.columns(own, 1, gap=GUTTER)
        self._is_forest, self._leader = ensemble.is_forest, bars.leaders[0]
        self._all = (
            TreeDots(page, beside, bars, terms) if ensemble.is_forest else TreeSquares(beside, ensemble, bars)
        )

    def moved(self, box: Box, now: Moment) -> Box:
        """Where the bars have gone to, from a box beside the first tree."""
        box = box.toward(self._pair.bars_box, now.eased("second-tree", 0, MAKING_ROOM))
        return box.toward(self._bars_box, now.eased("all-trees", 0, MAKING_ROOM))

    def lit(self, now: Moment) -> dict[int, float]:
        """The row under discussion, with how far it has been marked."""
        if worked := self._pair.worked(now):
            return {self._pair.row: worked}
        if self._is_forest and (ranged := now.during("spread")):
            return {self._leader: ranged}
        return {}

    def draw(self, pen: Pen, now: Moment, ranked: float, lit: list[int]) -> None:
        self._pair.draw(pen, now, lit)
        if shown := pen.fade(now.progress("all-trees", MAKING_ROOM, MAKING_ROOM + 0.08)):
            self._all.draw(shown, now, ranked, lit)
