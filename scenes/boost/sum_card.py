"""The model in words: where it started, plus the trees so far."""

from splitviz.panels.cards.card import card
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.theme import BODY, SMALL
from splitviz.text import counts
from splitviz.text.messages import message, notation
from splitviz.text.numbers import whole
from splitviz.words.table import Words
from splitviz.words.working import SCORE

from .lesson import Lesson
from .replay import Replay
from .small_trees import tree_colour
from .terms import Terms


def draw_sum(pen: Pen, box: Box, lesson: Lesson, terms: Terms, count: int) -> None:
    if not pen:
        return
    dataset, start = lesson.dataset, lesson.start
    if dataset.classes:
        constant = message("= {score} at the start", score=SCORE(start))
    elif isinstance(lesson, Replay):
        constant = message("= {score} at the start", score=terms.words.target_value(start))
    else:
        constant = message("= mean {mean}", mean=terms.words.target_value(start))
    is_a_curve = len(dataset.features) == 1 and not dataset.classes
    colour = pen.theme.group(0) if is_a_curve else None
    first, second = card(pen, box, _heading(lesson, terms.words), colour=colour).equal_rows(2)
    pen.text(constant, first.left, first.y, BODY, role="start")
    if count:
        writings = _scaled_trees(terms.rate, count) if terms.knows_rate else _trees(count)
        text = pen.type.first_fitting(writings, second.width, SMALL)
        size = pen.type.fitting_size([text], second.width, (BODY, SMALL))
        pen.text(text, second.left, second.y, size, tree_colour(pen.theme, lesson))


def _heading(lesson: Lesson, words: Words) -> str:
    if not lesson.dataset.classes:
        return message("The model")
    name = words.class_name(lesson.scored_class)
    if len(lesson.dataset.classes) == 2:
        return message("Log-odds of {name}", name=name)
    return message("Score of {name}", name=name)


def _scaled_trees(rate: str, count: int) -> list[str]:
    """In full, then in brief."""
    brief = message("+ rate × {trees}", trees=counts.trees(count))
    if count == 1:
        return [message("+ {rate} × tree 1", rate=rate), brief]
    if count == 2:
        return [message("+ {rate} × (tree 1 + tree 2)", rate=rate), brief]
    return [message("+ {rate} × (tree 1 + … + tree {last})", rate=rate, last=whole(count)), brief]


def _trees(count: int) -> list[str]:
    brief = notation("+ {}", counts.trees(count))
    if count == 1:
        return [message("+ tree 1"), brief]
    if count == 2:
        return [message("+ tree 1 + tree 2"), brief]
    return [message("+ tree 1 + … + tree {last}", last=whole(count)), brief]
