"""The features of a fitted model: the table's own columns, and the outputs of steps that cannot be undone."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_CATEGORIES, MAX_FEATURES
from splitviz.data.columns.assemble import complete_rows
from splitviz.data.columns.column import Column
from splitviz.data.columns.judge import variable_named
from splitviz.data.dataset import Variable
from splitviz.data.models.asking import Asker, Values
from splitviz.data.models.inputs import Input, NumberInput, TextInput
from splitviz.data.models.levels import label_of
from splitviz.data.models.libraries.foreign import LEAF
from splitviz.data.models.match import Match
from splitviz.data.models.pipeline import Origin, Trace
from splitviz.data.names import quoted
from splitviz.engine.arrays import Floats

_FLOAT32_MAX = float(np.finfo(np.float32).max)
_TYPED_DIGITS = 12


class Features:
    """What becomes of a label or a gap is found by putting it through the pipeline."""

    def __init__(
        self, asker: Asker, trace: Trace, matches: Mapping[int, Match], target: Column, drops_gaps: bool
    ) -> None:
        self._asker, self._columns = asker, asker.feeder.columns
        places = [None if each.source is None else matches[each.source].place for each in trace.origins]
        shown = [place for place in self._columns if place in places]
        _check_sizes([self._columns[place] for place in shown], places.count(None))

        self._usual = {place: next(iter(column.present), 0.0) for place, column in self._columns.items()}
        self._for_gaps = self._gap_inputs()
        self.needed = [
            column for place, column in self._columns.items() if drops_gaps or place not in self._for_gaps
        ]
        self.needed.append(target)
        self.kept = complete_rows(self.needed)
        self.values = {place: column.values[self.kept] for place, column in self._columns.items()}
        self._check_range()
        self._for_rows, self._for_labels = asker.inputs(self.values), self._label_inputs(shown)

        self.variables = [
            replace(self._columns[place].feature, takes_gaps=place in self._for_gaps) for place in shown
        ]
        self._shown = shown
        self._outputs: list[Callable[[Floats], Floats]] = []  # each further feature, from the model's inputs
        self.inputs: list[Input] = [
            self._new(index, origin)
            if place is None
            else self._traced(index, origin, place, shown.index(place))
            for index, (origin, place) in enumerate(zip(trace.origins, places, strict=True))
        ]
        self.x = self._matrix(self.values, self._for_rows)

    @property
    def n_outputs(self) -> int:
        return len(self._outputs)

    def _matrix(self, values: Values, inputs: Floats) -> Floats:
        columns = [*(values[place] for place in self._shown), *(read(inputs) for read in self._outputs)]
        return np.asfortranarray(np.column_stack(columns))

    def new_row(self, given: Mapping[str, float]) -> tuple[Values, Floats]:
        """From values by their columns' names: all the columns, any not given as usual, and the features."""
        values = self._usual_rows(1)
        for place, column in self._columns.items():
            values[place][0] = given.get(column.name, values[place][0])
        return values, self._matrix(values, self._asker.inputs(values))

    def _check_range(self) -> None:
        for place, values in self.values.items():
            if self._asker.opened.foreign.float32 and (np.abs(values) > _FLOAT32_MAX).any():
                name = quoted(self._columns[place].name)
                raise InputError(
                    f"{name} holds a number too large for the model's float32. Leave that row out."
                )

    def _usual_rows(self, count: int) -> dict[int, Floats]:
        """Copies of a row with no gap."""
        return {place: np.full(count, value) for place, value in self._usual.items()}

    def _gap_inputs(self) -> dict[int, Floats]:
        """For each column in which the model can take a gap, the inputs of a row that has one."""
        rows, found = self._usual_rows(len(self._columns)), {}
        for row, values in enumerate(rows.values()):
            values[row] = np.nan
        try:
            found = dict(zip(rows, self._asker.inputs(rows), strict=True))
        except InputError:  # some step refuses a gap, so find out where
            for row, place in enumerate(rows):
                with suppress(InputError):
                    found[place] = self._asker.inputs({at: own[[row]] for at, own in rows.items()})[0]
        routes_gaps = self._asker.opened.foreign.routes_gaps
        return {place: inputs for place, inputs in found.items() if routes_gaps or not np.isnan(inputs).any()}

    def _label_inputs(self, shown: list[int]) -> Floats:
        """Row k has the k-th label of every column that has so many."""
        counts = {place: len(self._columns[place].labels) for place in shown if self._columns[place].labels}
        rows = self._usual_rows(max(counts.values(), default=1))
        for place, count in counts.items():
            rows[place][:count] = range(count)
        return self._asker.inputs(rows)

    def _traced(self, index: int, origin: Origin, place: int, feature: int) -> Input:
        gap = float(self._for_gaps[place][index]) if place in self._for_gaps else np.nan
        if labels := self._columns[place].labels:
            return TextInput(feature, np.append(self._for_labels[: len(labels), index], gap))
        if index in self._asker.feeder.categories:
            raise InputError(
                f"This model is not supported: it takes {quoted(origin.name)} for categories after "
                "rescaling it. Leave that column unscaled."
            )
        number = NumberInput(
            feature, origin.scale, origin.offset, gap, self.values[place], self._for_rows[:, index]
        )
        return self._with_borderline_values(number, index, place)

    def _with_borderline_values(self, number: NumberInput, index: int, place: int) -> NumberInput:
        """Without float32 to hide it, rounding decides for a value such as 30.5 that is on a threshold."""
        foreign = self._asker.opened.foreign
        if foreign.float32 or not number.is_rescaled:
            return number
        asked = np.concatenate(
            [tree.threshold[(tree.left != LEAF) & (tree.input == index)] for tree in foreign.trees]
        )
        undone = (np.unique(asked[np.isfinite(asked)]) - number.offset) / number.scale
        if not len(undone):
            return number
        rows = self._usual_rows(len(undone))
        rows[place] = np.array([float(f"{value:.{_TYPED_DIGITS}g}") for value in undone])
        return replace(
            number,
            values=np.append(number.values, rows[place]),
            inputs=np.append(number.inputs, self._asker.inputs(rows)[:, index]),
        )

    def _new(self, index: int, origin: Origin) -> Input:
        """An output that is no column of the table becomes a feature."""
        feature, inputs = len(self.variables), self._for_rows[:, index]
        taken, name = [each.name for each in self.variables], origin.name
        variable: Variable = variable_named(f"{name} ({index})" if name in taken else name)
        if categories := self._asker.feeder.categories.get(index):
            codes = np.unique(inputs[~np.isnan(inputs)])
            levels = (
                codes.tolist()
                if categories.coding == "itself"
                else [categories.levels[int(at)] for at in codes]
            )

            def coded(every: Floats) -> Floats:
                return np.where(np.isnan(every[:, index]), np.nan, np.searchsorted(codes, every[:, index]))

            self._outputs.append(coded)
            self.variables.append(
                Column(variable, coded(self._for_rows), tuple(map(label_of, levels))).feature
            )
            return TextInput(feature, np.append(codes, np.nan))

        def unscaled(every: Floats) -> Floats:
            return (every[:, index] - origin.offset) / origin.scale

        self._outputs.append(unscaled)
        self.variables.append(variable)
        return NumberInput(feature, origin.scale, origin.offset, np.nan, unscaled(self._for_rows), inputs)


def _check_sizes(columns: list[Column], others: int) -> None:
    if (count := len(columns) + others) > MAX_FEATURES:
        raise InputError(f"The model has {count:,} features; the limit is {MAX_FEATURES}. Fit it on fewer.")
    for column in columns:
        if len(column.labels) > MAX_CATEGORIES:
            raise InputError(
                f"{quoted(column.name)} holds {len(column.labels):,} different texts; "
                f"the limit is {MAX_CATEGORIES}. Merge some, and fit the model again."
            )
