"""Why a column that nobody named serves as neither a feature nor the target."""

import re

import numpy as np

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_CLASSES
from splitviz.data.columns.column import Column
from splitviz.data.columns.ids import FEW_KINDS, is_id, may_name_an_id, names_an_id
from splitviz.data.columns.judge import judge
from splitviz.data.names import quoted
from splitviz.data.numerals import NUMBER_GAPS, kind_of, sample
from splitviz.data.request import Request
from splitviz.data.table import UNSAVED, Table
from splitviz.engine.search import varies

MOST_CATEGORIES = 50
_REMARKS = re.compile(
    r"(.*[ _])?(remarks?|comments?|notes?|memo|bemerkung(en)?|anmerkung(en)?|kommentare?|commentaires?"
    r"|remarques?|comentarios?|observaciones|opmerking(en)?|примечани[ея]|備考|备注|비고)",
    re.I,
)


def unfit_target(table: Table, index: int) -> str:
    """Why to pass over a last column. If it is no target but could hide any other, only the user can say."""
    name, cells = table.names[index], table.cells[index]
    if cells.dtype == object and not any(cells):
        return "empty"
    some = sample(cells)
    texts = [text for text in some if text not in NUMBER_GAPS]
    distinct, share_filled = len(set(texts)), len(texts) / len(some)
    is_text = cells.dtype == object and index not in table.declared and kind_of(cells) == "labels"
    is_varied = is_text and 3 * distinct > 2 * len(texts)
    # A mark sheet may well have pass and fail under `Remarks`, but then on every row.
    is_so_named = is_text and bool(_REMARKS.fullmatch(name))
    if sum((is_so_named, is_varied, share_filled < 0.5)) > 1 or (is_so_named and distinct <= 1):
        return "remarks"
    is_an_id = names_an_id(name) and distinct >= min(len(texts), MAX_CLASSES)
    if is_an_id or (is_varied and distinct > FEW_KINDS) or (is_so_named and share_filled < 1):
        raise InputError(
            f"The last column, {quoted(name)}, looks like names, ids or remarks. "
            "Name the column to predict with --y."
        )
    return ""


def unfit_features(columns: dict[int, Column], table: Table, request: Request) -> dict[int, str]:
    reasons, first = {}, min(columns, default=0)
    for index, column in columns.items():
        rows, is_row_names = len(column.present), index == 0 and table.has_row_names
        if not rows:
            reasons[index] = "empty"
        elif is_id(column, is_first=index == first, is_row_names=is_row_names, has_rivals=len(columns) > 2):
            reasons[index] = "a row id"
        elif len(column.labels) > min(MOST_CATEGORIES, max(rows / 2, 10)):
            reasons[index] = "too many different texts"
    # A poor column is better than too few.
    for index, column in columns.items():
        present = column.present
        if index not in reasons and len(columns) - len(reasons) > request.needs.least:
            if 2 * len(present) < len(column.values):
                reasons[index] = "mostly empty"
            elif len(present) > 1 and not varies(present if request.gaps == "drop" else column.values):
                reasons[index] = "constant"
    return reasons


def unfit_anyway(table: Table, index: int) -> str:
    """The same for a column that cannot be read. If it would be left out, its fault stops nothing."""
    name, cells = table.names[index], table.cells[index]
    filled = (
        [text for text in cells if text not in NUMBER_GAPS]
        if cells.dtype == object
        else cells[~np.isnan(cells)].tolist()
    )
    if 2 * len(filled) < len(cells):
        return "mostly empty"
    if names_an_id(name):
        return "a row id"
    if cells.dtype != object or UNSAVED in filled:
        return ""
    if len(set(filled)) == 1:
        return "constant"
    # Measurements with a stray also all differ, so here the name must speak for an id too.
    is_row_names = index == 0 and table.has_row_names
    if is_row_names or may_name_an_id(name):
        labels = judge(table, index, "labels")
        if is_id(labels, is_first=index == 0, is_row_names=is_row_names, has_rivals=True):
            return "a row id"
    return ""
