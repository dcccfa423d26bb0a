"""A fitted model in its own terms, whichever library it came from.

Its inputs are the columns that its trees ask about. After a pipeline, they are not the table's.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_DEPTH
from splitviz.data.fitted import ImportanceKind, Library
from splitviz.engine.arrays import Floats, Ints, Mask, Targets

LEAF = -1


@dataclass(frozen=True, eq=False, kw_only=True)
class ForeignTree:
    """Each array has a place for each node. The root is first, and the others may be in any order."""

    left: Ints  # LEAF for a leaf
    right: Ints
    input: Ints
    threshold: Floats
    gaps_left: Mask
    n: Ints  # 0 where the library keeps no count
    weight: Floats
    impurity: Floats  # 0 where it keeps none
    # A number, a row of class totals, or a booster's step before the learning rate: NaN if it kept none.
    value: Targets
    credit: Floats
    left_codes: Mapping[int, Sequence[int]] = field(default_factory=dict)  # of each split on categories


@dataclass(frozen=True)
class Categories:
    """An input that the model itself takes for categories."""

    levels: tuple[Any, ...]
    # What becomes of a value: its place among the levels, the same by way of pandas' own type, or nothing.
    coding: Literal["place", "pandas", "itself"]
    # Where its record of the levels cannot be read back, whether these texts would leave that same record.
    recognises: Callable[[Sequence[str]], bool] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Averaging:
    inputs_allowed: int
    random_cuts: bool
    picks: Callable[[], Sequence[Ints]] | None
    rows_fitted: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Summing:
    start: Floats  # one score, or one for each of more than two classes
    learning_rate: float
    library: Library
    importance_kind: ImportanceKind
    rounds_fitted: int
    knows_rate: bool = True
    oddity: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Foreign:
    name: str
    trees: Sequence[ForeignTree]  # a booster's are round by round, and within a round class by class
    joining: Averaging | Summing | None  # None for one tree
    n_inputs: int
    input_names: Sequence[str] = ()  # if it was fitted on a frame
    categories: Mapping[int, Categories] = field(default_factory=dict)
    # The levels of each of pandas' categorical columns in turn, where it does not say which those were.
    unplaced_levels: Sequence[Sequence[Any]] = ()
    classes: Sequence[Any] = ()
    numbers_classes: bool = False  # it may know its classes only by their places in sorted order
    criterion: str = ""
    float32: bool  # it rounds a value to float32 before it compares
    strict: bool = False  # it asks x < threshold
    routes_gaps: bool = True
    sums_in_float32: bool = False
    absent_is_gap: bool = False  # it takes the zeros of a sparse matrix for gaps
    # A bare booster's own predictions for a table of its inputs, where it has no `predict` for one.
    predict: Callable[[Any], Floats] | None = None


def is_a(model: Any, *names: str) -> bool:
    """`isinstance`, by the classes' names."""
    return any(kind.__name__ in names for kind in type(model).__mro__)


def not_supported(model: Any, why: str) -> InputError:
    return InputError(f"This {type(model).__name__} is not supported: {why}")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(
            f"The model has {depth:,} levels; the limit is {MAX_DEPTH}. Fit it with a max_depth."
        )


def several_targets(count: int) -> InputError:
    return InputError(f"The model is multi-output: it predicts {count} targets. Fit it to one.")
