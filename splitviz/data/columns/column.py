"""A column whose cells have been judged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from splitviz.data.dataset import Variable
from splitviz.data.names import distinct_lines
from splitviz.data.numerals import plain_number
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

    def among(self, rows: Mask) -> "Column":
        """With only the labels that these rows have. In other rows, any other is then a gap."""
        if not self.labels:
            return self
        is_known = ~np.isnan(self.values)
        codes = np.unique(self.values[rows & is_known]).astype(np.intp)
        renumbered = np.full(len(self.labels), np.nan)
        renumbered[codes] = range(len(codes))
        values = self.values.copy()
        values[is_known] = renumbered[values[is_known].astype(np.intp)]
        return replace(self, values=values, labels=tuple(self.labels[code] for code in codes))

    @property
    def feature(self) -> Variable:
        """As a tree asks about it."""
        if not self.labels:
            return self.variable
        return replace(
            self.variable, kind="category", categories=distinct_lines(self.labels), ordered=self.ordered
        )
