"""Users' own words: finding a column by name, and making text fit for one line."""

import unicodedata
from collections.abc import Iterable, Sequence

from splitviz.base.errors import InputError, suggest
from splitviz.base.plain import one_line
from splitviz.text.messages import listed


def distinct_lines(texts: Iterable[str]) -> tuple[str, ...]:
    """Each text on one line, numbered where that would make two of them the same."""
    texts = list(texts)
    taken = {text for text in texts if one_line(text) == text}
    lines = []
    for text in texts:
        line = one_line(text)
        if line != text:
            copy = 1
            while line in taken:
                copy += 1
                line = f"{one_line(text)} ({copy})"
            taken.add(line)
        lines.append(line)
    return tuple(lines)


def quoted(text: object, most: int = 40) -> str:
    """A cell or a name, short enough for a message."""
    text = str(text)
    return repr(text if len(text) <= most else text[: most - 1] + "…")


def some_of(names: Sequence[str], most: int = 6) -> str:
    """For a note or a refusal."""
    return str(listed(names, "comma", most))


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def matches(name: str, names: Sequence[str]) -> list[int]:
    """Where a name is: as spelt if it is there, otherwise whatever its letter case and spacing."""
    exact = [index for index, known in enumerate(names) if known == name]
    return exact or [index for index, known in enumerate(names) if folded(known) == folded(name)]


def find(name: str, names: Sequence[str], what: str = "column") -> int:
    found = matches(name, names)
    if not found:
        raise InputError(f"There is no {what} {name!r}. {suggest(name, names)}")
    if len(found) > 1:
        places = " and ".join(str(index + 1) for index in found)
        raise InputError(f"The name {name!r} is a duplicate: {what}s {places} share it. Rename one.")
    return found[0]
