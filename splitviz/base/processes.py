"""Start a process that Ctrl-C does not reach, so that we are the ones to end it."""

import subprocess
import sys
from collections.abc import Sequence
from typing import Any

# A console of its own, and a hidden one: Windows sends Ctrl-C to all who share ours.
_CREATE_NO_WINDOW = 0x08000000


def start_apart(command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    if sys.platform == "win32":
        return subprocess.Popen(command, creationflags=_CREATE_NO_WINDOW, **options)
    return subprocess.Popen(command, start_new_session=True, **options)
