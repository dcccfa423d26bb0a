"""What the page asks about ensembles and limits: against independent answers, and the step that follows."""

import re
from fractions import Fraction
from math import log

import by_hand
import numpy as np
import pytest
from awkward import TABLES, takes
from checks import captions, words_at
from claims import Case, number, pick, shows, tables
from mixed_models import FEATURES, fitted, mixed_table
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor, RandomForestRegressor
from sklearn.metrics import accuracy_score, r2_score
from sklearn.tree import DecisionTreeRegressor

import splitviz
from splitviz.story.exercise import Amount, Grid
from splitviz.text.arithmetic import Equation


def asks_of(clip):
    scene = clip.film.scene
    return {} if scene.stand_in() else {ask.exercise.name: ask for ask in scene.quiz()}


def numbers_in(text):
    return [number(each) for each in re.findall(r"(?<![\w.])−?\d+(?:,\d{3})*(?:\.\d+)?(?:e−?\d+)?", text)]


def assert_answer(ask, value):
    answer = ask.exercise.answer
    assert shows(answer.text, float(value))
    assert abs(answer.number.seen - value) <= answer.within + 1e-12


def chosen(ask):
    return [ask.exercise.answer.options[place] for place in ask.exercise.answer.right]


def given(ask):
    return next(each for each in ask.given if isinstance(each, Grid))


def is_in(text, value):
    return any(value == pytest.approx(each, rel=0.01) for each in numbers_in(text))


def smooth_table(seed, rows=40):
    random = np.random.RandomState(seed)
    x = random.normal(size=(rows, 2)).round(4)
    return x, (3 * x[:, 0] + x[:, 1] ** 2 + random.normal(size=rows)).round(2)


def test_adaboost_asks_for_the_say_the_next_weight_the_next_error_and_the_vote():
    seen = set()
    for random, x, y in tables(44):
        if not by_hand.has_classes(y):
            continue
        case = Case("adaboost", x, y, trees=3, criterion=pick(random, "gini", "entropy", "misclassification"))
        if not (asks := asks_of(case.clip)):
            continue
        seen |= set(asks)
        weights, rounds = [np.full(len(y), Fraction(1, len(y)))], []
        for each in case.facts["rounds"]:
            is_left = x[:, case.names.index(each["feature"])] <= each["threshold"]
            said = np.where(is_left, each["left"]["prediction"], each["right"]["prediction"])
            error = weights[-1][said != y].sum()
            odds = (1 - error) / error * (len(set(y)) - 1)
            grown = np.where(said != y, weights[-1] * odds, weights[-1])
            weights.append(grown / grown.sum())
            rounds.append((said, error, odds))
        shown = captions(case.clip)
        assert_answer(asks["say"], log(rounds[0][2]) / 2)
        assert is_in(shown["say-1"], asks["say"].exercise.answer.number.seen)
        assert_answer(asks["next-weight"], weights[1][rounds[0][0] != y][0])
        if len(rounds) > 1:
            assert_answer(asks["weighted-error"], rounds[1][1])
            rows = given(asks["weighted-error"]).rows
            assert sum(Fraction(weight) * int(wrong) for weight, _, wrong in rows) == rounds[1][1]
            assert sum(Fraction(weight) * (int(right) + int(wrong)) for weight, right, wrong in rows) == 1
        if "vote" in asks:
            totals = {}
            for (_, label, _), (_, _, odds) in zip(given(asks["vote"]).rows, rounds, strict=True):
                totals[label] = totals.get(label, 1) * odds
            assert chosen(asks["vote"]) == sorted(k for k in totals if totals[k] == max(totals.values()))
            assert shown["ask"].endswith(("first is taken.", f"goes to {chosen(asks['vote'])[0]}."))
    assert seen == {"say", "next-weight", "weighted-error", "vote"}


def test_the_next_weight_is_not_shown_until_it_has_been_asked_for():
    clip = splitviz.clip("adaboost")
    answer = asks_of(clip)["next-weight"].exercise.answer
    assert "1/6" not in words_at(clip, "say-1")
    assert "1/6" in words_at(clip, "reweight-1")
    assert abs(1 / 6 - answer.number.seen) <= answer.within < abs(0.153 - answer.number.seen)  # not rescaled


