"""What `boost` says and draws of a fitted model, against that library's own staged predictions."""

import re
from functools import cached_property
from itertools import pairwise
from operator import itemgetter

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from boost_speech import GENERAL_SPEECH
from checks import FULL_HD, captions, read, words_at
from claims import Claims, number, says, shows, shows_fall
from frame_checks import assert_good_stills
from sklearn import ensemble
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.tree import DecisionTreeRegressor
from splitviz.scenes.boost.grid import scores_on_map

import splitviz
from splitviz.lesson.projector import Projector
from splitviz.stage.marks import Label

KINDS = ["gb", "hgb", "xgb", "lgbm"]
CLOSE = {"rel": 1e-5, "abs": 1e-6}  # XGBoost works in float32


def table(classes=0, seed=0, rows=90, width=3):
    random = np.random.RandomState(seed)
    x = pd.DataFrame(random.normal(size=(rows, width)).round(2), columns=list("abc")[:width])
    y = 5 + x.a + np.sin(2 * x.iloc[:, -1]) + random.normal(0, 0.5, rows)
    return x, np.digitize(y, [5.3] if classes == 2 else [4.4, 5.2]) if classes else y.to_numpy()


def unfitted(kind, classes, rounds=4, rate=0.25, **more):
    task = "Classifier" if classes else "Regressor"
    module, name, own = {
        "gb": (ensemble, "GradientBoosting", {"n_estimators": rounds, "subsample": 0.7}),
        "hgb": (ensemble, "HistGradientBoosting", {"max_iter": rounds, "l2_regularization": 3.0}),
        "xgb": (xgboost, "XGB", {"n_estimators": rounds, "n_jobs": 1}),
        "lgbm": (lightgbm, "LGBM", {"n_estimators": rounds, "n_jobs": 1, "verbose": -1}),
    }[kind]
    return getattr(module, name + task)(learning_rate=rate, random_state=0, **own | more)


