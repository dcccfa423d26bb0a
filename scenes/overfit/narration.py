"""What is said in each step of `overfit`."""

from splitviz.story import Speech, moving
from splitviz.text import counts
from splitviz.text.messages import message
from splitviz.text.rounding import about, about_each

from .lesson import Lesson
from .terms import ARRIVED, MEASURING, TESTED, Terms


def split() -> Speech:
    return [
        moving(message("How many questions should we let a decision tree ask?"), ARRIVED),
        message("A tree is only useful if it predicts well on rows that it has never seen."),
        moving(
            message("So we deal our rows into three sets, and the tree learns only from the training set.")
        ),
        message("The validation set stands in for new rows while we compare trees."),
        message("The test set stays locked away until the very end."),
    ]


def shallow(lesson: Lesson, terms: Terms) -> Speech:
    first = lesson.first
    train, validation = about_each(terms.error(first.train), terms.error(first.validation))
    depth = message(
        "A tree’s depth is the most questions it asks before it reaches a leaf, where it predicts."
    )
    leaves, dataset = counts.leaves(first.leaves), lesson.dataset
    size = message("Our first tree has depth {first}, and just {leaves}.", leaves=leaves)
    if dataset.fits_a_map and len(dataset.features) == 1 and not dataset.classes:
        size = message(
            "The line shows what our first tree predicts, with depth {first} and just {leaves}.",
            leaves=leaves,
        )
    scores = message(
        "That comes to {train} on the training rows, and {validation} on the validation rows.",
        train=train,
        validation=validation,
    )
    return [
        moving(depth, MEASURING),
        size,
        _how_to_score(lesson),
        moving(scores),
    ]


def deeper(lesson: Lesson, terms: Terms) -> Speech:
    before, after = about_each(terms.error(lesson.first.validation), terms.error(lesson.best.validation))
    question = message("What do you expect the two errors to do if we go deeper still?")
    return [
        moving(message("Each extra level lets the leaves split again, so the tree can follow finer detail.")),
        message("The chart tracks both errors as the depth grows, and lower is better."),
        message(
            "The validation error was {before}, and has fallen to {after}, so the extra splits seem to help.",
            before=before,
            after=after,
        ),
        question if lesson.best is not lesson.last else None,
    ]


def too_deep(lesson: Lesson, terms: Terms) -> Speech:
    last = lesson.last
    _, validation = about_each(terms.error(lesson.best.validation), terms.error(last.validation))
    verdict = message(
        "The validation error ends at {value}, so the extra splits bring no gain on unseen rows.",
        value=validation,
    )
    if lesson.turns_up:
        verdict = message(
            "But the validation error climbs to {value}, "
            "because the extra splits fit noise that new rows do not share.",
            value=validation,
        )
    return [
        moving(
            message(
                "Watch the two curves as the leaves multiply, with fewer and fewer training rows in each."
            )
        ),
        message(
            "At depth {deepest}, the tree has {leaves}, and its training error is {value}.",
            leaves=counts.leaves(last.leaves),
            value=about(terms.error(last.train)),
        ),
        verdict,
        message("So which depth would you choose?"),
    ]


def choose(lesson: Lesson) -> Speech:
    return [
        moving(message("We go by the validation curve, and take its lowest point, marked with a star.")),
        message("That is depth {best}, with {leaves}.", leaves=counts.leaves(lesson.best.leaves)),
        message("Training error would be a poor guide, since it rewards a tree for memorising its own rows."),
        message("Now, is the winner’s validation error a fair forecast for new data?"),
    ]


def test(lesson: Lesson, terms: Terms) -> Speech:
    tested, validation = about_each(terms.error(lesson.test_error), terms.error(lesson.best.validation))
    ending = message("That is the figure to report, and we must not go back and tune the tree to improve it.")
    if lesson.fails_test:
        ending = message(
            "That is not clearly better than asking no questions at all, so be wary of this tree."
        )
    scores = message(
        "The validation error was {validation}, and the test error is {test}.",
        test=tested,
        validation=validation,
    )
    return [
        message("Not quite: we picked this tree for doing well on those very rows, perhaps partly by luck."),
        moving(message("The test rows played no part in any choice, so they give a fair estimate."), TESTED),
        moving(scores),
        ending,
    ]


def compare(lesson: Lesson) -> Speech:
    underfit = message("The shallowest tree underfits: it is too simple, even for its own training rows.")
    overfit = message(
        "A tree overfits when it learns details of its training rows that do not hold for new ones."
    )
    if lesson.ends_overfit:
        overfit = message(
            "The deepest tree overfits: it learns details of its training rows that do not hold for new ones."
        )
    return [
        underfit if lesson.starts_underfit else None,
        overfit,
        message("The best depth depends on the data, so find it afresh for each new table."),
        message("Remember: learn on the training rows, choose on the validation rows, and test only once."),
    ]


def _how_to_score(lesson: Lesson) -> str:
    if not lesson.dataset.classes:
        return message(
            "We score it by mean squared error: square how far off each prediction is, and take the mean."
        )
    if lesson.growth.balanced:
        return message(
            "To measure its error, we find the share of each class that it gets wrong, and take the mean."
        )
    return message("To measure its error, we find the share of rows that it puts in the wrong class.")
