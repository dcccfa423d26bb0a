"""What `surface` and `limits` draw."""

import numpy as np
from checks import FULL_HD, words_at
from pytest import approx

import splitviz
from splitviz.lesson.projector import Projector
from splitviz.stage.colour import channels
from splitviz.stage.marks import Label, Line, Quads


def test_a_plateau_has_the_colour_that_the_key_gives_its_prediction():
    film = splitviz.clip("surface", max_depth=2, samples=80).film
    marks = Projector(film, FULL_HD).marks(film.timeline.end_of("result"))
    bar, blocks = (
        next(m for m in marks if isinstance(m, Quads) and m.role == role) for role in ("key", "blocks")
    )
    cells = bar.points.array.reshape(-1, 4, 2).mean(axis=1)
    ticks = [m for m in marks if isinstance(m, Label) and m.text.isdigit() and m.y < cells[0, 1]]
    place_of = np.poly1d(np.polyfit([int(m.text) for m in ticks], [m.x + m.width / 2 for m in ticks], 1))
    fills = np.array([channels(fill) for fill in set(blocks.fills)])
    for leaf in film.scene.tree.leaves:
        keyed = bar.fills[np.abs(cells[:, 0] - place_of(leaf.group.prediction)).argmin()]
        assert np.abs(fills - channels(keyed)).max(axis=1).min() <= 5


def test_limits_draws_the_tree_past_the_data_only_when_it_goes_there():
    film = splitviz.clip("limits").film

    def ends(step):
        marks = Projector(film, FULL_HD).marks(film.timeline.end_of(step))
        return {mark.role: mark.points.array[:, 0].max() for mark in marks if isinstance(mark, Line)}

    within, beyond = ends("trend"), ends("beyond")
    assert within["fit"] == approx(within["truth"])
    assert within["fit"] < beyond["fit"] == approx(beyond["truth"])


def test_limits_shows_the_leaf_that_its_flat_prediction_comes_from():
    clip = splitviz.clip("limits")
    figures = [leaf.removeprefix("mean ") for leaf in words_at(clip, "beyond", "prediction")]
    assert clip.explain()["steps"][-2]["placeholders"]["flat"] in figures


def test_limits_has_a_key_only_while_it_shows_classes():
    film = splitviz.clip("limits").film
    projector, timeline = Projector(film, FULL_HD), film.timeline
    unkeyed = [
        span.name
        for span in timeline.spans
        if not any(mark.role == "key" for mark in projector.marks(timeline.end_of(span.name)))
    ]
    assert unkeyed == ["trend", "beyond"]
