"""One dataset's names, numbers and rules, written the same way in every caption and panel."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Group, Split
from splitviz.engine.arrays import Floats
from splitviz.text.digits import Digits, date_days, date_text, exactly, read, threshold_text
from splitviz.text.shorten import Names


@dataclass(frozen=True)
class Measure:
    """How a criterion is taught."""

    name: str
    formula: str
    meaning: str


MEASURES = {
    "squared_error": Measure(
        "MSE",
        r"\frac{1}{n}\,\Sigma\,(y - \mathrm{mean})^2",
        "Mean squared error: square every error, then take the average. Smaller is better.",
    ),
    "absolute_error": Measure(
        "MAE",
        r"\frac{1}{n}\,\Sigma\,|y - \mathrm{median}|",
        "Mean absolute error: the average size of the errors. Smaller is better.",
    ),
    "gini": Measure(
        "Gini",
        r"\Sigma\,p\,(1 - p)",
        "p is each class’s share. Gini is 0 for a group of one class, and grows as classes mix.",
    ),
    "entropy": Measure(
        "entropy",
        r"-\Sigma\,p\,\log_2 p",
        "p is each class’s share. Entropy is 0 for a group of one class, and grows as classes mix.",
    ),
    "misclassification": Measure(
        "error rate",
        r"1 - \max\,p",
        "p is each class’s share. The error rate is the share outside the commonest class.",
    ),
}
TIE_RULE = "go to the first feature, then the lowest threshold"
_NEAR = 0.005  # how far, as a share of it, a written value may be from a row's own
_MINUTE = 1 / (24 * 60)  # in days: the same for a date
_DATE_UNITS = ("D", "m", "s", "ms")


def listed(items: Iterable[str], joint: str = "and", most: int | None = None) -> str:
    """Such as "a, b and c"; past the `most` that may be named, "a, b and 5 more"."""
    every = list(items)
    if most is not None and len(every) > most:
        every[most - 1 :] = [f"{len(every) - most + 1:,} more"]
    *first, last = every
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(n: int, one: str, many: str | None = None) -> str:
    return f"{n:,} {one if n == 1 else many or one + 's'}"


def class_tie(group: Group) -> str:
    """A sentence to add where no one class is the commonest."""
    is_tied = group.counts.count(max(group.counts, default=0)) > 1
    return " The classes tie, so the first is taken." if is_tied else ""


def capital(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


@dataclass(frozen=True)
class Rule:
    """A split as a yes-or-no question, such as `x` `≤ 0.37`."""

    name: str
    test: str
    answers: tuple[str, str] = ("yes", "no")  # of the left side, then the right
    short_name: str = ""  # for a sentence

    def __str__(self) -> str:
        return f"{self.short_name or self.name} {self.test}"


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
        self.centre_name = "median" if criterion == "absolute_error" else "mean"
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

    def class_name(self, index: int) -> str:
        """A label such as 0 or 7 needs its column's name to read as a class."""
        label = self.dataset.classes[index]
        is_number = label.lstrip("-").replace(".", "", 1).isdigit()
        return f"{self.target_name if len(self.target_name) < 8 else 'class'} {label}" if is_number else label

    def prediction(self, group: Group) -> str:
        return self.target_value(group.prediction)

    def target_value(self, value: float) -> str:
        """A number, a date or a class, short enough for a sentence."""
        if self.dataset.classes:
            return self.short(self.class_name(int(value)))
        return date_text(value) if self.dataset.target.kind == "date" else self.target(value)

    def with_unit(self, group: Group) -> str:
        unit = "" if self.dataset.classes else self.dataset.target.unit
        return f"{self.prediction(group)} {unit}".rstrip()

    def value(self, feature: int, value: float, thresholds: Iterable[float] = ()) -> str:
        """One row's value, with the digits to show which side of each threshold it falls on."""
        variable = self.dataset.features[feature]
        if np.isnan(value):
            return "missing"
        if variable.kind == "category":
            opposite = {"True": "False", "False": "True"}.get(
                variable.category, f"not {self.short(variable.category)}"
            )
            return self.short(variable.category) if value > 0.5 else opposite
        cuts = [(cut, self._printed(Split(feature, cut, 0, 0))[1]) for cut in thresholds if np.isfinite(cut)]
        writings = list(self._writings(feature, value))
        reach = _MINUTE if variable.kind == "date" else _NEAR * abs(value)
        agreeing = (
            text
            for text, seen in writings
            if abs(seen - value) <= reach and all((seen <= shown) == (value <= cut) for cut, shown in cuts)
        )
        return next(agreeing, writings[-1][0])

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
        return replace(rule, test=f"≤ {exactly(threshold)}") if variable.kind == "number" else rule

    def _rule(self, split: Split) -> Rule:
        variable = self.dataset.features[split.feature]
        answers = ("no", "yes")
        if np.isinf(split.threshold):
            test = "is missing"
        elif variable.kind == "category":
            test = f"= {self.short(variable.category)}"
        else:
            test, answers = f"≤ {self._printed(split)[0]}", ("yes", "no")
            if split.missing_left and np.isnan(self.dataset.x[:, split.feature]).any():
                test += " or missing"
        return Rule(variable.label, test, answers, self.short(variable.label))

    def _printed(self, split: Split) -> tuple[str, float]:
        """The shortest writing of a threshold that sorts every row as the real one does."""
        (column, digits), threshold = self._column(split.feature), split.threshold
        n_left = int(
            split.goes_left(column).sum() if split.float32 else np.searchsorted(column, threshold, "right")
        )
        below = float(column[n_left - 1]) if n_left else -np.inf
        above = float(column[n_left]) if n_left < len(column) else np.inf
        if self.dataset.features[split.feature].kind != "date":
            text = threshold_text(threshold, below, above, digits)
            return text, read(text)
        writings = self._writings(split.feature, threshold)
        return next((each for each in writings if below <= each[1] < above), (date_text(below, "ms"), below))

    def _writings(self, feature: int, value: float, coarser: int = 0) -> Iterator[tuple[str, float]]:
        """Ever finer writings of a value, each with the number it reads as."""
        if self.dataset.features[feature].kind == "date":
            return ((text := date_text(value, unit), date_days(text)) for unit in _DATE_UNITS)
        digits = self._column(feature)[1]
        return ((text := digits.finer(added).trimmed(value), read(text)) for added in range(-coarser, 18))

    def _column(self, feature: int) -> tuple[Floats, Digits]:
        if feature not in self._columns:
            values = self.dataset.x[:, feature]
            known = np.sort(values[~np.isnan(values)])
            digits = Digits.across(known)
            if self._new_row is not None and not np.isnan(new := self._new_row[feature]):
                known = np.insert(known, np.searchsorted(known, new), new)
            self._columns[feature] = known, digits
        return self._columns[feature]
