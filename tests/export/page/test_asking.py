"""The page's questions."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import pytest
from export_support import AWKWARD, AWKWARD_SHOWN, Swatches
from page_support import assert_on_step, assert_rests_on, hurry, overlap, written
from playwright.sync_api import expect

import splitviz
from splitviz.story.exercise import Amount, Ask, Choice, Exercise, Grid, Statement
from splitviz.text.arithmetic import Equation, term
from splitviz.text.numbers import Digits

SHARE = Equation("share", (term(3) / 14,), 3 / 14, Digits(-3))
AMOUNT = Exercise("share", "What share is green?", Amount.of(SHARE), ["Three of them are.", SHARE])
TABLE = Grid(["colour", "votes"], [["red", "1"], [AWKWARD, "2"]], starred=[1])
CHOICE = Exercise("colour", f"Which is next? {AWKWARD}", Choice(["red", AWKWARD, "blue"], [1, 2]), [TABLE])
RIGHT, WRONG = "That is right.", "That is not right."


class Quizzed(Swatches):
    def quiz(self):
        return [Ask("green", AMOUNT, ["There are 14."]), Ask("blue", CHOICE)]


@pytest.fixture(scope="module")
def quizzed(tmp_path_factory):
    return written(Quizzed, tmp_path_factory.mktemp("page") / "a.html", questions=True)


def card(page):
    return page.locator(".question:visible")


def test_a_clicker_is_asked_then_told_then_goes_on(visit, quizzed):
    page = visit(quizzed)
    hurry(page)
    page.keyboard.press("PageDown")
    expect(card(page).get_by_text("There are 14.")).to_be_visible()
    assert_rests_on(page, "red")
    page.keyboard.press("Space")
    page.locator("#screen").click()
    assert "0.214" not in card(page).inner_text()
    page.keyboard.press("ArrowRight")
    assert card(page).locator(".verdict").inner_text() == "Answer: 0.214"
    expect(page.get_by_role("math", name="share = 3/14 = 0.214")).to_be_visible()
    page.keyboard.press("PageDown")
    assert_rests_on(page, "green")
    for key, cards in (("PageDown", 1), ("PageUp", 0), ("PageDown", 0)):  # back, past the one that is settled
        page.keyboard.press(key)
        assert card(page).count() == cards


def test_continuous_play_stops_for_each_and_typing_is_only_typing(visit, quizzed):
    page = visit(quizzed)
    hurry(page, 8)
    page.get_by_label("Pause at each step").click()
    page.keyboard.press("Space")
    expect(card(page)).to_be_visible()
    page.keyboard.type("1 ftk")
    for key in ("Home", "ArrowRight", "End", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_label("Your answer")).to_have_value("1 ftk")
    expect(card(page).get_by_text("Type a number")).to_be_visible()
    assert WRONG not in card(page).inner_text() and page.evaluate("() => document.fullscreenElement") is None
    assert_rests_on(page, "red")
    page.get_by_label("Your answer").fill("3/14")
    page.keyboard.press("Enter")
    expect(card(page).get_by_text(RIGHT)).to_be_visible()
    page.keyboard.press("Enter")
    expect(card(page).get_by_role("heading")).to_have_text(f"Which is next? {AWKWARD_SHOWN}")
    assert_rests_on(page, "green")
    for key in ("Tab", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(card(page).get_by_role("button", name="blue")).to_be_focused()
    page.keyboard.press("b")  # one of two that tie
    expect(card(page).get_by_text(RIGHT)).to_be_visible()
    expect(card(page).locator(".starred td")).to_have_text([f"{AWKWARD_SHOWN} ★", "2"])
    page.keyboard.press("Space")
    assert_rests_on(page, "blue")


def test_a_phone_asks_clear_of_the_picture_and_its_transcript_tells_nothing(visit, quizzed):
    page = visit(quizzed, size=(390, 720), touch=True)
    hurry(page)
    transcript = page.locator("#transcript")
    assert transcript.inner_text().split() == ["Now", "red.", "Question", "Green", "Question", "Blue"]
    page.get_by_role("link", name="Green").tap()
    for width, height in ((844, 340), (390, 720)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.get_by_label("Your answer")).to_be_in_viewport(ratio=1)
        assert not overlap(page.locator("#questions"), page.locator("#videos"))
    page.get_by_role("button", name="Skip").tap()
    assert_rests_on(page, "green")
    assert "Now green." in transcript.inner_text() and "Now blue." not in transcript.inner_text()
    page.get_by_label("Next step").tap()
    page.get_by_role("button", name="red").tap()
    expect(card(page).get_by_text(WRONG)).to_be_visible()
    page.get_by_role("button", name="Continue").tap()
    assert_on_step(page, 3)
    page.get_by_role("link", name="Question").first.tap()  # the one that was skipped
    page.get_by_label("Your answer").fill("0.3")
    page.get_by_role("button", name="Check").tap()
    expect(card(page).get_by_text(WRONG)).to_be_visible()


FULL_WIDTH = {code: code + 0xFEE0 for code in b"0123456789.,-/%"}
THREE_FOURTEENTHS = {
    True: "0.214|.214|0,214|0.21|0.2143|0.215|3/14| 3 / 14 |6\u204428|21.4%|21 %|=0.214|+0.214|2.14e-1|"
    + "0.214|21%|3/14".translate(FULL_WIDTH),
    False: "0.2|0.22|0.210|0.217|214|-0.214|−3/14|21.4|20%|0.214%|14/3|0",
    None: "| |abc|0.2.1|0,2,1|3/0|3/|/14|1/2/3|--1|0x1|Infinity|1e999|.|%|2²|0.21 4|1 2",
}
MARKS = [
    *(
        (typed, ".", 3 / 14, 0.0015, mark)
        for mark, each in THREE_FOURTEENTHS.items()
        for typed in each.split("|")
    ),
    *(
        (typed, ".", -1234.5, 0, True)
        for typed in ("−1,234.5", "-1 234.5", "–1234,5", "-1,234.5".translate(FULL_WIDTH), "-1,235")
    ),
    *((typed, ",", 1234.5, 0, True) for typed in ("1.234,5", "1\u202f234,5", "1234.5", "1’234,5", "1.235")),
    *((typed, ",", 1.234, 0, mark) for typed, mark in (("1,234", True), ("1.234", False), ("1.23", True))),
    *((typed, ".", 1.5, 0, mark) for typed, mark in (("1½", True), ("1 1/2", True), ("2", False))),
    *((typed, ".", 123, 0, mark) for typed, mark in (("123.0", True), ("120", False), ("124", False))),
    *((typed, ".", 92, 0, mark) for typed, mark in (("92 %", True), ("92", True), ("0.92%", False))),
    ("0.3", ".", 0.1 + 0.2, 0, True),
    ("-0", ".", 0, 0, True),
]


def test_numbers_are_read_as_students_type_them(browser):
    page = browser.new_page()
    page.add_script_tag(content=files("splitviz.export.page").joinpath("numbers.js").read_text("utf-8"))
    marking = """cases => cases.map(([typed, point, value, within]) => {
        const number = numbers.read(typed, point);
        return number && numbers.isRight(number, { value, seen: value, within });
    })"""
    marks = page.evaluate(marking, [list(case) for case in MARKS])
    assert [case for case, mark in zip(MARKS, marks, strict=True) if mark is not case[-1]] == []


def test_a_number_is_read_and_told_in_the_clips_language(visit):
    page = visit(written(Quizzed, questions=True, language="de"))
    page.keyboard.press("PageDown")
    page.keyboard.type("0,214\n")
    expect(card(page)).to_have_attribute("data-outcome", "right")
    expect(card(page).locator(".verdict")).to_contain_text("0,214")
    expect(card(page).locator("input")).to_have_attribute("data-point", ",")


def test_the_page_forbids_itself_any_request(browser, quizzed):
    page = browser.new_context(offline=True).new_page()
    page.goto(quizzed.as_uri())
    page.evaluate(
        """address => {
            window.refused = new Set();
            addEventListener("securitypolicyviolation", event => refused.add(event.effectiveDirective));
            fetch(address).catch(() => {});
            for (const tag of ["img", "audio", "script", "iframe"]) {
                document.body.appendChild(document.createElement(tag)).src = address;
            }
        }""",
        Path("beside.txt").absolute().as_uri(),
    )
    page.wait_for_function("() => window.refused.size === 5")
    kinds = sorted(page.evaluate("() => [...window.refused]"))
    assert kinds == ["connect-src", "frame-src", "img-src", "media-src", "script-src-elem"]


def test_a_question_needs_the_option_and_both_of_its_steps():
    def asked(**options):
        page = written(Quizzed, **options).read_text("utf-8")
        return [prompt for prompt in ("What share", "Which is next") if prompt in page]

    assert asked() == []
    assert asked(questions=True, only=["green", "blue"]) == ["Which is next"]
    with pytest.raises(splitviz.InputError, match="nothing to ask"):
        asked(questions=True, only=["red", "blue"])


def test_a_quiz_is_worked_out_once():
    calls = []

    class Counted(Quizzed):
        def quiz(self):
            calls.append(self)
            return super().quiz()

    assert "What share" in written(Counted, questions=True).read_text("utf-8")
    assert len(calls) == 1


def test_an_answer_that_only_a_person_can_mark_is_refused():
    class Essay(Swatches):
        def quiz(self):
            return [Ask("green", replace(AMOUNT, answer=Statement("A drawing")))]

    with pytest.raises(splitviz.InputError, match="cannot mark 'share'"):
        written(Essay, questions=True)
