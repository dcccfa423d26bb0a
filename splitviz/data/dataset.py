"""The one validated form that every source of data ends in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from splitviz.data.fitted import Ensemble, Model
from splitviz.engine import Group, Node, Rows, Task
from splitviz.engine.arrays import Floats, Ints, Targets, Weights
from splitviz.engine.criteria import weights_of
from splitviz.text.counts import POINT, Noun
from splitviz.text.messages import message, message_in, notation, said_as


@dataclass(frozen=True)
class Variable:
    """A feature or the target.

    A date is held as days since 1970-01-01, and a text as its place among the `categories`.
    In a built-in set, the label, unit and categories are messages. A user's own are plain strings.
    """

    name: str  # as options and JSON spell it
    label: str  # as pictures and captions show it, without the unit
    unit: str = ""
    kind: Literal["number", "date", "category"] = "number"
    categories: tuple[str, ...] = ()  # as pictures and captions show them
    ordered: bool = False  # the categories are ranked, so a question is a threshold on their places
    own_categories: tuple[str, ...] = ()  # the table's, if some were given other names
    logged: bool = False  # its values are the natural logs of the table's
    inner_label: str = ""  # what the label says that it is the log of
    takes_gaps: bool = True  # a fitted model may have no answer for one

    @property
    def written_categories(self) -> tuple[str, ...]:
        """As the table, options and JSON spell them."""
        return tuple(map(str, self.own_categories or self.categories))

    def shown_as(self, label: str) -> "Variable":
        if self.logged:
            spoken = message_in("spoken", "log {name}", name=label)
            shown = said_as(message("log({name})", name=label), spoken)
            return replace(self, label=shown, inner_label=label, unit="")
        return replace(self, label=label, unit="")

    @property
    def is_unordered(self) -> bool:
        return self.kind == "category" and not self.ordered

    @property
    def axis_title(self) -> str:
        return notation("{} ({})", self.label, self.unit) if self.unit else self.label


@dataclass(frozen=True, eq=False)
class Dataset:
    x: Floats  # a row a point, a column a feature; NaN is a gap
    y: Targets  # floats, or indices into `classes`
    features: tuple[Variable, ...]
    target: Variable
    classes: tuple[str, ...] = ()  # as shown; sorted as written, unless their source ranks them
    own_classes: tuple[str, ...] = ()  # the table's, if some were given other names
    dropped: int = 0  # rows left out for a missing value
    gappy: tuple[str, ...] = ()  # the columns in which one gap was enough for that
    had_empty_rows: bool = False  # some went for lacking every one of several features
    set_aside: tuple[Variable, ...] = ()  # features that the scene had no room for
    unfit: tuple[Variable, ...] = ()  # columns that could not serve as features, such as an id
    notes: tuple[str, ...] = ()  # what was chosen or assumed, as short phrases for the summary
    noun: Noun = POINT
    coefficients: tuple[float, ...] | None = None  # of each feature, if y was generated as their linear sum
    model: Model | None = None
    ensemble: Ensemble | None = None  # in place of one tree
    opaque_steps: tuple[str, ...] = ()  # a pipeline's steps that could not be undone
    n_outputs: int = 0  # how many of the last features are those steps' outputs, and no columns of the table
    transformed: tuple[Variable, ...] = ()  # the columns that a pipeline reads and that are no features
    # A new row's features, from its values by column. It refuses one for which we would not match the model.
    model_row: Callable[[Mapping[str, float]], Floats] | None = None

    def __len__(self) -> int:
        return len(self.y)

    @property
    def task(self) -> Task:
        return "classification" if self.classes else "regression"

    @property
    def written_classes(self) -> tuple[str, ...]:
        """As the table, options and JSON spell them."""
        return tuple(map(str, self.own_classes or self.classes))

    @property
    def fits_a_map(self) -> bool:
        """Whether one plot can show all the features."""
        return len(self.features) <= 2

    @property
    def model_stands_apart(self) -> bool:
        return bool(self.model and self.model.stands_apart)

    def rows_at(self, node: Node) -> Group:
        """The rows here that reach a node. Its own group may be a model's record of others."""
        return self.model.supplied[node.id] if self.model else node.group

    @property
    def variables(self) -> tuple[Variable, ...]:
        """Every one that a picture may name."""
        return (*self.features, self.target, *self.set_aside, *self.unfit, *self.transformed)

    def name_groups(self) -> list[list[str]]:
        """The columns, the classes, and the values of each text column."""
        values = [list(feature.categories) for feature in self.features]
        return [[variable.label for variable in self.variables], list(self.classes), *values]

    @property
    def texts(self) -> dict[int, int]:
        """For each feature whose values have no order, how many it has."""
        return {place: len(each.categories) for place, each in enumerate(self.features) if each.is_unordered}

    @cached_property
    def gaps(self) -> Ints:
        """How many each feature has."""
        return np.asarray(np.isnan(self.x).sum(axis=0))

    @property
    def asks_only_thresholds(self) -> bool:
        """Whether each cut is just a place along its feature, with no subsets or gaps to try."""
        return not (self.texts or self.gaps.any())

    def column(self, feature: int, rows: Ints | slice = slice(None), weights: Weights = None) -> Rows:
        """`weights` are those of all the rows, as `Growth.weights` gives them."""
        return Rows(feature, self.x[rows, feature], self.y[rows], weights_of(weights, rows))

    def count(self, n: int) -> str:
        """Such as "1 penguin" or "1,200 points"."""
        return self.noun.counted(n)

    def take(self, rows: Ints) -> "Dataset":
        return replace(self, x=self.x[rows], y=self.y[rows])
