"""The title card that opens a lecture, and the one before each clip."""

from splitviz.base.errors import InputError
from splitviz.lesson.scene import Painter, Scene
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import CAPTION
from splitviz.story import Moment, Step

_SIZES = (96, 80, 64, 50)
_MOST_LINES, _LEADING, _INDENT, _BAR = 3, 1.22, 96, 12
_OVER_HEADING, _AFTER_NUMBER, _UNDER_HEADING, _SEGMENT = 52, 28, 48, 110


class Card(Scene):
    """It adds no word of its own, so it suits a lecture in any language."""

    question = ""

    heading: str
    lecture: str = ""  # shown small, above a clip's heading
    number: int = 0  # of the clip; 0 opens the lecture
    clips: int = 1

    def steps(self) -> list[Step]:
        return [Step("title", "{heading}", {"heading": self.heading})]

    def names(self) -> list[str]:
        return [self.heading, self.lecture]

    def painter(self, page: Page) -> Painter:
        room, theme = page.body.inset(_INDENT, 0), page.theme
        for size in _SIZES:
            if len(lines := page.type.wrap(self.heading, room.width, size, True)) <= _MOST_LINES:
                break
        else:
            raise InputError(f"The title needs more than {_MOST_LINES} lines. Shorten it.")
        block = Box.around(room.x, room.y, room.width, len(lines) * size * _LEADING)
        top, length = block.bottom + _UNDER_HEADING, min(_SEGMENT * self.clips, room.width)
        track = Box(room.left, top, room.left + length, top + _BAR)
        segments = track.equal_columns(self.clips, min(Space.M, track.width / self.clips / 4))

        def paint(pen: Pen, _: Moment) -> None:
            if self.number:
                y = block.top - _OVER_HEADING
                used = pen.text(str(self.number), room.left, y, CAPTION, theme.group(0), bold=True)
                left = room.left + used + _AFTER_NUMBER
                pen.text(self.lecture, left, y, CAPTION, theme.quiet, width=room.right - left)
            pen.lines(lines, room.left, block.y, size * _LEADING, size=size, bold=True, role="title")
            for number, segment in enumerate(segments, 1):
                waiting = theme.quiet if number < self.number else theme.rule
                pen.rect(segment, theme.group(0) if self.number in (0, number) else waiting, _BAR / 2)

        return paint
