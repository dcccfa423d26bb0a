"""The options that say which files a clip becomes."""

from dataclasses import dataclass
from typing import Annotated

from splitviz.base.errors import InputError
from splitviz.lesson.options import Option

FORMATS = (".mp4", ".gif", ".pptx", ".html", ".pdf", ".png", ".svg")
VIDEOS = (".mp4", ".pptx", ".html")  # and only these have sound
STILLS = (".png", ".svg")
SUITS = {
    "at": STILLS,
    "each_step": STILLS,
    "subtitles": (".mp4",),
    "loop": (".gif",),
    "transparent": (*STILLS, ".pdf"),
    "template": (".pptx",),
    "layout": (".pptx",),
    "questions": (".html",),
}


@dataclass(frozen=True, kw_only=True)
class Delivery:
    at: Annotated[
        float | None, Option("a still of this moment, not of the last frame", "SECONDS", "Output", 0)
    ] = None
    each_step: Annotated[bool, Option("a numbered still for each step", group="Output")] = False
    subtitles: Annotated[bool, Option("also write WebVTT beside an mp4", group="Output")] = False
    loop: Annotated[bool, Option("a GIF plays once", group="Output")] = True
    transparent: Annotated[bool, Option("no background in a png, svg or pdf", group="Output")] = False
    template: Annotated[str | None, Option("build the deck on your own .pptx or .potx", "FILE", "Output")] = (
        None
    )
    layout: Annotated[str | None, Option("the template's layout to use", "NAME", "Output")] = None
    questions: Annotated[bool, Option("the page asks before it shows an answer", group="Output")] = False
    jobs: Annotated[
        int | None, Option("processes that make video (default: one a core, up to 8)", "N", "Output", 1, 64)
    ] = None
    force: Annotated[
        bool, Option("replace a file that was edited, or not written by splitviz", group="Output")
    ] = False


def check_audible(kinds: set[str]) -> None:
    if not kinds.intersection(VIDEOS):
        raise InputError(
            f"A {' or '.join(sorted(kinds))} file has no sound. "
            f"Name an {' or '.join(VIDEOS)} file too, or leave out --narrate and --recordings."
        )
