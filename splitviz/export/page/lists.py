"""The page's chapters and transcript, and the address of each step."""

from collections.abc import Collection, Iterator, Sequence
from html import escape

from splitviz.base.plain import one_line, plain
from splitviz.base.slugs import slug, unused
from splitviz.export.page.questions import QUESTION
from splitviz.export.page.working import html_text
from splitviz.export.programme import Cue, TitleCard


def addresses(cues: Sequence[Cue]) -> list[str]:
    """Made of names, so that a link outlives a change of pace, or a clip added elsewhere in the lecture.

    The first slash keeps a step from being taken for an element of the same name.
    """
    taken: dict[str, None] = {}
    chapter = "#"
    for cue in cues:
        start, name = ("#", cue.chapter) if cue.chapter else (chapter, cue.step.name)
        address = unused(f"{start}/{slug(name) or '-'}", taken)
        taken[address] = None
        if cue.chapter:
            chapter = address
    return list(taken)


def chapters(cues: Sequence[Cue]) -> str:
    return "\n".join(
        f'<h2><a href="{address}"><span dir="auto">{escape(cue.chapter)}</span></a></h2>'
        for cue, address in zip(cues, addresses(cues), strict=True)
        if cue.chapter
    )


def transcript(cues: Sequence[Cue], asked: Collection[int]) -> str:
    """`asked` has the places of the steps that a question comes before."""
    return "\n".join(_entries(cues, asked))


def _entries(cues: Sequence[Cue], asked: Collection[int]) -> Iterator[str]:
    questioned = None
    for place, (cue, address) in enumerate(zip(cues, addresses(cues), strict=True)):
        if place in asked:
            questioned, label = cue.part, html_text(QUESTION, cue.part.film.language)
            yield f'<div class="entry"><a class="ask" href="{address}">{label}</a></div>'
        yield _entry(cue, address, is_veiled=cue.part is questioned)


def _entry(cue: Cue, address: str, is_veiled: bool) -> str:
    """The script learns the steps from these."""
    moving = 0 if isinstance(cue.part.film.scene, TitleCard) else int(cue.shot.moving * cue.shot.fps)
    first, last = cue.frames.start, cue.frames[-1]
    frames = f'data-first="{first}" data-still="{first + moving}" data-last="{last}"'
    text = cue.chapter or cue.caption.strip() or cue.heading
    words = f'<span class="words" dir="auto">{escape(text)}</span>'
    if is_veiled:
        words += f'<span class="name" dir="auto">{escape(one_line(plain(cue.step.heading)))}</span>'
    line = f'<a href="{address}" {frames}>{words}</a>'
    if cue.chapter:
        line = f"<h2>{line}</h2>"
    # A slide opens a chapter, and its caption has its picture or formula in words.
    for more in dict.fromkeys(map(one_line, (cue.caption, cue.narration))):
        if more not in ("", one_line(text)):
            line += f'<p dir="auto">{escape(more)}</p>'
    return f'<div class="{"entry veiled" if is_veiled else "entry"}">{line}</div>'
