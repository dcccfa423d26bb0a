"""Tell whoever is waiting how far a render has come."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Progress = Callable[[float], None]  # told the share done, from 0 to 1
_Frame = TypeVar("_Frame")


def no_progress(_: float) -> None:
    pass


def portion(progress: Progress, start: float, length: float) -> Progress:
    """The progress of one stretch of a longer job."""
    return lambda done: progress(start + done * length)


def frame_by_frame(callback: Callable[[int, int], object], count: int) -> Progress:
    """Progress as matplotlib tells it: the number of every frame, and how many there are."""
    told = 0

    def progress(done: float) -> None:
        nonlocal told
        while told < round(done * count):
            callback(told, count)
            told += 1

    return progress


def reporting(
    changes: Iterable[tuple[int, _Frame]], count: int, progress: Progress
) -> Iterator[tuple[int, _Frame]]:
    for index, pixels in changes:
        yield index, pixels
        progress((index + 1) / count)
    progress(1.0)  # the closing hold has no change to report
