"""The steps of `1d`."""

from splitviz.engine.subsets import Method
from splitviz.story import Step, Storyboard
from splitviz.text import counts
from splitviz.text.messages import Values, listed, message, plural, sentences
from splitviz.text.numbers import whole
from splitviz.words.common import THRESHOLD, all_thresholds, class_tie
from splitviz.words.table import Words

from . import narration
from .lesson import Lesson, Verdict
from .terms import Terms


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    board = Storyboard(_values(lesson, terms))
    task = message("Predict {y} from {x} with one question. Where would you cut?")
    if len(lesson.lineup.order) > 2:
        task = message("Predict {y} from {x} with one question. Its values have no order: which go together?")
    board.step("data", task, motion=1.5, rest=2)
    board.say(*narration.data(lesson, terms))
    if lesson.is_text:
        board.step("sort", _sorting(lesson, terms.words), motion=7, rest=2)
        board.say(*narration.sort(lesson, terms))
    board.step("no-split", _no_split(lesson, terms.words), class_tie(lesson.root), motion=2.2, rest=1.5)
    board.say(*narration.no_split(lesson, terms))
    board.step(
        "scan", _tries(lesson, terms), _scoring(lesson, terms.words), motion=terms.sweep.seconds, rest=0.5
    )
    board.say(*narration.scan(lesson, terms))
    board.drag(THRESHOLD)
    if lesson.is_weighted:
        lowest = message("The lowest weighted {impurity} is {score}, at {rule}.")
    else:
        lowest = message("The lowest {impurity} sum is {score}, at {rule}.")
    tie = message("It is a tie, so the lowest threshold wins.")
    if lesson.is_text:
        tie = message("It is a tie, so the first cut wins.")
    board.step("best", lowest, tie if lesson.tied else None, motion=1.4, rest=1.8)
    board.say(*narration.best(lesson, terms))
    if lesson.gains:
        result = message("One question, two leaves: {impurity} falls from {before} to {after}.")
    else:
        result = message("One question, two leaves: {impurity} stays at {after}.")
    board.step("result", result, motion=1, rest=2.3)
    board.say(*narration.result(lesson, terms))
    board.step("predict", _prediction(terms), class_tie(terms.new_leaf), motion=2)
    board.say(*narration.predict(terms))
    if lesson.entrants:
        board.step("compare", _guesses(lesson, terms), _cart(lesson), motion=1, rest=3)
        board.say(*narration.guesses(lesson, terms), *narration.cart(lesson))
    board.say(narration.closing())
    return board.steps


def grid_obstacle(lesson: Lesson) -> str | None:
    if not lesson.grid_is_to_blame:
        return None
    return message(
        "no cut on the grid leaves {rows} on each side ({option})",
        rows=counts.rows(lesson.growth.min_samples_leaf),
        option="--min-samples-leaf",
    )


def _values(lesson: Lesson, terms: Terms) -> Values:
    words, digits, root, best = terms.words, terms.digits, lesson.root, lesson.best
    values = {
        "x": words.short(lesson.dataset.features[0].label),
        "y": words.target_name,
        "rows": lesson.dataset.count(root.n),
        "impurity": words.impurity_name,
        "prediction": words.with_unit(root),
        "candidates": whole(len(lesson.scan)),
        "rule": terms.rule.text,
        "score": digits(best.score),
        "before": digits(root.impurity),
        "after": digits(lesson.error_after),
        "left": words.with_unit(best.left),
        "right": words.with_unit(best.right),
        "new": terms.new_text,
        "answer": terms.rule.answers[terms.new_side],
        "new_prediction": words.with_unit(terms.new_leaf),
    }
    if lesson.is_variant:
        values["cart_rule"] = terms.rules["CART"].text
    return values


def _sorting(lesson: Lesson, words: Words) -> str:
    if len(lesson.lineup.order) == 2:
        return message("With only two values there is only one cut: one value against the other.")
    match lesson.lineup.method:
        case Method.ONE_AT_A_TIME:
            return message(
                "One-hot encoding tries each value against all the rest. The best of them goes first."
            )
        case Method.EVERY_SUBSET:
            return message(
                "Here sorting could miss the best cut, so the tree tries every subset. "
                "The best one goes to the left."
            )
        case Method.SORTED_AS_A_GUESS:
            return message(
                "There are too many subsets to try, so sort the values. That may miss the best cut."
            )
    trick = message("The trick: sort the values by their mean {y}.")
    if lesson.dataset.classes:
        label = words.class_name(1, short=True)
        trick = message("The trick: sort the values by their share of {label}.", label=label)
    proven = message("The best cut then lies between two neighbours.") if lesson.is_weighted else None
    return sentences(trick, proven)


