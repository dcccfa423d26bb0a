"""Every scene in each language that comes with splitviz."""

import re
from itertools import product
from pathlib import Path

import pandas as pd
import pytest
from awkward import TABLES
from checks import FULL_HD, WITH_MANY_TREES, moments, text_faults, words_at
from export_support import TINY, chapters
from pseudo import write_catalogue
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sweeps import only
from wording import PageText, drawn, drawn_at, said

import splitviz
from splitviz.lesson.builtin import SCENES
from splitviz.lesson.projector import Projector

LANGUAGES = ["de", "es", "zh"]
CASES = list(product(SCENES, LANGUAGES))
WITH_TABLES = [case for case in CASES if case[0] != "limits"]  # which takes none
# The pseudo-language shows that every word is looked up. These would show one that came back as it went.
ENGLISH = "the|and|of|is|are|with|each|than|leaf|leaves|tree|trees|rows?|points?|left|right|missing|yes"
DECIMAL_POINT, DECIMAL_COMMA = (rf"\d{mark}(?!\d{{3}}(?!\d))\d|(?<!\d)0{mark}\d" for mark in (r"\.", ","))
WRONG_MARK = {"de": DECIMAL_POINT, "es": DECIMAL_POINT, "zh": DECIMAL_COMMA}


def assert_in_its_language_and_clean(scene, language, **options):
    clip = splitviz.clip(scene, language=language, **options)
    names = clip.film.scene.names() if "data" in options else []
    foreign = re.compile(rf"(?<![A-Za-z_-])(?:{ENGLISH})(?![A-Za-z_-])|{WRONG_MARK[language]}")
    projector, texts, faults = Projector(clip.film, FULL_HD), set(said(clip)), set()
    for now in moments(clip.film.timeline, shares=(1,), changes=()):
        texts.update(drawn_at(projector, now))
        faults.update(f"{now.step}: {fault}" for fault in text_faults(projector, now))
    assert not faults
    assert options or [text for text in texts if re.search(r"\w…", text)] == [], "a word is cut short"
    found = {(word, text) for text in texts for word in foreign.findall(text)}
    assert sorted((word, text) for word, text in found if not any(word in name for name in names)) == []


@pytest.mark.parametrize(("scene", "language"), only(CASES[::10], CASES))
def test_every_scene(scene, language):
    assert_in_its_language_and_clean(scene, language)


@pytest.mark.parametrize(("scene", "language"), only(WITH_TABLES[::16], WITH_TABLES))
def test_a_table_with_text_and_gaps(scene, language):
    table, few = TABLES["mixed"](), {"trees": 2} if scene in WITH_MANY_TREES else {}
    assert_in_its_language_and_clean(scene, language, **table | {"data": table["data"][:100]}, **few)


@pytest.fixture
def german():
    """Its names sort the other way from the English."""
    names = {
        ("column", "island"): "Insel",
        ("column", "age"): "Alter",
        ("island", "Biscoe"): "Zett",
        ("island", "Dream"): "Traum",
        ("species of penguin", "Adelie"): "Zwerg",
        ("species of penguin", "Gentoo"): "Esel",
    }
    return write_catalogue("de.po", "de", names)


def test_a_built_in_set_is_shown_translated_but_typed_and_reported_in_english(german):
    options = {"data": "penguins", "y": "species", "x": "island", "cut": "island=Dream"}
    english, clip = splitviz.clip("1d", **options), splitviz.clip("1d", **options, language=german)
    shown = " ".join(drawn(clip))
    assert "Insel = Traum" in shown and "Zwerg" in shown and not re.search("island|Dream|Adelie", shown)
    assert clip.explain() | {"steps": None} == english.explain() | {"steps": None}
    assert clip.summary() == english.summary()


def test_a_models_question_names_a_translated_column_once(german):
    rows = pd.DataFrame(
        {"island": ["Biscoe", "Dream", "Torgersen"], "species": ["Gentoo", "Chinstrap", "Adelie"]}
    )
    model = make_pipeline(OneHotEncoder(), RandomForestClassifier(2, bootstrap=False, random_state=0))
    model.fit(rows[["island"]], rows.species)
    clip = splitviz.clip("predict", model=model, data="penguins", y="species", language=german)
    assert {question.count("Insel") for question in words_at(clip, "path-1", "question")} == {1}


def test_the_lecturers_names_are_given_in_english_and_outrank_ours(german):
    names = {"label": {"island": "Ort"}, "class_name": {"Adelie": "A"}, "value_name": {"Biscoe": "Nord"}}
    shown = " ".join(
        drawn(splitviz.clip("1d", data="penguins", y="species", x="island", language=german, **names))
    )
    assert all(name in shown for name in ("Ort", "Nord", "Traum", "Esel"))
    assert not re.search("Insel|Zett|Zwerg", shown)


def test_a_table_of_ones_own_is_never_translated(german):
    table = pd.DataFrame({"age": range(8), "species": ["Adelie"] * 4 + ["Gentoo"] * 4})
    shown = " ".join(drawn(splitviz.clip("1d", data=table, language=german)))
    assert "age ≤ 3,5" in shown and not re.search("Alter|Zwerg|Esel", shown)


@pytest.mark.parametrize("language", ["de", "zh"])
def test_a_lecture_has_its_chapters_and_page_in_the_language(run, language):
    Path("a.toml").write_text(
        f'version = 1\n[defaults]\nlanguage = "{language}"\n[[clip]]\nscene = "1d"\nonly = "best"\n'
    )
    assert run("lecture", "a.toml", *TINY, "-o", "a.html", "-o", "a.mp4")[0] == 0
    page, title = (
        PageText(Path("a.html").read_text("utf-8")),
        splitviz.clip("1d", language=language).film.title,
    )
    texts = [*page.texts, *(name for *_, name in chapters("a.mp4"))]
    assert page.language == language and any(title in text for text in page.texts)
    assert [text for text in texts if re.search(rf"\b({ENGLISH})\b", text)] == []
