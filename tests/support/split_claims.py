"""What the tests of `1d`, `gini` and `criteria` share."""

import by_hand
import numpy as np
from claims import number, pick, says


def guesses(random, x, count):
    """Thresholds on or just past a value, each of which leaves a row on both sides."""
    places = [
        (name, value) for name, column in zip("ab", x.T, strict=False) for value in np.unique(column)[:-1]
    ]
    chosen = [pick(random, *places) for _ in range(count)] if places else []
    return [f"{name}<={value + pick(random, 0, 0.001):.3f}" for name, value in chosen]


def assert_weighted_side(case, rows, part, total, value):
    """One product of a weighted score, as it is spoken."""
    assert (number(part), number(total)) == (rows.sum(), len(case.y))
    assert says(value, by_hand.impurity(case.y[rows], case.criterion))
