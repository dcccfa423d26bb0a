"""What is said in `importance`, of one tree and of the finished ranking."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message, plural
from splitviz.text.numbers import whole
from splitviz.text.rounding import about, about_each

from .lesson import Lesson
from .terms import BEFORE_SHOWN, CHILDREN_SHOWN, MOVE, REMOVAL_SHOWN, Terms, size_of


def start(lesson: Lesson) -> Speech:
    question = message("Which features does this model find most useful?")
    credit = message(
        "Each feature has a bar, which collects the credit for all the splits that ask about it."
    )
    if lesson.booster:
        return [
            question,
            message(
                "A boosted model adds up trees, each trained on the residuals, the errors that still remain."
            ),
            message("Each split asks about one feature, and earns credit for improving the fit."),
            message("The model works out that credit during training, and calls it the gain.")
            if lesson.kind == "gain"
            else message(
                "That credit is the impurity removed: how much less the residuals vary after the split."
            ),
            credit,
        ]
    return [
        question,
        message("A tree predicts {y} by splitting rows into groups, and each split asks about one feature."),
        message("Impurity is how much {y} varies within a group, and we measure it by {impurity}."),
        message("A split earns credit by removing impurity, and that credit goes to its feature’s bar."),
        message("A forest averages many trees, so we begin by working through just one of them.")
        if lesson.ensemble
        else None,
    ]


def first_split(lesson: Lesson, terms: Terms) -> Speech:
    removed, root = about(terms.amount(lesson.removed[0])), lesson.tree.root
    landing = moving(message("All of that credit goes to {feature}, the feature that the split asked about."))
    if lesson.booster:
        recorded = message(
            "We take its credit straight from the model’s record, and it is {amount}.", amount=removed
        )
        return [
            moving(message("This tree begins by splitting its rows on {feature}."), CHILDREN_SHOWN),
            moving(recorded, REMOVAL_SHOWN),
            landing,
        ]
    factors = {"size": size_of(root), "value": terms.worked_digits(root)(root.group.impurity)}
    before = message(
        "Before the split, multiply the number of rows by their impurity: {size} times {value}.", **factors
    )
    if lesson.is_weighted:
        before = message(
            "Before the split, multiply the rows’ total weight by their impurity: {size} times {value}.",
            **factors,
        )
    after = message(
        "Now split on {feature}, do the same for each new group, called a child, and add the two."
    )
    difference = message(
        "Subtract the second total from the first to get the impurity removed: {amount}.", amount=removed
    )
    return [
        moving(before, BEFORE_SHOWN),
        moving(after, CHILDREN_SHOWN),
        moving(difference, REMOVAL_SHOWN),
        landing,
    ]


def second_split(lesson: Lesson, terms: Terms) -> Speech:
    removed = about(terms.amount(lesson.removed[1]))
    asks = moving(
        message("The next split asks about {feature}, and works only on the outlined group."),
        MOVE + (1 - MOVE) * CHILDREN_SHOWN,
    )
    if lesson.booster:
        added = message(
            "Its credit, {amount}, is added to whatever that feature’s bar already holds.", amount=removed
        )
        return [asks, moving(added)]
    return [
        asks,
        moving(
            message("Again, the total before minus the total after is its credit: {amount}.", amount=removed)
        ),
        message("Why do you think we multiply by the size of each group?"),
        message("We do it so that tidying up a large group earns more than tidying up a handful of rows."),
    ]


def all_splits() -> Speech:
    return [
        moving(message("Now the rest of the tree grows, and every split sends its credit to a bar.")),
        message("A feature can be asked about many times, and its bar keeps all that it earns."),
        message("Splits further down have fewer rows, so they usually earn less."),
    ]


def scaled(lesson: Lesson, terms: Terms) -> Speech:
    if not lesson.importances.any():
        return [
            message("Here not one split improved the fit, so there is no credit to share out."),
            message("In that case, we give every feature an importance of zero."),
        ]
    top = lesson.leaders[0]
    leader = {"name": terms.words.name(top), "share": about(terms.share(lesson.importances[top]))}
    ranked = moving(message("The results are the importances, and we sort them with the largest on top."))
    if lesson.averaged:
        return [
            message("Each tree’s shares add up to 1, so their averages do too."),
            ranked,
            message("On average, {name} gets {share} of a tree’s credit.", **leader),
        ]
    own, total = about_each(terms.amount(lesson.totals[top]), terms.amount(lesson.totals.sum()))
    return [
        message("Raw totals are hard to judge, so we divide each bar by the sum of all the bars."),
        ranked,
        message(
            "Here {name} earned {own} out of {total}, so its importance is {share}.",
            own=own,
            total=total,
            **leader,
        ),
    ]


def coefficients(lesson: Lesson) -> Speech:
    tally = plural(
        "Out of {n} pair of features, importance puts {right} in the true order.",
        "Out of {n} pairs of features, importance puts {right} in the true order.",
        len(lesson.true_order),
        right=whole(lesson.in_order),
    )
    return [
        message("This data was made by a formula, so for once we can check against the truth."),
        moving(
            message("The formula multiplies each feature by a coefficient, and a larger one moves {y} more.")
        ),
        tally,
    ]


def question_of_uses() -> str:
    return message("Must the most important feature also be the one that is used most often?")


def uses(lesson: Lesson) -> Speech:
    return [
        moving(message("It need not be, because one good split can outweigh many weak ones.")),
        message("The new bars count how many splits use each feature."),
        message(
            "Compare the two outlined features: {less} is used at least as often as {more}, yet earns less."
        )
        if lesson.counterexample
        else None,
        message("Also, importance tells us what this model used, and does not prove cause and effect."),
    ]


def closing() -> str:
    return message(
        "Remember: splits earn credit by improving the fit, "
        "and a feature’s importance is its share of that credit."
    )
