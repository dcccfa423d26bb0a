"""The first small trees in words. Where no map shows the rows, they are heaped under the leaves."""

from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.panels.trees.heaps import Heaps
from splitviz.panels.trees.skeleton import to_depth
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import Theme
from splitviz.story import Moment

from .grown import Grown
from .lesson import Lesson
from .terms import grown_step_words, mean_words

_FLOOR_SHARES = 0.34, 0.25, 0.15  # of the height; the heaps give way if more then fits in words
USUAL_DEPTH = 2
_CLEARANCE = 0.03  # under a tree that has no heaps


def tree_colour(theme: Theme, lesson: Lesson) -> Colour:
    """Classes and a colour bar leave no hue to spare."""
    dataset = lesson.dataset
    return theme.text if dataset.classes or len(dataset.features) > 1 else theme.spare(0)


def leaf_colour(theme: Theme, lesson: Lesson) -> Colour:
    colour = tree_colour(theme, lesson)
    return theme.rule if colour == theme.text else colour


def rooms_for_a_tree(box: Box, has_heaps: bool) -> list[Box]:
    """From the least to the most."""
    return [box.trim(bottom=share * box.height) for share in (_FLOOR_SHARES if has_heaps else [_CLEARANCE])]


class SmallTree:
    """One round's tree. For classes, its leaves then turn from mean residuals into steps."""

    def __init__(self, page: Page, box: Box, lesson: Grown, number: int, dots: RowDots | None) -> None:
        self._fitting, self._adding, self._dots = f"fit-{number}", f"add-{number}", dots
        tree, colour = lesson.small_tree(number), leaf_colour(page.theme, lesson)
        faces = [(tree, mean_words(lesson))]
        if lesson.dataset.classes:
            faces.append((lesson.stepped_tree(number), grown_step_words(lesson, number)))
        tried = [
            [TreeDiagram(page, room, *face, lambda _: colour) for face in faces]
            for room in rooms_for_a_tree(box, dots is not None)
        ]
        self._diagrams = max(tried, key=lambda diagrams: min(len(each.boxes) for each in diagrams))
        self.is_in_words = all(
            each.spells_out(node) for each in self._diagrams for node in tree.to_depth(USUAL_DEPTH).branches
        )
        floor = box._replace(top=max(each.layout.bottom for each in self._diagrams) + Space.L)
        self._heaps = [Heaps(diagram, dots, floor) for diagram in self._diagrams] if dots else []

    def draw(self, pen: Pen, now: Moment) -> None:
        if not (pen := pen.fade(min(now.shown(self._fitting), now.through(self._adding)))):
            return
        opened = to_depth(now.progress(self._fitting) * self._diagrams[0].tree.depth)
        shown = [now.before(self._adding), now.shown(self._adding)] if len(self._diagrams) > 1 else [1.0]
        for heaps, opacity in zip(self._heaps, shown, strict=False):
            heaps.draw_grounds(pen.fade(opacity), opened)
        if self._dots:
            before, after = self._heaps[0], self._heaps[-1]
            spots, pitches = (before.spots(opened), after.spots(opened)), (before.pitch, after.pitch)
            self._dots.draw_moving(pen, spots, pitches, now.changed(self._adding))
        for diagram, opacity in zip(self._diagrams, shown, strict=True):
            diagram.draw(pen.fade(opacity), opened)
