"""One row of the table: its true target, and its values of the features that some questions ask about."""

from collections.abc import Mapping, Sequence

from splitviz.data.dataset import Variable
from splitviz.engine import Node
from splitviz.engine.questions import thresholds_on
from splitviz.panels.cards.card import (
    AFTER_HEADING_DOT,
    HEADING_HEIGHT,
    HEADING_MIDDLE,
    card,
    under_heading,
)
from splitviz.panels.plots.scatter import SMALL_NEW_POINT, draw_new_point
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import HEADING, SMALL
from splitviz.text.messages import message, plural
from splitviz.words.table import Words

_LINE, _BETWEEN_CELLS = 38, 30
_WIDEST_NAME, _WIDEST_TEXT, _NARROWEST_NAME = 280, 280, 60


def row_card_height(lines: int) -> float:
    return HEADING_HEIGHT + _LINE * lines + Space.M


class ValuesCard:
    """A row's values by feature, in the order given, for as long as they fit. Its `truth` may be unknown."""

    def __init__(
        self, page: Page, box: Box, words: Words, heading: str, values: Mapping[int, str], truth: str = ""
    ) -> None:
        self._type, self._box, self._heading = page.type, box, heading
        self._inner = inner = under_heading(box)
        cells = [self._cell(words.dataset.features[feature], text) for feature, text in values.items()]
        self._note = self._truth_note(words, truth) if truth else ""
        if truth and not self._note:
            name = message("truth")
            room = inner.width - page.type.width(name, SMALL) - Space.M
            cells.insert(0, (name, page.type.fit(truth, room, SMALL, True)))

        most = max(round(inner.height) // _LINE, 1)
        fitting = sum(map(len, self._flowed(cells)[:most]))
        for count in range(fitting, 0, -1):
            more = [(plural("and {n} more", "and {n} more", len(cells) - count), "")]
            self._lines = self._flowed(cells if count == len(cells) else cells[:count] + more)
            if len(self._lines) <= most:
                break
        del self._lines[most:]

    @property
    def needed_height(self) -> float:
        return row_card_height(len(self._lines))

    def _truth_note(self, words: Words, truth: str) -> str:
        """What fits beside the heading, if anything does."""
        room = (
            self._inner.width - AFTER_HEADING_DOT - self._type.width(self._heading, HEADING, True) - Space.XL
        )
        notes = [message("truth: {value}", value=truth), ""]
        if not words.dataset.classes:
            notes.insert(0, message("true {target}: {value}", target=words.target_name, value=truth))
        return self._type.first_fitting(notes, room, SMALL)

    def _cell(self, variable: Variable, text: str) -> tuple[str, str]:
        if variable.kind == "category":
            text = self._type.fit(text, _WIDEST_TEXT, SMALL, True)
        room = self._inner.width - self._type.width(text, SMALL, True) - Space.M
        return self._type.fit(variable.label, max(min(room, _WIDEST_NAME), _NARROWEST_NAME), SMALL), text

    def _flowed(self, cells: Sequence[tuple[str, str]]) -> list[list[tuple[str, str, float]]]:
        """Lines of names and values, each with where it starts."""
        lines: list[list[tuple[str, str, float]]] = [[]]
        x = self._inner.left
        for name, value in cells:
            width = self._type.width(name, SMALL) + Space.M + self._type.width(value, SMALL, True)
            if lines[-1] and x + width > self._inner.right:
                lines.append([])
                x = self._inner.left
            lines[-1].append((name, value, x))
            x += width + _BETWEEN_CELLS
        return lines

    def draw(self, pen: Pen) -> None:
        if not pen:
            return
        inner, y = self._inner, self._box.top + HEADING_MIDDLE
        card(pen, self._box)
        draw_new_point(pen, inner.left + SMALL_NEW_POINT / 2, y, SMALL_NEW_POINT)
        pen.text(self._heading, inner.left + AFTER_HEADING_DOT, y, HEADING, bold=True, role="heading")
        pen.text(self._note, inner.right, y, SMALL, align="right", role="truth")
        for line, cells in zip(inner.equal_rows(len(self._lines)), self._lines, strict=True):
            for name, value, x in cells:
                width = pen.text(name, x, line.y, SMALL, pen.theme.quiet, role="row-name")
                pen.text(value, x + width + Space.M, line.y, SMALL, bold=True, role="row-value")


class RowCard(ValuesCard):
    """A row of the table. Features come in the order in which they are `asked`, then the rest."""

    def __init__(self, page: Page, box: Box, words: Words, row: int, asked: Sequence[Node]) -> None:
        dataset, questions = words.dataset, [node.split.question for node in asked if node.split]
        features = dict.fromkeys([*(each.feature for each in questions), *range(len(dataset.features))])
        values = {
            feature: words.value(feature, float(dataset.x[row, feature]), thresholds_on(feature, questions))
            for feature in features
        }
        truth = words.target_value(float(dataset.y[row]))
        super().__init__(page, box, words, message("One row"), values, truth)
