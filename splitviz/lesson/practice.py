"""What the generated tables of the lessons on splitting have in common."""

from splitviz.base.errors import InputError
from splitviz.engine import Task
from splitviz.engine.criteria import FOR_CLASSES, FOR_NUMBERS


def check_criterion(criterion: str | None, task: Task) -> None:
    suitable = list(FOR_CLASSES if task == "classification" else FOR_NUMBERS)
    if criterion and criterion not in suitable:
        raise InputError(
            f"--criterion {criterion} does not suit this worksheet's generated table, which is for {task}. "
            f"Choose {' or '.join(suitable)}, or give a table of your own with --data."
        )
