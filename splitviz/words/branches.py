"""What is said of a question's branches, so that a reader can send any row down the right one.

`gaps_go` is the branch that a gap takes, or None if no gap can come to the question.
"""

from collections.abc import Sequence
from dataclasses import replace

from splitviz.text.dates import Date
from splitviz.text.messages import listed, message, message_in, notation, plural, said_as
from splitviz.words.rules import MISSING, NO, YES, Rule

_MOST_IN_A_LABEL, _MOST_IN_A_SENTENCE = 12, 3  # values


def known_or_not(rule: Rule) -> Rule:
    outcomes = message("is known"), message("is missing")
    return replace(rule, branches=((message("known"),), (MISSING,)), outcomes=outcomes)


def threshold_outcomes(threshold: str, gaps_go: int | None, strict: bool) -> list[str]:
    """What is true of the rows that answer yes, and of those that answer no."""
    signs = ("< {}", "≥ {}") if strict else ("≤ {}", "> {}")
    spoken = _spoken_outcomes(threshold, strict)
    outcomes = [said_as(notation(sign, threshold), words) for sign, words in zip(signs, spoken, strict=True)]
    return [
        message("{test} or missing", test=test) if side == gaps_go else test
        for side, test in enumerate(outcomes)
    ]


def _spoken_outcomes(threshold: str, strict: bool) -> tuple[str, str]:
    if strict:
        return (
            message_in("spoken", "is below {threshold}", threshold=threshold),
            message_in("spoken", "is at least {threshold}", threshold=threshold),
        )
    if isinstance(threshold, Date):
        return (
            message_in("spoken", "is no later than {date}", date=threshold),
            message_in("spoken", "is after {date}", date=threshold),
        )
    return (
        message_in("spoken", "is at most {threshold}", threshold=threshold),
        message_in("spoken", "is above {threshold}", threshold=threshold),
    )


def is_value(value: str) -> str:
    """The test or outcome of a text's value, or of a list of them."""
    return said_as(notation("= {}", value), message_in("spoken", "is {value}", value=value))


def yes_and_no(rule: Rule, threshold: str, gaps_go: int | None, strict: bool = False) -> Rule:
    yes = message("yes, or missing") if gaps_go == 0 else YES
    no = message("no, or missing") if gaps_go == 1 else NO
    asks, _ = threshold_outcomes(threshold, None, strict)
    outcomes = tuple(threshold_outcomes(threshold, gaps_go, strict))
    return replace(rule, asks=asks, branches=((yes,), (no,)), outcomes=outcomes)


def by_values(rule: Rule, values: Sequence[Sequence[str]], gaps_go: int | None) -> Rule:
    """The longer list gives way first, since "any other" still says where every value goes."""
    sides = [[*own, MISSING] if side == gaps_go else list(own) for side, own in enumerate(values)]
    longer = 0 if len(sides[0]) > len(sides[1]) else 1
    branches: list[tuple[str, ...]] = []
    for side, own in enumerate(sides):
        whole = [listed(own, "comma")] if 0 < len(own) <= _MOST_IN_A_LABEL else []
        is_the_rest = not own or (side == longer and len(own) > 1)
        branches.append((*whole, message("any other")) if is_the_rest else (*whole, *_shortened(own)))
    outcomes = tuple(is_value(listed(own, "or", _MOST_IN_A_SENTENCE)) for own in sides)
    return replace(rule, branches=tuple(branches), outcomes=outcomes)


def _shortened(values: Sequence[str]) -> list[str]:
    if len(values) < 2:
        return []
    some = [listed(values, "comma", named) for named in range(min(len(values) - 2, _MOST_IN_A_LABEL), 0, -1)]
    return [*some, plural("{n} value", "{n} values", len(values))]
