"""Write a file whole or not at all, and never over someone's own work."""

import errno
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from splitviz.base.errors import InputError, SplitvizError
from splitviz.base.ffmpeg import DISK_FULL
from splitviz.export.inputs import Identity, identities, identity
from splitviz.export.stamp import is_untouched, seal

DEFAULT_FOLDER = Path("output")
_HELD_OPEN = (errno.EACCES, errno.EBUSY)  # from Windows, and from a Windows share mounted elsewhere
_RESERVED_ON_WINDOWS = re.compile(r'[<>:"|?*\x00-\x1f]|^(con|prn|aux|nul|com[1-9]|lpt[1-9])(?= *\.)', re.I)


def check_distinct(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """No output may be an input or another output, under any name. `--force` does not change that."""
    read = identities(inputs)
    taken: dict[Identity, Path] = {}
    for path in outputs:
        file = identity(path)
        if file in read:
            raise InputError(f"Writing {path} would replace an input ({read[file]}). Choose another name.")
        if file in taken:
            raise InputError(f"{taken[file]} and {path} are the same file. Choose another name for one.")
        taken[file] = path


def check_writable(path: Path, force: bool) -> None:
    """Refuse a path now that would only fail after the wait. Only the default folder is made on demand."""
    if sys.platform == "win32" and (reserved := _RESERVED_ON_WINDOWS.search(path.name)):
        raise InputError(f"Cannot write {path}: Windows reserves {reserved[0]!r}. Choose another name.")
    try:
        if path.parent == DEFAULT_FOLDER:
            DEFAULT_FOLDER.mkdir(exist_ok=True)
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}. Create it, or choose another path.")
        if os.path.lexists(path) and not path.is_file():
            raise InputError(f"{path} is a folder, a device or a broken link. Give the name of a file.")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"{path} is read-only. Choose another name.")
        _check_replaceable(path, force)
        probe = _draft_name(path.resolve())
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise _failure(path, error) from error
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another path.") from error


def _check_replaceable(path: Path, force: bool) -> None:
    if not path.exists():
        return
    _check_closed(path)
    if not force and path.stat().st_size > 0 and not is_untouched(path):
        raise InputError(
            f"{path} was edited, or was not written by splitviz, so it is left as it is. "
            "Choose another name, or add --force to replace it (in Python, force=True)."
        )


def _check_closed(path: Path) -> None:
    """`os.access` misses that a program on Windows holds a file. These tell, and alter nothing."""
    try:
        path.open("r+b").close()
        path.rename(path)  # a video player lets others write, but not replace
    except OSError as error:
        if error.errno not in _HELD_OPEN:
            raise
        raise InputError(
            f"{path} is locked. Close it in the program that has it open, or choose another name."
        ) from error


@contextmanager
def replacing(path: Path, force: bool, *, stamped: bool = True) -> Iterator[Path]:
    """An absolute temporary name to write to. It becomes `path` only if the block ends well."""
    final = path.resolve()
    draft = _draft_name(final)
    try:
        yield draft
        if stamped:
            seal(draft)
        if final.exists():
            shutil.copymode(final, draft)
        _check_replaceable(path, force)  # it may have been opened or edited during the wait
        draft.replace(final)
    except InputError:
        raise
    except (OSError, SplitvizError) as error:
        raise _failure(path, error) from error
    finally:
        draft.unlink(missing_ok=True)


def _failure(path: Path, error: Exception) -> SplitvizError:
    cause = str(error)
    if isinstance(error, OSError):
        cause = DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else error.strerror or cause
    return SplitvizError(f"Could not write {path}: {cause}. Any earlier file of that name is unchanged.")


def _draft_name(path: Path) -> Path:
    return path.with_name(f".splitviz-{secrets.token_hex(6)}.part")
