"""Whatever colours are given, all can be seen, and those that mean different things differ."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from splitviz.stage.colour import APART, contrast, distance
from splitviz.stage.look import Look
from splitviz.stage.theme import THEMES

LIGHT, DARK = THEMES["light"], THEMES["dark"]
AWKWARD = ["#000000", "#757575", "#777777", "#FF0000", "#00FF00", "#0000FF", "#0072B2", "#7A3E9D"]


def colours(seed, count):
    return [f"#{code:06X}" for code in np.random.default_rng(seed).integers(1 << 24, size=count)]


def test_contrast_and_distance_match_published_figures():
    assert contrast("#767676", "#FFFFFF") == pytest.approx(4.54, abs=0.005)
    assert distance("#FF0000", "#000000") == pytest.approx(np.linalg.norm([0.628, 0.2249, 0.1258]), abs=0.001)


@pytest.mark.parametrize(("seed", "ground"), list(enumerate([*AWKWARD, *colours(0, 24)], 1)))
def test_any_colours_on_any_ground_can_be_seen_and_told_apart(seed, ground):
    text, best, *own = colours(seed, 2 + seed % 4)
    theme = LIGHT.with_own(own, best if seed % 2 else None).on(ground, text if seed % 3 else None)
    hues = [theme.best, *theme.groups]
    assert theme.background == ground and len(theme.groups) == 7
    for ink in (theme.text, theme.quiet, *map(theme.legible, hues)):
        assert min(contrast(ink, ground), contrast(ink, theme.card)) >= 4.5
    assert all(contrast(theme.text, theme.tint(hue, 0.25)) >= 4.5 for hue in hues)
    assert all(contrast(hue, ground) >= 3 for hue in hues[:5])
    assert all(max(contrast(hue, ground), contrast(theme.outline(hue), ground)) >= 3 for hue in hues)
    assert min(distance(*pair) for pair in combinations(hues, 2)) >= 0.8 * APART
    assert min(distance(hue, theme.text) for hue in hues) >= APART / 2


def test_the_ground_picks_the_family_and_leaves_the_users_own():
    assert LIGHT.on(DARK.background) == DARK and DARK.on("#ffffff") == LIGHT
    navy = LIGHT.on("#002147", "#FFFFFF")
    assert (navy.is_dark, navy.text, navy.groups[:3], navy.ramp) == (
        True,
        "#FFFFFF",
        DARK.groups[:3],
        DARK.ramp,
    )
    own = LIGHT.with_own(["#FFCB05"], None)
    assert own.group(0) != "#FFCB05" and own.on("#002147").group(0) == "#FFCB05"


def test_ours_give_way_to_the_users():
    theme = LIGHT.with_own([LIGHT.best, LIGHT.group(0)], None)
    assert theme.groups[:3] == (LIGHT.best, *LIGHT.groups[:2])
    assert distance(theme.best, LIGHT.best) >= APART


def test_a_named_class_has_its_colour_and_no_other_class_has():
    red, green = "#B3261E", "#2E7D32"
    look = Look(LIGHT.with_own([red, green], None), classes={"c": red, "absent": green}, files=(Path("a"),))
    assert look.theme_for(["a", "b", "c"]).groups[:3] == (green, LIGHT.group(0), red)
    assert look.theme_for(["x", "y"]).groups[:2] == (red, green)


@pytest.mark.parametrize("place", [7, 12, 19])
def test_twenty_classes_differ_wherever_the_named_one_is(place):
    look = Look(LIGHT, classes={str(place): "#B3261E"}, files=(Path("a"),))
    theme = look.theme_for([str(label) for label in range(20)])
    assert theme.group(place) == "#B3261E"
    for one, other in combinations(range(20), 2):
        is_apart = distance(theme.group(one), theme.group(other)) >= APART / 2
        assert is_apart or theme.marker(one) != theme.marker(other)
