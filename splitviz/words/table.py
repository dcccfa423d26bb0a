"""One dataset's names, numbers and rules, written the same way in every caption and panel."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Group, Split
from splitviz.engine.arrays import Floats
from splitviz.text.dates import date_text, days, moment
from splitviz.text.messages import message, notation
from splitviz.text.numbers import Digits, exactly, short_threshold
from splitviz.text.shorten import Names
from splitviz.words.measures import MEAN, MEASURES, MEDIAN
from splitviz.words.rules import Rule

_NEAR = 0.005  # how far, as a share of it, a written value may be from a row's own
_MINUTE = 1 / (24 * 60)  # in days: the same for a date
_DATE_UNITS = ("D", "m", "s", "ms")
_OPPOSITES = {"True": "False", "False": "True"}


class _Writing(NamedTuple):
    text: str
    seen: float  # the value that a reader takes it for


class Words:
    def __init__(
        self,
        dataset: Dataset,
        criterion: str,
        root_impurity: float,
        new_row: Floats | None = None,
        predictions: Sequence[float] = (),
    ) -> None:
        """Printed rules sort the dataset's rows and the `new_row` rightly. `predictions` look different."""
        self.dataset, self._new_row, self._predictions = dataset, new_row, predictions
        self.short = Names(dataset.name_groups()).short
        self.measure = MEASURES[criterion]
        self.impurity_name = self.measure.name
        self.by_median = criterion == "absolute_error"
        self.centre_name: str = MEDIAN if self.by_median else MEAN
        self.impurity = Digits(-3, least=2) if dataset.classes else Digits.of(root_impurity / 2, least=2)
        self.target_name = self.short(dataset.target.label)
        self._columns: dict[int, tuple[Floats, Digits]] = {}
        self._rules: dict[Split, Rule] = {}

    @cached_property
    def target(self) -> Digits:
        """A small value of a skewed target keeps two digits of its own, so that it does not pass for 0."""
        y = self.dataset.y.astype(np.float64)
        noise = 1e-13 * float(np.median(np.abs(y[y != 0]))) if y.any() else 0.0
        return replace(Digits.across(y), least=2, noise=noise).telling_apart(self._predictions)

    def name(self, feature: int) -> str:
        return self.short(self.dataset.features[feature].title)

    def class_name(self, index: int, short: bool = False) -> str:
        """A label such as 0 or 7 needs its column's name to read as a class."""
        label = self.dataset.classes[index]
        is_number = label.lstrip("-").replace(".", "", 1).isdigit()
        label = self.short(label) if short else label
        if not is_number:
            return label
        return (
            f"{self.target_name} {label}"
            if len(self.target_name) < 8
            else message("class {label}", label=label)
        )

    def prediction(self, group: Group) -> str:
        return self.target_value(group.prediction)

    def target_value(self, value: float) -> str:
        """A number, a date or a class, short enough for a sentence."""
        if self.dataset.classes:
            return self.class_name(int(value), short=True)
        return date_text(value) if self.dataset.target.kind == "date" else self.target(value)

    def with_unit(self, group: Group) -> str:
        unit = "" if self.dataset.classes else self.dataset.target.unit
        return notation("{} {}", self.prediction(group), unit) if unit else self.prediction(group)

    def value(self, feature: int, value: float, thresholds: Iterable[float] = ()) -> str:
        """One row's value, with the digits to show which side of each threshold it falls on."""
        variable = self.dataset.features[feature]
        if np.isnan(value):
            return message("missing")
        if variable.kind == "category":
            category = self.short(variable.category)
            if value > 0.5:
                return category
            return _OPPOSITES.get(category) or message("not {category}", category=category)
        cuts = [
            (cut, self._printed(Split(feature, cut, 0, 0)).seen) for cut in thresholds if np.isfinite(cut)
        ]
        writings = list(self._writings(feature, value))
        reach = _MINUTE if variable.kind == "date" else _NEAR * abs(value)
        agreeing = (
            text
            for text, seen in writings
            if abs(seen - value) <= reach and all((seen <= shown) == (value <= cut) for cut, shown in cuts)
        )
        return next(agreeing, writings[-1].text)

    def rounded(self, feature: int, value: float) -> float:
        """A value that a person might pick, close to this one."""
        if not (self._column(feature)[0] % 1).any():  # counts, years and categories have no halves
            return float(round(value))
        reach = 0.02 * float(np.subtract(*np.percentile(self._column(feature)[0], [90, 10])))
        writings = [seen for _, seen in self._writings(feature, value, coarser=2)]
        return next(
            (seen for seen in writings if abs(seen - value) <= reach), writings[min(2, len(writings) - 1)]
        )

    def rule(self, split: Split) -> Rule:
        if split not in self._rules:
            self._rules[split] = self._rule(split)
        return self._rules[split]

    def cut(self, feature: int, threshold: float) -> Rule:
        return self.rule(Split(feature, threshold, 0, 0))

    def typed_cut(self, feature: int, threshold: float) -> Rule:
        """A cut that someone chose, with the digits they gave."""
        variable = self.dataset.features[feature]
        rule = self.cut(feature, threshold)
        return replace(rule, test=notation("≤ {}", exactly(threshold))) if variable.kind == "number" else rule

    def _rule(self, split: Split) -> Rule:
        variable = self.dataset.features[split.feature]
        name, short_name = variable.label, self.short(variable.label)
        if np.isinf(split.threshold):
            return Rule(name, message("is missing"), "missing", short_name)
        if variable.kind == "category":
            return Rule(name, f"= {self.short(variable.category)}", "category", short_name)
        threshold = self._printed(split).text
        test = notation("≤ {}", threshold)
        if split.missing_left and np.isnan(self.dataset.x[:, split.feature]).any():
            test = message("≤ {threshold} or missing", threshold=threshold)
        return Rule(name, test, "threshold", short_name)

    def _printed(self, split: Split) -> _Writing:
        """The shortest writing of a threshold that sorts every row as the real one does."""
        (column, digits), threshold = self._column(split.feature), split.threshold
        n_left = int(
            split.goes_left(column).sum() if split.float32 else np.searchsorted(column, threshold, "right")
        )
        below = float(column[n_left - 1]) if n_left else -np.inf
        above = float(column[n_left]) if n_left < len(column) else np.inf
        if self.dataset.features[split.feature].kind != "date":
            number = short_threshold(threshold, below, above, digits)
            return _Writing(number, number.seen)
        sorting_alike = (
            each for each in self._writings(split.feature, threshold) if below <= each.seen < above
        )
        return next(sorting_alike, _Writing(date_text(below, "ms"), below))

    def _writings(self, feature: int, value: float, coarser: int = 0) -> Iterator[_Writing]:
        """Ever finer writings of a value."""
        if self.dataset.features[feature].kind == "date":
            return (
                _Writing(date_text(value, unit), float(days(moment(value, unit)))) for unit in _DATE_UNITS
            )
        digits = self._column(feature)[1]
        numbers = (digits.finer(added).trimmed(value) for added in range(-coarser, 18))
        return (_Writing(number, number.seen) for number in numbers)

    def _column(self, feature: int) -> tuple[Floats, Digits]:
        if feature not in self._columns:
            values = self.dataset.x[:, feature]
            known = np.sort(values[~np.isnan(values)])
            digits = Digits.across(known)
            if self._new_row is not None and not np.isnan(new := self._new_row[feature]):
                known = np.insert(known, np.searchsorted(known, new), new)
            self._columns[feature] = known, digits
        return self._columns[feature]
