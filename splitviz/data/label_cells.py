"""A column of text as labels: classes, or categories."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from splitviz.base.limits import MAX_FEATURES
from splitviz.data.numerals import GAP_WORDS, number
from splitviz.data.table import Cells, Complaint, factorize
from splitviz.engine.arrays import Floats

_SHEET_ERROR = re.compile(r"#(DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!)|Err:5\d\d")


def read_labels(cells: Cells, complain: Complaint, *, verbatim: bool) -> tuple[Floats, tuple[str, ...], str]:
    """Each cell's index among the sorted labels, the labels, and the words that were read as gaps.

    With `verbatim` every text is a label, because a frame or a model says so.
    """
    texts, codes = factorize(cells)
    texts = [unicodedata.normalize("NFC", text) for text in texts]
    gaps = set() if verbatim else _gap_words(set(texts))
    labels = _in_order(set(texts) - gaps - {""})
    places = {label: place for place, label in enumerate(labels)}
    values = np.array([places.get(text, np.nan) for text in texts], dtype=np.float64)[codes]
    if not verbatim and len(labels) <= MAX_FEATURES:
        _check_sheet_errors(labels, values, complain)
    return values, labels, " and ".join(sorted(gaps))


def _gap_words(texts: set[str]) -> set[str]:
    gaps = texts & GAP_WORDS
    others = texts - gaps - {""}
    # Among codes such as EU and APAC, NA is North America or Namibia.
    codes = all(re.fullmatch("[A-Z]{2,5}", text) for text in others) and "NO" not in others
    return gaps - {"NA"} if codes and any(len(text) == 2 for text in others) else gaps


def _in_order(labels: set[str]) -> tuple[str, ...]:
    if any(np.isnan(number(label, ".")) for label in labels):
        return tuple(sorted(labels))
    return tuple(sorted(labels, key=lambda label: (number(label, "."), label)))


def _check_sheet_errors(labels: Sequence[str], values: Floats, complain: Complaint) -> None:
    for code, label in enumerate(labels):
        if _SHEET_ERROR.fullmatch(label):
            raise complain(
                int(np.argmax(values == code)), "is a spreadsheet error. Correct or empty the cell."
            )
