"""Users' own words: finding a column by name, and making text fit for one line."""

import csv
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from math import nan
from numbers import Integral

from splitviz.base.errors import InputError, suggest
from splitviz.base.plain import one_line
from splitviz.text.messages import listed, message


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
        lines.append(text if line == text else line)  # a built-in name is a message, and stays one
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


def value_matches(value: str, values: Sequence[str]) -> list[int]:
    """The same for a class or a text's value. Failing that, 1, 1.0 and True are alike, as in Python."""
    number = _as_number(value)
    return matches(value, values) or [
        index for index, known in enumerate(values) if _as_number(known) == number
    ]


def _as_number(text: str) -> float:
    try:
        return float({"false": "0", "true": "1"}.get(text.casefold(), text))
    except ValueError:
        return nan  # which equals nothing


def find(name: str, names: Sequence[str], what: str = "column") -> int:
    found = matches(name, names) or matches(f"column {name}", names)
    if not found:
        raise InputError(f"There is no {what} {name!r}. {suggest(name, names)}")
    if len(found) > 1:
        places = " and ".join(str(index + 1) for index in found)
        raise InputError(f"The name {name!r} is a duplicate: {what}s {places} share it. Rename one.")
    return found[0]


def sheet_named(wanted: str, names: Sequence[str]) -> str:
    """By its name, or else its number."""
    if not matches(wanted, names) and wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    return names[find(wanted, names, "sheet")]


def numbered(place: int) -> str:
    """The name of a column that has none."""
    return message("column {number}", number=str(place + 1))


def is_name(value: object) -> bool:
    return isinstance(value, str | Integral)


def x_names(x: object) -> list[str] | None:
    """The column names in the x option; None if it holds the values themselves."""
    if x is None:
        return []
    if is_name(x):
        return [str(x)]
    if isinstance(x, Collection) and getattr(x, "ndim", 1) == 1 and all(map(is_name, x)):
        return [str(name) for name in x]
    return None


def listed_names(typed: Sequence[str]) -> list[str]:
    """Those in the names option, where commas part them as in a file's header."""
    names = [name.strip() for row in csv.reader(map(one_line, typed), skipinitialspace=True) for name in row]
    if typed and not (names and all(names)):
        raise InputError("--names has an empty name. Name every column, as in --names height,width,kind.")
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"--names gives {quoted(twice[0])} twice. Give each column its own name.")
    return names


def renamed(own: Sequence[str], typed: Sequence[str], *, has_row_names: bool) -> list[str]:
    """The names option in place of a table's own names. Row names may go without one."""
    names = listed_names(typed)
    if has_row_names and len(names) == len(own) - 1:
        return [own[0], *names]
    if len(names) != len(own):
        raise InputError(
            f"The table has {len(own):,} columns, but --names names {len(names):,}. Give one for each."
        )
    return names
