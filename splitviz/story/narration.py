"""What is said in a step: one sentence a line, and the part of the motion that each goes with."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

_SENTENCE_END = re.compile(r"(?:(?<=[.!?])|(?<=[.!?][”\"]))\s+|(?<=[。！？])(?![”’」）])\s*|\n\s*\n\s*")
_ABBREVIATION = re.compile(
    r"\b(e\.g|i\.e|approx|Fig|vs|cf|Dr|Mr|Mrs|Ms|Prof|z|z\. ?B|d|d\. ?h|bzw|ca|p\. ej)\.$"
)
_QUESTION = re.compile(r"[?？][”’\"」]?$")


@dataclass(frozen=True)
class Line:
    text: str
    until: float | None = None  # the share of the step's motion that is done when it has been said

    @property
    def is_question(self) -> bool:
        return bool(_QUESTION.search(self.text))


Speech = list[str | Line | None]  # a step's sentences; None is one that is not said this time


def moving(text: str, until: float = 1.0) -> Line:
    """A sentence during which the motion goes on to `until`. The picture waits during the step's others."""
    return Line(text, until)


def lines_of(narration: str | Iterable[str | Line]) -> tuple[Line, ...]:
    """Running text is parted into its sentences."""
    if isinstance(narration, str):
        narration = _sentences(narration)
    return tuple(each if isinstance(each, Line) else Line(each) for each in narration)


def _sentences(text: str) -> list[str]:
    sentences: list[str] = []
    for piece in filter(str.strip, _SENTENCE_END.split(text.strip())):
        has_words = any(map(str.isalnum, piece))
        if sentences and (_ABBREVIATION.search(sentences[-1]) or not has_words):
            sentences[-1] += f" {piece}"
        else:
            sentences.append(piece)
    return sentences
