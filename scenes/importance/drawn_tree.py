"""The one tree whose splits are credited on screen, with the rows that are heaped under it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.data.fitted import FittedForest
from splitviz.data.models.members import beside_rows, training_draws, with_one_tree
from splitviz.engine import Tree
from splitviz.engine.arrays import Ints
from splitviz.words.table import Words

_READABLE_DEPTH = 3


class DrawnTree(NamedTuple):
    dataset: Dataset  # for a booster's tree, the target is the residual
    tree: Tree
    criterion: str
    resample: Ints | None = None  # the rows that it drew, with repeats

    def words(self) -> Words:
        predictions = [leaf.group.prediction for leaf in self.tree.to_depth(_READABLE_DEPTH).leaves]
        return Words(self.dataset, self.criterion, self.tree.root.group.impurity, predictions=predictions)


def of_fitted(dataset: Dataset, index: int) -> DrawnTree:
    """A tree of a fitted ensemble: over its own resample if that is known, or else over the rows supplied."""
    if isinstance(dataset.ensemble, FittedForest) and (drawn := _resampled(dataset, dataset.ensemble, index)):
        return drawn
    member = with_one_tree(dataset, index)
    assert member.model
    return DrawnTree(member, member.model.tree, member.model.criterion)


def _resampled(dataset: Dataset, forest: FittedForest, index: int) -> DrawnTree | None:
    """A repeated row is a weight in the model's record. Counted as rows, the sums match the heaps."""
    if not (forest.picks and (draws := training_draws(dataset, forest))):
        return None
    rows, fitted = np.repeat(np.arange(len(dataset)), draws[index]), forest.predictor.trees[index]
    if not all(float(node.group.size).is_integer() for node in fitted.nodes.values()):
        return None
    nodes = {
        node.id: replace(node, group=replace(node.group, n=round(node.group.size), weight=None))
        for node in fitted.nodes.values()
    }
    model = beside_rows(Tree(nodes, fitted.n_features), forest.criterion, dataset.x[rows], dataset.y[rows])
    if model.stands_apart:
        return None
    return DrawnTree(replace(dataset, model=model, ensemble=None), model.tree, model.criterion, rows)
