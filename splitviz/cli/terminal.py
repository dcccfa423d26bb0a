"""Messages and the progress bar, on standard error."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def inert(text: str) -> str:
    """Control characters in a user's text are shown, not obeyed."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text)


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