@pytest.mark.parametrize("seed", range(8))
def test_boost_asks_for_residuals_that_scikit_learn_also_leaves(seed):
    (x, y), rate = smooth_table(seed), [0.1, 0.3, 1.0][seed % 3]
    case = Case("boost", x, y, trees=2, max_depth=1, learning_rate=rate, test_size=0)
    model = GradientBoostingRegressor(n_estimators=2, max_depth=1, learning_rate=rate).fit(x, y)
    first, last = model.staged_predict(x)
    asks = asks_of(case.clip)
    assert_answer(asks["residual"], numbers_in(asks["residual"].exercise.prompt)[0] - y.mean())
    (truth, *_), stump = given(asks["next-residual"]).rows[0], model.estimators_[0, 0]
    (row, *_) = np.flatnonzero((y == number(truth)) & (stump.apply(x) == 1))
    assert_answer(asks["next-residual"], y[row] - first[row])
    assert_answer(asks["prediction"], last[case.clip.film.scene.lesson.followed_row])
    assert is_in(captions(case.clip)["one-row"], asks["prediction"].exercise.answer.number.seen)


@pytest.mark.parametrize("seed", range(6))
def test_boost_asks_of_classes_for_a_step_that_scikit_learn_also_takes(seed):
    x, heights = smooth_table(seed)
    y = np.array(["p", "q", "r"])[np.digitize(heights, [0.5, 3] if seed % 3 == 0 else [0.5])]
    case = Case("boost", x, y, trees=2, max_depth=1, test_size=0)
    model = GradientBoostingClassifier(n_estimators=1, max_depth=1, learning_rate=0.3).fit(x, y)
    asks, scored = asks_of(case.clip), case.facts["scored_class"]
    stump = model.estimators_[0, "pqr".index(scored) if "r" in y else 0]
    assert_answer(asks["residual"], -np.mean(y == scored))
    assert_answer(asks["step"], stump.tree_.value[1, 0, 0])
    assert ("next-residual" in asks) == ("r" not in y)
    if "r" not in y:
        truth = given(asks["next-residual"]).rows[0][0]
        assert_answer(
            asks["next-residual"], (truth == "q") - model.predict_proba(x[stump.apply(x) == 1])[0, 1]
        )


def test_boost_asks_for_a_fitted_models_own_residual():
    x, y = smooth_table(0)
    model = GradientBoostingRegressor(n_estimators=3, learning_rate=0.5).fit(x, y)
    ask = asks_of(splitviz.clip("boost", model=model, x=x, y=y))["next-residual"]
    (row,) = np.flatnonzero(y == number(given(ask).rows[0][0]))
    assert_answer(ask, y[row] - next(model.staged_predict(x))[row])


def test_xgboost_asks_for_the_best_gain_and_a_shrunken_weight():
    asked = 0
    for random, x, y in tables(33):
        if by_hand.has_classes(y) and len(set(y)) > 2:
            continue
        reg_lambda = pick(random, 0, 1, 2.5)
        case = Case("xgboost", x, y, reg_lambda=reg_lambda, max_depth=1)
        if not (asks := asks_of(case.clip)):
            continue
        truth = (y == "q") + 0.0 if case.has_classes else y
        g, h = truth.mean() - truth, truth.mean() * (1 - truth.mean()) if case.has_classes else 1
        sides = [(cut.left, ~cut.left) for cut in case.cuts]
        gains = [sum(g[side].sum() ** 2 / (h * side.sum() + reg_lambda) for side in two) for two in sides]
        assert_answer(asks["gain"], max(gains))
        weight, high = numbers_in(asks["shrunk-weight"].exercise.prompt)
        left = x[:, case.names.index(case.facts["tree"]["feature"])] <= case.facts["tree"]["threshold"]
        leaf = min(left, ~left, key=lambda side: abs(g[side].sum() / (h * side.sum() + reg_lambda) + weight))
        assert_answer(asks["shrunk-weight"], -g[leaf].sum() / (h * leaf.sum() + high))
        assert all(
            is_in(captions(case.clip)[each.before], each.exercise.answer.number.seen)
            for each in asks.values()
        )
        asked += 1
    assert asked > 20


def test_forest_asks_how_many_rows_are_left_out_and_who_may_judge_one():
    places = set()
    for seed in range(12):
        x, y = smooth_table(seed, rows=60)
        case = Case("forest", x, y, trees=8, max_depth=1, seed=seed, compare="never")
        asks = asks_of(case.clip)
        if ask := asks.get("left-out"):
            _, left_out = numbers_in(captions(case.clip)["bootstrap"])
            nearest = min(ask.exercise.answer.options, key=lambda option: abs(int(option) - left_out))
            assert chosen(ask) == [nearest] == [str(round(60 * Fraction(59, 60) ** 60))]
            places |= set(ask.exercise.answer.right)
    assert len(places) > 1

    model = RandomForestRegressor(9, max_depth=2, random_state=0).fit(x, y)
    clip = splitviz.clip("forest", model=model, x=x, y=y)
    asks, row = asks_of(clip), clip.film.scene.lesson.polled_row
    strangers = sum(row not in drawn for drawn in model.estimators_samples_)
    assert chosen(asks["judges"]) == [f"the {strangers} trees that left it out"]
    assert_answer(asks["average"], model.predict(x)[row])


