"""A question as a worksheet prints it: in full, so that a student can put it to every row."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from functools import reduce

from splitviz.data.dataset import Dataset, Variable
from splitviz.engine import Question, Threshold
from splitviz.text.messages import listed, message_in
from splitviz.words.branches import is_value
from splitviz.words.rules import NO, YES, Rule
from splitviz.words.table import Words


def is_plain(variable: Variable) -> bool:
    """Whether a student can find its thresholds."""
    return variable.kind == "number"


def as_printed(dataset: Dataset, question: Question) -> Question:
    """A midpoint has one more decimal than its column, at most. What a float adds past that is dropped."""
    if not (isinstance(question, Threshold) and is_plain(dataset.features[question.feature])):
        return question
    return replace(question, threshold=round(question.threshold, decimals_of(dataset, question.feature) + 1))


def decimals_of(dataset: Dataset, feature: int) -> int:
    return max(-int(Decimal(repr(value)).as_tuple().exponent) for value in dataset.x[:, feature].tolist())


def all_of(conditions: Iterable[str]) -> str:
    def both(first: str, second: str) -> str:
        return message_in("two conditions", "{first} and {second}", first=first, second=second)

    return reduce(both, conditions)


def rule_in_full(words: Words, question: Question) -> Rule:
    """With every digit of a threshold, and every value of a text that gives each answer."""
    if not (values := words.dataset.features[question.feature].categories):
        return words.typed_rule(as_printed(words.dataset, question))
    yes, no = (
        is_value(listed((value for code, value in enumerate(values) if question.answer(code) == side), "or"))
        for side in (0, 1)
    )
    rule = words.rule(question)
    return replace(rule, test=yes, asks=yes, briefer=(), branches=((YES,), (NO,)), outcomes=(yes, no))
