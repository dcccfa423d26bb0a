"""Before anything is drawn, our copy of a model must predict what the model itself does."""

from math import ceil
from typing import NamedTuple

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.models.asking import Asker, Values
from splitviz.data.models.libraries.foreign import Foreign, Summing
from splitviz.engine.arrays import Floats, Mask
from splitviz.engine.boosting import Predictor
from splitviz.engine.forest import verdict

_MOST_PATHS = 5_000_000  # rows × trees; past that, rows are taken at even steps through the table
_MOST_LABELS = 500
_FLOAT64_NOISE, _FLOAT32_ROUNDING = 1e-9, 2.0**-24


class Tried(NamedTuple):
    rows: slice
    predictions: Floats  # numbers, or the numbers of classes


def check_agreement(asker: Asker, predictor: Predictor, values: Values, x: Floats) -> Tried:
    foreign = asker.opened.foreign
    rows = slice(None, None, ceil(len(x) * len(foreign.trees) / _MOST_PATHS))
    values, x = {place: own[rows] for place, own in values.items()}, x[rows]
    theirs = asker.predictions(values)
    if foreign.classes:
        ours = predictor.predict_shares(x)
        differs = _differing_classes(asker, ours, theirs, values)
    else:
        ours = predictor.predict(x)
        differs = _differing(foreign, ours, theirs)
    if differs.any():
        rows_said = "this row" if len(x) == 1 else f"{differs.sum():,} of {len(x):,} rows"
        raise InputError(
            f"This {foreign.name} is not supported: its trees, as we read them, do not give its own "
            f"predictions for {rows_said}. {_mend(asker, len(x))}"
        )
    return Tried(rows, verdict(ours))


def _noise(foreign: Foreign) -> float:
    """As a share of the predictions' size. Each float32 addition may round."""
    return (len(foreign.trees) + 16) * _FLOAT32_ROUNDING if foreign.sums_in_float32 else _FLOAT64_NOISE


def _differing(foreign: Foreign, ours: Floats, theirs: Floats) -> Mask:
    if ours.shape != theirs.shape:
        return np.ones(len(ours), dtype=bool)
    sizes = [np.abs(ours).max()]
    if not foreign.classes:  # one row's prediction may be all that is left of far larger terms
        sizes.append(np.nanmax(np.abs(foreign.trees[0].value)))
    if isinstance(foreign.joining, Summing):
        sizes.append(np.abs(foreign.joining.start).max())
    is_close = np.abs(ours - theirs) <= _noise(foreign) * max(sizes)
    return np.asarray(~is_close.reshape(len(ours), -1).all(axis=1))


def _differing_classes(asker: Asker, shares: Floats, theirs: Floats, values: Values) -> Mask:
    foreign = asker.opened.foreign
    leads = shares >= shares.max(axis=1, keepdims=True) - 2 * _noise(foreign)
    if theirs.ndim == 1 and shares.shape[1] == 2 and foreign.predict:  # the second class's chance
        return _differing(foreign, shares, np.column_stack([1 - theirs, theirs]))
    if theirs.ndim == 1:  # multi:softmax gives only the class
        return ~np.asarray((leads & (theirs[:, None] == np.arange(shares.shape[1]))).any(axis=1))
    differs = _differing(foreign, shares, theirs)
    if not foreign.predict:  # a subclass may choose its class by another rule than the largest chance
        labels = asker.labels({place: own[:_MOST_LABELS] for place, own in values.items()})
        for row, label in enumerate(labels):
            differs[row] |= label not in foreign.classes or not leads[row, foreign.classes.index(label)]
    return differs


def _mend(asker: Asker, rows: int) -> str:
    foreign = asker.opened.foreign
    if isinstance(foreign.joining, Summing) and foreign.joining.oddity:
        return f"It has {foreign.joining.oddity}; fit it with the default."
    if foreign.absent_is_gap and asker.opened.steps:
        return "It takes a sparse matrix's zeros for gaps, so give a ColumnTransformer sparse_threshold=0."
    if rows == 1:
        return "Rounding may decide for a value that is just on a threshold, so move that a little."
    return "Fit it with the library's own class, and its usual settings."
