"""Share stretches out between this process and some workers.

A worker only ever saves time. Whatever it cannot be sent, or fails at, is done here, so a fault is raised
here too, in its own words.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import lru_cache, partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

from splitviz.base.processes import start_apart
from splitviz.base.waits import doing
from splitviz.export.footage import Shoot, Take
from splitviz.export.programme import Part
from splitviz.export.progress import Progress
from splitviz.export.video.parcel import pack
from splitviz.export.video.stretches import LEAST_FRAMES, Stretch

_MOST_UNASKED = 8  # jobs: each takes memory, and a shared machine may show far more cores than it grants
_FRAMES_A_JOB = 2 * LEAST_FRAMES  # with fewer to do, a worker would not repay its start
_GLANCE = 0.1  # seconds between looks at the workers' progress


def usual_jobs() -> int:
    if sys.platform == "linux":
        return min(len(os.sched_getaffinity(0)), _MOST_UNASKED)
    return min(os.cpu_count() or 1, _MOST_UNASKED)


class _Task(NamedTuple):
    part: Part
    stretch: Stretch


class _Board:
    """What is left to do, and how far the rest has come. Each worker's thread reads and writes it too."""

    def __init__(self, tasks: Sequence[_Task], parcels: Mapping[Part, Path], take: Take) -> None:
        self.parcels, self.take = parcels, take
        self.for_anyone = deque(task for task in tasks if task.part in parcels)
        self.for_us = deque(task for task in tasks if task.part not in parcels)
        self.returned: SimpleQueue[_Task] = SimpleQueue()  # by a worker, done or not
        self._reached = dict.fromkeys([task.stretch.path for task in tasks], 0)
        self._frames = sum(len(task.stretch.frames) for task in tasks)

    def reach(self, stretch: Stretch, frames: int) -> None:
        self._reached[stretch.path] = frames

    @property
    def done(self) -> float:
        return sum(self._reached.values()) / self._frames


def encode_all(
    shoot: Shoot, least: int, stretches: Mapping[Part, Sequence[Stretch]], progress: Progress
) -> Generator[Part, None, None]:
    """Yields each part as soon as all its stretches are written. Closing it ends the workers."""
    tasks = [_Task(part, stretch) for part, own in stretches.items() for stretch in own]
    frames = sum(len(task.stretch.frames) for task in tasks)
    workers = min(shoot.jobs, len(tasks), frames // _FRAMES_A_JOB) - 1
    parcels = {part: own[0].path.with_suffix(".film") for part, own in stretches.items() if workers > 0}
    parcels = {part: path for part, path in parcels.items() if pack(part.film, path)}
    board = _Board(tasks, parcels, shoot.take_with(least))
    left = {part: len(own) for part, own in stretches.items()}
    with ExitStack() as stack:
        for _ in range(workers if parcels else 0):
            with suppress(OSError):  # no Python to start, as where it is built into another program
                stack.enter_context(closing(_Worker(board)))
        for task in _as_finished(board, shoot, least, len(tasks), progress):
            left[task.part] -= 1
            if not left[task.part]:
                yield task.part


def _as_finished(board: _Board, shoot: Shoot, least: int, count: int, progress: Progress) -> Iterator[_Task]:
    """Does tasks here while there are any, then waits for the workers."""
    footage = lru_cache(maxsize=1)(partial(shoot.footage, least=least))

    def reached(stretch: Stretch, frames: int) -> None:
        board.reach(stretch, frames)
        progress(board.done)

    while count:
        if board.returned.empty() and (task := _taken(board.for_us) or _taken(board.for_anyone)):
            with doing("drawing", task.part.origin):
                task.stretch.encode(footage(task.part), partial(reached, task.stretch))
        else:
            progress(board.done)
            try:
                task = board.returned.get(timeout=_GLANCE)
            except Empty:
                continue
            if not task.stretch.path.exists():
                board.for_us.append(task)
                continue
        count -= 1
        yield task


def _taken(tasks: deque[_Task]) -> _Task | None:
    try:
        return tasks.popleft()  # in one move, since another thread may be after the same one
    except IndexError:
        return None


class _Worker:
    """A process that runs `export/worker.py`, and the thread that hands it tasks."""

    def __init__(self, board: _Board) -> None:
        self._board, self._is_ready, self._is_dismissed = board, False, False
        # It finds modules where we do, and nowhere else. It needs none of numpy's threads.
        settings = {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
        self._process = start_apart(
            [sys.executable or "", "-P", "-m", "splitviz.export.worker"],
            env=os.environ | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._thread = threading.Thread(target=self._hand_out, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """One at work is left to end its own encoder, which it does when we stop listening."""
        self._is_dismissed = True
        if not self._is_ready:
            self._process.kill()
        self._thread.join()

    def _hand_out(self) -> None:
        board, process = self._board, self._process
        assert process.stdin and process.stdout
        with suppress(OSError, ValueError), process:  # it has gone, or wrote something that is no number
            self._is_ready = bool(process.stdout.readline())
            while self._is_ready and not self._is_dismissed and (task := _taken(board.for_anyone)):
                try:
                    pickle.dump((board.parcels[task.part], board.take, task.stretch), process.stdin)
                    process.stdin.flush()
                    while not self._is_dismissed and (line := process.stdout.readline()) != b"\n":
                        board.reach(task.stretch, int(line))
                finally:
                    board.returned.put(task)