class Replayed:
    """One clip of one model, beside what the model's library says."""

    def __init__(self, model, x, y, through=None):
        """The clip is given `through`, if anything, in the model's place."""
        self.model, self.x, self.y, self.options, self.step = model, x, y, type(model).__name__, ""
        self.has_classes = hasattr(model, "predict_proba")
        self.clip = splitviz.clip("boost", model=through or model, data=x.assign(y=y), y="y")
        self.facts, self.row = self.clip.explain(), self.clip.film.scene.lesson.followed_row
        self.scored = int(self.facts["scored_class"]) if self.has_classes else None

    @cached_property
    def staged(self):
        """After each round that the model predicts with."""
        model, x = self.model, self.x
        predict = model.predict_proba if self.has_classes else model.predict
        if isinstance(model, xgboost.XGBModel):
            used = getattr(model, "best_iteration", model.n_estimators - 1) + 1
            return [predict(x, iteration_range=(0, count + 1)).astype(float) for count in range(used)]
        if isinstance(model, lightgbm.LGBMModel):
            return [predict(x, num_iteration=count + 1) for count in range(model.n_estimators_)]
        return list(model.staged_predict_proba(x) if self.has_classes else model.staged_predict(x))

    @cached_property
    def start(self):
        """No library predicts with no tree. `test_the_start_is_the_models_own` checks these scores."""
        scores = np.array(self.facts["start"]["score"])
        if not self.has_classes:
            return np.full(len(self.y), scores[0])
        powers = np.exp(scores if len(scores) > 1 else [0, *scores])
        return np.tile(powers / powers.sum(), (len(self.y), 1))

    @cached_property
    def errors(self):
        if not self.has_classes:
            return [mean_squared_error(self.y, each) for each in (self.start, *self.staged)]
        return [
            log_loss(self.y, each / each.sum(axis=1, keepdims=True), labels=self.model.classes_)
            for each in (self.start, *self.staged)
        ]

    @cached_property
    def scores(self):
        """The scored class's raw scores, before any round and after the first two."""
        model, x, start = self.model, self.x, self.facts["start"]["score"]
        if isinstance(model, xgboost.XGBModel):
            raw = [model.predict(x, output_margin=True, iteration_range=(0, count)) for count in (1, 2)]
        elif isinstance(model, lightgbm.LGBMModel):
            raw = [model.predict(x, raw_score=True, num_iteration=count) for count in (1, 2)]
        else:
            raw = list(model.staged_decision_function(x) if self.has_classes else model.staged_predict(x))
        column = self.scored if len(start) > 1 else 0
        return [start[column], *(each.reshape(len(x), -1)[:, column].astype(float) for each in raw[:2])]

    def steps(self, count):
        """What a round added to each row's score, before the rate if the clip knows it."""
        return (self.scores[count] - self.scores[count - 1]) / (self.facts["learning_rate"] or 1)

    @cached_property
    def trees(self):
        """From the library's record of the scored class's trees: each one's first question, and leaves."""
        model, width = self.model, len(self.facts["start"]["score"])
        if isinstance(model, xgboost.XGBModel):
            dumps = model.get_booster().get_dump()
            trees = [(re.match(r"0:(\[.*?\])?", dump)[1], dump.count("leaf=")) for dump in dumps]
        elif isinstance(model, lightgbm.LGBMModel):
            dumps = model.booster_.dump_model()["tree_info"]
            question = itemgetter("split_feature", "threshold")
            trees = [(question(dump["tree_structure"]), dump["num_leaves"]) for dump in dumps]
        elif hasattr(model, "estimators_"):
            arrays = [tree.tree_ for tree in model.estimators_.ravel()]
            trees = [((tree.feature[0], tree.threshold[0]), tree.n_leaves) for tree in arrays]
        else:
            question = itemgetter("feature_idx", "num_threshold")
            every = [tree for stage in model._predictors for tree in stage]
            trees = [(question(tree.nodes[0]), tree.get_n_leaf_nodes()) for tree in every]
        return trees[self.scored if width > 1 else 0 :: width][: len(self.staged)]

    @property
    def first_questions(self):
        return {question for question, _ in self.trees if question}

    @property
    def leaf_count(self):
        return self.trees[self.step_number - 1][1]

    @property
    def step_number(self):
        return int(self.step[-1])

    @property
    def quick_changes(self):
        return [later - earlier for earlier, later in pairwise(self.errors[2:])]


def labels(clip):
    """At the end of each step."""
    projector, timeline = Projector(clip.film, FULL_HD), clip.film.timeline
    marks = {step: projector.marks(timeline.end_of(step)) for step in captions(clip)}
    return {step: [mark for mark in each if isinstance(mark, Label)] for step, each in marks.items()}


def is_near(text, value):
    """As `shows`, but for float32's rounding."""
    return any(shows(text, value + slip) for slip in (0, -1e-5, 1e-5))


claims = Claims()
claims.general(
    "Each stick is a residual: what the model still gets wrong.",
    "Give them their own panel.",
    "Trees add to a score that rises with p: the log-odds, ln(p ÷ (1 − p)).",
    "Trees add to a score for each class.",
    "Raising one raises its chance.",
    "The first tree was fitted to residuals like these.",
    "Each class gets a tree, fitted to residuals like these.",
    "The second tree was fitted to what the first round left.",
    "Add these steps too.",
    "If the model was fitted on these rows, expect more error on new ones.",
)


@claims(
    "This model starts every row at {}.", "We replay a fitted model, whose first guess for every row is {}."
)
def _(case, start):
    assert shows(start, case.start[0])


@claims("The rows supplied have a mean of {}.")
def _(case, mean):
    assert shows(mean, case.y.mean())


@claims("This model starts by giving {} a chance p of {} everywhere.")
def _(case, label, chance):
    assert label == f"y = {case.scored}" and shows(chance, case.start[0, case.scored])


