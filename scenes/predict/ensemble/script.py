"""The steps of `predict` for a forest or a booster."""

from splitviz.story import Step, Storyboard
from splitviz.text import counts
from splitviz.text.messages import message, plural, sentences
from splitviz.text.numbers import exactly, whole

from . import narration
from .lesson import EnsembleLesson
from .terms import EnsembleTerms, Walk

_FIRST_PACE, _LATER_PACE, _SHORTEST_WALK, _LONGEST_WALK = 1.0, 0.6, 2.5, 10  # seconds


def steps(lesson: EnsembleLesson, terms: EnsembleTerms) -> list[Step]:
    board = Storyboard(_values(lesson, terms))
    board.step("trees", _introduction(lesson), motion=2, rest=2)
    board.say(*narration.trees(lesson))
    if lesson.truth is None:
        arrival, truth = message("Here is a new {row}, whose {y} we do not know."), None
    else:
        arrival = message("Take one {row}, and pretend we do not know its {y}.")
        truth = message("The truth: {truth}.")
    board.step("row", arrival, message("It goes down every tree."), motion=3, rest=1.5)
    board.say(*narration.row())
    for number, walk in enumerate(terms.walks, 1):
        own: dict[str, str] = {"tree": whole(walk.way.index + 1), "answer": walk.answer}
        if lesson.dataset.classes:
            own["class"] = terms.class_name(lesson.column_of(walk.way))
        seconds = len(walk.questions) * (_FIRST_PACE if number == 1 else _LATER_PACE)
        board.step(
            "path-{number}",
            _walking(lesson, walk, is_first=number == 1),
            motion=min(max(seconds, _SHORTEST_WALK), _LONGEST_WALK),
            rest=2,
            number=number,
            values=board.values | own,
        )
        board.say(
            *(
                narration.first_walk(lesson, terms, walk)
                if number == 1
                else narration.later_walk(lesson, number)
            )
        )
    board.step(
        "answers", _answering(lesson, board.values["lowest"] == board.values["highest"]), motion=3, rest=2
    )
    board.say(*narration.answers(lesson))
    if lesson.booster:
        board.step("sum", _summing(lesson), motion=4, rest=3)
        board.say(*narration.boosted_sum(lesson))
    else:
        board.step("average", _averaging(lesson), motion=4, rest=3)
        board.say(*narration.average(lesson, terms))
    if terms.has_chance_step:
        board.step("chance", _to_chances(lesson), motion=3.5, rest=3.5)
        board.say(*narration.chance(terms))
    board.step("result", _conclusion(lesson), truth, motion=1.5, rest=4)
    board.say(*narration.result(lesson))
    return board.steps


def _values(lesson: EnsembleLesson, terms: EnsembleTerms) -> dict[str, str]:
    dataset, working = lesson.dataset, terms.working
    values: dict[str, str] = {
        "row": dataset.noun.one,
        "rows": dataset.count(len(dataset)),
        "y": terms.words.target_name,
        "trees": counts.trees(len(lesson.ways)),
        "lowest": terms.answer(int(lesson.answers.argmin())),
        "highest": terms.answer(int(lesson.answers.argmax())),
        "sum": working.total,
        "prediction": terms.target(lesson.prediction),
    }
    if lesson.truth is not None:
        values["truth"] = terms.target(lesson.truth)
    if dataset.classes:
        values["class"] = terms.class_name(lesson.column)
        values["share"] = terms.chance(float(lesson.chances[int(lesson.prediction)]))
    if lesson.booster:
        values["start"] = working.digits(float(lesson.booster.predictor.start[lesson.column]))
        values["score"] = working.lines[0].result
        if lesson.booster.knows_rate:
            values["rate"] = exactly(lesson.booster.predictor.learning_rate)
    if terms.has_chance_step:
        values["chance"] = working.lines[-1].result
    return values


