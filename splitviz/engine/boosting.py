"""Gradient boosting: start from a constant, then keep adding a shrunken tree fitted to the residuals."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from splitviz.engine.arrays import Floats, Targets
from splitviz.engine.growth import Growth, grow
from splitviz.engine.tree import Tree

_RAREST = float(np.finfo(np.float32).eps)  # the share given to a class that no training row has
_ROUNDING = 1e-14  # a log loss that rises by less has not risen


@dataclass(frozen=True)
class Loss:
    """Squared error for numbers, log loss for classes.

    A model's raw scores have one column (the number, or the log-odds of the second of two classes),
    or a column for each class when there are more than two.
    """

    n_classes: int

    def targets(self, y: Targets) -> Floats:
        """The number, or 1 and 0 for being in each scored class."""
        if not self.n_classes:
            return y[:, None].astype(np.float64)
        return np.eye(self.n_classes)[y][:, 1:] if self.n_classes == 2 else np.eye(self.n_classes)[y]

    def start(self, y: Targets) -> Floats:
        mean = self.targets(y).mean(axis=0)
        if not self.n_classes:
            return np.asarray(mean)
        share = np.clip(mean, _RAREST, 1 - _RAREST)
        return np.asarray(np.log(share / (1 - share) if self.n_classes == 2 else share))

    def _log_shares(self, scores: Floats) -> Floats:
        every = np.column_stack([np.zeros(len(scores)), scores]) if self.n_classes == 2 else scores
        return np.asarray(every - np.logaddexp.reduce(every, axis=1, keepdims=True))

    def predictions(self, scores: Floats) -> Floats:
        """A number for each row, or a probability for each row and class."""
        return np.exp(self._log_shares(scores)) if self.n_classes else scores[:, 0]

    def residuals(self, y: Targets, scores: Floats) -> Floats:
        fitted = self.predictions(scores)[:, -scores.shape[1] :] if self.n_classes else scores
        return self.targets(y) - fitted

    def each(self, y: Targets, scores: Floats) -> Floats:
        """The loss of each row."""
        if self.n_classes:
            return np.asarray(-self._log_shares(scores)[np.arange(len(y)), y])
        return np.asarray(self.residuals(y, scores)[:, 0] ** 2)

    def mean(self, y: Targets, scores: Floats) -> float:
        return float(self.each(y, scores).mean())

    def leaf_steps(self, leaves: Targets, targets: Floats, residuals: Floats) -> Floats:
        """By leaf id, the change of score that suits its rows: their mean residual, or one Newton step."""
        chance = targets - residuals
        curvature = np.bincount(leaves, chance * (1 - chance) if self.n_classes else None).astype(np.float64)
        steps = np.divide(
            np.bincount(leaves, residuals), curvature, np.zeros_like(curvature), where=curvature > 1e-150
        )
        return np.asarray(steps * (1 - 1 / self.n_classes) if self.n_classes > 2 else steps)


@dataclass(frozen=True)
class Stage:
    """One round: for each column of scores, a tree and the step that each of its leaves takes."""

    trees: tuple[Tree, ...]
    steps: tuple[Floats, ...]  # by leaf id, before the learning rate
    share: float = 1.0  # of their full length, which is under 1 where that would have raised the loss

    def moves(self, x: Floats) -> Floats:
        return np.column_stack(
            [by_leaf[tree.apply(x)] for tree, by_leaf in zip(self.trees, self.steps, strict=True)]
        )

    def shortened(self, share: float) -> "Stage":
        return Stage(self.trees, tuple(share * by_leaf for by_leaf in self.steps), share)


@dataclass(frozen=True)
class Boosted:
    loss: Loss
    start: Floats
    learning_rate: float
    stages: tuple[Stage, ...]

    def staged_scores(self, x: Floats) -> Iterator[Floats]:
        """The raw scores before any tree, then after each round."""
        yield (scores := np.tile(self.start, (len(x), 1)))
        for stage in self.stages:
            yield (scores := scores + self.learning_rate * stage.moves(x))

    def staged_loss(self, x: Floats, y: Targets) -> list[float]:
        return [self.loss.mean(y, scores) for scores in self.staged_scores(x)]


def boost(
    x: Floats, y: Targets, n_classes: int, growth: Growth, rounds: int, learning_rate: float
) -> Boosted:
    """`growth` shapes the small trees, which are regression trees whatever `y` is."""
    loss = Loss(n_classes)
    start, stages = loss.start(y), []
    scores = np.tile(start, (len(y), 1))
    for _ in range(rounds):
        stage = _fit_round(x, y, scores, loss, growth)
        change = learning_rate * stage.moves(x)
        share = _safe_share(loss, y, scores, change)
        stages.append(stage.shortened(share))
        scores = scores + share * change
    return Boosted(loss, start, learning_rate, tuple(stages))


def _fit_round(x: Floats, y: Targets, scores: Floats, loss: Loss, growth: Growth) -> Stage:
    trees, steps = [], []
    for targets, residuals in zip(loss.targets(y).T, loss.residuals(y, scores).T, strict=True):
        trees.append(tree := grow(x, residuals, growth))
        steps.append(loss.leaf_steps(tree.apply(x), targets, residuals))
    return Stage(tuple(trees), tuple(steps))


def _safe_share(loss: Loss, y: Targets, scores: Floats, change: Floats) -> float:
    """All of a change, unless that raises the loss: then it is halved for as long as halving helps.

    A Newton step divides by p(1 − p), so for a rare class it can overshoot by any amount.
    A mean residual cannot.
    """
    if not loss.n_classes:
        return 1.0
    share, ceiling, reached = 1.0, loss.mean(y, scores) + _ROUNDING, loss.mean(y, scores + change)
    if reached <= ceiling:
        return share
    while (halved := loss.mean(y, scores + share / 2 * change)) < reached or reached > ceiling:
        share, reached = share / 2, halved
    return share
