"""What the page asks in `surface`: the score after one cut, and how plateaus multiply."""

from functools import reduce
from operator import mul

from splitviz.story.exercise import Amount, Ask, Grid
from splitviz.text.arithmetic import Equation, figure, term
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, whole
from splitviz.words.cut_working import how_many, worked_out
from splitviz.words.impurity_working import weighted_impurity
from splitviz.words.table import Words

from .lesson import Lesson

_DOUBLED_DEPTHS = 3, 2  # the first that this tree fills is asked about


def quiz(lesson: Lesson, words: Words, digits: Digits) -> list[Ask]:
    return [ask for ask in (_score(lesson, words, digits), _plateaus(lesson)) if ask]


def _score(lesson: Lesson, words: Words, digits: Digits) -> Ask | None:
    if not (lesson.heights_are_plain and lesson.tree.root.group.weight is None and lesson.levels[1].impurity):
        return None
    sides, name = [child.group for child in lesson.tree.children(lesson.tree.root)], words.impurity_name
    plateaus = Grid(
        [message("plateau"), lesson.dataset.noun.many, name],
        [
            [whole(number), whole(side.n), figure(side.impurity, digits)]
            for number, side in enumerate(sides, 1)
        ],
    )
    worked = weighted_impurity(name, sides, lesson.levels[1].impurity, digits)
    if abs(lesson.before - worked.value) <= Amount.of(worked).within:  # the score on show would pass
        return None
    exercise = worked_out(
        "score",
        message(
            "The first cut makes these two plateaus. What is the whole tree’s {impurity} then?", impurity=name
        ),
        message("Every row counts alike, so each plateau counts by its share of the rows."),
        worked,
    )
    return Ask("depth-1", exercise, [message("Every row counts alike."), plateaus])


def _plateaus(lesson: Lesson) -> Ask | None:
    full = {level.depth: level for level in lesson.levels if level.leaves == 2**level.depth}
    level = next((full[depth] for depth in _DOUBLED_DEPTHS if depth in full), None)
    if level is None:
        return None
    worked = Equation(message("plateaus"), (reduce(mul, [term(2)] * level.depth),), level.leaves, Digits(0))
    exercise = how_many(
        "plateaus",
        message("At most how many plateaus can a tree of depth {depth} have?", depth=whole(level.depth)),
        message("Each extra level can double the number of plateaus, so they multiply quickly."),
        worked,
    )
    return Ask(f"depth-{level.depth}", exercise)
