"""Every link of a tree with its gain, where the lesson itself needs only the weakest."""

from splitviz.engine import Node, Tree

from .lesson import Link


def links_of(tree: Tree, stop: int) -> list[Link]:
    """Level by level. `stop` is the next one, at which the weakest of them go."""

    def gain(link: Node) -> float:
        splits = [node for node in tree.below(link) if node.split]  # each adds one leaf
        return sum(map(tree.removed_impurity, splits)) / tree.root.group.size / len(splits)

    return [Link(stop, tree, node, gain(node)) for node in tree.branches]
