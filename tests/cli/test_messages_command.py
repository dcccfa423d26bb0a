"""`splitviz messages` writes a catalogue that works, and loses nothing of a lecturer's."""

from pathlib import Path

import pytest
from export_support import names_here
from pseudo import write_catalogue

from splitviz.text.catalogue import read_catalogue, read_language
from splitviz.text.counts import rows
from splitviz.text.messages import message, written

YES = message("yes")


@pytest.mark.parametrize(("code", "tag", "forms"), [("ja", "ja", 1), ("pl", "pl", 3), ("ar-EG", "ar-EG", 6)])
def test_a_new_language_starts_empty_with_its_own_plural_forms(run, code, tag, forms):
    assert run("messages", code)[:2] == (0, f"{code}.po\n")
    language = read_language(f"{code}.po")
    assert (language.tag, written(YES, language)) == (tag, "yes")
    assert read_catalogue(f"{code}.po")["{n} row"].string == ("",) * forms


@pytest.mark.parametrize("code", ["en", "de", "zh"])
def test_a_built_in_language_comes_filled_in(run, code):
    status, _, error = run("messages", code, "-o", "mine.po")
    assert status == 0 and ", 0 to translate" in error
    mine, ours = read_language("mine.po"), read_language(code)
    assert all(written(text, mine) == written(text, ours) for text in (YES, rows(1), rows(2)))


def test_the_bare_template_works_once_its_language_is_named(run):
    status, out, error = run("messages")
    assert (status, out) == (0, "messages.po\n") and "Name its language" in error
    assert "names no language" in run("explain", "1d", "--language", "messages.po")[2]
    text = Path("messages.po").read_text("utf-8")
    Path("messages.po").write_text(text.replace('"Language: \\n"', '"Language: nl\\n"'), "utf-8")
    assert read_language("messages.po").tag == "nl"


def test_an_update_keeps_what_the_lecturer_wrote_and_adds_the_rest(run):
    write_catalogue("old.po", "de", {(None, "yes"): "jawohl", (None, "My own scene"): "Meine Szene"})
    with Path("old.po").open("a") as file:
        file.write('# Ask Anna.\n#, fuzzy\nmsgid "no"\nmsgstr "nee"\n')
    before = Path("old.po").read_bytes()
    assert run("messages", "old.po")[:2] == (0, "old.new.po\n") and Path("old.po").read_bytes() == before
    new, doubtful = read_language("old.new.po"), read_catalogue("old.new.po")["no"]
    assert [written(text, new) for text in (YES, message("My own scene"))] == ["jawohl", "Meine Szene"]
    assert (doubtful.string, doubtful.fuzzy, doubtful.user_comments) == ("nee", True, ["Ask Anna."])
    assert written(rows(2), new) == written(rows(2), read_language("de")) != "2 rows"


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [
        (["fr"], "fr.po is there already"),
        (["it", "-o", "fr.po"], "fr.po is there already"),
        (["french"], "No language has the code 'french'"),
        (["it", "-o", "it.txt"], "ends in .po"),
        (["it", "-o", "absent/it.po"], "There is no folder"),
        (["absent.po"], "Cannot read absent.po"),
        (["it", "nl"], "Unrecognized arguments: nl"),
        (["--force"], "There is no option --force"),
    ],
)
def test_a_refusal_writes_nothing(run, arguments, refusal):
    Path("fr.po").write_text("A week of work")
    status, _, error = run("messages", *arguments)
    assert status == 2 and refusal in error
    assert (names_here(), Path("fr.po").read_text()) == (["fr.po"], "A week of work")


def test_the_header_says_which_counts_each_plural_form_is_for(run):
    run("messages", "fr")
    text = Path("fr.po").read_text("utf-8")
    assert "msgstr[1] is for such counts as 1000000.\n# msgstr[2] is for such counts as 2, 3, 4." in text
    Path("fr.po").write_text('msgid ""\nmsgstr "Language: fr\\nPlural-Forms: nplurals=2; plural=n/0;\\n"\n')
    assert "faulty Plural-Forms" in run("messages", "fr.po")[2]
