"""A column of text as numbers, whatever its unit and decimal mark."""

import numpy as np

from splitviz.data.numerals import marks_allowed, marks_shown, numbers, unit_of
from splitviz.data.table import Cells, Complaint, Table
from splitviz.engine.arrays import Floats


def read_numbers(cells: Cells, table: Table, complain: Complaint) -> tuple[Floats, str]:
    """The values, with NaN for a stray, and a unit that every cell carries, such as $ or kg."""
    unit = unit_of(cells[0])
    if unit and all(text.endswith(unit) or text.lstrip("-+−").startswith(unit) for text in cells):
        cells = np.array(
            [text.replace(f"{unit} ", "", 1).replace(unit, "", 1).strip() for text in cells], object
        )
    else:
        unit = ""
    return numbers(cells, table.given_mark or _decimal_mark(cells, table, complain)), unit


def _decimal_mark(cells: Cells, table: Table, complain: Complaint) -> str:
    """The mark that this column's numbers show, or else that the rest of the table shows."""
    semicolons = table.separator == ";"
    if "," not in "".join(cells) and not (semicolons or table.decimal_mark == ","):
        return "."
    marked = [index for index, text in enumerate(cells) if "," in text or "." in text]
    if votes := marks_shown(cells[marked]):
        return votes.most_common(1)[0][0]
    doubtful = next((index for index in marked if marks_allowed(cells[index])), None)
    if doubtful is None:
        return "."
    mark = "," if "," in cells[doubtful] else "."
    if table.decimal_mark and (semicolons or mark == ","):
        return table.decimal_mark
    # Beside a bare 950, the zeros that end 1,200 suggest thousands.
    grouped = len(marked) < len(cells) and any(text.endswith("0") for text in cells[marked])
    if semicolons and mark == "," and not grouped:
        return ","
    raise complain(
        doubtful,
        "could have a decimal mark or a thousands separator. "
        'Name the decimal mark with --decimal "." or --decimal ",".',
    )
