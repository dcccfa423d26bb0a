"""The criteria as functions: impurity against a class's share, or cost against the size of an error."""

from collections.abc import Mapping

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.engine.criteria import FOR_CLASSES
from splitviz.panels.axis import Axis
from splitviz.panels.cards import card, share_bar
from splitviz.panels.plot import Plot
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import BODY, Colour
from splitviz.words.table import MEASURES, capital

_COSTS = {"squared_error": ("squared", "$e^2$"), "absolute_error": ("absolute", "$|e|$")}


def _height(criterion: str, at: Floats) -> Floats:
    if criterion in FOR_CLASSES:
        return FOR_CLASSES[criterion](2).impurity([at, 1 - at], np.ones_like(at))
    return at**2 if criterion == "squared_error" else np.abs(at)


class MeasureCurves:
    def __init__(self, page: Page, box: Box, colours: Mapping[str, Colour]) -> None:
        """`colours` are by criterion, from the lowest curve up."""
        self._colours, self._of_classes = colours, "gini" in colours
        left, right = box.columns(1, 480, gap=48)
        if self._of_classes:
            self._ends, axes = (
                (0.0, 1.0),
                (Axis("p, the share of one class", -0.035, 1.035, "percent"), Axis("impurity", 0, 1.08)),
            )
            left, self._mix = left.rows(1, 30, gap=10)
        else:
            self._ends, axes = (-3.0, 3.0), (Axis("e, the error", -3.2, 3.2), Axis("cost", 0, 9.6))
        self._plot = Plot.within(page, left.trim(top=16), *axes)
        self._cards = dict(
            zip(
                sorted(colours, key=self._peak, reverse=True),
                right.trim(top=8, bottom=8).rows(*[1] * len(colours), gap=20),
                strict=True,
            )
        )

    def _peak(self, criterion: str) -> float:
        return float(_height(criterion, np.linspace(*self._ends, 101)).mean())

    def draw(self, pen: Pen, drawn: float, cursor: float) -> None:
        """The curves as far as `drawn`, read off at `cursor`; both run from 0 to 1."""
        if not pen:
            return
        plot, (low, high) = self._plot, self._ends
        at, along = (
            np.array([round(low + (high - low) * cursor, 2)]),
            np.linspace(low, high, 201)[: round(200 * drawn) + 1],
        )
        plot.draw(pen)
        pen.line(
            [(plot.x_at(at[0]), plot.area.top), (plot.x_at(at[0]), plot.area.bottom)],
            pen.theme.quiet,
            2,
            dashed=True,
        )
        for criterion, colour in self._colours.items():
            pen.line(plot.points(along, _height(criterion, along)), colour, 6, role=criterion)
            pen.dots(plot.points(at, value := _height(criterion, at)), colour, 22)
            name, formula = _COSTS.get(criterion) or (
                MEASURES[criterion].name,
                f"${MEASURES[criterion].formula}$",
            )
            top, bottom = card(pen, self._cards[criterion], capital(name), colour=colour).rows(1, 1, gap=0)
            pen.formula(formula, top.x, top.y, 42, align="center")
            where = f"at p = {at[0]:.0%}" if self._of_classes else f"at e = {at[0]:z.2f}".replace("-", "−")
            pen.text(where, bottom.left, bottom.y, BODY, pen.theme.quiet)
            pen.text(f"{value[0]:.3f}", bottom.right, bottom.y, 42, colour, bold=True, align="right")
            self._label(pen.fade(min(max(10 * drawn - 9, 0), 1)), criterion, name, colour)
        if self._of_classes:
            share_bar(pen, self._mix._replace(left=plot.x_at(0), right=plot.x_at(1)), [at[0], 1 - at[0]])

    def _label(self, pen: Pen, criterion: str, name: str, colour: Colour) -> None:
        at = {
            "entropy": 0.5,
            "gini": 0.5,
            "misclassification": 0.5,
            "squared_error": 2.6,
            "absolute_error": 2.6,
        }[criterion]
        x, y = self._plot.points([at], _height(criterion, np.array([at])))[0]
        across, down = {
            "misclassification": (0, 110),
            "squared_error": (-110, 0),
            "absolute_error": (-10, 60),
        }.get(criterion, (0, -30))
        pen.text(name, x + across, y + down, BODY, colour, bold=True, align="center")
