"""What is said in each step of `1d`."""

from splitviz.engine.subsets import Method
from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.text.rounding import about_each
from splitviz.words.split_narration import task, weighted_sides

from .lesson import Lesson, Verdict
from .terms import BRANCH_TRACED, LEVEL_DRAWN, VALUES_MEASURED, Terms


def data(lesson: Lesson, terms: Terms) -> Speech:
    asks = message("Our tree may ask one question: whether {x} is at most some value, called the threshold.")
    if lesson.is_text:
        asks = message("Our tree may ask one question: whether {x} belongs to a chosen set of values.")
    return [
        moving(message("How does a decision tree decide where to split its data?")),
        task(terms.words),
        asks,
        message("That cuts the points into two groups, called leaves, and each leaf makes one prediction."),
        message("Before we calculate anything, how would you divide these points?"),
    ]


def sort(lesson: Lesson, terms: Terms) -> Speech:
    no_order = message("These values are just labels, so they come in no particular order.")
    if len(lesson.lineup.order) == 2:
        return [no_order, message("But there are only two of them, so each simply gets a side to itself.")]
    match lesson.lineup.method:
        case Method.ONE_AT_A_TIME:
            how = message("Here the tree may only set one value against all the others.")
            then = message("It scores each value that way, and we move the best one to the left.")
        case Method.EVERY_SUBSET:
            how = message("Here the tree scores each way of dealing them into two groups.")
            then = message("We line up the best two groups side by side, so that one cut can part them.")
        case Method.SORTED_AS_A_GUESS:
            how = message("There are far too many ways of dealing them into two groups.")
            then = message("So the tree sorts them and cuts between neighbours, which is quick but not sure.")
        case _:
            return [no_order, *_sorting_trick(lesson, terms)]
    return [no_order, moving(how, until=VALUES_MEASURED), moving(then)]


def _sorting_trick(lesson: Lesson, terms: Terms) -> Speech:
    key = message("To give them one, we work out the mean of {y} for each value.")
    if lesson.dataset.classes:
        label = terms.words.class_name(1, short=True)
        key = message("To give them one, we work out the share of {label} for each value.", label=label)
    proven = message("It can be proved that no other grouping beats the best cut along this line.")
    return [
        moving(key, until=VALUES_MEASURED),
        moving(message("Then we line the values up by that number, from lowest to highest.")),
        proven if lesson.is_weighted else None,
    ]


def no_split(lesson: Lesson, terms: Terms) -> Speech:
    why = message("Each stick shows the error for one point: its actual value minus our prediction.")
    if lesson.dataset.classes:
        guess = message("First try no cut at all, and always predict the commonest class, {prediction}.")
        why = message("The more mixed the classes are, the worse that works, so we measure the mixing.")
    elif terms.words.by_median:
        guess = message(
            "First try no cut at all, and always predict the median, or middle value, which is {prediction}."
        )
    else:
        guess = message("First try no cut at all, and always predict the mean of {y}, which is {prediction}.")
    return [
        moving(guess, until=LEVEL_DRAWN),
        moving(why),
        _recipe(lesson.growth.criterion.name),
        message("The result is called the {impurity}: here it is {before}, and we want it smaller."),
    ]


def _recipe(criterion: str) -> str:
    return {
        "squared_error": message(
            "Square every error, add up the squares, and divide by the number of points."
        ),
        "absolute_error": message(
            "Drop any minus signs, add up the errors, and divide by the number of points."
        ),
        "gini": message(
            "For each class, multiply its share of the points by one minus that share, then add up."
        ),
        "entropy": message(
            "For each class, multiply its share by the base-two logarithm of that share, "
            "then add up and drop the minus sign."
        ),
        "misclassification": message(
            "Take the commonest class’s share of the points, and subtract it from one."
        ),
    }[criterion]


def scan(lesson: Lesson, terms: Terms) -> Speech:
    if lesson.dataset.classes:
        sides = message("Each side of a cut predicts its own commonest class, and gets its own {impurity}.")
    elif terms.words.by_median:
        sides = message("Each side of a cut predicts its own median, and measures its errors from there.")
    else:
        sides = message("Each side of a cut predicts its own mean, and measures its errors from there.")
    score = message(
        "To score the cut, multiply each side’s {impurity} by its share of the points, and add the two."
    )
    if not lesson.is_weighted:
        score = message("To score the cut, this version just adds the {impurity} of one side to the other’s.")
    watch = message("Now watch the curve trace the scores: the lower it dips, the better the cut.")
    if len(lesson.scan) == 1:
        return [message("There is only one cut to try here, so let us see how good it is."), sides, score]
    return [_cuts_tried(lesson), moving(sides, until=terms.sweep_pause), score, moving(watch)]


