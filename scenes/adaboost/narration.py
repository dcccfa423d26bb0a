"""What is said in each step of `adaboost`."""

from math import exp

from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, percent, whole
from splitviz.text.rounding import about, about_each
from splitviz.words.boosting_narration import NEEDS_NEW_ROWS

from .lesson import Lesson, Worked
from .terms import DOTS_IN, FACTOR, GATHERED, Terms, in_figures, ratio

_TOTAL = Digits(-4, least=3)


def weights() -> Speech:
    return [
        moving(message("Can a team of very simple rules learn from its own mistakes?"), DOTS_IN),
        message("Each dot is one row of our table, and we want to predict its class."),
        moving(message("AdaBoost gives every row a weight, which says how much it matters.")),
        message("The weights always add up to 1, so each starts at {weight}."),
    ]


def stump(worked: Worked) -> Speech:
    if worked.number == 1:
        return [
            message("Our simple rule is a stump: a tree that asks just one question."),
            message("We take the question that best separates the classes: whether {rule}."),
            moving(message("Each side then predicts the class that has the most weight there.")),
            message("Does it make any mistakes?"),
        ]
    chosen = message("The second stump uses the new weights, so those mistakes count for more.")
    if worked.number > 2:
        chosen = message("The third stump uses the latest weights.")
    return [chosen, moving(message("It asks whether {rule}."))]


def error(worked: Worked) -> Speech:
    result = message("Here ε is {error}.")
    if worked.number > 2:
        return [moving(message("Once more, add up the weights of the mistakes.")), result]
    if worked.number == 2:
        return [
            moving(message("This one gets {mistakes} wrong, but what counts is the weight, not the number.")),
            result,
            message("Will this stump get more say than the first?"),
        ]
    found = message("Yes, it gets {mistakes} wrong.")
    if not worked.mistakes:
        found = message("No, it gets every row right.")
    return [
        moving(found, GATHERED),
        moving(message("The total weight of a stump’s mistakes is its weighted error, called ε.")),
        result,
    ]


def say(lesson: Lesson, terms: Terms, worked: Worked) -> Speech:
    if worked.number == 1:
        return _first_say(lesson, terms, worked)
    if worked.number > 2:
        lead = message("Put that error into the same formula.")
    elif worked.error < lesson.slow_rounds[0].error:
        lead = message("Yes, because its weighted error is lower.")
    else:
        lead = message("No, because its weighted error is no lower.")
    return [lead, moving(_earned(terms, worked))]


def _first_say(lesson: Lesson, terms: Terms, worked: Worked) -> Speech:
    others = lesson.n_classes - 1
    divide = message("Divide the weight it got right by the weight it got wrong.")
    if others > 1:
        divide = message(
            "Divide the weight it got right by the weight it got wrong, "
            "and multiply by {others}, the number of other classes.",
            others=whole(others),
        )
    result = _earned(terms, worked)
    if worked.mistakes:
        result = message(
            "Here the ratio is {ratio}, so α is {alpha}.",
            ratio=ratio(others * (len(lesson.dataset) - worked.mistakes), worked.mistakes),
            alpha=about(terms.alpha(worked)),
        )
    return [
        message("In the end the stumps will vote, and a better stump gets more say, called α."),
        divide,
        message("Then take the natural logarithm of that ratio, and halve it."),
        moving(result),
    ]


def _earned(terms: Terms, worked: Worked) -> str:
    if not worked.mistakes:
        return message("With nothing wrong to divide by, this stump’s say has no limit.")
    return message("Its say comes to {alpha}.", alpha=about(terms.alpha(worked)))


def reweight(lesson: Lesson, worked: Worked) -> Speech:
    if worked.number == 1:
        return _first_reweight(lesson, worked)
    if worked.number == 2:
        return [
            moving(message("Again we grow the mistakes, shrink the rest, and rescale.")),
            message(
                "As a check, the mistakes always end up with {share} of the weight.",
                share=about(percent(float(lesson.chance), tenths=True)),
            ),
        ]
    return [
        moving(message("Then we reweight once more.")),
        message("The largest dots are the rows our stumps found hardest."),
    ]


def _first_reweight(lesson: Lesson, worked: Worked) -> Speech:
    heavy, light = lesson.heavy_and_light
    return [
        message(
            "Now make each mistake matter more: multiply its weight by e to the power α, here {factor}.",
            factor=FACTOR(exp(worked.alpha)),
        ),
        message(
            "Multiply every other weight by e to the power minus α, here {factor}.",
            factor=FACTOR(exp(-worked.alpha)),
        ),
        moving(
            message(
                "To rescale, add up all the new weights, which gives {total}, and divide each by that total.",
                total=about_each(_TOTAL(worked.multiplied_total), _TOTAL(1))[0],
            )
        ),
        message(
            "Each mistake now weighs {heavy}, and each of the other rows only {light}.",
            heavy=in_figures(heavy),
            light=in_figures(light),
        ),
    ]


def ask(lesson: Lesson, terms: Terms) -> Speech:
    voters, total = len(lesson.slow_rounds), sum(next(iter(lesson.ballots.values())))
    verdict = message(
        "The largest total is {total}, so the prediction is {winner}.", total=terms.ballot(total)
    )
    if lesson.ballots_tie:
        verdict = message("The largest totals are equal, so we take the first class, {winner}.")
    return [
        message("To predict a row, such as the one in the square, we ask every stump."),
        moving(message("Each hands its whole say to the class that it predicts."), voters / (voters + 1)),
        moving(verdict),
    ]


def vote(lesson: Lesson) -> Speech:
    alone = lesson.dataset.count(lesson.mistakes[1])
    score = message("The first stump alone got {alone} wrong, but together they get none wrong.", alone=alone)
    if lesson.mistakes[len(lesson.slow_rounds)]:
        score = message(
            "The first stump alone got {alone} wrong, and together they get {vote_mistakes} wrong.",
            alone=alone,
        )
    return [moving(message("Now we hold that same vote for every row.")), score]


def more() -> Speech:
    return [
        message("Every further round repeats those steps, and adds one more voter."),
        message("On the chart, compare each stump’s own error with the error of the whole vote."),
    ]


def result(lesson: Lesson, terms: Terms) -> Speech:
    said: Speech = []
    if lesson.model.is_perfect:
        said.append(message("With no mistakes to learn from, this one stump is the whole model."))
    elif lesson.model.refused:
        said.append(message("The last stump we tried was no better than guessing, so it is left out."))
    if lesson.rounds:
        rate = about(terms.rate(lesson.train_errors[-1]))
        said += [
            message("With {stumps}, the error rate on these rows is {rate}.", rate=rate),
            NEEDS_NEW_ROWS,
        ]
    return [
        *said,
        message("Remember: mistakes gain weight for the next stump, and better stumps get more say."),
    ]
