"""A step-through player in one HTML file, and a bare video for notebooks."""

from base64 import b64encode
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from splitviz.export.animation import FilmAnimation
from splitviz.export.footage import Shoot, Take
from splitviz.export.programme import Cue, Programme
from splitviz.export.progress import Progress, no_progress
from splitviz.export.reels import STEPPED, Reels, check_size
from splitviz.export.stamp import BLANK
from splitviz.export.stills import png
from splitviz.text.messages import message, message_in, written

NOTEBOOK_SIZE = (1280, 720)
_CHUNK = 3 << 18  # a multiple of three, so that the pieces of base64 join up
_CONTROLS = {
    "controls": message("Player controls"),
    "position": message("Position"),
    "previous": message("Previous step"),
    "next": message("Next step"),
    "play": message("Play"),
    "pause": message("Pause"),
    "play_or_pause": message("Play or pause"),
    "stepwise": message("Pause at each step"),
    "transcript_name": message("Transcript"),
    "full_screen": message("Full screen"),
    "step_of": message("Step {number} of {count}"),  # the page's script fills these in
    "space": message_in("a key", "Space"),
    "arrows_do": message_in("what a key does", "step"),
    "space_does": message_in("what a key does", "play"),
    "f_does": message_in("what a key does", "full screen"),
}


def write_page(reels: Reels, path: Path, progress: Progress, with_questions: bool) -> None:
    programme, theme = reels.programme, reels.programme.theme
    reels.join(STEPPED, video := reels.folder / "page.mp4", progress)
    colours = {name: getattr(theme, name) for name in ("background", "card", "text", "quiet", "rule")}
    fields = {
        **{name: escape(written(text, programme.language)) for name, text in _CONTROLS.items()},
        "language": programme.language.tag,
        "title": escape(programme.title),
        "theme": programme.presentation.theme,
        "colours": " ".join(f"--{name}: {colour};" for name, colour in colours.items()),
        "accent": theme.legible(theme.group(0)),
        "width": reels.size[0],
        "height": reels.size[1],
        "fps": reels.fps,
        "poster": _poster(reels),
        "muted": _muted(programme),
        "transcript": "\n".join(map(_entry, programme.cues(reels.fps, STEPPED))),
        "style": _asset("page.css"),
        "script": _asset("page.js"),
        "stamp": BLANK,
    }
    before, after = (Template(half).substitute(fields) for half in _asset("page.html").split("$video"))
    with path.open("wb") as page, video.open("rb") as source:
        page.write(before.encode())
        while chunk := source.read(_CHUNK):
            page.write(b64encode(chunk))
        page.write(after.encode())


def inline_video(programme: Programme) -> str:
    """It has no script, so it plays wherever a notebook is shown."""
    with TemporaryDirectory(prefix="splitviz-") as folder:
        take = Take(programme.presentation.pixels(NOTEBOOK_SIZE), programme.presentation.frame_rate())
        reels = Reels(Shoot(programme, take, FilmAnimation), Path(folder))
        check_size(reels.size)
        reels.join(0, video := reels.folder / "inline.mp4", no_progress)
        return (
            f"<video controls{_muted(programme)} playsinline "
            f'style="width: {reels.size[0]}px; max-width: 100%" '
            f'aria-label="{escape(programme.title)}" '
            f'src="data:video/mp4;base64,{b64encode(video.read_bytes()).decode()}" '
            f'poster="{_poster(reels)}"></video>'
        )


def _muted(programme: Programme) -> str:
    return "" if programme.has_sound else " muted"


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _poster(reels: Reels) -> str:
    """The end of the first step: it shows what the clip is about, and not the answer."""
    part, now = next(reels.programme.rests())
    return (
        f"data:image/png;base64,{b64encode(png(reels.programme.projector(part, reels.size), now)).decode()}"
    )


def _entry(cue: Cue) -> str:
    """A line of the transcript. The script learns the steps from these, so no user's text is ever in it."""
    kind = ' class="chapter"' if cue.chapter else ""
    moving = 0 if cue.chapter else cue.shot.moving  # a title card never moves
    times = f'data-first="{cue.frames.start}" data-last="{cue.frames[-1]}" data-moving="{moving:.3f}"'
    text = cue.chapter or cue.caption.strip() or cue.heading
    button = f'<button type="button" {times}><span dir="auto">{escape(text)}</span></button>'
    only_repeats = cue.narration.split() in ([], text.split())
    speech = "" if only_repeats else f'<p dir="auto">{escape(cue.narration)}</p>'
    return f"<li{kind}>{button}{speech}</li>"
