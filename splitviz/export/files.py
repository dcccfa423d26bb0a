"""Write a file whole or not at all, and never over someone's own work."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from splitviz.errors import InputError, SplitvizError
from splitviz.export.ffmpeg import DISK_FULL
from splitviz.export.stamp import EDITED_BY_HAND, is_untouched, seal

DEFAULT_FOLDER = Path("output")


def check_writable(path: Path, force: bool) -> None:
    """Refuse a path now that would only fail after the wait. Only the default folder is made on demand."""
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
    if not force and path.suffix.lower() in EDITED_BY_HAND and path.exists() and not is_untouched(path):
        raise InputError(
            f"{path} was edited, or was not written by splitviz, so it is left as it is. "
            "Choose another name, or add --force to replace it."
        )


@contextmanager
def replacing(path: Path, force: bool) -> Iterator[Path]:
    """An absolute temporary name to write to. It becomes `path` only if the block ends well."""
    final = path.resolve()
    draft = _draft_name(final)
    try:
        yield draft
        if path.suffix.lower() in EDITED_BY_HAND:
            seal(draft)
        if final.exists():
            shutil.copymode(final, draft)
        _check_replaceable(path, force)  # it may have been edited during the wait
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
