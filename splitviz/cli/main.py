"""Choose the command, and turn every ending into a message and an exit status."""

import io
import os
import signal
import sys
from collections.abc import Sequence

from splitviz.base.errors import InputError, SplitvizError, suggest
from splitviz.base.version import VERSION
from splitviz.cli.terminal import say

_COMMANDS = {name: name for name in ("render", "explain", "preview", "lecture", "data")} | {
    "list": "list_all"
}
_HELP = """\
usage: splitviz COMMAND [options]

Turn a table of data into an animation of how a decision tree learns.

commands:
  render SCENE    write a video, GIF, deck, page, PDF or still (default: output/SCENE.mp4)
  explain SCENE   print the numbers behind a clip
  preview SCENE   play a clip in a window
  lecture FILE    write the clips of a lecture file as one video or deck
  data NAME       print a built-in data set as CSV
  list            list the scenes and data sets

options:
  -h, --help      show this help; after a scene, that scene's options
  --version       show the version

Try: splitviz render 1d --samples 50 --fps 10"""


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        _prepare_process()
    try:
        _run(list(sys.argv[1:] if argv is None else argv))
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
    except MemoryError:
        say("splitviz: out of memory. Try fewer rows or a smaller --size.")
        return 1
    except OSError as error:
        say(f"splitviz: {error}")
        return 1
    return 0


def _prepare_process() -> None:
    # Being told to stop, or losing the terminal, cleans up as Ctrl-C does.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _run(arguments: list[str]) -> None:
    command = arguments[0] if arguments else "--help"
    if command in ("-h", "--help"):
        print(_HELP)
    elif command == "--version":
        print(f"splitviz {VERSION}")
    elif command in _COMMANDS:
        from splitviz.cli import commands

        getattr(commands, _COMMANDS[command])(arguments[1:])
    else:
        raise InputError(f"There is no command {command!r}. {suggest(command, _COMMANDS)}")
