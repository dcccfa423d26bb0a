"""The steps of `surface`."""

from splitviz.story import Step, Storyboard
from splitviz.text.messages import Values, message, plural
from splitviz.text.numbers import Digits, whole
from splitviz.words.common import DEPTH, class_tie
from splitviz.words.table import Words

from . import narration
from .lesson import Lesson, Level


def steps(lesson: Lesson, words: Words, digits: Digits, first_in_pieces: int | None) -> list[Step]:
    root = lesson.tree.root.group

    def values(level: Level) -> Values:
        return {
            "x1": words.name(0),
            "x2": words.name(1),
            "y": words.target_name,
            "prediction": words.with_unit(root),
            "impurity": words.impurity_name,
            "before": digits(lesson.before),
            "depth": whole(level.depth),
            "plateaus": plural("{n} plateau", "{n} plateaus", level.leaves),
            "after": digits(level.impurity),
        }

    board, deepest = Storyboard(values(lesson.levels[0])), values(lesson.levels[-1])
    board.step(
        "data", message("The same points twice: {y} is colour on the map, and height in 3-D."), motion=3
    )
    board.say(*narration.data(lesson))
    board.step(
        "depth-{number}",
        message("With no split, the tree predicts {prediction} everywhere: one flat plateau."),
        class_tie(root),
        motion=2.5,
        number=0,
    )
    board.say(*narration.unsplit(lesson, words, digits))
    board.drag(DEPTH)
    for level in lesson.first_levels:
        board.step(
            "depth-{number}",
            _level(lesson, level.depth),
            message("A plateau may lie in several pieces.") if level.depth == first_in_pieces else None,
            motion=3 if level.depth < 3 else 2,
            rest=2.5 if level.depth == 2 else 0.6,
            number=level.depth,
            values=values(level),
        )
        board.say(*narration.level(lesson, words, digits, level))
        board.drag(DEPTH)
    if lesson.later_levels:
        caption = message("On to depth {depth}: {plateaus}.")
        board.step("deeper", caption, motion=min(len(lesson.later_levels), 4), values=deepest)
        board.say(*narration.deeper(lesson, digits))
        board.drag(DEPTH)
    board.say(narration.last_question())
    moral = message("A tree predicts flat steps, never a slope.")
    board.step("result", moral, _change(lesson), motion=3.5, values=deepest)
    board.say(*narration.result())
    return board.steps


def _level(lesson: Lesson, depth: int) -> str:
    if depth == 1 and lesson.dataset.model_stands_apart:
        return message("One cut makes two plateaus, each at the height that the model predicts.")
    if depth == 1:
        return message("One cut makes two plateaus, each at the height its own points predict.")
    if depth == 2:
        return message("Depth 2: {plateaus}. Each is one region of the map, and one leaf of the tree.")
    return message("Depth {depth}: {plateaus}.")


def _change(lesson: Lesson) -> str:
    if lesson.steps_in_a_score:
        return message("The residuals’ {impurity} is {before} in all, and {after} within {plateaus}.")
    if lesson.dataset.model_stands_apart:
        if lesson.falls:
            return message("With {plateaus}, {impurity} on these rows fell from {before} to {after}.")
        if lesson.rises:
            return message("With {plateaus}, {impurity} on these rows rose from {before} to {after}.")
        return message("With {plateaus}, {impurity} on these rows stayed at {after}.")
    if lesson.falls:
        return message("With {plateaus}, training {impurity} fell from {before} to {after}.")
    if lesson.rises:
        return message("With {plateaus}, training {impurity} rose from {before} to {after}.")
    return message("With {plateaus}, training {impurity} stayed at {after}.")
