"""How many of a node's rows are in each class."""

from collections.abc import Sequence

from splitviz.engine import Node
from splitviz.panels.plots.legend import class_dot
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Space
from splitviz.stage.theme import SMALL
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.words.common import size_of

_AFTER_MARKER = KEY_DOT + Space.S


def right_of_all(leaf: Node) -> str:
    """The rows of the class that it predicts."""
    group = leaf.group
    return message("{right} of {all}", right=whole(group.counts[int(group.prediction)]), all=whole(group.n))


class Tally:
    """A marker and a count for each class that is there. With less `room`, the rows in all."""

    def __init__(self, page: Page, node: Node, room: float) -> None:
        type, group = page.type, node.group
        self._counts = {label: whole(count) for label, count in enumerate(group.counts) if count}
        widths = [_AFTER_MARKER + type.width(count, SMALL) for count in self._counts.values()]
        self.width, self._brief = sum(widths) + Space.L * (len(widths) - 1), ""
        if self.width > room:
            briefer: Sequence[str] = size_of(group), whole(group.n)
            self._brief = type.first_fitting(
                briefer if node.split else [right_of_all(node), *briefer], room, SMALL
            )
            self.width = type.width(self._brief, SMALL)

    def draw(self, pen: Pen, box: Box) -> None:
        """In the middle of the box."""
        theme, x = pen.theme, box.x - self.width / 2
        if self._brief:
            pen.text(self._brief, x, box.y, SMALL, theme.quiet, role="class-count")
            return
        for label, count in self._counts.items():
            class_dot(pen, x + KEY_DOT / 2, box.y, label)
            x += _AFTER_MARKER
            x += pen.text(count, x, box.y, SMALL, role="class-count") + Space.L
