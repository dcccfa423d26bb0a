"""How long a text takes to read."""

from splitviz.text.breaks import is_wide

SECONDS_A_WORD = 0.3


def reading_seconds(text: str) -> float:
    return SECONDS_A_WORD * sum(map(_words, text.split()))


def _words(piece: str) -> float:
    """Two digits count as a word, and so do two characters of Chinese or Japanese, which have no spaces."""
    halves = sum(letter.isdigit() or is_wide(letter) for letter in piece)
    return max(halves / 2, 1)
