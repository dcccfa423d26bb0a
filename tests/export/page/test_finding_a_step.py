"""Addresses, chapters and the transcript."""

from html import escape
from pathlib import Path
from urllib.parse import unquote

from page_support import CHAPTERS, assert_on_step, assert_rests_on, centre, hurry, write_lecture
from playwright.sync_api import expect


def fragment(page):
    return unquote(page.evaluate("() => location.hash"))


def history_length(page):
    return page.evaluate("() => history.length")


def test_a_reload_or_the_back_button_returns_to_the_same_step(visit, lecture):
    page = visit(lecture)
    entries = history_length(page)
    for key in ("End", "PageUp", "PageUp", "PageUp", "PageUp"):
        page.keyboard.press(key)
    assert (fragment(page), history_length(page)) == ("#/part-7/green", entries)
    page.reload()
    assert_rests_on(page, "green", chapter=6)
    page.goto("about:blank")
    page.go_back()
    assert_rests_on(page, "green", chapter=6)
    page.get_by_role("link", name="Größe").click()
    assert (fragment(page), history_length(page)) == ("#/größe-b", entries + 1)
    page.go_back()
    assert_rests_on(page, "green", chapter=6)


def test_an_address_outlives_a_change_to_the_lecture(visit):
    page = visit(write_lecture("a.html", ["New", *CHAPTERS[:3]]), "#/größe-b/green")
    assert_rests_on(page, "green", chapter=1)
    for address, number in {"#/colours-2/blue": 12, "#/colours/gone": 7, "#%E0%A4%A": 1}.items():
        page.evaluate("address => { location.hash = address; }", address)
        assert_on_step(page, number)


def test_a_frame_leaves_its_hosts_history_alone(visit, swatches):
    size = "width=380 height=520"
    Path("host.html").write_text(
        f'<iframe src="{swatches.as_uri()}#/green" {size}></iframe>'
        f'<iframe srcdoc="{escape(swatches.read_text("utf-8"))}" {size}></iframe>',
        "utf-8",
    )
    page = visit("host.html")
    entries = history_length(page)
    assert_rests_on(page.frames[1], "green")
    for frame in page.frames[1:]:
        frame.get_by_role("link", name="Now blue.").click()
        assert_on_step(frame, 3)
    assert (fragment(page), history_length(page)) == ("", entries)


def test_chapters_are_headings_on_one_screen(visit, lecture):
    page = visit(lecture)
    headings = page.get_by_role("navigation", name="Chapters").get_by_role("heading")
    expect(headings).to_have_text(CHAPTERS)
    expect(headings.last).to_be_in_viewport(ratio=1)
    hurry(page)
    headings.nth(2).click()
    assert_rests_on(page, "red", chapter=2)
    page.keyboard.press("PageDown")
    assert_on_step(page, 8)
    expect(headings.nth(2).get_by_role("link")).to_have_attribute("aria-current", "step")
    page.get_by_role("button", name="Transcript", exact=True).click()
    expect(page.locator("#transcript").get_by_role("heading")).to_have_text(CHAPTERS)


def test_the_transcript_moves_by_keys_and_stays_still_under_the_pointer(visit, lecture):
    page = visit(lecture)
    hurry(page, 0.1)
    page.get_by_role("button", name="Transcript", exact=True).click()
    transcript, lines = page.locator("#transcript"), page.locator("#transcript a")
    page.keyboard.press("Tab")
    for _ in range(15):
        page.keyboard.press("ArrowDown")
    expect(lines.nth(15)).to_be_focused()
    expect(lines.nth(15)).to_be_in_viewport()
    assert_on_step(page, 1)
    page.keyboard.press("Enter")
    assert_on_step(page, 16)
    scrolled = transcript.evaluate("list => list.scrollTop")
    page.mouse.dblclick(*centre(lines.nth(14)))
    assert_on_step(page, 15)
    for key in ("PageUp", "PageUp", "PageUp", "PageUp", "PageUp", "PageUp", "PageUp", "PageUp"):
        page.keyboard.press(key)
    assert transcript.evaluate("list => list.scrollTop") == scrolled > 0
    page.mouse.move(10, 10)
    page.keyboard.press("PageUp")
    expect(lines.nth(5)).to_be_in_viewport(ratio=1)
