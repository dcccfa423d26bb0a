"""What the page asks during `grow`: what a new leaf predicts, a cut's score, and which feature wins."""

from dataclasses import replace

from splitviz.engine import Node
from splitviz.engine.arrays import Ints
from splitviz.engine.scan import no_worse
from splitviz.story.exercise import Ask, Choice, Exercise, Working
from splitviz.text.arithmetic import Equation, figure, term
from splitviz.text.messages import message, sentences
from splitviz.words.common import SIDES
from splitviz.words.cut_working import GAIN, CutWorking, of_side, survives_rounding, worked_out
from splitviz.words.measures import MEAN
from splitviz.words.table import Words

from .lesson import Lesson

_MOST_CLASSES = 4  # as options


def quiz(lesson: Lesson, words: Words) -> list[Ask]:
    dataset = lesson.dataset
    is_of_a_booster = dataset.model and dataset.model.steps_in
    if lesson.growth.balanced or dataset.model_stands_apart or is_of_a_booster:
        return []  # its figures do not follow from counts of rows
    working = CutWorking(words, lesson.growth.criterion.name, words.impurity, by_squares=True)
    searched = {node.id: rows for node, rows in lesson.searched()}
    asks = [_new_class(lesson, working) if dataset.classes else _new_mean(lesson, words)]
    for ask, node in zip((_second_score, _third_winner), lesson.first_branches[1:], strict=False):
        if node.id in searched:
            asks.append(ask(lesson, node, searched[node.id], working))
    return [ask for ask in asks if ask]


def _new_class(lesson: Lesson, working: CutWorking) -> Ask | None:
    root, (left, right) = (
        lesson.tree.root.group,
        (node.group for node in lesson.tree.children(lesson.tree.root)),
    )
    labels = [label for label, count in enumerate(root.tally) if count]
    if len(labels) > _MOST_CLASSES or right.classes_tie:
        return None
    names = [working.words.class_name(label, short=True) for label in labels]
    answer = Choice(names, [labels.index(int(right.prediction))])
    given: Working = [
        message("The root’s question sends some of its rows left, and the rest right."),
        working.counts([root, left], [message("root"), SIDES[0]]),
    ]
    steps: Working = [
        message("The right leaf gets every row that did not go left."),
        working.counts([root, left, right], [message("root"), *SIDES]),
        message("A leaf predicts its own commonest class: {prediction}.", prediction=answer.text),
    ]
    return Ask("root", Exercise("leaf", message("What will the right leaf predict?"), answer, steps), given)


def _new_mean(lesson: Lesson, words: Words) -> Ask | None:
    left = lesson.tree.children(lesson.tree.root)[0].group
    if words.by_median or left.n == 1:
        return None
    added = figure(left.n * left.prediction, words.target)
    given = message(
        "The root’s question sends {rows} left. Their values of {y} add up to {total}.",
        rows=lesson.dataset.count(left.n),
        y=words.target_name,
        total=added,
    )
    mean = Equation(of_side(MEAN, SIDES[0]), (term(added) / left.n,), left.prediction, words.target)
    why = message("A leaf predicts the mean of its own rows.")
    return Ask("root", worked_out("leaf", message("What will the left leaf predict?"), mean, why), [given])


def _second_score(lesson: Lesson, node: Node, rows: Ints, working: CutWorking) -> Ask:
    """The search that follows shows the score and, if it ranks the features, the gain."""
    best, impurity = lesson.ranking(node, rows)[0], working.measure.name
    place = message(
        "Next we search the leaf where {condition}. Its best cut makes these two sides.",
        condition=working.words.condition(lesson.tree, node).text,
    )
    given: Working = [place, working.impurities(best.cut.sides)]
    score = working.weighted(best.cut)
    why = message("The shares are out of this leaf’s own rows: the rest of the table plays no part.")
    gain = working.gain(GAIN, node.group.impurity, best.cut, best.gain)
    if lesson.ranks_features and survives_rounding(gain):
        before = message(
            "Before this cut, the leaf’s {impurity} is {before}.",
            impurity=impurity,
            before=working.figure(node.group.impurity),
        )
        return Ask(
            "node-2-scan",
            worked_out("gain", message("What is this cut’s gain?"), score, gain, why),
            [*given, sentences(before, working.gain_meaning)],
        )
    prompt = message("What is this cut’s {score}?", score=working.measure.weighted)
    return Ask("node-2-scan", worked_out("score", prompt, score, why), [*given, working.weighting])


def _third_winner(lesson: Lesson, node: Node, rows: Ints, working: CutWorking) -> Ask | None:
    leaders = [entrant.cut for entrant in lesson.ranking(node, rows)[:2]]
    if len(leaders) < 2 or no_worse(leaders[1].score, leaders[0].score):
        return None
    words = working.words
    working = replace(working, digits=working.digits.comparing([cut.score for cut in leaders]))
    won, lost = (working.weighted(cut).stages[0].value for cut in leaders)
    if working.digits(won).seen >= working.digits(lost).seen:
        return None  # the rounded figures would not tell them apart
    cuts = sorted(leaders, key=lambda cut: cut.question.feature)
    names = [words.name(cut.question.feature) for cut in cuts]
    place = message(
        "Next comes a leaf with {rows}. These are the best cuts of its two leading features.",
        rows=lesson.dataset.count(node.group.n),
    )
    sides = [side for cut in cuts for side in cut.sides]
    table = working.impurities(sides, [of_side(name, side) for name in names for side in SIDES])
    scores = [
        working.weighted(cut, of_side(working.measure.weighted, name))
        for name, cut in zip(names, cuts, strict=True)
    ]
    why = message("The lower weighted {impurity} wins.", impurity=working.measure.name)
    answer = Choice(names, [cuts.index(leaders[0])])
    return Ask(
        "node-3", Exercise("winner", message("Which feature wins?"), answer, [*scores, why]), [place, table]
    )