def _no_split(lesson: Lesson, words: Words) -> str:
    if lesson.dataset.classes:
        return message("With no split, the tree predicts the commonest class for all: {prediction}.")
    if words.by_median:
        return message("With no split, predict the median for all. Each stick is an error.")
    return message("With no split, predict the mean for all. Each stick is an error.")


def _tries(lesson: Lesson, terms: Terms) -> str:
    is_restricted = lesson.growth.min_samples_leaf > 1
    if lesson.is_text and len(lesson.scan) == 1:
        return message("Score this cut.")
    if lesson.is_text:
        return message("Now sweep as usual, and score each cut along the line.")
    if len(lesson.scan) > 2:
        tried = all_thresholds(len(lesson.scan), is_restricted)
    else:
        tried = message("each allowed threshold") if is_restricted else message("each threshold")
    if lesson.is_grid and terms.sweep.is_sampled:
        return message("Try {thresholds} on a grid (a sample is shown).", thresholds=tried)
    if lesson.is_grid:
        return message("Try {thresholds} on a grid.", thresholds=tried)
    if terms.sweep.is_sampled:
        return message("Try {thresholds} (a sample is shown).", thresholds=tried)
    return message("Try {thresholds}.", thresholds=tried)


def _scoring(lesson: Lesson, words: Words) -> str:
    if not lesson.is_weighted:
        return message("The score adds the two sides’ {impurity}, unweighted.")
    if lesson.dataset.classes:
        return message("Each side predicts its commonest class (shaded).")
    if words.by_median:
        return message("Each side predicts its median; the bigger side’s error counts more.")
    return message("Each side predicts its mean; the bigger side’s error counts more.")


def _prediction(terms: Terms) -> str:
    if terms.rule.kind == "threshold":
        return message(
            "A new point with {x} = {new} answers “{answer}”, so the tree predicts {new_prediction}."
        )
    if terms.new_side:
        return message("A new point with {x} = {new} goes right, so the tree predicts {new_prediction}.")
    return message("A new point with {x} = {new} goes left, so the tree predicts {new_prediction}.")


def _guesses(lesson: Lesson, terms: Terms) -> str | None:
    if not lesson.guesses:
        return None
    count, names = len(lesson.best_guesses), listed(guess.name for guess in lesson.best_guesses)
    theirs = terms.digits(lesson.best_guess_score)
    match lesson.verdict:
        case Verdict.BARRED:
            return plural(
                "Guess {names} beat every threshold that was tried, but left too few points on one side.",
                "Guesses {names} beat every threshold that was tried, but left too few points on one side.",
                count,
                names=names,
            )
        case Verdict.BEAT_THE_SCAN:
            return plural(
                "Guess {names} beat every threshold that was tried.",
                "Guesses {names} beat every threshold that was tried.",
                count,
                names=names,
            )
        case Verdict.HAD_NO_RIVAL:
            return plural(
                "Guess {names} had no rival: {rule} was the only question tried.",
                "Guesses {names} had no rival: {rule} was the only question tried.",
                count,
                names=names,
            )
        case Verdict.SAME_PARTITION:
            return plural(
                "Guess {names} parted the points as the best cut does, and scored the same.",
                "Guesses {names} parted the points as the best cut does, and scored the same.",
                count,
                names=names,
            )
        case Verdict.SAME_SCORE:
            return plural(
                "Guess {names} scored as well as the best cut.",
                "Guesses {names} scored as well as the best cut.",
                count,
                names=names,
            )
        case Verdict.WORSE if len(lesson.guesses) == 1:
            return message(
                "Guess {name} fell short: {theirs} against the best, {score}.", name=names, theirs=theirs
            )
        case Verdict.WORSE:
            return plural(
                "Guess {names} came closest: {theirs} against the best, {score}.",
                "Guesses {names} came closest: {theirs} against the best, {score}.",
                count,
                names=names,
                theirs=theirs,
            )


def _cart(lesson: Lesson) -> str | None:
    if not lesson.is_weighted:
        if lesson.cart_parts_alike:
            return message("CART weights each side by its size and picks {cart_rule}: the same partition.")
        return message("CART weights each side by its size and picks {cart_rule}: a different partition.")
    if lesson.is_grid:
        if lesson.cart_parts_alike:
            return message("CART tries every midpoint and picks {cart_rule}: the same partition.")
        return message("CART tries every midpoint and picks {cart_rule}: a different partition.")
    return None
