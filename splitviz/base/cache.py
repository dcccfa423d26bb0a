"""Keep files that are slow to make from one run to the next."""

import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path

import platformdirs

MOST_BYTES = 1_000_000_000
_HEX = "[0-9a-f]" * 32
_OWNER_ONLY = 0o600


class Cache:
    """An entry is named for its key and its content, so a damaged one gives itself away.

    Videos and speech hold the user's data, so each is private. A folder of the user's own keeps its mode.
    """

    def __init__(self, suffix: str) -> None:
        """The files of each suffix have `MOST_BYTES` to themselves."""
        self.folder = Path(os.environ.get("SPLITVIZ_CACHE") or platformdirs.user_cache_dir("splitviz"))
        self._suffix = suffix
        self._unpruned = MOST_BYTES  # kept since the last pruning, which is too slow to follow every sentence
        self._asked: set[str] = set()
        self._missed: set[str] = set()
        self.trouble = ""  # why nothing could be kept; a render goes on all the same
        self._make_private()

    def fetch(self, key: str, variant: str, path: Path) -> bool:
        """Copy what was kept to `path`. False if there is nothing sound."""
        self._asked.add(key)
        with suppress(OSError):
            for entry in self._entries(digest(key, variant)):
                shutil.copyfile(entry, path)
                if entry.stem.endswith(file_digest(path)):
                    os.utime(entry)
                    return True
                entry.unlink()
        self._missed.add(key)
        return False

    def had_all(self, stem: str) -> bool:
        """Whether any key that starts so was fetched, and every such fetch found its file."""
        keys = {key for key in self._asked if key.startswith(stem)}
        return bool(stem and keys) and not keys & self._missed

    def keep(self, key: str, variant: str, path: Path) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):  # another run has just kept it
                _copy_privately(
                    path, self.folder / f"{digest(key, variant)}-{file_digest(path)}{self._suffix}"
                )
        except OSError as error:
            self.trouble = f"Could not keep a cache in {self.folder}: {error.strerror}. Set SPLITVIZ_CACHE."
        with suppress(OSError):  # another run may be pruning too
            self._unpruned += path.stat().st_size
            if self._unpruned > MOST_BYTES / 100:
                self._unpruned = 0
                self._prune()

    def _entries(self, key_digest: str = _HEX) -> list[Path]:
        named = self.folder.glob(f"{key_digest}-{_HEX}{self._suffix}")
        return [entry for entry in named if entry.is_file() and not entry.is_symlink()]

    def _make_private(self) -> None:
        with suppress(OSError):
            for entry in self._entries():
                with suppress(OSError):  # in a shared folder, it may be someone else's
                    entry.chmod(_OWNER_ONLY)

    def _prune(self) -> None:
        entries = {entry: entry.stat() for entry in self._entries()}
        total = 0
        for entry in sorted(entries, key=lambda entry: -entries[entry].st_mtime_ns):
            total += entries[entry].st_size
            # Only its content proves that a file is ours to delete.
            if total > MOST_BYTES and entry.stem.endswith(file_digest(entry)):
                entry.unlink()


def _copy_privately(source: Path, entry: Path) -> None:
    """Nobody else can open it at any moment, and nothing that is already there is written over."""
    entry.touch(_OWNER_ONLY, exist_ok=False)
    try:
        entry.chmod(_OWNER_ONLY)  # a umask can take away the owner's own rights
        with source.open("rb") as content, entry.open("r+b") as copy:
            shutil.copyfileobj(content, copy)
    except BaseException:
        entry.unlink(missing_ok=True)
        raise


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:32]
