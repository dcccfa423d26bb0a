"""What is said in each step of `limits`."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message, plural
from splitviz.text.rounding import about, about_each

from .lesson import Lesson
from .terms import ARRIVED, FOLLOWED, TWO_LEVELS, Terms

_ONE_LEVEL = TWO_LEVELS / 2


def xor() -> Speech:
    return [
        moving(message("What kinds of pattern does a decision tree find hard to learn?"), ARRIVED),
        message("In this first pattern opposite corners share a class, and its name is exclusive or."),
        message(
            "A tree cuts the plot in two, and scores the cut by Gini impurity: "
            "zero for unmixed sides, and one half for evenly mixed ones."
        ),
        moving(message("Watch that score as a cut sweeps along one feature, and then along the other.")),
        message("Both curves are flat, because every cut leaves an even mix on each side."),
    ]


def greedy(lesson: Lesson, terms: Terms) -> Speech:
    return [
        message("A tree is greedy: it takes whichever cut scores best right now, and never plans ahead."),
        moving(
            message(
                "With nothing to choose between them, it takes the first one that it tried, at the very edge."
            ),
            _ONE_LEVEL,
        ),
        moving(
            message(
                "After a second level of cuts it gets {error} wrong, hardly better than tossing a coin.",
                error=about(terms.rate(lesson.greedy_error)),
            )
        ),
        message("Where would you put the first cut, if you could plan one move ahead?"),
    ]


def solved() -> Speech:
    return [
        moving(message("Put it straight down the middle."), _ONE_LEVEL),
        message("On its own that gains nothing, since each half is still an even mix."),
        moving(message("But now one more cut in each half sorts every point correctly.")),
        message("So a small, perfect tree exists, and the greedy search walked straight past it."),
    ]


def diagonal() -> Speech:
    return [
        message("In the second pattern, the true boundary between the classes is the dashed line."),
        message("To follow that line, you would have to compare the two features with each other."),
        moving(
            message("But a tree asks about one feature at a time, so each cut is horizontal or vertical.")
        ),
        message("With only cuts like these, how could it get nearer to the line?"),
    ]


def staircase(lesson: Lesson, terms: Terms) -> Speech:
    first, last = lesson.stairs[0], lesson.stairs[-1]
    before, after = about_each(terms.rate(first.error), terms.rate(last.error))
    return [
        moving(message("It can cut again and again, and build a staircase out of ever smaller boxes."), 0.4),
        moving(
            message(
                "As the tree gets deeper, the curve tests it on new points, "
                "and its error goes from {before} to {after}.",
                before=before,
                after=after,
            )
        ),
        plural(
            "But it has taken {n} box, called a leaf, to imitate one straight line.",
            "But it has taken {n} boxes, called leaves, to imitate one straight line.",
            last.leaves,
        ),
        message("If we gave it the difference between the two features, a single cut would do."),
    ]


def trend() -> Speech:
    return [
        message("In the third pattern we predict a number, y, which rises steadily with x."),
        moving(message("Each leaf predicts the mean of its own points, so the prediction climbs in steps.")),
        message("Where there is data, those steps stay near the dashed trend."),
        message("Now try the tree’s questions yourself: what does it predict when x is {beyond}?"),
    ]


def beyond() -> Speech:
    return [
        moving(
            message("Every answer is no, so we join the points at the edge of the data, in the last leaf."),
            FOLLOWED,
        ),
        moving(message("That leaf still predicts {flat}, while the trend has climbed to {beyond}.")),
        message("Go further out and the error only grows, because the same leaf answers every time."),
        message("A tree can never predict more than the largest value that it learnt from."),
    ]


def summary() -> Speech:
    return [
        message("All three limits come straight from the way a tree is built."),
        message("Choosing one cut at a time makes it greedy, and one feature for each cut makes it boxy."),
        message("Giving each leaf one fixed answer makes it flat beyond its data."),
        message(
            "Remember to be wary of a tree when features only matter together, "
            "when a boundary slants, or when you forecast beyond your data."
        ),
    ]
