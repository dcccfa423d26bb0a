"""The supplied target in a fitted model's own terms."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.columns.column import Column
from splitviz.data.columns.judge import Expect
from splitviz.data.fitted import Model
from splitviz.data.models.agreement import Tried
from splitviz.data.models.levels import label_of, own_labels
from splitviz.data.models.libraries.foreign import Foreign, Summing
from splitviz.data.names import distinct_lines, quoted, some_of
from splitviz.engine.arrays import Floats, Mask, Targets

_FEWEST_TO_TELL = 10  # rows
_BLIND_STARTS = 0.0, 0.5


def target_expectation(foreign: Foreign) -> Expect:
    if not foreign.classes:
        return "numbers"
    return "labels" if isinstance(foreign.classes[0], str | bool) else "classes"


def number_targets(target: Column, kept: Mask) -> Floats:
    if target.labels or target.variable.kind == "date":
        raise InputError(
            f"The model predicts numbers, but {quoted(target.name)} holds none. "
            "Pass as y what it was fitted to; for a boosted tree, the residuals."
        )
    return target.values[kept]


def class_targets(
    foreign: Foreign, target: Column, kept: Mask, tried: Tried, notes: list[str]
) -> tuple[Targets, tuple[str, ...]]:
    """The kept rows' places among the model's classes, and those classes."""
    distinct, first, codes = np.unique(target.values[kept], return_index=True, return_inverse=True)
    written, fitted = target.spell(np.flatnonzero(kept)[first]), list(foreign.classes)
    supplied = [target.labels[int(value)] for value in distinct] if target.labels else distinct.tolist()
    places = [_place(label, fitted) for label in supplied]
    classes = distinct_lines(own_labels(target, map(str, fitted)))
    if None not in places:
        # A forest's tree calls every class a float; where the data has the class, spell it the data's way.
        if len(written) == len(classes) and not target.labels:
            classes = tuple(written[places.index(place)] for place in range(len(classes)))
        return np.array(places, dtype=np.intp)[codes], classes
    is_numbered = foreign.numbers_classes and fitted == list(range(len(fitted)))
    if is_numbered and len(written) == len(fitted):
        _check_sorted_order(tried, codes, written)
        notes.append("matched the model's class numbers to the labels in sorted order")
        return codes, written
    mend = (
        "Pass rows of every class, so that they can be matched."
        if is_numbered
        else "Pass the y it was fitted to."
    )
    raise InputError(
        f"{quoted(target.name)} holds {quoted(written[places.index(None)])}, "
        f"but the model's classes are {some_of(classes)}. {mend}"
    )


def _place(label: str | float, fitted: list[Any]) -> int | None:
    for place, known in enumerate(fitted):
        if isinstance(known, str):
            known = label_of(known)
        if label == known or (isinstance(known, bool) and str(label).casefold() == str(known).casefold()):
            return place
    return None


def _check_sorted_order(tried: Tried, codes: Targets, labels: Sequence[str]) -> None:
    """The classes were numbered some other way if the model would clearly do better with two swapped."""
    count = len(labels)
    pairs = codes[tried.rows] * count + tried.predictions.astype(np.intp)
    found = np.bincount(pairs, minlength=count**2).reshape(count, count)
    right, crossed = found.diagonal() + found.diagonal()[:, None], found + found.T
    # By two standard errors, as if each of those rows were a coin.
    for one, other in np.argwhere(crossed - right > 2 * np.sqrt(crossed + right))[:1]:
        raise InputError(
            f"The model knows its classes only by number, and not in sorted order: it mostly mixes up "
            f"{quoted(labels[one])} and {quoted(labels[other])}. "
            "Pass as y the numbers that it was fitted to, and name them with class_name."
        )


def check_tree_target(model: Model, y: Floats, target: Column, notes: list[str]) -> None:
    """On the very rows it was fitted to, a tree's overall prediction must be this target's."""
    if model.counts_differ or model.weighted:
        return
    fitted = model.tree.root.group.prediction
    centre = np.median(y) if model.criterion == "absolute_error" else y.mean()
    if np.isclose(fitted, centre, rtol=1e-6, atol=1e-6 * np.ptp(y)):
        return
    if model.tree.depth and not y.min() <= fitted <= y.max():
        raise _another_target(fitted, centre, target, "; for a boosted tree, the residuals")
    notes.append(f"the model was fitted to other values than these of {target.variable.label}")


def check_ensemble_target(foreign: Foreign, predicted: Floats, y: Floats, target: Column) -> None:
    """Such as a model of log(price), given the prices."""
    joining = foreign.joining
    if isinstance(joining, Summing) and (joining.oddity or joining.start[0] in _BLIND_STARTS):
        return  # it did not start from its target's mean, and may not have got there
    if len(y) >= _FEWEST_TO_TELL and (predicted.max() < y.min() or predicted.min() > y.max()):
        raise _another_target(predicted.mean(), y.mean(), target, "")


def _another_target(predicted: float, centre: float, target: Column, hint: str) -> InputError:
    return InputError(
        f"The model predicts about {predicted:.3g}, but {quoted(target.name)} is about {centre:.3g}. "
        f"Pass as y what it was fitted to{hint}."
    )
