"""Written paths on standard output; messages on standard error."""

import sys
from contextlib import suppress
from pathlib import Path

from splitviz.base.plain import inert


def print_path(path: Path) -> None:
    """A line each, whatever the name holds. A reader that has gone must not stop the other files."""
    with suppress(BrokenPipeError):
        print(inert(str(path)).replace("\n", "\\n"), flush=True)


def say(text: str) -> None:
    print(inert(text), file=sys.stderr)
