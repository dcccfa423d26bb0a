"""Write a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from splitviz.errors import InputError, SplitvizError

DEFAULT_FOLDER = Path("output")


def check_writable(path: Path) -> None:
    """Refuse a path now that would only fail after the wait. Only the default folder is made on demand."""
    try:
        if path.parent == DEFAULT_FOLDER:
            DEFAULT_FOLDER.mkdir(exist_ok=True)
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}. Create it, or choose another path.")
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a folder or a device. Give the name of a file.")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"{path} is read-only. Choose another name.")
        probe = _draft_name(path.resolve())
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another path.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An absolute temporary name to write to. It becomes `path` only if the block ends well."""
    final = path.resolve()
    draft = _draft_name(final)
    try:
        yield draft
        draft.replace(final)
    except (OSError, SplitvizError) as error:
        if isinstance(error, InputError):
            raise
        cause = error.strerror or error if isinstance(error, OSError) else error
        raise SplitvizError(f"Could not write {path}: {cause}. Nothing was changed.") from error
    finally:
        draft.unlink(missing_ok=True)


def _draft_name(path: Path) -> Path:
    return path.with_name(f".splitviz-{secrets.token_hex(6)}.part")
