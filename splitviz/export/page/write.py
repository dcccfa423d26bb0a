"""A step-through player in one HTML file, and a bare video for notebooks."""

from base64 import b64encode
from html import escape
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from splitviz.export.animation import FilmAnimation
from splitviz.export.footage import Shoot, Take
from splitviz.export.page.handles import as_json, page_handles
from splitviz.export.page.lists import chapters, transcript
from splitviz.export.page.pieces import embedded, pieces
from splitviz.export.page.questions import cards, placed_questions
from splitviz.export.page.words import WORDS
from splitviz.export.programme import Programme
from splitviz.export.progress import Progress, no_progress
from splitviz.export.stamp import BLANK
from splitviz.export.stills import still
from splitviz.export.video.reels import STEPPED, Reels, check_size
from splitviz.text.messages import written

NOTEBOOK_SIZE = (1280, 720)
_RIGHT, _WRONG = "#009E73", "#D55E00"
_STYLES = ("page.css", "picture.css", "controls.css", "lists.css")
# They are joined into one script, and each uses only those before it.
_SCRIPTS = (
    *("steps.js", "pieces.js", "layer.js", "videos.js", "player.js"),
    *("address.js", "controls.js", "lists.js", "drag.js", "keys.js"),
)
_QUIZ_STYLES, _QUIZ_SCRIPTS = ("quiz.css",), ("numbers.js", "quiz.js")


def write_page(reels: Reels, path: Path, progress: Progress, with_questions: bool) -> None:
    """The video comes last, a step at a time, so that the page works while it is still arriving."""
    programme = reels.programme
    cues = programme.cues(reels.fps, STEPPED)
    questions = placed_questions(programme, cues) if with_questions else {}
    handles = page_handles(reels, cues)
    words = {name: escape(written(text, programme.language)) for name, text in WORDS.items()}
    fields = {
        **words,
        "lists_name": words["both_lists" if any(cue.chapter for cue in cues) else "transcript_name"],
        "language": programme.language.tag,
        "title": escape(programme.title),
        "variables": _variables(reels, len(cues)),
        "fps": reels.fps,
        "poster": _poster(reels),
        "muted": _muted(programme),
        "chapters": chapters(cues),
        "transcript": transcript(cues, questions),
        "questions": cards(questions, cues),
        "handles": as_json(handles, programme.language),
        "style": _assets(*_STYLES, *(_QUIZ_STYLES if questions else ())),
        "script": _assets(*_SCRIPTS, *(_QUIZ_SCRIPTS if questions else ()), "start.js"),
        "stamp": BLANK,
    }
    before, after = (Template(half).substitute(fields) for half in _assets("page.html").split("$pieces"))
    with path.open("wb") as page:
        page.write(before.encode())
        for video in pieces(reels, cues, handles, progress):
            page.writelines(embedded(video))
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


def _assets(*names: str) -> str:
    return "\n".join(files(__package__).joinpath(name).read_text(encoding="utf-8") for name in names)


def _variables(reels: Reels, step_count: int) -> str:
    theme = reels.programme.theme
    values = {
        **{name: getattr(theme, name) for name in ("background", "card", "text", "quiet", "rule")},
        "accent": theme.legible(theme.group(0)),
        "best": theme.legible(theme.best),
        "right": theme.legible(_RIGHT),
        "wrong": theme.legible(_WRONG),
        "shape": f"{reels.size[0]} / {reels.size[1]}",
        "number": f"{0.7 * max(len(str(step_count)), 2):.1f}em",  # the room for a step's number
    }
    variables = " ".join(f"--{name}: {value};" for name, value in values.items())
    return f"color-scheme: {'dark' if theme.is_dark else 'light'}; {variables}"


def _poster(reels: Reels) -> str:
    """The end of the first step: it shows what the clip is about, and not the answer."""
    part, now = next(reels.programme.rests())
    # As a PNG it is three times the size, and the rest of the page has to wait for it.
    still(reels.programme.projector(part, reels.size), now).save(content := BytesIO(), "webp", lossless=True)
    return f"data:image/webp;base64,{b64encode(content.getvalue()).decode()}"
