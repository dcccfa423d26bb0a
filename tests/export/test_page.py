"""The step-through page, driven in headless Chromium."""

import shutil
from io import BytesIO
from pathlib import Path

import pytest
from export_support import AWKWARD, AWKWARD_SHOWN, Swatches, colour_name, grey, needs, picture
from playwright.sync_api import expect, sync_playwright
from pseudo import write_catalogue
from sound_support import Spoken, record, tone

import splitviz

pytestmark = needs("chromium")
RESTS = {"red": 14, "green": 29, "blue": 64}
AT_REST = """frame => {
    const video = document.querySelector("video");
    return video.paused && !video.seeking && Math.min(Math.floor(video.currentTime * 10), 64) === frame;
}"""


@pytest.fixture(scope="module")
def browser():
    quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@pytest.fixture
def visit(browser):
    """Open a file offline. Afterwards, check that it raised nothing and asked for nothing."""
    context, faults = browser.new_context(offline=True, viewport={"width": 800, "height": 540}), []

    def visit(path, **size):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on(
            "request", lambda sent: sent.url.startswith(("file:", "blob:", "data:")) or faults.append(sent)
        )
        if size:
            page.set_viewport_size(size)
        page.goto(Path(path).absolute().as_uri())
        return page

    yield visit
    context.close()
    assert not faults


def written(**options):
    return splitviz.clip(Swatches, size="320x180", fps=10, **options).save("a.html")


def assert_rests_on(page, name):
    page.wait_for_function(AT_REST, arg=RESTS[name])
    number = list(RESTS).index(name) + 1
    expect(page.locator("#count")).to_have_text(f"{number} / 3")
    shown = picture(BytesIO(page.locator("video").screenshot()))
    assert colour_name(shown) == name and grey(shown) == pytest.approx(80 * number, abs=3)


def test_keys_and_clickers_rest_on_each_steps_last_frame(visit):
    page = visit(written())
    keys = {"PageDown": "red", "ArrowRight": "green", "PageUp": "red", "Space": "green", "End": "blue"}
    for key, name in keys.items():
        page.keyboard.press(key)
        assert_rests_on(page, name)
    page.keyboard.press("PageDown")
    assert_rests_on(page, "blue")
    page.keyboard.press("Shift+ArrowLeft")
    page.wait_for_function(AT_REST, arg=63)
    page.keyboard.press("Home")
    page.wait_for_function(AT_REST, arg=0)


def test_a_second_click_finishes_the_step(visit):
    page = visit(written())
    page.wait_for_function("() => document.querySelector('video').readyState > 1")
    page.evaluate("() => [1, 2].forEach(() => document.getElementById('next').click())")
    assert page.evaluate("() => document.querySelector('video').paused")
    assert_rests_on(page, "red")


def test_tab_reaches_every_control_and_playing_can_run_through(visit):
    page, reached = visit(written()), []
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
    page.evaluate("() => { document.querySelector('video').playbackRate = 4; }")
    page.get_by_label("Play", exact=True).press("Space")
    assert_rests_on(page, "blue")


def test_the_scrubber_and_the_transcript_find_a_step(visit):
    page = visit(written())
    marks = [mark.bounding_box() for mark in page.locator("#marks i").all()]
    assert (marks[2]["x"] - marks[0]["x"]) / (marks[1]["x"] - marks[0]["x"]) == pytest.approx(2, abs=0.02)
    page.mouse.click(marks[2]["x"] + 100, marks[2]["y"])
    expect(page.locator("#count")).to_have_text("3 / 3")
    page.keyboard.press("PageUp")  # the scrubber has the focus, and must not swallow a clicker's key
    assert_rests_on(page, "green")
    page.keyboard.press("t")
    page.get_by_role("button", name="Now red.").click()
    assert_rests_on(page, "red")


def test_it_works_in_a_sandboxed_iframe(visit):
    written()
    Path("host.html").write_text(
        '<iframe src="a.html" sandbox="allow-scripts" width=640 height=440></iframe>'
    )
    frame = visit("host.html").frames[1]
    frame.get_by_label("Next step").click()
    assert_rests_on(frame, "red")


def test_everything_fits_a_phone(visit):
    page = visit(written(theme="dark"), width=320, height=640)
    for control in page.locator("video, button, input").all():
        box = control.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 320 and box["y"] + box["height"] <= 640
    assert min(button.bounding_box()["height"] for button in page.locator("button").all()) >= 40
    assert picture(BytesIO(page.screenshot()))[-1, 0].tolist() == [0x12, 0x16, 0x1D]


def test_awkward_text_stays_text(visit):
    page = visit(written(title=f'"{AWKWARD}', caption={"red": AWKWARD, "green": "$video ${{title}} <!--"}))
    assert page.title() == '"' + AWKWARD_SHOWN.replace("\n", " ")
    assert page.locator("li").all_text_contents() == [AWKWARD_SHOWN, "$video ${title} <!--", "Now blue."]
    page.keyboard.press("End")
    expect(page.locator("#count")).to_have_text("3 / 3")


def test_the_controls_are_in_the_clips_language_and_stay_text(visit):
    german = {
        "Play": '"Los" <b>$title',
        "Pause": "Halt",
        "Step {number} of {count}": "Von {count}: {number} $&",
    }
    catalogue = write_catalogue("de.po", "de", {(None, source): text for source, text in german.items()})
    page = visit(written(language=catalogue))
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.keyboard.press("PageDown")
    expect(page.locator("#play")).to_have_attribute("aria-label", "Halt")
    assert_rests_on(page, "red")
    expect(page.locator("#play")).to_have_attribute("aria-label", german["Play"])
    expect(page.locator("#seek")).to_have_attribute("aria-valuetext", "Von 3: 1 $&")


def test_a_page_with_sound_plays_it_and_has_the_words_in_its_transcript(visit):
    record("takes/red.wav", tone(1))
    page = visit(splitviz.clip(Spoken, size="320x180", fps=10, recordings="takes").save("a.html"))
    page.keyboard.press("Space")
    page.wait_for_function("document.querySelector('video').webkitAudioDecodedByteCount > 0")
    assert page.locator("video").evaluate("video => video.muted") is False
    page.keyboard.press("t")
    expect(page.locator("#transcript li p").first).to_have_text("This is red. What comes next?")