@claims(
    "A residual is what is still wrong: 1 for {} or else 0, minus that chance.",
    "This one is for {}.",
    "These are the trees for {}.",
)
def _(case, label):
    mean_residual = np.mean(case.y == case.scored) - case.start[0, case.scored]
    assert label == f"y = {case.scored}"
    assert case.facts["tree"]["value"] == pytest.approx(mean_residual, abs=1e-9)


@claims("Each of its {} leaves holds a step.")
def _(case, leaves):
    assert number(leaves) == case.leaf_count


@claims(
    "It has no split, so every row takes the same step.",
    "This one asks no question, so all the rows share one group, called a leaf.",
)
def _(case):
    assert case.leaf_count == 1


@claims(
    "Add each step times the learning rate, {}.",
    "Add each step times {}, as before.",
    "A tree can chase noise, so we multiply its values by a learning rate, here {}.",
)
def _(case, rate):
    assert number(rate) == case.model.learning_rate == case.facts["learning_rate"]


@claims(
    "Add each step, with the learning rate already in it.",
    "A tree can chase noise, so its values were already scaled by a learning rate.",
)
def _(case):
    assert case.facts["learning_rate"] is None


@claims("The marked leaf’s step is {}.", "Look at the marked leaf, whose step is {}.")
def _(case, step):
    lesson, count = case.clip.film.scene.lesson, case.step_number
    steps = case.steps(count)[
        lesson.small_tree(count).apply(lesson.dataset.x) == lesson.marked_leaf(count).id
    ]
    assert is_near(step, steps.min()) and is_near(step, steps.max())


@claims("On the rows supplied, {} falls from {} to {}.")
def _(case, _, before, after):
    assert shows_fall(before, case.errors[0], after, case.errors[1])


@claims("On the rows supplied, {} rises from {} to {}.")
def _(case, _, before, after):
    assert shows_fall(after, case.errors[1], before, case.errors[0])


@claims("On the rows supplied, {} stays at {}.")
def _(case, _, error):
    assert is_near(error, case.errors[0]) and is_near(error, case.errors[1])


@claims("Again and again: each round lowers the {} on the rows supplied.")
def _(case, _):
    assert max(case.quick_changes) < 0


@claims("Again and again, though in {} the {} on the rows supplied rises.")
def _(case, rounds, _):
    assert number(rounds) == sum(change > 0 for change in case.quick_changes)


@claims("Again and again, though not every round lowers the {} on the rows supplied.")
def _(case, _):
    assert max(case.quick_changes) == pytest.approx(0, abs=1e-7)


@claims(
    "The residuals keep changing, and the first questions vary.",
    "They vary, as each tree faces the residuals that the earlier ones left.",
)
def _(case):
    assert len(case.first_questions) > 1


@claims(
    "Here only one question is ever asked first.",
    "Here there is only one, though new residuals can call for new questions.",
)
def _(case):
    assert len(case.first_questions) == 1


@claims(
    "For one row, the start plus {} what each tree says gives {} a chance of {}.",
    "For one row, the start {} what each tree says gives {} a chance of {}.",
)
def _(case, _, label, chance):
    assert label == f"y = {case.scored}" and is_near(chance, case.staged[-1][case.row, case.scored])


@claims(
    "For one row, the start plus {} what each tree says gives {}.",
    "For one row, the start {} what each tree says gives {}.",
)
def _(case, _, prediction):
    assert is_near(prediction, case.staged[-1][case.row])


@claims("The truth is {}.")
def _(case, truth):
    assert shows(truth, case.y[case.row])


@claims("This model stopped early: it fitted {}, then went back to its best.")
def _(case, fitted):
    assert number(fitted) == case.model.get_booster().num_boosted_rounds() > len(case.staged)


@claims("It predicts with just {}.", "So it keeps {}, and ignores the rest.")
def _(case, used):
    assert number(used) == len(case.staged)


