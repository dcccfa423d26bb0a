"""The steps of `prune`."""

from splitviz.story import Step, Storyboard
from splitviz.text import counts
from splitviz.text.messages import message, plural, sentences
from splitviz.text.numbers import whole

from . import narration
from .lesson import Lesson
from .terms import Terms


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    leaves, link, links = lesson.leaves, lesson.example, len(lesson.links(lesson.example.stop))
    board = Storyboard(_placeholders(lesson, terms))
    board.step(
        "grown",
        plural("This tree has {n} leaf.", "This tree has {n} leaves.", leaves[0]),
        message("Are they all worth having? Charge a price, α, for each."),
        motion=1.5,
        rest=2,
    )
    board.say(*narration.grown())
    weakest = message("The weakest link lowers {impurity} the least per extra leaf: {least_gain}.")
    if link.stop > 1:
        board.step(
            "early-cuts",
            message("As α rises, the branches that gain the least go first."),
            message(
                "At α = {early_alpha}, the tree is down to {early_leaves}. Look closely at the next cut."
            ),
            motion=min(1 + 0.4 * link.stop, 4),
            rest=1.5,
        )
        board.say(*narration.early_cuts())
        weakest = message(
            "Of the links left, the weakest lowers {impurity} the least per extra leaf: {least_gain}."
        )
    tie, cut = None, message("At α = {first_alpha}, that branch costs more than it gains. Prune it.")
    if links > 1:
        tie = plural("Here {n} separate branch ties.", "Here {n} separate branches tie.", links)
        cut = message("At α = {first_alpha}, each of them costs more than it gains. Prune them.")
    board.step("weakest", weakest, tie, motion=5, rest=4)
    board.say(*narration.weakest(lesson, terms))
    board.step("first-cut", cut, motion=2, rest=1.5)
    board.say(*narration.first_cut())
    board.step(
        "validate",
        message(
            "To score an α, cross-validate: test on each of {folds} parts in turn, "
            "after growing and pruning on the rest."
        ),
        message("The whole tree, at α = 0, scores {whole_error}."),
        motion=6,
        rest=2,
    )
    board.say(*narration.validate(lesson, terms))
    rising = message("As α rises, the weakest link goes again and again, until only the root is left.")
    if len(lesson.stops) < 4:
        rising = message("With α high enough, only the root is left.")
    board.step(
        "path", rising, message("Each bar reaches one standard error up and down."), motion=sum(terms.seconds)
    )
    board.say(*narration.path(lesson))
    board.drag("α")
    board.step("choose", _choice(lesson), motion=3, rest=2)
    board.say(*narration.choose(lesson))
    board.step("result", _result(lesson), rest=5)
    board.say(*narration.result(lesson))
    return board.steps


def _placeholders(lesson: Lesson, terms: Terms) -> dict[str, str]:
    error, link = terms.error, lesson.example

    def leaves_at(stop: int) -> str:
        return counts.leaves(lesson.leaves[stop])

    return {
        "leaves": whole(lesson.leaves[0]),
        "impurity": terms.words.impurity_name,
        "error": error.name,
        "folds": whole(lesson.folds),
        "early_alpha": terms.alphas[link.stop - 1],
        "early_leaves": leaves_at(link.stop - 1),
        "least_gain": terms.gain(link.gain),
        "links": whole(len(lesson.links(link.stop))),
        "first_alpha": terms.alphas[link.stop],
        "best_alpha": terms.best_alpha,
        "best_leaves": leaves_at(lesson.best),
        "whole_error": error(lesson.errors[0]),
        "best_error": error(lesson.errors[lesson.best]),
        "lowest_leaves": leaves_at(lesson.lowest),
        "lowest_error": error(lesson.errors[lesson.lowest]),
        "lowest_se": error(lesson.standard_errors[lesson.lowest]),
    }


def _choice(lesson: Lesson) -> str:
    lowest = message(
        "The lowest cross-validated {error} is {lowest_error} ± {lowest_se}, with {lowest_leaves}."
    )
    match lesson.choice.rule:
        case "one-se":
            keep = message("Keep the smallest tree within one standard error (shaded), at α = {best_alpha}.")
            return sentences(lowest, keep)
        case "leaves":
            keep = plural(
                "Keep the largest tree with at most {n} leaf, at α = {best_alpha}.",
                "Keep the largest tree with at most {n} leaves, at α = {best_alpha}.",
                int(lesson.choice.limit),
            )
            return sentences(keep, lowest)
        case "ccp-alpha":
            return sentences(message("Keep the tree that α = {best_alpha} gives."), lowest)
    return sentences(
        message("Keep the tree with the lowest cross-validated {error}, at α = {best_alpha}."),
        message("Of equals, it is the smallest.") if lesson.lowest_is_tied else None,
    )


def _result(lesson: Lesson) -> str:
    if not (lesson.best or lesson.lowest):
        return message("On this data pruning does not help: the whole tree, with {best_leaves}, does best.")
    if not lesson.best:
        return message("Nothing is pruned: with {best_leaves}, the cross-validated {error} is {best_error}.")
    if lesson.clearly_hurts:
        return message(
            "With {best_leaves} instead of {leaves}, "
            "the cross-validated {error} rises from {whole_error} to {best_error}."
        )
    if not lesson.clearly_helps:
        return message(
            "With {best_leaves} instead of {leaves}, "
            "the cross-validated {error} is about the same: {best_error}."
        )
    if not lesson.choice.is_by_errors:
        return message(
            "With {best_leaves} instead of {leaves}, "
            "the cross-validated {error} falls from {whole_error} to {best_error}."
        )
    return message(
        "With {best_leaves} instead of {leaves}, "
        "the cross-validated {error} falls from {whole_error} to {best_error}. "
        "The same folds chose α, so that figure is optimistic."
    )
