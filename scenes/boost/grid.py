"""A boosted model's scores all over a map, quickly enough for thousands of trees."""

from collections.abc import Iterator, Sequence

import numpy as np

from splitviz.engine import Tree
from splitviz.engine.arrays import Floats
from splitviz.engine.boosting import Boosted
from splitviz.engine.packed import NONE, PackedTree


def scores_on_map(model: Boosted, x: Floats, counts: Sequence[int]) -> Iterator[Floats]:
    """The raw scores after some counts of rounds, for rows that are a grid over one or two features."""
    if x.shape[1] == 1 or not isinstance(model.trees[0], PackedTree):
        yield from (scores for count, scores in enumerate(model.staged_scores(x)) if count in counts)
        return
    (across, columns), (down, lines) = (np.unique(values, return_inverse=True) for values in x.T)
    totals = np.zeros((len(model.start), len(across), len(down)))
    for count in range(len(model.stages) + 1):
        if count:
            stage = model.stages[count - 1]
            for total, tree, steps in zip(totals, stage.trees, stage.steps, strict=True):
                total += _steps_on_grid(tree, steps, across, down)
        if count in counts:
            yield model.start + model.learning_rate * totals[:, columns, lines].T


def _steps_on_grid(tree: Tree, steps: Floats, across: Floats, down: Floats) -> Floats:
    """A cell is in the one leaf that both of its values can reach, so each axis goes down the tree alone."""
    assert isinstance(tree, PackedTree)
    nodes, values = tree.nodes, np.concatenate([across, down])
    features = np.repeat([0, 1], [len(across), len(down)])

    # Which values each node's parent lets through. One that it does not ask about goes both ways.
    passes = np.ones((len(nodes), len(values)), dtype=np.bool_)
    branches, asked = np.nonzero(nodes.feature[:, None] == features)
    goes_left = nodes.goes_left(branches, values[asked])
    passes[nodes.left[branches] + goes_left, asked] = False

    for depth in range(2, tree.depth + 1):
        level = nodes.depth == depth
        passes[level] &= passes[nodes.parent[level]]
    leaves = np.flatnonzero(nodes.feature == NONE)
    reaches = passes[leaves].astype(np.float64)
    return (reaches[:, : len(across)].T * steps[leaves]) @ reaches[:, len(across) :]
