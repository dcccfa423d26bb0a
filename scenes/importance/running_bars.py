"""What the bars hold as an ensemble's trees come in: the average or the total so far."""

import numpy as np

from splitviz.engine.arrays import Floats, Ints
from splitviz.story import Moment, arrived_at, lerp, part_way
from splitviz.text.messages import plural
from splitviz.words.common import tree_name

from .ensemble import Ensemble
from .terms import Terms

MAKING_ROOM = 0.14  # of a step in which the bars move aside
COMBINING = 0.72, 0.95  # of the second tree's step
_QUICKENING = 2.2  # the trees come ever faster


class RunningBars:
    """Its arrays have a column for each row of the table."""

    def __init__(self, ensemble: Ensemble, terms: Terms, row_of: Ints) -> None:
        self._ensemble, self._digits = ensemble, terms.each
        in_row = np.eye(row_of.max() + 1)[row_of]
        self.amounts: Floats = ensemble.amounts @ in_row
        self.so_far: Floats = ensemble.running @ in_row
        # What a whole bar stands for, from each step on.
        self.pair_scale = max(self.so_far[1].max(), self.amounts[:2].max())
        self._scales = {
            "second-tree": self.pair_scale,
            "all-trees": self.so_far[1:].max(),
            "scaled": self.so_far[-1].max(),
        }
        self.widest_figures = self.written(np.append(self.so_far[-1], self.amounts[:2]))

    def written(self, amounts: Floats) -> list[str]:
        return [self._digits(each) if each or self._ensemble.is_forest else "0" for each in amounts]

    def position(self, now: Moment) -> float:
        """0 while the bars hold the first tree, 1 once the second is in, and so on."""
        later = float(now.progress("all-trees", MAKING_ROOM) ** _QUICKENING)
        return now.eased("second-tree", *COMBINING) + later * (len(self.amounts) - 2)

    def lengths(self, now: Moment) -> Floats:
        zoom = 1 / float(self.amounts[0].max())
        for step, scale in self._scales.items():
            zoom = lerp(zoom, 1 / scale, now.eased(step, 0, MAKING_ROOM))
        return self.amounts_at(now) * zoom

    def amounts_at(self, now: Moment) -> Floats:
        return part_way(list(self.so_far), self.position(now))

    def figures(self, now: Moment) -> list[str]:
        return self.written(self.so_far[arrived_at(self.position(now))])

    def heading(self, now: Moment) -> str:
        count = arrived_at(self.position(now)) + 1
        if now.progress("second-tree") < MAKING_ROOM:
            return tree_name(self._ensemble.first)
        if self._ensemble.is_forest:
            return plural("average of {n} tree", "average of {n} trees", count)
        return plural("total of {n} tree", "total of {n} trees", count)
