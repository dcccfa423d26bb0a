"""Check every output that was asked for, then write each in the format that its extension names."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from splitviz.base.errors import InputError
from splitviz.base.paths import user_path
from splitviz.export import gif
from splitviz.export.animation import FilmAnimation
from splitviz.export.delivery import STILLS, VIDEOS, Delivery, check_audible
from splitviz.export.files import check_distinct, check_writable, replacing
from splitviz.export.footage import Shoot, Take
from splitviz.export.inputs import identities, identity
from splitviz.export.mp4 import write_mp4
from splitviz.export.page.questions import check_questions
from splitviz.export.page.write import write_page
from splitviz.export.programme import Part, Programme
from splitviz.export.progress import Progress, no_progress
from splitviz.export.stale import stale_notes, stale_subtitle_notes
from splitviz.export.stills import write_png, write_svg
from splitviz.export.subtitles import write_subtitles
from splitviz.export.video.crew import usual_jobs
from splitviz.export.video.reels import Reels, check_size
from splitviz.story import Moment

if TYPE_CHECKING:
    from splitviz.export.deck.write import Deck

Watcher = Callable[[str], AbstractContextManager[Progress]]  # told the name of each file as it is begun


@dataclass(frozen=True)
class Output:
    path: Path
    moment: tuple[Part, Moment] | None = None  # for a still
    deck: "Deck | None" = None

    @property
    def kind(self) -> str:
        return self.path.suffix.lower()


@dataclass(frozen=True)
class Saved:
    paths: list[Path]
    notes: list[str]  # what the user should hear about the files beside them


def save(
    programme: Programme,
    paths: Sequence[Path],
    delivery: Delivery,
    watch: Watcher = lambda _: nullcontext(no_progress),
    written: Callable[[Path], object] = lambda _: None,
) -> Saved:
    """`written` hears of each file as soon as it is in place."""
    outputs = _plan(programme, paths, delivery)
    if programme.has_sound:
        with watch("speech") as progress:
            programme.rehearse(progress)
    shoot = Shoot(programme, Take.of(programme.presentation), FilmAnimation, delivery.jobs or usual_jobs())
    with TemporaryDirectory(prefix="splitviz-") as folder:
        reels = Reels(shoot, Path(folder))
        for output in outputs:
            with watch(output.path.name) as progress, replacing(output.path, delivery.force) as draft:
                _write(reels, output, delivery, draft, progress)
            written(output.path)
    files = [output.path for output in outputs]
    notes = _stale(programme, paths, files) if delivery.each_step else []
    notes += next((output.deck.notes for output in outputs if output.deck), [])
    if not delivery.subtitles:
        notes += [note for out in outputs if out.kind == ".mp4" for note in stale_subtitle_notes(out.path)]
    return Saved(files, notes)


def _stale(programme: Programme, asked: Sequence[Path], files: Sequence[Path]) -> list[str]:
    written, inputs = set(map(identity, files)), identities(programme.inputs)
    stills = [path for path in dict.fromkeys(asked) if path.suffix.lower() in STILLS]
    return [note for path in stills for note in stale_notes(path, written, inputs)]


def _plan(programme: Programme, paths: Sequence[Path], delivery: Delivery) -> list[Output]:
    delivery.check(paths)
    kinds = {path.suffix.lower() for path in paths}
    if programme.has_sound:
        check_audible(kinds)
    _check_delivery(programme, delivery)
    size = programme.presentation.pixels(gif.SIZE) if kinds == {".gif"} else programme.presentation.pixels()
    # A template gives a deck its own size and layout.
    as_asked = kinds if delivery.template is None else kinds - {".pptx"}
    if as_asked.intersection(VIDEOS):
        check_size(size)
    outputs = list(dict.fromkeys(each for path in paths for each in _outputs(programme, path, delivery)))
    template = None if delivery.template is None else user_path(delivery.template)
    check_distinct([output.path for output in outputs], [*programme.inputs, *filter(None, [template])])
    for output in outputs:
        check_writable(output.path, delivery.force)
    if ".pptx" in kinds:
        from splitviz.export.deck.write import Deck  # slow to import

        deck = Deck(programme, template, delivery.layout)
        outputs = [replace(output, deck=deck) if output.kind == ".pptx" else output for output in outputs]
    for part in programme.parts if as_asked else ():
        programme.projector(part, size)  # laying out is what finds a missing font, or text too long to fit
    return outputs


def _check_delivery(programme: Programme, delivery: Delivery) -> None:
    if delivery.questions:
        check_questions(programme)
    # The summary rounds the length to a tenth of a second, and that figure should be accepted.
    if delivery.at is not None and delivery.at > max(programme.duration, round(programme.duration, 1)):
        raise InputError(
            f"--at {delivery.at:g} is past the end. Choose from 0 to {programme.duration:.1f} seconds."
        )


def _outputs(programme: Programme, path: Path, delivery: Delivery) -> Iterator[Output]:
    kind = path.suffix.lower()
    if kind in STILLS and delivery.each_step:
        rests = list(programme.rests())
        digits = max(len(str(len(rests))), 2)
        for number, rest in enumerate(rests, 1):
            yield Output(path.with_stem(f"{path.stem}-{number:0{digits}}"), rest)
    else:
        yield Output(path, programme.at(delivery.at) if kind in STILLS else None)
    if kind == ".mp4" and delivery.subtitles:
        yield Output(path.with_suffix(".vtt"))


def _write(reels: Reels, output: Output, delivery: Delivery, path: Path, progress: Progress) -> None:
    programme = reels.programme
    if output.moment:
        part, now = output.moment
        write_still = write_png if output.kind == ".png" else write_svg
        write_still(programme.projector(part, reels.size), now, path, delivery.transparent)
    elif output.deck:
        output.deck.write(reels, path, progress)
    elif output.kind == ".mp4":
        write_mp4(reels, path, progress)
    elif output.kind == ".vtt":
        write_subtitles(programme, path)
    elif output.kind == ".gif":
        shoot = replace(
            reels.shoot, programme=programme.silenced(), take=gif.usual_take(programme.presentation)
        )
        gif.write_gif(shoot, reels.folder, path, progress, delivery.loop)
    elif output.kind == ".html":
        write_page(reels, path, progress, delivery.questions)
    else:
        from splitviz.export.pdf import write_pdf  # like the deck, slow to import

        write_pdf(programme, path, progress, delivery.transparent)
