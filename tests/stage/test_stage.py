"""Users' text, fonts, colours, and matplotlib's own settings."""

import itertools
from dataclasses import replace

import matplotlib
import numpy as np
import pandas as pd
import pytest
from awkward import markup
from checks import FULL_HD, SMALL, assert_clean_text, frame_moments, redrawn, texts
from export_support import needs_new_matplotlib
from matplotlib.animation import FuncAnimation

import splitviz
from splitviz.export.stills import still
from splitviz.lesson.projector import Projector
from splitviz.stage.colour import contrast
from splitviz.stage.fonts import families_for
from splitviz.stage.theme import THEMES


def named(x, y, classes=("a", "b")):
    return pd.DataFrame({x: np.arange(20) + 0.5, y: [classes[0]] * 8 + [classes[1]] * 12})


def test_only_a_whole_and_valid_formula_is_typeset():
    clip = splitviz.clip("grow", title=r"$\oops$ & <b>", **markup())
    projector = Projector(clip.film, FULL_HD)
    projector.show(clip.film.timeline.end)
    drawn = {text.get_text(): text.get_parse_math() for text in texts(projector)}
    assert [text for text, typeset in drawn.items() if typeset] == ["$x_1$"]
    assert {"cost ($) vs $", "_hidden", "[red]", "a<b & {c}", r"$\oops$ & <b>"} <= set(drawn)


@pytest.mark.parametrize("name", [r"$\frac{$", "$a$ and $b$", "$$", r"price \$", "$" + "{" * 40 + "$"])
def test_a_broken_formula_stays_text(name):
    film = splitviz.clip("1d", data=named(name, "y")).film
    projector = Projector(film, SMALL)
    redrawn(projector, film.timeline.end)
    assert not any(text.get_parse_math() for text in texts(projector))


@pytest.mark.parametrize(
    "names", [("勉強時間", "成績", ("低い", "高い")), ("ساعات الدراسة", "الدرجة", ("منخفض", "مرتفع"))]
)
def test_other_scripts_are_drawn_with_a_font_that_has_them(names):
    try:
        families_for(names[0], None)
    except splitviz.InputError:
        pytest.skip("no installed font has this script")
    clip = splitviz.clip("1d", data=named(*names))
    assert_clean_text(clip, shares=(1,))
    still(Projector(clip.film, SMALL), clip.film.timeline.end)  # a missing glyph is an error in this suite


@needs_new_matplotlib
def test_a_right_to_left_name_does_not_turn_its_rule_around():
    name = "ساعات"
    film = splitviz.clip("1d", data=named(name, "y")).film
    assert film.typeface.runs(f"{name} ≤ 8") == [(f"\u200e{name}\u200e ≤ 8", False)]


def test_a_letter_that_no_font_has_stops_the_clip_and_names_font(tmp_path):
    with pytest.raises(splitviz.InputError, match=r"U\+10FFF0.*--font"):
        splitviz.clip("1d", data=named("x\U0010fff0", "y")).save(tmp_path / "x.png")
    assert not list(tmp_path.iterdir())


def test_a_font_is_chosen_by_name_or_file_and_a_wrong_one_is_refused():
    path = f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSerif.ttf"
    assert families_for("x", "dejavu serif") == families_for("x", path) == ("DejaVu Serif", "DejaVu Sans")
    assert_clean_text(splitviz.clip("grow", font="DejaVu Sans Mono"), shares=(1,), changes=())
    for font in ("DejaVu Serf", "missing.ttf"):
        with pytest.raises(splitviz.InputError, match="--font"):
            families_for("x", font)


@pytest.mark.parametrize("scene", ["gini", "forest"])
def test_the_users_settings_neither_change_a_clip_nor_are_changed(scene, tmp_path):
    def files(name):
        clip = splitviz.clip(scene, size="482x272", title=f"{scene} again")
        return [clip.save(tmp_path / f"{name}.{kind}").read_bytes() for kind in ("png", "svg")]

    wild = {
        "font.family": "serif",
        "font.style": "italic",
        "text.usetex": True,
        "text.antialiased": False,
        "lines.marker": "x",
        "lines.antialiased": False,
        "patch.antialiased": False,
        "path.sketch": (1, 100, 2),
        "image.origin": "lower",
        "figure.constrained_layout.use": True,
        "savefig.bbox": "tight",
        "savefig.transparent": True,
        "mathtext.default": "rm",
    }
    with matplotlib.rc_context(wild):
        before = dict(matplotlib.rcParams.copy())
        theirs = files("theirs")
        assert dict(matplotlib.rcParams.copy()) == before
    assert theirs == files("plain")


@pytest.mark.parametrize(
    ("scene", "step", "elapsed"), [("gini", "cut-1", 2.7), ("gini", "cut-2", 0.3), ("forest", "average", 0.3)]
)
def test_kept_text_and_images_look_like_matplotlibs_own_even_while_fading(scene, step, elapsed):
    film = splitviz.clip(scene).film
    now = replace(film.timeline.end_of(step), elapsed=elapsed)
    kept, plain = (
        redrawn(Projector(film, FULL_HD, cached), now)[..., :3].astype(float) for cached in (True, False)
    )
    assert np.abs(kept - plain).mean() < 1
    assert np.abs((kept - plain).reshape(27, 40, 48, 40, 3).mean(axis=(1, 3))).max() < 4


def test_a_clip_is_a_funcanimation_whose_artists_are_reused():
    clip = splitviz.clip("1d", size=SMALL, fps=5)
    animation = clip.animation()
    assert isinstance(animation, FuncAnimation)
    projector = Projector(clip.film, SMALL)
    counts = []
    for _ in range(2):
        for now in frame_moments(clip.film.timeline, 5):
            projector.show(now)
        counts.append(len(projector.stage.figure.artists))
    assert counts[0] == counts[1] < 200


@pytest.mark.parametrize("theme", THEMES.values())
def test_twenty_classes_can_be_told_apart_and_seen(theme):
    assert len({(theme.group(k), theme.marker(k)) for k in range(20)}) == 20
    for colour in theme.groups:
        assert max(contrast(shade, theme.background) for shade in (colour, theme.outline(colour))) >= 3
    assert all(one != other for one, other in itertools.combinations((*theme.groups, theme.best), 2))