@claims("With {}, {} on the rows supplied falls from {} to {}.")
def _(case, trees, _, before, after):
    assert number(trees) == len(case.staged) and shows_fall(before, case.errors[0], after, case.errors[-1])


@claims("With {}, {} on the rows supplied rises from {} to {}.")
def _(case, trees, _, before, after):
    assert number(trees) == len(case.staged) and shows_fall(after, case.errors[-1], before, case.errors[0])


@claims("With {}, {} on the rows supplied ends where it began, at {}.")
def _(case, trees, _, error):
    assert number(trees) == len(case.staged)
    assert is_near(error, case.errors[0]) and is_near(error, case.errors[-1])


@claims("It was lowest with {}, at {}.")
def _(case, trees, error):
    assert number(trees) == np.argmin(case.errors) == case.facts["lowest"]
    assert is_near(error, min(case.errors))


# The narration, where no caption's check serves.
claims.general(
    *GENERAL_SPEECH,
    "A leaf’s value is its step: a correction for every row that lands there.",
    "Then each row adds its leaf’s scaled value to its score, which moves its chance.",
    "The remaining trees follow, one round at a time.",
)


def is_scored(case, label):
    return label == f"“y equals {case.scored}”"


@claims("We replay a fitted model, whose first guess at any row’s chance of {} is {}.")
def _(case, label, chance):
    assert is_scored(case, label) and says(chance, case.start[0, case.scored])


@claims("That score is called the log-odds: it is 0 for an even chance, and here it is {}.")
def _(case, score):
    assert says(score, np.log(case.start[0, 1] / case.start[0, 0]))


@claims(
    "Count the truth as 1 for {}, and as 0 for any other row.",
    "Every class gets its own tree in each round, and we follow the one for {}.",
)
def _(case, label):
    assert is_scored(case, label)


@claims("That comes to {} for rows of that class, and to {} for the rest.")
def _(case, own, others):
    assert says(own, 1 - case.start[0, case.scored]) and says(others, -case.start[0, case.scored])


@claims("On these rows, the {} began at {}, and is now {}.")
def _(case, _, before, after):
    assert says(before, case.errors[0]) and says(after, case.errors[2 if case.step == "add-2" else -1])


@claims("Add those up, together with the starting value.")
def _(case):
    assert case.facts["learning_rate"] is None


@claims("For this row we predict {}, against a truth of {}.")
def _(case, prediction, truth):
    assert is_near(prediction, case.staged[-1][case.row]) and says(truth, case.y[case.row])


@claims("This row’s chance of {} comes to {}.")
def _(case, label, chance):
    assert is_scored(case, label) and is_near(chance, case.staged[-1][case.row, case.scored])


@claims("This model used early stopping: it watched an error during fitting, to find its best round.")
def _(case):
    assert case.model.early_stopping_rounds


@claims("The star marks its lowest point, at {}, so going further does harm on these rows.")
def _(case, trees):
    assert number(trees) == np.argmin(case.errors) and min(case.errors) < case.errors[-1]


@pytest.fixture(scope="module")
def usual():
    """Each library on each kind of target. The rows supplied are the training rows and as many others."""
    cases = {}
    for kind in KINDS:
        for classes in (0, 2, 3):
            x, y = table(classes, rows=180)
            cases[kind, classes] = Replayed(unfitted(kind, classes).fit(x[:90], y[:90]), x, y)
    return cases


def stopped_early():
    (x, y), others = table(), table(seed=1)
    model = unfitted("xgb", 0, rounds=30, rate=0.75, early_stopping_rounds=3)
    return Replayed(model.fit(x, y, eval_set=[others], verbose=False), x, y)


def reloaded(classes):
    """A saved XGBoost model forgets its learning rate."""
    x, y = table(classes)
    model = unfitted("xgb", classes).fit(x, y)
    return Replayed(model, x, y, xgboost.Booster(model_file=model.get_booster().save_raw("json")))


