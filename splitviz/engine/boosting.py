"""Gradient boosting: start from a constant, then keep adding a shrunken tree fitted to the residuals."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from splitviz.engine.arrays import Floats, Targets
from splitviz.engine.growth import Growth, grow
from splitviz.engine.tree import Tree

_RAREST = float(np.finfo(np.float32).eps)  # the share given to a class that no training row has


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

    def mean(self, y: Targets, scores: Floats) -> float:
        if self.n_classes:
            return float(-self._log_shares(scores)[np.arange(len(y)), y].mean())
        return float((self.residuals(y, scores) ** 2).mean())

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
    """One round: for each column of scores, a tree and what each of its leaves adds, already shrunk."""

    trees: tuple[Tree, ...]
    additions: tuple[Floats, ...]

    def added(self, x: Floats) -> Floats:
        return np.column_stack(
            [by_leaf[tree.apply(x)] for tree, by_leaf in zip(self.trees, self.additions, strict=True)]
        )


@dataclass(frozen=True)
class Boosted:
    loss: Loss
    start: Floats
    stages: tuple[Stage, ...]

    def staged_scores(self, x: Floats) -> Iterator[Floats]:
        """The raw scores before any tree, then after each round."""
        yield (scores := np.tile(self.start, (len(x), 1)))
        for stage in self.stages:
            yield (scores := scores + stage.added(x))

    def staged_loss(self, x: Floats, y: Targets) -> list[float]:
        return [self.loss.mean(y, scores) for scores in self.staged_scores(x)]


def boost(
    x: Floats, y: Targets, n_classes: int, growth: Growth, rounds: int, learning_rate: float
) -> Boosted:
    """`growth` shapes the small trees, which are regression trees whatever `y` is."""
    loss = Loss(n_classes)
    start, targets, stages = loss.start(y), loss.targets(y), []
    scores = np.tile(start, (len(y), 1))
    for _ in range(rounds):
        trees, additions = [], []
        for column, residuals in enumerate(loss.residuals(y, scores).T):
            trees.append(grow(x, residuals, growth))
            leaves = trees[-1].apply(x)
            additions.append(learning_rate * loss.leaf_steps(leaves, targets[:, column], residuals))
            scores[:, column] += additions[-1][leaves]
        stages.append(Stage(tuple(trees), tuple(additions)))
    return Boosted(loss, start, tuple(stages))
