"""Slow work says what it is. Only the command line listens, and shows it in `cli/status.py`."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class Wait:
    what: str  # such as "reading heart.csv"
    subject: str = ""  # such as a clip of a lecture; it holds for the waits inside this one too
    done: float | None = None  # a share from 0 to 1, if that can be told
    began: float = field(default_factory=time.monotonic)


_UNDER_WAY: ContextVar[list[Wait]] = ContextVar("waits")


@contextmanager
def doing(what: str, subject: str = "") -> Iterator[Callable[[float], None]]:
    """Yields a function that may be told the share done."""
    waits, wait = _UNDER_WAY.get([]), Wait(what, subject)
    waits.append(wait)
    try:
        yield lambda share: setattr(wait, "done", share)
    finally:
        waits.pop()


@contextmanager
def listening(outermost: Wait) -> Iterator[list[Wait]]:
    """Yields a list that always has this thread's waits, from the outermost in."""
    token = _UNDER_WAY.set(waits := [outermost])
    try:
        yield waits
    finally:
        _UNDER_WAY.reset(token)
