"""One group's impurity, worked aloud as its card fills in."""

from math import log2

from splitviz.engine import Group
from splitviz.story import Line, lerp, moving
from splitviz.text.messages import listed, message, message_in
from splitviz.text.numbers import whole

from .lesson import class_term, shown_terms
from .terms import PARENT, Terms

_ROWS_FOR_A_NUMBER = 3  # on its card: the centre, the errors' total, and the count


def _filled(rows: int, of: int) -> float:
    """The share of the parent's step by which so many rows have their results. The total comes last."""
    return lerp(PARENT.given, 1, rows / (of + 1))


def of_the_parent(group: Group, terms: Terms) -> list[Line]:
    return _of_classes(group, terms) if group.counts else _of_numbers(group, terms)


def _of_classes(group: Group, terms: Terms) -> list[Line]:
    label, n = int(group.prediction), group.n  # the commonest class always has its own row
    count = group.counts[label]
    share = message(
        "First find each class’s share of the group, written p: for {label}, that is {part} out of {total}.",
        label=terms.words.class_name(label, short=True),
        part=whole(count),
        total=whole(n),
    )
    if terms.criterion == "misclassification":
        return [
            moving(share, until=PARENT.given),
            Line(
                message(
                    "No class has more, so we would predict this one, and get all the other points wrong."
                )
            ),
            moving(message("So the parent’s error rate is one minus that largest share, which is {parent}.")),
        ]
    term = terms.digits(class_term(group, label, terms.criterion))
    working = message(
        "One minus that share is {rest} out of {total}, "
        "and multiplying the two gives this class’s term, {term}.",
        rest=whole(n - count),
        total=whole(n),
        term=term,
    )
    if terms.criterion == "entropy":
        working = message(
            "That share’s base-two logarithm is minus {size}: "
            "drop the sign and multiply by the share, to get this class’s term, {term}.",
            size=terms.digits(log2(n / count)),
            term=term,
        )
    rows = len(shown_terms(group, terms.criterion))
    return [
        moving(share, until=PARENT.given),
        moving(working, until=_filled(rows, of=rows)),
        moving(
            message("Add up the terms of all the classes, and you have the parent’s {impurity}, {parent}.")
        ),
    ]


def _of_numbers(group: Group, terms: Terms) -> list[Line]:
    centre, total = terms.words.with_unit(group), terms.error_total(group)
    errors = message(
        "The mean is {centre}, and each point’s error is its own value minus that mean.", centre=centre
    )
    added = message("Square every error and add up the squares, which gives {total}.", total=total)
    if terms.words.by_median:
        errors = message(
            "The middle value, or median, is {centre}, and each point’s error is its distance from there.",
            centre=centre,
        )
        added = message("Add up all those distances, which gives {total}.", total=total)
    return [
        moving(errors, until=_filled(1, of=_ROWS_FOR_A_NUMBER)),
        moving(added, until=_filled(2, of=_ROWS_FOR_A_NUMBER)),
        moving(message("Divide by the number of points, and you have the parent’s {impurity}, {parent}.")),
    ]


def of_the_left(group: Group, terms: Terms) -> str:
    if not group.counts:
        return message(
            "On the left, errors are measured from {centre}, and the {impurity} comes to {left}.",
            centre=terms.words.with_unit(group),
        )
    if group.impurity == 0:
        return message("The left side holds just one class, so we call it pure, and its {impurity} is zero.")
    if terms.criterion == "misclassification":
        return message(
            "On the left, the share outside the commonest class is {part} out of {total}, which is {left}.",
            **_outside(group),
        )
    return message(
        "On the left, the classes’ terms are {terms}, which add up to {left}.",
        terms=_terms(group, terms),
        left=_total(group, terms),
    )


def of_the_right(group: Group, terms: Terms) -> str:
    if not group.counts:
        return message(
            "On the right, they are measured from {centre}, and it comes to {right}.",
            centre=terms.words.with_unit(group),
        )
    if group.impurity == 0:
        return message("The right side is pure, with just one class, so its {impurity} is zero.")
    if terms.criterion == "misclassification":
        return message(
            "On the right, the share outside the commonest class is {part} out of {total}, which is {right}.",
            **_outside(group),
        )
    return message(
        "On the right, the classes’ terms are {terms}, which add up to {right}.",
        terms=_terms(group, terms),
        right=_total(group, terms),
    )


def _outside(group: Group) -> dict[str, str]:
    return {"part": whole(group.n - max(group.counts)), "total": whole(group.n)}


def _terms(group: Group, terms: Terms) -> str:
    return listed(terms.digits(term) for term in shown_terms(group, terms.criterion).values() if term)


def _total(group: Group, terms: Terms) -> str:
    """With “about” where the card has ≈: the rounded terms miss its last digit."""
    digits = terms.digits
    heard = sum(digits(term).seen for term in shown_terms(group, terms.criterion).values())
    total = digits(group.impurity)
    return total if digits(heard) == total else message_in("spoken", "about {number}", number=total)
