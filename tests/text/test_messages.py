"""Messages, numbers and lists in a lecturer's language."""

import json
import runpy

import pandas as pd
import pytest
from checks import captions, words_at
from export_support import DOCS
from pseudo import write_catalogue

import splitviz
from splitviz.text import counts
from splitviz.text.catalogue import TEMPLATE, read_language
from splitviz.text.messages import listed, message, sentences, written
from splitviz.text.numbers import Digits, percent

POINTS = None, ("{n} point", "{n} points")
OPENING = None, "Predict {y} from {x} with one question. Where would you cut?"
GERMAN = {
    POINTS: ("{n} Punkt", "{n} Punkte"),
    (None, "yes"): "ja",
    (None, "no"): "nein",
    (None, "mean"): "Mittel",
    OPENING: "Aus {x} soll {y} vorhergesagt werden. Wo teilen?",
}
STEP = pd.DataFrame({"x": [1.0, 2.0, 3.0, 4.0], "y": [1.0, 1.5, 7.0, 7.5]})


def language(locale, entries=None):
    return read_language(write_catalogue("a.po", locale, entries or {}))


def test_the_template_is_current():
    made = runpy.run_path(DOCS / "messages.py")["template"]()
    assert made == TEMPLATE.read_text("utf-8"), "Run python docs/messages.py"


def test_a_lecturers_caption_gets_its_placeholders_in_the_language():
    own = {"predict": "Für {rows} gilt {rule}? Bei {new} also {answer}: {new_prediction}."}
    clip = splitviz.clip("1d", data=STEP, caption=own, language=write_catalogue("de.po", "de", GERMAN))
    assert captions(clip)["predict"] == "Für 4 Punkte gilt x ≤ 2,5? Bei 4 also nein: 7,25."
    assert captions(clip)["data"] == "Aus x soll y vorhergesagt werden. Wo teilen?"
    assert "Mittel" in words_at(clip, "no-split")
    assert {"ja", "nein", "x ≤ 2,5"} <= set(words_at(clip, "result"))


def test_what_a_catalogue_lacks_stays_english_and_so_do_the_terminal_and_the_numbers_in_json(run):
    write_catalogue("de.po", "de", GERMAN)
    english, german = (
        json.loads(run("explain", "1d", "--json", *more)[1]) for more in ([], ["--language", "de.po"])
    )
    assert german.pop("steps")[1]["caption"] == english.pop("steps")[1]["caption"]
    assert german == english
    summaries = [splitviz.clip("1d", language=name).summary().rpartition(";")[0] for name in (None, "de.po")]
    assert summaries[0] == summaries[1]


def test_one_clip_is_presented_in_two_languages_without_either_leaking():
    clip = splitviz.clip("1d")
    german = clip.presented(language=write_catalogue("de.po", "de", GERMAN))
    assert [film.timeline.steps[0].values["rows"] for film in (german, clip.film)] == [
        "50 Punkte",
        "50 points",
    ]


@pytest.mark.parametrize(
    ("locale", "texts"),
    [
        ("en_US", ["−12,345.68", "25%", "a, b, and c", "a or b"]),
        ("de", ["−12.345,68", "25\u00a0%", "a, b und c", "a oder b"]),
        ("tr", ["−12.345,68", "%25", "a, b ve c", "a veya b"]),
        ("zh", ["−12,345.68", "25%", "a、b和c", "a或b"]),
    ],
)
def test_numbers_and_lists_are_written_as_the_language_does(locale, texts):
    sources = [Digits(-2)(-12345.678), percent(0.25), listed("abc"), listed("ab", "or")]
    assert [written(source, language(locale)) for source in sources] == texts


def test_a_count_takes_the_languages_own_plural_form():
    polish = language("pl", {POINTS: ("{n} punkt", "{n} punkty", "{n} punktów")})
    texts = [written(counts.POINT.counted(n), polish) for n in (1, 3, 12, 22, 25)]
    assert texts == ["1 punkt", "3 punkty", "12 punktów", "22 punkty", "25 punktów"]


def test_a_language_chooses_what_goes_between_sentences():
    entries = {
        ("two sentences", "{first} {second}"): "{first}{second}",
        (None, "A."): "一。",
        (None, "B."): "二。",
    }
    both = sentences(message("A."), None, message("B."))
    assert (both, written(both, language("zh", entries))) == ("A. B.", "一。二。")


def test_a_long_list_counts_what_it_leaves_out():
    assert [listed("abcdef"[:n], most=3) for n in (1, 4, 6)] == ["a", "a, b, c and d", "a, b, c and 3 more"]


@pytest.mark.parametrize("name", ["{y}", "{0}", "{x.__class__}", "}{", "{{n}}", "%s", "yes"])
def test_a_columns_name_is_neither_filled_in_nor_translated(name):
    german = write_catalogue("de.po", "de", GERMAN)
    clip = splitviz.clip("1d", data=STEP.rename(columns={"x": name}), language=german)
    assert captions(clip)["data"] == f"Aus {name} soll y vorhergesagt werden. Wo teilen?"
    assert name in words_at(clip, "data")
