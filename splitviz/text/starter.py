"""A catalogue for a lecturer to fill in: today's messages, with whatever translations there already are."""

from collections.abc import Sequence
from gettext import c2py
from io import BytesIO
from typing import NamedTuple

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from splitviz.text.catalogue import (
    TEMPLATE,
    TRIED_COUNTS,
    builtin_file,
    builtin_for,
    forms_of,
    read_catalogue,
)
from splitviz.text.language import ENGLISH

_HEADER = """\
# All that splitviz shows and says to students. Write each translation after msgstr, and save as UTF-8.
# Keep the {{placeholders}} as they are spelt. A message that is left empty stays English.
{advice}msgid ""
msgstr ""
"Language: {language}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
{plurals}
"""
_NAME_THE_LANGUAGE = '# First put your language\'s code in the header below, as in "Language: fr\\n".\n'
_NOT_OURS = "Not a message of this version of splitviz."


class Starter(NamedTuple):
    text: str
    messages: int
    untranslated: int


def bare_template() -> Starter:
    header = _HEADER.format(advice=_NAME_THE_LANGUAGE, language="", plurals="")
    return _finished(header, _template())


def started(locale: Locale) -> Starter:
    """Filled in, if the language is built in."""
    builtin = _builtin(locale)
    return _merged(locale, (builtin or Catalog(locale=locale)).plural_forms, [builtin] if builtin else [])


def updated(own: Catalog) -> Starter:
    """Nothing of the lecturer's is lost: a message that is not ours may belong to a scene of their own."""
    assert own.locale
    builtin = _builtin(own.locale)
    return _merged(own.locale, own.plural_forms, [own, builtin] if builtin else [own])


def _template() -> Catalog:
    with TEMPLATE.open("rb") as file:
        return read_po(file)


def _builtin(locale: Locale) -> Catalog | None:
    code = builtin_for(locale)
    if code != ENGLISH.tag:
        return read_catalogue(str(builtin_file(code))) if code else None
    english = Catalog(locale=locale)
    for entry in _template():
        if entry.id:
            english.add(entry.id, entry.id, context=entry.context)
    return english


def _merged(locale: Locale, plural_forms: str, sources: Sequence[Catalog]) -> Starter:
    """Each message gets its translation from the first of the `sources` that has one."""
    catalogue = Catalog(locale=locale)
    catalogue.mime_headers = [("Plural-Forms", plural_forms)]
    for entry in _template():
        if entry.id:
            found = (source.get(entry.id, entry.context) for source in sources)
            if known := next((each for each in found if each and _is_translated(each)), None):
                _take(known, entry, catalogue.num_plurals)
            catalogue[entry.id] = entry
    for entry in sources[0] if sources else ():
        if entry.id and _is_translated(entry) and not catalogue.get(entry.id, entry.context):
            entry.locations, entry.auto_comments = [], [_NOT_OURS]
            catalogue[entry.id] = entry
    advice = _plural_advice(catalogue.plural_expr)
    header = _HEADER.format(advice=advice, language=locale, plurals=f'"Plural-Forms: {plural_forms}\\n"\n')
    return _finished(header, catalogue)


def _plural_advice(rule: str) -> str:
    """The order is no guide: in French, the second form is for millions."""
    form_of, counts = c2py(rule), dict[int, list[str]]()
    for count in TRIED_COUNTS:
        counts.setdefault(form_of(count), []).append(str(count))
    return "".join(
        f"# msgstr[{form}] is for such counts as {', '.join(counts[form][:3])}.\n" for form in sorted(counts)
    )


def _take(known: Message, entry: Message, plurals: int) -> None:
    forms = forms_of(known.string)
    entry.string = tuple([*forms, *forms[-1:] * plurals][:plurals]) if entry.pluralizable else forms[0]
    entry.user_comments = known.user_comments
    if known.fuzzy or known.id != entry.id:  # gettext knows a plural by its first form alone
        entry.flags.add("fuzzy")


def _is_translated(entry: Message) -> bool:
    return any(forms_of(entry.string))


def _finished(header: str, catalogue: Catalog) -> Starter:
    write_po(body := BytesIO(), catalogue, width=110, omit_header=True)
    entries = [entry for entry in catalogue if entry.id]
    untranslated = sum(entry.fuzzy or not _is_translated(entry) for entry in entries)
    return Starter(header + body.getvalue().decode().rstrip() + "\n", len(entries), untranslated)
