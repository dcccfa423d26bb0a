"""Tell whoever is waiting how far a render has come."""

from collections.abc import Callable

Progress = Callable[[float], None]  # told the share done, from 0 to 1


def no_progress(_: float) -> None:
    pass


def portion(progress: Progress, start: float, length: float) -> Progress:
    """The progress of one part of a longer job."""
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
