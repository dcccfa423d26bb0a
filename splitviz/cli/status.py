"""One moving line on a terminal that says what is being done, and is wiped afterwards."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from splitviz.base.plain import inert
from splitviz.base.waits import Wait, listening

if TYPE_CHECKING:
    from rich.live import Live

Report = Callable[[Path], None]
_SPOKES, _TURNS_A_SECOND = "|/-\\", 8
_BAR = 12  # columns
_SPARE = 3  # columns for the echo of Ctrl-C, which would otherwise start a second line


@contextmanager
def status_line(what: str, report: Report = lambda _: None) -> Iterator[Report]:
    """Shows `what`, or any wait inside it. Yields a `report` for which the line steps aside."""
    with listening(Wait(what)) as waits:
        if not (sys.stderr and sys.stderr.isatty()) or not (live := _live(waits)).console.is_interactive:
            yield report
            return
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")  # a voice's own bar would fight this line

        def report_aside(path: Path) -> None:
            live.stop()
            report(path)
            live.start()

        try:
            live.start(refresh=True)
            yield report_aside
        finally:
            live.stop()


def _live(waits: Sequence[Wait]) -> "Live":
    from rich.console import Console  # a log or a pipe need not wait for these
    from rich.live import Live

    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    return Live(
        console=console,
        get_renderable=lambda: line(list(waits), time.monotonic(), console.width - _SPARE),
        refresh_per_second=_TURNS_A_SECOND,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # so that what a user's scene prints goes above the line
    )


def line(waits: Sequence[Wait], now: float, width: int) -> str:
    """The time so far, any share that is known, then the innermost wait."""
    from rich.cells import cell_len, set_cell_size

    head = f"{_SPOKES[int(now * _TURNS_A_SECOND) % len(_SPOKES)]} {_clock(now - waits[0].began)} "
    if measured := [wait for wait in waits if wait.done is not None]:
        head += _progress(measured[0], now)
    subjects = [wait.subject for wait in waits if wait.subject]
    words = inert(": ".join([*subjects[-1:], waits[-1].what])).replace("\n", "\\n")
    if cell_len(head + words) > width:  # the end tells most: a folder comes before its file and clip
        words = "..." + set_cell_size(words[::-1], max(width - len(head) - 3, 0))[::-1]
    return set_cell_size(head + words, width).rstrip()


def _progress(wait: Wait, now: float) -> str:
    done = min(round(wait.done or 0.0, 6), 1.0)
    left = f", {_clock((now - wait.began) * (1 - done) / done)} left" if 0.02 < done < 1 else ""
    return f"[{'#' * int(done * _BAR):{_BAR}}] {int(done * 100)}%{left}  "


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes}:{seconds:02}"
