"""What `predict` says and shows of a fitted forest or booster, against the library that fitted it."""

import math
import re
from functools import cache, cached_property

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from checks import FULL_HD, assert_clean_text, assert_frames_are_pure, texts, words_at
from claims import Claims, number, shows
from frame_checks import assert_good_stills
from sklearn import ensemble
from sklearn.tree import DecisionTreeClassifier

import splitviz
from splitviz.lesson.projector import Projector
from splitviz.words.working import Average

RATE, ROUNDS = 0.3, 5
KINDS = {
    "rf": lambda task: getattr(ensemble, f"RandomForest{task}")(ROUNDS, min_samples_leaf=2),
    "et": lambda task: getattr(ensemble, f"ExtraTrees{task}")(ROUNDS),
    "gb": lambda task: getattr(ensemble, f"GradientBoosting{task}")(n_estimators=ROUNDS, learning_rate=RATE),
    "hgb": lambda task: getattr(ensemble, f"HistGradientBoosting{task}")(
        max_iter=ROUNDS, learning_rate=RATE, min_samples_leaf=5
    ),
    "xgb": lambda task: getattr(xgboost, f"XGB{task}")(
        n_estimators=ROUNDS, learning_rate=RATE, enable_categorical=True, n_jobs=1
    ),
    "lgbm": lambda task: getattr(lightgbm, f"LGBM{task}")(
        n_estimators=ROUNDS,
        learning_rate=RATE,
        min_child_samples=5,
        min_data_per_group=5,
        verbose=-1,
        n_jobs=1,
    ),
}
EVERY = [(kind, classes) for kind in KINDS for classes in (0, 2, 3)]


def table(kind, classes, rows=90):
    """With gaps and text, where the kind of model takes them."""
    random = np.random.RandomState(classes)
    x = pd.DataFrame({"a": random.normal(size=rows).round(2), "b": random.randint(8, size=rows) + 0.0})
    x["c"] = pd.Categorical(random.choice(["p", "q", "r"], rows))
    y = x.a + 0.3 * x.b + (x.c == "q") + random.normal(0, 0.7, rows)
    if kind != "gb":
        x.loc[::9, "a"] = np.nan
    if kind in ("rf", "et", "gb"):
        x["c"] = x.c.cat.codes + 0.0
    if classes:
        y = pd.qcut(y, classes, labels=False)
        y = y if kind == "xgb" else y.map(lambda code: f"k{classes - code:02}")
    return x, y


@cache
def fitted(kind, classes):
    x, y = table(kind, classes)
    return KINDS[kind]("Classifier" if classes else "Regressor").set_params(random_state=0).fit(x, y), x, y


class Case:
    def __init__(self, model, x, y, **options):
        self.model, self.x, self.y, self.options = model, x, y, options
        self.clip = splitviz.clip("predict", model=model, data=x.assign(y=y), y="y", **options)
        self.facts, self.step = self.clip.explain(), ""
        self.row = pd.DataFrame([self.facts["point"]]).astype(x.dtypes.to_dict())
        self.classes = [str(label) for label in getattr(model, "classes_", [])]
        self.is_forest = hasattr(model, "bootstrap")
        self.columns = len(self.classes) if len(self.classes) > 2 and not self.is_forest else 1

    @cached_property
    def prediction(self):
        return (
            str(self.model.predict(self.row)[0]) if self.classes else float(self.model.predict(self.row)[0])
        )

    @cached_property
    def chances(self):
        return dict(zip(self.classes, self.model.predict_proba(self.row)[0].tolist(), strict=True))

    @property
    def column(self):
        return self.classes.index(self.prediction) if self.columns > 1 else 0

    @cached_property
    def scores(self):
        """The library's raw scores after each round."""
        model, row = self.model, self.row
        if isinstance(model, xgboost.XGBModel):
            rounds = range(1, getattr(model, "best_iteration", ROUNDS - 1) + 2)
            staged = [model.predict(row, output_margin=True, iteration_range=(0, n)) for n in rounds]
        elif isinstance(model, lightgbm.LGBMModel):
            staged = [model.predict(row, raw_score=True, num_iteration=n + 1) for n in range(ROUNDS)]
        else:
            staged = model.staged_decision_function(row) if self.classes else model.staged_predict(row)
        return np.array([np.ravel(each) for each in staged], dtype=float)

    @cached_property
    def answers(self):
        """Each tree's. Libraries part the start from the first step differently, so the start is ours."""
        if not self.is_forest:
            start = self.facts["start"]
            start = [start[label] for label in self.classes] if self.columns > 1 else [start]
            return np.diff([start, *self.scores], axis=0).ravel() / (self.facts["learning_rate"] or 1)
        row, trees = self.row.to_numpy(), self.model.estimators_
        if self.classes:
            return np.array(
                [tree.predict_proba(row)[0, self.classes.index(self.prediction)] for tree in trees]
            )
        return np.array([tree.predict(row)[0] for tree in trees])

    @property
    def path(self):
        return self.facts["paths"][int(self.step[-1]) - 1]


