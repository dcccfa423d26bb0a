"""Written paths on standard output; messages and the progress bar on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from splitviz.base.plain import inert


def print_path(path: Path) -> None:
    """A line each, whatever the name holds. A reader that has gone must not stop the other files."""
    with suppress(BrokenPipeError):
        print(inert(str(path)).replace("\n", "\\n"), flush=True)


def say(text: str) -> None:
    print(inert(text), file=sys.stderr)


@contextmanager
def progress_bar(name: str) -> Iterator[Callable[[float], None]]:
    """A bar on a terminal, and nothing in a log."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(inert(name), total=1)
        yield lambda done: bar.update(task, completed=done)
