"""How long a lecture must last, as far as is known while its clips are made."""

from collections.abc import Sequence
from pathlib import Path

from splitviz.export.programme import Part, check_lecture_length
from splitviz.lecture.file import Entry, located
from splitviz.lesson.film import LAST_REST
from splitviz.lesson.presentation import Presentation
from splitviz.story.pace import CHANGE

_LEAST_FILM = CHANGE + LAST_REST  # seconds


def least_seconds(entry: Entry) -> float:
    """With its card, on any data: a table with nothing to split gives one step. Speech only lengthens it."""
    steps = set(entry.values.get("only", ()))
    own = CHANGE * len(steps) if steps else _LEAST_FILM
    card = 0 if entry.is_slide else _LEAST_FILM
    speed: float = entry.values.get("speed", Presentation.speed)
    return (card + own) / speed


class RunningLength:
    """Refuses the lecture as soon as the parts that are made, and the least of the others, pass the limit."""

    def __init__(self, path: Path, entries: Sequence[Entry]) -> None:
        self._path = path
        self._seconds = {entry.origin: least_seconds(entry) for entry in entries}
        self._check()

    def count(self, parts: Sequence[Part]) -> None:
        """All those of one origin."""
        self._seconds[parts[0].origin] = sum(part.film.least_duration for part in parts)
        self._check()

    def _check(self) -> None:
        with located(str(self._path)):
            check_lecture_length(self._seconds.values())
