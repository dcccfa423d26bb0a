"""The options that say which files a clip becomes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from splitviz.base.errors import InputError
from splitviz.lesson.options import Option, declared

FORMATS = (".mp4", ".gif", ".pptx", ".html", ".pdf", ".png", ".svg")
VIDEOS = (".mp4", ".pptx", ".html")  # and only these have sound
STILLS = (".png", ".svg")
_SUITS = {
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

    def check(self, paths: Sequence[Path]) -> None:
        """What can be refused before there is a lesson."""
        for path in paths:
            if path.suffix.lower() not in FORMATS:
                raise InputError(
                    f"Cannot tell what to write from the name {path}. End it in {', '.join(FORMATS)}."
                )
        kinds = {path.suffix.lower() for path in paths}
        for name, suited in _SUITS.items():
            option = declared(Delivery)[name]
            if getattr(self, name) != option.default and not kinds.intersection(suited):
                named = " and ".join(filter(None, [", ".join(suited[:-1]), suited[-1]]))
                raise InputError(
                    f"{option.flag} applies only to {named} files. Name one with -o, or drop it."
                )
        if self.layout is not None and self.template is None:
            raise InputError("--layout chooses among a template's layouts, so it needs --template.")
        if self.at is not None and self.each_step:
            raise InputError(
                "--at picks one moment, and --each-step the end of every step. Choose one of them."
            )


def check_audible(kinds: set[str]) -> None:
    if not kinds.intersection(VIDEOS):
        raise InputError(
            f"A {' or '.join(sorted(kinds))} file has no sound. "
            f"Name an {' or '.join(VIDEOS)} file too, or leave out --narrate and --recordings."
        )
