"""The two ways splitviz fails. Each message names the cause and the mend."""

from collections.abc import Iterable
from difflib import get_close_matches


class SplitvizError(Exception):
    """Something went wrong that the user did not cause, such as a full disk. Exit status 1."""


class InputError(SplitvizError, ValueError):
    """A bad option or bad data. Exit status 2."""


def suggest(word: str, known: Iterable[str], most: int = 12) -> str:
    """A sentence that offers the known names nearest to a misspelt one."""
    by_folded = {name.casefold(): name for name in known}
    if nearest := get_close_matches(word.casefold(), by_folded, n=3):
        return f"Did you mean {' or '.join(repr(by_folded[name]) for name in nearest)}?"
    names = [repr(name) for name in by_folded.values()]
    return f"Choose from {', '.join(names[:most])}{', …' if len(names) > most else '.'}"
