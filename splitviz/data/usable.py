"""Which columns serve as features when the user names none."""

import re
from collections.abc import Sequence

import numpy as np

from splitviz.data.column import Column
from splitviz.data.names import listed
from splitviz.errors import InputError

MOST_CATEGORIES = 50
_ID = re.compile(
    r"(?i:(?:.*[ _.-]|row|user)?(?:id|uuid)|id[ _.-].*|index|idx|key|unnamed: 0|column 1|#|row(?:.?names?)?)"
    r"|.*[a-z](?:Id|ID)"
)
_COUNTER = re.compile(
    r"(?:.*[ _.-])?(?:no|nr|num|number|n°|№|serial|code|obs|observation|record|case|sample|subject"
    r"|index|participant|patient|student|respondent|customer)\.?|番号|编号|序号",
    re.I,
)
_QUANTITY = re.compile(
    r"[a-z]\d*|.*(?:time|second|minute|hour|day|week|month|year|age|step|dose|size).*", re.I
)


def usable_features(columns: Sequence[Column], least: int) -> tuple[list[Column], list[str]]:
    """The columns to use, and a note for those left out."""
    reasons = {column: reason for column in columns if (reason := _never(column, columns))}
    for column in columns:
        if column not in reasons and len(columns) - len(reasons) > least and (reason := _poor(column)):
            reasons[column] = reason
    notes = [
        f"left out {listed([column.name for column in reasons if reasons[column] == reason])} ({reason})"
        for reason in dict.fromkeys(reasons.values())
    ]
    if len(reasons) == len(columns):
        raise InputError(f"No column can serve as a feature: {'; '.join(notes)}. Name one with --x.")
    return [column for column in columns if column not in reasons], notes


def _never(column: Column, columns: Sequence[Column]) -> str:
    rows, distinct = len(column.present), len(column.labels)
    if not rows:
        return "empty"
    if distinct == rows > 3 or (not distinct and _is_row_id(column, columns)):
        return "a row id"
    if distinct > min(MOST_CATEGORIES, max(rows / 2, 10)):
        return "too many different texts"
    return ""


def _poor(column: Column) -> str:
    """Why to leave a column out, if others remain."""
    present = column.present
    if 2 * len(present) < len(column.values):
        return "mostly empty"
    return "constant" if len(present) > 1 and present.min() == present.max() else ""


def _is_row_id(column: Column, columns: Sequence[Column]) -> bool:
    values = column.present
    if column.variable.kind == "date" or len(values) < 2 or (values != np.round(values)).any():
        return False
    if _ID.fullmatch(column.name):
        return len(np.unique(values)) == len(values)
    if not (np.diff(np.sort(values)) == 1).all():
        return False
    # A first column that counts the rows is an id whatever its name, unless it counts days or the like.
    leads = column is columns[0] and len(columns) > 2 and len(values) >= 10 and values[0] in (0, 1)
    return bool(_COUNTER.fullmatch(column.name) or (leads and not _QUANTITY.fullmatch(column.name)))
