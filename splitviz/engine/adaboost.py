"""AdaBoost (Freund and Schapire, 1997), as SAMME for more than two classes (Zhu and others, 2009).

One formula serves both, since ln(K − 1) is 0 for two classes. scikit-learn's weights are twice these α.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf, isinf, log

import numpy as np

from splitviz.engine.arrays import Floats, Mask, Targets
from splitviz.engine.forest import verdict
from splitviz.engine.growth import Growth, grow
from splitviz.engine.scan import no_worse
from splitviz.engine.tree import Tree, as_shares

_LIGHTEST = 1e-100  # Gini squares a weight, and that must not round to 0


@dataclass(frozen=True)
class Round:
    stump: Tree
    error: float  # ε, the weight of its mistakes
    alpha: float  # its say in the vote


def adaboost(x: Floats, y: Targets, n_classes: int, growth: Growth, most: int) -> "Voted":
    rounds: list[Round] = []

    # 1. Start with equal weights, which add up to 1.
    weights = equal_weights(len(y))
    for _ in range(most):
        # 2. Fit a stump to the weighted rows, and add up the weight of its mistakes.
        stump = grow(x, y, growth, weights=weights)
        wrong = stump.predict(x) != y
        error = float(weights[wrong].sum())

        # 3. Give it a say. With none, no weight would change; with no mistake, none is left to mend.
        alpha = say(error, n_classes)
        if alpha == 0:
            return Voted(tuple(rounds), n_classes, refused=Round(stump, error, alpha))
        rounds.append(Round(stump, error, alpha))
        if error == 0:
            break

        # 4. Its mistakes grow, and the other rows shrink.
        weights = reweighted(weights, wrong, alpha)
    return Voted(tuple(rounds), n_classes)


def equal_weights(n: int) -> Floats:
    return np.full(n, 1 / n)


def say(error: float, n_classes: int) -> float:
    """α = ½ (ln((1 − ε)/ε) + ln(K − 1)). A stump that is no better than a guess has none."""
    if error == 0:
        return inf
    if no_worse(1 - 1 / n_classes, error):
        return 0.0
    return (log((1 - error) / error) + log(n_classes - 1)) / 2


def reweighted(weights: Floats, wrong: Mask, alpha: float) -> Floats:
    grown = weights * np.exp(np.where(wrong, alpha, -alpha))
    return np.asarray(np.maximum(grown / grown.sum(), _LIGHTEST))


@dataclass(frozen=True)
class Voted:
    """The stumps' weighted vote. It predicts as a `Tree` does."""

    rounds: tuple[Round, ...]
    n_classes: int
    refused: Round | None = None  # no better than chance, so boosting stopped without it

    @property
    def trees(self) -> list[Tree]:
        return [each.stump for each in self.rounds]

    @property
    def is_perfect(self) -> bool:
        """Whether a stump made no mistake. The first round finds any such stump, so it is the only one."""
        return any(isinf(each.alpha) for each in self.rounds)

    @property
    def says(self) -> list[float]:
        """Each α. A lone stump decides whatever its say, so 1 can stand for infinity."""
        return [1.0] if self.is_perfect else [each.alpha for each in self.rounds]

    def staged_votes(self, x: Floats) -> Iterator[Floats]:
        """Each class's total say for each row: before any round, then after each."""
        yield (votes := np.zeros((len(x), self.n_classes)))
        for stump, alpha in zip(self.trees, self.says, strict=True):
            yield (votes := votes + alpha * (stump.predict(x)[:, None] == np.arange(self.n_classes)))

    def staged_weights(self, x: Floats, y: Targets) -> Iterator[Floats]:
        """Those of the training rows: before any round, then after each that changes them."""
        yield (weights := equal_weights(len(y)))
        for each in () if self.is_perfect else self.rounds:
            yield (weights := reweighted(weights, each.stump.predict(x) != y, each.alpha))

    def predict(self, x: Floats) -> Floats:
        return verdict(deque(self.staged_votes(x), maxlen=1).pop())

    def importances(self) -> Floats:
        """Each stump's, in proportion to its say."""
        earned = (alpha * stump.importances() for stump, alpha in zip(self.trees, self.says, strict=True))
        return as_shares(sum(earned, np.zeros(self._n_features)))

    @property
    def _n_features(self) -> int:
        return (self.refused or self.rounds[0]).stump.n_features
