"""A clip in a window, with pause, step and a slider."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.widgets import Button, Slider

from splitviz.base.errors import SplitvizError
from splitviz.base.limits import MIN_SIZE
from splitviz.cli.status import status_line
from splitviz.export.blit import Blitter
from splitviz.lesson.film import Film
from splitviz.lesson.projector import Projector
from splitviz.stage.settings import own_settings
from splitviz.story import Moment, Timeline

_SIZE, _DPI = (1120, 630), 100
_BAR, _BUTTON, _GAP, _READOUT = 0.56, 0.8, 0.12, 2.1  # inches
_NO_WINDOW = (
    "Cannot open a window: there is no display, or Python has no Tk or Qt. "
    "Render with -o x.html instead, and step through it in a browser."
)


class Playhead:
    """Where the clip is. It follows the clock, so a slow machine drops frames and keeps the pace."""

    def __init__(self, timeline: Timeline, clock: Callable[[], float] = time.monotonic) -> None:
        self._timeline, self._clock = timeline, clock
        self._from, self._until, self._since = 0.0, 0.0, clock()

    @property
    def seconds(self) -> float:
        return min(self._from + self._clock() - self._since, self._until)

    @property
    def playing(self) -> bool:
        return self.seconds < self._until

    @property
    def moment(self) -> Moment:
        """The time at which two steps meet belongs to the earlier, whose conclusion it shows."""
        seconds = self.seconds
        ended = [span.name for span in self._timeline.spans if span.end == seconds]
        return self._timeline.end_of(ended[0]) if ended else self._timeline.at(seconds)

    def seek(self, seconds: float, until: float | None = None) -> None:
        self._from, self._until, self._since = seconds, seconds if until is None else until, self._clock()

    def toggle(self) -> None:
        seconds, end = self.seconds, self._timeline.duration
        self.seek(seconds if seconds < end else 0.0, None if self.playing else end)

    def next(self) -> None:
        """Finish what is moving, or else play the next step and rest at its end."""
        now, spans = self.moment, self._timeline.spans
        at = [span.name for span in spans].index(now.step)
        if now != self._timeline.end_of(now.step):
            self.seek(spans[at].end if self.playing else self.seconds, spans[at].end)
        else:
            self.seek(spans[at].end, spans[min(at + 1, len(spans) - 1)].end)

    def previous(self) -> None:
        step = self.moment.step
        self.seek(next(span.start for span in self._timeline.spans if span.name == step))


class Screen(Artist):
    """The clip, laid out afresh for whatever room the window has above its controls."""

    def __init__(self, film: Film, figure: Figure) -> None:
        super().__init__()
        self._film, self._window = film, figure
        self._shape = film.presentation.pixels(_SIZE)
        self._blitter = Blitter(Projector(film, self._shape))

    def show(self, now: Moment) -> None:
        room = np.subtract(self._window.bbox.size, (0, _BAR * self._window.dpi))
        scale = max(min(room / self._shape), MIN_SIZE[0] / self._shape[0])
        width, height = (round(side * scale) for side in self._shape)
        if self._blitter.pixels.shape[:2] != (height, width):
            self._blitter = Blitter(Projector(self._film, (width, height)))
        self._blitter.draw(now)

    def draw(self, renderer: RendererBase) -> None:
        pixels, window = self._blitter.pixels, self._window.bbox
        left, bottom = window.width - pixels.shape[1], window.height + _BAR * self._window.dpi - len(pixels)
        renderer.draw_image(renderer.new_gc(), left // 2, bottom // 2, pixels[::-1])


class Controls:
    def __init__(self, film: Film, figure: Figure, playhead: Playhead) -> None:
        self._figure, self._playhead, theme = figure, playhead, film.theme
        self._buttons = []
        for label, action in (
            ("◀ Back", playhead.previous),
            ("Pause", playhead.toggle),
            ("Next ▶", playhead.next),
        ):
            button = Button(figure.add_axes((0, 0, 1, 1)), label, None, theme.card, theme.rule, useblit=False)
            button.label.set_color(theme.text)
            button.ax.spines[:].set_color(theme.rule)
            button.on_clicked(lambda _, action=action: action())  # type: ignore[misc]
            self._buttons.append(button)
        self._slider = Slider(
            figure.add_axes((0, 0, 1, 1)),
            "",
            0,
            film.timeline.duration,
            initcolor="none",
            track_color=theme.rule,
            color=theme.group(0),
        )
        self._slider.valtext.set(color=theme.text, parse_math=False)
        self._slider.ax.vlines(
            [span.start for span in film.timeline.spans[1:]], 0, 1, theme.background, lw=3, zorder=1.5
        )
        self._slider.on_changed(playhead.seek)
        self._slider.drawon = False

    def show(self, now: Moment) -> None:
        width, height = self._figure.get_size_inches()
        lefts = [_GAP + index * (_BUTTON + _GAP) for index in range(4)]
        lengths = [_BUTTON] * 3 + [max(width - lefts[-1] - _READOUT, _GAP)]
        for widget, left, length in zip([*self._buttons, self._slider], lefts, lengths, strict=True):
            widget.ax.set_position((left / width, _GAP / height, length / width, (_BAR - 2 * _GAP) / height))
        self._buttons[1].label.set_text("Pause" if self._playhead.playing else "Play")
        self._slider.eventson = False
        self._slider.set_val(self._playhead.seconds)
        self._slider.eventson = True
        self._slider.valtext.set_text(f"{self._slider.val:.1f} s   {now.step}")


class Window:
    def __init__(self, film: Film) -> None:
        self.figure, self.playhead = _open(film), Playhead(film.timeline)
        self._screen = Screen(film, self.figure)
        self.figure.add_artist(self._screen)
        self._controls = Controls(film, self.figure, self.playhead)
        head, end = self.playhead, film.timeline.duration
        self._keys: dict[str, Callable[[], None]] = {
            **dict.fromkeys(("right", "down", "pagedown"), head.next),
            **dict.fromkeys(("left", "up", "pageup"), head.previous),
            " ": head.toggle,
            "home": lambda: head.seek(0.0),
            "end": lambda: head.seek(end),
        }
        self.failure: BaseException | None = None
        self.figure.canvas.mpl_connect("key_press_event", self._press)
        self.animation = FuncAnimation(
            self.figure,
            self._frame,
            init_func=list,
            interval=1000 / film.presentation.frame_rate(),
            cache_frame_data=False,
        )
        for event in ("key_press", "button_press", "button_release", "motion_notify", "resize"):
            self.figure.canvas.mpl_connect(f"{event}_event", lambda _: self.animation.resume())  # type: ignore[call-overload]
        head.toggle()

    def _press(self, event: Any) -> None:
        if action := self._keys.get(event.key):
            action()

    def _frame(self, _: int) -> list[Artist]:
        # A window's event loop would print an exception and carry on, so `show` raises it afterwards.
        playing = self.playhead.playing
        try:
            self._screen.show(now := self.playhead.moment)
            self._controls.show(now)
        except Exception as error:
            self.failure = self.failure or error
        if not playing:
            self.animation.pause()  # until the next key, click or resize
        return [self._screen]


def _open(film: Film) -> Figure:
    width, height = film.presentation.pixels(_SIZE)
    try:
        figure = plt.figure(
            f"{film.title} – splitviz",
            (width / _DPI, height / _DPI + _BAR),
            _DPI,
            facecolor=film.theme.background,
        )
    except ImportError as error:
        raise SplitvizError(_NO_WINDOW) from error
    if not figure.canvas.required_interactive_framework:
        plt.close(figure)
        raise SplitvizError(_NO_WINDOW)
    return figure


@contextmanager
def _interrupts_noted(window: Window) -> Iterator[None]:
    def note(*_: object) -> None:
        window.failure = KeyboardInterrupt()

    usual = {number: signal.signal(number, note) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def show(film: Film) -> None:
    """Returns when the window is closed."""
    with own_settings(), plt.rc_context({"toolbar": "none"}):
        with status_line("laying out"):
            window = Window(film)
        with _interrupts_noted(window):
            window.figure.show()
            while plt.get_fignums() and not window.failure:
                window.figure.canvas.start_event_loop(0.2)
        plt.close(window.figure)
    if window.failure:
        raise window.failure
