"""A column of text as labels: classes, or categories."""

import re
import unicodedata
from collections.abc import Collection

import numpy as np

from splitviz.base.limits import MAX_CATEGORIES
from splitviz.data.columns.column import Column
from splitviz.data.dataset import Variable
from splitviz.data.numerals import GAP_WORDS, number
from splitviz.data.table import Table

SHEET_ERROR = re.compile(r"#(DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!)|Err:5\d\d")


def read_labels(table: Table, index: int, variable: Variable, *, verbatim: bool) -> Column:
    """With `verbatim` every text is a label, because its source or a model says so."""
    cells, ranks = table.cells[index], table.declared.get(index, ())
    normal = {text: unicodedata.normalize("NFC", text) for text in dict.fromkeys(cells)}
    gaps = set() if verbatim else _gap_words(set(normal))
    present = set(normal.values()) - gaps - {""}
    labels = tuple(dict.fromkeys(normal[text] for text in ranks if text and text in normal)) or _sorted(
        present
    )
    if not verbatim and len(labels) <= MAX_CATEGORIES:
        for error in filter(SHEET_ERROR.fullmatch, normal):
            problem = "is a spreadsheet error. Correct or empty the cell."
            raise table.fault(int(np.argmax(cells == error)), index, problem)
    places = {label: place for place, label in enumerate(labels)}
    codes = {text: places.get(label, np.nan) for text, label in normal.items()}
    notes = [f"{' and '.join(sorted(gaps))} in {variable.label} read as missing"] if gaps else []
    if "NA" in labels:
        notes.append(f"NA in {variable.label} read as a label")
    values = np.fromiter(map(codes.__getitem__, cells), np.float64, len(cells))
    return Column(variable, values, labels, notes=tuple(notes), ordered=bool(ranks))


def _gap_words(texts: set[str]) -> set[str]:
    gaps = texts & GAP_WORDS
    others = texts - gaps - {""}
    # Among codes such as EU and APAC, NA is North America or Namibia.
    codes = all(re.fullmatch("[A-Z]{2,5}", text) for text in others) and "NO" not in others
    return gaps - {"NA"} if codes and any(len(text) == 2 for text in others) else gaps


def _sorted(labels: Collection[str]) -> tuple[str, ...]:
    if any(np.isnan(number(label, ".")) for label in labels):
        return tuple(sorted(labels))
    return tuple(sorted(labels, key=lambda label: (number(label, "."), label)))
