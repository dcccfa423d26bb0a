"""The quick way through a long text file whose rows are all in order: numpy parses the numbers itself."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from splitviz.base.limits import MAX_CLASSES
from splitviz.data.table import TEXT, Cells, Table, check_row_count


def with_clean_body(head: Table, lines: Iterator[str], count: int) -> Table | None:
    """`head` grown to all `count` lines of data; None if any line needs a closer look."""
    kinds = [float if _is_measurement(head, index) else object for index in range(len(head.names))]
    if float not in kinds:
        return None
    fields = [(str(index), kind) for index, kind in enumerate(kinds)]
    try:
        body = np.loadtxt(lines, np.dtype(fields), comments=None, delimiter=head.separator, quotechar='"')
    except ValueError:
        return None
    if len(body) != count:  # an empty line, or a quote left open
        return None
    check_row_count(count)
    columns = [body[name].copy() if kind is float else _stripped(body[name]) for name, kind in fields]
    return replace(head, cells=columns.__getitem__, rows=head.rows[0] + np.arange(count))


def _is_measurement(head: Table, index: int) -> bool:
    """Plain numbers, too varied to be classes, whose spelling would have to be kept."""
    if head.decimal_mark != "." and (head.decimal_mark or head.separator == ";"):
        return False
    try:
        return len(set(map(float, head.cells(index).tolist()))) > MAX_CLASSES
    except ValueError:
        return False


def _stripped(cells: Cells) -> Cells:
    return np.array(list(map(str.strip, cells)), dtype=TEXT)
