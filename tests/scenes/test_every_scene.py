"""What every scene must do, on every kind of data."""

import json
from itertools import product

import numpy as np
import pandas as pd
import pytest
from awkward import ONLY_CLASSES, TABLES, takes, target_of, target_refusal
from checks import FULL_HD, WITH_MANY_TREES, assert_clean_text, assert_frames_are_pure, redrawn, text_faults
from frame_checks import assert_good_stills, frame_faults
from sweeps import only, sweep

import splitviz
from splitviz.lesson.builtin import SCENES
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.projector import Projector
from splitviz.lesson.scene import Scene
from splitviz.stage.geometry import Box
from splitviz.story import Step

WITH_DATA = [name for name in SCENES if name != "limits"]
LATER = ["criteria", "overfit", "prune", "limits", "forest", "permute", "adaboost", "boost", "xgboost"]
# Seconds. `id3` works a whole tree by hand, and the last three each have several things to teach.
LONGEST = {"1d": 35, "id3": 140, "permute": 85, "adaboost": 85, "xgboost": 85}
# Between them, these have every kind of mark.
USUALLY_DRAWN = [*product(["1d", "gini", "surface"], ["light"]), *product(["limits", "forest"], ["dark"])]
UPRIGHT = [(1080, 1080), (1080, 1920)]
UPRIGHT_CASES = list(product(WITH_DATA, UPRIGHT))
OTHER_SHAPES = list(product(SCENES, [(1440, 1080), *UPRIGHT]))
AWKWARD = list(product(WITH_DATA, TABLES))
REFUSED = [case for case in AWKWARD if not takes(*case) or case == ("surface", "one_feature_classes")]
NOTHING_TO_SPLIT = {
    "every point has the same y": {"a": [1.0, 2, 4, 8, 9, 11], "b": [3.5, 1, 2, 7, 5, 6], "y": [2.5] * 6},
    "every point has the same": {"a": [1.5] * 6, "b": [2.5] * 6, "y": [0.5, 1, 2, 3, 4, 5.5]},
    "there is only one point": {"a": [1.5], "b": [2.5], "y": [0.5]},
}


def small(scene, **options):
    return splitviz.clip(scene, **options, **({"trees": 5} if scene in WITH_MANY_TREES else {}))


@pytest.mark.parametrize(("scene", "theme"), only(USUALLY_DRAWN, product(SCENES, ["light", "dark"])))
def test_default_clips_have_clean_text_and_pure_frames(scene, theme):
    clip = splitviz.clip(scene, theme=theme)
    assert_clean_text(clip, **({} if theme == "light" else {"shares": (0.3, 1), "changes": ()}))
    assert_frames_are_pure(clip)


@pytest.mark.parametrize("scene", SCENES)
def test_default_clips_last_as_long_as_a_lesson_should_and_give_time_to_read(scene):
    steps = json.loads(json.dumps(splitviz.clip(scene).explain(), allow_nan=False))["steps"]
    assert (30 if scene in LATER else 25) <= steps[-1]["end"] <= LONGEST.get(scene, 75)
    for step in steps:
        assert step["end"] - step["start"] >= 0.3 * len(step["caption"].split())
        assert "{" not in step["caption"]


@pytest.mark.parametrize(
    ("scene", "size"), [*product(SCENES, [FULL_HD]), *only(OTHER_SHAPES[::10], OTHER_SHAPES)]
)
def test_every_shape_of_frame_is_filled(scene, size):
    assert_good_stills(small(scene), size)


@pytest.mark.parametrize(("scene", "size"), only(UPRIGHT_CASES[::7], UPRIGHT_CASES))
def test_many_features_fill_an_upright_frame(scene, size):
    assert_good_stills(small(scene, **TABLES["mixed"]()), size)


@pytest.mark.parametrize("scene", ["grow", "predict"])
def test_a_folded_tree_fills_a_portrait_frame(scene):
    assert_good_stills(splitviz.clip(scene, **TABLES["mixed"](), max_depth=4), (1080, 1920))


