"""CSV and its kin."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from splitviz.data.grid import HEAD_ROWS, table_from_rows
from splitviz.data.table import Table, check_row_count
from splitviz.errors import InputError
from splitviz.limits import MAX_ROWS

SEPARATORS = "\t;|,"  # of those that fit equally the first wins: commas also stand inside numbers
_SEP_LINE = re.compile(r'"?sep=([^"\w\r\n])"?[,;\s]*', re.I)


def read_delimited(content: bytes, encoding: str | None, asked: Collection[str]) -> Table:
    try:
        head = list(islice(filter(str.strip, _lines(content, encoding)), HEAD_ROWS))
        if head and "\0" in head[0]:
            raise UnicodeError
        declared = _SEP_LINE.fullmatch(head[0]) if head else None
        separator = declared[1] if declared else max(SEPARATORS, key=lambda mark: _rows_alike(head, mark))
        if max(content.count(b"\n"), content.count(b"\r")) > MAX_ROWS + HEAD_ROWS:
            # Count without keeping, so that too long a table costs no memory.
            filled = filter(any, _rows(_lines(content, encoding), separator))
            check_row_count(sum(1 for _ in islice(filled, HEAD_ROWS, MAX_ROWS + HEAD_ROWS + 1)))
        lines = _lines(content, encoding)
        if declared:
            lines = chain([""], islice(lines, 1, None))
        return table_from_rows(_rows(lines, separator), asked, separator)
    except UnicodeError:
        raise InputError(
            f"The file is not {encoding or 'UTF-8'} text. "
            "Save it as UTF-8, or name its encoding, such as --encoding cp1252 or --encoding utf-16."
        ) from None


def _lines(content: bytes, encoding: str | None) -> Iterator[str]:
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding or "utf-8", newline="")
    except LookupError:
        raise InputError(f"--encoding {encoding} is unknown. Try cp1252, shift_jis or utf-16.") from None
    return chain([text.readline().removeprefix("\ufeff")], text)


def _rows_alike(lines: list[str], separator: str) -> int:
    """How many lines this separator parts into the same number of fields."""
    try:
        widths = Counter(map(len, csv.reader(lines, delimiter=separator, skipinitialspace=True)))
    except csv.Error:
        return 0
    return max((count for width, count in widths.items() if width > 1), default=0)


def _rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    # Strict, or one stray quote would swallow rows unseen; but a space after a closing quote is harmless.
    padding = re.compile(rf'" +(?={re.escape(separator)}|\r|$)')
    trimmed = (padding.sub('"', line) if '" ' in line else line for line in lines)
    number = 0
    try:
        for row in csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            yield row
    except csv.Error as error:
        raise InputError(
            f'Row {number + 1} cannot be read ({error}). Look there for a quote mark (") left open.'
        ) from None
