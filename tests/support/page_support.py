"""Small lessons for the page, and ways to see what a browser shows of them."""

import re
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import numpy as np
from export_support import Swatches, colour_name, grey, picture
from playwright.sync_api import expect

import splitviz
from splitviz.base.cache import Cache
from splitviz.export.delivery import Delivery
from splitviz.export.programme import Part, Programme
from splitviz.export.save import save

SMALL = {"size": "320x180", "fps": 10}
NAMES = ["red", "green", "blue"]
CHAPTERS = ["Größe & <b>", *["Colours"] * 2, *(f"Part {number}" for number in range(4, 9))]
ON_TOP = "[...document.querySelectorAll('video')].sort((a, b) => b.style.zIndex - a.style.zIndex)[0]"
AT_REST = """() => !document.querySelector(".playing")
    && [...document.querySelectorAll("video")].every(video => video.paused && !video.seeking)"""


def written(scene=Swatches, path="a.html", questions=False, **options):
    return splitviz.clip(scene, **SMALL | options).save(path, questions=questions)


def write_lecture(path, chapters, scene=Swatches, questions=False, **options):
    """The same clip for each chapter, which the cache then makes only once."""
    film = splitviz.clip(scene, **SMALL | options).film
    parts = [Part(film, key=f"{scene.__name__} {options}", opens=chapter) for chapter in chapters]
    save(Programme("Week 5", parts, [], Cache(".mp4")), [Path(path)], Delivery(questions=questions))
    return Path(path)


def pieces(path):
    """The video of each step."""
    return [b64decode(piece) for piece in re.findall(rb'"video/mp4">([^<]*)<', Path(path).read_bytes())]


def on_screen(page):
    return picture(BytesIO(page.locator("#videos").screenshot()))


def assert_shows(page, read, expected, slack=0):
    """Wait until `read` finds this in the picture."""
    for _ in range(40):
        page.wait_for_function(AT_REST)
        if np.all(np.abs(np.subtract(found := read(on_screen(page)), expected)) <= slack):
            return
    raise AssertionError(f"The picture shows {found}, and not {expected}.")


def assert_on_step(page, number):
    expect(page.locator("#count")).to_have_text(re.compile(f"^{number} / "), timeout=15_000)


def assert_rests_on(page, name, chapter=0):
    """On the last frame of a step of `Swatches`."""
    place = NAMES.index(name)
    assert_on_step(page, 3 * chapter + place + 1)
    wanted = (100 * place, 80 * (place + 1))
    assert_shows(page, lambda shown: (100 * NAMES.index(colour_name(shown)), grey(shown)), wanted, slack=3)


def hurry(page, rate=4):
    page.eval_on_selector_all(
        "video", "(all, rate) => all.forEach(v => v.defaultPlaybackRate = v.playbackRate = rate)", rate
    )


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def overlap(one, other):
    """Whether two elements share more than a pixel's width and height."""
    a, b = one.bounding_box(), other.bounding_box()
    return all(
        min(a[edge] + a[length], b[edge] + b[length]) - max(a[edge], b[edge]) > 1
        for edge, length in (("x", "width"), ("y", "height"))
    )
