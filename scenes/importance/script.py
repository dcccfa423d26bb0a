"""The steps of `importance`."""

from splitviz.story import Step, Storyboard
from splitviz.text import counts
from splitviz.text.messages import message, sentences
from splitviz.text.numbers import whole
from splitviz.words.common import split_ties, tree_name

from . import narration
from .ensemble_script import combining, idle, library, spread
from .lesson import WORKED_SPLITS, Lesson
from .terms import Terms


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    ensemble = lesson.ensemble
    board = Storyboard(
        {
            "y": terms.target_name,
            "features": counts.features(len(lesson.importances)),
            "impurity": terms.words.impurity_name,
            "splits": counts.splits(len(lesson.removed)),
            "top": terms.named(lesson.leaders),
            "top_importance": terms.share(float(lesson.importances.max())),
            "trees": counts.trees(len(ensemble.trees) if ensemble else 1),
            "first_tree": tree_name(ensemble.first if ensemble else 0),
            "kind": terms.importance_name,
        }
    )
    board.step("start", _start(lesson, terms), motion=1)
    board.say(*narration.start(lesson))
    _splits(board, lesson, terms)
    if lesson.combined:
        combining(board, lesson.combined, terms)
    board.step("scaled", _scaled(lesson), motion=2.2, rest=2.5)
    board.say(*narration.scaled(lesson, terms))
    if lesson.averaged:
        spread(board, lesson.averaged, lesson.leaders[0], terms)
    if lesson.coefficients:
        board.step("coefficients", _order(lesson), motion=2, rest=3.5)
        board.say(*narration.coefficients(lesson))
    board.say(narration.question_of_uses())
    _uses(board, lesson, terms)
    if lesson.library_leaders:
        library(board, lesson, terms)
    board.say(narration.closing())
    return board.steps


def _start(lesson: Lesson, terms: Terms) -> str:
    if lesson.booster:
        fits = message("Here {first_tree} fits the residuals: {y} less the prediction so far.")
        if lesson.dataset.classes:
            fits = message(
                "Here {first_tree} fits the residuals: 1 if {name}, else 0, less the chance so far.",
                name=terms.class_name(lesson.booster.first_class),
            )
        return sentences(message("A boosted model of {trees} predicts {y}."), fits)
    if not lesson.ensemble:
        return message("A tree will predict {y} from {features}. None has any credit yet.")
    forest = message("A forest of {trees} predicts {y} from {features}.")
    if lesson.drawn.resample is None:
        return sentences(forest, message("We start with {first_tree}."))
    return sentences(forest, message("We start with {first_tree}, on rows drawn at random, with repeats."))


def _splits(board: Storyboard, lesson: Lesson, terms: Terms) -> None:
    first = message(
        "The first split, on {feature}, lowers {total} by {removed}. That goes to its bar.",
        total=terms.total_name,
    )
    second = message("The next, on {feature}, removes {removed} more.")
    rest = message("So on for all {splits}: each adds what it removes to its feature’s bar.")
    if lesson.kind == "gain":
        first = message("The first split, on {feature}, has a gain of {removed}. That goes to its bar.")
        second = message("The next, on {feature}, gains {removed}.")
        rest = message("So on for all {splits}: each adds its gain to its feature’s bar.")
    elif lesson.booster:
        first = message(
            "The first split, on {feature}, lowers the residuals’ impurity by {removed}. "
            "That goes to its bar."
        )
    splits = len(lesson.removed)
    pace, longest = (4, 5) if lesson.combined else (5, 11)  # seconds; the other trees need their time too
    for index, caption in enumerate((first, second)[:splits]):
        own = {
            "feature": terms.words.name(int(lesson.split_features[index])),
            "removed": terms.amount(lesson.removed[index]),
        }
        board.step(
            "split-{number}", caption, motion=pace, rest=1.2, number=index + 1, values=board.values | own
        )
        board.say(*(narration.second_split if index else narration.first_split)(lesson, terms))
    if splits > WORKED_SPLITS:
        ties = split_ties(lesson.ties, bool(lesson.dataset.texts))
        board.step("all-splits", rest, ties, motion=min(1.5 * splits, longest))
        board.say(*narration.all_splits())


def _scaled(lesson: Lesson) -> str:
    if not lesson.importances.any():
        return message("No split removed any impurity, so every importance is 0.")
    scaled: str = message("Scaled to sum to 1, these are the importances.")
    if lesson.averaged:
        scaled = message("These averages are the forest’s impurity importances.")
    elif lesson.kind == "gain":
        scaled = message("Scaled to sum to 1, these totals are the gain importances.")
    elif lesson.ensemble:
        scaled = message("Scaled to sum to 1, these totals are the impurity importances.")
    if lesson.ensemble and not lesson.combined:
        scaled = sentences(idle(lesson.ensemble), scaled)
    if len(lesson.leaders) > 1:
        return sentences(scaled, message("Tied for the lead are {top}: {top_importance}."))
    return sentences(scaled, message("The largest is {top}: {top_importance}."))


def _uses(board: Storyboard, lesson: Lesson, terms: Terms) -> None:
    caption, own = (
        message("Importance is not a count of uses: it adds up what a feature’s splits remove."),
        {},
    )
    if lesson.kind == "gain":
        caption = message("Importance is not a count of uses: it adds up the gains of a feature’s splits.")
    if lesson.counterexample:
        more, less = lesson.counterexample
        caption = message(
            "Importance is not a count of uses: {more} has {more_uses} and {less} has {less_uses}, "
            "yet {more} matters more."
        )
        own = {
            "more": terms.words.name(more),
            "less": terms.words.name(less),
            "more_uses": counts.splits(int(lesson.uses[more])),
            "less_uses": whole(lesson.uses[less]),
        }
    board.step("uses", caption, motion=2, rest=3.5, values=board.values | own)
    board.say(*narration.uses(lesson))


def _order(lesson: Lesson) -> str:
    if not lesson.out_of_order:
        return message(
            "The more a feature moves {y}, the more important it comes out. Here the order is exactly right."
        )
    tally = {"right": whole(lesson.in_order), "pairs": whole(len(lesson.true_order))}
    if lesson.is_broadly_right:
        return message(
            "The more a feature moves {y}, the more important it comes out: broadly, not exactly. "
            "Here {right} of {pairs} pairs are in the right order.",
            **tally,
        )
    return message(
        "Here importance is a poor guide to how much a feature moves {y}: "
        "only {right} of {pairs} pairs are in the right order.",
        **tally,
    )
