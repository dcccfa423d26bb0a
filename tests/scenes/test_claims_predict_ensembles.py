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
from claims import Claims, items, number, says, shows
from frame_checks import assert_good_stills
from sklearn import ensemble
from sklearn.tree import DecisionTreeClassifier
from speakable import assert_speakable

import splitviz
from splitviz.lesson.projector import Projector
from splitviz.words.working import Average

RATE, ROUNDS, EARLY_ROWS = 0.3, 5, 60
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
    def start(self):
        steps = np.array(self.facts["answers"])[self.column :: self.columns]
        return self.scores[-1, self.column] - (self.facts["learning_rate"] or 1) * steps.sum()

    @property
    def truths(self):
        return self.y[(self.x == self.row.iloc[0]).all(axis=1)]

    @property
    def path(self):
        return self.facts["paths"][int(self.step[-1]) - 1]


def label(name):
    return name.removeprefix("y = ").removeprefix("“y equals ").removesuffix("”")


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
    assert is_near(start, case.start)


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
    assert any(shows(label(truth), str(y) if case.classes else y) for y in case.truths)


# The narration.
claims.general(
    "When a model has many trees, how do they make one prediction?",
    "A tree asks yes or no questions, from its root at the top down to an end, called a leaf.",
    "Let us follow one point, marked by the square.",
    "We want to predict its value of y, using only the features on its card.",
    "Every tree gets the same values, but each asks its own questions about them.",
    "Each answer picks the next branch, until we arrive at a leaf.",
    "Every tree works in the same way, so let us collect all their answers.",
    "Each dot is one tree’s answer, and the rings mark the trees that we followed.",
    "A tile shows which class a tree votes for, and a divided tile would be a shared vote.",
    "How would you combine all these answers into one?",
    "That score, called a log-odds, can be any size, so this curve squeezes it into a chance.",
    "As a formula, raise the number e to minus the score, add one, and divide one by the result.",
    "Every class now has a score, but chances must be positive, and add up to one.",
)


@claims(
    "In a forest the trees are grown separately, with some randomness, so they can disagree.",
    "A forest gives every tree an equal say, so it takes their average.",
    "Where trees err in different directions, averaging lets their mistakes partly cancel.",
    "Remember, a forest sends the same values down every tree, and averages their answers.",
)
def _(case):
    assert case.is_forest


@claims(
    "In boosting the trees are grown in turn, each to correct the errors left so far.",
    "A leaf holds no finished prediction, only a step up or down.",
    "Each class keeps a score, and a leaf holds a step up or down for one of those scores.",
    "Steps above the zero line push up, and steps below it push down.",
    "Remember, a boosted model begins at a fixed start, and adds one scaled step from each tree.",
)
def _(case):
    assert not case.is_forest


@claims("Each small drawing is a decision tree, and this model uses {} trees.")
def _(case, trees):
    assert number(trees) == len(case.answers)


@claims("A leaf holds a step up or down for one score, and a high score speaks for {}.")
def _(case, name):
    assert case.classes[1:] == [label(name)]


@claims(
    "Look closely at tree {}, where yes goes left and no goes right.",
    "Now the same values go down tree {}, and meet that tree’s questions.",
    "Here is one more, tree {}, so check each answer as it appears.",
)
def _(case, tree):
    assert number(tree) - 1 == case.path["tree"]


@claims("It first asks whether {} is {}, and the value is {}, so the answer is {}.")
def _(case, name, test, value, answer):
    first, own = case.path["path"][0], case.row[name][0]
    assert (name, answer) == (first["feature"], first["answer"]) and says(value, own)
    if isinstance(own, str):
        assert (answer == "yes") == (own in items(test))
    else:
        threshold = number(test.split()[-1])
        assert (answer == "yes") == (own < threshold if "below" in test else own <= threshold)


@claims("This leaf holds a step of {}.", "This tree’s own prediction is {}.")
def _(case, answer):
    assert is_near(answer, case.answers[case.path["tree"]])


@claims(
    "This tree works for {}, and its leaf holds a step of {}.",
    "The leaf shares out one vote, in proportion to the classes that it saw in training, and {} gets {}.",
    "This leaf gives {} a vote of {}.",
)
def _(case, name, answer):
    tree = case.path["tree"]
    assert label(name) == (case.prediction if case.is_forest else case.classes[tree % case.columns])
    assert is_near(answer, case.answers[tree])


