"""Moving the view over a tree that is too large to be all in words."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from splitviz.engine import Node
from splitviz.panels.trees.diagram import Opacity, TreeDiagram, branch_colour
from splitviz.panels.trees.skeleton import Opened, all_open
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Radius
from splitviz.story import between, lerp, smooth

_FADE = 0.25  # of a move: the old words go in the first part, and the new come in the last


class _Spelling(Protocol):
    def spells_out(self, node: Node) -> bool: ...


View = TypeVar("View", bound=_Spelling)


def views_of(stops: Iterable[Node], around: Callable[[Node], View], first: View | None = None) -> list[View]:
    """A view for each node in turn. It stays as it is for as long as it has them in words."""
    views, view = [], first
    for node in stops:
        if view is None or not view.spells_out(node):
            view = around(node)
        views.append(view)
    return views


def leaving(t: float) -> float:
    """The opacity, part of the way through a move, of what belongs to the old view."""
    return 1 - between(t, 0, _FADE)


def arriving(t: float) -> float:
    return between(t, 1 - _FADE, 1)


def glided(t: float) -> float:
    """How far what both views have has got from its old place to its new."""
    return smooth(between(t, _FADE / 2, 1 - _FADE / 2))


def draw_move(
    pen: Pen,
    views: tuple[TreeDiagram, TreeDiagram],
    t: float,
    opened: Opened = all_open,
    opacity: Opacity = all_open,
) -> None:
    """From one view to another. The cards that both have glide across without their words."""
    before, after = views
    if before is after or t in (0, 1):
        (after if t else before).draw(pen, opened, opacity)
        return
    moved = glided(t)
    for node, arrived, _ in after.grown(opened):
        if node.id in before.boxes:
            ghost = pen.fade(arrived * opacity(node) * min(1 - leaving(t), 1 - arriving(t)))
            ghost.rect(before.boxes[node.id].toward(after.boxes[node.id], moved), pen.theme.card, Radius.NODE)
            if node.parent in before.boxes and node.parent in after.boxes:
                path = lerp(before.branch(node), after.branch(node), moved)
                ghost.line(path, branch_colour(pen.theme), after.branch_width(node))
    before.draw(pen.fade(leaving(t)), opened, opacity)
    after.draw(pen.fade(arriving(t)), opened, opacity)
