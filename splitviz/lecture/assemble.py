"""Turn a lecture file's entries into a programme of title cards and clips."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from splitviz.api import Clip
from splitviz.base.cache import Cache
from splitviz.export.programme import SPLIT_IT, Part, Programme
from splitviz.lecture.card import Card
from splitviz.lecture.file import Entry, located, read_lecture
from splitviz.lecture.keys import film_key, options_digest
from splitviz.lecture.sound import silenced, with_own_sound
from splitviz.lecture.tables import TABLES, DefaultTables
from splitviz.lesson.builtin import scene_named
from splitviz.lesson.film import Film, check_length
from splitviz.lesson.presentation import SILENT, Presentation


class Lecture:
    """Making one loads all its data and fits all its trees, so that every refusal comes before any render."""

    def __init__(self, path: Path, overrides: Mapping[str, Any], is_heard: bool = True) -> None:
        """A file that asks for sound still makes a handout, or anything else that is not heard."""
        file, self._cache = read_lecture(path, overrides), Cache(".mp4")
        self._entries = with_own_sound(file.entries, overrides) if is_heard else silenced(file.entries)
        self._clips: list[tuple[Clip, Part]] = []
        parts, inputs = [], [path.absolute()]
        for number, (entry, options) in enumerate(lessons_of(path, self._entries), 1):
            with located(entry.origin):
                clip, part = _clip(entry, options)
                heading = clip.film.title or clip.film.question
                card = Card(heading=heading, lecture=file.title, number=number, clips=len(file.entries))
                parts += [_card(card, clip.film.presentation, entry.origin), part]
                inputs += clip.inputs
                self._clips.append((clip, part))
        with located(str(path)):
            if file.title:
                card = Card(heading=file.title, clips=len(file.entries))
                parts.insert(0, _card(card, parts[0].film.presentation, str(path)))
            self.programme = Programme(file.title or parts[0].opens, parts, inputs, self._cache)
            check_length(sum(part.film.script.duration for part in parts), "lecture", SPLIT_IT)

    def summary(self) -> str:
        lines = []
        for number, (entry, (clip, part)) in enumerate(zip(self._entries, self._clips, strict=True), 1):
            line = f"{number}. {clip.summary()}"
            if entry.lacks_recordings and not clip.film.narrator:
                line += (
                    f"; no recordings, so silent: {', '.join(span.name for span in clip.film.script.spans)}"
                )
            lines.append(f"{line} (from the cache)" if part.key in self._cache.reused else line)
        minutes, seconds = divmod(round(self.programme.duration), 60)
        clips = "1 clip" if len(self._clips) == 1 else f"{len(self._clips):,} clips"
        lines.append(f"{clips}; {minutes}:{seconds:02} with the title cards")
        return "\n".join(filter(None, [*lines, self._cache.trouble]))


def lessons_of(path: Path, entries: Sequence[Entry]) -> Iterator[tuple[Entry, dict[str, Any]]]:
    """Each lesson of the file at `path`, never a slide, and its options with the shared tables merged.

    Data is loaded only to match a shared table. A row that no lesson has is refused after the last one.
    """
    tables = DefaultTables()
    for entry in entries:
        with located(entry.origin):
            options = _without_shared_tables(entry)
            options |= tables.merged(entry, options)
        yield entry, options
    with located(f"{path}, [defaults]"):
        tables.check_all_used(entries)


def clips_of(path: Path, overrides: Mapping[str, Any]) -> list[Clip]:
    """A lecture's clips alone, with no sound and no fonts."""
    clips = []
    for entry, options in lessons_of(path, silenced(read_lecture(path, overrides).entries)):
        with located(entry.origin):
            clips.append(Clip.of(entry.scene, scene_named(entry.scene), options))
    return clips


def _clip(entry: Entry, options: Mapping[str, Any]) -> tuple[Clip, Part]:
    before = options_digest(entry.scene, options)
    clip = Clip.of(entry.scene, scene_named(entry.scene), options)
    # If the data file changed while it was being read, there is no telling which version this shows.
    key = film_key(before, clip.film) if options_digest(entry.scene, options) == before else ""
    return clip, Part(clip.film, entry.origin, key)


def _without_shared_tables(entry: Entry) -> dict[str, Any]:
    return {key: value for key, value in entry.inherited.items() if key not in TABLES} | entry.own


def _card(card: Card, look: Presentation, origin: str) -> Part:
    """In the theme, font and pace of the clip that follows it. Silent, since the clip asks its question."""
    film = Film(card, replace(look, title=None, captions=False, caption={}, say={}, only=(), **SILENT))
    return Part(film, origin, film_key(repr((card, film.presentation)), film), opens=card.heading)
