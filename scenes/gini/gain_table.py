"""Some cuts, one under another: each one's weighted impurity, and its gain as a figure and a bar."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from splitviz.engine import Cut
from splitviz.panels.cards.card import HEADING_HEIGHT, card, under_heading
from splitviz.panels.cards.rules import fit_rule, rule_lines
from splitviz.panels.plots.score_curve import star
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, HEADING, SMALL
from splitviz.story import between
from splitviz.text.messages import message, notation
from splitviz.text.numbers import equals
from splitviz.words.rules import Rule

from .lesson import Lesson
from .terms import Terms

_PARENT_ROW, _LEAST_PITCH, _MOST_PITCH = 52, 66, 230
_TEXT_HEIGHT, _THINNEST, _THICKEST, _SHORTEST_BAR = 42, 8, 60, 3
_NAME_LINE, _PITCH_FOR_TWO_LINES = 36, 124
_ROOM_FOR_A_STAR, _BETWEEN_COLUMNS, _HEADER_DROP, _HEADER_SHARE = 46, 30, 38, 0.3


class Entry(NamedTuple):
    letter: str  # of a cut that was worked by hand
    rule: Rule
    cut: Cut
    wins: bool


def rows_that_fit(box: Box) -> int:
    return int((box.height - HEADING_HEIGHT - _PARENT_ROW - Space.M) // _LEAST_PITCH)


def named_rule(page: Page, letter: str, rule: Rule, width: float, size: float, bold: bool = True) -> str:
    """Just the letter, where even the rule's number has no room."""
    if not letter:
        return fit_rule(page, rule, width, size, bold)
    text = fit_rule(page, rule, width - page.type.width(f"{letter}: ", size, bold), size, bold)
    return page.type.first_fitting([f"{letter}: {text}", letter], width, size, bold)


class GainTable:
    def __init__(
        self, page: Page, box: Box, heading: str, entries: Sequence[Entry], lesson: Lesson, terms: Terms
    ) -> None:
        self._box, self._heading, self._entries, type = box, heading, entries, page.type
        digits = terms.digits.comparing([entry.cut.score for entry in entries])
        self._parent = digits(lesson.parent.impurity)
        self._gains = [lesson.gain_of(entry.cut) for entry in entries]
        self._figures: list[tuple[str, str]] = []
        for entry, gain in zip(entries, map(digits, self._gains), strict=True):
            score = digits(entry.cut.score)
            is_as_worked = equals(self._parent.seen - score.seen, gain, digits) == "="
            self._figures.append((score, gain if is_as_worked else notation("≈ {}", gain)))

        inner = under_heading(box)
        self._parent_row, rows = inner.rows(_PARENT_ROW, 1, gap=0)
        pitch = min(rows.height / len(entries), _MOST_PITCH)
        self._rows = rows.inset(0, (rows.height - pitch * len(entries)) / 2).equal_rows(len(entries))
        self._thickness = min(max(0.4 * (pitch - _TEXT_HEIGHT), _THINNEST), _THICKEST)
        self._headers = (
            type.fit(terms.words.measure.weighted, _HEADER_SHARE * box.width, SMALL),
            type.first_fitting([terms.gain_name, message("gain")], _HEADER_SHARE * box.width / 2, SMALL),
        )
        scores, gains = (type.widest(column, BODY, True) for column in zip(*self._figures, strict=True))
        self._scores_right = inner.right - max(gains, type.width(self._headers[1], SMALL)) - _BETWEEN_COLUMNS
        self._name_room = self._scores_right - scores - _BETWEEN_COLUMNS - inner.left
        self._names = [self._name(page, entry, pitch >= _PITCH_FOR_TWO_LINES) for entry in entries]

    def _name(self, page: Page, entry: Entry, may_break: bool) -> list[str]:
        letter, rule, room = entry.letter, entry.rule, self._name_room
        if may_break and page.type.width(notation("{}: {}", letter, rule.text), BODY, entry.wins) > room:
            lettered = replace(rule, name=f"{letter}: {rule.name}") if letter else rule
            if page.type.widest(lines := rule_lines(page, lettered, room, BODY), BODY, True) <= room:
                return lines
        return [named_rule(page, letter, rule, room, BODY, entry.wins)]

    def draw(self, pen: Pen, grown: Sequence[float], decided: float) -> None:
        """Each row comes in as its bar is `grown`."""
        if not pen:
            return
        quiet, row, y = pen.theme.quiet, self._parent_row, self._box.top + _HEADER_DROP
        card(pen, self._box)
        pen.text(self._headers[1], row.right, y, SMALL, quiet, align="right")
        taken = pen.text(self._headers[0], self._scores_right, y, SMALL, quiet, align="right")
        room = self._scores_right - taken - Space.L - row.left
        pen.text(self._heading, row.left, y, HEADING, bold=True, width=room, role="heading")
        pen.text(message("parent (no split)"), row.left, row.y, BODY, quiet, width=self._name_room)
        pen.text(self._parent, self._scores_right, row.y, BODY, quiet, align="right")
        pen.line([(row.left, row.bottom), (row.right, row.bottom)], pen.theme.rule, Stroke.THIN)
        for index, t in enumerate(grown):
            self._draw_row(
                pen.fade(between(t, 0, 0.3)), index, t, decided if self._entries[index].wins else 0
            )

    def _draw_row(self, pen: Pen, index: int, grown: float, starred: float) -> None:
        row, (score, gain), wins = self._rows[index], self._figures[index], starred > 0
        above = _NAME_LINE * (len(self._names[index]) - 1)
        top = row.y + (above - _TEXT_HEIGHT - self._thickness) / 2
        y, ink = top + _TEXT_HEIGHT / 2, pen.theme.best if wins else None
        pen.lines(
            self._names[index], row.left, y - above / 2, _NAME_LINE, colour=ink, bold=wins, role="bar-name"
        )
        pen.text(score, self._scores_right, y, BODY, ink, bold=wins, align="right", role="figure")
        pen.text(gain, row.right, y, BODY, ink, bold=wins, align="right", role="gain-figure")
        length = (row.width - _ROOM_FOR_A_STAR) * grown * self._gains[index] / (max(self._gains) or 1)
        top += _TEXT_HEIGHT
        bar = Box(row.left, top, row.left + max(length, _SHORTEST_BAR), top + self._thickness)
        pen.rect(bar, ink or pen.theme.quiet, Radius.BAR, role="gain-bar")
        star(pen.fade(starred), (bar.right + _ROOM_FOR_A_STAR / 2, bar.y + Space.XS))
