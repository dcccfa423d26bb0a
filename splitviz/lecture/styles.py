"""Check how each clip looks and sounds without its data, and blame the place where a bad value was given."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any

from splitviz.lecture.file import Entry, located
from splitviz.lesson.presentation import SILENT, Presentation
from splitviz.lesson.style import STYLE_OPTIONS, Style


class Styles:
    """The clips that share a style read its files once."""

    def __init__(self, path: Path, overrides: Mapping[str, Any]) -> None:
        self._path, self._overrides, self._read = path, overrides, cache(Style)

    def of(self, entry: Entry) -> Style:
        given = {key: entry.values[key] for key in STYLE_OPTIONS if key in entry.values}
        for key, value in given.items():
            with self._source(entry, key):
                self._read(**{key: value})
        return self._read(**given)

    def check(self, entry: Entry) -> None:
        """Also what only a render needs: the font and the voice."""
        style, values = self.of(entry), entry.values
        with self._source(entry, "font" if values.get("font") else "theme"):
            style.check_font()
        sound = Presentation(**{key: values[key] for key in ("speed", *SILENT) if key in values})
        with located(entry.origin):
            sound.check_sound()
        if sound.narrate:
            from splitviz.voice.hub import chosen_voice

            with self._source(entry, "voice" if sound.voice else "narrate"):
                chosen_voice(sound.voice, style.language)

    def _source(self, entry: Entry, key: str) -> AbstractContextManager[None]:
        if key in entry.own:
            return located(entry.origin)
        return nullcontext() if key in self._overrides else located(f"{self._path}, [defaults]")
