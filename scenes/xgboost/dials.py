"""lambda and gamma as a slider each, and all that follows from where they stand."""

from dataclasses import dataclass

import numpy as np

from splitviz.engine import Node
from splitviz.panels.cards.card import PAD, card
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import RESULT
from splitviz.story import Moment, arrived_at, between, smooth, stepwise
from splitviz.text.messages import notation

from .figures import as_typed
from .lesson import Lesson
from .terms import SWAPPED

DIALS_HEIGHT = 84
_REWOUND = 0.15  # the share of gamma's step in which lambda goes back
_FALLING = 1.6  # stops of gamma that a branch takes to fall
_KNOB, _NOTCH = 30, 12


@dataclass(frozen=True)
class Setting:
    """Places among the stops of lambda and of gamma. Figures are always those of the last stop reached."""

    lesson: Lesson
    lambda_place: float
    lambda_stop: int
    gamma_place: float
    swapped: float

    @classmethod
    def at(cls, lesson: Lesson, now: Moment) -> "Setting":
        last = len(lesson.lambdas) - 1
        place = stepwise(now.progress("lambda"), last)
        stop = arrived_at(place)
        if rewound := now.eased("gamma", 0, _REWOUND):
            place = last * (1 - rewound)
            stop = arrived_at(place, rewinding=True)
        gamma_place = now.progress("gamma", SWAPPED) * (len(lesson.gammas) - 1 + _FALLING)
        return cls(lesson, place, stop, gamma_place, now.progress("gamma", _REWOUND, SWAPPED))

    @property
    def reg_lambda(self) -> float:
        return self.lesson.lambdas[self.lambda_stop]

    @property
    def gamma(self) -> float:
        return self.lesson.gammas[min(arrived_at(self.gamma_place), len(self.lesson.gammas) - 1)]

    def fallen(self, node: Node) -> float:
        """From 0 to 1, starting when the gamma on show first prunes it."""
        stop = self.lesson.falls_at.get(node.id)
        return 0.0 if stop is None else smooth(between(self.gamma_place, stop, stop + _FALLING))


class Dials:
    def __init__(self, page: Page, box: Box, lesson: Lesson) -> None:
        self._box = box
        self._lambda = _Slider(page, box.inset(PAD, 0), "λ", lesson.lambdas)
        self._gamma = _Slider(page, box.inset(PAD, 0), "γ", lesson.gammas)

    def draw(self, pen: Pen, setting: Setting) -> None:
        card(pen, self._box)
        self._lambda.draw(
            pen.fade(1 - between(setting.swapped, 0.2, 0.6)), setting.reg_lambda, setting.lambda_place
        )
        self._gamma.draw(pen.fade(between(setting.swapped, 0.6, 1)), setting.gamma, setting.gamma_place)

    def offer_handle(self, pen: Pen, now: Moment, setting: Setting) -> None:
        if not now.reached("gamma"):
            off = setting.lambda_place - setting.lambda_stop
            self._lambda.offer_handle(pen, setting.reg_lambda, setting.lambda_place, off)
        elif setting.swapped == 1:  # a branch takes time to fall, so a value's last frame is its truest
            self._gamma.offer_handle(pen, setting.gamma, setting.gamma_place, 1 - now.progress("gamma"))


class _Slider:
    def __init__(self, page: Page, box: Box, name: str, stops: list[float]) -> None:
        self._box = box
        self._readings = {stop: notation("{} = {}", name, as_typed(stop)) for stop in stops}
        left = box.left + page.type.widest(self._readings.values(), RESULT, True) + Space.GUTTER
        self._xs = np.linspace(left, box.right - _KNOB / 2, len(stops))

    def draw(self, pen: Pen, value: float, place: float) -> None:
        theme, xs, y = pen.theme, self._xs, self._box.y
        knob = self._knob(place)
        pen.text(self._readings[value], self._box.left, y, RESULT, bold=True, role="dial")
        pen.line([(xs[0], y), (xs[-1], y)], theme.rule, Stroke.HEAVY)
        pen.dots([(x, y) for x in xs], theme.quiet, _NOTCH, edge=theme.quiet, edge_width=0)
        pen.line([(xs[0], y), (knob, y)], theme.text, Stroke.HEAVY)
        pen.dots((knob, y), theme.text, _KNOB)

    def offer_handle(self, pen: Pen, value: float, place: float, off: float) -> None:
        pen.handle(self._knob(place), self._box.y, self._readings[value], off)

    def _knob(self, place: float) -> float:
        return float(np.interp(place, range(len(self._xs)), self._xs))
