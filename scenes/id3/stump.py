"""One question tried on a short table: its rows fall from their node into a card for each answer."""

from splitviz.engine.arrays import Targets
from splitviz.panels.cards.card import PILL_HEIGHT, pill, pill_width
from splitviz.panels.trees.diagram import branch_colour
from splitviz.stage.geometry import Box, bend
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between, smooth

from .heap import Heap, shared_pitch
from .node_face import question_of
from .parting import Parting, node_name
from .terms import Terms

LEAST_HEIGHT, MOST_HEIGHT = 280, 420
_PARENT_SHARE, _FORK_SHARE, _CHILD_SHARE = 3, 3, 4
_WIDEST_PARENT, _WIDEST_CHILD, _NARROWEST_CHILD = 640, 320, 104
_LINE, _BRANCH_FOR_ALL = 40, 14


class Stump:
    def __init__(self, page: Page, box: Box, parting: Parting, terms: Terms, y: Targets) -> None:
        self._parting, self._terms, parts, type = parting, terms, parting.parts, page.type
        top, fork, bottom = box.rows(_PARENT_SHARE, _FORK_SHARE, _CHILD_SHARE, gap=0)
        self._parent = Box.around(top.x, top.y, min(top.width, _WIDEST_PARENT), top.height)
        is_crowded = box.width / len(parts) < _NARROWEST_CHILD
        cells = bottom.equal_columns(len(parts), Space.XS if is_crowded else Space.M)
        self._cards = [Box.around(c.x, c.y, min(c.width, _WIDEST_CHILD), c.height) for c in cells]
        self._room = self._cards[0].width - (0 if is_crowded else Space.XS)
        self._question = question_of(page, parting.name, box.width / 2, SMALL)
        width = pill_width(page, self._question)
        self._pill = Box.around(fork.x, fork.top + PILL_HEIGHT / 2 - Space.XS, width, PILL_HEIGHT)

        entropies = [terms.entropy(part.group.impurity) for part in parts]
        if type.widest(entropies, SMALL) > self._room:
            entropies = [terms.figure(part.group.impurity) for part in parts]
        self._entropies = entropies
        numbers = [part.name for part in parts if part.has_number or parting.feature is None]
        has_room = type.widest(numbers, SMALL) <= self._room and type.widest(entropies, SMALL) <= self._room
        self.fits = has_room and not parting.rest and (parting.feature is None or not is_crowded)

        tray = self._parent.trim(Space.M, _LINE, Space.M, Space.S)
        trays = [card.inset(Space.XS, _LINE - Space.XS) for card in self._cards]
        pitch = shared_pitch([len(parting.rows), *(part.group.n for part in parts)], [tray, *trays])
        self._heap = Heap(tray, parting.rows, y, pitch)
        self._heaps = [Heap(tray, part.rows, y, pitch) for part, tray in zip(parts, trays, strict=True)]

    def draw(self, pen: Pen, parted: float, measured: float) -> None:
        """`measured` brings in the groups' entropies, from the left."""
        if not pen:
            return
        parting, count = self._parting, len(self._cards)
        for part, card in zip(parting.parts, self._cards, strict=True):
            path = bend((self._pill.x, self._pill.bottom), (card.x, card.top))
            width = Stroke.THIN + _BRANCH_FOR_ALL * part.group.n / parting.whole.n
            pen.line(path[: round(len(path) * between(parted, 0, 0.4))], branch_colour(pen.theme), width)
        self._draw_parent(pen)
        pill(pen, self._pill, self._question, pen.theme.best, role="question")
        shown = pen.fade(between(parted, 0.1, 0.4))
        for place, (part, card) in enumerate(zip(parting.parts, self._cards, strict=True)):
            shown.rect(card, pen.theme.card, Radius.NODE, role="card")
            shown.text(part.name, card.x, card.top + _LINE / 2, SMALL, align="center", width=self._room)
            pen.fade(between(measured * count, place + 0.7, place + 1)).text(
                self._entropies[place], card.x, card.bottom - _LINE / 2, SMALL, align="center", role="entropy"
            )
        for heap in self._heaps:
            heap.draw_arriving(pen, self._heap.spots, heap.size, smooth(between(parted, 0.35, 1)))

    def _draw_parent(self, pen: Pen) -> None:
        node, inner = self._parting.node, self._parent.inset(Space.XL, 0)
        pen.rect(self._parent, pen.theme.card, Radius.NODE, role="card")
        y = inner.top + _LINE / 2 + Space.XS
        taken = pen.text(self._terms.entropy(node.group.impurity), inner.right, y, BODY, align="right")
        name = node_name(pen.page, self._terms, node, inner.width - taken - Space.L, BODY)
        pen.text(name, inner.left, y, BODY)
        self._heap.draw(pen)
