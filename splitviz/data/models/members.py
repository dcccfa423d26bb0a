"""One tree of a fitted ensemble, as a model of its own beside the rows supplied."""

from dataclasses import replace
from itertools import islice
from typing import Literal

import numpy as np

from splitviz.data.dataset import Dataset, Variable
from splitviz.data.fitted import FittedBooster, FittedForest, Model
from splitviz.engine import Group, Tree, criterion_named
from splitviz.engine.arrays import Floats, Ints, Targets
from splitviz.text.messages import message

_LEAVES_TRIED = 300  # each must hold as many rows as its tree put there; a few could do so by chance


def beside_rows(tree: Tree, criterion: str, x: Floats, y: Targets) -> Model:
    """A tree, with the rows of `x` and `y` that reach each node."""
    n_classes = len(tree.root.group.counts)
    measure, nobody = criterion_named(criterion, n_classes), Group(0, 0.0, (0,) * n_classes or 0.0)
    return Model(
        tree=tree,
        criterion=criterion,
        supplied={node.id: measure.group(y[rows]) if len(rows) else nobody for node, rows in tree.route(x)},
        weighted=any(node.group.size != node.group.n for node in tree.nodes.values()),
    )


def with_one_tree(dataset: Dataset, index: int) -> Dataset:
    """The same rows, whose `model` is that tree. For a booster, their target is what it had left to mend."""
    ensemble = dataset.ensemble
    assert ensemble
    if isinstance(ensemble, FittedBooster):
        return _with_boosted_tree(dataset, ensemble, index)
    model = beside_rows(ensemble.predictor.trees[index], ensemble.criterion, dataset.x, dataset.y)
    return replace(dataset, model=model, ensemble=None)


def _with_boosted_tree(dataset: Dataset, booster: FittedBooster, index: int) -> Dataset:
    boosted = booster.predictor
    stage, column = divmod(index, len(boosted.start))
    scores = next(islice(boosted.staged_scores(dataset.x), stage, None))
    residuals = boosted.loss.residuals(dataset.y, scores)[:, column]
    tree = boosted.stages[stage].trees[column]
    supplied = beside_rows(tree, "squared_error", dataset.x, residuals).supplied
    # Not every library records a node's rows, so only the steps are kept as the model's own.
    nodes = {
        node.id: replace(node, group=replace(supplied[node.id], value=node.group.value))
        for node in tree.nodes.values()
    }
    steps_in: Literal["target", "score"] = "score" if dataset.classes else "target"
    unit = "" if dataset.classes else dataset.target.unit
    return replace(
        dataset,
        y=residuals,
        target=Variable("residual", message("residual"), unit),
        classes=(),
        own_classes=(),
        coefficients=None,
        model_row=None,
        model=Model(
            Tree(nodes, tree.n_features), "squared_error", supplied, weighted=False, steps_in=steps_in
        ),
        ensemble=None,
    )


def training_draws(dataset: Dataset, forest: FittedForest) -> list[Ints] | None:
    """For each tree, how many times it drew each row. None unless these are its training rows, in order."""
    trees, size = forest.predictor.trees, len(dataset)
    if size != forest.rows_fitted:
        return None
    picks = forest.picks() if forest.picks else [np.arange(size)] * len(trees)
    draws = [np.bincount(rows, minlength=size) for rows in picks]
    tried = 0
    for tree, times in zip(trees, draws, strict=True):
        reached = np.bincount(tree.apply(dataset.x[times > 0]), minlength=len(tree.nodes))
        if any(reached[leaf.id] != leaf.group.n for leaf in tree.leaves):
            return None
        if (tried := tried + tree.leaf_count) >= _LEAVES_TRIED:
            break
    return draws
