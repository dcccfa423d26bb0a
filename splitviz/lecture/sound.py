"""Deal a lecture's sound options out to its clips."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from splitviz.base.errors import InputError, suggest
from splitviz.base.paths import user_path
from splitviz.base.slugs import slug, unused
from splitviz.lecture.file import Entry, located
from splitviz.lesson.presentation import SILENT, VOICE_NEEDS_NARRATE

_LONGEST_NAME = 60


def folders_of(entries: Sequence[Entry]) -> list[str]:
    """Where each one's recordings are, within the lecture's. A slide's goes by its title, so it may move."""
    folders: list[str] = []
    for entry in entries:
        name = _slide_folder(entry.own["title"]) if entry.is_slide else f"{entry.number:02}-{entry.scene}"
        folders.append(unused(name, folders))
    return folders


def _slide_folder(title: str) -> str:
    return f"slide-{slug(_folded(title))}"[:_LONGEST_NAME].rstrip("-")


def _folded(name: str) -> str:
    """File systems differ in case, and in whether an accent is a letter of its own."""
    return unicodedata.normalize("NFC", name.lower())


def silenced(entries: Sequence[Entry]) -> list[Entry]:
    return [replace(entry, own=entry.own | SILENT) for entry in entries]


def shared_recordings(entries: Sequence[Entry]) -> str | None:
    """The lecture's folder of them, before it is dealt out."""
    return entries[0].inherited.get("recordings")


def with_own_sound(entries: Sequence[Entry], overrides: Mapping[str, Any]) -> list[Entry]:
    """Shared recordings become each clip's own folder. A shared voice is for the clips that are narrated."""
    folders = folders_of(entries)
    shared = shared_recordings(entries)
    with located("recordings"):
        found = _folders_in(shared, folders) if shared else {}
    narrated = [entry.values.get("narrate") for entry in entries]
    if overrides.get("voice") and not any(narrated):
        raise InputError(VOICE_NEEDS_NARRATE)
    dealt = []
    for entry, folder, is_narrated in zip(entries, folders, narrated, strict=True):
        voice = entry.inherited.get("voice") if is_narrated else None
        inherited = entry.inherited | {"recordings": found.get(folder), "voice": voice}
        dealt.append(replace(entry, inherited=inherited))
    return dealt


def _folders_in(shared: str, folders: Sequence[str]) -> dict[str, str]:
    from splitviz.voice.recordings import contents

    found = {}
    for path in contents(user_path(shared)):
        if _folded(path.name) not in folders:
            raise InputError(
                f"{path} is no clip's folder, so rename it or move it. {suggest(path.name, folders, most=30)}"
            )
        found[_folded(path.name)] = str(path)
    return found
