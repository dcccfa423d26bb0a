"""Leaves, alpha and class weights, as a scene takes them."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.class_weight import compute_class_weight

import splitviz
from splitviz.base.limits import MAX_DEPTH
from splitviz.lecture.file import read_lecture


class Own(splitviz.ReplayScene):
    question = "How deep?"
    default_data = "moons"

    max_depth: int = 3

    def steps(self):
        return [splitviz.Step(f"depth-{depth}", "Deeper.") for depth in range(self.max_depth)]

    def painter(self, page):
        return lambda pen, now: None


def table(*tally):
    y = np.repeat([f"kind {label}" for label in range(len(tally))], tally)
    return pd.DataFrame({"x": np.random.RandomState(0).normal(size=len(y)), "y": y})


@pytest.mark.parametrize("size", [{"max_leaf_nodes": 20}, {"ccp_alpha": 0.002}, {"ccp_alpha": 0}])
def test_leaves_or_alpha_lift_the_default_depth_but_not_one_that_was_given(size):
    lifted = splitviz.clip(Own, **size).film.scene
    assert lifted.tree.depth > 3 and lifted.max_depth == len(lifted.steps()) == 3
    assert splitviz.clip(Own, max_depth=3, **size).film.scene.tree.depth == 3
    assert Own(max_depth=3, **size).tree.depth == Own().tree.depth == 3


def test_a_lifted_depth_still_has_its_limit():
    stripes = {"x": np.arange(100.0), "y": np.tile(["a", "b"], 50)}
    assert Own(data=stripes, max_leaf_nodes=1000).tree.depth == MAX_DEPTH


@pytest.mark.parametrize("none", [None, "none", "None"])
def test_no_depth_grows_scikit_learns_full_tree(none):
    data = table(30, 30)
    full = DecisionTreeClassifier().fit(data[["x"]], data.y)
    tree = splitviz.clip(Own, data=data, max_depth=none).film.scene.tree
    assert (tree.depth, tree.leaf_count, tree.impurity) == (full.get_depth(), full.get_n_leaves(), 0)


def test_the_command_line_and_a_lecture_take_no_depth(run, tmp_path):
    status, printed, _ = run("explain", "surface", "--max-depth", "none", "--json")
    assert status == 0 and len(json.loads(printed)["depths"]) > 6
    assert "from 1 to 64, or none, not 'all'" in run("explain", "grow", "--max-depth", "all")[2]
    assert "from 1 up, not 'none'" in run("explain", "grow", "--min-samples-leaf", "none")[2]
    clips = "".join(f'[[clip]]\nscene = "{scene}"\n' for scene in ("forest", "id3"))
    (tmp_path / "talk.toml").write_text(f'version = 1\n[defaults]\nmax_depth = "none"\n{clips}')
    entries = read_lecture(tmp_path / "talk.toml", {}).entries
    assert [entry.inherited for entry in entries] == [{"max_depth": MAX_DEPTH}] * 2


def test_the_command_line_and_a_lecture_take_them(run, tmp_path):
    options = {"max_leaf_nodes": 7, "ccp_alpha": 0.001, "class_weight": "balanced"}
    flags = [word for name, value in options.items() for word in ("--" + name.replace("_", "-"), value)]
    status, printed, _ = run("explain", "surface", "--data", "moons", "--json", *flags)
    assert (status, json.loads(printed)["depths"][-1]["leaves"]) == (0, 7)
    keys = "".join(f"{name} = {value!r}\n" for name, value in options.items())
    (tmp_path / "talk.toml").write_text(f'version = 1\n[[clip]]\nscene = "surface"\n{keys}')
    assert read_lecture(tmp_path / "talk.toml", {}).entries[0].own == options


@pytest.mark.parametrize("option", [{"max_leaf_nodes": 3}, {"ccp_alpha": 0}, {"class_weight": "balanced"}])
def test_a_replayed_model_refuses_them(option):
    data = table(5, 5)
    model = DecisionTreeClassifier().fit(data[["x"]], data.y)
    with pytest.raises(splitviz.InputError, match=f"{next(iter(option))} has no effect"):
        splitviz.clip(Own, model=model, data=data, **option)


def test_numbers_cannot_be_balanced():
    with pytest.raises(splitviz.InputError, match="--class-weight needs classes, but y is read as numbers"):
        splitviz.clip(Own, data="sine", class_weight="balanced")


def test_alpha_is_the_reason_for_a_lone_leaf_only_if_there_was_a_split_to_prune():
    def reason(**options):
        return splitviz.clip(Own, ccp_alpha=0.4, **options).explain()["steps"][0]["placeholders"]["reason"]

    assert reason() == "pruning at α = 0.4 (--ccp-alpha) cut off every branch"
    assert "--min-samples-split" in reason(min_samples_split=1000)
    assert reason(data=table(5, 5).assign(x=1.0)) == "every point has the same x"


@pytest.mark.parametrize(
    ("tally", "said"),
    [
        ((42, 6), "48/(2 × 42) ≈ 0.571 for kind 0 and 48/(2 × 6) = 4 for kind 1"),
        ((3, 4, 5, 6, 20), "38 ÷ (5 × all the rows of its class)"),
    ],
)
def test_the_notice_and_json_give_scikit_learns_weights(tally, said):
    data = table(*tally)
    clip = splitviz.clip(Own, data=data, class_weight="balanced")
    weights = compute_class_weight("balanced", classes=np.unique(data.y), y=data.y)
    facts, notice = clip.explain(), clip.film.scene.notices()[-1]
    assert list(facts["class_weights"].values()) == pytest.approx(weights)
    left = facts["tree"]["left"]
    assert left["value"] == pytest.approx(left["tally"] * weights)
    assert (left["n"], left["weight"]) == (sum(left["tally"]), pytest.approx(sum(left["value"])))
    assert notice == f"Classes are balanced: a row counts {said}."


def test_the_best_features_are_chosen_under_the_weights():
    class Narrow(Own):
        needs = splitviz.Needs(most=1)

    y = np.repeat(["common", "usual", "rare"], [40, 40, 2])
    data = {"broad": np.repeat([0, 1, 0, 1, 0, 1], [36, 4, 4, 36, 1, 1]), "narrow": (y == "rare") * 1, "y": y}
    chosen = [
        Narrow(data=data, class_weight=weight).dataset.features[0].name for weight in (None, "balanced")
    ]
    assert chosen == ["broad", "narrow"]
