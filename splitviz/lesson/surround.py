"""What is around every lesson: the title, any notices, the caption and the bar of steps."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from splitviz.base.errors import InputError
from splitviz.base.plain import one_line
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import CAPTION, SMALL, TITLE, Theme, mix
from splitviz.story import Moment, Step

if TYPE_CHECKING:
    from splitviz.stage.typeface import Typeface

_LEAST_WIDTH, _LEAST_HEIGHT = 1440, 1080
_MARGIN, _CAPTION_LINE, _NOTICE_LINE, _STEP_BAR = 64, 48, 34, 10
_MOST_CAPTION_LINES = 4


def page_size(pixels: tuple[int, int]) -> tuple[float, float]:
    """The page in units: 1080 high down to 4:3, then 1440 wide and as tall as it takes."""
    scale = min(pixels[0] / _LEAST_WIDTH, pixels[1] / _LEAST_HEIGHT)
    return pixels[0] / scale, pixels[1] / scale


def _notice_lines(type: "Typeface", notices: Sequence[str], room: float) -> list[str]:
    """Notices share a line where they fit on it whole."""
    lines: list[str] = []
    for notice in map(one_line, notices):
        if lines and type.width(f"{lines[-1]} {notice}", SMALL) <= room:
            lines[-1] += f" {notice}"
        else:
            lines += type.wrap(notice, room, SMALL)
    return lines


class Surround:
    def __init__(
        self,
        theme: Theme,
        type: "Typeface",
        size: tuple[float, float],
        title: str,
        notices: Sequence[str],
        captioned: Sequence[Step],
        playing: Collection[str],
    ) -> None:
        """Room is kept for every caption, playing or not, so that a part of a clip matches the whole."""
        self._frame, self._playing = Box(0, 0, *size), playing
        room = self._frame.width - 2 * _MARGIN
        self._title_size = TITLE if type.width(title, TITLE, True) <= room else CAPTION
        self._title = type.wrap(title, room, self._title_size, True)
        if len(self._title) > 2:
            raise InputError("The title needs more than two lines. Shorten it.")
        self._notices = _notice_lines(type, notices, room)
        self._captions = {step.name: type.wrap(step.caption, room, CAPTION) for step in captioned}
        for name, lines in self._captions.items():
            if len(lines) > _MOST_CAPTION_LINES:
                raise InputError(
                    f"The caption of the step {name!r} needs {len(lines)} lines, "
                    f"and {_MOST_CAPTION_LINES} fit. Shorten it."
                )
        lines_high = _CAPTION_LINE * max(map(len, self._captions.values()), default=0)
        self._caption_box = Box(_MARGIN, size[1] - 30 - lines_high, size[0] - _MARGIN, size[1] - 30)
        top = (116 if title else 44) + _NOTICE_LINE * len(self._notices)
        self.page = Page(theme, type, Box(_MARGIN, top, size[0] - _MARGIN, self._caption_box.top - 22))

    def draw(self, pen: Pen, now: Moment) -> None:
        for row, line in enumerate(self._title):
            y = 62 + 44 * (row - (len(self._title) - 1) / 2)
            pen.text(line, _MARGIN, y, self._title_size, bold=True, role="title")
        for row, line in enumerate(reversed(self._notices)):
            pen.text(
                line,
                _MARGIN,
                self.page.body.top - 28 - _NOTICE_LINE * row,
                SMALL,
                pen.theme.quiet,
                role="notice",
            )
        for step in now.timeline.steps[max(now.index - 1, 0) : now.index + 1]:
            if step.name in self._playing:
                self._caption(pen.fade(now.during(step.name)), self._captions.get(step.name, []))
        self._step_bar(pen, now)

    def _caption(self, pen: Pen, lines: Sequence[str]) -> None:
        for row, line in enumerate(lines):
            y = self._caption_box.y + _CAPTION_LINE * (row - (len(lines) - 1) / 2)
            pen.text(line, _MARGIN, y, CAPTION, role="caption")

    def _step_bar(self, pen: Pen, now: Moment) -> None:
        steps = now.timeline.steps
        if len(steps) > 1:
            strip = self._frame._replace(top=self._frame.bottom - _STEP_BAR)
            for step, box in zip(steps, strip.columns(*[1] * len(steps), gap=6), strict=True):
                pen.rect(box, mix(pen.theme.rule, pen.theme.quiet, now.changed(step.name)))
