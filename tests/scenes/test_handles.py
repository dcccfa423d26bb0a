"""Each stop of a handle is a frame that shows its value."""

import numpy as np
import pytest

import splitviz
from splitviz.export.page.stops import handles
from splitviz.stage.marks import Label, Line
from splitviz.story.pace import CHANGE

SIZE = (640, 360)


def swept(scene, **options):
    """Each handle's name and stops, and with each stop its moment and marks."""
    programme = splitviz.clip(scene, **options).programme()
    cues = programme.cues(15, 2)
    projector = programme.projector(programme.parts[0], SIZE)
    for handle in handles(programme, cues, SIZE):
        moments = [
            next(cue.shot.moment(stop.frame) for cue in cues if stop.frame in cue.frames)
            for stop in handle.stops
        ]
        yield (
            handle.name,
            [(stop, now, projector.marks(now)) for stop, now in zip(handle.stops, moments, strict=True)],
        )


def texts(marks, role):
    return [mark.text for mark in marks if isinstance(mark, Label) and mark.role == role and mark.alpha == 1]


@pytest.mark.parametrize(
    ("scene", "options", "name", "role", "values"),
    [
        ("overfit", {"max_depth": 5}, "depth", "depth", range(1, 6)),
        ("surface", {"max_depth": 3, "samples": 60}, "depth", "depth", range(4)),
        ("limits", {"only": "staircase"}, "depth", "depth", range(1, 7)),
        ("boost", {"trees": 7}, "trees", "trees", range(2, 8)),
        ("forest", {"trees": 5, "samples": 40, "only": "out-of-bag"}, "trees", "trees", range(1, 6)),
        ("adaboost", {"only": "more"}, "stumps", "stumps", range(3, 21)),
    ],
)
def test_every_count_can_be_reached_and_is_the_one_in_the_readout(scene, options, name, role, values):
    ((found, stops),) = swept(scene, **options)
    assert found == name
    assert [texts(marks, role) for _, _, marks in stops] == [[str(value)] for value in values]
    for (stop, now, _), value in zip(stops, values, strict=True):
        assert str(value) in stop.value.split()
        assert now.elapsed >= CHANGE, "the caption is still changing"
    assert np.all(np.diff([stop.x for stop, _, _ in stops]) > 0)


@pytest.mark.parametrize(
    ("scene", "options", "roles"),
    [
        ("1d", {"samples": 12}, {"threshold": "threshold-label"}),
        ("missing", {}, {"gaps left": "threshold-label", "gaps right": "threshold-label"}),
        ("xgboost", {}, {"threshold": "rule", "λ": "dial", "γ": "dial"}),
    ],
)
def test_a_value_is_the_one_written_in_its_frame(scene, options, roles):
    found = dict(swept(scene, **options))
    assert list(found) == list(roles)
    for name, stops in found.items():
        assert len({stop.value for stop, _, _ in stops}) == len(stops) > 3
        for stop, _, marks in stops:
            assert texts(marks, roles[name]) == [stop.value]


def test_each_alpha_is_the_one_in_the_readout():
    ((_, stops),) = swept("prune", samples=80)
    assert [f"α = {texts(marks, 'α')[0]}" for _, _, marks in stops] == [stop.value for stop, _, _ in stops]
    assert texts(stops[-1][2], "leaves") == ["1"]


def test_the_stops_of_two_features_are_their_midpoints_under_the_line():
    data = {"a": [1, 2, 4, 8, 9], "b": [7, 3, 1, 5, 6], "y": list("pqpqq")}
    ((_, stops),) = swept("gini", data=data)
    midpoints = ["a ≤ 1.5", "a ≤ 3", "a ≤ 6", "a ≤ 8.5", "b ≤ 2", "b ≤ 4", "b ≤ 5.5", "b ≤ 6.5"]
    assert [stop.value for stop, _, _ in stops] == midpoints
    for stop, _, marks in stops:
        feet = [mark.points.array[-1] for mark in marks if isinstance(mark, Line) and mark.dashed]
        assert any(np.allclose(foot, (1920 * stop.x, 1080 * stop.y)) for foot in feet)


def test_a_search_that_only_ranks_its_features_has_no_handle():
    assert not any(step.handle for step in splitviz.clip("grow", data="tennis").film.script.steps)
