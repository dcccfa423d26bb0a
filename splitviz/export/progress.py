"""Tell whoever is waiting how far a render has come."""

from collections.abc import Callable, Iterable, Iterator

from splitviz.export.blit import Pixels

Progress = Callable[[float], None]  # told the share done, from 0 to 1


def no_progress(_: float) -> None:
    pass


def portion(progress: Progress, start: float, length: float) -> Progress:
    """The progress of one stretch of a longer job."""
    return lambda done: progress(start + done * length)


def reporting(
    changes: Iterable[tuple[int, Pixels]], count: int, progress: Progress
) -> Iterator[tuple[int, Pixels]]:
    for index, pixels in changes:
        yield index, pixels
        progress((index + 1) / count)
