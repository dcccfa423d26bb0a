"""The language, colours and font of a lesson on paper."""

from dataclasses import dataclass
from pathlib import Path

from splitviz.export.inputs import presentation_inputs
from splitviz.lesson.presentation import Presentation
from splitviz.sheets.options import Layout
from splitviz.stage.theme import THEMES, Theme
from splitviz.text.catalogue import read_language
from splitviz.text.language import ENGLISH, Language


@dataclass(frozen=True)
class Look:
    language: Language
    theme: Theme
    font: str | None
    inputs: list[Path]  # the files that it was read from


def look_of(layout: Layout) -> Look:
    language = ENGLISH if layout.language is None else read_language(layout.language)
    inputs = presentation_inputs(Presentation(language=layout.language, font=layout.font))
    return Look(language, THEMES["light"], layout.font, inputs)