def _cuts_tried(lesson: Lesson) -> str:
    if lesson.is_grid:
        return message("This version of the search tries thresholds at even steps along {x}.")
    if (least := lesson.growth.min_samples_leaf) > 1:
        return message(
            "The tree tries a cut between each pair of neighbouring values, "
            "if it leaves at least {least} on each side.",
            least=lesson.dataset.count(least),
        )
    if lesson.hops:
        return message("The tree tries a cut between each pair of neighbouring values.")
    return message(
        "The tree sorts the distinct values of {x}, "
        "and tries a threshold halfway between each pair of neighbours."
    )


def best(lesson: Lesson, terms: Terms) -> Speech:
    winner = moving(message("The star marks the lowest score, so the winning question is whether {rule}."))
    cut, digits = lesson.best, terms.digits
    total = message("Add the two results, and you have this cut’s score, {score}.")
    if lesson.is_weighted:
        return [winner, *weighted_sides(cut.left, cut.right, digits), total]
    sides = message(
        "The {impurity} is {first} on the left, and {second} on the right.",
        first=digits(cut.left.impurity),
        second=digits(cut.right.impurity),
    )
    return [winner, sides, total]


def result(lesson: Lesson, terms: Terms) -> Speech:
    gain = message("Overall, the {impurity} is no lower than before, so this cut gains nothing.")
    if lesson.gains:
        before, after = terms.digits(lesson.root.impurity), terms.digits(lesson.error_after)
        gain = message(
            "The {impurity} goes from {before} down to {after}, and that drop of {drop} is called the gain.",
            drop=terms.digits(before.seen - after.seen),  # as a student gets it
        )
    return [
        moving(message("Here is the finished tree, with its one question and a leaf for each answer.")),
        message("The left leaf predicts {left}, and the right leaf predicts {right}."),
        gain,
        message("Your turn: what will the tree predict for a new point, where {x} is {new}?"),
    ]


def predict(terms: Terms) -> Speech:
    branch = message("We ask whether {rule}, and the answer is yes, so we follow the left branch.")
    if terms.new_side:
        branch = message("We ask whether {rule}, and the answer is no, so we follow the right branch.")
    return [
        moving(branch, until=BRANCH_TRACED),
        moving(message("That leaf predicts {new_prediction}, as it does for every point that lands there.")),
        message("To grow a bigger tree, we would repeat the same search inside each leaf."),
    ]


def guesses(lesson: Lesson, terms: Terms) -> Speech:
    if not lesson.guesses:
        return []
    theirs, own = about_each(terms.digits(lesson.best_guess_score), terms.digits(lesson.best.score))
    untried = message("The tree missed your cut only because it was not among those that it could try.")
    is_ahead = lesson.verdict in (Verdict.BARRED, Verdict.BEAT_THE_SCAN)
    return [
        message("Now see how well you guessed: the shorter the bar, the better the cut."),
        message("Your best guess scores {theirs}, and the tree’s cut scores {own}.", theirs=theirs, own=own),
        untried if is_ahead and not lesson.is_variant else None,  # which has its own sentences to follow
    ]


def cart(lesson: Lesson) -> Speech:
    if not lesson.is_variant:
        return []
    why = message(
        "A grid can step over the best cut, so the standard method, called CART, tries every midpoint."
    )
    if not lesson.is_weighted:
        why = message(
            "Plain adding lets a tiny side count as much as a big one, "
            "so the standard method, called CART, weights them by size."
        )
    if lesson.cart_parts_alike:
        return [why, message("Here it asks whether {cart_rule}, which happens to make the same two groups.")]
    return [why, message("Here it asks whether {cart_rule}, which divides the points differently.")]


def closing() -> str:
    return message(
        "Remember: try each cut, weight each side’s {impurity} by its share of the points, "
        "and keep the lowest score."
    )
