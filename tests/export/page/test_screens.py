"""Phones and full screen."""

from io import BytesIO

import pytest
from export_support import picture
from page_support import assert_on_step, centre, overlap, written
from playwright.sync_api import expect

NO_FULL_SCREEN = "Object.defineProperty(document, 'fullscreenEnabled', { value: false });"


def assert_all_fits(page):
    size = page.viewport_size
    for part in page.locator("#videos, #caption, #controls :is(button, input, #count):visible").all():
        box = part.bounding_box()
        assert min(box["x"], box["y"]) >= 0
        assert box["x"] + box["width"] <= size["width"] and box["y"] + box["height"] <= size["height"] + 0.1
    assert min(button.bounding_box()["height"] for button in page.locator("button:visible").all()) >= 40


def test_a_phone_that_is_turned_gives_the_picture_its_whole_height(visit, lecture):
    page = visit(lecture, "#/colours/green", size=(390, 720), touch=True, before=NO_FULL_SCREEN)
    shown, caption = page.locator("#videos"), page.locator("#caption")
    for width, height, picture_width in ((390, 720, 390), (844, 340, 340 * 16 / 9), (390, 720, 390)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#lists")).to_be_visible(visible=width < height)
        assert shown.bounding_box()["width"] == pytest.approx(picture_width, abs=1)
        expect(caption).to_have_text("Now green.")
        assert caption.bounding_box()["height"] > 40
        assert not overlap(shown, caption) and not overlap(shown, page.locator("#controls"))
        assert_all_fits(page)


def test_everything_fits_the_smallest_phone_in_the_clips_colours(visit):
    page = visit(written(theme="dark"), size=(320, 640))
    assert_all_fits(page)
    assert picture(BytesIO(page.screenshot()))[-1, 0].tolist() == [0x12, 0x16, 0x1D]
    assert page.locator("html").evaluate("root => getComputedStyle(root).colorScheme") == "dark"
    page.set_viewport_size({"width": 568, "height": 260})
    expect(page.locator("#lists")).to_be_hidden()
    assert_all_fits(page)


def test_a_tap_on_the_hidden_bar_only_calls_it_and_it_keeps_off_the_picture(visit, lecture):
    page = visit(lecture, "#/colours/green", size=(960, 540), touch=True)
    shown, bar = page.locator("#videos"), page.locator("#controls")
    page.keyboard.press("f")
    expect(bar).to_have_css("opacity", "0", timeout=15_000)
    page.wait_for_function("() => document.getElementById('videos').offsetHeight === innerHeight")
    page.touchscreen.tap(*centre(page.locator("#seek")))
    expect(bar).to_have_css("opacity", "1")
    page.wait_for_function("() => document.getAnimations().length === 0")
    assert_on_step(page, 5)
    assert page.locator(".playing").count() == 0 and not overlap(shown, bar)
    page.get_by_label("Previous step").tap()
    assert_on_step(page, 4)
