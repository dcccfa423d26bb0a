"""What is said in each step of `missing`."""

from splitviz.engine import Cut
from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.text.rounding import about, about_each

from .lesson import Lesson, Trial, Way, gap_leaf, gap_side
from .terms import Levels, Terms


def data(lesson: Lesson) -> Speech:
    said: Speech = [
        moving(message("What can a decision tree do when a value is missing?")),
        message("A tree asks each row a question about a column, and sends it left or right."),
        message("A row with no value for {x} cannot answer, and we call that a gap."),
    ]
    if not lesson.has_gaps:
        return [*said, message("Every row here has a value, but the tree still needs a plan for the future.")]
    return [
        *said,
        message("In this table, each question mark is a gap."),
        message("We could simply drop those rows, but what might go wrong?"),
    ]


def drop(lesson: Lesson, terms: Terms) -> Speech:
    dropping, levels = lesson.dropping, Levels(lesson.dropping, terms.words)
    kept, dropped = about_each(levels(dropping.rest), levels(dropping.gaps))
    loss = message("First, we lose data: out of {rows}, we would keep {kept}.", kept=whole(dropping.rest.n))
    return [
        moving(loss),
        message("Second, the rows that remain may not be typical, so compare the two heaps."),
        message(
            "The {level} is {kept} in the rows we keep, and {dropped} in the rows we drop.",
            kept=kept,
            dropped=dropped,
        ),
        message("The more the heaps differ, the more distorted a picture the tree would learn."),
    ]


def lane(lesson: Lesson) -> Speech:
    plot = moving(message("Let us plot {y} against {x}, using every row."))
    if not lesson.has_gaps:
        return [plot, message("A cut on this axis will divide the rows into a left side and a right side.")]
    clue = message("We have no clear evidence that they differ from the rest, but they still need a side.")
    if lesson.contrast.is_informative:
        clue = message("They differ from the rest by more than chance, so being missing tells us something.")
    return [
        plot,
        message("The rows with a gap wait together in the dotted lane, beside the axis."),
        clue,
        message("A cut on the axis divides the other rows into two sides, but which should the gaps join?"),
    ]


def trial(lesson: Lesson, terms: Terms, way: Way) -> Speech:
    """The first way to be tried also explains the score."""
    score = _score(lesson, terms, lesson.finalists[way])
    opening = moving(_opening(lesson, way), terms.return_share(way))
    result = message(
        "Sweeping the cut along draws a curve of scores, where lower is better, and the lowest is {value}.",
        value=score,
    )
    if way is Way.ALONE:
        result = message("That split scores {value}.", value=score)
    if terms.steps[way] == terms.first_step:
        recipe = message(
            "To score a cut, multiply each side’s figure by its share of the rows, and add the two."
        )
        return [opening, _impurity(lesson), recipe, moving(result)]
    if way is Way.ALONE:
        use = message("This pays off when being missing tells us more than the value itself.")
        return [opening, use, moving(result), message("So which way would you send the gaps?")]
    again = message(
        "We sweep the cut along again, counting the gaps on their new side, to draw a second curve."
    )
    return [
        opening,
        moving(again, terms.mark_share(way)),
        moving(message("Its lowest score is {value}.", value=score)),
    ]


def best(lesson: Lesson, terms: Terms) -> Speech:
    left, right = lesson.winner.cut.sides
    together = message("The tree looks for the lowest score, choosing the cut and the gaps’ side together.")
    choice = message("The chosen question sends a row left if {rule}, and right otherwise.")
    sizes = message(
        "That puts {left} on the left and {right} on the right, for a score of {value}.",
        left=lesson.dataset.count(left.n),
        right=whole(right.n),
        value=_score(lesson, terms, lesson.winner),
    )
    return [
        moving(together) if lesson.has_gaps else None,
        moving(choice),
        sizes,
        message("Now suppose a new row arrives with a gap: what will the tree predict?"),
    ]


def predict(lesson: Lesson, terms: Terms) -> Speech:
    way = _fallback()
    if lesson.has_gaps and gap_side(lesson.winner.cut) == 0:
        way = message("It follows the gaps that the tree met in training, down the left branch.")
    elif lesson.has_gaps:
        way = message("It follows the gaps that the tree met in training, down the right branch.")
    prediction = message(
        "The training rows on that side decide the prediction, which is {value}.",
        value=about(_prediction(terms, lesson.winner.cut)),
    )
    return [moving(way), prediction, message("Notice that we never had to invent a value for {x}.")]


def compare(lesson: Lesson, terms: Terms, blind: Cut) -> Speech:
    guess, learnt = about_each(_prediction(terms, blind), _prediction(terms, lesson.winner.cut))
    outcome = message("That gives {second}, where our first tree gave {first}.", second=guess, first=learnt)
    if guess == learnt:
        outcome = message("This time, both trees happen to predict {value}.", value=guess)
    return [
        message("For comparison, here is a second tree, trained only on the rows where {x} is known."),
        moving(_fallback()),
        outcome,
    ]


def closing(lesson: Lesson) -> str:
    if lesson.has_gaps:
        return message("Remember: keep the rows with gaps, try them on each side, and let the score decide.")
    return message("Remember: a tree can only learn where gaps belong if it meets some in training.")


def _score(lesson: Lesson, terms: Terms, cut: Trial) -> str:
    """Rounded only so far that the ways still sound different."""
    rivals = (cut, lesson.winner, *lesson.finalists.values())
    return about_each(*(terms.digits(each.candidate.score) for each in rivals))[0]


def _opening(lesson: Lesson, way: Way) -> str:
    if not lesson.has_gaps:
        return message("To find a good cut, we need a way to judge its two sides.")
    return {
        Way.LEFT: message("We let the data decide, starting with all the gaps on the left side."),
        Way.RIGHT: message("Now we try all the gaps together on the right side."),
        Way.ALONE: message("We can also ignore the values, and just separate the gaps from everything else."),
    }[way]


def _impurity(lesson: Lesson) -> str:
    if lesson.dataset.classes:
        return message(
            "For each side we find the {impurity}, which is low when its rows are mostly one class."
        )
    return message(
        "For each side we find the {impurity}, which is low when its rows have similar values of {y}."
    )


def _fallback() -> str:
    return message(
        "This tree has never met a gap, so it picks the side with more training rows, or the right in a tie."
    )


def _prediction(terms: Terms, cut: Cut) -> str:
    return terms.words.with_unit(gap_leaf(cut))
