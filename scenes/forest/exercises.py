"""What the page asks in `forest`."""

from splitviz.story.exercise import Amount, Ask, Choice, Exercise
from splitviz.text import counts
from splitviz.text.arithmetic import Equation, term
from splitviz.text.messages import message, notation, plural
from splitviz.text.numbers import Digits, percent, whole

from .grown import Grown
from .lesson import Lesson
from .terms import Terms

_MOST_ASKED = 2
_WRONG_SHARES = (0, 0.1, 0.65), (0.05, 0.65, 0.9)  # of the rows; the right one is about 0.37
_FEWEST_ROWS = 20  # to guess among


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    asks = _left_out(lesson), _judges(lesson), _average(lesson, terms)
    return [ask for ask in asks if ask][:_MOST_ASKED]


def _left_out(lesson: Lesson) -> Ask | None:
    rows = len(lesson.dataset)
    picks_evenly = isinstance(lesson, Grown) and not lesson.growth.balanced
    if not picks_evenly or rows < _FEWEST_ROWS:
        return None
    chance, (left_out, _) = (1 - 1 / rows) ** rows, lesson.first_draw
    expected = round(chance * rows)
    options = sorted([expected, *(round(share * rows) for share in _WRONG_SHARES[lesson.polled_row % 2])])
    if any(abs(each - left_out) <= abs(expected - left_out) for each in options if each != expected):
        return None  # this tree's luck would make a wrong option look right
    working = [
        message(
            "One pick misses a given row with a chance of 1 − 1/{n}, and all {n} picks must miss it.",
            n=whole(rows),
        ),
        notation("(1 − 1/{})^{} = {}", whole(rows), whole(rows), Digits(-3)(chance)),
        message(
            "So expect {share} of the rows, or about {expected}. The first tree leaves out {left_out}.",
            share=percent(chance),
            expected=whole(expected),
            left_out=whole(left_out),
        ),
    ]
    prompt = message(
        "A tree picks one of the {rows} at random and puts it back, {n} times. "
        "About how many does it never pick?",
        rows=lesson.dataset.count(rows),
        n=whole(rows),
    )
    answer = Choice(list(map(whole, options)), [options.index(expected)])
    return Ask("bootstrap", Exercise("left-out", prompt, answer, working))


def _judges(lesson: Lesson) -> Ask | None:
    strangers = sum(bool(left_out[lesson.polled_row]) for _, left_out in lesson.scores.judges)
    if not (lesson.is_out_of_bag and 0 < strangers < lesson.size):
        return None
    fair = plural("the {n} tree that left it out", "the {n} trees that left it out", strangers)
    options = [
        plural("all {n} tree", "all {n} trees", lesson.size),
        plural("the {n} tree that drew it", "the {n} trees that drew it", lesson.size - strangers),
    ]
    options.insert(lesson.polled_row % 3, fair)
    exercise = Exercise(
        "judges",
        message("To test the forest fairly on this training row, which trees should vote?"),
        Choice(options, [options.index(fair)]),
        [
            message("A tree that drew the row has already seen its answer."),
            message("Ask only the trees that left that row out, because to them it is new."),
        ],
    )
    return Ask("out-of-bag", exercise)


def _average(lesson: Lesson, terms: Terms) -> Ask | None:
    if lesson.size == 1:
        return None
    digits = Digits(-2) if lesson.dataset.classes else terms.words.target
    added, trees = digits(float(lesson.answers.sum())), counts.trees(lesson.size)
    prompt = message(
        "For this row, the answers of all {trees} add up to {total}. What does the forest predict?",
        trees=trees,
        total=added,
    )
    if lesson.dataset.classes:
        prompt = message(
            "The shares that all {trees} give {name} add up to {total}. "
            "What share does the forest give it, from 0 to 1?",
            trees=trees,
            name=terms.prediction,
            total=added,
        )
    line = Equation(message("average"), (term(added) / lesson.size,), lesson.average_vote, digits)
    why = message("Every tree of a forest counts alike, so their answers are averaged.")
    return Ask("vote", Exercise("average", prompt, Amount.of(line), [why, line]))
