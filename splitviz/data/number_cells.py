"""A column of text as numbers, if that is what it holds."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

import numpy as np

from splitviz.base.limits import MAX_CLASSES
from splitviz.data.numerals import looks_like_number, marks_allowed, number, unit_of
from splitviz.data.table import Cells, Complaint, Table, contains, each, occurring, sample
from splitviz.engine.arrays import Floats

ENOUGH_VOTES = 200


def holds_numbers(cells: Cells) -> bool:
    """Whether the column is meant as numbers, whatever strays are in it. The cells hold no gaps."""
    counts = Counter(sample(cells))
    total = counts.total()
    numbers = [text for text in counts if marks_allowed(text)]
    words = [text for text in counts if not looks_like_number(text)]
    if len(words) > max(MAX_CLASSES, len(counts) / 10):
        return False  # codes, some of which happen to be all digits
    if 2 * sum(counts[text] for text in numbers) >= total or len(numbers) > max(4, 2 * len(words)):
        return True
    if 2 * sum(counts[text] for text in words) > total:
        return False
    # A few repeating texts such as 1st and 2nd, or <50K and >50K, are labels.
    units = {unit_of(text) for text in counts}
    return len(counts) > min(MAX_CLASSES, max(total / 2, 3)) or (len(units) == 1 and units != {""})


def without_unit(cells: Cells) -> tuple[Cells, str]:
    """Take off a unit that every cell carries, such as $ or kg."""
    unit = unit_of(cells[0])
    if unit:
        at_edge = np.strings.endswith(cells, unit) | np.strings.startswith(
            np.strings.lstrip(cells, "-+−"), unit
        )
        if at_edge.all():
            bare = np.strings.replace(np.strings.replace(cells, f"{unit} ", "", 1), unit, "", 1)
            return np.strings.strip(bare), unit
    return cells, ""


def read_numbers(cells: Cells, mark: str) -> Floats:
    """NaN marks a cell that is no number."""
    # Python's own float() would take 1_0 for ten, and knows no thousands separators.
    if not occurring(cells, "_," if mark == "." else "_."):
        with suppress(ValueError):
            plain = each(cells) if mark == "." else (cell.replace(",", ".") for cell in each(cells))
            return np.fromiter(map(float, plain), np.float64, len(cells))
    return np.fromiter((number(cell, mark) for cell in each(cells)), np.float64, len(cells))


def marks_shown(texts: Iterable[str]) -> Counter[str]:
    """Votes for each decimal mark, from the numbers that can be read only one way."""
    return Counter(islice((marks for marks in map(marks_allowed, texts) if len(marks) == 1), ENOUGH_VOTES))


def decimal_mark(cells: Cells, table: Table, complain: Complaint) -> str:
    """The mark that this column's numbers show, or else that the rest of the table shows."""
    semicolons = table.separator == ";"
    if not occurring(cells, ",." if semicolons or table.decimal_mark == "," else ","):
        return "."
    if votes := marks_shown(cell for cell in each(cells) if "," in cell or "." in cell):
        return votes.most_common(1)[0][0]
    commas = contains(cells, ",")
    marked = np.flatnonzero(commas | contains(cells, "."))
    doubtful = next((int(index) for index in marked if marks_allowed(cells[index])), None)
    if doubtful is None:
        return "."
    mark = "," if commas[doubtful] else "."
    if table.decimal_mark and (semicolons or mark == ","):
        return table.decimal_mark
    # Beside a bare 950, the zeros that end 1,200 suggest thousands.
    grouped = len(marked) < len(cells) and np.strings.endswith(cells[marked], "0").any()
    if semicolons and mark == "," and not grouped:
        return ","
    raise complain(
        doubtful,
        "could have a decimal mark or a thousands separator. "
        "Save the table as comma-separated, with decimal points and no thousands separators.",
    )
