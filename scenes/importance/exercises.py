"""What the page asks in `importance`."""

from splitviz.story.exercise import Amount, Ask, Exercise, Grid
from splitviz.text.arithmetic import Equation, term, total
from splitviz.text.messages import message
from splitviz.words.common import SIDES

from .lesson import Lesson
from .terms import Terms, size_of


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    return [ask for ask in (_second_credit(lesson, terms), _share(lesson, terms)) if ask]


def _second_credit(lesson: Lesson, terms: Terms) -> Ask | None:
    """A booster records what a split earned, but not how that was worked out."""
    if lesson.booster or len(lesson.removed) < 2 or not lesson.removed[1]:
        return None
    branch = lesson.tree.branches[1]
    nodes, digits = [branch, *lesson.tree.children(branch)], terms.worked_digits(branch)
    written = [(size_of(node), digits(node.group.impurity)) for node in nodes]
    before, *after = (term(size) * impurity for size, impurity in written)
    line = Equation(terms.credit_name, (before - total(after),), float(lesson.removed[1]), terms.amount)
    answer = Amount.of(line)
    if answer.within >= line.value:  # rounding has swamped it
        return None
    size = message("weight") if lesson.is_weighted else message("rows")
    given = Grid(
        [message("group"), size, terms.words.impurity_name],
        [[name, *each] for name, each in zip([message("before the split"), *SIDES], written, strict=True)],
    )
    prompt = message(
        "The next split asks about {feature}. How much does it add to that feature’s bar?",
        feature=terms.words.name(int(lesson.split_features[1])),
    )
    why = message(
        "It adds {total} before the split, minus the same in its two children.", total=terms.total_name
    )
    return Ask("split-2", Exercise("credit", prompt, answer, [why, line]), [given])


def _share(lesson: Lesson, terms: Terms) -> Ask | None:
    """A forest's bars are shares already."""
    if lesson.averaged or (lesson.totals > 0).sum() < 2:
        return None
    top = lesson.leaders[0]
    own, everything = terms.amount(lesson.totals[top]), terms.amount(lesson.totals.sum())
    line = Equation(
        terms.importance_name, (term(own) / everything,), float(lesson.importances[top]), terms.share
    )
    prompt = message(
        "Scale the bars so that they add up to 1. What is the importance of {feature}?",
        feature=terms.words.name(top),
    )
    given = Grid([terms.words.name(top), message("all the bars")], [[own, everything]])
    why = message("A feature’s importance is its share of all the credit.")
    return Ask("scaled", Exercise("importance", prompt, Amount.of(line), [why, line]), [given])