def misled(mislead, rounds=4, rate=0.25):
    x, y = table(width=1)
    return Replayed(unfitted("gb", 0, rounds, rate).fit(x, y), x, mislead(y))


def starting_with_a_leaf():
    """The first round drew only the feature that has one value."""
    x, y = table(width=2)
    x = x.assign(b=1.0)
    models = (unfitted("xgb", 0, 6, colsample_bytree=0.5).set_params(random_state=seed) for seed in range(20))
    fitted = (model.fit(x, y) for model in models)
    return Replayed(next(each for each in fitted if is_leaf(each)[0] and not all(is_leaf(each))), x, y)


def is_leaf(model):
    return ["yes" not in tree for tree in model.get_booster().get_dump()]


def unmoved():
    """Every row supplied is in a leaf whose step is 0."""
    x, y = pd.DataFrame({"a": [0.0, 1, 2]}), np.array([-1.0, 0, 1])
    model = unfitted("gb", 0, subsample=1.0).fit(x, y)
    return Replayed(model, x.iloc[[1, 1]], np.array([0.5, -0.25]))


def test_every_claim_of_a_replay(usual):
    unusual = [
        stopped_early(),
        reloaded(0),
        reloaded(2),
        misled(lambda y: 10 - y),
        misled(lambda y: 5 + (y - 5) / 2, rounds=8),
        starting_with_a_leaf(),
        unmoved(),
    ]
    claims.hold([*usual.values(), *unusual])


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize("kind", KINDS)
def test_stages_are_the_librarys_own(usual, kind, classes):
    case = usual[kind, classes]
    stages = case.facts["stages"]
    assert [stage["supplied"] for stage in stages] == pytest.approx(case.errors[1:], **CLOSE)
    assert {stage[part] for stage in stages for part in ("train", "validation", "test")} == {None}
    ours = case.clip.film.scene.lesson.predictions(np.arange(len(case.y)))[1:]
    theirs = [stage[:, case.scored] if classes else stage for stage in case.staged]
    assert np.array(ours) == pytest.approx(np.array(theirs), **CLOSE)


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize("kind", KINDS)
def test_the_start_is_the_models_own(usual, kind, classes):
    """Each library starts from the mean or the shares of its training rows, which here are the first 90."""
    case = usual[kind, classes]
    expected = np.bincount(case.y[:90]) / 90 if classes else case.y[:90].mean()
    assert case.start[0] == pytest.approx(expected, **CLOSE)


@pytest.mark.parametrize("kind", ["xgb", "lgbm"])
def test_a_leaf_shows_the_models_step_and_counts_the_rows_supplied(usual, kind):
    case = usual[kind, 0]
    written = labels(case.clip)
    for count in (1, 2):
        shown = [label.text.split()[-1] for label in written[f"add-{count}"] if label.role == "prediction"]
        assert any(f"leaf’s step is {text}." in captions(case.clip)[f"add-{count}"] for text in shown)
        assert all(any(is_near(text, step) for step in set(case.steps(count))) for text in shown)
    assert "n = 180" in [label.text for label in written["fit-1"]]


def test_no_step_is_shown_for_a_node_that_splits(usual):
    case = usual["gb", 2]
    steps = case.model.estimators_[0, 0].predict(case.x.to_numpy())
    projector, timeline = Projector(case.clip.film, FULL_HD), case.clip.film.timeline
    end = timeline.end_of("fit-1")
    for share in np.linspace(0.2, 1, 17):
        for mark in projector.marks(type(end)(timeline, end.index, share * end.elapsed)):
            if isinstance(mark, Label) and mark.role == "prediction":
                assert any(shows(mark.text.split()[-1], step) for step in set(steps))


