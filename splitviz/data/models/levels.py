"""A column's labels, set against the levels that a model knows for it."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import isnan
from typing import Any

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.columns.column import Column
from splitviz.data.names import quoted, value_matches
from splitviz.data.numerals import GAP_WORDS, plain_number


def _is_gap(level: Any) -> bool:
    return str(level) == "<NA>" or level is None or level == "" or (isinstance(level, float) and isnan(level))


def gap_among(levels: Sequence[Any]) -> Any:
    """How the model saw a gap written, if it took that for a level."""
    return next(filter(_is_gap, levels), np.nan)


def label_of(level: Any) -> str:
    if isinstance(level, float):
        return plain_number(level)
    return unicodedata.normalize("NFC", str(level).strip())


def own_labels(column: Column, texts: Iterable[str]) -> list[str]:
    """The column's own label in place of an equal text, since a built-in set's can be translated."""
    own = {label: label for label in column.labels}
    return [own.get(text, text) for text in texts]


def with_labels(column: Column, labels: Sequence[str]) -> Column:
    """Coded by other labels. A value that is not among them becomes a gap."""
    codes = np.array([*(labels.index(each) if each in labels else np.nan for each in column.labels), np.nan])
    old = np.nan_to_num(column.values, nan=len(column.labels)).astype(np.intp)
    return replace(column, values=codes[old], labels=tuple(labels), ordered=False)


def as_labels(column: Column) -> Column:
    if column.labels:
        return column
    numbers = np.unique(column.present)
    codes = np.where(np.isnan(column.values), np.nan, np.searchsorted(numbers, column.values))
    return replace(column, values=codes, labels=tuple(map(plain_number, numbers.tolist())), written=None)


def with_levels(column: Column, levels: Sequence[Any], is_file: bool) -> tuple[Column, dict[str, Any]]:
    """The column with a label for every level, since these rows may lack some; and each label's level.

    In a file, a word such as NA is a gap unless the model knows it for a level.
    """
    column, by_label = as_labels(column), {}
    for level in (each for each in levels if not _is_gap(each)):
        text = label_of(level)
        # A number has several spellings, but to a model "Male" is not "male".
        places = [] if isinstance(level, str) else value_matches(text, column.labels)
        for label in [column.labels[place] for place in places] or [text]:
            if label in by_label:
                raise InputError(
                    f"The model knows two values of {quoted(column.name)} that both read {quoted(label)}. "
                    "Make them one, and fit it again."
                )
            by_label[label] = level
    gaps = GAP_WORDS if is_file else ()
    unknown = [label for label in column.labels if label not in by_label and label not in gaps]
    return replace(with_labels(column, own_labels(column, by_label) + unknown), notes=()), by_label
