"""What is said in each step of `grow`."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message, plural
from splitviz.text.rounding import about, about_each
from splitviz.words.split_narration import OF_A_BOOSTER
from splitviz.words.table import Words

from .lesson import Lesson, Stop
from .terms import CHOSEN, REPLAYED_FROM, SEARCHED, SINGLED_OUT

_MEASURING = {
    "squared_error": message(
        "We judge a group by its mean squared error: "
        "square each member’s distance from the group’s mean, and take the average."
    ),
    "absolute_error": message(
        "We judge a group by its mean absolute error: its members’ average distance from their median."
    ),
    "gini": message(
        "We judge how mixed a group is by its Gini impurity: "
        "square each class’s share, add them up, and take that from one."
    ),
    "entropy": message(
        "We judge how mixed a group is by its entropy: "
        "multiply each class’s share by its base two logarithm, add up, and drop the minus sign."
    ),
    "misclassification": message(
        "We judge how mixed a group is by its error rate: the share outside its leading class."
    ),
}
_LEAF = message("A node that asks no question is called a leaf, but it need not stay one.")
_INTERNAL = message("It is a leaf no longer: a node that asks a question is called an internal node.")
_IN_TURN = (  # a node's introduction and its split; the nodes take these by turns
    (message("Next comes a leaf with {rows}."), message("It splits on whether {rule}.")),
    (message("We move on to a leaf that holds {rows}."), message("Here the tree asks whether {rule}.")),
)


def data(lesson: Lesson, words: Words) -> Speech:
    model = lesson.dataset.model
    aim = message(
        "Each dot is one example, and we want to predict {y} from its other values, called features."
    )
    if model and model.steps_in:
        aim = OF_A_BOOSTER
    plan = message(
        "To do better it needs a cut: a yes or no question about one feature, which makes two groups."
    )
    if model:
        plan = message("This tree is already fitted, so we replay its yes or no questions one at a time.")
    return [
        moving(message("How does a decision tree grow out of a table of data?")),
        aim,
        message("A tree is made of boxes called nodes, and at first all {rows} sit in one, the root."),
        _one_answer(lesson, words),
        plan,
    ]


def _one_answer(lesson: Lesson, words: Words) -> str:
    dataset = lesson.dataset
    if dataset.model or lesson.growth.balanced:
        return message("With no question asked yet, they all get the same prediction, {prediction}.")
    if dataset.classes:
        return message("With no question asked yet, they all get the commonest class, {prediction}.")
    if words.by_median:
        return message(
            "With no question asked yet, they all get the same prediction: their median, {prediction}."
        )
    return message("With no question asked yet, they all get the same prediction: their mean, {prediction}.")


def root_search(lesson: Lesson) -> Speech:
    scoring = message(
        "To score a cut, multiply each side’s {impurity} by its share of the whole, and add the two."
    )
    measuring = _MEASURING[lesson.growth.criterion.name]
    if lesson.ranks_features:  # the winner's arithmetic is then on show while the recipe is said
        return [
            moving(message("Each feature tries its possible cuts, so we need a way to say which is best.")),
            measuring,
            scoring,
            message("A feature’s bar shows its best gain: the {impurity} before the cut, minus that score."),
        ]
    return [
        measuring,
        scoring,
        moving(
            message("Watch the cut’s value, called the threshold, sweep along as a curve traces the score.")
        ),
        message("A lower score is better, so where would you cut?"),
    ]


def root(lesson: Lesson, words: Words) -> Speech:
    before, after = map(words.impurity.comparing(lesson.root_scores), lesson.root_scores)
    if lesson.root_gains:
        before_said, after_said = about_each(before, after)
        outcome = message(
            "The {impurity} was {before}, and the winning cut lowers it to {after}.",
            before=before_said,
            after=after_said,
        )
    else:
        outcome = message("Even the winning cut leaves the {impurity} at {score}.", score=about(before))
    return [
        moving(outcome, CHOSEN),
        *_root_split(lesson),
        message(
            "We call this choice greedy, because it never checks whether a worse cut would pay off later."
        ),
    ]


def replayed_root(lesson: Lesson) -> Speech:
    return [*_root_split(lesson), _LEAF]


def _root_split(lesson: Lesson) -> Speech:
    dataset, tree = lesson.dataset, lesson.tree
    left, right = (dataset.count(dataset.rows_at(child).n) for child in tree.children(tree.root))
    return [
        moving(message("The root asks whether {rule}, with yes going left and no going right.")),
        message(
            "That sends {left} to the left and {right} to the right, and each side gets its own prediction.",
            left=left,
            right=right,
        ),
    ]


def second_search(lesson: Lesson) -> Speech:
    return [
        moving(_LEAF, SINGLED_OUT),
        message("Take the outlined leaf, where {condition}, and forget everything but its {rows}."),
        moving(message("We run the very same search again, as if this group were the whole table.")),
        None if lesson.ranks_features else message("Which cut wins this time?"),
    ]


def second(lesson: Lesson, words: Words) -> Speech:
    split = lesson.branches[1].split
    assert split
    remark = message(
        "Notice that a different feature won, because each node chooses for its own group alone."
    )
    if lesson.second_repeats_the_feature:
        remark = message(
            "Notice that {feature} is chosen again: a tree may ask about a feature as often as it likes.",
            feature=words.name(split.feature),
        )
    return [
        moving(message("The best cut for this group asks whether {rule}."), CHOSEN),
        moving(_INTERNAL),
        remark,
        message("Repeating one search inside each new group is called recursive splitting."),
    ]


def later(number: int) -> Speech:
    coming, splitting = _IN_TURN[number % len(_IN_TURN)]
    if number == 3:
        coming = message("Another leaf gets a search of its own, using only its {rows}.")
    return [moving(coming, SEARCHED), moving(splitting)]


def replayed(number: int) -> Speech:
    coming, splitting = _IN_TURN[number % len(_IN_TURN)]
    return [moving(coming, REPLAYED_FROM), moving(splitting), _INTERNAL if number == 2 else None]


def deeper() -> Speech:
    return [
        moving(message("The rest of the tree grows in just the same way, so let us speed up.")),
        message("That makes {splits}, and every split turns one leaf into two."),
    ]


def when_to_stop(lesson: Lesson) -> str | None:
    """The steps of the first two nodes have enough to say."""
    if lesson.dataset.model or len(lesson.branches) < 3:
        return None
    return message("When do you think all this splitting should stop?")


def tree(lesson: Lesson) -> list[str | None]:
    depth = message(
        "The depth here is {depth}: that is the most questions on any way from the root to a leaf."
    )
    landing = plural(
        "Every example has ended in the {n} leaf, and gets that leaf’s prediction.",
        "Every example has ended in exactly one of the {n} leaves, and gets that leaf’s prediction.",
        len(lesson.tree.leaves),
    )
    if lesson.dataset.model:
        return [depth, landing]
    if Stop.TOO_DEEP in lesson.stops:
        depth = message(
            "Here we limited the depth to {depth}: the most questions on any way from the root to a leaf."
        )
    return [
        message("A branch stops growing when there is nothing left to separate, or at a limit that we set."),
        depth,
        message("Limits matter, because tiny leaves tend to learn the noise in the data."),
        landing,
    ]


def regions(lesson: Lesson, words: Words) -> Speech:
    return [
        moving(
            message(
                "Back on the plot, every leaf owns a region, fenced in by the cuts on its way from the root."
            )
        ),
        message(
            "Anything new that falls in region R1, for example, reaches the leftmost leaf and gets {answer}.",
            answer=words.with_unit(lesson.tree.leaves[0].group),
        ),
    ]


def moral(lesson: Lesson) -> str:
    if lesson.dataset.model:
        return message("Remember, a tree is built one question at a time, and each turns one leaf into two.")
    return message(
        "Remember the recipe: find the best cut, split the node, and repeat on each side until you must stop."
    )
