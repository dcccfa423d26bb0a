"""Labels that are nearly alike, such as `Oak` and `oak.`: a slip, or two things."""

import re
import unicodedata
from dataclasses import replace

import numpy as np

from splitviz.base.limits import MAX_CATEGORIES
from splitviz.base.plain import one_line
from splitviz.data.columns.column import Column
from splitviz.data.names import folded, quoted, some_of
from splitviz.data.request import Spellings
from splitviz.data.table import Table

RARE = 4  # a spelling is a slip if another is this many times as common
_GENOTYPE = re.compile(r"(([a-z])/?\2+[ ;]*)+", re.I)  # each letter twice, as in AaBb


def settle_spellings(column: Column, table: Table, index: int, choice: Spellings | None) -> Column:
    """The table's column at `index`, once judged. Without a choice, a likely slip stops a file."""
    if choice == "keep" or not column.labels:
        return column
    if choice is None and (index in table.declared or len(column.labels) > MAX_CATEGORIES):
        return column
    labels = column.labels
    counts = np.bincount(column.present.astype(np.intp), minlength=len(labels)).tolist()
    usual = _usual_spellings(labels, counts)
    if not usual:
        return column
    if choice == "merge":
        return _merged(column, usual)
    for code, common in usual.items():
        if table.is_file and _is_slip(labels[code], counts[code], counts[common]):
            raise table.fault(
                int(np.argmax(column.values == code)),
                index,
                f"is nearly {quoted(labels[common])}. Read them as one with --spellings merge, "
                "or as two with --spellings keep.",
            )
    pairs = [f"{quoted(labels[code])} apart from {quoted(labels[common])}" for code, common in usual.items()]
    note = f"kept {some_of(pairs)} in {column.variable.label} (or --spellings merge)"
    return replace(column, notes=(*column.notes, note))


def _usual_spellings(labels: tuple[str, ...], counts: list[int]) -> dict[int, int]:
    """For each label that has a commoner spelling, that spelling; both by their place among the labels."""
    commonest: dict[str, int] = {}
    usual = {}
    for code in sorted(range(len(labels)), key=counts.__getitem__, reverse=True):
        common = commonest.setdefault(_essence(labels[code]), code)
        if common != code:
            usual[code] = common
    return usual


def _essence(label: str) -> str:
    """What two spellings of one label share. In a genotype, letter case is the meaning."""
    label = unicodedata.normalize("NFKC", one_line(label)).rstrip(".")
    return label if _GENOTYPE.fullmatch(label) else folded(label)


def _is_slip(label: str, count: int, usual_count: int) -> bool:
    if label.casefold() in ("true", "false", "yes", "no"):
        return True
    if len(label) <= 2:  # short codes such as Co and CO may well differ by case alone
        return count == 1 and usual_count >= RARE
    return usual_count >= RARE * count or usual_count > count == 1


def _merged(column: Column, usual: dict[int, int]) -> Column:
    labels = column.labels
    kept = [code for code in range(len(labels)) if code not in usual]
    new_codes = np.searchsorted(kept, [usual.get(code, code) for code in range(len(labels))])
    values = column.values.copy()
    values[~np.isnan(values)] = new_codes[column.present.astype(np.intp)]
    pairs = [f"{quoted(labels[code])} as {quoted(labels[common])}" for code, common in usual.items()]
    return replace(
        column,
        values=values,
        labels=tuple(labels[code] for code in kept),
        notes=(*column.notes, f"read {some_of(pairs)} in {column.variable.label}"),
    )
