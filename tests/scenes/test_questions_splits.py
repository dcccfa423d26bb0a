"""The page's questions in the lessons on splitting, held to brute force and to the step that follows."""

import re

import by_hand
import numpy as np
import pytest
from checks import SMALL
from claims import Case, any_criterion, number, pick, shows, tables

import splitviz
from splitviz.lesson.projector import Projector
from splitviz.stage.marks import Label
from splitviz.story.exercise import Amount


def asked(scene, widths, options=lambda random, y: {}, count=44, with_gaps=False):
    """Each table's case, with each question that is put about it."""
    for random, x, y in tables(count, widths, lengths=(8, 14, 24)):
        if with_gaps and random.rand() < 0.8:
            x[random.choice(len(x), len(x) // 4, replace=False)] = np.nan
        case = Case(scene, x, y, **options(random, y))
        if not case.clip.film.scene.stand_in():
            for ask in case.clip.film.scene.quiz():
                assert ask.before in [step["name"] for step in case.facts["steps"][1:]]
                yield case, ask, ask.exercise


def any_growth(random, y):
    return {"criterion": any_criterion(random, y), "min_samples_leaf": pick(random, 1, 1, 2)}


def is_answer(exercise, value):
    answer = exercise.answer
    if isinstance(answer, Amount):
        return shows(answer.text, value) and abs(answer.number.value - value) <= answer.within + 1e-12
    return shows(answer.text, value)


def test_gini_asks_for_a_side_a_score_and_a_gain():
    met = set()
    for case, _, exercise in asked("gini", (1, 2), any_growth):
        name = re.search(r"cut ([A-C])", exercise.prompt)[1]
        caption = next(step["caption"] for step in case.facts["steps"] if f"cut {name}" in step["caption"])
        left = case.goes_left(re.search(r"[ab] ≤ [−\d.]*\d", caption)[0])
        score = by_hand.score(case.y, left, case.criterion)
        side = left if "left side" in exercise.prompt else ~left
        truth = {"side": by_hand.impurity(case.y[side], case.criterion), "gain": case.parent - score}
        assert is_answer(exercise, truth.get(exercise.name, score))
        met.add(exercise.name)
    assert met == {"side", "weighted", "cut", "gain"}


def test_1d_asks_for_the_thresholds_the_best_score_and_a_prediction():
    met = set()
    for case, _, exercise in asked("1d", (1,), any_growth):
        if exercise.name == "predict":
            truth = case.tree.predict([[number(re.search(r"= (.+)\?", exercise.prompt)[1])]])[0]
        else:
            truth = {"no-split": case.parent, "thresholds": len(case.cuts), "score": case.tree.cut.score}[
                exercise.name
            ]
        assert is_answer(exercise, truth)
        met.add(exercise.name)
    assert met == {"no-split", "thresholds", "score", "predict"}


def test_1d_asks_for_the_unweighted_score_where_that_is_taught():
    checked = 0
    for case, _, exercise in asked("1d", (1,), lambda random, y: {"score": "sum"}, count=11):
        if exercise.name == "score":
            sums = [by_hand.score(case.y, cut.left, case.criterion, weighted=False) for cut in case.cuts]
            assert is_answer(exercise, min(sums))
            checked += 1
    assert checked


def test_grow_asks_of_its_first_three_nodes():
    met = set()
    for case, _, exercise in asked("grow", (2, 3), lambda *table: any_growth(*table) | {"max_depth": 2}):
        nodes = case.tree.branches()
        if exercise.name == "leaf":
            truth = case.tree.children["right" in exercise.prompt].prediction
        elif exercise.name == "winner":
            truth = case.names[nodes[2].cut.feature]
        else:
            gain = by_hand.impurity(nodes[1].y, case.criterion) - nodes[1].cut.score
            truth = gain if exercise.name == "gain" else nodes[1].cut.score
        assert is_answer(exercise, truth)
        met.add(exercise.name)
    assert met == {"leaf", "score", "gain", "winner"}


def test_grow_asks_nothing_of_counts_where_rows_are_weighted():
    assert not splitviz.clip("grow", data="seven-points", class_weight="balanced").film.scene.quiz()


def test_criteria_asks_of_each_measure():
    met = set()
    for case, _, exercise in asked("criteria", (1,)):
        if exercise.name == "entropy":
            assert is_answer(exercise, by_hand.impurity(case.y, "entropy"))
        elif exercise.name == "error-rate":
            *rules, tie = exercise.answer.options
            rates = [by_hand.score(case.y, case.goes_left(rule), "misclassification") for rule in rules]
            assert exercise.answer.text == (tie if by_hand.same(*rates) else rules[np.argmin(rates)])
        elif exercise.name == "score":
            assert is_answer(exercise, by_hand.grow(case.x, case.y, "absolute_error", 1).cut.score)
        else:
            moved, y = case.facts["outlier"], case.y.copy()
            y[np.flatnonzero((case.x[:, 0] == moved["x"]) & (y == moved["from"]))[0]] = moved["to"]
            assert is_answer(exercise, by_hand.grow(case.x, y, "squared_error", 1).predict([[moved["x"]]])[0])
        met.add(exercise.name)
    assert met == {"entropy", "error-rate", "score", "outlier"}


def larger_side(x, y, criterion):
    left, right = by_hand.grow(x, y, criterion, 1).children
    return (left if len(left.y) > len(right.y) else right).prediction


def with_the_gaps(case, known):
    """What the gaps' side predicts, for each cut that ties for the best."""
    values = np.unique(case.x[known, 0])
    below = [case.x[:, 0] <= value for value in values]
    lefts = [*below, *(each | ~known for each in below[:-1])]
    scores = [by_hand.score(case.y, left, case.criterion) for left in lefts]
    best = [left for left, score in zip(lefts, scores, strict=True) if by_hand.same(score, min(scores))]
    return [by_hand.prediction(case.y[left == left[~known][0]], case.criterion) for left in best]


def test_missing_asks_what_becomes_of_gaps():
    met = set()
    for case, _, exercise in asked(
        "missing", (1,), lambda *table: {"criterion": any_criterion(*table)}, with_gaps=True
    ):
        known = ~np.isnan(case.x[:, 0])
        if exercise.name == "dropped":
            label = re.search(r"share of (\w)", exercise.prompt)
            truths = [np.mean(case.y[known] == label[1] if label else case.y[known])]
        elif exercise.name == "alone":
            truths = [by_hand.score(case.y, known, case.criterion)]
        elif exercise.name == "compare" or known.all():
            truths = [larger_side(case.x[known], case.y[known], case.criterion)]
        else:
            truths = with_the_gaps(case, known)
        assert any(is_answer(exercise, truth) for truth in truths)
        met.add(exercise.name)
    assert met == {"dropped", "alone", "predict", "compare"}


def numbers_at(clip, step):
    """Those that the last frame of a step writes, with a percentage as a share."""
    film = clip.film
    texts = [
        mark.text
        for mark in Projector(film, SMALL).marks(film.timeline.end_of(step))
        if isinstance(mark, Label)
    ]
    return [found for text in texts for found in re.findall(r"\d[\d,]*\.?\d*%?", text)]


@pytest.mark.parametrize("scene", ["1d", "gini", "grow", "criteria", "missing"])
def test_the_next_step_shows_a_number_that_the_one_before_did_not(scene):
    clip = splitviz.clip(scene)
    steps = [span.name for span in clip.film.timeline.spans]
    asks = [ask for ask in clip.film.scene.quiz() if isinstance(ask.exercise.answer, Amount)]
    assert asks
    for ask in asks:
        value, earlier = ask.exercise.answer.number.value, steps[steps.index(ask.before) - 1]
        shown = [text for text in numbers_at(clip, ask.before) if shows(text, value) and len(text) > 1]
        assert set(shown) - set(numbers_at(clip, earlier)), ask.exercise.prompt
