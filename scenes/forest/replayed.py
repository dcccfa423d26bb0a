"""The numbers of a forest that was fitted elsewhere. Every tree is the model's own."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from splitviz.data.fitted import FittedForest
from splitviz.data.models.members import beside_rows, training_draws, with_one_tree
from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Ints

from .lesson import OTHER_TREES, Exhibit, Lesson
from .scorecard import Scorecard

_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Replayed(Lesson):
    model: FittedForest

    @cached_property
    def _draws(self) -> list[Ints] | None:
        return training_draws(self.dataset, self.model)

    @property
    def has_training_rows(self) -> bool:
        """False does not mean that the rows are new: they may only be in another order."""
        return self._draws is not None

    @property
    def resamples(self) -> bool:
        return self.model.picks is not None

    @property
    def is_out_of_bag(self) -> bool:
        return self.resamples and self.has_training_rows

    @property
    def allows_all(self) -> bool:
        return self.model.inputs_allowed >= self.model.inputs

    def allowed_at(self, node: Node) -> tuple[int, ...] | None:
        count = len(self.dataset.features)
        if self.allows_all:
            return tuple(range(count))
        had_no_choice = self.model.inputs_allowed == 1 and self.model.inputs == count
        return (node.split.feature,) if node.split and had_no_choice else None

    @cached_property
    def scores(self) -> Scorecard:
        trees = self.model.predictor.trees
        judged = [np.ones(len(self.dataset), dtype=np.bool_)] * len(trees)
        if self._draws and self.resamples:
            judged = [times == 0 for times in self._draws]
        return Scorecard(self.dataset, zip(trees, judged, strict=True))

    @cached_property
    def lone_trees(self) -> list[Exhibit]:
        return [self._exhibit(index) for index in range(min(self.size, 1 + OTHER_TREES))]

    @property
    def first(self) -> Exhibit:
        return self.lone_trees[0]

    @property
    def stands_apart(self) -> bool:
        """Whether a tree is drawn with counts of rows that do not give its predictions."""
        return any(each.dataset.model_stands_apart for each in self.lone_trees)

    def _exhibit(self, index: int) -> Exhibit:
        draws = self._draws[index] if self._draws else None
        if draws is not None and (tree := self._with_rows_drawn(self.trees[index], draws)):
            return Exhibit(tree, self.dataset, draws)
        dataset = with_one_tree(self.dataset, index)
        assert dataset.model
        return Exhibit(dataset.model.tree, dataset, draws)

    def _with_rows_drawn(self, tree: Tree, draws: Ints) -> Tree | None:
        """The same tree, counting a row each time it was drawn. None if those do not give its leaves."""
        rows, dataset = np.repeat(np.arange(len(draws)), draws), self.dataset
        groups = beside_rows(tree, self.model.criterion, dataset.x[rows], dataset.y[rows]).supplied
        own, counted = (
            np.array([group.shares or group.prediction for group in each])
            for each in ([leaf.group for leaf in tree.leaves], [groups[leaf.id] for leaf in tree.leaves])
        )
        if not np.allclose(own, counted, rtol=0, atol=_ROUNDING * np.abs(own).max()):
            return None
        nodes = {node.id: replace(node, group=groups[node.id]) for node in tree.nodes.values()}
        return Tree(nodes, tree.n_features)
