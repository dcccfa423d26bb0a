"""What is around every lesson: the title, logo, key, notices, caption and the bar of steps."""

from dataclasses import replace

from splitviz.base.errors import InputError
from splitviz.base.plain import one_line, plain
from splitviz.lesson.film import Film
from splitviz.panels.plots.key import Key
from splitviz.stage.artwork import Artwork
from splitviz.stage.colour import mix
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import CAPTION, SMALL, TITLE
from splitviz.story import Moment

_LEAST_WIDTH, _LEAST_HEIGHT, _MARGIN = 1440, 1080, 64
_TITLE_MIDDLE, _TITLE_LINE, _MOST_TITLE_LINES = 62, 44, 2
_BODY_TOP, _UNTITLED_BODY_TOP = 116, 44
_NOTICE_LINE, _NOTICE_RISE = 34, 28
_CAPTION_LINE, _OVER_CAPTION, _UNDER_CAPTION, _MOST_CAPTION_LINES = 48, 22, 30, 4
_STEP_BAR, _STEP_GAP = 10, 6
_LOGO_WIDTH, _LOGO_HEIGHT, _LOGO_MIDDLE, _BESIDE_LOGO, _UNDER_LOGO = 260, 72, 58, 40, 10


def page_size(pixels: tuple[int, int]) -> tuple[float, float]:
    """The page in units: 1080 high down to 4:3, then 1440 wide and as tall as it takes."""
    scale = min(pixels[0] / _LEAST_WIDTH, pixels[1] / _LEAST_HEIGHT)
    return pixels[0] / scale, pixels[1] / scale


def _notice_lines(film: Film, room: float) -> list[str]:
    """Notices share a line where they fit on it whole."""
    type, lines = film.typeface, list[str]()
    for notice in film.scene.notices():
        notice = one_line(plain(type.write(notice)))
        if lines and type.width(f"{lines[-1]} {notice}", SMALL) <= room:
            lines[-1] += f" {notice}"
        else:
            lines += type.wrap(notice, room, SMALL)
    return lines


def _logo_box(logo: Artwork, room: Box) -> Box:
    """The top right corner. It is the same in every frame of a lecture, with a title or without."""
    box = logo.within(Box.around(0, _LOGO_MIDDLE, _LOGO_WIDTH, _LOGO_HEIGHT))
    return box._replace(left=room.right - box.width, right=room.right)


class Surround:
    def __init__(self, film: Film, size: tuple[float, float]) -> None:
        """Room is kept for every caption, playing or not, so that a part of a clip matches the whole."""
        type, self._frame = film.typeface, Box(0, 0, *size)
        self._playing = {span.name for span in film.script.spans}
        room = self._frame.inset(_MARGIN, 0)
        self._logo = (logo, _logo_box(logo, room)) if (logo := film.look.logo) else None
        # What the logo leaves of the top line, which is the title's, or else that of the notices or the key.
        top_line = room._replace(right=self._logo[1].left - _BESIDE_LOGO) if self._logo else room
        next_line = room if film.title else top_line
        self._title_size = TITLE if type.width(film.title, TITLE, True) <= top_line.width else CAPTION
        self._title = type.wrap(film.title, top_line.width, self._title_size, True)
        if len(self._title) > _MOST_TITLE_LINES:
            raise InputError("The title needs more than two lines. Shorten it.")
        self._notices = _notice_lines(film, next_line.width)
        captioned = film.script.steps if film.presentation.captions else ()
        self._captions = {step.name: type.wrap(step.caption, room.width, CAPTION) for step in captioned}
        for name, lines in self._captions.items():
            if len(lines) > _MOST_CAPTION_LINES:
                raise InputError(
                    f"The caption of the step {name!r} needs {len(lines)} lines, "
                    f"and {_MOST_CAPTION_LINES} fit. Shorten it."
                )
        bottom = room.bottom - _UNDER_CAPTION
        lines_high = _CAPTION_LINE * max(map(len, self._captions.values()), default=0)
        self._caption_box = room._replace(top=bottom - lines_high, bottom=bottom)
        top = (_BODY_TOP if film.title else _UNTITLED_BODY_TOP) + _NOTICE_LINE * len(self._notices)
        self._last_notice = top - _NOTICE_RISE
        page = Page(film.theme, type, room._replace(top=top, bottom=self._caption_box.top - _OVER_CAPTION))
        self._key, taken = self._place_key(film, page, top_line.right, next_line.right)
        self._key_shown = film.scene.key_shown
        if self._logo:
            taken = max(taken, self._logo[1].bottom + _UNDER_LOGO - top)
        self.page = replace(page, body=page.body.trim(top=taken))

    def _place_key(self, film: Film, page: Page, title_end: float, end: float) -> tuple[Key | None, float]:
        """At the right of the title or else of the notices, or under them. Also what it takes of the body."""
        body, type = page.body._replace(right=end), page.type
        key = film.scene.colour_key(page, body)
        if key is None:
            return None, 0
        left, by_title = body.right - key.width, title_end - key.width
        is_past_title = (
            body.left + type.widest(self._title, self._title_size, True) + Space.GUTTER <= by_title
        )
        is_past_notices = body.left + type.widest(self._notices, SMALL) + Space.GUTTER <= left
        if film.title and is_past_title and not key.is_wrapped:
            left, top = by_title, _TITLE_MIDDLE - key.height / 2
        elif self._notices and is_past_notices and not key.is_wrapped:
            top = self._last_notice - _NOTICE_LINE / 2
        else:
            left, top = body.left, body.top
        taken = max(top + key.height - body.top, 0)
        # The box keeps its width, so that the key is laid out as it was measured.
        return film.scene.colour_key(page, Box(left, top, left + body.width, body.bottom)), taken

    def draw(self, pen: Pen, now: Moment) -> None:
        pen.lines(
            self._title, _MARGIN, _TITLE_MIDDLE, _TITLE_LINE, size=self._title_size, bold=True, role="title"
        )
        if self._logo:
            logo, box = self._logo
            pen.artwork(box, logo, "logo")
        for row, line in enumerate(reversed(self._notices)):
            y = self._last_notice - _NOTICE_LINE * row
            pen.text(line, _MARGIN, y, SMALL, pen.theme.quiet, role="notice")
        if self._key:
            self._key.draw(pen.fade(self._key_shown(now)), "key")
        for step in now.timeline.steps[max(now.index - 1, 0) : now.index + 1]:
            if step.name in self._playing:
                lines, shown = self._captions.get(step.name, []), pen.fade(now.during(step.name))
                shown.lines(lines, _MARGIN, self._caption_box.y, _CAPTION_LINE, size=CAPTION, role="caption")
        self._step_bar(pen, now)

    def _step_bar(self, pen: Pen, now: Moment) -> None:
        steps = now.timeline.steps
        if len(steps) > 1:
            strip = self._frame._replace(top=self._frame.bottom - _STEP_BAR)
            for step, box in zip(steps, strip.equal_columns(len(steps), _STEP_GAP), strict=True):
                pen.rect(box, mix(pen.theme.rule, pen.theme.quiet, now.changed(step.name)))
