"""The numbers of `prune`: the weakest links in turn, and each tree's cross-validated error."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import inf
from typing import Literal

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Growth, Node, Tree
from splitviz.engine.pruning import (
    CrossValidation,
    Pruning,
    cross_validate,
    errors_along,
    places_at,
    pruned,
    pruning_path,
    selectable,
    typical_alphas,
)
from splitviz.engine.scan import TIE, no_worse
from splitviz.engine.validation import first_lowest, is_clearly_worse, is_tied
from splitviz.text.numbers import Digits, just_above

CLEAR = 1 + 10 * TIE  # at a breakpoint itself, rounding decides which of two trees a program gives
MOST_LISTED = 3  # leaves of the link that is worked out
_LEAST_ROWS, _LEAST_GAIN = 0.02, 0.004  # of that link, as shares of the root's rows and of its impurity


def _price(low: float, high: float) -> float:
    """If there is room, it is also above what `low` rounds to, so that three digits tell the two apart."""
    rounded = max(low, Digits.of(low)(low).seen) * CLEAR
    return just_above(rounded if rounded * CLEAR < high else low * CLEAR, high)


@dataclass(frozen=True)
class Choice:
    """What says where to stop: a rule on the errors, or a `limit` on the leaves or on alpha."""

    rule: Literal["min", "one-se", "leaves", "ccp-alpha"]
    limit: float = 0

    @property
    def is_by_errors(self) -> bool:
        return self.rule in ("min", "one-se")


@dataclass(frozen=True, eq=False)
class Link:
    """The one that is worked out in full."""

    stop: int  # at which it goes
    tree: Tree  # as it is just before that
    node: Node
    gain: float  # the impurity that it removes, for each leaf that it adds

    @property
    def leaves(self) -> list[Node]:
        return [node for node in self.tree.below(self.node) if not node.split]

    @property
    def added(self) -> int:
        return len(self.leaves) - 1

    @property
    def listed(self) -> list[Node]:
        """The leaves that are worked one by one."""
        return self.leaves if len(self.leaves) <= MOST_LISTED else []

    @property
    def left(self) -> float:
        """Rows times impurity, summed over its leaves."""
        return sum(leaf.total_impurity for leaf in self.leaves)

    @property
    def removed(self) -> float:
        return self.gain * self.added


@dataclass(frozen=True, eq=False)
class Lesson:
    dataset: Dataset
    growth: Growth
    tree: Tree
    folds: int
    seed: int
    choice: Choice

    @cached_property
    def path(self) -> list[Pruning]:
        return pruning_path(self.tree)

    @cached_property
    def validation(self) -> CrossValidation:
        """Of every place on the path."""
        x, y, alphas = self.dataset.x, self.dataset.y, typical_alphas(self.path)
        return cross_validate(x, y, self.growth, alphas, self.folds, self.seed)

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
        return list(map(float, self.validation.errors[self.stops]))

    @cached_property
    def standard_errors(self) -> list[float]:
        return list(map(float, self.validation.standard_errors[self.stops]))

    @property
    def fold_errors(self) -> list[float]:
        """Of the whole tree."""
        return list(map(float, self.validation.by_fold[:, 0]))

    @cached_property
    def training_errors(self) -> list[float]:
        x, y = self.dataset.x, self.dataset.y
        errors = errors_along(self.tree, self.path, x, y, self.growth.weights(y))
        return [float(errors[place]) for place in self.stops]

    @cached_property
    def prices(self) -> list[float]:
        """A short alpha that gives each stop's tree: above its own breakpoint, and below the next."""
        points = [self.path[place].alpha for place in self.stops[1:]]
        return [0.0, *(_price(low, high) for low, high in pairwise([*points, inf]))]

    def links(self, stop: int) -> list[Node]:
        """Those that go at a stop."""
        steps = self.path[self.stops[stop - 1] + 1 : self.stops[stop] + 1]
        return [self.tree.nodes[step.node or 0] for step in steps]

    def tree_at(self, stop: int) -> Tree:
        return pruned(self.tree, self.path[: self.stops[stop] + 1])

    @cached_property
    def example(self) -> Link:
        """The first link to go that has all the merits of an example, or else the weightiest of them."""
        place = max(range(1, len(self.path)), key=self._merits)
        stop, pruning = int(np.searchsorted(self.stops, place)), self.path[place]
        tree = self.tree_at(stop - 1)
        return Link(stop, tree, tree.nodes[pruning.node or 0], pruning.alpha)

    def _merits(self, place: int) -> tuple[bool, float, bool]:
        """A link has few leaves, a gain worth writing, and rows enough to see."""
        root, pruning = self.tree.root.group, self.path[place]
        return (
            self.path[place - 1].leaves - pruning.leaves < MOST_LISTED,
            min(pruning.alpha, _LEAST_GAIN * root.impurity),
            self.tree.nodes[pruning.node or 0].group.n >= _LEAST_ROWS * root.n,
        )

    @cached_property
    def lowest(self) -> int:
        """The stop with the lowest cross-validated error; of equals, the smallest tree."""
        return len(self.stops) - 1 - first_lowest(self.errors[::-1])

    @property
    def lowest_is_tied(self) -> bool:
        return is_tied(self.errors[self.lowest], self.errors)

    @property
    def ceiling(self) -> float:
        """One standard error above the lowest error."""
        return self.errors[self.lowest] + self.standard_errors[self.lowest]

    @cached_property
    def best(self) -> int:
        """The stop that is chosen."""
        match self.choice.rule:
            case "one-se":
                return max(stop for stop, error in enumerate(self.errors) if no_worse(error, self.ceiling))
            case "leaves":
                return next(stop for stop, leaves in enumerate(self.leaves) if leaves <= self.choice.limit)
            case "ccp-alpha":
                [place] = places_at(self.path, np.array([self.choice.limit]))
                return int(np.searchsorted(self.stops, place))
        return self.lowest

    @cached_property
    def chosen(self) -> Tree:
        return self.tree_at(self.best)

    @property
    def best_price(self) -> float:
        return self.choice.limit if self.choice.rule == "ccp-alpha" else self.prices[self.best]

    @property
    def clearly_helps(self) -> bool:
        return is_clearly_worse(self.errors[0], self.errors[self.best], self.errors[-1])

    @property
    def clearly_hurts(self) -> bool:
        return is_clearly_worse(self.errors[self.best], self.errors[0], self.errors[-1])
