"""Catalogues for the tests: one with given messages, and a pseudo-language, accented and 35% longer."""

import math
import re
from pathlib import Path
from string import ascii_letters

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from splitviz.text.catalogue import TEMPLATE

_ACCENTED = "áƀçďéƒĝĥíĵķļмñóþɋŕšţúνŵχýž"
_ACCENTS = str.maketrans(ascii_letters, _ACCENTED + _ACCENTED.upper())
_PLACEHOLDER = re.compile(r"(\{\w+\})")


def lengthened(text):
    """Letters are doubled evenly, so that words grow and lines break as in a real translation."""
    pieces = _PLACEHOLDER.split(text)
    prose = "".join(pieces[::2])
    letters = sum(letter in ascii_letters for letter in prose)
    extra, seen, result = math.ceil(0.35 * len(prose)), 0, ""
    for place, piece in enumerate(pieces):
        if place % 2:
            result += piece
            continue
        for letter in piece:
            copies = 1
            if letter in ascii_letters:
                seen += 1
                copies += extra * seen // letters - extra * (seen - 1) // letters
            result += letter.translate(_ACCENTS) * copies
    return result


def write_catalogue(path, locale, entries):
    """`entries` has a text for each (context, source). A plural has a tuple of sources and one of texts."""
    catalogue = Catalog(locale=locale, fuzzy=False)
    for (context, source), text in entries.items():
        catalogue.add(source, text, context=context)
    with Path(path).open("wb") as file:
        write_po(file, catalogue)
    return str(path)


def write_pseudo(path):
    """Its numbers and lists are French, which has no full stop in any number."""
    with TEMPLATE.open("rb") as file:
        sources = [entry for entry in read_po(file) if entry.id]
    entries = {(entry.context, entry.id): _translated(entry) for entry in sources}
    return write_catalogue(path, "fr", entries)


def _translated(entry):
    if not entry.pluralizable:
        return lengthened(entry.id)
    one, many = map(lengthened, entry.id)
    return one, many, many  # French has a form of its own for millions
