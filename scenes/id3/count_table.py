"""One question tried on a long table: counts in place of rows, and a bar that breaks up by answer."""

from typing import NamedTuple

from splitviz.panels.cards.card import card
from splitviz.panels.plots.legend import class_dot
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between, smooth
from splitviz.text.messages import notation, plural
from splitviz.text.numbers import whole

from .node_face import question_of
from .parting import Parting, node_name
from .terms import Terms

_HEADER, _LEAST_PITCH, _MOST_PITCH, _PITCH_FOR_BODY = 56, 48, 300, 70
_TEXT_HEIGHT, _BAR_SHARE, _THICKEST = 36, 0.42, 88
_NAME_ROOM, _ROOMY_NAME = 200, 360
_A_SHORT_NAME = "mmm"  # the room that a feature's name keeps before its threshold


def most_groups(box: Box) -> int:
    return int((box.height - _HEADER - Space.M) // _LEAST_PITCH) - 1


class _Column(NamedTuple):
    header: str | int  # a word, or a class
    figures: list[str]


class CountTable:
    """A line for the node, then one for each answer. Every bar has the same scale."""

    def __init__(self, page: Page, box: Box, parting: Parting, terms: Terms) -> None:
        self._box, self._parting, type = box, parting, page.type
        self._groups = [parting.whole, *parting.groups]
        self._inner = inner = box.inset(Space.XXL, 0).trim(top=_HEADER, bottom=Space.M)
        self._pitch = min(inner.height / len(self._groups), _MOST_PITCH)
        self._thickness = min(_BAR_SHARE * (self._pitch - _TEXT_HEIGHT) + Space.XS, _THICKEST)
        names = [part.name for part in parting.parts]
        if parting.feature is None and parting.is_question:
            names = [notation("{} {}", terms.noun.one, number) for number in names]
        if parting.rest:
            names.append(plural("{n} more (mean H)", "{n} more (mean H)", parting.hidden))
        whole_names = [part.name for part in parting.parts if part.has_number] + names[len(parting.parts) :]
        if parting.node.parent is not None and (answer := terms.answer_to(parting.node)).has_number:
            whole_names.append(notation("{} {}", _A_SHORT_NAME, answer.condition.test))

        totals = [
            _Column("n", [whole(group.n) for group in self._groups]),
            _Column("H", [terms.figure(group.impurity) for group in self._groups]),
        ]
        classes = [
            _Column(label, [whole(group.counts[label]) for group in self._groups])
            for label, count in enumerate(parting.whole.counts)
            if count
        ]
        sizes = (BODY, SMALL) if self._pitch >= _PITCH_FOR_BODY else (SMALL,)
        # For room, the classes' counts go first, and then n.
        attempts = [(classes + totals, size, Space.XXL) for size in sizes]
        attempts += [
            (classes + totals, SMALL, Space.L),
            (totals, SMALL, Space.XXL),
            (totals[1:], SMALL, Space.XXL),
        ]
        for columns, size, gap in attempts:
            widths = [max(type.widest(each.figures, size), KEY_DOT) + gap for each in columns]
            if inner.width - sum(widths) >= max(type.widest(whole_names, size), _NAME_ROOM):
                break
        spare = inner.width - sum(widths) - max(type.widest(names, size) + Space.XS, _ROOMY_NAME)
        self._widths = [width + min(max(spare, 0) / len(widths), Space.XXL) for width in widths]
        self._columns, self._size, self._room = columns, size, inner.width - sum(self._widths)
        self._names = [node_name(page, terms, parting.node, self._room, self._size), *names]

    def _text_y(self, line: int) -> float:
        return self._inner.top + self._pitch * (line + 0.5) - self._thickness / 2

    def _segment(self, line: int, start: float, count: float) -> Box:
        top, scale = self._text_y(line) + _TEXT_HEIGHT / 2, self._inner.width / self._parting.whole.n
        top += min(self._thickness / 4, Space.S) - Space.XS
        left = self._inner.left + scale * start
        return Box(left, top, left + scale * count, top + self._thickness)

    def draw(self, pen: Pen, parted: float, measured: float) -> None:
        """`measured` brings in the groups' entropies, from the top."""
        if not pen:
            return
        inner, theme, count = self._inner, pen.theme, len(self._groups) - 1
        card(pen, self._box)
        self._draw_header(pen)
        under_node = inner.top + self._pitch
        pen.line([(inner.left, under_node), (inner.right, under_node)], theme.rule, Stroke.THIN)
        self._draw_bars(pen, smooth(between(parted, 0, 0.8)))
        for line, name in enumerate(self._names):
            shown = pen.fade(between(parted, 0.8, 1)) if line else pen
            late = pen.fade(between(measured * count, line - 0.3, line)) if line else pen
            x, y = inner.left + self._room, self._text_y(line)
            shown.text(name, inner.left, y, self._size, width=self._room, role="answer")
            for column, width in zip(self._columns, self._widths, strict=True):
                x += width
                writer, role = (late, "entropy") if column.header == "H" else (shown, "count")
                colour = theme.group(column.header) if isinstance(column.header, int) else None
                writer.text(column.figures[line], x, y, self._size, colour, align="right", role=role)

    def _draw_header(self, pen: Pen) -> None:
        theme, x, y = pen.theme, self._inner.left + self._room, self._box.top + _HEADER / 2 + Space.S
        heading = self._parting.name
        size = pen.type.fitting_size([heading], self._room - Space.XL, (BODY, SMALL), True)
        if self._parting.is_question:
            heading = question_of(pen.page, heading, self._room, size)
        pen.text(heading, self._inner.left, y, size, theme.best, bold=True, width=self._room)
        for (header, _), width in zip(self._columns, self._widths, strict=True):
            x += width
            if isinstance(header, int):
                class_dot(pen, x - KEY_DOT / 2, y, header)
            else:
                pen.text(header, x, y, BODY, theme.quiet, align="right")

    def _draw_bars(self, pen: Pen, t: float) -> None:
        """Each group's share of a class leaves its place in the node's bar."""
        node = self._parting.whole
        taken = [sum(node.counts[:label]) for label in range(len(node.counts))]
        pieces = [(label, self._segment(0, taken[label], count)) for label, count in enumerate(node.counts)]
        for line, group in enumerate(self._groups[1:] if t else (), 1):
            for label, count in enumerate(group.counts):
                home = self._segment(line, sum(group.counts[:label]), count)
                pieces.append((label, self._segment(0, taken[label], count).toward(home, t)))
                taken[label] += count
        pieces = [(label, box) for label, box in pieces if box.width]
        colours = [pen.theme.group(label) for label, _ in pieces]
        pen.quads([box.outline() for _, box in pieces], colours, edge_width=Stroke.HAIR / 2, role="shares")
