"""`tree=N` shows one tree of a fitted ensemble, and its printed rules are the model's own."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from checks import assert_clean_text
from mixed_models import KINDS, NUMBERS, as_categories, fitted, mixed_table, unfitted
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import splitviz
from splitviz.engine import Threshold
from splitviz.panels.plots.axis import Axis

TABLE = mixed_table()
PLAIN = TABLE.dropna()


def leaf_of(node, row):
    """By the JSON alone, as docs/scenes.md tells a reader to."""
    while "left" in node:
        value = row[node["feature"]]
        if pd.isna(value):
            side = node["missing"]
        elif "categories" in node:
            side = "left" if value in node["categories"] else "right"
        elif node["threshold"] is None:
            side = "left"
        elif node.get("strict"):
            side = "left" if np.float32(value) < node["threshold"] else "right"
        else:
            side = "left" if value <= node["threshold"] else "right"
        node = node[side]
    return node


def test_a_forests_tree_is_the_one_of_that_number():
    model, as_fitted = fitted("rf", "spend", TABLE, max_depth=3)
    clip = splitviz.clip("grow", model=model, data=TABLE, y="spend", tree=5)
    tree = clip.explain()["tree"]
    ours = [leaf_of(tree, row)["model"]["prediction"] for _, row in TABLE.iterrows()]
    assert ours == model[-1].estimators_[5].predict(model[0].transform(as_fitted(TABLE))).tolist()
    assert "This is tree 6 of 8." in clip.film.scene.notices()


def test_an_xgboost_tree_is_what_its_round_adds_to_its_class():
    model, _ = fitted("xgb", "tier", TABLE, max_depth=3)
    clip = splitviz.clip("grow", model=model, data=TABLE, y="tier", tree=4)  # round 2, class b
    before, after = (
        model.predict(as_categories(TABLE), output_margin=True, iteration_range=(0, end))[:, 1]
        for end in (1, 2)
    )
    tree = json.loads(json.dumps(clip.explain(), allow_nan=False))["tree"]
    ours = [0.3 * leaf_of(tree, row)["model"]["prediction"] for _, row in TABLE.iterrows()]
    np.testing.assert_allclose(ours, after - before, atol=1e-6)
    said = " ".join(clip.film.scene.notices())
    assert "1 for b or else 0" in said and "adds 0.3 × a leaf’s step" in said


@pytest.mark.parametrize("kind", KINDS[1:])
def test_each_kind_of_tree_can_be_drawn(kind):
    model, _ = fitted(kind, "stays", TABLE, trees=3, max_depth=2)
    assert_clean_text(
        splitviz.clip("grow", model=model, data=TABLE, y="stays", tree=2), shares=(1,), changes=()
    )


def test_a_boosted_classifiers_plateaus_are_not_held_against_its_residuals():
    features = ["age", "visits"]
    model = unfitted("lgbm", "stays", 2, max_depth=2).fit(PLAIN[features], PLAIN.stays)
    clip = splitviz.clip("surface", model=model, data=PLAIN, y="stays", tree=1)
    residuals = (PLAIN.stays == "yes") - model.predict_proba(PLAIN[features], num_iteration=1)[:, 1]
    leaves = residuals.groupby(model.predict(PLAIN[features], pred_leaf=True)[:, 1])
    within = ((residuals - leaves.transform("mean")) ** 2).mean()
    first, *_, last = (level["impurity"] for level in clip.explain()["depths"])
    assert (first, last) == pytest.approx((residuals.var(ddof=0), within))
    assert "in all, and" in clip.explain()["steps"][-1]["caption"]


@pytest.mark.parametrize("steps", [[], [StandardScaler()]])
def test_every_printed_rule_of_xgboosts_sorts_the_rows_as_it_does(steps):
    model = make_pipeline(*steps, unfitted("xgb", "spend", 1, max_depth=8)).fit(TABLE[NUMBERS], TABLE.spend)
    scene = splitviz.clip("grow", model=model, data=TABLE, y="spend", tree=0).film.scene
    for node in scene.tree.branches:
        question = node.split.question
        values = TABLE[NUMBERS[question.feature]].dropna().to_numpy(float)
        printed = float(re.match(r"< ([\d.]+)", scene.words.rule(question).test)[1])
        assert ((values < printed) == question.holds(values)).all()
        for value in values[np.argsort(abs(values - printed))[:3]]:
            written = float(scene.words.value(question.feature, value, [question]))
            assert (written < printed) == (value < printed)
    outcomes = {
        scene.words.condition(scene.tree, child).test[0] for child in scene.tree.children(scene.tree.root)
    }
    assert outcomes == {"<", "≥"}


def test_a_strict_cut_on_a_value_is_drawn_before_that_values_points():
    axis = Axis("visits", 0, 4, clouds=(1.0, 2.0, 3.0))
    assert axis.place_of(Threshold(0, 2.0, strict=True)) < 2 < axis.place_of(Threshold(0, 2.0))


def test_a_pipeline_speaks_in_the_tables_terms_or_names_the_step_that_it_cannot_undo():
    frame = pd.DataFrame({"age": [20, 30, 40, 50], "size": [1, 0, 1, 0], "y": list("aabb")})

    def clip(step):
        model = make_pipeline(step, unfitted("tree", "stays")).fit(frame[["age", "size"]], frame.y)
        return splitviz.clip("grow", model=model, data=frame, y="y")

    assert "age ≤ 35" in clip(StandardScaler()).explain()["steps"][1]["caption"]
    assert "The step PCA cannot be undone" in " ".join(clip(PCA()).film.scene.notices())


def test_a_typed_gap_is_refused_if_the_model_has_no_answer_for_one():
    model = unfitted("gb", "spend", 2).fit(PLAIN[NUMBERS], PLAIN.spend)
    point = {"age": None, "sum paid": 3, "visits": 1}
    with pytest.raises(splitviz.InputError, match="cannot predict with a gap in age"):
        splitviz.clip("predict", model=model, data=PLAIN, y="spend", point=point)


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        ("rf", {}, "Pick one with tree=N, from 0 to 7"),
        ("gb", {"tree": 8}, "from 0 to 7"),
        ("rf", {"tree": -1}, "from 0 up"),
        ("tree", {"tree": 1}, "Leave it out"),
        (None, {"tree": 0}, "Leave it out"),
    ],
)
def test_a_tree_that_is_not_there_is_refused(kind, options, words):
    model = kind and unfitted(kind, "spend").fit(PLAIN[NUMBERS], PLAIN.spend)
    with pytest.raises(splitviz.InputError, match=words):
        splitviz.clip("grow", model=model, data=PLAIN[[*NUMBERS, "spend"]], **options)
