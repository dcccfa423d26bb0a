"""A worksheet's figures as SVG, drawn by the stage that draws every frame."""

import re
from base64 import b64encode
from io import StringIO

from splitviz.lesson.by_hand import FIGURE_WIDTH, Figure
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.style import Style
from splitviz.sheets.document import Drawing
from splitviz.stage.geometry import Box
from splitviz.stage.marks import Mark
from splitviz.stage.pen import Page, Pen
from splitviz.stage.settings import own_settings
from splitviz.stage.stage import DPI, Stage
from splitviz.stage.theme import THEMES
from splitviz.stage.typeface import Typeface
from splitviz.text.shorten import Names

_PAPER = THEMES["light"]
_TEXT_INCHES = 17 / 2.54  # so that a figure beside a Markdown file has the size that it has in the PDF
_LOGO_ROOM, _AROUND_LOGO = Box(0, 0, 340, 120), 14
# Matplotlib repeats each label in a comment, and names an outside file that no reader needs.
_UNSEEN = re.compile(r"<!--.*?-->|<!DOCTYPE.*?>|<metadata>.*?</metadata>", re.DOTALL)


class Easel:
    """Draws one lesson's figures."""

    def __init__(self, scene: DataScene, style: Style) -> None:
        # The theme's own hues, on white paper.
        self._theme = style.look.theme_for(scene.dataset.classes).on(_PAPER.background, _PAPER.text)
        self._type = Typeface(style.font, style.language, scene.names(), (), Names(scene.name_groups()))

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


def logo_drawing(style: Style) -> Drawing | None:
    """One that was made for a dark ground keeps a patch of it, or it might not show on paper."""
    logo, theme = style.look.logo, style.look.theme
    if logo is None:
        return None
    room, margin = logo.within(_LOGO_ROOM), _AROUND_LOGO if theme.is_dark else 0
    width, height = room.width + 2 * margin, room.height + 2 * margin
    inches = _TEXT_INCHES / FIGURE_WIDTH
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width * inches:g}in" height="{height * inches:g}in">'
        f'<rect width="100%" height="100%" rx="{margin}" fill="{theme.background if margin else "none"}"/>'
        f'<image x="{margin}" y="{margin}" width="{room.width:g}" height="{room.height:g}" '
        f'href="data:image/png;base64,{b64encode(logo.png()).decode()}"/></svg>\n'
    )
    return Drawing(svg, "", (width / FIGURE_WIDTH, height / FIGURE_WIDTH))
