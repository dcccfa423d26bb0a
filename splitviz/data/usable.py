"""Which columns serve as features when the user names none."""

from collections.abc import Sequence

from splitviz.base.errors import InputError
from splitviz.data.column import Column
from splitviz.data.ids import is_id
from splitviz.data.names import some_of

MOST_CATEGORIES = 50


def usable_features(columns: Sequence[Column], least: int) -> tuple[list[Column], list[str]]:
    """The columns to use, and a note for those left out."""
    reasons = {column: reason for column in columns if (reason := _never(column, columns))}
    for column in columns:
        if column not in reasons and len(columns) - len(reasons) > least and (reason := _poor(column)):
            reasons[column] = reason
    notes = [
        f"left out {some_of([column.name for column in reasons if reasons[column] == reason])} ({reason})"
        for reason in dict.fromkeys(reasons.values())
    ]
    if len(reasons) == len(columns):
        raise InputError(f"No column can serve as a feature: {'; '.join(notes)}. Name one with --x.")
    return [column for column in columns if column not in reasons], notes


def _never(column: Column, columns: Sequence[Column]) -> str:
    rows, distinct = len(column.present), len(column.labels)
    if not rows:
        return "empty"
    if is_id(column, is_first=column is columns[0], has_rivals=len(columns) > 2):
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