def assert_is_the_sum(total, answers):
    """It is that of up to four rounded figures."""
    last_place = 10.0 ** -len(total.partition(".")[2])
    assert number(total) == pytest.approx(answers.sum(), abs=min(2 * last_place, 0.02) + 1e-5)


@claims("First add up the votes for {}, which come to {}.")
def _(case, name, total):
    assert label(name) == case.prediction
    assert_is_the_sum(total, case.answers)


@claims("First add up all the predictions, which come to {}.")
def _(case, total):
    assert_is_the_sum(total, case.answers)


@claims(
    "Then divide by the number of trees, {}, to get its chance, {}.",
    "Then divide by the number of trees, {}, to get {}.",
)
def _(case, trees, average):
    assert number(trees) == len(case.answers) and is_near(average, case.answers.mean())


@claims("A boosted model adds them up, from a start that is the same for every point: here, {}.")
def _(case, start):
    assert case.columns == 1 and is_near(start, case.start)


@claims("A boosted model adds them up class by class, and {} always starts from {}.")
def _(case, name, start):
    assert label(name) == case.prediction and is_near(start, case.start)


@claims("The start is fixed before any tree is grown, usually as the average of y in training.")
def _(case):
    assert case.start == pytest.approx(case.y.mean(), abs=1e-4)


@claims("The start is fixed before any tree is grown, usually by how common each class was in training.")
def _(case):
    """Every library's default start gives back the classes' shares."""
    start = case.facts["start"]
    powers = np.exp([start[name] for name in case.classes] if case.columns > 1 else [0, start])
    trained = case.y[:EARLY_ROWS] if hasattr(case.model, "best_iteration") else case.y
    shares = trained.astype(str).value_counts(normalize=True)[case.classes]
    assert powers / powers.sum() == pytest.approx(shares.to_numpy(), abs=1e-4)


@claims(
    "The listed steps come to {}, and we scale them by the learning rate, "
    "which sets how hard each tree pushes.",
    "The listed steps come to {}, and they are already scaled to the size that the model uses.",
)
def _(case, total):
    assert_is_the_sum(total, case.answers[case.column :: case.columns])


@claims("So take {} times {}, add the start, and you reach {}.")
def _(case, rate, total, score):
    assert_is_the_sum(total, case.answers[case.column :: case.columns])
    assert number(rate) == case.model.learning_rate and is_near(score, case.scores[-1, case.column])


@claims(
    "Add that to the start, and you reach {}.",
    "Go up from our score, {}, to the curve, and then straight across.",
)
def _(case, score):
    assert is_near(score, case.scores[-1, 0])


@claims(
    "That gives {} a chance of {}, and the other class gets the rest.",
    "This recipe, called softmax, ends by dividing each by that total, and {} gets {}.",
)
def _(case, name, chance):
    assert is_near(chance, case.chances[label(name)])


@claims("So raise the number e to the power of each score, which for {} gives {}.")
def _(case, name, power):
    assert number(power) == pytest.approx(
        math.exp(case.scores[-1, case.classes.index(label(name))]), rel=0.02
    )


@claims("Add these up over all the classes, to get {}.")
def _(case, total):
    assert number(total) == pytest.approx(np.exp(case.scores[-1]).sum(), rel=0.02)


@claims("So all the trees together give one prediction, {}.")
def _(case, prediction):
    assert is_near(prediction, case.prediction)


@claims("No class has a higher chance than {}, so that is the prediction.")
def _(case, name):
    assert label(name) == case.prediction and case.chances[label(name)] == max(case.chances.values())


@claims("The true value is {}, and any difference between the two is the model’s error.")
def _(case, truth):
    assert any(says(truth, y) for y in case.truths)


@claims("The true class is {}, so this time the model is {}.")
def _(case, truth, verdict):
    assert label(truth) in map(str, case.truths)
    assert verdict == ("right" if label(truth) == case.prediction else "wrong")


@cache
def typical(kind, classes):
    return Case(*fitted(kind, classes))


def stopped_early():
    x, y = table("xgb", 2)
    model = KINDS["xgb"]("Classifier").set_params(n_estimators=60, early_stopping_rounds=3)
    return Case(
        model.fit(x[:EARLY_ROWS], y[:EARLY_ROWS], eval_set=[(x[EARLY_ROWS:], y[EARLY_ROWS:])], verbose=False),
        x,
        y,
    )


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
    assert_speakable(case.clip)
    steps, (total,), lines = (words_at(case.clip, "result", role) for role in ("says", "sum", "working"))
    assert sum(map(number, steps)) == pytest.approx(number(total)) and total in lines[0]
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
