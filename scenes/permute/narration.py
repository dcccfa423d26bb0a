"""What is said in `permute`."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.text.rounding import about, about_each

from .lesson import Lesson
from .terms import DOTS_SHOWN, PLOTTED, PREDICTED, RANKED, REPEATED, SUMMED, Terms

_QUESTION = message("How can we tell which columns a model really relies on?")


def noise() -> Speech:
    return [
        _QUESTION,
        message("Each row is one example, and we want to predict the column {y} from the others."),
        moving(message("As a trap, we add a column of random numbers, which we call noise.")),
        message("How much importance does that column deserve?"),
    ]


def credit(lesson: Lesson, terms: Terms) -> Speech:
    usual = moving(
        message(
            "Each split in a tree asks about one column, "
            "which gets credit for fitting the training rows better."
        )
    )
    if lesson.noise is None:
        longest = about(terms.credit(lesson.credits.max()))
        return [
            _QUESTION,
            message("One common answer looks back at how the model was trained."),
            usual,
            message("Each bar is a column’s share of that credit, and the longest is {share}.", share=longest)
            if lesson.credits.any()
            else message("In this model no split improves the fit, so every bar is empty."),
        ]
    share = lesson.credits[lesson.noise]
    return [
        message("It deserves none, so let us see what it gets from a forest of decision trees."),
        usual,
        message(
            "The noise, which knows nothing, collects {share} of all the credit.",
            share=about(terms.credit(share)),
        )
        if share
        else message("This time the noise earns nothing, but we cannot count on that."),
        None if lesson.rival is None else message("It even beats {rival}, a real column."),
    ]


def why(lesson: Lesson) -> Speech:
    return [
        moving(message("To see how credit can mislead, look at how many different values each column has.")),
        message("A tree may cut between any two neighbouring numbers, so more values mean more tries."),
        message("The noise, with {noise_values} values, gets more tries than {rival}, with {rival_values}.")
        if lesson.rival_has_fewer_cuts
        else None,
        message("Given enough tries, some cut looks good by pure luck."),
    ]


def score(lesson: Lesson, terms: Terms) -> Speech:
    rows = message("Luck does not carry over to new data, so we test on {rows} held out from training.")
    if lesson.subject.trained is None:
        rows = message("Luck does not carry over to new data, so our test rows should be new to the model.")
    if lesson.dataset.classes:
        dots = message("The dots are those rows, and a cross marks a wrong prediction.")
        scored = message(
            "The model is right on {right} of {rows}, an accuracy of {baseline}.",
            right=whole(lesson.right(0)),
        )
    else:
        dots = message("The dots are those rows, and the nearer to the diagonal, the better the prediction.")
        scored = message(
            "Our score, R squared, is {value}: the share of squared error that we save "
            "compared with always guessing the mean.",
            value=about(terms.score(lesson.baseline)),
        )
    warning = None
    if lesson.has_no_spread:
        scored = message("These rows do not differ in {y}, so our score, R squared, means little here.")
    elif not lesson.beats_a_guess:
        warning = message("That is no better than one fixed guess, so treat what follows with care.")
    return [rows, moving(dots, DOTS_SHOWN), moving(scored), warning]


def shuffle() -> Speech:
    return [
        message("To test the column {column}, we take away its information, without training again."),
        moving(message("We shuffle its values like cards, and deal them back to the rows at random.")),
        message("If the model relies on this column, what should happen to the score?"),
    ]


def drop(lesson: Lesson, terms: Terms) -> Speech:
    worked = message(
        "Subtract the new score from the old: {baseline} minus {shuffled} gives a drop of {drop}.",
        drop=about(terms.score(lesson.drops[0])),
    )
    return [
        moving(
            message("The score should fall, so let us predict again, using the shuffled values."), PREDICTED
        ),
        moving(worked),
        message("The bigger the drop, the more the model relies on that column.")
        if lesson.first_drop > 0
        else message("A drop of zero or less gives no sign that the model needs this column."),
    ]


def repeats(lesson: Lesson, terms: Terms) -> Speech:
    several = message("One shuffle could be a fluke, so we do {repeats}, each with its own drop.")
    named = message(
        "Shuffling is also called permuting, so the average drop, {value}, "
        "is this column’s permutation importance.",
        value=about(terms.score(lesson.means[lesson.focus])),
    )
    is_repeated = lesson.repeats > 1
    return [
        moving(
            several if is_repeated else message("We shuffled only once, so this drop could be a fluke."),
            REPEATED,
        ),
        moving(named),
        message("The whisker at the end of its bar shows how much the drops vary.") if is_repeated else None,
        None if lesson.noise is None else message("What drop would you expect from shuffling the noise?"),
    ]


def compare(lesson: Lesson, terms: Terms) -> Speech:
    expected, tested = None, message("Now every column gets the same test, and we rank them by their drops.")
    if lesson.noise is not None:
        expected = message("Expect about zero, because the noise has no information to lose.")
        tested = message(
            "We test every column in turn, and the noise gets {value}.",
            value=about(terms.score(lesson.means[lesson.noise])),
        )
    if lesson.rival is None:
        verdict = message("No column has a larger drop than {costliest}.")
    elif lesson.rival_wins:
        verdict = message("This time {rival} comes out clearly above the noise.")
    else:
        verdict = message("Even this test cannot put {rival} clearly above the noise.")
    links = message("Follow the lines from each column’s old rank to its new one.")
    return [expected, moving(tested, RANKED), moving(links), verdict]


def pair(is_strong: bool) -> Speech:
    plotted = moving(
        message("Shuffling has a blind spot, so look at the plot of {first} and {second}."), PLOTTED
    )
    if not is_strong:
        weak = message(
            "No two numeric columns here are more correlated than these, and their link is not strong."
        )
        covering = message(
            "Correlated columns carry similar information, so when one is shuffled, "
            "the other may cover for it."
        )
        return [plotted, covering, moving(weak)]
    return [
        plotted,
        message("They are correlated, which means that one helps you to guess the other."),
        moving(message("When we shuffle just one, the other may cover for it, and keep the drop small.")),
        message("If so, will shuffling both cost more or less than their two drops added up?"),
    ]


def together(lesson: Lesson, terms: Terms) -> Speech:
    one, other, both = lesson.pair_drops
    summed, joint = about_each(terms.score(one + other), terms.score(both))
    return [
        message("Expect more, because when we shuffle both in the same order, neither can cover."),
        moving(message("Their separate drops add up to {value}.", value=summed), SUMMED),
        moving(message("Shuffled together, they give a drop of {value}.", value=joint)),
        message("So testing one at a time made this pair look less important than it is.")
        if lesson.pair_covers
        else message("That does not clearly show any covering, but it was worth checking."),
    ]


def result() -> Speech:
    return [
        moving(
            message(
                "Credit shows what the trees used in training, "
                "and shuffling shows what their predictions need."
            )
        ),
        message("Neither one proves cause and effect in the real world."),
        message(
            "Remember: score on new rows, shuffle a column, score again, and the drop is its importance."
        ),
    ]
