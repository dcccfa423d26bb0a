"""How many of a node's rows are in each class."""

from splitviz.engine import Group
from splitviz.panels.plots.legend import class_dot
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Space
from splitviz.stage.theme import SMALL
from splitviz.text.numbers import whole

MOST_TALLIED = 3  # classes
_AFTER_MARKER = KEY_DOT + Space.XS


class Tallies:
    """Each class's rows, in columns that line up for all the groups."""

    def __init__(self, page: Page, groups: list[Group]) -> None:
        columns = zip(*(group.tally for group in groups), strict=True)
        self._widths = [
            _AFTER_MARKER + page.type.widest(map(whole, each), SMALL) + Space.M for each in columns
        ]
        self.width = sum(self._widths)

    def draw(self, pen: Pen, group: Group, x: float, y: float) -> None:
        for label, (count, width) in enumerate(zip(group.tally, self._widths, strict=True)):
            class_dot(pen, x + KEY_DOT / 2, y, label)
            pen.text(whole(count), x + _AFTER_MARKER, y, SMALL, role="count")
            x += width
