"""Shorten a name without changing what it says, or making it look like another."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, groupby
from string import ascii_uppercase

from splitviz.text.language import Language
from splitviz.text.messages import written

_LONGEST_IN_A_SENTENCE = 32
_LONGEST_LEAD = 3  # before a name, such as "A: " or "= "; it is kept whole
_SPELT = r"[^\W\u3040-\u9fff]"  # a letter of a script that puts spaces between its words


def shortened(letters: Sequence[str], count: int) -> str:
    """At most `count` letters around an ellipsis. A number in the name stays whole or goes."""
    tail = len(letters) - (count // 3 if len(letters) > 24 or letters[-1].isdigit() else 0)
    while tail and letters[tail - 1].isdigit() and letters[min(tail, len(letters) - 1)].isdigit():
        tail -= 1
    if len(letters) - tail > count:
        tail = len(letters)
    head = _outside_number(letters, min(count - (len(letters) - tail), tail))
    return f"{''.join(letters[:head]).rstrip()}…{''.join(letters[tail:]).lstrip()}"


def _outside_number(letters: Sequence[str], place: int) -> int:
    """This place to cut, or the start of the number that it falls in."""
    while 0 < place < len(letters) and letters[place - 1].isdigit() and letters[place].isdigit():
        place -= 1
    return place


class Names:
    """A clip's names, in groups that a viewer has to tell apart: its columns, say, or its classes."""

    def __init__(self, groups: Iterable[Sequence[str]] = ()) -> None:
        self._groups = [list(filter(None, group)) for group in groups]
        self._peers: dict[str, list[str]] = {}
        for names in self._groups:
            for name in names:
                self._peers[name] = list(dict.fromkeys([*self._peers.get(name, []), *names]))
        self._any_name = _any_of(self._peers)
        self._short = {name: self._for_a_sentence(name) for name in self._peers}
        self._whole = {short: name for name, short in self._short.items() if short != name}
        self._any_short = _any_of(self._whole)

    def written_in(self, language: Language) -> "Names":
        return Names([written(name, language) for name in group] for group in self._groups)

    def short(self, name: str) -> str:
        """A name that leaves room for a sentence around it. A message that does so already stays one."""
        short = self._short.get(name) or self._for_a_sentence(name)
        return name if short == name else short

    def _for_a_sentence(self, name: str) -> str:
        if len(name) <= _LONGEST_IN_A_SENTENCE or (name[0] == name[-1] == "$"):
            return name
        return self.shortened(name, _LONGEST_IN_A_SENTENCE - 1)

    def in_full(self, text: str) -> str:
        """With each short name written out again, to be shortened afresh."""
        return self._any_short.sub(lambda found: self._whole[found[0]], text)

    def shortened(self, letters: Sequence[str], count: int) -> str:
        """A text in `count` letters or so, which could not be read as being about another name."""
        text = "".join(letters)
        named = list(self._any_name.finditer(text))
        rivals = [
            text[: found.start()] + other + text[found.end() :]
            for found in named
            for other in self._peers[found[0]]
            if other != found[0]
        ]
        usual = shortened(letters, count)
        # Where the start does not tell names apart, the word that does says more than the last few letters.
        confused = [rival for rival in rivals if rival.startswith(usual.partition("…")[0])]
        lead = named[0].start() if named and named[0].start() <= _LONGEST_LEAD else 0
        for form in chain(_telling_forms(letters, count, confused, lead), [usual]):
            if not any(_could_be(form, rival) for rival in rivals):
                return form
        # Letters, since a number would be read as the name's own.
        mark = f"[{'.'.join(_letter(self._peers[found[0]].index(found[0])) for found in named)}]"
        head = _outside_number(letters, max(count - len(mark), 0))
        return f"{''.join(letters[:head]).rstrip()}…{mark}"


def _letter(place: int) -> str:
    """A to Z, then AA to ZZ, and so on."""
    rounds, place = divmod(place, len(ascii_uppercase))
    return ascii_uppercase[place] * (rounds + 1)


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Matches a name that is no part of a longer word."""
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!{_SPELT})(?:{longest_first})(?!{_SPELT})")


def _could_be(form: str, text: str) -> bool:
    """Whether a shortened text might stand for this one."""
    if "…" not in form:
        return form == text
    first, *inner, last = form.split("…")
    if not (text.startswith(first) and text.endswith(last)):
        return False
    place = len(first)
    for piece in inner:
        if (place := text.find(piece, place)) < 0:
            return False
        place += len(piece)
    return place <= len(text) - len(last)


def _telling_forms(letters: Sequence[str], count: int, rivals: Sequence[str], lead: int) -> Iterator[str]:
    """Shortenings that keep the places where rivals first differ: one if it will do, or else them all."""
    text, ends = "".join(letters), list(accumulate(map(len, letters)))  # a formula is one long letter
    firsts = {bisect_right(ends, _shared_length(text, rival)) for rival in rivals}
    places = sorted({min(place, len(letters) - 1) for place in firsts})
    word_starts = [0, *(place for place in range(1, len(letters)) if not letters[place - 1].isalnum())]
    words = [word_starts[bisect_right(word_starts, place) - 1] for place in places]
    closest = [_outside_number(letters, place) for place in places]
    for start in dict.fromkeys([*words, *closest]):
        for head in (max(count // 3, lead), lead, max(count // 2, lead)):
            yield _with_window(letters, count, head, start)
    for starts in (words, closest) if len(places) > 1 else ():
        if form := _with_windows(letters, count, lead, dict(zip(places, starts, strict=True))):
            yield form


def _shared_length(text: str, rival: str) -> int:
    """Of the start that the two have in common."""
    return bisect_left(range(len(text)), True, key=lambda place: not rival.startswith(text[: place + 1]))


def _with_window(letters: Sequence[str], count: int, head: int, start: int) -> str:
    """The first `head` letters, then as many as there is room for from `start`."""
    gap = "… " if letters[start - 1] == " " else "…"
    spare = count + 1 - len(gap) - (len(letters) - start)
    head = _outside_number(letters, max(head, spare))
    if start <= head:
        return "".join(letters[: _outside_number(letters, count)]).rstrip() + "…"
    end = _outside_number(letters, min(start + count - head, len(letters)))
    kept = "".join(letters[:head]).rstrip() + gap + "".join(letters[start:end]).rstrip()
    return kept if end == len(letters) else kept + "…"


def _with_windows(letters: Sequence[str], count: int, lead: int, starts: Mapping[int, int]) -> str:
    """Each telling place from its start, then more of each one's word as room allows. Empty if none does."""
    if 2 * len(starts) > count:
        return ""
    kept = {*range(lead), *(at for place, start in starts.items() for at in range(start, place + 1))}
    kept |= {at for at in range(len(letters)) if _outside_number(letters, at) in kept}
    if len(kept) + len(starts) > count:
        return ""
    for at in range(1, len(letters)):
        if at - 1 in kept and letters[at].isalpha() and len(kept) + len(starts) < count:
            kept.add(at)
    kept |= {start - 1 for start in starts.values() if start and letters[start - 1] == " "}
    runs = groupby(range(len(letters)), kept.__contains__)
    return "".join("".join(letters[at] for at in run) if is_kept else "…" for is_kept, run in runs)
