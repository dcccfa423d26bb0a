"""The numbers of `xgboost`: its first tree, and what lambda, gamma and bins do to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Floats, Ints
from splitviz.engine.boosting_loss import SquaredLoss, TwoClassLoss
from splitviz.engine.gain_growth import GainGrowth, pruned
from splitviz.engine.gain_scan import GainScan
from splitviz.engine.scan import no_worse
from splitviz.engine.second_order import Derivatives, Sums, derivatives, gain

from .binning import FEWEST_BINS, SHOWN_BINS, Binning
from .stops import gamma_stops, lambda_stops


class Sweep(NamedTuple):
    """A branch, and the scan that found its cut."""

    node: Node
    scan: GainScan


class Rival(NamedTuple):
    """A feature's best gain at the root. A scan is as long as the table, so not all are kept."""

    feature: int
    gain: float
    numbers: int  # how many different ones it has; a text has none

    @classmethod
    def of(cls, scan: GainScan) -> "Rival":
        return cls(scan.feature, scan.best_gain, 0 if scan.is_text else len(scan.values))


@dataclass(frozen=True, eq=False)
class Lesson:
    dataset: Dataset
    reg_lambda: float
    gamma: float
    max_depth: int

    @property
    def loss(self) -> SquaredLoss | TwoClassLoss:
        return TwoClassLoss() if self.dataset.classes else SquaredLoss()

    @cached_property
    def start(self) -> float:
        """Every row's score before the tree: the mean, or the second class's log-odds."""
        return float(self.loss.start(self.dataset.y)[0])

    def predictions(self, weights: Floats) -> Floats:
        """After a full step of each weight: a number, or the second class's chance."""
        predictions = self.loss.predictions(self.start + weights[:, None])
        return predictions[:, 1] if self.dataset.classes else predictions

    def prediction(self, weight: float = 0.0) -> float:
        return float(self.predictions(np.array([weight]))[0])

    @cached_property
    def slopes(self) -> Derivatives:
        return derivatives(self.loss, self.dataset.y, np.full((len(self.dataset), 1), self.start))

    def steepest(self, rows: Ints) -> int:
        """Of these rows, the one whose loss is drawn and spoken of. In a tie, its gradient is positive."""
        g = self.slopes.g[rows]
        return int(rows[np.lexsort([g, np.abs(g).round(12)])[-1]])

    @cached_property
    def growth(self) -> GainGrowth:
        return GainGrowth(self.dataset.x, self.slopes, self.reg_lambda, self.dataset.texts)

    @cached_property
    def grown(self) -> Tree:
        """Before gamma prunes it."""
        return self.growth.grow(self.max_depth)

    @cached_property
    def tree(self) -> Tree:
        return pruned(self.grown, self.gamma)

    @cached_property
    def rows(self) -> dict[int, Ints]:
        return self.grown.rows_by_node(self.dataset.x)

    @cached_property
    def sums(self) -> dict[int, Sums]:
        return {node_id: self.slopes.take(rows).sums for node_id, rows in self.rows.items()}

    def gain_of(self, branch: Node, reg_lambda: float) -> float:
        left, right = self.grown.children(branch)
        return gain(self.sums[left.id], self.sums[right.id], reg_lambda)

    def _sweep(self, branch: Node) -> Sweep:
        assert branch.split
        return Sweep(branch, self.growth.scan(branch.split.feature, self.rows[branch.id]))

    @cached_property
    def first(self) -> Sweep:
        return self._sweep(self.grown.root)

    @cached_property
    def rivals(self) -> list[Rival]:
        """Each feature that can part the rows: the root's, then the others from the best down."""
        rivals = map(Rival.of, self.growth.scans(self.rows[0]))
        return sorted(rivals, key=lambda rival: (rival.feature != self.first.scan.feature, -rival.gain))

    @property
    def features_tie(self) -> bool:
        winner, *others = self.rivals
        return any(other.gain >= winner.gain - self.first.scan.noise for other in others)

    @cached_property
    def second(self) -> Sweep | None:
        """Of the side whose own cut gains more, if either has one."""
        sides = [side for side in self.grown.children(self.grown.root) if side.split]
        return self._sweep(max(sides, key=self.grown.credit)) if sides else None

    @cached_property
    def early_leaves(self) -> int:
        """How many stopped short of the depth limit, for want of a cut that gains."""
        return sum(leaf.depth < self.max_depth for leaf in self.grown.leaves)

    @cached_property
    def lambdas(self) -> list[float]:
        return lambda_stops(self.reg_lambda, [self.sums[leaf.id].h for leaf in self.grown.leaves])

    @property
    def lambda_spoils_a_cut(self) -> bool:
        """Whether the last lambda turns a gain into a loss."""
        return any(self.gain_of(node, self.lambdas[-1]) < 0 for node in self.grown.branches)

    @cached_property
    def followed_leaf(self) -> Node:
        """The one with the largest weight, among the nearest to the root."""
        return min(self.grown.leaves, key=lambda leaf: (leaf.depth, -abs(leaf.group.prediction)))

    @cached_property
    def gammas(self) -> list[float]:
        return gamma_stops(self.grown, self.gamma)

    @cached_property
    def falls_at(self) -> dict[int, int]:
        """For each branch that falls, the place among `gammas` of the first that prunes it."""
        falls: dict[int, int] = {}
        for stop, gamma in enumerate(self.gammas):
            standing = {node.id for node in pruned(self.grown, gamma).branches}
            falls = {node.id: stop for node in self.grown.branches if node.id not in standing} | falls
        return falls

    @property
    def fallen(self) -> list[Node]:
        return [node for node in self.grown.branches if node.id in self.falls_at]

    @property
    def shelters_a_weak_cut(self) -> bool:
        """Whether one that gains less than the last gamma stays, for the sake of one under it."""
        standing = (node for node in self.grown.branches if node.id not in self.falls_at)
        return any(not no_worse(self.gammas[-1], self.grown.credit(node)) for node in standing)

    @cached_property
    def binning(self) -> Binning | None:
        """Of the best number that has many values or, failing that, enough to pool."""
        numbers = [rival for rival in self.rivals if rival.numbers > FEWEST_BINS and rival.gain > 0]
        if not numbers:
            return None
        chosen = next((rival for rival in numbers if rival.numbers >= 2 * SHOWN_BINS), numbers[0])
        return Binning.of(self.growth.scan(chosen.feature, self.rows[0]))
