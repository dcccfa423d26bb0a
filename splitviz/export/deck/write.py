"""A PowerPoint deck with a slide for each step."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from splitviz.export.deck.archive import pack, repack
from splitviz.export.deck.motion import add_step
from splitviz.export.deck.styles import Dressed, FullBleed
from splitviz.export.deck.template import Template
from splitviz.export.deck.video import MOST_FULL_SIZE, has_many_videos, most_fps, reduced
from splitviz.export.footage import Take
from splitviz.export.programme import Cue, Part, Programme
from splitviz.export.progress import Progress, portion
from splitviz.export.stills import png
from splitviz.export.video.reels import STEPPED, Reels
from splitviz.text.language import ENGLISH

_ENCODING_SHARE = 0.8


class Deck:
    """Making one reads its template and lays out every picture, so that any refusal comes before a wait."""

    def __init__(self, programme: Programme, template: Path | None, layout: str | None) -> None:
        self._whole = self._pictured = programme
        self._style = Dressed(programme, Template(template, layout)) if template else FullBleed(programme)
        self.notes = list(self._style.notes)  # for the summary
        if template and (parts := list(self._style.pictured.values())):
            self._pictured = Programme(programme.title, parts, programme.inputs, programme.store)
            for part in parts:
                self._pictured.projector(part, self._style.size)

    def write(self, shared: Reels, path: Path, progress: Progress) -> None:
        packed = shared.folder / "deck.zip"
        if not packed.exists():  # a command may ask for the same deck under two names
            self._fill(self._reels(shared), packed, progress)
        repack(packed, path)

    def _reels(self, shared: Reels) -> Reels:
        """Those of the other outputs, if they will do. Nothing is encoded until it is asked for."""
        size, asked = self._style.size, self._whole.presentation
        fps = min(shared.fps, most_fps(size))
        if fps < shared.fps:
            self.notes.append(
                f"The deck's videos have {fps} fps, to stay within H.264 level 5.1 at this size."
            )
        reels = self._retaken(shared, Take(size, fps))
        if asked.size or asked.draft or not has_many_videos(reels):
            return reels
        width, height = reduced(size)
        self.notes.append(
            f"The deck has more than {MOST_FULL_SIZE} videos, so they are {width}x{height}, which PowerPoint "
            "copes with better. Its resting pictures are full size. --size sets both."
        )
        return self._retaken(shared, Take((width, height), fps))

    def _retaken(self, shared: Reels, take: Take) -> Reels:
        shoot = replace(shared.shoot, programme=self._pictured, take=take)
        if shoot == shared.shoot:
            return shared
        (folder := shared.folder / "deck").mkdir(exist_ok=True)
        return Reels(shoot, folder)

    def _fill(self, reels: Reels, path: Path, progress: Progress) -> None:
        style, chapters = self._style, {}
        steps = list(self._steps(reels, portion(progress, 0, _ENCODING_SHARE)))
        draw = lru_cache(maxsize=1)(png)  # one slide's last frame is the next one's poster
        for done, (part, cue, video) in enumerate(steps, 1):
            slide = style.add_slide(part, cue)
            if part in style.pictured:
                projector = self._pictured.projector(cue.part, style.size)
                description = " ".join(filter(None, (part.film.title, cue.caption))) or cue.heading
                add_step(slide, cue, style.box, video, partial(draw, projector), description)
            _add_notes(slide, cue)
            if cue.chapter:
                chapters[slide.slide_id] = cue.chapter
            progress(_ENCODING_SHARE + (1 - _ENCODING_SHARE) * done / len(steps))
        pack(style.deck, self._whole.title, chapters, path)

    def _steps(self, reels: Reels, progress: Progress) -> Iterator[tuple[Part, Cue, Path | None]]:
        """Each slide's part as it was asked for, its step as it is drawn, and any video."""
        videos: dict[Part, list[tuple[Cue, Path | None]]] = defaultdict(list)
        cues = self._pictured.cues(reels.fps, STEPPED) if self._style.pictured else []  # it may be all cards
        for cue, video in zip(cues, reels.steps(progress) if cues else [], strict=True):
            if cue.said:
                videos[cue.part].append((cue, reels.voiced(video, cue)))
            else:
                videos[cue.part].append((cue, video if reels.moves(cue) else None))
        for part in self._whole.parts:
            if drawn := self._style.pictured.get(part):
                yield from ((part, cue, video) for cue, video in videos[drawn])
            else:
                yield from ((part, cue, None) for cue in Programme("", [part], ()).cues(reels.fps, STEPPED))


def _add_notes(slide: Any, cue: Cue) -> None:
    slide.notes_slide.notes_text_frame.text = cue.narration
    if cue.part.film.language is not ENGLISH:  # or a spelling check underlines every word
        for run in (*slide.element.xpath(".//a:r"), *slide.notes_slide.element.xpath(".//a:r")):
            run.get_or_add_rPr().set("lang", cue.part.film.language.tag)
