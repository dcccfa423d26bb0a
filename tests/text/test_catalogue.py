"""Catalogues as people save them, and those that are refused."""

import re
from pathlib import Path

import pytest
from export_support import TINY, names_here

from splitviz.text.catalogue import TEMPLATE, read_language
from splitviz.text.messages import message, written

HEAD = 'msgid ""\nmsgstr ""\n"Language: de\\n"\n\n'
YES = 'msgid "yes"\nmsgstr "jä"\n'
POINTS = 'msgid "{n} point"\nmsgid_plural "{n} points"\nmsgstr[0] "{n} a"\nmsgstr[1] "{n} b"\n'


def with_header(line):
    return HEAD.replace("\n\n", f'\n"{line}\\n"\n\n')


@pytest.mark.parametrize(
    ("content", "yes"),
    [
        (HEAD + YES, "jä"),
        ("\ufeff" + HEAD + YES, "jä"),
        ((HEAD + YES).replace("\n", "\r\n"), "jä"),
        (with_header("Content-Type: text/plain; charset=CHARSET") + YES, "jä"),
        ("#, fuzzy\n" + HEAD + YES, "jä"),
        (HEAD + YES.replace("jä", "j\\nä\\t"), "j ä"),
        (HEAD + "#, fuzzy\n" + YES, "yes"),
        (HEAD + YES.replace("jä", ""), "yes"),
        (HEAD + '#~ msgid "yes"\n#~ msgstr "jä"\n', "yes"),
    ],
    ids=["plain", "bom", "crlf", "no charset", "fuzzy header", "two lines", "fuzzy", "empty", "obsolete"],
)
def test_a_catalogue_as_it_is_saved(content, yes):
    Path("de.po").write_bytes(content.encode())
    assert written(message("yes"), read_language("de.po")) == yes


@pytest.mark.parametrize(
    ("content", "refusal"),
    [
        (None, "Cannot read de.po"),
        ("", "names no language"),
        (TEMPLATE.read_text("utf-8"), "names no language"),
        (HEAD.replace("de", "xx"), "names no language"),
        ("Dear colleague", "line 1: this is not gettext's format"),
        ((HEAD + YES).encode("cp1252"), "not UTF-8"),
        ((HEAD + YES).encode("utf-16")[:-1], "not UTF-8"),
        (HEAD + 'msgid "yes"\n', "gettext's format|faulty"),
        (HEAD + YES.replace("jä", "{ja}"), "line 5: the message has no placeholder {ja}. Write {{"),
        (HEAD + POINTS.replace("{n} b", "{n.real}"), "no placeholder {n.real}. It has {n}"),
        (HEAD.replace("de", "pl") + POINTS, r"line 5: .* 3 plural forms. Fill in msgstr\[2\]"),
        (HEAD.replace("de", "ja") + POINTS, "more plural forms than the language"),
        (with_header("Plural-Forms: nplurals=2; plural=open(n);") + POINTS, "faulty Plural-Forms"),
        (with_header("Plural-Forms: nplurals=2; plural=1/n;") + POINTS, "faulty Plural-Forms"),
        (with_header("Plural-Forms: nplurals=2; plural=n>5 ? 2 : 0;") + POINTS, "faulty Plural-Forms"),
        (with_header("Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;") + POINTS, "faulty header"),
        (HEAD + 'msgctxt "in a formula"\nmsgid "mean"\nmsgstr "}$"\n', "a formula can show only"),
    ],
    ids=range(17),
)
def test_a_faulty_catalogue_is_refused_with_its_cause(run, content, refusal):
    if content is not None:
        Path("de.po").write_bytes(content.encode() if isinstance(content, str) else content)
    status, out, error = run("render", "1d", *TINY, "--language", "de.po", "-o", "a.mp4")
    assert (status, out, len(error.splitlines())) == (2, "", 1)
    assert re.search(refusal, error) and "a.mp4" not in names_here()
