"""Stepping and playing, in headless Chromium."""

from base64 import b64decode
from bisect import insort
from io import BytesIO
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from export_support import AWKWARD, AWKWARD_SHOWN, COLOURS, colour_name, picture, swatch
from page_support import ON_TOP, assert_on_step, assert_rests_on, hurry, written
from playwright.sync_api import expect
from pseudo import write_catalogue
from sound_support import Spoken, record, tone

# Safari on a phone: nothing is preloaded, and an element plays only once a gesture has started it.
LIKE_IOS = """
const play = HTMLMediaElement.prototype.play, started = new Set();
HTMLMediaElement.prototype.play = function () {
    if (["click", "keydown"].includes(window.event?.type)) started.add(this);
    return started.has(this) ? play.call(this) : Promise.reject(new DOMException("", "NotAllowedError"));
};
HTMLMediaElement.prototype.load = function () {};
Object.defineProperty(HTMLVideoElement.prototype, "src", {
    set(source) { this.preload = "none"; this.setAttribute("src", source); },
});
"""


def test_keys_and_clickers_rest_on_each_steps_last_frame(visit, swatches):
    page = visit(swatches)
    hurry(page)
    keys = [("Space", "red"), ("ArrowRight", "green"), ("PageUp", "red"), ("Enter", "green"), ("End", "blue")]
    for key, name in [*keys, ("PageDown", "blue")]:
        page.keyboard.press(key)
        assert_rests_on(page, name)
    page.keyboard.press("Shift+ArrowLeft")
    expect(page.locator("#seek")).to_have_value("63")
    page.keyboard.press("Home")
    expect(page.locator("#seek")).to_have_value("0")


def test_the_first_press_moves_forward_and_a_held_key_counts_once(visit, lecture):
    page = visit(lecture)
    hurry(page)
    for key, name in (("PageDown", "green"), ("ArrowRight", "blue"), ("PageUp", "green")):
        for _ in range(6):
            page.keyboard.down(key)
        page.keyboard.up(key)
        assert_rests_on(page, name)


def test_a_second_click_finishes_the_step(visit, swatches):
    page = visit(swatches)
    page.evaluate("() => [1, 2].forEach(() => document.getElementById('next').click())")
    assert page.locator(".playing").count() == 0
    assert_rests_on(page, "green")


def test_space_plays_or_pauses_whatever_was_last_clicked(visit, swatches):
    page = visit(swatches)
    hurry(page, 0.1)
    state = """() => [
        document.fullscreenElement?.id,
        document.getElementById("lists").hidden,
        document.querySelector("[type=checkbox]").checked,
    ]"""
    for control in (
        "#previous",
        "#next",
        "#stepwise",
        "#seek",
        "#show-lists",
        "#transcript a",
        "#full-screen",
    ):
        page.locator(control).first.click()
        if control == "#full-screen":
            page.wait_for_function(
                "() => document.fullscreenElement && document.getElementById('lists').hidden"
            )
        before, playing = page.evaluate(state), page.locator(".playing").count()
        page.keyboard.press("Space")
        assert (page.evaluate(state), page.locator(".playing").count()) == (before, 1 - playing), control


def test_tab_reaches_every_control_and_playing_can_run_through(visit, swatches):
    page, reached = visit(swatches), []
    for _ in range(7):
        page.keyboard.press("Tab")
        reached.append(page.evaluate("() => document.activeElement.ariaLabel ?? document.activeElement.type"))
    assert reached == [
        "Position",
        "Previous step",
        "Play",
        "Next step",
        "checkbox",
        "Transcript",
        "Full screen",
    ]
    page.keyboard.press("Enter")
    page.wait_for_function("() => document.fullscreenElement !== null")
    page.get_by_label("Pause at each step").press("Space")
    hurry(page, 8)
    page.get_by_label("Play", exact=True).press("Space")
    assert_rests_on(page, "blue")


def test_the_scrubber_finds_a_step(visit, swatches):
    page = visit(swatches)
    marks = [mark.bounding_box() for mark in page.locator("#marks i").all()]
    assert (marks[2]["x"] - marks[0]["x"]) / (marks[1]["x"] - marks[0]["x"]) == pytest.approx(2, abs=0.02)
    page.mouse.click(marks[2]["x"] + 100, marks[2]["y"])
    assert_on_step(page, 3)
    page.keyboard.press("PageUp")  # the scrubber has the focus, and must not swallow a clicker's key
    assert_rests_on(page, "green")


