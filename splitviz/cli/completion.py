"""What the shell is offered for a half-typed word. Offered nothing, it completes file names itself."""

import re
from collections.abc import Sequence
from pathlib import Path

# The shell gets our offers unquoted, so names that need quoting are left to its own completion.
_NEEDS_NO_QUOTES = re.compile(r"\w[\w.+-]*")


def files_here(pattern: str = "*") -> list[str]:
    paths = [path for path in Path().glob(pattern) if _NEEDS_NO_QUOTES.fullmatch(path.name)]
    return sorted(f"{path.name}/" if path.is_dir() else path.name for path in paths)


def offers(incomplete: str, names: Sequence[str], or_a_file: bool) -> list[str]:
    matches = [name for name in names if name.startswith(incomplete)]
    if matches and or_a_file:  # the names would hide the files that begin the same way
        matches += [name for name in files_here() if name.startswith(incomplete) and name not in names]
    return matches
