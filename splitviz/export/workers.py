"""Draw frames in other processes. They are sent marks, never scenes, and hand pixels back in order."""

import multiprocessing
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import cycle
from multiprocessing.connection import Connection
from typing import Any

import numpy as np

from splitviz.base.errors import SplitvizError
from splitviz.export.blit import Pixels, Retoucher
from splitviz.export.footage import Changes
from splitviz.lesson.projector import Projector
from splitviz.stage.fonts import families_for
from splitviz.stage.marks import Mark, Picture
from splitviz.stage.stage import Stage

_SLOTS = 2  # frames that a worker may have finished: one being encoded, one waiting


def drawn(projector: Projector, frames: Iterable[tuple[int, list[Mark]]], jobs: int) -> Changes:
    """Numbered marks as numbered pixels. One job needs no other process."""
    return _drawn_here(projector.stage, frames) if jobs == 1 else _shared_out(projector, frames, jobs)


def _drawn_here(stage: Stage, frames: Iterable[tuple[int, list[Mark]]]) -> Changes:
    retoucher = Retoucher(stage)
    for index, marks in frames:
        retoucher.show(marks)
        yield index, retoucher.pixels


def _shared_out(projector: Projector, frames: Iterable[tuple[int, list[Mark]]], jobs: int) -> Changes:
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(_Worker(projector))) for _ in range(jobs)]
        window: deque[tuple[int, _Worker]] = deque()
        for (index, marks), worker in zip(frames, cycle(workers)):
            if len(window) == _SLOTS * jobs:
                yield window[0][0], window.popleft()[1].result()
            worker.ask(marks)
            window.append((index, worker))
        yield from ((index, worker.result()) for index, worker in window)


@dataclass(frozen=True)
class _Setting:
    """What a worker builds its stage from."""

    size: tuple[int, int]
    scale: float
    background: str
    needs: tuple[str, str | None]  # the text that its fonts must cover, and the font that was asked for


class _Worker:
    def __init__(self, projector: Projector) -> None:
        context, stage = multiprocessing.get_context("spawn"), projector.stage
        memory = context.RawArray("B", _SLOTS * stage.size[0] * stage.size[1] * 4)
        self._slots = cycle(_slots(memory, stage.size))
        self._pictures: set[bytes] = set()  # those of its last frame
        self._line, theirs = context.Pipe()
        setting = _Setting(stage.size, stage.scale, stage.background, projector.film.typeface.needs)
        self._process = context.Process(target=_serve, args=(theirs, memory, setting), daemon=True)
        with _deaf_to_interrupts():
            self._process.start()
        theirs.close()

    def ask(self, marks: list[Mark]) -> None:
        """A picture that was in its last frame, such as a logo, is sent without its pixels."""
        light = [
            replace(mark, pixels=mark.pixels[:0])
            if isinstance(mark, Picture) and mark.content in self._pictures
            else mark
            for mark in marks
        ]
        self._pictures = {mark.content for mark in marks if isinstance(mark, Picture)}
        with _watching():
            self._line.send(light)

    def result(self) -> Pixels:
        with _watching():
            self._line.recv()
        return next(self._slots)

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._line.close()


def _slots(memory: Any, size: tuple[int, int]) -> list[Pixels]:
    return list(np.frombuffer(memory, np.uint8).reshape(_SLOTS, size[1], size[0], 4))


def _serve(line: Connection, memory: Any, setting: _Setting) -> None:
    size, families = setting.size, families_for(*setting.needs)
    retoucher = Retoucher(Stage(size, setting.scale, setting.background, families))
    marks: list[Mark] = []
    with suppress(EOFError, ConnectionError):  # the parent has gone
        for slot in cycle(_slots(memory, size)):
            known = {mark.content: mark.pixels for mark in marks if isinstance(mark, Picture)}
            marks = [
                replace(mark, pixels=known.get(mark.content, mark.pixels))
                if isinstance(mark, Picture)
                else mark
                for mark in line.recv()
            ]
            retoucher.show(marks)
            slot[:] = retoucher.pixels
            line.send(None)


@contextmanager
def _watching() -> Iterator[None]:
    try:
        yield
    except (EOFError, ConnectionError) as error:
        raise SplitvizError(
            "a drawing process stopped; use one job, or in a script save under `if __name__ == '__main__':`"
        ) from error


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A process started now inherits the deafness, so Ctrl-C reaches only us, and we end it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
