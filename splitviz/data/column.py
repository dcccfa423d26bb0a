"""A column whose cells have been judged, and the features it offers a tree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from splitviz.data.dataset import Variable
from splitviz.data.names import distinct_lines, matches
from splitviz.engine.arrays import Floats, Ints, Mask


@dataclass(frozen=True, eq=False)
class Column:
    variable: Variable
    values: Floats  # NaN is a gap; text is held as an index into `labels`
    labels: tuple[str, ...] = ()  # the distinct texts, sorted; empty for numbers and dates
    written: Callable[[Ints], Sequence[str]] | None = None  # how the numbers in some rows were spelt
    notes: tuple[str, ...] = ()
    ordered: bool = False  # its source ranks the labels, and they are in that order instead

    @property
    def name(self) -> str:
        return self.variable.name

    @property
    def present(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    def spell(self, rows: Ints) -> tuple[str, ...]:
        """The cells in these rows as class labels."""
        if self.labels:
            return distinct_lines(self.labels[int(code)] for code in self.values[rows])
        if self.written:
            return tuple(self.written(rows))
        return tuple(plain_number(value) for value in self.values[rows].tolist())

    def features(self, rows: Mask, wanted: str | None = None) -> list["Feature"]:
        """The column itself, or for text a yes-or-no feature for each value in these rows."""
        if not self.labels:
            return [Feature(self.variable, self)]
        codes = np.unique(self.values[rows & ~np.isnan(self.values)]).astype(int).tolist()
        shown = distinct_lines(self.labels[code] for code in codes)
        features = [self.category(label, code) for label, code in zip(shown, codes, strict=True)]
        if len(features) == 2:  # the second question would only repeat the first, and always tie with it
            usual = int(shown[1].casefold() in ("true", "yes", "y"))
            return [features[next(iter(matches(wanted or "", shown)), usual)]]
        return features

    def category(self, label: str, code: int) -> "Feature":
        variable = replace(self.variable, name=f"{self.name} = {label}", kind="category", category=label)
        return Feature(variable, self, code)


@dataclass(frozen=True, eq=False)
class Feature:
    """A column of the tree's x. Its values are made on demand: a text column may offer hundreds."""

    variable: Variable
    column: Column
    code: int | None = None

    def values(self) -> Floats:
        values = self.column.values
        return values if self.code is None else np.where(np.isnan(values), np.nan, values == self.code)


def plain_number(value: float) -> str:
    return repr(value).removesuffix(".0")