def label(name):
    return name.removeprefix("y = ")


def is_near(text, value):
    """XGBoost adds in single precision, so its last digit may be the next one."""
    return abs(number(text) - value) < 2e-6 or any(shows(text, value + nudge) for nudge in (0, -2e-6, 2e-6))


def assert_is_the_models_own(case):
    assert case.facts["prediction"] == pytest.approx(case.prediction, abs=1e-5)
    assert case.facts.get("probabilities") == (
        pytest.approx(case.chances, abs=1e-6) if case.classes else None
    )


def assert_each_answer_follows_from_its_words(case):
    projector = Projector(case.clip.film, FULL_HD)
    for place, path in enumerate(case.facts["paths"], 1):
        projector.show(case.clip.film.timeline.end_of(f"path-{place}"))
        questions, replies, beside, names, values = (
            [text.get_text() for text in texts(projector, role)]
            for role in ("question", "reply", "value", "row-name", "row-value")
        )
        own = [values[names.index(asked["feature"])] for asked in path["path"]]
        assert questions == [f"{asked['rule']}?" for asked in path["path"]]
        assert beside == own or max(map(len, own)) > 15  # the row's card alone has room for so long a number
        for question, value, reply in zip(questions, own, replies, strict=True):
            _, sign, test = question.removesuffix("?").split(" ", 2)
            if sign == "is":
                holds = value != "missing"
            elif value == "missing" or sign == "=":
                holds = value in re.split(", | or ", test)
            else:
                holds = number(value) < number(test) or (sign == "≤" and number(value) == number(test))
            assert reply == ("yes" if holds else "no"), (question, value)


claims = Claims()
claims.general(
    "Each has learnt to predict y on its own.",
    "Each tree nudges the prediction of y up or down.",
    "Take one point, and pretend we do not know its y.",
    "Here is a new point, whose y we do not know.",
    "It goes down every tree.",
    "Now all the trees answer.",
    "Each tile is one tree’s vote.",
    "A class’s chance is its average vote.",
    "To turn scores into chances, make each positive with exp, then take its share of the total.",
    "This is called softmax.",
    "This curve turns any score, called a log-odds, into a chance; 0 is fifty-fifty.",
)


@claims("This {} has {} trees.")
def _(case, kind, trees):
    assert (kind, number(trees)) == ("forest" if case.is_forest else "boosted model", len(case.answers))


@claims("Each class has a score, and {} trees of its own to nudge it up or down.")
def _(case, trees):
    assert case.scores.shape == (number(trees), len(case.classes))


@claims("Each tree nudges a score up or down: the higher it ends, the likelier {} is.")
def _(case, name):
    assert case.chances[label(name)] == pytest.approx(1 / (1 + math.exp(-case.scores[-1, 0])), abs=1e-6)


@claims("Tree {} asks {} questions.", "Tree {} asks {} question.")
def _(case, tree, questions):
    assert (number(tree) - 1, number(questions)) == (case.path["tree"], len(case.path["path"]))
    if hasattr(case.model, "estimators_"):
        own = np.ravel(case.model.estimators_)[case.path["tree"]]
        nodes = own.decision_path(case.row.to_numpy()).indices[:-1]
        assert [asked["feature"] for asked in case.path["path"]] == list(
            case.x.columns[own.tree_.feature[nodes]]
        )


@claims("Its leaf gives a step of {}.", "Its leaf predicts {}.")
def _(case, answer):
    assert is_near(answer, case.answers[case.path["tree"]])


@claims(
    "Its leaf gives the score of {} a step of {}.",
    "Its leaf splits one vote by the classes of the rows it learnt from: {} gets {}.",
    "Its leaf’s vote for {} is {}.",
)
def _(case, name, answer):
    tree = case.path["tree"]
    assert label(name) == (case.prediction if case.is_forest else case.classes[tree % case.columns])
    assert is_near(answer, case.answers[tree])


@claims("Their predictions run from {} to {}.", "Their steps run from {} to {}.")
def _(case, lowest, highest):
    assert is_near(lowest, case.answers.min()) and is_near(highest, case.answers.max())


@claims("Every one says {}.")
def _(case, answer):
    assert all(shows(answer, each) for each in case.answers)


@claims("This boosted model stopped early: it uses {} of the {} rounds that it fitted.")
def _(case, used, rounds):
    assert number(used) == case.model.best_iteration + 1 < case.model.get_booster().num_boosted_rounds()
    assert number(rounds) == case.model.get_booster().num_boosted_rounds()


