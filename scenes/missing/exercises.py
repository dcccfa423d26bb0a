"""What the page asks during `missing`: what dropping does, one way's score, and where a new gap goes."""

from splitviz.engine import Cut
from splitviz.story.exercise import Amount, Ask, Exercise, Grid, Working
from splitviz.text.arithmetic import Equation, figure, term
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, whole
from splitviz.words.common import SIDES
from splitviz.words.cut_working import ALL_ROWS, CutWorking, one_of_the_leaves, worked_out
from splitviz.words.rules import MISSING

from .lesson import Lesson, Way, gap_side
from .terms import Levels, Terms

_LARGER_SIDE = message(
    "A tree that has never met a gap sends it to the side with more rows, or right in a tie."
)


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    if not lesson.has_gaps:
        asks = [_new_gap("predict", lesson.winner.cut, terms, [_LARGER_SIDE], _LARGER_SIDE)]
    else:
        asks = [
            _after_dropping(lesson, terms),
            _alone(lesson, terms),
            _learnt(lesson, terms),
            _blind(lesson, terms),
        ]
    return [ask for ask in asks if ask]


def _after_dropping(lesson: Lesson, terms: Terms) -> Ask | None:
    dropping, words = lesson.dropping, terms.words
    if not dropping.shifts:
        return None
    groups, name = (dropping.everyone, dropping.gaps), Levels(dropping, words).name
    kept, level = term(groups[0].n) - groups[1].n, dropping.level(dropping.rest)
    if lesson.dataset.classes:
        heading = words.class_name(dropping.label, short=True)
        figures = [whole(group.tally[dropping.label]) for group in groups]
        line = Equation(name, ((term(figures[0]) - figures[1]) / kept,), level, Digits(-3, least=2))
        prompt = message(
            "If those rows are dropped, what is the {level} in the rest, from 0 to 1?", level=name
        )
    else:
        heading, figures = name, [figure(group.prediction, words.target.finer()) for group in groups]
        left_over = term(groups[0].n) * figures[0] - term(groups[1].n) * figures[1]
        line = Equation(name, (left_over / kept,), level, words.target)
        prompt = message("If those rows are dropped, what is the {level} in the rest?", level=name)
    names = ALL_ROWS, message("to be dropped")
    rows = [[each, whole(group.n), shown] for each, group, shown in zip(names, groups, figures, strict=True)]
    why = message("Dropping rows can change what the table says, as well as making it smaller.")
    if abs(level - dropping.level(dropping.everyone)) <= Amount.of(line).within:
        return None  # one who thought that nothing changes would be right too
    return Ask("drop", worked_out("dropped", prompt, line, why), [Grid(["", "n", heading], rows)])


def _alone(lesson: Lesson, terms: Terms) -> Ask | None:
    if Way.ALONE not in lesson.finalists or terms.first_step == "alone":
        return None
    cut, working = (
        lesson.finalists[Way.ALONE].cut,
        CutWorking(terms.words, lesson.growth.criterion.name, terms.digits),
    )
    given: Working = [
        message("One more cut asks only whether {x} is known.", x=terms.words.name(0)),
        working.impurities(cut.sides, [message("known"), MISSING]),
    ]
    prompt = message("What is this cut’s {score}?", score=working.measure.weighted)
    why = message("It is scored like any other cut, so the three ways can be compared.")
    return Ask("alone", worked_out("alone", prompt, working.weighted(cut), why), given)


def _learnt(lesson: Lesson, terms: Terms) -> Ask | None:
    why = message("It goes where the gaps went in training, whichever side is larger.")
    return _new_gap("predict", lesson.winner.cut, terms, [], why)


def _blind(lesson: Lesson, terms: Terms) -> Ask | None:
    if not lesson.without_gaps:
        return None
    second = message("A second tree is trained only on the rows where {x} is known.", x=terms.words.name(0))
    return _new_gap("compare", lesson.without_gaps, terms, [second, _LARGER_SIDE], _LARGER_SIDE)


def _new_gap(step: str, cut: Cut, terms: Terms, told: list[str], why: str) -> Ask | None:
    words = terms.words
    predictions = [words.with_unit(side) for side in cut.sides]
    if not (answer := one_of_the_leaves(predictions, gap_side(cut))):
        return None
    rows = [
        [name, whole(side.n), said] for name, side, said in zip(SIDES, cut.sides, predictions, strict=True)
    ]
    prompt = message("What does this tree predict for a new row with a gap in {x}?", x=words.name(0))
    outcome = (
        message("So it goes left, and the tree predicts {prediction}.", prediction=answer.text),
        message("So it goes right, and the tree predicts {prediction}.", prediction=answer.text),
    )[gap_side(cut)]
    table = Grid(["", "n", message("prediction")], rows)
    return Ask(step, Exercise(step, prompt, answer, [why, outcome]), [*told, table])
