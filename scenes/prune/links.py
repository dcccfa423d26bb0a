"""Every link of a tree with its gain, where the lesson itself needs only the weakest."""

from dataclasses import dataclass
from itertools import pairwise

from splitviz.engine import Node, Tree
from splitviz.engine.pruning import pruned, pruning_path, selectable
from splitviz.engine.scan import no_worse

from .lesson import Link


def links_of(tree: Tree, stop: int) -> list[Link]:
    """Level by level. `stop` is the next one, at which the weakest of them go."""

    def gain(link: Node) -> float:
        splits = [node for node in tree.below(link) if node.split]  # each adds one leaf
        return sum(map(tree.removed_impurity, splits)) / tree.root.group.size / len(splits)

    asking = sorted((node for node in tree.below(tree.root) if node.split), key=lambda node: node.depth)
    return [Link(stop, tree, node, gain(node)) for node in asking]


@dataclass(frozen=True, eq=False)
class Round:
    """The links of a tree, and the tree that is left once the weakest are pruned at `alpha`."""

    links: list[Link]
    alpha: float
    after: Tree

    @property
    def weakest(self) -> list[Link]:
        least = min(link.gain for link in self.links)
        return [link for link in self.links if no_worse(link.gain, least)]


def rounds_of(tree: Tree) -> list[Round]:
    path = pruning_path(tree)
    return [
        Round(links_of(pruned(tree, path[: start + 1]), stop), path[end].alpha, pruned(tree, path[: end + 1]))
        for stop, (start, end) in enumerate(pairwise(selectable(path)), 1)
    ]
