"""What the page asks in `prune`: the next weakest link, and the tree to keep."""

from splitviz.story.exercise import Ask, Choice, Exercise, Grid
from splitviz.text import counts
from splitviz.text.arithmetic import Equation, figure, term
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, whole
from splitviz.words.common import LEAVES, TRAINING

from .lesson import Lesson, Link
from .links import links_of
from .terms import Terms

_LETTERS = "ABC"
_CLEARLY_MORE = 1.05  # times the weakest link's gain
_MOST_TREES = 4


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    return [ask for ask in (_weakest(lesson, terms), _kept(lesson, terms)) if ask]


def _weakest(lesson: Lesson, terms: Terms) -> Ask | None:
    weakest = lesson.example
    rivals = _rivals(weakest)
    if not (rivals and weakest.gain):
        return None
    from_the_left = [node.id for node in weakest.tree.below(weakest.tree.root)]
    links = sorted([weakest, *rivals], key=lambda link: from_the_left.index(link.node.id))
    names = [message("branch {letter}", letter=letter) for letter in _LETTERS[: len(links)]]
    rows, lines = [], []
    for name, link in zip(names, links, strict=True):
        digits = terms.gain if link is weakest else Digits.of(link.gain)
        removed = figure(link.removed, digits)
        rows.append([name, whole(len(link.leaves)), removed])
        lines.append(Equation(name, (term(removed) / (term(len(link.leaves)) - 1),), link.gain, digits))
    exercise = Exercise(
        "weakest",
        message("Pruning turns a branch into one leaf. As α rises, which of these is the first to go?"),
        Choice(names, [links.index(weakest)]),
        [message("Each extra leaf costs α, so the least gain per extra leaf goes first."), *lines],
    )
    which = message("Here are some of this tree’s branches.")
    removes = message("{impurity} it removes", impurity=terms.words.impurity_name)
    return Ask("weakest", exercise, [which, Grid(["", LEAVES, removes], rows)])


def _rivals(weakest: Link) -> list[Link]:
    """Two that tempt: the one that removes least in all, and the nearest that has more leaves."""
    stronger = [
        link for link in links_of(weakest.tree, weakest.stop) if link.gain > _CLEARLY_MORE * weakest.gain
    ]
    if not stronger:
        return []
    least = min(stronger, key=lambda link: link.removed)
    others = [link for link in stronger if link is not least]
    others.sort(key=lambda link: (link.added <= weakest.added, link.gain))
    return [least, *others[:1]]


def _is_fair_rival(lesson: Lesson, terms: Terms, stop: int) -> bool:
    """Whether the printed errors show that this tree loses."""
    own = terms.error(lesson.errors[stop])
    if lesson.choice.rule == "one-se":
        return stop < lesson.best or own != terms.error(lesson.ceiling)
    return own != terms.error(lesson.errors[lesson.best])


def _kept(lesson: Lesson, terms: Terms) -> Ask | None:
    if not lesson.choice.is_by_errors:
        return None
    best, errors, error, last = lesson.best, lesson.errors, terms.error, len(lesson.stops) - 1
    wanted = [
        stop
        for stop in (best, 0, lesson.lowest, min(best + 1, last), best // 2, last)
        if stop == best or _is_fair_rival(lesson, terms, stop)
    ]
    stops = sorted(list(dict.fromkeys(wanted))[:_MOST_TREES])
    if len(stops) < 2:
        return None
    training = lesson.training_errors
    trees = Grid(
        [LEAVES, TRAINING, message("cross-validated")],
        [[whole(lesson.leaves[stop]), error(training[stop]), error(errors[stop])] for stop in stops],
    )
    values = {"error": error.name, "leaves": counts.leaves(lesson.leaves[best]), "value": error(errors[best])}
    given: list[str | Grid] = [trees]
    prompt = message("Which tree would you expect to do best on new rows?")
    working = [
        message("The training curve scores rows that the tree has already seen, so it flatters large trees."),
        message("The lowest cross-validated {error} is {value}, with {leaves}.", **values),
    ]
    if lesson.choice.rule == "one-se":
        ceiling = error(lesson.ceiling)
        given.append(
            message("One standard error above the lowest {error} is {limit}.", limit=ceiling, **values)
        )
        prompt = message("Scores within one standard error are too close to call. Which tree would you keep?")
        working = [
            message("Of trees that do about as well, keep the simplest."),
            message(
                "The smallest that stays within {limit} has {leaves}, at {value}.", limit=ceiling, **values
            ),
        ]
    options = [counts.leaves(lesson.leaves[stop]) for stop in stops]
    return Ask("choose", Exercise("keep", prompt, Choice(options, [stops.index(best)]), working), given)
