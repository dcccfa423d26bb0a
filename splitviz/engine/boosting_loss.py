"""The three losses that gradient boosting lowers: for numbers, for two classes, and for more.

A boosted model adds up raw scores, which the textbook calls F(x). They have a row for each row of data,
and one column, or a column for each class where there are more than two.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets

_RAREST = float(np.finfo(np.float32).eps)  # the share given to a class that no training row has
_NEGLIGIBLE = 1e-150  # dividing by less could overflow


class Loss(ABC):
    can_overshoot: ClassVar[bool]  # whether a leaf's step can be so long that the loss rises

    @abstractmethod
    def targets(self, y: Targets) -> Floats:
        """What a perfect model would predict, laid out as the scores are."""

    @abstractmethod
    def start(self, y: Targets) -> Floats:
        """The scores that have the least loss, if every row must get the same."""

    @abstractmethod
    def predictions(self, scores: Floats) -> Floats:
        """A number for each row, or a probability for each row and class."""

    @abstractmethod
    def each(self, y: Targets, scores: Floats) -> Floats:
        """The loss of each row."""

    @abstractmethod
    def residuals(self, y: Targets, scores: Floats) -> Floats:
        """Target less prediction: the direction in which each score should move to lower the loss."""

    @abstractmethod
    def leaf_steps(self, leaves: Ints, targets: Floats, residuals: Floats) -> Floats:
        """By leaf id, the change to one column of scores that suits the leaf's rows."""

    def mean(self, y: Targets, scores: Floats) -> float:
        return float(self.each(y, scores).mean())


@dataclass(frozen=True)
class SquaredLoss(Loss):
    """(y − F)². The score is the prediction itself."""

    can_overshoot = False

    def targets(self, y: Targets) -> Floats:
        return y[:, None].astype(np.float64)

    def start(self, y: Targets) -> Floats:
        return np.asarray(self.targets(y).mean(axis=0))

    def predictions(self, scores: Floats) -> Floats:
        return scores[:, 0]

    def each(self, y: Targets, scores: Floats) -> Floats:
        return np.asarray((y - self.predictions(scores)) ** 2)

    def residuals(self, y: Targets, scores: Floats) -> Floats:
        return self.targets(y) - scores

    def leaf_steps(self, leaves: Ints, targets: Floats, residuals: Floats) -> Floats:
        """The mean residual."""
        return _ratio_by_leaf(leaves, residuals, np.ones(len(leaves)))


@dataclass(frozen=True)
class TwoClassLoss(Loss):
    """−log p, where p is the probability of a row's own class. The score is the second class's log-odds."""

    can_overshoot = True

    def targets(self, y: Targets) -> Floats:
        return y[:, None].astype(np.float64)

    def start(self, y: Targets) -> Floats:
        share = _class_shares(self.targets(y))
        return np.log(share / (1 - share))

    def predictions(self, scores: Floats) -> Floats:
        return np.exp(self._log_probabilities(scores))

    def each(self, y: Targets, scores: Floats) -> Floats:
        return -self._log_probabilities(scores)[np.arange(len(y)), y]

    def residuals(self, y: Targets, scores: Floats) -> Floats:
        second_class = self.predictions(scores)[:, 1:]
        return self.targets(y) - second_class

    def leaf_steps(self, leaves: Ints, targets: Floats, residuals: Floats) -> Floats:
        return _newton_steps(leaves, targets, residuals)

    def _log_probabilities(self, scores: Floats) -> Floats:
        # The logistic function is the softmax of 0 for the first class and the score for the second.
        return _log_softmax(np.column_stack([np.zeros(len(scores)), scores]))


@dataclass(frozen=True)
class ManyClassLoss(Loss):
    """−log p again, with a score for each of K classes. The probabilities are their softmax."""

    can_overshoot = True

    n_classes: int

    def targets(self, y: Targets) -> Floats:
        """1 in the column of a row's class, and 0 in the others."""
        return np.eye(self.n_classes)[y]

    def start(self, y: Targets) -> Floats:
        return np.log(_class_shares(self.targets(y)))

    def predictions(self, scores: Floats) -> Floats:
        return np.exp(_log_softmax(scores))

    def each(self, y: Targets, scores: Floats) -> Floats:
        return -_log_softmax(scores)[np.arange(len(y)), y]

    def residuals(self, y: Targets, scores: Floats) -> Floats:
        return self.targets(y) - self.predictions(scores)

    def leaf_steps(self, leaves: Ints, targets: Floats, residuals: Floats) -> Floats:
        """Friedman's (K − 1)/K of a Newton step: all K scores move at once, and only K − 1 are free."""
        return _newton_steps(leaves, targets, residuals) * (1 - 1 / self.n_classes)


def loss_for(n_classes: int) -> Loss:
    """`n_classes` is 0 where the target is a number."""
    if n_classes == 0:
        return SquaredLoss()
    if n_classes == 2:
        return TwoClassLoss()
    return ManyClassLoss(n_classes)


def _class_shares(targets: Floats) -> Floats:
    """Kept off 0 and 1, where the log-odds would be infinite."""
    return np.asarray(np.clip(targets.mean(axis=0), _RAREST, 1 - _RAREST))


def _log_softmax(scores: Floats) -> Floats:
    """log(exp(F) / Σ exp(F)), worked in logs so that a large score cannot overflow."""
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))


def _newton_steps(leaves: Ints, targets: Floats, residuals: Floats) -> Floats:
    """Σ residual / Σ p(1 − p). No formula gives log loss's best step, so this approximates it."""
    probability = targets - residuals
    return _ratio_by_leaf(leaves, residuals, probability * (1 - probability))


def _ratio_by_leaf(leaves: Ints, numerators: Floats, denominators: Floats) -> Floats:
    """Σ numerator / Σ denominator over each leaf's rows, or 0 where there is nothing to divide by."""
    above, below = np.bincount(leaves, weights=numerators), np.bincount(leaves, weights=denominators)
    return np.asarray(np.divide(above, below, out=np.zeros(len(below)), where=below > _NEGLIGIBLE))
