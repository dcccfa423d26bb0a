"""The numbers of `1d`: a scan, its best cut, and the cuts that are set beside it."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.data.typed import parse_cuts
from splitviz.engine import Candidate, Cut, Group, Growth, Node, Question, Scan, Search, Split, Tree
from splitviz.engine.lineup import Lineup
from splitviz.engine.questions import YesOrNo, part_alike
from splitviz.engine.scan import Score, Thresholds, no_worse
from splitviz.engine.search import cut_by


@dataclass(frozen=True)
class Entrant:
    """A cut set beside the winner. Its `score` is the clip's own, and its `error` is always weighted."""

    name: str
    cut: Cut
    score: float
    threshold: float | None  # a subset of values that do not stand together has no place on the axis

    @property
    def error(self) -> float:
        return self.cut.score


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
    def hops(self) -> bool:
        """Whether there is no cut to be made between one that is tried and the next."""
        return self.is_grid or self.dataset.features[0].kind == "category"

    @property
    def is_variant(self) -> bool:
        """Whether the scan is not CART's."""
        return self.is_grid or not self.is_weighted

    @cached_property
    def scan(self) -> Scan:
        return Scan(
            self.lineup.places(self.dataset.x[:, 0]),
            self.dataset.y,
            self.growth.criterion,
            thresholds=self.thresholds,
            grid_points=self.grid_points,
            score=self.score,
            min_samples_leaf=self.growth.min_samples_leaf,
        )

    @cached_property
    def cart(self) -> Search:
        return self.growth.search(self.dataset.column(0))

    @cached_property
    def lineup(self) -> Lineup:
        return Lineup.of(self.cart) if self.dataset.texts else Lineup(0)

    @property
    def is_text(self) -> bool:
        """Whether the values must be put in order before they can be swept."""
        return bool(self.lineup.order)

    @property
    def subsets(self) -> int:
        """The ways to part a text feature's values in two."""
        return int(2 ** (len(self.lineup.order) - 1)) - 1

    @cached_property
    def by_value(self) -> list[Group]:
        """The rows with each value of a text feature, in the order of their codes."""
        x, y = self.dataset.x[:, 0], self.dataset.y
        return [self.growth.criterion.group(y[x == code]) for code in sorted(self.lineup.order)]

    @property
    def tied(self) -> bool:
        """Also where the best subset has an equal that is not on the line."""
        return self.scan.tied or (self.is_text and self.is_weighted and self.cart.tied)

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
        root = Node(0, None, 0, self.root, Split(self.winner.cut.question, (1, 2), self.tied))
        return Tree({0: root, 1: Node(1, 0, 1, self.best.left), 2: Node(2, 0, 1, self.best.right)}, 1)

    @property
    def grid_is_to_blame(self) -> bool:
        """For a tree with no split: whether CART would have found one."""
        return bool(self.cart) and self.growth.may_split(self.dataset.y, 0)

    @cached_property
    def winner(self) -> Entrant:
        return self._entrant("", self.lineup.question(self.best))

    @property
    def error_after(self) -> float:
        return self.winner.error

    @property
    def gains(self) -> bool:
        return not no_worse(self.root.impurity, self.error_after)

    def _entrant(self, name: str, question: Question) -> Entrant:
        assert isinstance(question, YesOrNo)
        cut = cut_by(question, self.dataset.column(0), self.growth.criterion)
        score = cut.score if self.is_weighted else sum(side.impurity for side in cut.sides)
        return Entrant(name, cut, score, self.lineup.threshold(question))

    @cached_property
    def guesses(self) -> list[Entrant]:
        questions = parse_cuts(self.dataset, self.typed_cuts)
        return [self._entrant(name, each) for name, each in zip(ascii_uppercase, questions, strict=False)]

    @cached_property
    def entrants(self) -> list[Entrant]:
        """The class's guesses, then CART's choice if this is not CART."""
        if not self.is_variant:
            return self.guesses
        return [*self.guesses, self._entrant("CART", self.cart.question(self.cart.best))]

    def _parts_as_the_winner(self, entrant: Entrant) -> bool:
        return part_alike(self.dataset.x, entrant.cut.question, self.winner.cut.question)

    @property
    def cart_parts_alike(self) -> bool:
        return self._parts_as_the_winner(self.entrants[-1])

    @property
    def best_guess_score(self) -> float:
        return min(guess.score for guess in self.guesses)

    @property
    def best_guesses(self) -> list[Entrant]:
        return [guess for guess in self.guesses if no_worse(guess.score, self.best_guess_score)]

    @property
    def verdict(self) -> Verdict:
        if not no_worse(self.best.score, self.best_guess_score):
            smaller_sides = [min(side.n for side in guess.cut.sides) for guess in self.best_guesses]
            is_barred = max(smaller_sides) < self.growth.min_samples_leaf
            return Verdict.BARRED if is_barred else Verdict.BEAT_THE_SCAN
        if len(self.dataset.features[0].categories) == 2:
            return Verdict.HAD_NO_RIVAL
        if all(map(self._parts_as_the_winner, self.best_guesses)):
            return Verdict.SAME_PARTITION
        return Verdict.SAME_SCORE if no_worse(self.best_guess_score, self.best.score) else Verdict.WORSE

    @property
    def roomy_value(self) -> float:
        """A place for a new point: in a wide gap between rows, well inside the wider side."""
        if self.is_text:
            order, n_left = self.lineup.order, int(self.best.threshold) + 1
            wider = max(order[n_left:], order[:n_left], key=len)
            return wider[len(wider) // 2]
        x, threshold = self.scan.x, self.best.threshold
        low, high = np.quantile(x, [0.02, 0.98], method="nearest")
        end = low if threshold - low > 1.5 * (high - threshold) else high
        tries = threshold + (end - threshold) * np.linspace(0.45, 0.9, 19)
        after = np.clip(np.searchsorted(x, tries), 1, len(x) - 1)
        return float(tries[np.minimum(np.abs(tries - x[after - 1]), np.abs(x[after] - tries)).argmax()])
