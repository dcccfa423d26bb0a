"""Asking the model itself: what its steps make of some rows, and what it predicts for them."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from splitviz.base.errors import InputError
from splitviz.base.plain import one_line
from splitviz.data.models.feeds import Feeder
from splitviz.data.models.libraries.foreign import Categories
from splitviz.data.models.libraries.opening import Opened
from splitviz.engine.arrays import Floats

Values = Mapping[int, Floats]  # some rows of the table's columns, by their places
_LONGEST_REASON = 160


@dataclass(frozen=True, eq=False)
class Asker:
    opened: Opened
    feeder: Feeder
    names: Sequence[str] | None  # of the frame that it was fitted on

    def inputs(self, values: Values) -> Floats:
        """As the trees get them: a category is its code, and a gap is NaN."""
        table = self.feeder.table(values, self.names)
        for _, step in self.opened.steps:
            table = _asked(step.transform, table)
        is_sparse = hasattr(table, "toarray")
        cells = table.toarray() if is_sparse else np.asarray(table, dtype=_common_type(table))
        if cells.shape[1:] != (self.opened.foreign.n_inputs,):
            raise InputError(
                "The pipeline makes other columns of these rows than it was fitted on. Name them with x."
            )
        columns = (
            _asked(_coded, column, self.feeder.categories.get(at)) for at, column in enumerate(cells.T)
        )
        inputs = np.column_stack(list(columns))
        if is_sparse and self.opened.foreign.absent_is_gap:
            inputs[inputs == 0] = np.nan
        return inputs

    def predictions(self, values: Values) -> Floats:
        """A number for each row, or its chance of each class. A bare booster may give less than that."""
        whole, foreign = self.opened.whole, self.opened.foreign
        predict = foreign.predict or (whole.predict_proba if foreign.classes else whole.predict)
        return np.asarray(_asked(predict, self.feeder.table(values, self.names)), dtype=np.float64)

    def labels(self, values: Values) -> list[Any]:
        return list(_asked(self.opened.whole.predict, self.feeder.table(values, self.names)))


def _asked(method: Callable[..., Any], *arguments: Any) -> Any:
    """The library's complaints are about a table that we made, so its warnings would only puzzle."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return method(*arguments)
    except Exception as error:
        reason = one_line(str(error).strip().partition("\n")[0])[:_LONGEST_REASON].rstrip(".")
        raise InputError(
            f"The model itself cannot predict these rows: {reason}. Pass rows like those it was fitted on."
        ) from error


def _common_type(table: Any) -> Any:
    """A frame of several types would otherwise round its float64 columns, or write its numbers as text."""
    return None if isinstance(table, np.ndarray) else object


def _coded(cells: Any, categories: Categories | None) -> Floats:
    if categories is None or categories.coding == "itself":
        return np.asarray(cells, dtype=np.float64)
    # A gap is no level, even where an encoder lists it as one.
    codes = {
        level: code for code, level in enumerate(categories.levels) if level is not None and level == level
    }
    return np.array([codes.get(cell, np.nan) for cell in cells.tolist()], dtype=np.float64)
