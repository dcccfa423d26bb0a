"""One dataset's names, numbers and rules, written the same way in every caption and panel."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Group, Node, Tree
from splitviz.engine.arrays import Floats
from splitviz.engine.questions import EachValue, Question, Subset, Threshold, YesOrNo
from splitviz.text.dates import date_text, days, moment
from splitviz.text.messages import listed, message, message_in, notation, said_as
from splitviz.text.numbers import Digits, exactly, short_threshold
from splitviz.text.shorten import Names
from splitviz.words.branches import by_values, is_value, known_or_not, threshold_outcomes, yes_and_no
from splitviz.words.common import size_of
from splitviz.words.measures import MEAN, MEASURES, MEDIAN
from splitviz.words.rules import MISSING, Rule

_NEAR = 0.005  # how far, as a share of it, a written value may be from a row's own
_MINUTE = 1 / (24 * 60)  # in days: the same for a date
_DATE_UNITS = ("D", "m", "s", "ms")
_LONGEST_LIST = 60  # letters of a subset's values in a sentence
_LONGEST_WITH_A_CODE = 16  # letters of the target's name
_ANSWERS = {"yes", "no", "y", "n", "true", "false"}


class _Writing(NamedTuple):
    text: str
    seen: float  # the value that a reader takes it for


class Words:
    def __init__(
        self,
        dataset: Dataset,
        criterion: str,
        root_impurity: float,
        new_row: Mapping[int, float] | None = None,
        predictions: Sequence[float] = (),
    ) -> None:
        """Printed rules sort the dataset's rows and the `new_row` rightly. `predictions` look different."""
        self.dataset, self._new_row, self._predictions = dataset, new_row or {}, predictions
        self.short = Names(dataset.name_groups()).short
        self.measure = MEASURES[criterion]
        self.impurity_name = self.measure.name
        self.by_median = criterion == "absolute_error"
        self.centre_name: str = MEDIAN if self.by_median else MEAN
        self.impurity = Digits(-3, least=2) if dataset.classes else Digits.of(root_impurity / 2, least=2)
        self.target_name = self.short(dataset.target.label)
        self._columns: dict[int, tuple[Floats, Digits]] = {}
        self._rules: dict[tuple[Question, tuple[int, ...], bool], Rule] = {}

    @cached_property
    def target(self) -> Digits:
        """A small value of a skewed target keeps two digits of its own, so that it does not pass for 0."""
        y = self.dataset.y.astype(np.float64)
        noise = 1e-13 * float(np.median(np.abs(y[y != 0]))) if y.any() else 0.0
        return replace(Digits.across(y), least=2, noise=noise).telling_apart(self._predictions)

    def name(self, feature: int) -> str:
        return self.short(self.dataset.features[feature].label)

    def class_name(self, index: int, short: bool = False) -> str:
        """Labels such as 0 and 1, or yes and no, need their column's name to read as classes."""
        label = self.dataset.classes[index]
        is_number = label.lstrip("-").replace(".", "", 1).isdigit()
        if not (is_number or all(each.casefold() in _ANSWERS for each in self.dataset.classes)):
            return self.short(label) if short else label
        if len(self.target_name) <= _LONGEST_WITH_A_CODE and self.target_name != "class":
            name, value = self.target_name, self.short(label)
            spoken = message_in("spoken", "“{name} equals {value}”", name=name, value=value)
            return said_as(notation("{} = {}", name, value), spoken)
        return message("class {label}", label=self.short(label))

    def sizes(self, group: Group) -> list[str]:
        """Its count of rows in words, then more briefly."""
        return [self.dataset.count(group.n), size_of(group)]

    def prediction(self, group: Group) -> str:
        return self.target_value(group.prediction)

    def target_value(self, value: float) -> str:
        """A number or a class, short enough for a sentence."""
        if self.dataset.classes:
            return self.class_name(int(value), short=True)
        return self.target(value)

    def with_unit(self, group: Group) -> str:
        unit = "" if self.dataset.classes else self.dataset.target.unit
        return notation("{} {}", self.prediction(group), unit) if unit else self.prediction(group)

    def value(self, feature: int, value: float, thresholds: Iterable[Threshold] = ()) -> str:
        """One row's value, with the digits to show which side of each threshold it falls on."""
        variable = self.dataset.features[feature]
        if np.isnan(value):
            return MISSING
        if variable.kind == "category":
            return self.short(variable.categories[int(value)])
        # Each as it is printed, with the answer that the real one gives.
        cuts = [
            (replace(cut, threshold=self._printed(cut).seen, float32=False), cut.answer(value))
            for cut in thresholds
            if np.isfinite(cut.threshold)
        ]
        writings = list(self._writings(feature, value))
        reach = _MINUTE if variable.kind == "date" else _NEAR * abs(value)
        agreeing = (
            text
            for text, seen in writings
            if abs(seen - value) <= reach and all(printed.answer(seen) == answer for printed, answer in cuts)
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

    def rule(self, question: Question) -> Rule:
        codes = range(len(self.dataset.features[question.feature].categories))
        return self._rule_for(question, tuple(codes), gaps_can_come=True)

    def rule_at(self, tree: Tree, node: Node) -> Rule:
        """A branch's rule. It does not speak of gaps, or of values, that all went another way."""
        assert node.split
        question, feature = node.split.question, node.split.feature
        count = len(self.dataset.features[feature].categories)
        *reaches, gaps_can_come = tree.can_reach(node, feature, np.append(np.arange(count), np.nan)).tolist()
        if isinstance(question, YesOrNo) and not gaps_can_come:
            question = replace(question, gaps_left=False)
        return self._rule_for(question, tuple(np.flatnonzero(reaches).tolist()), gaps_can_come)

    def condition(self, tree: Tree, node: Node) -> Rule:
        """What the rows at a node answered last, such as "Age > 6.5"."""
        parent = tree.nodes[node.parent or 0]
        assert parent.split
        rule = self.rule_at(tree, parent)
        return replace(rule, test=rule.outcomes[parent.split.children.index(node.id)], briefer=())

    def trails(self, tree: Tree, node: Node) -> list[str]:
        """The answers that lead to a node, then ever fewer of the last of them. The root has none."""
        way = [self.condition(tree, each).text for each in tree.lineage(node)[1:]]
        tails = [way, *(["…", *way[start:]] for start in range(1, len(way)))] if way else []
        return [message("where {answers}:", answers=listed(tail, "comma")) for tail in tails]

    def _rule_for(self, question: Question, codes: tuple[int, ...], gaps_can_come: bool) -> Rule:
        """`codes` are those of a text's values that can come to the question."""
        if (key := (question, codes, gaps_can_come)) not in self._rules:
            rule = self._rule(question)
            if isinstance(question, YesOrNo):
                rule = self._with_branches(rule, question, codes, gaps_can_come)
            self._rules[key] = rule
        return self._rules[key]

    def threshold(self, question: Threshold) -> str:
        """As its rule writes it."""
        return self._printed(question).text

    def typed_rule(self, question: Question) -> Rule:
        """A cut that someone chose, with the digits they gave."""
        rule = self.rule(question)
        variable = self.dataset.features[question.feature]
        is_as_typed = variable.kind == "number" and not variable.logged
        if is_as_typed and isinstance(question, Threshold) and rule.kind == "threshold":
            typed = exactly(question.threshold)
            rule = replace(rule, test=self._at_most(question, typed))
            return yes_and_no(rule, typed, self._side_of_gaps(question))
        return rule

    def _rule(self, question: Question) -> Rule:
        feature, variable = question.feature, self.dataset.features[question.feature]
        rule = Rule(variable.label, "", "category", self.short(variable.label))
        match question:
            case EachValue(codes=codes):
                values = [self.value(feature, code) for code in codes]
                answers = (*values, MISSING) if question.has_gap_branch else tuple(values)
                branches = tuple((answer,) for answer in answers)
                outcomes = tuple(map(is_value, answers))
                return replace(rule, answers=answers, branches=branches, outcomes=outcomes)
            case Subset():
                test, *briefer = self._one_of(question)
                return replace(rule, test=test, briefer=tuple(briefer))
            case Threshold(threshold=threshold) if np.isinf(threshold):
                return replace(rule, test=message("is known"), kind="missing")
            case Threshold(threshold=threshold) if variable.ordered:
                return replace(rule, test=self._at_most(question, self.value(feature, threshold // 1)))
            case Threshold():
                test = self._at_most(question, self._printed(question).text)
                return replace(rule, test=test, kind="threshold")
        raise TypeError(f"There are no words for a {type(question).__name__}.")

    def _with_branches(
        self, rule: Rule, question: YesOrNo, codes: Sequence[int], gaps_can_come: bool
    ) -> Rule:
        feature, gaps_go = question.feature, self._side_of_gaps(question) if gaps_can_come else None
        if rule.kind == "missing":
            return known_or_not(rule)
        if rule.kind == "threshold" and isinstance(question, Threshold):
            return yes_and_no(rule, self.threshold(question), gaps_go, question.strict)
        answers = question.answers(np.array(codes, dtype=np.float64))
        sides = (np.compress(answers == side, codes).tolist() for side in (0, 1))
        return by_values(rule, [[self.value(feature, code) for code in side] for side in sides], gaps_go)

    def _side_of_gaps(self, question: YesOrNo) -> int | None:
        return question.answer(np.nan) if self._has_gaps(question.feature) else None

    def _has_gaps(self, feature: int) -> bool:
        is_new_gap = feature in self._new_row and np.isnan(self._new_row[feature])
        return bool(self.dataset.gaps[feature] or is_new_gap)

    def _lets_gaps_in(self, question: YesOrNo) -> bool:
        """Whether a gap answers yes, and there is one to do so."""
        return question.gaps_left and self._has_gaps(question.feature)

    def _at_most(self, question: Threshold, threshold: str) -> str:
        return threshold_outcomes(threshold, 0 if self._lets_gaps_in(question) else None, question.strict)[0]

    def _one_of(self, question: Subset) -> list[str]:
        """A subset's test as a sentence has it, then with ever fewer values named."""
        values = [self.value(question.feature, code) for code in question.codes]
        if self._lets_gaps_in(question):
            values.append(MISSING)
        listings = [listed(values, "or")]
        if self._lets_gaps_in(question):  # it is always named, since otherwise a gap answers no
            values.insert(0, values.pop())
        for named in range(min(len(values) - 2, _LONGEST_LIST // 3), 0, -1):
            if len(listing := listed(values, "or", named)) < len(listings[-1]):
                listings.append(listing)
        fitting = [listing for listing in listings if len(listing) <= _LONGEST_LIST] or listings[-1:]
        return [is_value(listing) for listing in fitting]

    def _printed(self, question: Threshold) -> _Writing:
        """The shortest writing of a threshold that sorts every row as the real one does."""
        feature, threshold = question.feature, question.threshold
        column, digits = self._column(feature)
        if question.float32:
            n_left = int(question.holds(column).sum())
        else:
            n_left = int(np.searchsorted(column, threshold, "left" if question.strict else "right"))
        below = float(column[n_left - 1]) if n_left else -np.inf
        above = float(column[n_left]) if n_left < len(column) else np.inf
        if question.strict:  # x < t is just the opposite of −x ≤ −t
            number = exactly(0 - short_threshold(-threshold, -above, -below, digits).seen)
            return _Writing(number, number.seen)
        if self.dataset.features[feature].kind != "date":
            number = short_threshold(threshold, below, above, digits)
            return _Writing(number, number.seen)
        sorting_alike = (each for each in self._writings(feature, threshold) if below <= each.seen < above)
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
            if not np.isnan(new := self._new_row.get(feature, np.nan)):
                known = np.insert(known, np.searchsorted(known, new), new)
            self._columns[feature] = known, digits
        return self._columns[feature]
