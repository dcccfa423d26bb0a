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
    """By default as in scikit-learn. A number that counts one-hot columns may be larger, and means all."""
    count = len(dataset.features)
    one_hot_columns = count + sum(values - 1 for values in dataset.texts.values() if values > 2)
    if asked and asked > one_hot_columns:
        raise InputError(
            f"--max-features is {asked}, but the data has only {counts.features(count)}. "
            f"Use {count} or fewer."
        )
    if asked:
        return min(asked, count)
    return isqrt(count) if dataset.classes else count
