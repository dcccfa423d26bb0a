"""CSV and its kin."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from operator import methodcaller

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_ROWS
from splitviz.data.clean_body import with_clean_body
from splitviz.data.grid import HEAD_ROWS, table_from_rows
from splitviz.data.table import Asked, Table, check_row_count

SEPARATORS = "\t;|,"  # of those that fit equally the first wins: commas also stand inside numbers
TRIAL_ROWS = 1000  # these tell which columns of a long file are plain numbers
_SEP_LINE = re.compile(r'"?sep=([^"\w\r\n])"?[,;\s]*', re.I)


def read_delimited(content: bytes, encoding: str | None, asked: Asked) -> Table:
    try:
        return _read(content, encoding, asked)
    except UnicodeError:
        raise InputError(
            f"The file is not {encoding or 'UTF-8'} text. "
            "Save it as UTF-8, or name its encoding, such as --encoding cp1252 or --encoding utf-16."
        ) from None


def _read(content: bytes, encoding: str | None, asked: Asked) -> Table:
    lines = partial(_lines, content, encoding)
    separator = _separator(content, encoding)
    count = _line_count(content)
    if count > MAX_ROWS + HEAD_ROWS:
        _refuse_too_many_rows(lines(), separator, has_quotes=b'"' in content)
    # numpy and the csv module disagree about a quote that follows a space.
    if count > 2 * TRIAL_ROWS and encoding is None and b' "' not in content:
        head = table_from_rows(islice(_rows(lines(), separator), TRIAL_ROWS), asked, separator)
        above = int(head.rows[0]) - 1
        body = lines()
        deque(islice(_rows(body, separator), above), maxlen=0)
        if table := with_clean_body(head, body, count - above):
            return table
    return table_from_rows(_rows(lines(), separator), asked, separator)


def _refuse_too_many_rows(lines: Iterator[str], separator: str, *, has_quotes: bool) -> None:
    """Count without keeping, so that too long a table costs no memory. Without quotes a line is a row."""
    rows = map("".join, _rows(lines, separator)) if has_quotes else lines
    filled = filter(methodcaller("strip", f"{separator} \r\n"), rows)
    check_row_count(sum(1 for _ in islice(filled, HEAD_ROWS, MAX_ROWS + HEAD_ROWS + 1)))


def _line_count(content: bytes) -> int:
    """Not counting empty lines at the end."""
    tail = content[-1000:]
    end = len(content) - len(tail) + len(tail.rstrip(b"\r\n"))
    return 1 + max(content.count(b"\n", 0, end), content.count(b"\r", 0, end))


def _decoded(content: bytes, encoding: str | None) -> Iterator[str]:
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding or "utf-8", newline="")
    except LookupError:
        raise InputError(f"--encoding {encoding} is unknown. Try cp1252, shift_jis or utf-16.") from None
    return chain([text.readline().removeprefix("\ufeff")], text)


def _lines(content: bytes, encoding: str | None) -> Iterator[str]:
    lines = _decoded(content, encoding)
    first = next(lines)
    return chain(["" if _SEP_LINE.fullmatch(first) else first], lines)


def _separator(content: bytes, encoding: str | None) -> str:
    head = list(islice(filter(str.strip, _decoded(content, encoding)), HEAD_ROWS)) or [""]
    if "\0" in head[0]:  # UTF-16 passes for UTF-8 with a NUL after each letter
        raise UnicodeError
    declared = _SEP_LINE.fullmatch(head[0])
    return declared[1] if declared else max(SEPARATORS, key=lambda mark: _rows_alike(head, mark))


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
