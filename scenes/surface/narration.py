"""What is said in each step of `surface`."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, whole
from splitviz.text.rounding import about
from splitviz.words.split_narration import OF_A_BOOSTER
from splitviz.words.table import Words

from .lesson import Lesson, Level
from .terms import ARRIVED, RISEN

_REMARKS = {  # by depth
    3: message("Every new cut runs along one of the two axes, and stays inside its own region."),
    4: message("With more regions, the surface can change height more often, and follow finer detail."),
    5: message("Each extra level can double the number of plateaus, so they multiply quickly."),
    6: message("But the more often we cut, the fewer dots are left to decide each height."),
}


def data(lesson: Lesson) -> Speech:
    aim = message("We want to predict {y} from two features, {x1} and {x2}.")
    if lesson.dataset.model and lesson.dataset.model.steps_in:
        aim = OF_A_BOOSTER
    lifting = message("In three dimensions the map becomes the floor, and each dot is lifted to its value.")
    if lesson.dataset.classes:
        lifting = message(
            "In three dimensions the map becomes the floor, and each class gets its own height."
        )
    return [
        moving(
            message("If we could see all of a tree’s predictions at once, what shape would they make?"),
            ARRIVED,
        ),
        aim,
        message("On the map we look straight down, and each dot’s colour shows its value of {y}."),
        moving(lifting),
        message(
            "A prediction for every spot on that floor makes a surface, which should pass near the dots."
        ),
    ]


def unsplit(lesson: Lesson, words: Words, digits: Digits) -> Speech:
    return [
        _one_answer(lesson, words),
        moving(message("So its surface is one flat top, called a plateau, at {prediction}."), RISEN),
        moving(_scoring(lesson, words, about(digits(lesson.before)))),
        message("What will happen to this plateau when the tree asks one yes or no question?"),
    ]


def _one_answer(lesson: Lesson, words: Words) -> str:
    if not lesson.heights_are_plain:
        return message("Before it asks any question, a tree must give one answer everywhere.")
    if lesson.dataset.classes:
        return message(
            "Before it asks any question, a tree gives one answer everywhere: the commonest class."
        )
    if words.by_median:
        return message("Before it asks any question, a tree gives one answer everywhere: the median of {y}.")
    return message("Before it asks any question, a tree gives one answer everywhere: the mean of {y}.")


def _scoring(lesson: Lesson, words: Words, score: str) -> str:
    if lesson.dataset.classes or lesson.steps_in_a_score:
        return message(
            "We score it by {impurity}, which is lower when the dots that share a plateau are more alike, "
            "and starts at {score}.",
            score=score,
        )
    if words.by_median:
        return message(
            "Average the dots’ distances above or below it, and you get the {impurity}, {score}.", score=score
        )
    return message(
        "Square each dot’s distance above or below it, then average, and you get the {impurity}, {score}.",
        score=score,
    )


def level(lesson: Lesson, words: Words, digits: Digits, level: Level) -> Speech:
    if level.depth == 1:
        return _first_cut(lesson, words)
    if level.depth == 2:
        return [
            moving(
                message(
                    "There can be four, since each of the two can break in two, and here we get {plateaus}."
                )
            ),
            message(
                "Each way through the questions ends in a leaf, "
                "and the depth counts the questions on the longest way."
            ),
            message("Pick a region on the map, and find its plateau: they are two views of the same leaf."),
        ]
    return [moving(_REMARKS[level.depth]), _progress(lesson, digits, level)]


def _first_cut(lesson: Lesson, words: Words) -> Speech:
    tree = lesson.tree
    yes, no = (words.with_unit(child.group) for child in tree.children(tree.root))
    rule = words.rule_at(tree, tree.root).text
    recipe = message("Each is worked out just as before, but only from the dots on its own side.")
    further = message("If each part may now ask a question of its own, how many plateaus can there be?")
    return [
        moving(message("It breaks in two, as the tree asks whether {rule}.", rule=rule)),
        message(
            "Where the answer is yes, the plateau is at {yes}, and elsewhere it is at {no}.", yes=yes, no=no
        ),
        recipe if lesson.heights_are_plain else None,
        further if tree.depth > 1 else None,
    ]


def _progress(lesson: Lesson, digits: Digits, level: Level) -> str:
    if level.depth == lesson.first_short_of_doubling:
        return message(
            "Doubling would give {most}, but not every region was cut this time, so we have {plateaus}.",
            most=whole(2**level.depth),
        )
    score = about(digits(level.impurity))
    if level.depth % 2:
        return message("With {plateaus}, the {impurity} is now {score}.", score=score)
    return message("At this depth, the {impurity} comes to {score}.", score=score)


def deeper(lesson: Lesson, digits: Digits) -> Speech:
    return [
        moving(message("The tree goes on in the same way, cutting ever smaller regions.")),
        _progress(lesson, digits, lesson.levels[-1]),
    ]


def last_question() -> str:
    return message("If the tree grew deep enough, could its surface ever become a smooth slope?")


def result() -> Speech:
    return [
        moving(message("No, because a leaf gives one answer for its whole region, so every top stays flat.")),
        message("Move around inside a region and nothing changes, but cross a cut and the answer can jump."),
        message("Smaller plateaus can hug the training data, but they may only be copying its noise."),
        message("It takes new data to show whether the extra depth really helps."),
        message("Remember, a tree’s surface is made of flat steps, and more depth only makes more steps."),
    ]
