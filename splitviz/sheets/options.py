"""The options of a worksheet: its own, and those of a lesson that it heeds."""

from dataclasses import dataclass
from typing import Annotated, Literal

from splitviz.lesson.by_hand import ByHand
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.options import Declared, Option, declared
from splitviz.lesson.style import Style

Paper = Literal["a4", "letter"]
# A logarithm cannot be printed exactly, and the others are a worksheet's own or have no use on paper.
_UNHEEDED = ("log", "noise", "samples", "seed")
DATA_OPTIONS = tuple(name for name in declared(DataScene) if name not in _UNHEEDED)


@dataclass(frozen=True, kw_only=True)
class Practice:
    """Which tables are generated."""

    seed: Annotated[int, Option("picks the practice table", "N", "Practice", 0, 2**32 - 1)] = 0
    samples: Annotated[int | None, Option("its rows, from 6 to 14", "N", "Practice", 6, 14)] = None
    variants: Annotated[int, Option("another table for each of N groups", "N", "Practice", 1, 50)] = 1


@dataclass(frozen=True, kw_only=True)
class Layout:
    """How the pages look. None of this changes a number."""

    paper: Annotated[Paper, Option("the size of a PDF's pages", group="Page")] = "a4"
    title: Annotated[str | None, Option("replace the title", "TEXT", "Page")] = None
    language: Annotated[
        str | None, Option("de, es, zh, or a gettext catalogue of your own", "CODE|FILE.po", "Page")
    ] = None
    font: Annotated[str | None, Option("an installed font, or a font file", "NAME|FILE", "Page")] = None
    theme: Annotated[
        str | None, Option("your font, logo and class colours; the paper stays white", "FILE.toml", "Page")
    ] = None

    def style(self) -> Style:
        return Style(self.language, self.theme or None, self.font)


@dataclass(frozen=True, kw_only=True)
class Saving:
    force: Annotated[
        bool, Option("replace a file that was edited, or not written by splitviz", group="Output")
    ] = False


def lesson_options(kind: type[DataScene]) -> dict[str, Declared]:
    assert issubclass(kind, ByHand)
    heeded = {*DATA_OPTIONS, *kind.hand_options}
    return {name: option for name, option in declared(kind).items() if name in heeded}
