"""The steps of `grow`."""

from collections.abc import Iterator

from splitviz.engine import Split
from splitviz.story import Step, Storyboard
from splitviz.text.messages import Values, listed, message, message_in, plural
from splitviz.text.numbers import whole
from splitviz.words.common import class_tie, split_ties
from splitviz.words.table import Words

from .lesson import Lesson, Stop

_STOPS = {
    Stop.PURE: message_in("every leaf …", "is pure"),
    Stop.TOO_SMALL: message_in("every leaf …", "is too small to split"),
    Stop.ROWS_ALIKE: message_in("every leaf …", "has rows that no cut can part"),
    Stop.NO_ROOM: message_in("every leaf …", "has no cut with enough rows on each side"),
    Stop.TOO_DEEP: message_in("every leaf …", "is at the depth limit"),
}


def steps(lesson: Lesson, words: Words) -> list[Step]:
    dataset, tree = lesson.dataset, lesson.tree
    board = Storyboard(
        {
            "rows": dataset.count(len(dataset)),
            "y": words.target_name,
            "impurity": words.impurity_name,
            "prediction": words.with_unit(tree.root.group),
            "leaves": whole(len(tree.leaves)),
            "depth": whole(tree.depth),
        }
    )
    if dataset.model_stands_apart:
        start = message(
            "A tree starts as one node, the root, with {rows}. There the model predicts {prediction}."
        )
    else:
        start = message("A tree starts as one node, the root, with {rows}. It predicts {prediction}.")
    board.step("data", start, class_tie(tree.root.group), motion=1.6)
    if dataset.model:
        _replayed_splits(board, lesson, words)
    else:
        _searched_splits(board, lesson, words)
    if lesson.later_branches:
        board.step(
            "deeper",
            message("And so on, level by level: {splits}."),
            split_ties(lesson.later_ties, bool(dataset.texts)),
            motion=min(1.5 * lesson.later_levels, 6),
            values=board.values
            | {"splits": plural("{n} more split", "{n} more splits", len(lesson.later_branches))},
        )
    size = plural(
        "The whole tree has depth {depth} and {n} leaf.",
        "The whole tree has depth {depth} and {n} leaves.",
        len(tree.leaves),
    )
    if dataset.fits_a_map:
        board.step("tree", size, _why_stopped(lesson), rest=5)
        regions = message("Each leaf is one region, R1 to R{leaves}, with one prediction for all of it.")
        board.step("regions", regions, motion=1.2, rest=3)
    else:
        board.step("tree", size, message("Each leaf is one region of the data, R1 to R{leaves}."), rest=5)
    return board.steps


def _nodes(board: Storyboard, lesson: Lesson, words: Words) -> Iterator[tuple[int, Split, Values]]:
    """The first branches, numbered from 1, each with its own rows and rule among the values."""
    for number, node in enumerate(lesson.first_branches, 1):
        assert node.split
        rows = lesson.dataset.count(lesson.dataset.rows_at(node).n)
        yield number, node.split, board.values | {"rows": rows, "rule": words.rule_at(lesson.tree, node).text}


def _replayed_splits(board: Storyboard, lesson: Lesson, words: Words) -> None:
    for number, _, values in _nodes(board, lesson, words):
        if number == 1:
            caption = message("The model’s first question is {rule}. Its two answers are leaves, for now.")
            board.step("root", caption, motion=2, rest=0.8, values=values)
        elif number == 2:
            caption = message("A leaf that asks a question of its own becomes an internal node: {rule}.")
            board.step("node-{number}", caption, motion=2, rest=0.8, number=number, values=values)
        else:
            board.step(
                "node-{number}", message("Next: {rule}."), motion=1.4, rest=0.8, number=number, values=values
            )


def _searched_splits(board: Storyboard, lesson: Lesson, words: Words) -> None:
    """The first two nodes get a step to search and a step to split; later ones do both in one."""
    sweeping, is_tie_explained = 2.6 * min(len(lesson.dataset.features), 2), False
    for number, split, values in _nodes(board, lesson, words):
        tie = None
        if split.tied and lesson.dataset.texts:
            tie = message("That was a tie; ties go to the first feature, then the first cut tried.")
        elif split.tied:
            tie = message("That was a tie; ties go to the first feature, then the lowest threshold.")
        if number == 1:
            board.step("root-scan", _search(lesson), motion=sweeping, values=values)
            caption = message(
                "The winner is {rule}. Growth is greedy: take the best split now, never look ahead."
            )
            board.step("root", caption, tie, motion=2.4, values=values)
        elif number == 2:
            caption = message("A node with no split is a leaf. Search again in this one: just its {rows}.")
            board.step("node-{number}-scan", caption, motion=0.75 * sweeping, number=number, values=values)
            caption = message("Here {rule} wins, and the leaf becomes an internal node.")
            board.step("node-{number}", caption, tie, motion=2, number=number, values=values)
        else:
            caption = message("Among these {rows}, {rule} wins.")
            if split.tied and is_tie_explained:
                caption, tie = message("Among these {rows}, {rule} wins (a tie)."), None
            motion = 3.6 if number == 3 else 2.4
            board.step("node-{number}", caption, tie, motion=motion, rest=0.7, number=number, values=values)
        is_tie_explained |= split.tied


def _search(lesson: Lesson) -> str:
    is_restricted, has_rivals = lesson.growth.min_samples_leaf > 1, len(lesson.dataset.features) > 1
    if not lesson.dataset.asks_only_thresholds:
        return message("Find the best question on each feature: the one with the lowest weighted {impurity}.")
    if is_restricted and has_rivals:
        return message(
            "Try every allowed threshold on every feature, and score each by its weighted {impurity}."
        )
    if is_restricted:
        return message("Try every allowed threshold, and score each by its weighted {impurity}.")
    if has_rivals:
        return message("Try every threshold on every feature, and score each by its weighted {impurity}.")
    return message("Try every threshold, and score each by its weighted {impurity}.")


def _why_stopped(lesson: Lesson) -> str | None:
    if lesson.dataset.model:
        return None
    if lesson.stops == [Stop.TOO_DEEP]:
        return message("It stopped at the depth limit.")
    reasons = listed((_STOPS[stop] for stop in lesson.stops), "or")
    return message("It stopped because every leaf {reasons}.", reasons=reasons)
