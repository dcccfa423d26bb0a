"""The steps of `adaboost`."""

from splitviz.story import Step, Storyboard
from splitviz.text.messages import Values, message, sentences
from splitviz.text.numbers import whole

from . import narration
from .lesson import Lesson, Worked, classes_of, question_of
from .terms import Terms, ratio, stumps

_SECONDS_A_QUICK_ROUND, _LEAST_QUICK, _MOST_QUICK = 0.34, 1.5, 10


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    board = Storyboard(_values(lesson, terms))
    board.step(
        "weights",
        message("AdaBoost starts every {row} with the same weight, {weight}."),
        motion=1.2,
        rest=1.5,
    )
    board.say(*narration.weights())
    for worked in lesson.slow_rounds:
        _round(board, lesson, terms, worked)
    if lesson.has_vote:
        board.step("ask", _ask(lesson), motion=3)
        board.say(*narration.ask(lesson, terms))
        board.step("vote", _vote(lesson), motion=3.5, rest=2)
        board.say(*narration.vote(lesson))
    if lesson.quick_rounds:
        motion = min(max(_SECONDS_A_QUICK_ROUND * lesson.quick_rounds, _LEAST_QUICK), _MOST_QUICK)
        again = message("On it goes: fit a stump, give it a say, and let its mistakes grow.")
        board.step("more", again, motion=motion, rest=0.3)
        board.say(*narration.more())
        board.drag(message("stumps"))
    board.step("result", _result(lesson), rest=4)
    board.say(*narration.result(lesson, terms))
    return board.steps


def _values(lesson: Lesson, terms: Terms) -> Values:
    dataset, errors = lesson.dataset, lesson.train_errors
    values = {
        "row": dataset.noun.one,
        "rows": dataset.count(len(dataset)),
        "weight": ratio(1, len(dataset)),
        "impurity": terms.words.impurity_name,
        "chance": terms.chance,
        "classes": whole(lesson.n_classes),
        "stumps": stumps(len(lesson.rounds)),
    }
    if errors:
        values |= {"first_error": terms.rate(errors[0]), "last_error": terms.rate(errors[-1])}
    if lesson.has_vote:
        values |= {
            "winner": terms.words.target_value(next(iter(lesson.ballots))),
            "vote_mistakes": whole(lesson.mistakes[len(lesson.slow_rounds)]),
        }
    return values


def _round(board: Storyboard, lesson: Lesson, terms: Terms, worked: Worked) -> None:
    yes, no = map(terms.words.target_value, classes_of(worked.stump))
    number = worked.number
    own = board.values | {
        "rule": terms.words.rule(question_of(worked.stump)).text,
        "yes": yes,
        "no": no,
        "mistakes": lesson.dataset.count(worked.mistakes),
        "error": terms.error(worked),
        "alpha": terms.alpha(worked),
    }
    board.step("stump-{number}", _stump(worked), motion=1.4, rest=1.2, number=number, values=own)
    board.say(*narration.stump(worked))
    board.step("error-{number}", _error(worked), motion=1.4, rest=1.4, number=number, values=own)
    board.say(*narration.error(worked))
    board.step("say-{number}", _say(lesson, worked), motion=1, rest=1.6, number=number, values=own)
    board.say(*narration.say(lesson, terms, worked))
    if worked.reweights:
        board.step("reweight-{number}", _reweight(worked), motion=1.8, rest=0.8, number=number, values=own)
        board.say(*narration.reweight(lesson, worked))


def _stump(worked: Worked) -> str:
    fit = message("Fit a stump, a tree with one question. By {impurity}, the best is {rule}.")
    if worked.number > 1:
        fit = message("The next stump heeds the new weights: {rule}.")
    tie = message("Another cut ties with it.") if worked.is_tied else None
    return sentences(fit, tie, message("Both of its leaves say {yes}.") if worked.says_one_class else None)


def _error(worked: Worked) -> str:
    if not worked.mistakes:
        return message("It makes no mistake, so its weighted error ε is 0.")
    if worked.number == 1:
        return message("It gets {mistakes} wrong, whose weight is its weighted error: ε = {error}.")
    return message("It gets {mistakes} wrong: ε = {error}.")


def _say(lesson: Lesson, worked: Worked) -> str:
    if not worked.mistakes:
        return message("With ε = 0, its say α in a vote is infinite: no other stump could outvote it.")
    if not worked.alpha:
        return message("A guess also gets {chance} wrong, so this stump has no say in a vote: α = 0.")
    if worked.number > 1:
        return message("That earns it a say of α = {alpha}.")
    earned = message("The lower ε, the more say it gets in the final vote: α = {alpha}.")
    if lesson.n_classes == 2:
        return earned
    return sentences(earned, message("With K = {classes} classes, ε need only be under {chance}."))


def _reweight(worked: Worked) -> str:
    if worked.number == 1:
        return message("Its mistakes grow until they hold {chance} of the weight. The rest shrink.")
    return message("Its mistakes grow in their turn.")


def _ask(lesson: Lesson) -> str:
    ask = message("For one {row}, each stump adds its say to the class that it picks.")
    if lesson.ballots_tie:
        return sentences(ask, message("The classes tie, so the first is taken."))
    return sentences(ask, message("The vote goes to {winner}."))


def _vote(lesson: Lesson) -> str:
    if not lesson.outdoes_a_stump:
        reach = message("So far, the vote does no more than one stump could.")
    elif lesson.dataset.fits_a_map:
        reach = message("The vote draws a boundary that no stump could.")
    else:
        reach = message("The vote sorts the rows as no stump could.")
    score = message("It gets all {rows} right.")
    if lesson.mistakes[len(lesson.slow_rounds)]:
        score = message("It gets {vote_mistakes} of the {rows} wrong.")
    shades = message("Weak colour means a close vote.") if lesson.dataset.fits_a_map else None
    return sentences(reach, score, shades)


def _result(lesson: Lesson) -> str:
    if lesson.model.is_perfect:
        return message("One stump gets all {rows} right. No mistake is left to grow, so boosting stops.")
    if not lesson.rounds:
        return message("No weight changes, so every later stump would be the same. Boosting cannot start.")
    stopped = None
    if lesson.model.refused:
        stopped = message("The next stump is no better than chance, so boosting stops.")
    if not lesson.has_vote:
        return sentences(message("With one stump, the training error is {last_error}."), stopped)
    first, last = lesson.mistakes[1], lesson.mistakes[-1]
    change = message("With {stumps}, the training error is still {last_error}, as with one.")
    if last < first and lesson.settles_at < len(lesson.rounds):
        change = message(
            "The training error falls from {first_error} to {last_error} with {enough}, "
            "and stays there up to {stumps}.",
            enough=stumps(lesson.settles_at),
        )
    elif last < first:
        change = message("With {stumps}, the training error falls from {first_error} to {last_error}.")
    elif last > first:
        change = message("With {stumps}, the training error rises from {first_error} to {last_error}.")
    return sentences(change, stopped)
