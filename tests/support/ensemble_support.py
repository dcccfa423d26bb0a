"""Short ways to the engine's forests and boosted sums."""

from itertools import starmap

from splitviz.engine.forest import Jury, grow_trees


def grow_forest(x, y, *settings, **named):
    """Each tree, with the out-of-bag errors so far."""
    return starmap(Jury(x, y).seat, grow_trees(x, y, *settings, **named))


def allowed_in(member):
    """By node id, the features that its split could use."""
    return {node.id: node.drawn for node in member.tree.nodes.values() if node.drawn is not None}


def staged_loss(model, x, y):
    return [model.loss.mean(y, scores) for scores in model.staged_scores(x)]
