"""The steps of `grow`."""

from collections.abc import Iterator

from splitviz.engine import Split
from splitviz.story import Step, Storyboard
from splitviz.text.messages import Values, listed, message, message_in, plural, sentences
from splitviz.text.numbers import whole
from splitviz.words.common import THRESHOLD, class_tie, split_ties
from splitviz.words.table import Words

from . import narration
from .lesson import Lesson, Stop

_STOPS = {
    Stop.PURE: message_in("every leaf …", "is pure"),
    Stop.TOO_SMALL: message_in("every leaf …", "is too small to split"),
    Stop.ROWS_ALIKE: message_in("every leaf …", "has rows that no cut can part"),
    Stop.NO_ROOM: message_in("every leaf …", "has no cut with enough rows on each side"),
    Stop.TOO_DEEP: message_in("every leaf …", "is at the depth limit"),
    Stop.TOO_COSTLY: message_in("every leaf …", "would gain less than α for each leaf it added"),
    Stop.ENOUGH_LEAVES: message_in("every leaf …", "would pass the limit on leaves"),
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
    start: str
    if dataset.model and dataset.model.steps_in:
        start = message("A tree starts as one node, the root, with {rows}. There its step is {prediction}.")
    elif dataset.model_stands_apart:
        start = message(
            "A tree starts as one node, the root, with {rows}. There the model predicts {prediction}."
        )
    else:
        start = sentences(
            message("A tree starts as one node, the root, with {rows}."), _first_guess(lesson, words)
        )
    board.step("data", start, class_tie(tree.root.group), motion=1.6)
    board.say(*narration.data(lesson, words))
    if dataset.model:
        _replayed_splits(board, lesson, words)
    else:
        _searched_splits(board, lesson, words)
    if lesson.later_branches:
        more = message("And so on, best first: {splits}.")
        board.step(
            "deeper",
            more if lesson.is_best_first else message("And so on, level by level: {splits}."),
            split_ties(lesson.later_ties, bool(dataset.texts)),
            motion=min(1 + 1.5 * lesson.wave_count, 7),
            values=board.values
            | {"splits": plural("{n} more split", "{n} more splits", len(lesson.later_branches))},
        )
        board.say(*narration.deeper())
    board.say(narration.when_to_stop(lesson))
    size = plural(
        "The whole tree has {n} leaf, and a depth of {depth}.",
        "The whole tree has {n} leaves, and a depth of {depth}.",
        len(tree.leaves),
    )
    if dataset.fits_a_map:
        board.step("tree", size, _why_stopped(lesson), rest=5)
        board.say(*narration.tree(lesson))
        regions = message("Each leaf is one region, R1 to R{leaves}, with one prediction for all of it.")
        board.step("regions", regions, _tied_leaves(lesson), motion=1.2, rest=3)
        board.say(*narration.regions(lesson, words))
    else:
        board.step("tree", size, _why_stopped(lesson), _tied_leaves(lesson), motion=0.5, rest=5)
        board.say(*narration.tree(lesson))
    board.say(narration.moral(lesson))
    return board.steps


def _first_guess(lesson: Lesson, words: Words) -> str:
    if lesson.growth.balanced:
        return message("It predicts {prediction}.")
    if lesson.dataset.classes:
        return message("It predicts their commonest class: {prediction}.")
    if words.by_median:
        return message("It predicts their median: {prediction}.")
    return message("It predicts their mean: {prediction}.")


def _nodes(board: Storyboard, lesson: Lesson, words: Words) -> Iterator[tuple[int, Split, Values]]:
    """The first branches, numbered from 1, each with its own rows and rule among the values."""
    for number, node in enumerate(lesson.first_branches, 1):
        assert node.split
        rows = lesson.dataset.count(lesson.dataset.rows_at(node).n)
        values = {"rows": rows, "rule": words.rule_at(lesson.tree, node).text}
        if node.depth == 1:
            values["condition"] = words.condition(lesson.tree, node).text
        yield number, node.split, board.values | values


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
        board.say(*(narration.replayed_root(lesson) if number == 1 else narration.replayed(number)))


def _searched_splits(board: Storyboard, lesson: Lesson, words: Words) -> None:
    """The first two nodes get a step to search and a step to split; later ones do both in one."""
    features, is_tie_explained = len(lesson.dataset.features), False
    sweeping = 2.6 * features if lesson.dataset.fits_a_map else 1.7 * min(features, 5)
    handle = "" if lesson.ranks_features else THRESHOLD
    for number, split, values in _nodes(board, lesson, words):
        tie = None
        if split.tied and lesson.dataset.texts:
            tie = message("That was a tie; ties go to the first feature, then the first cut tried.")
        elif split.tied:
            tie = message("That was a tie; ties go to the first feature, then the lowest threshold.")
        if number == 1:
            board.step("root-scan", _search(lesson), motion=sweeping, values=values)
            board.say(*narration.root_search(lesson))
            board.drag(handle)
            winner = (
                message("The winner is {rule}: it gains the most.")
                if lesson.ranks_features
                else message("The winner is {rule}.")
            )
            greedy = message("Growth is greedy: take the best split now, never look ahead.")
            board.step("root", winner, greedy, tie, motion=3, values=values)
            board.say(*narration.root(lesson, words))
        elif number == 2:
            leaf = message("A node with no split is a leaf.")
            board.step(
                "node-{number}-scan", leaf, _again(lesson), motion=sweeping, number=number, values=values
            )
            board.say(*narration.second_search(lesson))
            board.drag(handle)
            caption = message("Here the winner is {rule}, and the leaf becomes an internal node.")
            board.step("node-{number}", caption, tie, motion=2.6, number=number, values=values)
            board.say(*narration.second(lesson, words))
        else:
            caption = message("Among these {rows}, the winner is {rule}.")
            if split.tied and is_tie_explained:
                caption, tie = message("Among these {rows}, the winner is {rule} (a tie)."), None
            motion = 4.2 if number == 3 else 3
            board.step("node-{number}", caption, tie, motion=motion, rest=0.7, number=number, values=values)
            board.say(*narration.later(number))
        is_tie_explained |= split.tied


def _again(lesson: Lesson) -> str:
    if lesson.is_best_first and not lesson.growth.ccp_alpha:
        return message("Next is the one whose split helps the tree most: the {rows} where {condition}.")
    return message("Search again in this one: just the {rows} where {condition}.")


def _search(lesson: Lesson) -> str:
    is_restricted, has_rivals = lesson.growth.min_samples_leaf > 1, len(lesson.dataset.features) > 1
    if lesson.ranks_features:
        meaning = message("The more a node’s rows differ in {y}, the higher its {impurity}.")
        return sentences(
            meaning, message("Find each feature’s best question: its gain is the fall in {impurity}.")
        )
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
    if lesson.stops == [Stop.ENOUGH_LEAVES]:
        return message("It stopped at the limit on leaves.")
    reasons = listed((_STOPS[stop] for stop in lesson.stops), "or")
    return message("It stopped because every leaf {reasons}.", reasons=reasons)


def _tied_leaves(lesson: Lesson) -> str | None:
    if not lesson.tied_leaves:
        return None
    names = listed((f"R{number}" for number in lesson.tied_leaves), most=2)
    return message("In {names} the counts tie, so the first in the key is taken.", names=names)
