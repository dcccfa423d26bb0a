"""CSV and its kin. The csv module parses a short file, and pandas the body of a long one."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from splitviz.base import text_file
from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_CLASSES, MAX_ROWS
from splitviz.data.names import matches
from splitviz.data.numerals import DATE, NUMBER_GAPS, marks_allowed
from splitviz.data.read.grid import Layout, columns_of, find_layout, table_of
from splitviz.data.read.header import HEAD_ROWS, Row, first_rows
from splitviz.data.request import Request
from splitviz.data.table import Cells, Table, check_row_count

LONG_FILE_BYTES = 2_000_000  # a shorter file is read sooner than pandas is imported
SEPARATORS = "\t;|,"  # of those that fit equally the first wins: commas also stand inside numbers
SPACES = " "  # any run of spaces and tabs
_SEP_LINE = re.compile(r'"?sep=([^"\w\r\n])"?[,;\s]*', re.I)
_NUMBERS_APART = re.compile(r"\d\.?\s+[-+.]?\d")


def read_text(content: bytes, request: Request) -> Table:
    head = list(islice(filter(str.strip, decoded(content, request.encoding)), HEAD_ROWS))
    if head and "\0" in head[0]:  # binary, or UTF-16 under another encoding's name
        raise UnicodeError
    text = _Text(content, request.encoding, _separator(head))
    _check_length(text)
    rows = _with_row_names(first_rows(text.rows()), head, text.separator)
    layout = find_layout(rows, request, text.separator)
    if text.separator == SPACES:
        _check_widths(text, layout)
    if len(content) > LONG_FILE_BYTES:
        return table_of(layout, _long_columns(text, layout, _measurements(layout, request)))
    return table_of(layout, columns_of(list(text.rows()), layout))


def decoded(content: bytes, encoding: str | None) -> io.TextIOWrapper:
    try:
        return text_file.decoded(content, encoding)
    except LookupError:
        raise InputError(f"--encoding {encoding} is unknown. Try cp1252, shift_jis or utf-16.") from None


@dataclass(frozen=True)
class _Text:
    content: bytes
    encoding: str | None
    separator: str

    def lines(self) -> Iterator[str]:
        lines = decoded(self.content, self.encoding)
        first = lines.readline().removeprefix("\ufeff")
        yield "\n" if _SEP_LINE.fullmatch(first) else first
        yield from lines

    def rows(self, lines: Iterable[str] | None = None) -> Iterator[list[str]]:
        # Strict, or one stray quote would swallow rows unseen.
        tidy = _tidied(lines or self.lines(), self.separator)
        number = 1
        try:
            for row in csv.reader(tidy, delimiter=self.separator, skipinitialspace=True, strict=True):
                yield row
                number += 1
        except csv.Error as error:
            raise InputError(
                f'Row {number} cannot be read ({error}). Look there for a quote mark (") left open.'
            ) from None


def _tidied(lines: Iterable[str], separator: str) -> Iterator[str]:
    """Without the padding that the csv module would take for a field or a fault."""
    if separator == SPACES:
        return ("" if line.startswith("# ") else line.replace("\t", " ").strip() for line in lines)
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
    return (padding.sub('"', line) if '" ' in line else line for line in lines)


def _separator(lines: list[str]) -> str:
    if lines and (declared := _SEP_LINE.fullmatch(lines[0].removeprefix("\ufeff"))):
        return declared[1]
    alike = {separator: _rows_alike(lines, separator) for separator in SEPARATORS + SPACES}
    best = max(SEPARATORS, key=alike.__getitem__)
    # Spaces stand inside cells too, so they need more than to fit as well.
    lead = alike[SPACES] - alike[best]
    leaves_numbers_joined = 2 * sum(_has_joined_numbers(line.split(best)) for line in lines) > len(lines)
    has_only_decimal_commas = best == "," and not re.search(r"\D,|,\D", "".join(lines))
    if lead > alike[best] or (lead >= 0 and leaves_numbers_joined) or (lead > 0 and has_only_decimal_commas):
        return SPACES
    return best


def _has_joined_numbers(cells: list[str]) -> bool:
    spaced = (cell.strip('"\n ') for cell in cells if _NUMBERS_APART.search(cell))
    return any(not (marks_allowed(cell) or DATE.fullmatch(cell)) for cell in spaced)


def _rows_alike(lines: list[str], separator: str) -> int:
    """How many lines this separator parts into the same number of fields."""
    try:
        widths = Counter(
            map(len, csv.reader(_tidied(lines, separator), delimiter=separator, skipinitialspace=True))
        )
    except csv.Error:
        return 0
    return max((count for width, count in widths.items() if width > 1), default=0)


def _check_length(text: _Text) -> None:
    """Count without keeping, so that too long a table costs no memory. Without quotes a line is a row."""
    if max(text.content.count(b"\n"), text.content.count(b"\r")) > MAX_ROWS + HEAD_ROWS:
        rows = map("".join, text.rows()) if b'"' in text.content else text.lines()
        filled = (row for row in rows if row.strip(f"{text.separator} \n"))
        check_row_count(sum(1 for _ in islice(filled, HEAD_ROWS, MAX_ROWS + HEAD_ROWS + 1)))


def _with_row_names(rows: list[Row], lines: list[str], separator: str) -> list[Row]:
    """R writes no name above its row names, so its header is one short and belongs a column to the right."""
    if len(rows) < 2 or rows[0].width < 2:
        return rows
    header, *body = rows
    firsts = {row.cells.get(0, "") for row in body}
    is_one_short = {row.width for row in body} == {header.width + 1}
    fills_the_last = any(header.width in row.cells for row in body)  # or else its rows end in a separator
    are_names = len(firsts) == len(body) and not any(len(marks_allowed(cell)) == 1 for cell in firsts)
    # Among commas, a field too many is more often a number that lacks its quotes.
    is_as_r_writes = separator != "," or all(line.startswith('"') for line in lines)
    is_all_words = len(header.words) == header.width
    if not (is_one_short and fills_the_last and is_all_words and are_names and is_as_r_writes):
        return rows
    shifted = {place + 1: name for place, name in header.cells.items()}
    return [Row(header.number, shifted, header.width + 1), *body]


def _check_widths(text: _Text, layout: Layout) -> None:
    """Between spaces an empty cell leaves no trace, and the cells after it would slip into other columns."""
    for number, row in enumerate(text.rows(), 1):
        if number >= layout.first and row and len(row) != layout.width:
            raise InputError(
                f"Row {number} has {len(row)} cells between its spaces, not {layout.width}. "
                'Write NA for a gap, put quotes round a text with spaces, and start a remark with "# ".'
            )


def _measurements(layout: Layout, request: Request) -> list[int]:
    """The columns of plain numbers too varied to be classes, whose spelling would have to be kept."""
    mark = layout.decimal_mark or ("" if layout.separator == ";" else ".")
    if not mark:
        return []
    plain, names = re.compile(rf"[-+]?\d+([{mark}]\d*)?([eE][-+]?\d+)?"), list(layout.names.values())
    as_text = {
        index for name in request.as_text for index in matches(name, names) + matches(f"column {name}", names)
    }
    found = []
    for index, place in enumerate(layout.names):
        texts = {row.cells.get(place, "") for row in layout.body} - NUMBER_GAPS
        if index not in as_text and len(texts) > MAX_CLASSES and all(map(plain.fullmatch, texts)):
            found.append(place)
    # Among numbers alone, a row that says NA could not be told from an empty line.
    return found[1:] if len(found) == len(names) else found


def _long_columns(text: _Text, layout: Layout, measurements: list[int]) -> list[Cells]:
    import pandas as pd

    lines = decoded(text.content, text.encoding)
    deque(islice(text.rows(iter(lines.readline, "")), layout.first - 1), maxlen=0)
    body = "\n".join(_tidied(lines, SPACES)) + "\n" if text.separator == SPACES else lines.read()
    # A header of our own tells pandas how wide the table is, whatever the rows' lengths.
    places = [*layout.names, layout.width]
    header = text.separator.join(map(str, range(layout.width + 1)))
    # Before 3.1, pandas dropped a number's last digits unless asked not to. Since, it warns if asked.
    is_exact = [int(part) for part in pd.__version__.split(".")[:2]] >= [3, 1]
    precision: dict[str, Any] = {} if is_exact else {"float_precision": "round_trip"}
    try:
        frame = pd.read_csv(
            io.BytesIO(f"{header}\n{body}".encode()),
            sep=text.separator,
            usecols=places,
            index_col=False,
            dtype={str(place): float if place in measurements else object for place in places},
            na_values={str(place): sorted(NUMBER_GAPS) for place in measurements},
            keep_default_na=False,
            decimal=layout.decimal_mark or ".",
            skipinitialspace=True,
            skip_blank_lines=False,
            **precision,
        )
    except ValueError:
        if measurements:  # a stray among the numbers, which is for the judge to name
            return _long_columns(text, layout, [])
        return columns_of(list(text.rows()), layout)
    if len(frame) < body.count("\n"):
        deque(text.rows(), maxlen=0)  # a cell of several lines, or a quote left open, which pandas lets pass
    return [
        cells.to_numpy()
        if place in measurements
        else np.array(list(map(str.strip, cells.to_numpy())), object)
        for place, (_, cells) in zip(places, frame.items(), strict=True)
    ]
