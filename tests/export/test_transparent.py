"""With no background, a frame is the same on its own ground, and leaves no box on another."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from export_support import needs
from PIL import Image

import splitviz
from splitviz.lesson.scene import Scene
from splitviz.stage.colour import channels
from splitviz.stage.geometry import Box
from splitviz.stage.theme import THEMES
from splitviz.story import Step

SIZE = "480x270"  # a pixel is four units


class Patches(Scene):
    """A bar across a card, under two backings that overlap."""

    question = ""

    def steps(self):
        return [Step("only", "")]

    def painter(self, page):
        def paint(pen, _):
            pen.rect(Box(200, 200, 1000, 800), page.theme.card)
            pen.line([(100, 500), (1400, 500)], page.theme.group(0), 80)
            pen.rect(Box(400, 400, 700, 600), page.theme.background)
            pen.rect(Box(600, 400, 800, 600), page.theme.background)
            pen.picture(Box(1200, 400, 1300, 600), np.full((2, 2, 3), channels(page.theme.card), np.uint8))

        return paint


def pixels_of(path):
    if path.suffix == ".pdf":
        command = ["pdftocairo", "-png", "-transp", "-singlefile", "-scale-to", "480", path, "drawn"]
        subprocess.run(command, check=True)
        path = "drawn.png"
    return np.asarray(Image.open(path).convert("RGBA")).astype(float)


def laid_on(pixels, ground):
    alpha = pixels[..., 3:] / 255
    return alpha * pixels[..., :3] + (1 - alpha) * channels(ground)


@pytest.mark.parametrize("theme", THEMES)
def test_on_its_own_ground_a_png_is_the_opaque_one(theme):
    clip = splitviz.clip("predict", theme=theme, size=SIZE)
    clear, opaque = pixels_of(clip.save("a.png", transparent=True)), pixels_of(clip.save("b.png"))
    assert np.abs(laid_on(clear, THEMES[theme].background) - opaque[..., :3]).max() <= 1
    assert (clear[(opaque[..., :3] == channels(THEMES[theme].background)).all(axis=2), 3] == 0).all()


@pytest.mark.parametrize("kind", ["png", pytest.param("pdf", marks=needs("pdftocairo"))])
@pytest.mark.parametrize("theme", THEMES)
def test_washes_are_see_through_and_still_hide(kind, theme):
    Image.new("RGB", (40, 10), THEMES[theme].background).save("logo.png")
    Path("t.toml").write_text(f'version = 1\nlogo = "logo.png"\nbackground = "{THEMES[theme].background}"')
    pixels = pixels_of(splitviz.clip(Patches, theme="t.toml", size=SIZE).save(f"a.{kind}", transparent=True))
    alpha, seen, theme = pixels[..., 3], laid_on(pixels, THEMES[theme].background), THEMES[theme]
    assert alpha[20, 20] == 0 and alpha[102:148, 102:198].max() == 0
    assert alpha[14, 430] == 255  # the logo keeps even the ground's colour
    for card in ((70, 70), (125, 312)):
        assert 0 < alpha[card] < 25 and np.allclose(seen[card], channels(theme.card), atol=2)
    assert np.allclose(seen[125, [70, 97, 203]], channels(theme.group(0)), atol=2)


def test_an_svg_paints_nothing_in_the_grounds_colour_and_leaves_the_next_file_alone():
    clip = splitviz.clip("gini", size=SIZE)
    opaque = clip.save("a.svg").read_text()
    clear = clip.save("b.svg", transparent=True).read_text()
    assert "#ffffff" in opaque and "#ffffff" not in clear and "<clipPath" in clear
    assert clip.save("c.svg", transparent=True).read_text() == clear
    assert clip.save("d.svg").read_text() == opaque
