"""Numbers, rules and names as they are said."""

import numpy as np
import pandas as pd
import pytest
from claims import number, says

import splitviz
from splitviz.text.catalogue import read_language
from splitviz.text.dates import date_text
from splitviz.text.language import ENGLISH
from splitviz.text.messages import notation, written
from splitviz.text.numbers import Digits, percent, whole
from splitviz.text.rounding import about, about_each
from splitviz.words.rules import Rule

THOUSANDTHS = Digits(-3)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (THOUSANDTHS(0.5), "0.5"),
        (about(THOUSANDTHS(0.25)), "0.25"),
        (about(THOUSANDTHS(0.375)), "about 0.38"),
        (about(THOUSANDTHS(0.1948)), "about 0.195"),
        (about(THOUSANDTHS(0.0804)), "about 0.08"),
        (about(THOUSANDTHS(-12.5)), "about −13"),
        (about(notation("{} g", whole(4237))), "about 4200 g"),
        (about(whole(42_370_000)), "about 42,000,000"),
        (Digits(-9)(1.2e-7), "1.2 times ten to the power −7"),
        (about(percent(0.123, tenths=True)), "about 12%"),
        (about(percent(0.996)), "99.6%"),
        (about("Adelie"), "Adelie"),
        (date_text(19_000.5, "m"), "8 January 2022 12:00"),
    ],
)
def test_a_number_is_said_as_people_say_it(text, said):
    assert written(text, ENGLISH.spoken) == said


def test_rounding_is_right_and_keeps_an_order_that_the_screen_shows():
    random = np.random.RandomState(0)
    for _ in range(300):
        low = random.normal() * 10.0 ** random.randint(-8, 10)
        high = low + abs(low) * 10.0 ** random.uniform(-4, 0)
        digits = Digits.of(low).comparing([low, high])
        first, second = (written(text, ENGLISH.spoken) for text in about_each(digits(low), digits(high)))
        assert says(first, low) and says(second, high) and number(first) < number(second)


def test_a_spoken_number_has_the_languages_own_mark():
    assert written(about(THOUSANDTHS(0.375)), read_language("de").spoken).endswith(" 0,38")


def test_placeholders_are_said_in_words_and_a_long_name_in_full():
    name = "systolic blood pressure at the first visit"
    table = pd.DataFrame({name: [1, 2, 8, 9], "y": [0.5, 0.5, 2.5, 2.5]})
    clip = splitviz.clip("1d", data=table, say={"best": "Ask if {rule}: {impurity} is {score}. {{}}"})
    step = next(step for step in clip.explain()["steps"] if step["name"] == "best")
    assert step["narration"] == f"Ask if {name} is at most 5: mean squared error is 0. {{}}"
    assert "…" in step["caption"]


def test_a_date_is_earlier_or_later_and_not_higher():
    days = pd.to_datetime(["2024-03-01", "2024-03-02", "2024-03-04", "2024-03-05"])
    clip = splitviz.clip(
        "1d", data=pd.DataFrame({"day": days, "y": [0.5, 0.5, 2.5, 2.5]}), say={"best": "{rule}"}
    )
    assert clip.film.narration("best") == "day is no later than 3 March 2024"


def test_chinese_has_spaces_around_figures_and_latin_names_only():
    chinese = read_language("zh").spoken
    said = [written(Rule(name, "不超过 3").text, chinese) for name in ("年龄", "“年龄”", "age")]
    assert said == ["年龄不超过 3", "“年龄”不超过 3", "age 不超过 3"]


def test_a_logged_column_is_said_with_no_brackets():
    clip = splitviz.clip(
        "1d", data="penguins", x="body_mass_g", y="species", log="body_mass_g", say={"best": "{x}"}
    )
    assert clip.film.narration("best") == "log body mass in grams"
