"""Where a line may break: at a space, or between the characters of a script that has no spaces."""

import unicodedata

_SPACES = " \t\n"  # and not the no-break ones
_FULL_WIDTH_CLOSERS = "，。、；：？！％）］｝〉》」』】〕〗・ー々～"  # noqa: RUF001
_NEVER_STARTS_A_LINE = _FULL_WIDTH_CLOSERS + ",.;:?!%)]}”’»…—·°"
_NEVER_ENDS_A_LINE = "（［｛〈《「『【〔〖￥([{“‘«£$€"  # noqa: RUF001
_ZERO_WIDTH_JOINER = "\u200d"


def is_wide(letter: str) -> bool:
    """Whether it takes two columns, as a Chinese character does."""
    return unicodedata.east_asian_width(letter) in ("W", "F")


def pieces(text: str) -> list[str]:
    """The text cut wherever a line may break. Each piece keeps the spaces that follow it."""
    starts = [place for place in range(len(text)) if not place or _may_break(text[place - 1], text[place])]
    return [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)]


def _may_break(before: str, after: str) -> bool:
    if after in _SPACES or after in _FULL_WIDTH_CLOSERS:
        return False
    if before in _SPACES:
        return True
    if before in _NEVER_ENDS_A_LINE or after in _NEVER_STARTS_A_LINE:
        return False
    if before.isdigit():
        return False  # a number stays with the word that it counts
    if _ZERO_WIDTH_JOINER in (before, after) or unicodedata.category(after).startswith("M"):
        return False
    return (is_wide(before) or is_wide(after)) and not (before.isspace() or after.isspace())
