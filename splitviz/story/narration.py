"""What is said in a step: one sentence a line, and the part of the motion that each goes with."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

_SENTENCE_END = re.compile(
    r"""
    (?<=[.!?]) (?<!\b\w\.\w\.) (?<!\b\w\.\ \w\.)  # but not the stop of "e.g." or of "z. B."
    (?<!\b[DM]r\.) (?<!\bProf\.) \s+ (?!\w\.|[a-z]{2})  # nor of a title, nor one before a small word
    | (?<=[。！？]) (?![”’」）]) \s*
    | \s* \n \s* \n \s*
    """,  # noqa: RUF001
    re.VERBOSE,
)
_QUESTION = re.compile(r"[?？][”’\"」]?$")  # noqa: RUF001


@dataclass(frozen=True)
class Line:
    text: str
    until: float | None = None  # the share of the step's motion that is done when it has been said

    @property
    def is_question(self) -> bool:
        return bool(_QUESTION.search(self.text))


def moving(text: str, until: float = 1.0) -> Line:
    """A sentence during which the motion goes on to `until`. The picture waits during the step's others."""
    return Line(text, until)


def lines_of(narration: str | Iterable[str | Line]) -> tuple[Line, ...]:
    """Running text is parted into its sentences."""
    if isinstance(narration, str):
        narration = filter(None, _SENTENCE_END.split(narration.strip()))
    return tuple(each if isinstance(each, Line) else Line(each) for each in narration)
