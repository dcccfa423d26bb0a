"""Shared by the data layer's tests."""

import numpy as np
import pytest

from splitviz.base.errors import InputError
from splitviz.data.load import load
from splitviz.data.request import Needs, Request

ONE = Needs(most=1, usual=1, task="regression")
TWO = Needs(least=2, most=2)
ALL = Needs(usual=None)


def loaded(data, **options):
    return load(Request(data=data, **options))


def refusal(data, **options):
    with pytest.raises(InputError) as error:
        loaded(data, **options)
    return str(error.value)


def saved(folder, text, name="table.csv", encoding="utf-8"):
    path = folder / name
    path.write_bytes(text.encode(encoding))
    return path


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def names(dataset):
    return [feature.name for feature in dataset.features]


def labels(dataset):
    return [dataset.classes[index] for index in dataset.y]


def assert_same(dataset, expected):
    np.testing.assert_array_equal(dataset.x, expected.x)
    np.testing.assert_array_equal(dataset.y, expected.y)
    assert [name.lower() for name in names(dataset)] == [name.lower() for name in names(expected)]
    assert [each.categories for each in dataset.features] == [each.categories for each in expected.features]
    assert (dataset.classes, dataset.dropped) == (expected.classes, expected.dropped)
