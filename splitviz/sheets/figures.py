"""A worksheet's figures as SVG, drawn by the stage that draws every frame."""

import re
from io import StringIO

from splitviz.lesson.by_hand import FIGURE_WIDTH, Figure
from splitviz.lesson.data_scene import DataScene
from splitviz.sheets.document import Drawing
from splitviz.stage.geometry import Box
from splitviz.stage.marks import Mark
from splitviz.stage.pen import Page, Pen
from splitviz.stage.settings import own_settings
from splitviz.stage.stage import DPI, Stage
from splitviz.stage.theme import Theme
from splitviz.stage.typeface import Typeface
from splitviz.text.language import Language
from splitviz.text.shorten import Names

_TEXT_INCHES = 17 / 2.54  # so that a figure beside a Markdown file has the size that it has in the PDF
# Matplotlib repeats each label in a comment, and names an outside file that no reader needs.
_UNSEEN = re.compile(r"<!--.*?-->|<!DOCTYPE.*?>|<metadata>.*?</metadata>", re.DOTALL)


class Easel:
    """Draws one lesson's figures."""

    def __init__(self, scene: DataScene, language: Language, theme: Theme, font: str | None) -> None:
        self._theme = theme
        self._type = Typeface(font, language, scene.names(), (), Names(scene.name_groups()))

    def drawing(self, figure: Figure, is_solved: bool) -> Drawing:
        width, height = figure.size
        marks: list[Mark] = []
        figure.draw(Pen(Page(self._theme, self._type, Box(0, 0, width, height)), marks), is_solved)
        scale = _TEXT_INCHES * DPI / FIGURE_WIDTH
        pixels = round(width * scale), round(height * scale)
        stage = Stage(pixels, scale, self._theme.background, self._type.families, cached=False)
        stage.show(marks)
        with own_settings():
            stage.figure.savefig(svg := StringIO(), format="svg", metadata={"Date": None})
        size = width / FIGURE_WIDTH, height / FIGURE_WIDTH
        return Drawing(_UNSEEN.sub("", svg.getvalue()), self._type.write(figure.description), size)
