"""What the page asks in `overfit`: a training error, which error can rise, and the depth to choose."""

from collections.abc import Iterable

from splitviz.engine.scan import no_worse
from splitviz.story.exercise import Amount, Ask, Choice, Exercise, Grid
from splitviz.text.arithmetic import Equation, term, total
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, whole
from splitviz.words.common import DEPTH, TRAINING, VALIDATION, at_depth

from .lesson import Depth, Lesson
from .terms import Terms

_MOST_CLASSES = 4
_FEW_MISTAKES = 0.05  # below this, whole percents are too coarse


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    asks = _training_error(lesson, terms), _rising(lesson, terms), _depth(lesson, terms)
    return [ask for ask in asks if ask]


def _training_error(lesson: Lesson, terms: Terms) -> Ask | None:
    classes, first = range(len(lesson.dataset.classes)), lesson.first
    if not 0 < len(classes) <= _MOST_CLASSES or lesson.growth.balanced or first.train < _FEW_MISTAKES:
        return None
    groups = [leaf.group for leaf in lesson.deepest.to_depth(first.depth).leaves]
    leaves = Grid(
        [message("leaf"), *map(terms.words.class_name, classes)],
        [[whole(number), *map(whole, group.tally)] for number, group in enumerate(groups, 1)],
    )
    mistakes = total(group.n - max(group.tally) for group in groups)
    rate = term(100) * (mistakes / len(lesson.parts.train))
    worked = Equation(terms.error.name, (rate,), 100 * first.train, Digits(0))
    exercise = Exercise(
        "training-error",
        message("What share of its training rows does this tree get wrong, in percent?"),
        Amount.of(worked),
        [message("In each leaf, every row outside the commonest class is a mistake."), worked],
    )
    given = message("The first tree sorts its training rows like this. A leaf predicts its commonest class.")
    return Ask("shallow", exercise, [given, leaves])


def _rising(lesson: Lesson, terms: Terms) -> Ask | None:
    """Only where the next step shows it. Leaves that predict medians can raise even the training MSE."""
    if terms.words.by_median or not lesson.turns_up:
        return None
    options = [
        message("only the validation error"),
        message("only the training error"),
        message("both"),
        message("neither"),
    ]
    turn = len(lesson.depths) % len(options)  # so that the right one has no fixed place
    exercise = Exercise(
        "rising",
        message("As the tree grows deeper still, which error can rise?"),
        Choice(options[-turn:] + options[:-turn], [turn]),
        [
            message(
                "A split never fits the training rows worse, but it can fit noise that new rows do not share."
            ),
            _errors(terms, [lesson.best, lesson.last]),
        ],
    )
    return Ask("too-deep", exercise)


def _depth(lesson: Lesson, terms: Terms) -> Ask | None:
    best, error = lesson.best, terms.error
    beaten = [each for each in lesson.depths if not no_worse(each.validation, best.validation)]
    if not beaten or best is lesson.last:  # the deepest would win by either error
        return None
    wanted = dict.fromkeys([best, beaten[-1], beaten[0], beaten[len(beaten) // 2]])
    depths = sorted(wanted, key=lambda each: each.depth)
    exercise = Exercise(
        "depth",
        message("So which depth would you choose?"),
        Choice([at_depth(each.depth) for each in depths], [depths.index(best)]),
        [
            message(
                "Training error would be a poor guide, since it rewards a tree for memorising its own rows."
            ),
            message(
                "The lowest validation {error} is {value}, at depth {depth}.",
                error=error.name,
                value=error(best.validation),
                depth=whole(best.depth),
            ),
        ],
    )
    return Ask("choose", exercise, [_errors(terms, depths)])


def _errors(terms: Terms, depths: Iterable[Depth]) -> Grid:
    rows = [[whole(each.depth), terms.error(each.train), terms.error(each.validation)] for each in depths]
    return Grid([DEPTH, TRAINING, VALIDATION], rows)
