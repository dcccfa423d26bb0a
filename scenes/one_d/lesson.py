"""The numbers of `1d`: a scan, its best cut, and the cuts that are set beside it."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.data.typed import parse_cuts
from splitviz.engine import Candidate, Group, Growth, Node, Scan, Split, Tree
from splitviz.engine.scan import Score, Thresholds, no_worse


@dataclass(frozen=True)
class Entrant:
    """A cut set beside the winner. Its `error` is weighted, whatever the clip's score is."""

    name: str
    candidate: Candidate
    error: float


class Verdict(Enum):
    """How the best of the class's guesses did."""

    BARRED = auto()  # it beat the scan only with a leaf that is too small
    BEAT_THE_SCAN = auto()
    HAD_NO_RIVAL = auto()
    SAME_PARTITION = auto()
    SAME_SCORE = auto()
    WORSE = auto()


@dataclass(frozen=True, eq=False)
class Lesson:
    dataset: Dataset
    growth: Growth
    thresholds: Thresholds
    grid_points: int | None
    score: Score
    typed_cuts: tuple[str, ...]

    @property
    def is_weighted(self) -> bool:
        return self.score == "weighted"

    @property
    def is_grid(self) -> bool:
        return self.thresholds == "grid"

    @property
    def is_variant(self) -> bool:
        """Whether the scan is not CART's."""
        return self.is_grid or not self.is_weighted

    @cached_property
    def scan(self) -> Scan:
        return Scan(
            self.dataset.x[:, 0],
            self.dataset.y,
            self.growth.criterion,
            thresholds=self.thresholds,
            grid_points=self.grid_points,
            score=self.score,
            min_samples_leaf=self.growth.min_samples_leaf,
        )

    @cached_property
    def cart(self) -> Scan:
        return self.growth.scan(self.dataset.x[:, 0], self.dataset.y) if self.is_variant else self.scan

    @cached_property
    def root(self) -> Group:
        return self.growth.criterion.group(self.dataset.y)

    @cached_property
    def best(self) -> Candidate:
        return self.scan[self.scan.best]

    @cached_property
    def tree(self) -> Tree:
        if not (self.scan and self.growth.may_split(self.dataset.y, 0)):
            return Tree({0: Node(0, None, 0, self.root)}, 1)
        root = Node(0, None, 0, self.root, Split(0, self.best.threshold, 1, 2, self.scan.tied))
        return Tree({0: root, 1: Node(1, 0, 1, self.best.left), 2: Node(2, 0, 1, self.best.right)}, 1)

    @property
    def grid_is_to_blame(self) -> bool:
        """For a tree with no split: whether CART would have found one."""
        return bool(self.cart) and self.growth.may_split(self.dataset.y, 0)

    @cached_property
    def error_after(self) -> float:
        return self.cart.at(self.best.threshold).score

    @property
    def gains(self) -> bool:
        return not no_worse(self.root.impurity, self.error_after)

    def _entrant(self, name: str, threshold: float) -> Entrant:
        return Entrant(name, self.scan.at(threshold), self.cart.at(threshold).score)

    @cached_property
    def guesses(self) -> list[Entrant]:
        cuts = parse_cuts(self.dataset, self.typed_cuts)
        return [self._entrant(name, cut.threshold) for name, cut in zip(ascii_uppercase, cuts, strict=False)]

    @cached_property
    def entrants(self) -> list[Entrant]:
        """The class's guesses, then CART's choice if this is not CART."""
        if not self.is_variant:
            return self.guesses
        return [*self.guesses, self._entrant("CART", self.cart[self.cart.best].threshold)]

    @property
    def cart_parts_alike(self) -> bool:
        return self.cart[self.cart.best].left.n == self.best.left.n

    @property
    def best_guess_score(self) -> float:
        return min(guess.candidate.score for guess in self.guesses)

    @property
    def best_guesses(self) -> list[Entrant]:
        return [guess for guess in self.guesses if no_worse(guess.candidate.score, self.best_guess_score)]

    @property
    def verdict(self) -> Verdict:
        cuts = [guess.candidate for guess in self.best_guesses]
        if not no_worse(self.best.score, self.best_guess_score):
            is_barred = all(min(cut.left.n, cut.right.n) < self.growth.min_samples_leaf for cut in cuts)
            return Verdict.BARRED if is_barred else Verdict.BEAT_THE_SCAN
        if self.dataset.features[0].kind == "category":
            return Verdict.HAD_NO_RIVAL
        if all(cut.left.n == self.best.left.n for cut in cuts):
            return Verdict.SAME_PARTITION
        return Verdict.SAME_SCORE if no_worse(self.best_guess_score, self.best.score) else Verdict.WORSE

    @property
    def roomy_value(self) -> float:
        """A place for a new point: in a wide gap between rows, well inside the wider side."""
        x, threshold = self.scan.x, self.best.threshold
        low, high = np.quantile(x, [0.02, 0.98], method="nearest")
        end = low if threshold - low > 1.5 * (high - threshold) else high
        tries = threshold + (end - threshold) * np.linspace(0.45, 0.9, 19)
        after = np.clip(np.searchsorted(x, tries), 1, len(x) - 1)
        return float(tries[np.minimum(np.abs(tries - x[after - 1]), np.abs(x[after] - tries)).argmax()])
