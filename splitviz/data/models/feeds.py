"""The supplied columns, put back in the form that a model was fitted on, so that it can be asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.columns.column import Column
from splitviz.data.models.levels import as_labels, gap_among, with_labels, with_levels
from splitviz.data.models.libraries.foreign import Categories, Foreign
from splitviz.data.models.match import Match
from splitviz.data.models.pipeline import Trace
from splitviz.data.models.source import Source
from splitviz.data.names import quoted
from splitviz.data.numerals import number
from splitviz.engine.arrays import Floats

_ONE_HOT_GAP = "nan"  # as in `island_nan`


@dataclass(frozen=True, eq=False)
class Feed:
    """One fitted column, and how a column of the table fills it."""

    place: int
    by_label: Mapping[str, Any] = field(default_factory=dict)
    otherwise: Any = None  # for any other label; None passes the label itself
    gap: Any = np.nan
    levels: Sequence[Any] | None = None  # if it is to be one of pandas' categorical columns
    number_type: Any = np.float64

    def cells(self, column: Column, values: Floats) -> Any:
        if not column.labels:
            with np.errstate(invalid="ignore"):
                as_fitted = values.astype(self.number_type)
            # A gap or a typed value may not suit a column of whole numbers.
            return as_fitted if as_fitted.dtype.kind == "f" or (as_fitted == values).all() else values
        others = (label if self.otherwise is None else self.otherwise for label in column.labels)
        table = [*map(self.by_label.get, column.labels, others), self.gap]
        cells = np.array(table, dtype=object)[np.nan_to_num(values, nan=len(column.labels)).astype(np.intp)]
        if self.levels is not None:
            import pandas as pd

            return pd.Categorical.from_codes(
                pd.Index(self.levels).get_indexer(pd.Index(cells)), pd.Index(self.levels)
            )
        return cells.astype(np.float64) if all(isinstance(cell, int | float) for cell in table) else cells


class Feeder:
    """`categories` are the model's own, with any levels that only the table could supply."""

    def __init__(self, source: Source, matches: Mapping[int, Match], trace: Trace, foreign: Foreign) -> None:
        self._source, self._matches, self._trace = source, matches, trace
        self.columns: dict[int, Column] = {}  # by their places in the table
        self.categories = self._placed_categories(foreign)
        native = {
            origin.source: self.categories[index]
            for index, origin in enumerate(trace.origins)
            if index in self.categories and origin.is_plain
        }
        self._feeds = {index: self._feed(index, native.get(index)) for index in matches}

    def table(self, values: Mapping[int, Floats], names: Sequence[str] | None) -> Any:
        """A frame with the `names` that the model was fitted on, or else an array. `values` are by place."""
        unread = np.full(len(next(iter(values.values()))), np.nan)
        cells = [
            feed.cells(self.columns[feed.place], values[feed.place]) if feed else unread
            for feed in map(self._feeds.get, range(len(self._trace.sources)))
        ]
        if names is None and all(isinstance(each, np.ndarray) for each in cells):
            return np.column_stack(cells)
        import pandas as pd

        frame = pd.DataFrame(dict(enumerate(cells)))
        return frame if names is None else frame.set_axis(list(names), axis="columns")

    def _placed_categories(self, foreign: Foreign) -> dict[int, Categories]:
        categories, unplaced = dict(foreign.categories), foreign.unplaced_levels
        places = {
            index: self._matches[origin.source].place
            for index, origin in enumerate(self._trace.origins)
            if origin.source is not None and origin.is_plain and self._matches[origin.source].value is None
        }
        if unplaced:
            inputs = [index for index, place in places.items() if self._holds_categories(place)]
            if len(inputs) < len(unplaced):  # a file does not say that its numbers were categories
                inputs = sorted({*inputs, *categories})
            if len(inputs) != len(unplaced):
                raise InputError(
                    f"The model was fitted on {len(unplaced)} categorical columns, but the data has "
                    f"{len(inputs)}. Pass a frame whose columns have the types that they had for the fit."
                )
            categories |= {
                index: Categories(tuple(levels), "pandas")
                for index, levels in zip(inputs, unplaced, strict=True)
            }
        for index, own in categories.items():
            if own.recognises:
                labels = sorted(self._source.read(places[index], "labels").labels) if index in places else []
                if not own.recognises(labels):
                    raise InputError(
                        f"The model's record of the values of {quoted(self._trace.origins[index].name)} "
                        "is cut short. Pass rows that have every one, from a fit with sorted categories."
                    )
                categories[index] = replace(own, levels=tuple(labels))
        return categories

    def _holds_categories(self, place: int) -> bool:
        if place in self._source.declared:
            return True
        labels = self._source.read(place, "feature").labels
        return bool(labels) and not _are_truths(labels)

    def _feed(self, index: int, native: Categories | None) -> Feed:
        match = self._matches[index]
        if match.value is not None:
            return self._one_hot(match.place, match.value)
        if index in self._trace.levels:
            return self._with_levels(match.place, self._trace.levels[index])
        if native:
            feed = self._with_levels(match.place, native.levels)
            return replace(feed, levels=native.levels) if native.coding == "pandas" else feed
        is_traced = any(origin.source == index for origin in self._trace.origins)
        return self._as_it_is(match.place, must_be_numbers=is_traced)

    def _one_hot(self, place: int, value: str) -> Feed:
        column = self.columns.setdefault(place, as_labels(self._source.read(place, "labels")))
        if value == _ONE_HOT_GAP and value not in column.labels:
            return Feed(place, otherwise=0.0, gap=1.0)
        if value not in column.labels:  # these rows may lack it
            self.columns[place] = with_labels(column, [*column.labels, value])
        return Feed(place, {value: 1.0}, otherwise=0.0, gap=0.0)

    def _with_levels(self, place: int, levels: Sequence[Any]) -> Feed:
        column, by_label = with_levels(self._source.read(place, "labels"), levels, self._source.is_file)
        if not any(isinstance(level, str) for level in levels):
            for label in (each for each in column.labels if each not in by_label):
                by_label[label] = number(label, ".")
                if np.isnan(by_label[label]):
                    raise _not_numbers(column)
        self.columns[place] = column
        return Feed(place, by_label, gap=gap_among(levels))

    def _as_it_is(self, place: int, must_be_numbers: bool) -> Feed:
        column = self.columns[place] = self._source.read(place, "numbers" if must_be_numbers else "feature")
        if column.labels and _are_truths(column.labels):
            column, by_label = with_levels(column, [False, True], self._source.is_file)
            self.columns[place] = column
            return Feed(place, by_label)
        if column.variable.kind == "date" or (column.labels and must_be_numbers):
            raise _not_numbers(column)
        return Feed(place, number_type=self._source.number_types.get(place, np.float64))


def _are_truths(labels: Sequence[str]) -> bool:
    return {label.casefold() for label in labels} <= {"false", "true"}


def _not_numbers(column: Column) -> InputError:
    held = "text" if column.labels else "dates"
    return InputError(
        f"The model was fitted on numbers, but {quoted(column.name)} holds {held}. "
        "Pass the columns encoded as they were for the fit."
    )
