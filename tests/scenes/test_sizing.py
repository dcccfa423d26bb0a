"""The options and pictures of `prune` and `overfit`."""

import re
from dataclasses import replace
from statistics import stdev

import numpy as np
import pandas as pd
import pytest
from awkward import TABLES
from checks import FULL_HD, assert_clean_text, read
from claims import shows
from sklearn.metrics import balanced_accuracy_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import splitviz
from splitviz.engine.validation import make_folds
from splitviz.lesson.projector import Projector
from splitviz.panels.plots.error_curves import held_out_error_colour
from splitviz.panels.trees.resizing import turn_at
from splitviz.stage.colour import channels
from splitviz.stage.marks import Label
from splitviz.stage.theme import THEMES
from splitviz.story import Moment
from splitviz.story.pace import CHANGE


def waves(n=150, width=3, seed=0):
    random = np.random.RandomState(seed)
    x = random.uniform(0, 6, (n, width)).astype(np.float32).astype(np.float64)
    return pd.DataFrame(x, columns=list("abc")[:width]).assign(
        y=np.sin(x).sum(axis=1) + random.normal(0, 0.5, n)
    )


def lopsided():
    """One feature, so that no tie between features parts our trees from scikit-learn's."""
    frame = waves(240, width=1)
    return frame.assign(y=np.where(frame.y > 0.9, "rare", "usual"))


def marks(clip, step, role):
    shown = Projector(clip.film, FULL_HD).marks(clip.film.timeline.end_of(step))
    return [mark for mark in shown if mark.role == role]


def texts(clip, step, role):
    return [mark.text for mark in marks(clip, step, role) if isinstance(mark, Label)]


def rows_at(projector, now):
    dots = [mark for mark in projector.marks(now) if mark.role == "rows"]
    return sorted(
        (*spot, mark.fill, mark.size, mark.alpha) for mark in dots for spot in mark.points.array.tolist()
    )


def middles(path):
    alphas = np.array([step["alpha"] for step in path])
    return [*np.sqrt(alphas[:-1] * alphas[1:]), 1e9]


def test_standard_errors_are_those_of_scikit_learns_folds():
    frame = waves(62, width=1)
    path = splitviz.clip("prune", data=frame, max_depth=3).explain()["path"]
    x, y = frame[["a"]].to_numpy(), frame.y.to_numpy()
    for step, alpha in zip(path, middles(path), strict=True):
        errors = []
        for held in make_folds(y, "regression", 5, seed=0):
            model = DecisionTreeRegressor(max_depth=3, ccp_alpha=alpha).fit(
                np.delete(x, held, 0), np.delete(y, held)
            )
            errors.append(np.mean((model.predict(x[held]) - y[held]) ** 2))
        assert step["cv_se"] == pytest.approx(stdev(errors) / 5**0.5)


def test_the_band_is_the_lowest_errors_bar_and_holds_the_star():
    clip = splitviz.clip("prune", data=waves(), rule="one-se", max_depth=4)
    _, top, _, bottom = marks(clip, "choose", "band")[0].points.bounds(0)
    ends = marks(clip, "choose", "error-bars")[0].points.array[:, 1].reshape(-1, 3)[:, :2]
    assert np.isclose(ends, [bottom, top]).all(axis=1).any()
    assert top <= marks(clip, "choose", "best")[0].points.array[0, 1] <= bottom
    assert not marks(splitviz.clip("prune", data=waves(), max_depth=2), "choose", "band")


@pytest.mark.parametrize("options", [{"ccp_alpha": 0.004}, {"ccp_alpha": 0.03, "max_leaf_nodes": 7}])
def test_prune_keeps_scikit_learns_tree_at_an_alpha_whatever_its_depth(options):
    frame = waves(width=1)
    facts, model = splitviz.clip("prune", data=frame, **options).explain(), DecisionTreeRegressor(**options)
    assert facts["best_leaves"] == model.fit(frame[["a"]], frame.y).get_n_leaves()
    assert facts["path"][0]["leaves"] == options.get("max_leaf_nodes", len(frame))
    assert facts["best_alpha"] == options["ccp_alpha"]


def test_balanced_pruning_has_scikit_learns_path_and_balanced_errors():
    frame, options = lopsided(), {"max_depth": 3, "class_weight": "balanced"}
    clip, x, y = splitviz.clip("prune", data=frame, **options), frame[["a"]].to_numpy(), frame.y.to_numpy()
    facts, theirs = clip.explain(), DecisionTreeClassifier(**options).cost_complexity_pruning_path(x, y)
    is_real = ~((theirs.ccp_alphas != 0) & (abs(theirs.ccp_alphas) < 1e-14))  # its rounding splits pure nodes
    assert [step["alpha"] for step in facts["path"]] == pytest.approx(theirs.ccp_alphas[is_real])
    assert [step["impurity"] for step in facts["path"]] == pytest.approx(theirs.impurities[is_real])
    # At the root the classes tie, and scikit-learn's rounding picks one.
    for step, alpha in zip(facts["path"][:-1], middles(facts["path"]), strict=False):
        predicted = y.copy()
        for held in make_folds(y, "classification", 5, seed=0):
            model = DecisionTreeClassifier(**options, ccp_alpha=alpha).fit(
                np.delete(x, held, 0), np.delete(y, held)
            )
            predicted[held] = model.predict(x[held])
        assert step["cv_error"] == pytest.approx(1 - balanced_accuracy_score(y, predicted))
    assert facts["path"][-1]["cv_error"] == pytest.approx(0.5)
    assert facts["steps"][0]["placeholders"]["error"] == "balanced error"


