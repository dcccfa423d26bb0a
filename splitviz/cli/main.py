"""Run the command, and turn every ending into a message and an exit status."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence

from splitviz.base.errors import InputError, SplitvizError
from splitviz.cli.streams import prepare_streams
from splitviz.cli.terminal import say

_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        _prepare_process()
    try:
        from splitviz.cli.app import run  # here, so that Ctrl-C while typer loads is answered below

        status = run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except SplitvizError as error:
        say(f"splitviz: {error}")
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        say("splitviz: interrupted. No unfinished file was kept.")
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted; keep Python's last flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except MemoryError:
        say("splitviz: out of memory. Try fewer rows or a smaller --size.")
        return 1
    except OSError as error:
        say(f"splitviz: {error}")
        return 1
    return status


def _prepare_process() -> None:
    # Being told to stop, or losing the terminal, cleans up as Ctrl-C does.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    prepare_streams()
    # Imports make many objects and little garbage, so look for it less often, and not on the way out.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