@pytest.mark.parametrize(("kind", "classes", "width"), [("lgbm", 2, 2), ("xgb", 3, 3)])
def test_a_long_replay_is_drawn_cleanly_and_calls_no_row_a_training_row(kind, classes, width):
    x, y = table(classes, width=width)
    case = Replayed(unfitted(kind, classes, rounds=65).fit(x, y), x, y)
    assert_good_stills(case.clip)
    written = labels(case.clip)
    said = " ".join(label.text for step in written.values() for label in step)
    last = {label.role: label.text for label in written["result"]}
    assert not any(word in said.lower() for word in ("train", "validat", "test", "held"))
    assert is_near(last["on these rows"], case.errors[-1])
    assert read(last["rounds" if classes > 2 else "trees"]) == 65


@pytest.mark.parametrize("classes", [0, 3])
def test_the_map_has_the_models_scores_with_text_and_gaps(classes):
    x, y = table(classes, width=2, rows=200)
    x = x.assign(a=x.a.mask(x.index % 7 == 0), b=pd.cut(x.b, 6, labels=list("uvwxyz")).astype(str))
    x = x.assign(b=x.b.mask(x.index % 9 == 0).astype("category"))
    model = unfitted("xgb", classes, enable_categorical=True).fit(x, y)
    lesson = Replayed(model, x, y).clip.film.scene.lesson
    ours = scores_on_map(lesson.model, lesson.dataset.x, [1, 4])
    for count, scores in zip([1, 4], ours, strict=True):
        theirs = model.predict(x, output_margin=True, iteration_range=(0, count))
        assert scores.ravel() == pytest.approx(theirs.ravel(), **CLOSE)


@pytest.mark.parametrize(("width", "role"), [(1, "ensemble"), (3, "rows")])
def test_predictions_beyond_the_truths_supplied_are_not_flattened(width, role):
    x, y = table(width=width)
    case = Replayed(unfitted("gb", 0, rate=1.0).fit(x, y), x, 5 + (y - 5) / 3)
    marks = Projector(case.clip.film, FULL_HD).marks(case.clip.film.timeline.end_of("result"))
    heights = np.vstack([mark.points.array for mark in marks if mark.role == role])[:, 1]
    inner = np.unique(case.staged[-1].round(6))
    assert len(np.unique(heights.round(3))) >= 0.8 * len(inner)


def test_a_model_that_stopped_early_says_so_on_every_frame():
    case = stopped_early()
    used, fitted = len(case.staged), case.model.get_booster().num_boosted_rounds()
    assert (len(case.facts["stages"]), case.facts["rounds_fitted"]) == (used, fitted)
    assert f"It uses {used} of the {fitted} trees fitted." in " ".join(
        words_at(case.clip, "result", "notice")
    )
    assert f"stopped early at {used} of {fitted} rounds" in case.clip.summary()


@pytest.mark.parametrize(
    ("model", "options", "reason"),
    [
        (DecisionTreeRegressor(max_depth=1), {}, "one tree. Use the scene grow"),
        (ensemble.RandomForestRegressor(2), {}, "RandomForestRegressor is a forest. Use the scene forest"),
        (unfitted("gb", 0, loss="absolute_error"), {}, "absolute_error.*Use the scene predict"),
        (unfitted("xgb", 0, num_parallel_tree=2), {}, "num_parallel_tree.*Use the scene predict"),
        (unfitted("lgbm", 0, boosting_type="dart"), {}, "dart.*Use the scene predict"),
        (unfitted("gb", 0), {"trees": 2}, "trees has no effect"),
        (unfitted("gb", 0), {"learning_rate": 0.5}, "learning_rate has no effect"),
        (unfitted("gb", 0), {"test_size": 0.5}, "test_size has no effect"),
    ],
)
def test_what_cannot_be_replayed_is_refused(model, options, reason):
    x, y = table()
    with pytest.raises(splitviz.InputError, match=reason):
        splitviz.clip("boost", model=model.fit(x, y), data=x.assign(y=y), y="y", **options)
