"""When each node of `grow` is searched and split."""

from collections.abc import Sequence
from dataclasses import dataclass

from splitviz.engine import Node
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.panels.trees.moves import arriving
from splitviz.stage.pen import Pen
from splitviz.story import Moment, between
from splitviz.text.messages import message

from .lesson import Lesson
from .terms import CHOSEN, REPLAYED_FROM, SEARCHED, SINGLED_OUT


@dataclass(frozen=True)
class Turn:
    """One node's search and split: the step each falls in, and the part of that step's motion."""

    node: Node
    search_step: str
    split_step: str
    search: tuple[float, float]
    split: tuple[float, float]

    @property
    def is_slow(self) -> bool:
        return self.search_step != self.split_step

    def shown(self, now: Moment) -> float:
        return min(now.shown(self.search_step), now.through(self.split_step))

    def lit(self, now: Moment) -> float:
        """The opacity of the node's outline, which waits for any move of the view."""
        return min(arriving(now.moved(self.search_step)), now.through(self.split_step))

    def swept(self, now: Moment) -> float:
        return now.progress(self.search_step, *self.search)

    def decided(self, now: Moment) -> float:
        """The winner lights up just before the split."""
        return now.progress(self.split_step, self.split[0] - 0.12, self.split[0])


def _turn(number: int, node: Node, is_replayed: bool) -> Turn:
    name = "root" if number == 1 else f"node-{number}"
    if is_replayed:
        return Turn(node, name, name, search=(0, 0), split=(REPLAYED_FROM, 1))
    if number <= 2:
        return Turn(
            node, f"{name}-scan", name, search=(SINGLED_OUT if number == 2 else 0, 1), split=(CHOSEN, 1)
        )
    return Turn(node, name, name, search=(0, SEARCHED), split=(0.57, 1))


class Turns:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson, is_replayed = lesson, bool(lesson.dataset.model)
        self.all = [_turn(number, node, is_replayed) for number, node in enumerate(lesson.first_branches, 1)]
        self._by_node = {turn.node.id: turn for turn in self.all}

    def begun(self, now: Moment) -> list[Turn]:
        return [turn for turn in self.all if now.reached(turn.search_step)]

    def opened(self, now: Moment, node: Node) -> float:
        if turn := self._by_node.get(node.id):
            return now.progress(turn.split_step, *turn.split)
        wave = self._lesson.later_waves[node.id]
        return between(now.progress("deeper", 0.2, 1) * self._lesson.wave_count, wave, wave + 1)

    def name_parts(self, pen: Pen, now: Moment, views: Sequence[TreeDiagram]) -> None:
        """Point at the root, a leaf and an internal node as they are first named. Each turn has a view."""
        first, *later = self.all
        named = min(now.progress("data", 0.8, 1), now.before(first.split_step))
        views[0].name(pen.fade(named), first.node, message("root"))
        if not later:
            return
        second = later[0]
        naming = second.search_step if second.is_slow else first.split_step
        appeared = second.lit(now) if second.is_slow else now.progress(naming, 0.9, 1)
        views[1 if second.is_slow else 0].name(
            pen.fade(min(appeared, now.through(naming))), second.node, message("leaf")
        )
        grown = now.progress(second.split_step, 0.6, 0.8)
        views[1].name(
            pen.fade(min(grown, now.through(second.split_step))), second.node, message("internal node")
        )
