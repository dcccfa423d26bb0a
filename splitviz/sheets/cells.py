"""A table as it is printed, with every cell exact, and the refusal of one that cannot be worked by hand."""

from decimal import Decimal

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset, Variable
from splitviz.engine.arrays import Targets
from splitviz.story.exercise import Grid
from splitviz.text.numbers import Digits, whole

MOST_ROWS, MOST_FEATURES, _MOST_DIGITS = 20, 6, 10
_OR_PRACTISE = "or leave out --data to get a practice table"


def printed_table(dataset: Dataset) -> Grid:
    """Its rows are numbered from 1, and the target comes last."""
    numbers = [whole(row + 1) for row in range(len(dataset))]
    columns = [
        _cells(variable, values) for variable, values in zip(dataset.features, dataset.x.T, strict=True)
    ]
    if dataset.classes:
        columns.append([dataset.classes[int(label)] for label in dataset.y])
    else:
        columns.append(_cells(dataset.target, dataset.y))
    header = ["#", *(variable.axis_title for variable in (*dataset.features, dataset.target))]
    return Grid(header, list(zip(numbers, *columns, strict=True)))


def _cells(variable: Variable, values: Targets) -> list[str]:
    if variable.kind == "category":
        return [variable.categories[int(code)] for code in values]
    digits = Digits(min(0, *(int(_figures(value).as_tuple().exponent) for value in values)))
    return [digits(float(value)) for value in values]


def _figures(value: float) -> Decimal:
    """The shortest writing that is this very number."""
    return Decimal(repr(float(value))).normalize()


def check_by_hand(dataset: Dataset) -> None:
    if len(dataset) > MOST_ROWS:
        raise InputError(
            f"This table has {len(dataset):,} rows, and a worksheet takes at most {MOST_ROWS}. "
            f"Keep fewer, {_OR_PRACTISE}."
        )
    if len(dataset.features) > MOST_FEATURES:
        raise InputError(
            f"This table has {len(dataset.features):,} features, and a worksheet takes at most "
            f"{MOST_FEATURES}. Name some with --x, or leave some out with --drop."
        )
    for feature, gaps, values in zip(dataset.features, dataset.gaps, dataset.x.T, strict=True):
        if gaps:
            raise InputError(
                f"{feature.name} has a gap, and a worksheet needs every cell. "
                "Fill it in, or leave such rows out with --gaps drop."
            )
        _check_column(feature, values)
    if not dataset.classes:
        _check_column(dataset.target, dataset.y)


def _check_column(variable: Variable, values: Targets) -> None:
    if variable.kind == "date":
        raise InputError(
            f"{variable.name} holds dates, which cannot be averaged by hand. "
            "Write them as numbers, such as years, or leave the column out with --drop."
        )
    for value in values:
        if len(_figures(value).as_tuple().digits) > _MOST_DIGITS:
            raise InputError(
                f"{variable.name} holds {float(value)!r}, which has too many digits to work by hand. "
                f"Round the column, {_OR_PRACTISE}."
            )
