"""What the lessons that grow a forest share: how many features a split may use."""

from math import isqrt
from typing import Annotated

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.lesson.options import Option
from splitviz.text import counts

MaxFeatures = Annotated[
    int | None,
    Option(
        "features a forest's split may use (default: all for a number, their square root for classes)",
        "N",
        least=1,
    ),
]


def features_allowed(dataset: Dataset, asked: int | None) -> int:
    """By default as in scikit-learn."""
    count = len(dataset.features)
    if asked and asked > count:
        raise InputError(
            f"--max-features is {asked}, but the data has only {counts.features(count)}. "
            f"Use {count} or fewer."
        )
    return asked or (isqrt(count) if dataset.classes else count)