def _introduction(lesson: EnsembleLesson) -> str:
    if not lesson.booster:
        return message("This forest has {trees}. Each has learnt to predict {y} on its own.")
    if lesson.columns > 1:
        nudging = plural(
            "Each class has a score, and {n} tree of its own to nudge it up or down.",
            "Each class has a score, and {n} trees of its own to nudge it up or down.",
            len(lesson.ways) // lesson.columns,
        )
    elif lesson.dataset.classes:
        nudging = message("Each tree nudges a score up or down: the higher it ends, the likelier {class} is.")
    else:
        nudging = message("Each tree nudges the prediction of {y} up or down.")
    if not lesson.booster.stopped_early:
        return sentences(message("This boosted model has {trees}."), nudging)
    stopping = plural(
        "This boosted model stopped early: it uses {used} of the {n} round that it fitted.",
        "This boosted model stopped early: it uses {used} of the {n} rounds that it fitted.",
        lesson.booster.rounds_fitted,
        used=whole(len(lesson.booster.predictor.stages)),
    )
    return sentences(stopping, nudging)


def _walking(lesson: EnsembleLesson, walk: Walk, is_first: bool) -> str:
    asking = plural("Tree {tree} asks {n} question.", "Tree {tree} asks {n} questions.", len(walk.questions))
    if lesson.columns > 1:
        answer = message("Its leaf gives the score of {class} a step of {answer}.")
    elif lesson.booster:
        answer = message("Its leaf gives a step of {answer}.")
    elif lesson.dataset.classes and is_first:
        answer = message(
            "Its leaf splits one vote by the classes of the rows it learnt from: {class} gets {answer}."
        )
    elif lesson.dataset.classes:
        answer = message("Its leaf’s vote for {class} is {answer}.")
    else:
        answer = message("Its leaf predicts {answer}.")
    return sentences(asking, answer)


def _answering(lesson: EnsembleLesson, are_alike: bool) -> str:
    if lesson.dataset.classes and not lesson.booster:
        answers = message("Each tile is one tree’s vote.")
    elif are_alike:
        answers = message("Every one says {lowest}.")
    elif lesson.booster:
        answers = message("Their steps run from {lowest} to {highest}.")
    else:
        answers = message("Their predictions run from {lowest} to {highest}.")
    return sentences(message("Now all the trees answer."), answers)


def _averaging(lesson: EnsembleLesson) -> str:
    if lesson.dataset.classes:
        return message("A class’s chance is its average vote. From {trees}, {class} gets {sum}, or {share}.")
    return message("The forest takes the average: add the predictions up, and divide by the number of trees.")


def _summing(lesson: EnsembleLesson) -> str:
    assert lesson.booster
    if lesson.columns > 1:
        start = message("The score of {class} starts at {start}, as for every {row}.")
    elif lesson.dataset.classes:
        start = message("The score starts at {start}, as for every {row}.")
    else:
        start = message("The prediction starts at {start}, as for every {row}.")
    if not lesson.booster.knows_rate:
        return sentences(
            start, message("Add the steps, which have the learning rate in them, to reach {score}.")
        )
    return sentences(start, message("Add the steps, each times the learning rate, {rate}, to reach {score}."))


def _to_chances(lesson: EnsembleLesson) -> str:
    if lesson.columns > 1:
        return message(
            "To turn scores into chances, make each positive with exp, then take its share of the total. "
            "This is called softmax."
        )
    return message(
        "This curve turns any score, called a log-odds, into a chance; 0 is fifty-fifty. "
        "A score of {score} gives {class} a chance of {chance}."
    )


def _conclusion(lesson: EnsembleLesson) -> str:
    if not lesson.dataset.classes:
        return message("So the model predicts {prediction} for this {row}.")
    if lesson.classes_tie:
        return message("The classes tie at {share}, so the model predicts the first: {prediction}.")
    return message("The model predicts the class with the highest chance: {prediction}, at {share}.")
