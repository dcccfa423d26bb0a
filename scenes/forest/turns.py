"""How far each part of `forest` has got, for the views that must keep time with each other."""

from splitviz.engine import Node
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.story import Moment, between

from .terms import ARRIVED, GROWING_THE_REST, SPLIT_MADE, SPLITS_SHOWN

_LEVELS_IN_TURN = 4


def lone_tree_opened(now: Moment, node: Node) -> float:
    """Level by level, and the deepest levels together."""
    level = min(node.depth, _LEVELS_IN_TURN - 1)
    return between(now.progress("one-tree", ARRIVED, 1) * _LEVELS_IN_TURN, level, level + 1)


class LoneTurns:
    """One tree opens the lesson, then any `others` take turns during a `step`."""

    def __init__(self, step: str, others: int) -> None:
        self._step, self._others = step if others else "one-tree", others

    def linger(self, now: Moment) -> float:
        return now.through(self._step)

    def shown(self, now: Moment) -> float:
        return min(now.progress("one-tree", 0, ARRIVED), self.linger(now))

    def turn(self, now: Moment) -> tuple[int, float]:
        """Which tree is giving way to the next, and how far through its turn that one is."""
        turns = now.progress(self._step) * self._others
        turn = max(min(int(turns), self._others - 1), 0)
        return turn, turns - turn

    def on_show(self, now: Moment) -> tuple[int, float]:
        """Which tree, and its opacity: each fades out before the next comes."""
        turn, within = self.turn(now)
        if within < 0.1:
            return turn, (1 - between(within, 0, 0.1)) * self.shown(now)
        return turn + 1, between(within, 0.1, 0.25) * self.shown(now)


def forest_size(now: Moment, size: int) -> float:
    """The last tree may be part way in."""
    return float(1 + (size - 1) * now.progress("average") ** 2.2)


class FirstSplits:
    """The first tree's first splits open one at a time, then the rest. Only those in words take a turn."""

    def __init__(self, diagram: TreeDiagram) -> None:
        self.diagram = diagram
        self._nodes = [node for node in diagram.tree.branches if node.id in diagram.boxes][:SPLITS_SHOWN]

    def _position(self, now: Moment) -> float:
        return now.progress("features") * (len(self._nodes) + GROWING_THE_REST)

    def turn(self, now: Moment) -> tuple[int, Node] | None:
        if not self._nodes:
            return None
        turn = min(int(self._position(now)), len(self._nodes) - 1)
        return turn, self._nodes[turn]

    def opened(self, now: Moment, node: Node) -> float:
        if node in self._nodes:
            return between(self._position(now) - self._nodes.index(node), 0.3, SPLIT_MADE)
        return between(self._position(now) - len(self._nodes), 0, GROWING_THE_REST)
