"""Shorten a name without changing what it says."""

from collections.abc import Sequence

_LONGEST_IN_A_SENTENCE = 32


def shortened(letters: Sequence[str], count: int) -> str:
    """At most `count` letters around an ellipsis. A number in the name stays whole or goes."""
    tail = len(letters) - (count // 3 if len(letters) > 24 or letters[-1].isdigit() else 0)
    while tail and letters[tail - 1].isdigit() and letters[min(tail, len(letters) - 1)].isdigit():
        tail -= 1
    if len(letters) - tail > count:
        tail = len(letters)
    head = min(count - (len(letters) - tail), tail)
    while 0 < head < len(letters) and letters[head - 1].isdigit() and letters[head].isdigit():
        head -= 1
    return f"{''.join(letters[:head]).rstrip()}…{''.join(letters[tail:]).lstrip()}"


def short(name: str) -> str:
    """A name that leaves room for a sentence around it."""
    if len(name) <= _LONGEST_IN_A_SENTENCE or (name[0] == name[-1] == "$"):
        return name
    return shortened(name, _LONGEST_IN_A_SENTENCE - 1)
