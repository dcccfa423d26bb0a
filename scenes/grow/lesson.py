"""The numbers of `grow`: the search at each node, and why the tree stopped."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from splitviz.data.dataset import Dataset
from splitviz.engine import Cut, Growth, Node, Search, Tree
from splitviz.engine.arrays import Ints, Weights
from splitviz.engine.growth import best_first_order
from splitviz.engine.scan import no_worse
from splitviz.engine.search import varies
from splitviz.engine.tree import removed_impurity

_MOST_SINGLY = 7  # nodes shown one at a time; the rest grow together


class Stop(Enum):
    """Why a leaf did not split."""

    PURE = auto()
    TOO_SMALL = auto()
    ROWS_ALIKE = auto()
    NO_ROOM = auto()  # no cut leaves enough rows on each side
    TOO_DEEP = auto()
    TOO_COSTLY = auto()  # its branch gains less than alpha a leaf
    ENOUGH_LEAVES = auto()


@dataclass(frozen=True)
class Entrant:
    """A feature's best cut at a node, and how much that lowers the node's impurity."""

    cut: Cut
    gain: float

    @property
    def feature(self) -> int:
        return self.cut.question.feature


@dataclass(frozen=True, eq=False)
class Lesson:
    dataset: Dataset
    growth: Growth
    tree: Tree

    @property
    def is_best_first(self) -> bool:
        return bool(self.growth.max_leaf_nodes)

    @property
    def ranks_features(self) -> bool:
        """Whether a search shows each feature's gain. Along one or two numbers it shows every cut."""
        return not (self.dataset.fits_a_map and self.dataset.asks_only_thresholds)

    @cached_property
    def branches(self) -> list[Node]:
        """In the order in which they were made."""
        return best_first_order(self.tree) if self.is_best_first else self.tree.branches

    @property
    def first_branches(self) -> list[Node]:
        return self.branches[:_MOST_SINGLY]

    @property
    def later_branches(self) -> list[Node]:
        return self.branches[_MOST_SINGLY:]

    @cached_property
    def later_waves(self) -> dict[int, int]:
        """By id, when each of them grows: a level at once or, best first, one by one."""
        later = self.later_branches
        return {
            node.id: place if self.is_best_first else node.depth - later[0].depth
            for place, node in enumerate(later)
        }

    @cached_property
    def wave_count(self) -> int:
        return max(self.later_waves.values(), default=-1) + 1

    @property
    def root_scores(self) -> tuple[float, float]:
        """The impurity before the first cut, and after it."""
        return self.tree.root.group.impurity, self.tree.to_depth(1).impurity

    @property
    def root_gains(self) -> bool:
        return not no_worse(*self.root_scores)

    @property
    def second_repeats_the_feature(self) -> bool:
        return len({node.split.feature for node in self.branches[:2] if node.split}) == 1

    @property
    def later_ties(self) -> int:
        return sum(node.split.tied for node in self.later_branches if node.split)

    @property
    def tied_leaves(self) -> list[int]:
        """Those with no one commonest class, numbered from 1 on the left."""
        return [number for number, leaf in enumerate(self.tree.leaves, 1) if leaf.group.classes_tie]

    def searched(self) -> Iterator[tuple[Node, Ints]]:
        """Each of the first branches, with its rows. A replayed model searched none of these."""
        shown = {node.id for node in self.first_branches}
        if not self.dataset.model:
            routes = self.tree.keeping(lambda node: node.id in shown).route(self.dataset.x)
            yield from ((node, rows) for node, rows in routes if node.split)

    @cached_property
    def _weights(self) -> Weights:
        return self.growth.weights(self.dataset.y)

    def searches(self, rows: Ints) -> Iterator[Search]:
        """One feature at a time, since a wide table's would not all fit in memory."""
        features = range(len(self.dataset.features))
        return (self.growth.search(self.dataset.column(feature, rows, self._weights)) for feature in features)

    def ranking(self, node: Node, rows: Ints) -> list[Entrant]:
        """The features that can part a node's rows, by gain. In a tie, the tree's choice is first."""
        assert node.split
        cuts, winner = (search[search.best] for search in self.searches(rows) if search), node.split.feature
        entrants = [Entrant(cut, removed_impurity(node.group, cut.sides) / node.group.size) for cut in cuts]
        return sorted(entrants, key=lambda entrant: (entrant.feature != winner, -entrant.gain))

    @cached_property
    def stops(self) -> list[Stop]:
        """Each reason that some leaf has."""
        found = {self._stop(node, rows) for node, rows in self.tree.route(self.dataset.x) if not node.split}
        return [stop for stop in Stop if stop in found]

    def _stop(self, leaf: Node, rows: Ints) -> Stop:
        """A limit is to blame only for a leaf that could have been split but for it."""
        x, y = self.dataset.x[rows], self.dataset.y[rows]
        if y.min() == y.max():
            return Stop.PURE
        if len(y) < self.growth.fewest_to_split:
            return Stop.TOO_SMALL
        if not any(map(varies, x.T)):
            return Stop.ROWS_ALIKE
        if not any(self.searches(rows)):
            return Stop.NO_ROOM
        if leaf.pruned:
            return Stop.TOO_COSTLY
        return Stop.TOO_DEEP if leaf.depth == self.growth.max_depth else Stop.ENOUGH_LEAVES
