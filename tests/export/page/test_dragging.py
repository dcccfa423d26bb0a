"""A step's handle, judged by the picture that the browser shows."""

import subprocess
from pathlib import Path

import imageio_ffmpeg
import pytest
from export_support import AWKWARD, grey
from page_support import assert_on_step, assert_shows, centre, hurry, pieces, write_lecture
from playwright.sync_api import expect

from splitviz import Scene, Step
from splitviz.export.page.pieces import key_frames
from splitviz.lesson.projector import Projector

# Where each value lies, as shares of the page. The first track has one place twice, and the second goes down.
TRACKS = {
    "out": [(0.1, 0.8), (0.3, 0.8), (0.5, 0.8), (0.7, 0.8)],
    "back": [(0.9, 0.8), (0.3, 0.8)],
    "down": [(0.5, 0.2), (0.5, 0.4), (0.5, 0.6)],
}
PLACES = [place for track in TRACKS.values() for place in track]
COUNT_SEEKS = """window.seeks = 0; addEventListener("seeking", () => window.seeks++, true);"""


class Sweeps(Scene):
    """The picture's grey tells the value."""

    question = "Which value?"

    def steps(self):
        handles = {"still": "", "out": "size", "back": "size", "down": "depth </script>"}
        return [Step(name, "", motion=3, rest=0.2, handle=handle) for name, handle in handles.items()]

    def painter(self, page):
        def paint(pen, now):
            if now.step not in TRACKS:
                return
            track, earlier = TRACKS[now.step], {"out": 0, "back": 4, "down": 6}[now.step]
            value = earlier + min(int(now.progress(now.step) * len(track)), len(track) - 1)
            pen.rect(page.body, "#" + f"{20 + 25 * value:02X}" * 3)
            pen.handle(1920 * PLACES[value][0], 1080 * PLACES[value][1], f"value {value} {AWKWARD[:12]}")

        return paint


@pytest.fixture(scope="module")
def sweeps(tmp_path_factory):
    """The second chapter has its handles from the cache."""
    return write_lecture(tmp_path_factory.mktemp("page") / "a.html", ["One", "Two"], Sweeps)


def at(page, x, y):
    box = page.locator("#videos").bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def assert_value(page, value):
    assert_shows(page, grey, 20 + 25 * value, slack=4)
    knob = page.locator("#knob")
    expect(knob).to_have_attribute("aria-valuetext", f"value {value} {AWKWARD[:12]}")
    assert centre(knob) == pytest.approx(at(page, *PLACES[value]), abs=1)


def test_a_drag_shows_the_nearest_value_and_a_click_still_plays(visit, sweeps):
    page = visit(sweeps, "#/two/out")
    expect(page.get_by_text("Drag the picture: size")).to_be_visible()
    page.mouse.move(*at(page, 0.6, 0.3))
    page.mouse.down()
    for x, value in ((0.12, 0), (0.33, 1), (0.45, 2), (1.2, 4), (0.33, 5), (0.68, 3)):
        page.mouse.move(*at(page, x, 0.3))
        assert_value(page, value)
    page.mouse.up()
    assert page.locator(".playing").count() == 0
    hurry(page, 0.1)
    for playing in (1, 0):
        page.mouse.click(*at(page, 0.9, 0.3))
        assert page.locator(".playing").count() == playing
    page.keyboard.press("ArrowLeft")  # a clicker's, since the knob was not touched
    assert_on_step(page, 5)
    expect(page.locator("#knob")).to_be_hidden()


def test_a_finger_drags_too(visit, sweeps):
    page = visit(sweeps, "#/one/down", size=(390, 720), touch=True)
    devtools = page.context.new_cdp_session(page)
    for kind, y in (("touchStart", 0.7), ("touchMove", 0.5), ("touchMove", 0.15), ("touchEnd", None)):
        points = [dict(zip("xy", at(page, 0.2, y), strict=True))] if y else []
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert_value(page, 6)


def test_arrows_move_the_knob_their_own_way_and_a_clicker_still_steps(visit, sweeps):
    page = visit(sweeps, "#/one/out")
    hurry(page, 8)
    page.keyboard.press("Tab")
    expect(page.get_by_role("slider", name="size")).to_be_focused()
    for key, value in (("ArrowRight", 4), ("ArrowLeft", 3), ("Home", 0), ("ArrowLeft", 0), ("End", 5)):
        page.keyboard.press(key)
        assert_value(page, value)
    for _ in range(2):  # the first finishes the step
        page.keyboard.press("PageDown")
        page.locator(".playing").wait_for(state="detached")
    assert_value(page, 8)
    page.get_by_role("slider", name="depth </script>").press("ArrowUp")
    assert_value(page, 7)


def test_seeks_do_not_queue(visit, sweeps):
    page = visit(sweeps, "#/one/out", before=COUNT_SEEKS)
    assert_value(page, 3)
    page.locator("#knob").evaluate("""knob => {
        window.seeks = 0;
        for (let turn = 0; turn < 40; turn++) {
            knob.dispatchEvent(new KeyboardEvent("keydown", { key: turn % 2 ? "ArrowRight" : "Home" }));
        }
    }""")
    assert_value(page, 1)
    assert page.evaluate("() => window.seeks") == 2


def test_key_frames_lie_on_stops_and_are_few(sweeps):
    assert key_frames([5, 24, 25, 40, 49, 50, 200]) == [25, 50, 200]
    Path("out.mp4").write_bytes(pieces(sweeps)[1])
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", "out.mp4", "-c", "copy", "-f", "framecrc", "-"]
    frames = [row for row in subprocess.check_output(command, text=True).splitlines() if row[0] != "#"]
    keys = [number for number, row in enumerate(frames) if "F=" not in row]
    assert len(frames) == 37 and len(keys) == 2 and keys[1] in range(28, 36)  # those of the last value


def test_a_cached_lecture_paints_no_sweep_again(sweeps, monkeypatch):
    monkeypatch.delattr(Projector, "grip")
    assert write_lecture("a.html", ["One", "Two"], Sweeps).read_bytes() == sweeps.read_bytes()