@claims("From {} trees, {} gets {}, or {}.")
def _(case, trees, name, votes, share):
    assert number(trees) == len(case.answers) and shows(share, case.chances[label(name)])
    assert number(votes) == pytest.approx(case.answers.sum(), abs=0.02)


@claims("The forest takes the average: add the predictions up, and divide by the number of trees.")
def _(case):
    assert case.answers.mean() == pytest.approx(case.prediction)


@claims("The {} starts at {}, as for every point.")
def _(case, what, start):
    assert label(what.removeprefix("score of ")) == (
        case.prediction if case.columns > 1 else "score" if case.classes else "prediction"
    )
    steps = np.array(case.facts["answers"])[case.column :: case.columns]
    assert is_near(start, case.scores[-1, case.column] - (case.facts["learning_rate"] or 1) * steps.sum())


@claims("Add the steps, each times the learning rate, {}, to reach {}.")
def _(case, rate, score):
    assert number(rate) == case.model.learning_rate and is_near(score, case.scores[-1, case.column])


@claims("Add the steps, which have the learning rate in them, to reach {}.")
def _(case, score):
    assert is_near(score, sum(case.facts["answers"]) + case.facts["start"]) and is_near(
        score, case.prediction
    )


@claims("A score of {} gives {} a chance of {}.")
def _(case, score, name, chance):
    assert is_near(score, case.scores[-1, 0]) and is_near(chance, case.chances[label(name)])


@claims("So the model predicts {} for this point.")
def _(case, prediction):
    assert is_near(prediction, case.prediction)


@claims("The model predicts the class with the highest chance: {}, at {}.")
def _(case, name, share):
    second, first = sorted(case.chances.values())[-2:]
    assert label(name) == case.prediction and second < first and is_near(share, first)


@claims("The classes tie at {}, so the model predicts the first: {}.")
def _(case, share, name):
    second, first = sorted(case.chances.values())[-2:]
    assert label(name) == case.prediction and second == first and shows(share, first)


@claims("The truth: {}.")
def _(case, truth):
    twins = case.y[(case.x == case.row.iloc[0]).all(axis=1)]
    assert any(shows(label(truth), str(y) if case.classes else y) for y in twins)


@cache
def typical(kind, classes):
    return Case(*fitted(kind, classes))


def stopped_early():
    x, y = table("xgb", 2)
    model = KINDS["xgb"]("Classifier").set_params(n_estimators=60, early_stopping_rounds=3)
    return Case(model.fit(x[:60], y[:60], eval_set=[(x[60:], y[60:])], verbose=False), x, y)


def with_no_rate():
    """A saved XGBoost model does not keep its learning rate."""
    x, y = table("xgb", 0)
    model = KINDS["xgb"]("Regressor").set_params(learning_rate=0.1).fit(x, y)
    case = Case(xgboost.Booster(model_file=model.get_booster().save_raw()), x, y)
    case.model = model
    return case


def voting(shares):
    """A forest whose leaves for a = 0 have these shares of its first class."""
    x, y = pd.DataFrame({"a": [0.0, 0.0, 1.0]}), pd.Series(["k1", "k2", "k2"])
    model = ensemble.RandomForestClassifier(2, bootstrap=False).fit(x, y, sample_weight=[*shares, 1])
    return Case(model, x, y, point="a=0")


def test_every_claim():
    claims.hold([*(typical(*each) for each in EVERY), stopped_early(), with_no_rate(), voting([1, 1])])


def calculated(text):
    source = text.translate(str.maketrans("−×÷", "-*/", ","))
    return eval(source, {"exp": math.exp})


@pytest.mark.parametrize(("kind", "classes"), EVERY)
def test_the_arithmetic_on_screen_gives_the_models_own_answer(kind, classes):
    case = typical(kind, classes)
    assert_is_the_models_own(case)
    says, (total,), lines = (words_at(case.clip, "result", role) for role in ("says", "sum", "working"))
    assert sum(map(number, says)) == pytest.approx(number(total)) and total in lines[0]
    for line in lines:
        arithmetic, result = line.split(" = ")
        assert shows(result, calculated(arithmetic)), line
    (prediction,) = words_at(case.clip, "result", "prediction")
    assert label(prediction) == case.prediction if classes else is_near(prediction, case.prediction)
    if classes:
        names, chances = (words_at(case.clip, "result", role)[-classes:] for role in ("class", "chance"))
        assert sorted(map(label, names)) == case.classes
        assert all(
            is_near(text, case.chances[label(name)]) for name, text in zip(names, chances, strict=True)
        )
    if case.columns > 1:
        cells = np.reshape(words_at(case.clip, "chance", "softmax"), (-1, 3)).tolist()
        (whole,) = words_at(case.clip, "chance", "softmax-total")
        assert sum(number(power) for _, power, _ in cells) == pytest.approx(number(whole))
        for score, power, chance in cells:
            assert shows(power, math.exp(number(score))) and shows(chance, number(power) / number(whole))


