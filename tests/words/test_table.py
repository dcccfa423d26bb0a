"""Printed rules and values behave as the real ones do."""

import numpy as np
import pandas as pd
import pytest
from checks import read

from splitviz.data.dataset import Dataset, Variable
from splitviz.engine import Threshold
from splitviz.text.numbers import Digits
from splitviz.words.errors import ErrorWords
from splitviz.words.table import Words


def words_for(x, kind="number"):
    return Words(
        Dataset(x[:, None], x, (Variable("x", "x", kind=kind),), Variable("y", "y")), "squared_error", 1
    )


@pytest.mark.parametrize("seed", range(25))
def test_a_printed_rule_sorts_the_rows_as_the_real_one_does(seed):
    random = np.random.RandomState(seed)
    x = random.choice([0, 1e9, -3.0]) + random.standard_cauchy(40) * 10.0 ** random.randint(-12, 13)
    words, values = words_for(x), np.unique(x)
    for threshold in [*values, *((values[:-1] + values[1:]) / 2)]:
        assert ((x <= read(words.rule(Threshold(0, threshold)).test[2:])) == (x <= threshold)).all()


@pytest.mark.parametrize("days_apart", [30, 1, 1 / 24, 1 / 86400])
def test_a_printed_date_sorts_the_rows_as_the_real_one_does(days_apart):
    x = np.round((19800 + np.arange(9) * days_apart) * 86_400_000) / 86_400_000
    for threshold in (x[:-1] + x[1:]) / 2:
        printed = pd.Timestamp(words_for(x, "date").rule(Threshold(0, threshold)).test[2:])
        day = (printed - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)
        assert ((x <= day) == (x <= threshold)).all()


def test_a_short_midpoint_is_printed_whole():
    assert str(words_for(np.array([32.1, 43.3, 43.4, 59.6])).rule(Threshold(0, 43.35))) == "x ≤ 43.35"


@pytest.mark.parametrize("float32", [False, True])
def test_a_threshold_that_is_all_but_on_a_value_is_still_short_and_true(float32):
    x = np.arange(48, 172) / 100
    words, stored = words_for(x), x.astype(np.float32).astype(float) if float32 else x
    for threshold in (stored[:-2] + stored[2:]) / 2:  # as at a node that lacks the value between
        question = Threshold(0, threshold, float32=float32)
        text = words.rule(question).test[2:]
        assert len(text) <= 6 and ((x <= read(text)) == question.goes_left(x)).all()


def test_a_small_value_of_a_skewed_column_keeps_its_digits():
    words = words_for(np.array([0.022, 1.619, 1.638, 783.274]))
    assert [words.target_value(value) for value in (0.022, 1.619, 783.274, 1e-17)] == [
        "0.022",
        "1.6",
        "783",
        "0",
    ]
    assert [words.value(0, value) for value in (0.022, 1.619)] == ["0.022", "1.62"]


def test_errors_that_are_compared_look_different_at_any_size_and_ties_look_alike():
    dataset = words_for(np.arange(3.0)).dataset
    error = ErrorWords(dataset, 0.5, [1.6e-9, 1.63e-9])
    assert [error(value) for value in (1.6e-9, 1.63e-9, 0.5, 2.8e46)] == [
        "1.60e−9",
        "1.63e−9",
        "0.500",
        "2.80e46",
    ]
    assert Digits(-3)(0.4375) == Digits(-3)(np.nextafter(0.4375, 0))
    assert Digits(-3).comparing([0.3, 0.1 + 0.2]) == Digits(-3)
