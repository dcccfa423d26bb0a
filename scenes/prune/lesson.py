"""The numbers of `prune`: the weakest links in turn, and each tree's cross-validated error."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import inf

from splitviz.data.dataset import Dataset
from splitviz.engine import Growth, Node, Tree
from splitviz.engine.pruning import (
    Pruning,
    cross_validate,
    errors_along,
    pruning_path,
    selectable,
    typical_alphas,
)
from splitviz.engine.scan import TIE
from splitviz.engine.validation import first_lowest, is_clearly_worse, is_tied
from splitviz.text.numbers import just_above

CLEAR = 1 + 10 * TIE  # at a breakpoint itself, rounding decides which of two trees a program gives


@dataclass(frozen=True, eq=False)
class Lesson:
    dataset: Dataset
    growth: Growth
    tree: Tree
    folds: int
    seed: int

    @cached_property
    def path(self) -> list[Pruning]:
        return pruning_path(self.tree)

    @cached_property
    def cv_errors(self) -> list[float]:
        x, y, alphas = self.dataset.x, self.dataset.y, typical_alphas(self.path)
        return [float(error) for error in cross_validate(x, y, self.growth, alphas, self.folds, self.seed)]

    @cached_property
    def stops(self) -> list[int]:
        """The places on the path that are shown. Links that tie go together, as no alpha parts them."""
        return selectable(self.path)

    @cached_property
    def leaves(self) -> list[int]:
        """At each stop, as are the errors and prices."""
        return [self.path[place].leaves for place in self.stops]

    @cached_property
    def errors(self) -> list[float]:
        return [self.cv_errors[place] for place in self.stops]

    @property
    def training_errors(self) -> list[float]:
        errors = errors_along(self.tree, self.path, self.dataset.x, self.dataset.y)
        return [float(errors[place]) for place in self.stops]

    @cached_property
    def prices(self) -> list[float]:
        """A short alpha that gives each stop's tree: above its own breakpoint, and below the next."""
        points = [self.path[place].alpha for place in self.stops[1:]]
        return [0.0, *(just_above(low * CLEAR, high) for low, high in pairwise([*points, inf]))]

    def links(self, stop: int) -> list[Node]:
        """Those that go at a stop."""
        steps = self.path[self.stops[stop - 1] + 1 : self.stops[stop] + 1]
        return [self.tree.nodes[step.node or 0] for step in steps]

    @property
    def least_gain(self) -> float:
        """The weakest link's, for each leaf that it adds."""
        return self.path[1].alpha

    @property
    def leaves_of_weakest(self) -> int:
        return self.path[0].leaves - self.path[1].leaves

    @cached_property
    def best(self) -> int:
        """The stop with the lowest cross-validated error; of equals, the smallest tree."""
        return len(self.stops) - 1 - first_lowest(self.errors[::-1])

    @property
    def best_is_tied(self) -> bool:
        return is_tied(self.errors[self.best], self.errors)

    @property
    def clearly_helps(self) -> bool:
        return is_clearly_worse(self.errors[0], self.errors[self.best], self.errors[-1])
