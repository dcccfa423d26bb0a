"""Cost-complexity pruning: remove the weakest link again and again, and cross-validate where to stop."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets, Weights
from splitviz.engine.criteria import weights_of
from splitviz.engine.growth import Growth, grow
from splitviz.engine.scan import TIE, lowest, no_worse
from splitviz.engine.tree import Tree
from splitviz.engine.validation import losses, make_folds


@dataclass(frozen=True, slots=True)
class Pruning:
    """The tree once `node` has become a leaf. The first of a path is the whole tree, with no node."""

    alpha: float
    node: int | None
    leaves: int
    impurity: float


class _Totals:
    """A cost for each node as a leaf, and the sum of those costs over the leaves now under it."""

    def __init__(self, tree: Tree, own: Mapping[int, float]) -> None:
        self._children = {node.id: node.split.children for node in tree.branches if node.split}
        self.own, self.under = own, dict(own)
        self._add_up(reversed(self._children))

    def _add_up(self, node_ids: Iterable[int]) -> None:
        under_of = self.under.__getitem__
        for node_id in node_ids:
            self.under[node_id] = sum(map(under_of, self._children[node_id]))

    def prune(self, node_id: int, ancestors: Iterable[int]) -> None:
        self.under[node_id] = self.own[node_id]
        self._add_up(ancestors)


def pruning_path(tree: Tree) -> list[Pruning]:
    """A link's alpha is the impurity that its branch removes, for each leaf that it adds."""
    size = tree.root.group.size
    impurity = _Totals(tree, {node.id: node.total_impurity / size for node in tree.nodes.values()})
    leaves = _Totals(tree, dict.fromkeys(tree.nodes, 1.0))
    links = [node for node in tree.below(tree.root) if node.split]
    place = {node.id: index for index, node in enumerate(links)}

    def alpha(node_id: int) -> float:
        removed = impurity.own[node_id] - impurity.under[node_id]
        return removed / (leaves.under[node_id] - 1) if removed > TIE * impurity.own[node_id] else 0.0

    # A branch's links stand together in that list, from its top one to this last one.
    last: dict[int, int] = {}
    for node in reversed(links):
        last[node.id] = max(last.get(child.id, place[node.id]) for child in tree.children(node))

    alphas = np.array([alpha(node.id) for node in links])
    path = [Pruning(0.0, None, len(tree.leaves), impurity.under[0])]
    while path[-1].leaves > 1:
        weakest = links[lowest(alphas)[0]].id
        price, ancestors = max(float(alphas[place[weakest]]), path[-1].alpha), tree.ancestors(weakest)
        impurity.prune(weakest, ancestors)
        leaves.prune(weakest, ancestors)
        alphas[place[weakest] : last[weakest] + 1] = np.inf
        for ancestor in ancestors:
            alphas[place[ancestor]] = alpha(ancestor)
        path.append(Pruning(price, weakest, int(leaves.under[0]), impurity.under[0]))
    return path


def pruned(tree: Tree, path: Sequence[Pruning]) -> Tree:
    """The tree after the prunings given."""
    gone = {pruning.node for pruning in path}
    return tree.keeping(lambda node: node.id not in gone)


def errors_along(
    tree: Tree, path: Sequence[Pruning], x: Floats, y: Targets, weights: Weights = None
) -> Floats:
    """The error on these rows of each tree of a path."""
    counted, task = np.ones(len(y)) if weights is None else weights, tree.root.group.task
    as_leaves = {
        node.id: float(losses(node.group.prediction, y[rows], task) @ counted[rows])
        for node, rows in tree.route(x)
    }
    loss = _Totals(tree, as_leaves)
    totals = []
    for pruning in path:
        if pruning.node is not None:
            loss.prune(pruning.node, tree.ancestors(pruning.node))
        totals.append(loss.under[0])
    return np.asarray(np.array(totals) / counted.sum())


def places_at(path: Sequence[Pruning], alphas: Floats) -> Ints:
    """The place of the tree that each alpha gives. At 0 nothing is pruned."""
    reached = np.searchsorted([pruning.alpha for pruning in path], alphas * (1 + TIE), side="right") - 1
    return np.where(alphas == 0, 0, reached)


def selectable(path: Sequence[Pruning]) -> list[int]:
    """The places of the trees that some alpha gives: the whole tree, at 0, and the last of each tie."""
    last = len(path) - 1
    return [
        place
        for place in range(len(path))
        if place in (0, last) or not no_worse(path[place + 1].alpha, path[place].alpha)
    ]


def typical_alphas(path: Sequence[Pruning]) -> Floats:
    """Each tree is the best one from its alpha up to the next larger: take the geometric mean of the two."""
    alphas = np.array([pruning.alpha for pruning in path])
    following = np.searchsorted(alphas, alphas * (1 + TIE), side="right")
    is_last = following == len(alphas)
    typical = np.where(is_last, np.inf, np.sqrt(alphas) * np.sqrt(alphas[np.where(is_last, 0, following)]))
    # Only the whole tree has no price at all. A link that gains nothing goes at the least one.
    return np.concatenate([[0.0], np.maximum(typical[1:], np.finfo(np.float64).tiny)])


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """Each fold's error under trees that were grown and pruned without it."""

    by_fold: Floats  # a row for each fold, and a column for each alpha
    fold_weights: Floats  # of the rows in each

    @property
    def errors(self) -> Floats:
        """Over all the rows."""
        return np.asarray(np.average(self.by_fold, axis=0, weights=self.fold_weights))

    @property
    def standard_errors(self) -> Floats:
        """The sample standard deviation of the folds' errors, over the root of their number."""
        apart = self.by_fold - self.by_fold[0]  # so that equal errors leave no rounding noise
        scale = np.abs(apart).max() or 1.0  # the squares of squared errors could overflow
        return np.asarray(scale * (apart / scale).std(axis=0, ddof=1) / np.sqrt(len(apart)))


def cross_validate(
    x: Floats, y: Targets, growth: Growth, alphas: Floats, folds: int, seed: int
) -> CrossValidation:
    """With balanced classes, a held-out row has the weight that it has among all the rows."""
    weights, by_fold, fold_weights = growth.weights(y), [], []
    for held in make_folds(y, growth.criterion.task, folds, seed):
        kept, own = np.setdiff1d(np.arange(len(y)), held, assume_unique=True), weights_of(weights, held)
        tree = grow(x[kept], y[kept], growth)
        path = pruning_path(tree)
        by_fold.append(errors_along(tree, path, x[held], y[held], own)[places_at(path, alphas)])
        fold_weights.append(len(held) if own is None else own.sum())
    return CrossValidation(np.array(by_fold), np.array(fold_weights, dtype=np.float64))
