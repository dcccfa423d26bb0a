"""Read a gettext catalogue, and refuse one whose messages could not be written."""

import hashlib
from gettext import GNUTranslations, c2py
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from splitviz.base.errors import InputError
from splitviz.base.paths import user_path
from splitviz.base.plain import one_line
from splitviz.text.formulas import FORMULA_CONTEXT, suits_a_formula
from splitviz.text.language import Language
from splitviz.text.messages import PLACEHOLDER

TEMPLATE = Path(__file__).parent / "locales" / "messages.pot"
_TRIED_COUNTS = range(200)  # plural rules look at the last two digits
_START = f"Start one with: pybabel init -i {TEMPLATE} -l de -o de.po"


def read_language(name: str) -> Language:
    """What the catalogue lacks, or marks as fuzzy, stays English."""
    catalogue = _parsed(name)
    if not catalogue.locale:
        raise InputError(
            f'{name} names no language that is known. Give its header a line like "Language: de\\n".'
        )
    letters: set[str] = set()
    for entry in catalogue:
        if entry.id and not entry.fuzzy:
            forms = tuple(one_line(form) for form in _forms(entry.string))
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
    try:
        write_mo(compiled := BytesIO(), catalogue)
        translations = GNUTranslations(BytesIO(compiled.getvalue()))
        form_of = c2py(catalogue.plural_expr)
        if any(form_of(count) not in range(catalogue.num_plurals) for count in _TRIED_COUNTS):
            raise ValueError("a count has no form")
    except (ValueError, ArithmeticError) as error:
        raise InputError(f"{name} has a faulty Plural-Forms line. Mend it, or delete it.") from error
    texts = [(entry.context, entry.id, entry.string, entry.fuzzy) for entry in catalogue if entry.id]
    digest = hashlib.sha256(ascii((catalogue.locale, catalogue.plural_forms, texts)).encode()).hexdigest()
    tag = str(catalogue.locale).replace("_", "-")
    return Language(tag, catalogue.locale, translations, "".join(sorted(letters)), digest)


def _parsed(name: str) -> Catalog:
    if not name.lower().endswith(".po"):
        raise InputError(f"--language takes a gettext catalogue, such as de.po, not {name!r}. {_START}")
    try:
        return read_po(user_path(name).read_text(encoding="utf-8-sig").split("\n"), abort_invalid=True)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not UTF-8 text. Save it as UTF-8.") from error
    except PoFileError as error:
        raise InputError(
            f"{name}, line {error.lineno + 1}: this is not gettext's format, "
            f"or has more plural forms than the language. {_START}"
        ) from error
    except (ValueError, LookupError) as error:
        raise InputError(f"{name} has a faulty header or plural: {error}. {_START}") from error


def _forms(texts: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [texts or ""] if isinstance(texts, str | None) else list(texts)


def _placeholders(*texts: str) -> set[str]:
    return {found[0] for text in texts for found in PLACEHOLDER.finditer(text) if found[1] is not None}


def _check(name: str, entry: Message, form: str) -> None:
    place, known = f"{name}, line {entry.lineno}", _placeholders(*_forms(entry.id))
    if unknown := sorted(_placeholders(form) - known):
        mend = f"It has {', '.join(sorted(known))}." if known else "Write {{ and }} for plain braces."
        raise InputError(f"{place}: the message has no placeholder {unknown[0]}. {mend}")
    if entry.context == FORMULA_CONTEXT and not suits_a_formula(form):
        raise InputError(
            f"{place}: a formula can show only Latin, Greek or Cyrillic letters. Abbreviate with those."
        )
