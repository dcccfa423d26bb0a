"""Deal a lecture's sound options out to its clips."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from splitviz.base.errors import InputError, suggest
from splitviz.base.paths import user_path
from splitviz.lecture.file import Entry, located
from splitviz.lesson.presentation import SILENT


def clip_folder(number: int, scene: str) -> str:
    """Where a clip's recordings are, within the lecture's."""
    return f"{number:02}-{scene}"


def silenced(entries: Sequence[Entry]) -> list[Entry]:
    return [replace(entry, own=entry.own | SILENT) for entry in entries]


def with_own_sound(entries: Sequence[Entry], overrides: Mapping[str, Any]) -> list[Entry]:
    """Shared recordings become each clip's own folder. A shared voice is for the clips that are narrated."""
    folders = [clip_folder(number, entry.scene) for number, entry in enumerate(entries, 1)]
    shared = entries[0].inherited.get("recordings")
    with located("recordings"):
        found = _folders_in(shared, folders) if shared else {}
    narrated = [(entry.inherited | entry.own).get("narrate") for entry in entries]
    if overrides.get("voice") and not any(narrated):
        raise InputError("--voice chooses who speaks, so it needs --narrate.")
    dealt = []
    for entry, folder, is_narrated in zip(entries, folders, narrated, strict=True):
        voice = entry.inherited.get("voice") if is_narrated else None
        inherited = entry.inherited | {"recordings": found.get(folder), "voice": voice}
        dealt.append(
            replace(entry, inherited=inherited, lacks_recordings=bool(shared) and folder not in found)
        )
    return dealt


def _folders_in(shared: str, folders: Sequence[str]) -> dict[str, str]:
    from splitviz.voice.recordings import contents

    found = {}
    for path in contents(user_path(shared)):
        if path.name.casefold() not in folders:
            raise InputError(
                f"{path} is no clip's folder, so rename it or move it. {suggest(path.name, folders, most=30)}"
            )
        found[path.name.casefold()] = str(path)
    return found
