"""Read a built-in language or a gettext catalogue, and refuse one whose messages could not be written."""

import hashlib
import re
from functools import cache
from gettext import GNUTranslations, c2py
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from splitviz.base.errors import InputError
from splitviz.base.paths import user_path
from splitviz.base.plain import one_line
from splitviz.base.text_file import decoded
from splitviz.text.builtin import LANGUAGES
from splitviz.text.formulas import FORMULA_CONTEXT, suits_a_formula
from splitviz.text.language import ENGLISH, Language
from splitviz.text.messages import PLACEHOLDER

TEMPLATE = Path(__file__).parent / "locales" / "messages.pot"
TRIED_COUNTS = (*range(200), 1_000_000)  # plural rules look at the last two digits, and at millions
_START = "Start a catalogue with: splitviz messages LANGUAGE"


def read_language(name: str) -> Language:
    """A built-in language by its code, or a catalogue by its file's name."""
    if is_catalogue(name):
        return _language(name)
    locale = locale_named(name)
    if not (code := locale and builtin_for(locale)):
        choices = ", ".join(f"{code} ({english})" for code, english in LANGUAGES.items())
        start = f"splitviz messages {locale or 'LANGUAGE'}"
        raise InputError(
            f"--language takes {choices} or a catalogue, FILE.po, and not {name!r}. Start one with: {start}"
        )
    return _builtin(code)


def is_catalogue(name: str) -> bool:
    return name.lower().endswith(".po")


def locale_named(name: str) -> Locale | None:
    """From a code as people and systems write one, such as de, DE, de-DE or zh_CN.UTF-8."""
    code = re.sub(r"\.utf-?8$", "", name.strip(), flags=re.IGNORECASE).replace("-", "_")
    try:
        return Locale.parse(code) if re.fullmatch(r"[A-Za-z]{2,3}(_[A-Za-z0-9]+)*", code) else None
    except (ValueError, UnknownLocaleError):
        return None


def builtin_for(locale: Locale) -> str | None:
    """The built-in language that serves a locale. Simplified Chinese does not serve Traditional."""
    return locale.language if locale.language in LANGUAGES and locale.script != "Hant" else None


def builtin_file(code: str) -> Path:
    return TEMPLATE.with_name(f"{code}.po")


@cache
def _builtin(code: str) -> Language:
    return ENGLISH if code == ENGLISH.tag else _language(str(builtin_file(code)))


def _language(name: str) -> Language:
    """What the catalogue lacks, or marks as fuzzy, stays English."""
    catalogue = read_catalogue(name)
    assert catalogue.locale
    letters: set[str] = set()
    for entry in catalogue:
        if entry.id and not entry.fuzzy:
            forms = tuple(one_line(form) for form in forms_of(entry.string))
            if any(forms) and not all(forms):
                raise InputError(
                    f"{name}, line {entry.lineno}: this language has {len(forms)} plural forms. "
                    f"Fill in msgstr[{forms.index('')}] too."
                )
            for form in filter(None, forms):
                _check(name, entry, form)
            entry.string = forms if entry.pluralizable else forms[0]
            letters.update(*forms)
    catalogue.charset = "utf-8"
    write_mo(compiled := BytesIO(), catalogue)
    translations = GNUTranslations(BytesIO(compiled.getvalue()))
    texts = [(entry.context, entry.id, entry.string, entry.fuzzy) for entry in catalogue if entry.id]
    digest = hashlib.sha256(ascii((catalogue.locale, catalogue.plural_forms, texts)).encode()).hexdigest()
    tag = str(catalogue.locale).replace("_", "-")
    return Language(tag, catalogue.locale, translations, "".join(sorted(letters)), digest)


def read_catalogue(name: str) -> Catalog:
    catalogue = _parsed(name)
    if not catalogue.locale:
        raise InputError(
            f'{name} names no language that is known. Give its header a line like "Language: de\\n".'
        )
    try:
        form_of = c2py(catalogue.plural_expr)
        if any(form_of(count) not in range(catalogue.num_plurals) for count in TRIED_COUNTS):
            raise ValueError("a count has no form")
    except (ValueError, ArithmeticError) as error:
        raise InputError(f"{name} has a faulty Plural-Forms line. Mend it, or delete it.") from error
    return catalogue


def _parsed(name: str) -> Catalog:
    try:
        return read_po(decoded(user_path(name).read_bytes()).read().split("\n"), abort_invalid=True)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from error
    except UnicodeError as error:
        raise InputError(f"{name} is not UTF-8 text. Save it as UTF-8.") from error
    except PoFileError as error:
        raise InputError(
            f"{name}, line {error.lineno + 1}: this is not gettext's format, "
            f"or has more plural forms than the language. {_START}"
        ) from error
    except (ValueError, LookupError) as error:
        raise InputError(f"{name} has a faulty header or plural: {error}. {_START}") from error


def forms_of(texts: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [texts or ""] if isinstance(texts, str | None) else list(texts)


def _placeholders(*texts: str) -> set[str]:
    return {found[0] for text in texts for found in PLACEHOLDER.finditer(text) if found[1] is not None}


def _check(name: str, entry: Message, form: str) -> None:
    place, known = f"{name}, line {entry.lineno}", _placeholders(*forms_of(entry.id))
    if unknown := sorted(_placeholders(form) - known):
        mend = f"It has {', '.join(sorted(known))}." if known else "Write {{ and }} for plain braces."
        raise InputError(f"{place}: the message has no placeholder {unknown[0]}. {mend}")
    if entry.context == FORMULA_CONTEXT and not suits_a_formula(form):
        raise InputError(
            f"{place}: a formula can show only Latin, Greek or Cyrillic letters. Abbreviate with those."
        )
