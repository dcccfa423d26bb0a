"""The numbers of `id3`: the features' contest at a few nodes, why the tree stops, and the trap."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from math import log2

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Node, Threshold, Tree
from splitviz.engine.arrays import Ints
from splitviz.engine.id3 import Id3, Offer
from splitviz.engine.scan import TIE
from splitviz.engine.search import varies

_MOST_TRIED_AT_ROOT, _MOST_TRIED_IN_A_BRANCH, _MOST_BRANCHES = 4, 3, 3


def branch_orders(dataset: Dataset) -> dict[int, list[int]]:
    """Each text's values as the table first has them, unless they have an order of their own."""
    orders = {}
    for feature, variable in enumerate(dataset.features):
        if variable.kind == "category":
            column = dataset.x[:, feature]
            codes, first_rows = np.unique(column[~np.isnan(column)].astype(int), return_index=True)
            are_numbered = all(value[:1].isdigit() for value in variable.written_categories)
            in_order = codes if variable.ordered or are_numbered else codes[np.argsort(first_rows)]
            orders[feature] = in_order.tolist()
    return orders


@dataclass(frozen=True, eq=False)
class Contest:
    """The choice of one node's question."""

    node: Node
    rows: Ints
    offers: list[Offer]
    leaders: list[Offer]
    tried: list[Offer]  # those that are worked out before the comparison
    pure_branches: int  # of the winner

    @property
    def winner(self) -> Offer:
        return self.leaders[0]

    @property
    def ends_pure(self) -> bool:
        return self.pure_branches == len(self.winner.cut.sides)


class Verdict(Enum):
    """How a column that names each row stands by gain ratio."""

    STILL_LEADS = auto()  # always by less, since no other column has as much split information
    TIES = auto()
    LOSES = auto()


@dataclass(frozen=True)
class Trap:
    """A column that names each row. Its groups are pure, so it gains all the entropy that there is."""

    gain: float
    split_information: float
    gain_rival: Offer  # the best real feature, by each score
    ratio_rival: Offer

    @property
    def gain_ratio(self) -> float:
        return self.gain / self.split_information

    @property
    def leads_by_gain(self) -> bool:
        return self.gain > self.gain_rival.gain + TIE

    @property
    def verdict(self) -> Verdict:
        lead = self.gain_ratio - self.ratio_rival.gain_ratio
        if abs(lead) <= TIE:
            return Verdict.TIES
        return Verdict.STILL_LEADS if lead > 0 else Verdict.LOSES


@dataclass(frozen=True, eq=False)
class Lesson:
    dataset: Dataset
    growth: Id3
    tree: Tree

    @cached_property
    def rows(self) -> dict[int, Ints]:
        """Those that reach each node."""
        return self.tree.rows_by_node(self.dataset.x)

    @cached_property
    def root(self) -> Contest:
        return self.contest(self.tree.root, _MOST_TRIED_AT_ROOT)

    @cached_property
    def branches(self) -> list[Contest]:
        """The root's largest children that split, from the left. Only the first tries losers too."""
        splitting = [child for child in self.tree.children(self.tree.root) if child.split]
        largest = sorted(splitting, key=lambda child: -child.group.n)[:_MOST_BRANCHES]
        nodes = [child for child in splitting if child in largest]
        return [self.contest(node, _MOST_TRIED_IN_A_BRANCH if node is nodes[0] else 1) for node in nodes]

    @property
    def contests(self) -> list[Contest]:
        return [self.root, *self.branches]

    @cached_property
    def first_cut(self) -> Offer | None:
        """The first offer on show that cuts a number in two."""
        shown = (offer for contest in self.contests for offer in (*contest.tried, contest.winner))
        return next((offer for offer in shown if isinstance(offer.cut.question, Threshold)), None)

    def contest(self, node: Node, most_tried: int = 0) -> Contest:
        rows, growth = self.rows[node.id], self.growth
        offers = growth.offers(self.dataset.column(each, rows) for each in range(self.tree.n_features))
        leaders = growth.leaders(offers)
        winner = leaders[0]
        best = sorted(offers, key=lambda offer: (offer is not winner, -growth.score(offer)))[:most_tried]
        # Below the root, the winner is worked out in the comparison itself.
        tried = [offer for offer in offers if offer in best and (node.parent is None or offer is not winner)]
        pure_branches = sum(side.impurity == 0 for side in winner.cut.sides)
        return Contest(node, rows, offers, leaders, tried, pure_branches)

    def groups(self, contest: Contest, offer: Offer) -> list[Ints]:
        """A node's rows, by their answer to a question."""
        question = offer.cut.question
        answers = question.answers(self.dataset.x[contest.rows, offer.feature])
        return [contest.rows[answers == branch] for branch in range(question.branches)]

    def has_gaps(self, node: Node, feature: int) -> bool:
        return bool(np.isnan(self.dataset.x[self.rows[node.id], feature]).any())

    @property
    def other_splits(self) -> int:
        return len(self.tree.branches) - len(self.contests)

    @cached_property
    def mixed_leaves(self) -> list[Node]:
        return [leaf for leaf in self.tree.leaves if leaf.group.impurity > 0]

    @cached_property
    def stuck_leaves(self) -> int:
        """Mixed ones whose rows no feature can part."""
        x = self.dataset.x
        return sum(not any(map(varies, x[self.rows[leaf.id]].T)) for leaf in self.mixed_leaves)

    @property
    def limited_leaves(self) -> int:
        """Those that only the depth limit stopped."""
        return len(self.mixed_leaves) - self.stuck_leaves

    @property
    def has_tied_leaf(self) -> bool:
        return any(leaf.group.classes_tie for leaf in self.mixed_leaves)

    @cached_property
    def trap(self) -> Trap:
        by_gain, by_ratio = (replace(self.growth, by_ratio=each) for each in (False, True))
        offers, root = self.root.offers, self.tree.root.group
        return Trap(root.impurity, log2(root.n), by_gain.leaders(offers)[0], by_ratio.leaders(offers)[0])
