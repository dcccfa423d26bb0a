"""The numbers of `grow`: the search at each node, and why the tree stopped."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from splitviz.data.dataset import Dataset
from splitviz.engine import Growth, Node, Search, Tree
from splitviz.engine.arrays import Ints
from splitviz.engine.search import varies

_MOST_SINGLY = 7  # nodes shown one at a time; the rest grow a level at once


class Stop(Enum):
    """Why a leaf did not split."""

    PURE = auto()
    TOO_SMALL = auto()
    ROWS_ALIKE = auto()
    NO_ROOM = auto()  # no cut leaves enough rows on each side
    TOO_DEEP = auto()


@dataclass(frozen=True, eq=False)
class Lesson:
    dataset: Dataset
    growth: Growth
    tree: Tree

    @property
    def first_branches(self) -> list[Node]:
        return self.tree.branches[:_MOST_SINGLY]

    @property
    def later_branches(self) -> list[Node]:
        return self.tree.branches[_MOST_SINGLY:]

    @property
    def later_levels(self) -> int:
        return self.tree.depth - self.later_branches[0].depth

    @property
    def later_ties(self) -> int:
        return sum(node.split.tied for node in self.later_branches if node.split)

    def searched(self) -> Iterator[tuple[Node, Ints]]:
        """Each of the first branches, with its rows. A replayed model searched none of these."""
        shown = {node.id for node in self.first_branches}
        if not self.dataset.model:
            routes = self.tree.keeping(lambda node: node.id in shown).route(self.dataset.x)
            yield from ((node, rows) for node, rows in routes if node.split)

    def searches(self, rows: Ints) -> Iterator[Search]:
        """One feature at a time, since a wide table's would not all fit in memory."""
        features = range(len(self.dataset.features))
        return (self.growth.search(self.dataset.column(feature, rows)) for feature in features)

    @cached_property
    def stops(self) -> list[Stop]:
        """Each reason that some leaf has."""
        found = {self._stop(rows) for node, rows in self.tree.route(self.dataset.x) if not node.split}
        return [stop for stop in Stop if stop in found]

    def _stop(self, rows: Ints) -> Stop:
        """The depth limit is to blame only for a leaf that could have been split but for it."""
        x, y = self.dataset.x[rows], self.dataset.y[rows]
        if y.min() == y.max():
            return Stop.PURE
        if len(y) < self.growth.fewest_to_split:
            return Stop.TOO_SMALL
        if not any(map(varies, x.T)):
            return Stop.ROWS_ALIKE
        return Stop.TOO_DEEP if any(self.searches(rows)) else Stop.NO_ROOM
