"""The steps of `permute`."""

from splitviz.story import Step, Storyboard
from splitviz.text import counts
from splitviz.text.messages import Values, listed, message, plural, sentences
from splitviz.text.numbers import whole

from . import narration
from .lesson import Lesson
from .terms import Terms

_MOST_NAMED = 2


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    board = Storyboard(_values(lesson, terms))
    if lesson.noise is not None:
        caption = message("Add a column of pure noise: random numbers that say nothing about {y}.")
        board.step("noise", caption, motion=3, rest=1.5)
        board.say(*narration.noise())
    board.step("credit", _crediting(lesson), _credited(lesson), motion=2, rest=3)
    board.say(*narration.credit(lesson, terms))
    luck = message("More values offer more cuts, and some fit the training rows by luck.")
    board.step("why", _values_on_offer(lesson), luck, motion=3, rest=3)
    board.say(*narration.why(lesson))
    board.step("score", _testing(lesson), _score(lesson), motion=2, rest=3)
    board.say(*narration.score(lesson, terms))
    caption = message(
        "Shuffle {column} among these rows, and leave the rest alone. That breaks any link to {y}."
    )
    board.step("shuffle", caption, motion=5.5, rest=1)
    board.say(*narration.shuffle())
    board.step("drop", _drop(lesson), motion=4, rest=2.5)
    board.say(*narration.drop(lesson, terms))
    board.step("repeats", _repeats(lesson), motion=5.5 if lesson.repeats > 1 else 3, rest=1.8)
    board.say(*narration.repeats(lesson, terms))
    board.step("compare", message("Do that for every column."), _verdict(lesson, terms), motion=3.5, rest=3.5)
    board.say(*narration.compare(lesson, terms))
    if lesson.pair and lesson.pair.is_strong:
        caption = message(
            "One catch: {first} and {second} have a correlation of {correlation}. "
            "Shuffled alone, they cost {first_drop} and {second_drop}."
        )
        board.step("pair", caption, motion=3, rest=2.5)
        board.say(*narration.pair(is_strong=True))
        board.step("together", _together(lesson), motion=2.5, rest=3)
        board.say(*narration.together(lesson, terms))
    elif lesson.pair:
        caption = message(
            "Correlated columns can cover for each other. "
            "Here the closest numeric ones, {first} and {second}, have a correlation of only {correlation}."
        )
        board.step("pair", caption, motion=3, rest=3)
        board.say(*narration.pair(is_strong=False))
    caption = message(
        "Credit earned in training can mislead. "
        "Shuffle columns in held-out rows instead, and correlated ones together."
    )
    board.step("result", caption, motion=1, rest=4)
    board.say(*narration.result())
    return board.steps


def _values(lesson: Lesson, terms: Terms) -> Values:
    score = terms.score
    values = {
        "y": terms.words.target_name,
        "rows": counts.rows(len(lesson.scored)),
        "trees": counts.trees(len(lesson.subject.trees)),
        "score": terms.score_name,
        "baseline": score(lesson.baseline),
        "column": terms.name(lesson.focus),
        "shuffled": score(lesson.scores[1]),
        "repeats": plural("{n} shuffle", "{n} shuffles", lesson.repeats),
        "mean": score(lesson.means[lesson.focus]),
        "std": score(lesson.stds[lesson.focus]),
        "top": listed(map(terms.name, lesson.most_credited), most=_MOST_NAMED),
        "top_importance": terms.credit(lesson.credits.max()),
        "costliest": terms.name(lesson.costliest),
    }
    for role, feature in (("noise", lesson.noise), ("rival", lesson.rival)):
        if feature is not None:
            values[role] = terms.name(feature)
            values[f"{role}_importance"] = terms.credit(lesson.credits[feature])
            values[f"{role}_values"] = whole(len(lesson.values[feature]))
            values[f"{role}_drop"] = score(lesson.means[feature])
    if lesson.pair:
        values |= zip(("first", "second"), map(terms.name, lesson.pair.features), strict=True)
        values |= zip(("first_drop", "second_drop", "together"), map(score, lesson.pair_drops), strict=True)
        values["correlation"] = terms.correlation
    return values


