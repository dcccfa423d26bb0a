"""Names for folders and addresses, made of a user's words."""

import unicodedata
from collections.abc import Container
from itertools import chain, count


def slug(words: str) -> str:
    """The letters, accents and digits of any script, with dashes between words. It may be empty."""
    kept = (letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in words.lower())
    return "-".join("".join(kept).split())


def unused(name: str, taken: Container[str]) -> str:
    """The name, or else the first of name-2, name-3 and so on that is free."""
    names = chain([name], (f"{name}-{again}" for again in count(2)))
    return next(each for each in names if each not in taken)
