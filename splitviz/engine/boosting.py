"""Gradient boosting (Friedman, 2001): start from a constant, and keep adding trees fitted to residuals."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from splitviz.engine.arrays import Floats, Targets
from splitviz.engine.boosting_loss import Loss, loss_for
from splitviz.engine.forest import Averaged, verdict
from splitviz.engine.growth import Growth, grow
from splitviz.engine.tree import Tree, as_shares

_ROUNDING = 1e-14  # a log loss that rises by less has not risen


@dataclass(frozen=True)
class Stage:
    """One round: for each column of scores, a tree and the step that each of its leaves takes."""

    trees: tuple[Tree, ...]
    steps: tuple[Floats, ...]  # by leaf id, before the learning rate
    share: float = 1.0  # of their full length, which is under 1 where that would have raised the loss

    def moves(self, x: Floats) -> Floats:
        """For each row and each tree, the step of the leaf that the row lands in."""
        return np.column_stack(
            [by_leaf[tree.apply(x)] for tree, by_leaf in zip(self.trees, self.steps, strict=True)]
        )


@dataclass(frozen=True)
class Boosted:
    """The fitted model: F(x) = start + learning rate × the sum of the stages' moves."""

    loss: Loss
    start: Floats
    learning_rate: float
    stages: tuple[Stage, ...]

    def staged_scores(self, x: Floats) -> Iterator[Floats]:
        """The raw scores before any tree, then after each round."""
        scores = np.tile(self.start, (len(x), 1))
        yield scores
        for stage in self.stages:
            scores = scores + self.learning_rate * stage.moves(x)
            yield scores

    @property
    def trees(self) -> list[Tree]:
        """Round by round, and within a round class by class."""
        return [tree for stage in self.stages for tree in stage.trees]

    def scores(self, x: Floats) -> Floats:
        return np.asarray(self.start + self.learning_rate * sum(stage.moves(x) for stage in self.stages))

    def predict(self, x: Floats) -> Floats:
        """As a `Tree` does: each row's number, or the number of its likeliest class."""
        return verdict(self.predict_shares(x))

    def predict_shares(self, x: Floats) -> Floats:
        return self.loss.predictions(self.scores(x))

    def importances(self) -> Floats:
        """Each feature's share of all that the splits earned."""
        return as_shares(np.sum([tree.credits() for tree in self.trees], axis=0))


Predictor = Tree | Averaged | Boosted  # each has `predict`, `predict_shares` and `importances`


def boost(
    x: Floats, y: Targets, n_classes: int, growth: Growth, rounds: int, learning_rate: float
) -> Boosted:
    """`growth` shapes the small trees, which are regression trees whatever `y` is."""
    loss = loss_for(n_classes)
    targets = loss.targets(y)

    # 1. Start every row at the constant that has the least loss.
    start = loss.start(y)
    scores = np.tile(start, (len(y), 1))

    stages = []
    for _ in range(rounds):
        # 2. Find what the model still gets wrong: the residuals, the loss's negative gradient.
        residuals = loss.residuals(y, scores)

        # 3. Fit a small tree to them. With more than two classes, each class k has its own.
        trees = [grow(x, column, growth) for column in residuals.T]

        # 4. Give each leaf the step that lowers the loss of its rows.
        steps, moves = [], np.zeros_like(scores)
        for k, tree in enumerate(trees):
            leaves = tree.apply(x)
            steps.append(loss.leaf_steps(leaves, targets[:, k], residuals[:, k]))
            moves[:, k] = steps[k][leaves]

        # 5. Update each row's score by its leaf's step, shrunk by the learning rate.
        change = learning_rate * moves
        share = _safe_share(loss, y, scores, change) if loss.can_overshoot else 1.0
        scores = scores + share * change
        stages.append(Stage(tuple(trees), tuple(share * by_leaf for by_leaf in steps), share))

    return Boosted(loss, start, learning_rate, tuple(stages))


def _safe_share(loss: Loss, y: Targets, scores: Floats, change: Floats) -> float:
    """All of a change, unless that raises the loss: then it is halved for as long as halving helps.

    This is not in Friedman's algorithm. His Newton step divides by p(1 − p), so for a rare class
    it can overshoot by any amount.
    """
    ceiling = loss.mean(y, scores) + _ROUNDING
    share, reached = 1.0, loss.mean(y, scores + change)
    if reached <= ceiling:
        return share

    halved = loss.mean(y, scores + share / 2 * change)
    while reached > ceiling or halved < reached:
        share, reached = share / 2, halved
        halved = loss.mean(y, scores + share / 2 * change)
    return share
