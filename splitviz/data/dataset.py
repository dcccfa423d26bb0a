"""The one validated form that every source of data ends in."""

from dataclasses import dataclass, replace
from typing import Literal

from splitviz.engine import Tree
from splitviz.engine.arrays import Floats, Ints, Targets

Task = Literal["regression", "classification"]


@dataclass(frozen=True)
class Variable:
    """A feature or the target.

    A date is held as days since 1970-01-01. A category is one value of a text column, held as 1 where
    the row has that value and 0 where not; its name is `column = value`, and its label the column's.
    """

    name: str  # as options and JSON spell it
    label: str  # as pictures and captions show it, without the unit
    unit: str = ""
    kind: Literal["number", "date", "category"] = "number"
    category: str = ""

    @property
    def column(self) -> str:
        return self.name.removesuffix(f" = {self.category}") if self.kind == "category" else self.name

    @property
    def title(self) -> str:
        """What to call it in a sentence or beside a bar."""
        return f"{self.label} = {self.category}" if self.kind == "category" else self.label

    @property
    def axis_title(self) -> str:
        return f"{self.title} ({self.unit})" if self.unit else self.title


@dataclass(frozen=True)
class Model:
    """A tree fitted elsewhere, to be replayed. Its features are the dataset's, in the same order.

    Each node's `group.n` counts the rows supplied. Its value, impurity and weight are the model's own.
    """

    tree: Tree
    criterion: str
    fitted_rows: dict[int, int]  # the model's own row count, by node id
    weighted: bool  # its rows did not count one each: class or sample weights, or a bootstrap

    @property
    def counts_differ(self) -> bool:
        return any(node.group.n != self.fitted_rows[node.id] for node in self.tree.nodes.values())


@dataclass(frozen=True, eq=False)
class Dataset:
    x: Floats  # a row a point, a column a feature; NaN only where a replayed model routes gaps
    y: Targets  # floats, or indices into `classes`
    features: tuple[Variable, ...]
    target: Variable
    classes: tuple[str, ...] = ()  # as written, sorted as scikit-learn sorts them; empty for regression
    dropped: int = 0  # rows left out for a missing value
    notes: tuple[str, ...] = ()  # what was chosen or assumed, as short phrases for the summary
    noun: tuple[str, str] = ("point", "points")
    coefficients: tuple[float, ...] | None = None  # of each feature, if y was generated as their linear sum
    model: Model | None = None

    def __len__(self) -> int:
        return len(self.y)

    @property
    def task(self) -> Task:
        return "classification" if self.classes else "regression"

    def count(self, n: int) -> str:
        """Such as "1 penguin" or "1,200 points"."""
        return f"{n:,} {self.noun[n != 1]}"

    def take(self, rows: Ints) -> "Dataset":
        return replace(self, x=self.x[rows], y=self.y[rows])