def _crediting(lesson: Lesson) -> str:
    if lesson.noise is not None:
        return message("Grow {trees}, and credit each column with the impurity that its splits remove.")
    if lesson.subject.kind == "gain":
        return message("Credit each column with its splits’ total gain: how far they cut the training loss.")
    return message("Credit each column with the impurity that its splits remove.")


def _credited(lesson: Lesson) -> str:
    if not lesson.credits.any():
        return message("Here none earns any.")
    if lesson.noise is None:
        return message("The largest share, {top_importance}, goes to {top}.")
    if lesson.rival is not None:
        return message(
            "The noise gets {noise_importance} of the credit, and {rival} only {rival_importance}."
        )
    if lesson.credits[lesson.noise]:
        return message("Here no column gets less than the noise, yet it still gets {noise_importance}.")
    return message("Here the noise gets none.")


def _values_on_offer(lesson: Lesson) -> str:
    if lesson.noise is None:
        return message("Such credit can mislead.")
    if lesson.rival_has_fewer_cuts:
        return message("The noise has {noise_values} different values, and {rival} has {rival_values}.")
    return message("The noise has {noise_values} different values.")


def _testing(lesson: Lesson) -> str:
    if lesson.subject.trained is None:
        return message("So score the model on {rows}, which should be ones that it never saw.")
    return message("So score the forest on {rows} that it never saw.")


def _score(lesson: Lesson) -> str:
    if lesson.has_no_spread:
        return message("They all have the same {y}, so R² can tell little: it counts as {baseline}.")
    if lesson.dataset.classes:
        score = message("Its accuracy, the share that it gets right, is {baseline}.")
    else:
        score = message("Its R² is {baseline}, where 1 is perfect and 0 is as good as the mean.")
    if lesson.beats_a_guess:
        return score
    return sentences(score, message("One fixed guess does no worse, so shuffling can tell little."))


def _drop(lesson: Lesson) -> str:
    if lesson.first_drop > 0:
        return message(
            "The same model predicts again, and {score} falls from {baseline} to {shuffled}. "
            "The model relied on that column."
        )
    if lesson.first_drop < 0:
        return message(
            "The same model predicts again, and this time {score} rises from {baseline} to {shuffled}. "
            "That is a drop below 0."
        )
    return message("The same model predicts again, and this time {score} stays at {baseline}: no drop.")


def _repeats(lesson: Lesson) -> str:
    if lesson.repeats == 1:
        return message(
            "From just one shuffle, its permutation importance is {mean}. More would show a spread."
        )
    return message(
        "Repeat. The mean drop over {repeats} is its permutation importance: "
        "{mean}, with a standard deviation of {std}."
    )


def _verdict(lesson: Lesson, terms: Terms) -> str:
    if lesson.rival_wins:
        return message(
            "Lucky cuts do not help on new rows. "
            "Now {rival} ranks above the noise: {rival_drop} against {noise_drop}."
        )
    if lesson.rival_leads:
        return message(
            "Shuffling {rival} costs {rival_drop}, not clearly more than the noise’s {noise_drop}, "
            "which is mere chance."
        )
    if lesson.rival is not None:
        return message(
            "Shuffling {rival} costs {rival_drop}, no more than the noise’s {noise_drop}, "
            "which is mere chance."
        )
    if lesson.costs_nothing:
        leading = message("On average, none of them lowers the score.")
    elif lesson.costliest in lesson.most_credited:
        leading = message("Both rankings put {costliest} first.")
    else:
        leading = message("Credit puts {top} first, but shuffling {costliest} costs more.")
    if lesson.noise is not None:
        return sentences(message("Shuffling the noise costs {noise_drop}."), leading)
    if lesson.slipper is None:
        return leading
    slip = message(
        "But {column} slips from place {before} to {after}.",
        column=terms.name(lesson.slipper),
        before=whole(lesson.credit_ranks[lesson.slipper]),
        after=whole(lesson.drop_ranks[lesson.slipper]),
    )
    return sentences(leading, slip)


def _together(lesson: Lesson) -> str:
    if lesson.pair_covers:
        return message(
            "Shuffled together they cost {together}, more than those two added up. "
            "Each was covering for the other."
        )
    return message(
        "Shuffled together they cost {together}: here, no clear sign that they cover for each other."
    )