@pytest.mark.parametrize("seed", range(6))
def test_importance_asks_for_a_splits_credit_and_a_features_share(seed):
    x, y = smooth_table(seed)
    case = Case("importance", x, y, max_depth=4, min_samples_leaf=3)
    asks, second = asks_of(case.clip), case.tree.branches()[1]
    assert_answer(asks["credit"], second.total - sum(child.total for child in second.children))
    credits = np.zeros(2)
    for node in case.tree.branches():
        credits[node.cut.feature] += node.total - sum(child.total for child in node.children)
    assert_answer(asks["importance"], credits.max() / credits.sum())
    for ask in asks.values():
        assert is_in(captions(case.clip)[ask.before], ask.exercise.answer.number.seen)


@pytest.mark.parametrize("has_classes", [False, True])
def test_permute_asks_for_the_drops_that_the_model_itself_has(has_classes):
    x, y = smooth_table(1)
    y, score = (np.where(y > 1, "p", "q"), accuracy_score) if has_classes else (y, r2_score)
    model = (GradientBoostingClassifier if has_classes else GradientBoostingRegressor)(n_estimators=5).fit(
        x, y
    )
    clip = splitviz.clip("permute", model=model, x=x, y=y)
    drops = [
        score(y, model.predict(x)) - score(y, model.predict(np.column_stack([x[order, 0], x[:, 1]])))
        for order in clip.film.scene.lesson.orders
    ]
    assert_answer(asks_of(clip)["drop"], drops[0])
    assert_answer(asks_of(clip)["mean-drop"], np.mean(drops))


def test_permute_asks_about_the_noise_only_where_the_next_step_bears_the_answer_out():
    asked = []
    for seed in range(6):
        clip = splitviz.clip("permute", samples=80, trees=4, seed=seed)
        facts, ask = clip.explain(), asks_of(clip).get("noise-drop")
        asked.append(bool(ask))
        if ask:
            drop = facts["permutation"][facts["noise"]]["mean"]
            assert chosen(ask) == [
                min(ask.exercise.answer.options, key=lambda o: abs(numbers_in(o)[0] - drop))
            ]
    assert set(asked) == {True, False}


@pytest.mark.parametrize("seed", [0, 1])
def test_limits_asks_for_the_cut_that_looks_ahead_and_the_prediction_past_the_data(seed):
    clip = splitviz.clip("limits", seed=seed)
    asks, lesson = asks_of(clip), clip.film.scene.lesson
    x, y = lesson.xor.x, lesson.xor.y.astype(str)

    def mistakes(rule):
        left = x[:, int(rule[1]) - 1] <= numbers_in(rule)[0]
        return sum(
            (by_hand.grow(x[half], y[half], "gini", 1).predict(x[half]) != y[half]).sum()
            for half in (left, ~left)
        )

    assert chosen(asks["first-cut"]) == [min(asks["first-cut"].exercise.answer.options, key=mistakes)]
    model = DecisionTreeRegressor(max_depth=3).fit(lesson.trend.x, lesson.trend.y)
    assert_answer(asks["beyond"], model.predict([[9]])[0])


def assert_sums_from_the_figures_given_are_marked_right(clip):
    asks = asks_of(clip)
    assert asks
    for ask in asks.values():
        if isinstance(answer := ask.exercise.answer, Amount):
            last = [line for line in ask.exercise.working if isinstance(line, Equation)][-1]
            assert abs(last.stages[0].value - answer.number.seen) <= answer.within + 1e-12


@pytest.mark.parametrize("table", ["offset", "tiny", "lone_class", "rare_classes", "text_and_gaps"])
def test_awkward_tables_get_questions(table):
    for scene, options in (("adaboost", {"trees": 3}), ("boost", {"trees": 2}), ("xgboost", {})):
        if takes(scene, table):
            assert_sums_from_the_figures_given_are_marked_right(
                splitviz.clip(scene, **TABLES[table](), **options)
            )


@pytest.mark.parametrize(("kind", "target"), [("xgb", "stays"), ("hgb", "tier"), ("lgbm", "spend")])
def test_fitted_boosters_get_questions(kind, target):
    frame = mixed_table(120)
    model, _ = fitted(kind, target, frame, trees=2)
    for scene in ("boost", "importance"):
        clip = splitviz.clip(scene, model=model, data=frame[[*FEATURES, target]], y=target)
        assert_sums_from_the_figures_given_are_marked_right(clip)