def test_balanced_overfit_has_scikit_learns_balanced_errors():
    frame = lopsided()
    clip = splitviz.clip("overfit", data=frame, max_depth=4, class_weight="balanced")
    facts, parts = (
        clip.explain(),
        {name: frame.iloc[rows] for name, rows in vars(clip.film.scene.lesson.parts).items()},
    )

    def error(depth, part):
        model = DecisionTreeClassifier(max_depth=depth, class_weight="balanced")
        model.fit(parts["train"][["a"]], parts["train"].y)
        return pytest.approx(1 - balanced_accuracy_score(parts[part].y, model.predict(parts[part][["a"]])))

    for level in facts["depths"]:
        assert [level["train"], level["validation"]] == [
            error(level["depth"], part) for part in ("train", "validation")
        ]
    assert facts["test"] == error(facts["best_depth"], "test")
    assert facts["steps"][0]["placeholders"]["error"] == "balanced error"


@pytest.mark.parametrize(
    ("scene", "options", "mend"),
    [
        ("prune", {"rule": "min", "leaves": 3}, "--rule and --leaves each choose"),
        ("prune", {"leaves": 3, "ccp_alpha": 0}, "Give only one"),
        ("overfit", {"max_leaf_nodes": 4}, "Use --max-depth in place of --max-leaf-nodes"),
        ("overfit", {"ccp_alpha": 0.1}, "Use --max-depth in place of --ccp-alpha"),
    ],
)
def test_options_that_cannot_both_hold_are_refused(scene, options, mend):
    with pytest.raises(splitviz.InputError, match=mend):
        splitviz.clip(scene, **options)


@pytest.mark.parametrize(
    "options", [{}, {"data": waves()}, TABLES["mixed"](), {"data": lopsided(), "class_weight": "balanced"}]
)
def test_the_worked_link_can_be_seen_and_its_sums_redone(options):
    clip = splitviz.clip("prune", folds=2, **options)
    link, root = clip.film.scene.lesson.example, clip.film.scene.tree.root.group
    assert link.node.group.n >= 0.02 * root.n and link.gain >= 0.004 * root.impurity
    sums, results = texts(clip, "weakest", "sums"), list(map(read, texts(clip, "weakest", "result")))
    *leaves, together, alone, removed, gain = [
        list(map(read, re.findall(r"\d[\d.,]*", each))) for each in sums
    ]
    worked = [
        *(rows * impurity for rows, impurity in leaves),
        sum(results[: len(leaves)]),
        alone[0] * alone[1],
        (results[-3] - results[-4]) / root.n,
        results[-2] / (len(leaves) - 1),
    ]
    assert (together, removed, gain) == (
        [],
        [results[-3], results[-4], root.n],
        [results[-2], len(leaves) - 1],
    )
    signs = [each[-1] for each in sums]
    assert "=" in signs and shows(texts(clip, "weakest", "result")[-1], link.gain)
    for sign, result, value in zip(signs, texts(clip, "weakest", "result"), worked, strict=True):
        assert (
            shows(result, value)
            if sign == "="
            else read(result) == pytest.approx(value, rel=0.01, abs=0.01 * results[-3])
        )


@pytest.mark.parametrize("options", [{}, {"data": waves(), "leaves": 5}, {"data": waves(), "leaves": 16}])
def test_prune_ends_with_every_rule_of_the_chosen_tree_in_words(options):
    clip = splitviz.clip("prune", folds=2, **options)
    scene = clip.film.scene
    shown = " ".join(texts(clip, "result", "rule") + texts(clip, "result", "condition"))
    for node in scene.lesson.chosen.branches:
        assert scene.words.rule(node.split.question).text in shown
    assert len(texts(clip, "result", "prediction")) == len(scene.lesson.chosen.leaves)


@pytest.mark.parametrize("scene", ["prune", "overfit"])
def test_among_many_features_no_row_jumps_or_is_lost_and_moving_text_is_clean(scene):
    clip = splitviz.clip(scene, data=waves(80), max_depth=5)
    projector, timeline = Projector(clip.film, FULL_HD), clip.film.timeline
    for span in timeline.spans[:-1]:
        end = timeline.end_of(span.name)
        assert rows_at(projector, end) == rows_at(projector, Moment(timeline, end.index + 1, 0))
    step, rows = ("path", 80) if scene == "prune" else ("too-deep", 40)
    assert sum(len(mark.points.array) for mark in marks(clip, step, "rows")) == rows
    assert_clean_text(clip, shares=(0.4,), changes=())


@pytest.mark.parametrize("theme", THEMES.values())
@pytest.mark.parametrize("table", ["mixed", "many_features", "fifteen_classes"])
def test_held_out_error_has_a_hue_of_its_own(theme, table):
    dataset = splitviz.clip("grow", max_depth=1, **TABLES[table]()).film.scene.dataset
    colour = held_out_error_colour(theme, dataset)
    assert colour not in map(theme.group, range(len(dataset.classes))) and np.ptp(channels(colour)) > 60


def test_prune_draws_the_instant_before_its_last_leaf_arrives():
    film = splitviz.clip("prune").film
    seconds, end = film.scene.terms.seconds, film.timeline.end_of("path")
    projector = Projector(film, (480, 270))
    # The last turn ends in a pause, so its arrival is sought by halving.
    early, late = 0.0, 1.0
    for _ in range(45):
        middle = (early + late) / 2
        early, late = (early, middle) if turn_at(middle, seconds) == (len(seconds) - 1, 1) else (middle, late)
    marks = projector.marks(replace(end, elapsed=CHANGE + early * sum(seconds)))
    assert not [mark for mark in marks if mark.role == "weakest"]
