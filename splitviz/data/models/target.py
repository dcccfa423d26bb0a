"""The supplied target in a fitted model's own terms."""

import unicodedata
from typing import Any

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.columns.column import Column
from splitviz.data.columns.judge import Expect
from splitviz.data.names import distinct_lines, quoted, some_of
from splitviz.engine.arrays import Mask, Targets


def target_expectation(model: Any) -> Expect:
    if not hasattr(model, "classes_"):
        return "numbers"
    return "classes" if model.classes_.dtype.kind in "fiu" else "labels"


def model_targets(
    model: Any, target: Column, kept: Mask, notes: list[str]
) -> tuple[Targets, tuple[str, ...]]:
    """The kept rows' numbers, or their indices among the model's classes, and those classes."""
    values = target.values[kept]
    if not hasattr(model, "classes_"):
        if target.labels or target.variable.kind == "date":
            raise InputError(
                f"The model predicts numbers, but {quoted(target.name)} holds none. "
                "Pass as y what it was fitted to; for a boosted tree, the residuals."
            )
        return values, ()
    distinct, first, codes = np.unique(values, return_index=True, return_inverse=True)
    written = target.spell(np.flatnonzero(kept)[first])
    fitted = model.classes_.tolist()
    supplied = [target.labels[int(value)] for value in distinct] if target.labels else distinct.tolist()
    places = [_place(label, fitted) for label in supplied]
    classes = distinct_lines(map(str, fitted))
    if None not in places:
        # A forest's tree calls every class a float; where the data has the class, spell it the data's way.
        if len(written) == len(classes) and not target.labels:
            classes = tuple(written[places.index(place)] for place in range(len(classes)))
        return np.array(places, dtype=np.intp)[codes], classes
    numbered = model.classes_.dtype.kind == "f" and fitted == list(range(len(fitted)))
    if numbered and len(written) == len(fitted):
        notes.append("matched the model's class numbers to the labels in sorted order, as a forest does")
        return codes, written
    mend = (
        "Pass rows of every class, so that they can be matched."
        if numbered
        else "Pass the y it was fitted to."
    )
    raise InputError(
        f"{quoted(target.name)} holds {quoted(written[places.index(None)])}, "
        f"but the model's classes are {some_of(classes)}. {mend}"
    )


def _place(label: str | float, fitted: list[Any]) -> int | None:
    for place, known in enumerate(fitted):
        if isinstance(known, str):
            known = unicodedata.normalize("NFC", known.strip())
        if label == known or (isinstance(known, bool) and str(label).casefold() == str(known).casefold()):
            return place
    return None