def first_threshold(model):
    """The feature and the very threshold of the first question that is about a number."""
    if isinstance(model, xgboost.XGBModel):
        nodes = model.get_booster().trees_to_dataframe()
        return next((node.Feature, node.Split) for node in nodes.itertuples() if node.Feature in ("a", "b"))
    if isinstance(model, lightgbm.LGBMModel):
        node = model.booster_.trees_to_dataframe().iloc[0]
        return node.split_feature, node.threshold
    if hasattr(model, "estimators_"):
        tree = np.ravel(model.estimators_)[0].tree_
        return "abc"[tree.feature[0]], tree.threshold[0]
    node = model._predictors[0][0].nodes[0]
    return "cab"[node["feature_idx"]], node["num_threshold"]  # it puts text first


@pytest.mark.parametrize(("kind", "classes"), EVERY)
def test_a_typed_row_on_a_threshold_or_with_gaps_goes_the_models_way(kind, classes):
    model, x, y = fitted(kind, classes)
    name, threshold = first_threshold(model)
    row = {"a": 0.1, "b": 3.0, "c": x.c[1]}
    gaps = [] if kind == "gb" else [{"a": None}, {"b": None, "c": None}]
    for changed in [{name: float(threshold)}, *gaps]:
        case = Case(model, x, y, point=row | changed)
        assert case.facts["point"] == row | changed
        assert_is_the_models_own(case)
        if classes == 2:
            assert_each_answer_follows_from_its_words(case)


def test_a_typed_row_needs_just_the_features_that_some_tree_asks_of_it():
    x, y = table("gb", 0)
    x["d"] = 1.0
    model = ensemble.RandomForestRegressor(3, random_state=0).fit(x, y)
    with pytest.raises(splitviz.InputError, match="needs a value for b"):
        Case(model, x, y, point="a=0.1,c=1")
    assert_is_the_models_own(Case(model, x, y, point="a=0.1,b=2,c=1"))


def test_one_tree_gives_every_classs_chance_too():
    x, y = table("rf", 3)
    assert_is_the_models_own(Case(DecisionTreeClassifier(max_depth=2).fit(x, y), x, y))


def test_a_close_call_has_the_digits_to_show_who_leads():
    assert words_at(voting([499, 501]).clip, "result", "chance") == ["50.1%", "49.9%"]


def test_chances_beside_a_small_one_have_the_digits_to_add_up():
    x, y = pd.DataFrame({"a": [0.0, 0.0, 0.0, 1.0]}), pd.Series(["k1", "k2", "k3", "k3"])
    model = ensemble.RandomForestClassifier(2, bootstrap=False).fit(x, y, sample_weight=[846, 136, 18, 1])
    assert words_at(Case(model, x, y, point="a=0").clip, "result", "chance") == ["84.6%", "13.6%", "1.8%"]


def test_a_sum_whose_average_would_be_just_on_a_half_gets_another_digit():
    (line,) = Average(voting([1, 1]).clip.film.scene.words, np.array([0.78, 0.7898])).working(2).lines
    assert line.text == "1.5698 ÷ 2 = 78%"  # from 1.57, a reader would get 79%


def test_a_long_way_rolls_up_and_every_question_is_seen():
    x, y = pd.DataFrame({"a": np.arange(30.0)}), pd.Series(4.0 ** -np.arange(30) * 1e18)
    case = Case(ensemble.RandomForestRegressor(2, bootstrap=False).fit(x, y), x, y, point="a=29")
    rules = [f"{asked['rule']}?" for asked in case.facts["paths"][0]["path"]]
    last = words_at(case.clip, "path-1", "question")
    assert 10 < len(last) < len(rules) and last == rules[-len(last) :]
    assert_clean_text(case.clip, shares=(0.72, 0.74, 0.76), changes=())


@pytest.mark.parametrize(
    ("kind", "classes", "size"),
    [
        ("rf", 0, (1920, 1080)),
        ("et", 3, (1080, 1920)),
        ("lgbm", 0, (1080, 1080)),
        ("xgb", 2, (1440, 1080)),
        ("hgb", 3, (1920, 1080)),
        ("lgbm", 20, (1080, 1080)),
    ],
)
def test_each_step_ends_on_a_clean_full_frame(kind, classes, size):
    assert_good_stills(typical(kind, classes).clip, size)


def test_frames_are_pure():
    assert_frames_are_pure(typical("rf", 2).clip)
