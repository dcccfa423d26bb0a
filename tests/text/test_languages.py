"""The languages that come with splitviz: their catalogues are whole, and their codes are known."""

import re
from functools import cache

import pytest
from babel.messages.pofile import read_po

from splitviz import InputError
from splitviz.text.builtin import LANGUAGES
from splitviz.text.catalogue import TEMPLATE, builtin_file, forms_of, read_language
from splitviz.text.language import ENGLISH
from splitviz.text.messages import listed, written
from splitviz.text.numbers import exactly

TRANSLATED = [code for code in LANGUAGES if code != "en"]


@cache
def entries(path):
    with path.open("rb") as file:
        return {(entry.context, entry.id): entry for entry in read_po(file) if entry.id}


def placeholders(text):
    return set(re.findall(r"\{\w+\}", text))


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_translation_is_missing(code):
    own = entries(builtin_file(code))
    done = {key for key, entry in own.items() if all(forms_of(entry.string)) and not entry.fuzzy}
    assert [key for key in entries(TEMPLATE) if key not in done] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_translation_is_stale(code):
    assert [key for key in entries(builtin_file(code)) if key not in entries(TEMPLATE)] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_translation_drops_or_adds_a_placeholder(code):
    """A singular may say "one" for its count, or the reverse."""
    wrong = []
    for entry in entries(builtin_file(code)).values():
        sources, forms = (list(map(placeholders, forms_of(each))) for each in (entry.id, entry.string))
        known, needed = set.union(*sources), set.intersection(*sources) - {"{n}"}
        if not (sources[-1] <= forms[-1] and all(needed <= form <= known for form in forms)):
            wrong.append(entry.id)
    assert wrong == []


@pytest.mark.parametrize(
    ("code", "names"),
    [("de", ["DE", "de-DE", "de_AT", "de_DE.UTF-8"]), ("es", ["es-419"]), ("zh", ["zh_CN", "zh-Hans"])],
)
def test_a_language_is_read_once_however_it_is_spelt(code, names):
    assert read_language(code).tag == code
    assert all(read_language(name) is read_language(code) for name in names)


def test_english_can_be_asked_for():
    assert read_language("en") is read_language("en-US") is ENGLISH


@pytest.mark.parametrize(
    ("name", "start"), [("fr", "fr"), ("zh-TW", "zh_Hant_TW"), ("klingon", "LANGUAGE"), ("", "LANGUAGE")]
)
def test_another_language_is_told_the_choices_and_how_to_start(name, start):
    with pytest.raises(InputError, match=rf"de \(German\), es .* zh .*FILE.po.* splitviz messages {start}$"):
        read_language(name)


@pytest.mark.parametrize(
    ("code", "joint", "numbers", "names"),
    [
        ("en", "comma", "0.5, 0.7, 2", "a, b, c"),
        ("de", "comma", "0,5; 0,7; 2", "a, b, c"),
        ("de", "and", "0,5; 0,7 und 2", "a, b und c"),
        ("es", "or", "0,5; 0,7 o 2", "a, b o c"),
        ("zh", "comma", "0.5、0.7、2", "a、b、c"),
    ],
)
def test_a_list_can_be_read_one_way_only(code, joint, numbers, names):
    language = read_language(code)
    assert written(listed(map(exactly, (0.5, 0.7, 2)), joint), language) == numbers
    assert written(listed("abc", joint), language) == names
