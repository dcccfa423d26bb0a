"""Turn a lecture file's entries into a programme of title cards, clips and slides."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from splitviz.api import Clip
from splitviz.base.cache import Cache, file_digest
from splitviz.export.programme import Part, Programme
from splitviz.lecture.card import Card
from splitviz.lecture.clips import make_clips
from splitviz.lecture.file import Entry, Values, located, read_lecture
from splitviz.lecture.keys import film_key, options_digest
from splitviz.lecture.length import RunningLength
from splitviz.lecture.sound import folders_of, shared_recordings, silenced, with_own_sound
from splitviz.lecture.styles import Styles
from splitviz.lesson.film import Film
from splitviz.lesson.presentation import SILENT


class Lecture:
    """Making one loads all its data and fits all its trees, so that every refusal comes before any render."""

    def __init__(self, path: Path, overrides: Mapping[str, Any], is_heard: bool = True) -> None:
        """A file that asks for sound still makes a handout, or anything else that is not heard."""
        file, self._cache = read_lecture(path, overrides), Cache(".mp4")
        entries = with_own_sound(file.entries, overrides) if is_heard else silenced(file.entries)
        self._title, self._entries = file.title, entries
        self._is_recorded = is_heard and bool(shared_recordings(file.entries))
        self._lessons = sum(not entry.is_slide for entry in entries)
        # Both go by their entries' origins.
        self._clips: dict[str, Clip] = {}
        self._parts: dict[str, list[Part]] = {}
        styles = Styles(path, overrides)
        for entry in entries:
            styles.check(entry)
        self._length, contents = RunningLength(path, entries), _contents(entries)
        make_clips(path, entries, styles, self._add)
        parts = [part for entry in entries for part in self._parts[entry.origin]]
        if _contents(entries) != contents:  # then there is no telling which version a clip shows
            parts = [replace(part, key="") for part in parts]
        if file.title:
            card = Card(heading=file.title, clips=max(self._lessons, 1))
            parts.insert(0, _card(card, parts[0].film, str(path)))
            self._length.count(parts[:1])
        inputs = [path.absolute(), *(each for clip in self._clips.values() for each in clip.inputs)]
        self.programme = Programme(file.title or parts[0].opens, parts, inputs, self._cache)

    def _add(self, entry: Entry, options: Values, clip: Clip) -> None:
        film = clip.film
        key = film_key(options_digest(entry.scene, options), film)
        if entry.is_slide:
            parts = [Part(film, entry.origin, key, opens=entry.title)]
        else:
            heading = film.title or film.question
            card = Card(heading=heading, lecture=self._title, number=entry.number, clips=self._lessons)
            parts = [_card(card, film, entry.origin), Part(film, entry.origin, key)]
        self._clips[entry.origin], self._parts[entry.origin] = clip, parts
        self._length.count(parts)

    def summary(self) -> str:
        minutes, seconds = divmod(round(self.programme.duration), 60)
        counts = {"clip": self._lessons, "slide": len(self._entries) - self._lessons}
        held = [
            f"1 {kind}" if count == 1 else f"{count:,} {kind}s" for kind, count in counts.items() if count
        ]
        cards = " with the title cards" if len(self.programme.parts) > len(self._entries) else ""
        total = f"{' and '.join(held)}; {minutes}:{seconds:02}{cards}"
        return "\n".join(filter(None, [*map(self._line, self._entries), total, self._cache.trouble]))

    def _line(self, entry: Entry) -> str:
        clip, part = self._clips[entry.origin], self._parts[entry.origin][-1]
        line = f"   {clip.summary()}" if entry.is_slide else f"{entry.number}. {clip.summary()}"
        if self._is_recorded and not clip.film.narrator:
            line += "; no recordings, so silent: " + ", ".join(span.name for span in clip.film.script.spans)
        return f"{line} (from the cache)" if self._cache.had_all(part.key) else line


def films_of(path: Path, overrides: Mapping[str, Any]) -> dict[str, Film]:
    """A lecture's lessons and slides, with no sound, by the folder of their recordings."""
    entries, films = silenced(read_lecture(path, overrides).entries), dict[str, Film]()

    def keep(entry: Entry, _: Values, clip: Clip) -> None:
        films[entry.origin] = clip.film

    make_clips(path, entries, Styles(path, overrides), keep)
    return {folder: films[entry.origin] for folder, entry in zip(folders_of(entries), entries, strict=True)}


def _contents(entries: Sequence[Entry]) -> dict[Path, str]:
    """A digest of each table and picture."""
    paths = {value for entry in entries for value in entry.values.values() if isinstance(value, Path)}
    return {path: file_digest(path) for path in paths}


def _card(card: Card, following: Film, origin: str) -> Part:
    """In the theme, font and pace of the clip that follows it. Silent, since the clip asks its question."""
    plain = replace(following.presentation, title=None, captions=False, caption={}, say={}, only=(), **SILENT)
    with located(origin):
        film = Film(card, plain, following.style)
    return Part(film, origin, film_key(repr((card, film.presentation)), film), opens=card.heading)