def test_a_busy_machine_presents_no_frame_of_another_step_and_no_blank(visit):
    page, shown = visit(written(fps=30, speed=3), size=(720, 480)), []
    box, devtools = page.locator("#screen").bounding_box(), page.context.new_cdp_session(page)

    def presented(frame):
        devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})
        screen = picture(BytesIO(b64decode(frame["data"])))[: int(box["height"])]
        name = colour_name(screen)
        name = name if np.abs(swatch(screen) - COLOURS[name]).max() < 20 else "blank"
        # Chromium encodes them side by side, so they do not arrive in the order shown.
        insort(shown, (frame["metadata"]["timestamp"], name))

    devtools.on("Page.screencastFrame", presented)
    devtools.send("Page.startScreencast")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    # Once a step plays, the script gets no turn until well after it is over.
    page.evaluate("""() => {
        window.stalls = 0;
        document.addEventListener("playing", () => {
            for (const end = Date.now() + 800; Date.now() < end; );
            window.stalls++;
        }, true);
    }""")
    for key, name, stalls in (("Space", "red", 1), ("Space", "green", 2), ("PageUp", "red", 2)):
        page.keyboard.press(key)
        page.wait_for_function(f"() => window.stalls >= {stalls} && !document.querySelector('.playing')")
        page.wait_for_timeout(700)  # a flash just before the next key would pass for that key's work
        for _ in range(1000):
            if shown and shown[-1][1] == name:
                break
            page.wait_for_timeout(20)
    assert [name for name, _ in groupby(name for _, name in shown)] == ["red", "green", "red"]


def test_sound_plays_through_every_step_on_a_phone(visit):
    for name in ("red", "blue"):
        record(f"takes/{name}.wav", tone(1))
    page = visit(written(Spoken, recordings="takes"), size=(390, 720), touch=True, before=LIKE_IOS)
    hurry(page, 8)
    page.get_by_label("Pause at each step").tap()
    page.get_by_label("Play", exact=True).tap()
    assert_on_step(page, 3)
    page.wait_for_function(f"() => {ON_TOP}.currentTime > 3 && {ON_TOP}.webkitAudioDecodedByteCount > 0")
    assert page.evaluate(f"() => {ON_TOP}.muted") is False
    expect(page.locator("#transcript p").first).to_have_text("This is red. What comes next?")


def test_it_works_in_a_sandboxed_iframe(visit, swatches):
    frame = f'<iframe src="{swatches.as_uri()}" sandbox="allow-scripts" width=640 height=440></iframe>'
    Path("host.html").write_text(frame)
    frame = visit("host.html").frames[1]
    hurry(frame)
    frame.get_by_label("Next step").click()
    assert_rests_on(frame, "green")


def test_awkward_text_stays_text(visit):
    page = visit(written(title=f'"{AWKWARD}', caption={"red": AWKWARD, "green": "$pieces ${{title}} <!--"}))
    assert page.title() == '"' + AWKWARD_SHOWN.replace("\n", " ")
    assert page.locator(".entry").all_text_contents() == [AWKWARD_SHOWN, "$pieces ${title} <!--", "Now blue."]
    page.keyboard.press("End")
    assert_rests_on(page, "blue")


def test_the_controls_are_in_the_clips_language_and_stay_text(visit):
    german = {
        "Play": '"Los" <b>$title',
        "Pause": "Halt",
        "Step {number} of {count}": "Von {count}: {number} $&",
    }
    catalogue = write_catalogue("de.po", "de", {(None, source): text for source, text in german.items()})
    page = visit(written(language=catalogue))
    expect(page.locator("html")).to_have_attribute("lang", "de")
    hurry(page, 0.1)
    for label in ("Halt", german["Play"]):
        page.keyboard.press("Space")
        expect(page.locator("#play")).to_have_attribute("aria-label", label)
    expect(page.locator("#seek")).to_have_attribute("aria-valuetext", "Von 3: 1 $&")
