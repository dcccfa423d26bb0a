"""What is said in each step of `predict`. A step's caption has its answer, so the step before asks for it."""

from math import isnan

from splitviz.data.dataset import Dataset
from splitviz.story import Speech, moving
from splitviz.text.messages import message, plural
from splitviz.text.numbers import whole

from .lesson import Lesson
from .terms import SETTING_OFF, Question, Terms

FOLLOWING = message("Let us follow one {row}, marked by the square.")
AIM = message("We want to predict its value of {y}, using only the features on its card.")


def tree(lesson: Lesson, terms: Terms) -> Speech:
    regions = message("The plot shows the same tree another way, with one region for each leaf.")
    return [
        moving(message("Once a tree has been grown, how do we use it to make a prediction?")),
        message("A tree is a chain of yes or no questions, and it begins at the top box, called the root."),
        message(
            "Each question is about one feature: something that we know, such as {feature}.",
            feature=terms.questions[0].rule.short_name,
        ),
        message("The ends of the branches are called leaves, and each holds a prediction of {y}."),
        regions if lesson.dataset.fits_a_map else None,
    ]


def row(terms: Terms) -> Speech:
    return [
        moving(FOLLOWING),
        AIM,
        message("The root asks whether {rule}.", rule=terms.questions[0].rule.text),
        message("Check the card: does it go left for yes, or right for no?"),
    ]


def question(lesson: Lesson, terms: Terms, number: int) -> Speech:
    answer = _answer(lesson, terms, terms.questions[number - 1])
    if number > 2:
        return [moving(answer), _next(terms, number)]
    if number == 2:
        remark = message("Notice that the first answer decided which question came second.")
        return [moving(answer), remark, _next(terms, number)]
    if lesson.dataset.fits_a_map:
        narrowing = message("On the plot, only the outlined part is still possible.")
    else:
        narrowing = message("Among the dots, only those that gave the same answer stay bright.")
    return [
        moving(answer, SETTING_OFF),
        moving(message("It follows that branch, and everything down the other one is ruled out.")),
        narrowing,
        _next(terms, number),
    ]


def _answer(lesson: Lesson, terms: Terms, asked: Question) -> str:
    feature, value = asked.rule.short_name, terms.values[asked.feature]
    if isnan(lesson.row[asked.feature]):
        return message(
            "We do not know {feature}, so we take the branch that this question keeps for missing values.",
            feature=feature,
        )
    if asked.goes_left:
        return message("Here {feature} is {value}, so the answer is yes.", feature=feature, value=value)
    return message("Here {feature} is {value}, so the answer is no.", feature=feature, value=value)


def _next(terms: Terms, answered: int) -> str:
    if answered == len(terms.questions):
        return message("That branch ends in a leaf, so there is nothing more to ask.")
    rule = terms.questions[answered].rule.text
    if answered == 1:
        return message("The next box asks whether {rule}, so which way now?", rule=rule)
    return message("Next, the tree asks whether {rule}.", rule=rule)


def more_questions(lesson: Lesson, terms: Terms) -> Speech:
    first = terms.later_questions[0]
    arriving = plural(
        "One answer at a time, it reaches a leaf after {n} question in all.",
        "One answer at a time, it reaches a leaf after {n} questions in all.",
        len(terms.questions),
    )
    return [moving(_answer(lesson, terms, first), first.span[1]), moving(arriving)]


def leaf(lesson: Lesson, terms: Terms) -> list[str | None]:
    alike = message("Anything else that gives the same answers gets exactly the same prediction.")
    said = [*_reasoning(lesson, terms), verdict(lesson.dataset, lesson.truth, lesson.leaf.group.prediction)]
    return said if len(said) > 3 and said[-1] else [*said, alike]


def _reasoning(lesson: Lesson, terms: Terms) -> list[str]:
    dataset, group = lesson.dataset, lesson.leaf.group
    if dataset.model_stands_apart:
        stored = message("This leaf’s prediction, {prediction}, was fixed when the model was fitted.")
        return (
            [stored, message("The model gives that class a chance of {share}.")]
            if dataset.classes
            else [stored]
        )
    looking = message(
        "To predict, the tree relies on its training data, which put {leaf_rows} in this same leaf."
    )
    if not dataset.classes and terms.words.by_median:
        return [
            looking,
            message("Put their values of {y} in order, and the middle, {prediction}, is our prediction."),
        ]
    if not dataset.classes:
        return [
            looking,
            message("Average their values of {y}, and that mean, {prediction}, is our prediction."),
        ]
    if group.weight is not None:
        return [
            looking,
            message("By weight, {prediction} has {share} and no class has more, so it is our prediction."),
        ]
    count = whole(max(group.tally))
    return [
        looking,
        message(
            "Of those, {prediction} has {count} and no class has more, so it is our prediction.", count=count
        ),
        message(
            "Divide {count} by {total}, and you get the tree’s chance for that class, {share}.",
            count=count,
            total=whole(group.n),
        ),
    ]


def verdict(dataset: Dataset, truth: float | None, prediction: float) -> str | None:
    if truth is None:
        return None
    if not dataset.classes:
        return message("The true value is {truth}, and any difference between the two is the model’s error.")
    if truth == prediction:
        return message("The true class is {truth}, so this time the model is right.")
    return message("The true class is {truth}, so this time the model is wrong.")


def all_rows(lesson: Lesson) -> Speech:
    errors = message("The further a dot’s value is from its leaf’s prediction, the larger its error.")
    if lesson.dataset.classes:
        errors = message(
            "A dot whose class differs from its leaf’s prediction is a mistake, "
            "and that happens for {wrong} of the {rows}.",
            wrong=whole(lesson.mistakes),
        )
    caution = message("But the tree learnt from this very data, so only new data can test it fairly.")
    return [
        moving(message("Now watch all the others make the same kind of journey, each by its own answers.")),
        message(
            "A whole heap is treated alike, so this tree can make at most {leaves} different predictions."
        ),
        errors,
        None if lesson.dataset.model else caution,
        message(
            "Remember, to predict, start at the root, follow the answers down, and report what the leaf says."
        ),
    ]
