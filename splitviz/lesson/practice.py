"""What the generated tables of the lessons on splitting have in common."""

from splitviz.base.errors import InputError
from splitviz.engine import Task
from splitviz.engine.criteria import FOR_CLASSES, FOR_NUMBERS

_FEWEST_ROWS, _MOST_ROWS = 6, 14


def rows_to_make(rows: int | None, usual: int) -> int:
    if rows is not None and not _FEWEST_ROWS <= rows <= _MOST_ROWS:
        raise InputError(
            f"A generated table has {_FEWEST_ROWS} to {_MOST_ROWS} rows. Change --rows, or use --data."
        )
    return rows or usual


def check_criterion(criterion: str | None, task: Task) -> None:
    suitable = list(FOR_CLASSES if task == "classification" else FOR_NUMBERS)
    if criterion and criterion not in suitable:
        raise InputError(
            f"--criterion {criterion} does not suit this worksheet's generated table, which is for {task}. "
            f"Choose {' or '.join(suitable)}, or give a table of your own with --data."
        )
