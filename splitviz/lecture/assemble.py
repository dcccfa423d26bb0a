"""Turn a lecture file's entries into a programme of title cards, clips and slides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from splitviz.api import Clip
from splitviz.base.cache import Cache
from splitviz.base.plain import one_line, plain
from splitviz.export.programme import Part, Programme, check_lecture_length
from splitviz.lecture.card import Card
from splitviz.lecture.file import Entry, located, read_lecture
from splitviz.lecture.keys import film_key, options_digest
from splitviz.lecture.slide import slide_film
from splitviz.lecture.sound import folders_of, silenced, with_own_sound
from splitviz.lecture.tables import TABLES, DefaultTables
from splitviz.lesson.builtin import scene_named
from splitviz.lesson.film import Film
from splitviz.lesson.presentation import SILENT, Presentation


class Lecture:
    """Making one loads all its data and fits all its trees, so that every refusal comes before any render."""

    def __init__(self, path: Path, overrides: Mapping[str, Any], is_heard: bool = True) -> None:
        """A file that asks for sound still makes a handout, or anything else that is not heard."""
        file, self._cache = read_lecture(path, overrides), Cache(".mp4")
        self._entries = with_own_sound(file.entries, overrides) if is_heard else silenced(file.entries)
        self._clips: list[tuple[Clip, Part]] = []
        self._lessons = sum(not entry.is_slide for entry in self._entries)
        parts, inputs = [], [path.absolute()]
        for entry, options in _with_options(path, self._entries):
            with located(entry.origin):
                clip, part = _keyed(entry, options)
                if not entry.is_slide:
                    heading = clip.film.title or clip.film.question
                    card = Card(heading=heading, lecture=file.title, number=entry.number, clips=self._lessons)
                    parts.append(_card(card, clip.film.presentation, entry.origin))
                parts.append(part)
                inputs += clip.inputs
                self._clips.append((clip, part))
        with located(str(path)):
            if file.title:
                card = Card(heading=file.title, clips=max(self._lessons, 1))
                parts.insert(0, _card(card, parts[0].film.presentation, str(path)))
            self.programme = Programme(file.title or parts[0].opens, parts, inputs, self._cache)
            check_lecture_length(part.film.least_duration for part in parts)

    def summary(self) -> str:
        lines = []
        for entry, (clip, part) in zip(self._entries, self._clips, strict=True):
            line = f"   {clip.summary()}" if entry.is_slide else f"{entry.number}. {clip.summary()}"
            if entry.lacks_recordings and not clip.film.narrator:
                line += (
                    f"; no recordings, so silent: {', '.join(span.name for span in clip.film.script.spans)}"
                )
            lines.append(f"{line} (from the cache)" if self._cache.had_all(part.key) else line)
        minutes, seconds = divmod(round(self.programme.duration), 60)
        counts = {"clip": self._lessons, "slide": len(self._clips) - self._lessons}
        held = [
            f"1 {kind}" if count == 1 else f"{count:,} {kind}s" for kind, count in counts.items() if count
        ]
        cards = " with the title cards" if len(self.programme.parts) > len(self._clips) else ""
        lines.append(f"{' and '.join(held)}; {minutes}:{seconds:02}{cards}")
        return "\n".join(filter(None, [*lines, self._cache.trouble]))


def lessons_of(path: Path, entries: Sequence[Entry]) -> Iterator[tuple[Entry, dict[str, Any]]]:
    """Each lesson of the file at `path`, never a slide, and its options with the shared tables merged.

    Data is loaded only to match a shared table. A row that no lesson has is refused after the last one.
    """
    return ((entry, options) for entry, options in _with_options(path, entries) if not entry.is_slide)


def films_of(path: Path, overrides: Mapping[str, Any]) -> dict[str, Film]:
    """A lecture's lessons and slides, with no sound, by the folder of their recordings."""
    entries, films = silenced(read_lecture(path, overrides).entries), []
    for entry, options in _with_options(path, entries):
        with located(entry.origin):
            films.append(_clip(entry, options).film)
    return dict(zip(folders_of(entries), films, strict=True))


def _with_options(path: Path, entries: Sequence[Entry]) -> Iterator[tuple[Entry, dict[str, Any]]]:
    tables = DefaultTables()
    for entry in entries:
        with located(entry.origin):
            options = _without_shared_tables(entry)
            options |= tables.merged(entry, options)
        yield entry, options
    with located(f"{path}, [defaults]"):
        tables.check_all_used(entries)


def _clip(entry: Entry, options: Mapping[str, Any]) -> Clip:
    if entry.is_slide:
        return Clip(f"slide ({_title(entry)})", slide_film(options))
    return Clip.of(entry.scene, scene_named(entry.scene), options)


def _keyed(entry: Entry, options: Mapping[str, Any]) -> tuple[Clip, Part]:
    before = options_digest(entry.scene, options)
    clip = _clip(entry, options)
    # If a file changed while it was being read, there is no telling which version this shows.
    key = film_key(before, clip.film) if options_digest(entry.scene, options) == before else ""
    chapter = _title(entry) if entry.is_slide else ""  # a lesson's card opens its own
    return clip, Part(clip.film, entry.origin, key, opens=chapter)


def _title(slide: Entry) -> str:
    return one_line(plain(slide.own["title"]))


def _without_shared_tables(entry: Entry) -> dict[str, Any]:
    return {key: value for key, value in entry.inherited.items() if key not in TABLES} | entry.own


def _card(card: Card, look: Presentation, origin: str) -> Part:
    """In the theme, font and pace of the clip that follows it. Silent, since the clip asks its question."""
    film = Film(card, replace(look, title=None, captions=False, caption={}, say={}, only=(), **SILENT))
    return Part(film, origin, film_key(repr((card, film.presentation)), film), opens=card.heading)
