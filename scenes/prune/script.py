"""The steps of `prune`."""

from splitviz.story import Step, Storyboard
from splitviz.text.messages import message, plural
from splitviz.text.numbers import whole

from .lesson import Lesson
from .terms import Terms


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    error, leaves, links = terms.error, lesson.leaves, len(lesson.links(1))
    board = Storyboard(
        {
            "leaves": whole(leaves[0]),
            "impurity": terms.words.impurity_name,
            "error": error.name,
            "folds": whole(lesson.folds),
            "least_gain": terms.gain(lesson.least_gain),
            "links": whole(links),
            "first_alpha": terms.alphas[1],
            "best_alpha": terms.alphas[lesson.best],
            "best_leaves": plural("{n} leaf", "{n} leaves", leaves[lesson.best]),
            "whole_error": error(lesson.errors[0]),
            "best_error": error(lesson.errors[lesson.best]),
        }
    )
    board.step(
        "grown",
        plural("This tree has {n} leaf.", "This tree has {n} leaves.", leaves[0]),
        message("Are they all worth having? Charge a price, α, for each."),
        motion=1.5,
        rest=2,
    )
    weakest = message("The weakest link lowers {impurity} the least per extra leaf: {least_gain}.")
    tie, cut = None, message("At α = {first_alpha}, that branch costs more than it gains. Prune it.")
    if links > 1:
        tie = plural("Here {n} separate branch ties.", "Here {n} separate branches tie.", links)
        cut = message("At α = {first_alpha}, each of them costs more than it gains. Prune them.")
    board.step("weakest", weakest, tie, motion=0.8, rest=3)
    board.step("first-cut", cut, motion=1.6)
    validate = message(
        "To score an α, cross-validate: test on each of {folds} parts in turn, "
        "after growing and pruning on the rest."
    )
    board.step("validate", validate, motion=5)
    rising = message("As α rises, the weakest link goes again and again, until only the root is left.")
    if len(lesson.stops) < 4:
        rising = message("With α high enough, only the root is left.")
    board.step("path", rising, motion=min(1.2 * (len(lesson.stops) - 2), 13))
    board.step(
        "choose",
        message("Keep the tree with the lowest cross-validated {error}, at α = {best_alpha}."),
        message("Of equals, it is the smallest.") if lesson.best_is_tied else None,
        motion=2.5,
        rest=1.5,
    )
    board.step("result", _result(lesson), rest=4)
    return board.steps


def _result(lesson: Lesson) -> str:
    if not lesson.best:
        return message("On this data pruning does not help: the whole tree, with {best_leaves}, does best.")
    if not lesson.clearly_helps:
        return message(
            "With {best_leaves} instead of {leaves}, "
            "the cross-validated {error} is about the same: {best_error}."
        )
    return message(
        "With {best_leaves} instead of {leaves}, "
        "the cross-validated {error} falls from {whole_error} to {best_error}. "
        "The same folds chose α, so that figure is optimistic."
    )