@pytest.mark.parametrize(("scene", "table"), REFUSED + sweep(case for case in AWKWARD if case not in REFUSED))
def test_awkward_tables_make_good_stills(scene, table):
    if (scene, table) == ("surface", "one_feature_classes"):
        with pytest.raises(splitviz.InputError, match="needs 2 features"):
            small(scene, **TABLES[table]())
        return
    options = TABLES[table]()
    if refusal := target_refusal(scene, target_of(table)):
        with pytest.raises(splitviz.InputError, match=refusal):
            small(scene, **options).explain()
        return
    clip = small(scene, **options)
    json.dumps(clip.explain(), allow_nan=False)
    assert_good_stills(clip)


@pytest.mark.parametrize(("scene", "reason"), sweep(product(WITH_DATA, NOTHING_TO_SPLIT)))
def test_a_single_node_is_said_plainly(scene, reason):
    features = ["a"] if scene in ("1d", "criteria") else ["a", "b"]
    clip = small(
        scene,
        data=pd.DataFrame(NOTHING_TO_SPLIT[reason]),
        x=features,
        task="classification" if scene in ONLY_CLASSES else None,
        theme="dark" if "one" in reason else "light",
    )
    facts = json.loads(json.dumps(clip.explain(), allow_nan=False))
    assert "left" not in facts["tree"]
    assert f"nothing to split: {reason}" in facts["steps"][0]["caption"]
    assert f"nothing to split: {reason}" in clip.summary()
    assert_clean_text(clip, shares=(1,), changes=())
    assert_frames_are_pure(clip)


@pytest.mark.parametrize("scene", SCENES)
def test_each_step_starts_on_the_frame_that_the_one_before_ended_on(scene):
    film = splitviz.clip(scene).film
    projector, timeline = Projector(film, (480, 270)), film.timeline
    for before, after in zip(timeline.spans, timeline.spans[1:], strict=False):
        assert_same_picture(projector, timeline.end_of(before.name), timeline.at(after.start))


def assert_same_picture(projector, one, other):
    difference = np.abs(redrawn(projector, one).astype(int) - redrawn(projector, other))
    assert difference.max() <= 2, f"a jump from {one.step} to {other.step}"


class Faulty(Scene):
    question = "Does the check see faults?"

    def steps(self):
        return [Step("only", "A caption.")]

    def painter(self, page):
        def paint(pen, now):
            pen.text("one thing", 200, 300)
            pen.text("another", 260, 310)
            pen.text("off the edge", 1850, 400)
            pen.text("tiny", 200, 500, size=20)
            pen.rect(Box(600, 600, 700, 700), pen.theme.card, role="card")
            pen.text("wider than its card", 610, 650)
            pen.text("1,234,567,890", 200, 800, width=150)

        return paint


def test_the_text_check_sees_each_kind_of_fault():
    film = splitviz.clip(Faulty).film
    faults = " ".join(text_faults(Projector(film, FULL_HD), film.timeline.end))
    for kind in ("overlaps", "leaves the frame", "only 20 px", "crosses a card", "cuts a number"):
        assert kind in faults


class Sparse(DataScene):
    question = "Does the check see an empty frame, or a colour with no key?"
    default_data = "penguins"

    def steps(self):
        return [Step("only", "A caption.")]

    def colour_key(self, page, box):
        return None

    def painter(self, page):
        def paint(pen, now):
            left, right = page.body.columns(1, 2)
            pen.rect(left, pen.theme.group(1) if self.dataset.classes else pen.theme.level(0.5))
            pen.rect(right, pen.theme.card, role="card")

        return paint


@pytest.mark.parametrize(("data", "unkeyed"), [("penguins", "class 1 has"), ("paraboloid", "a number has")])
def test_the_frame_check_sees_each_kind_of_fault(data, unkeyed):
    film = splitviz.clip(Sparse, data=data).film
    projector = Projector(film, FULL_HD)
    projector.show(film.timeline.end)
    faults = " ".join(frame_faults(projector))
    assert unkeyed in faults and "of the frame is empty" in faults
