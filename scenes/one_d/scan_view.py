"""One feature's points above its score curve, on one x axis, with a threshold through both."""

from collections.abc import Sequence
from dataclasses import dataclass

from splitviz.panels.cards.card import PILL_HEIGHT, pill, pill_width
from splitviz.panels.cards.rules import draw_over_cut, fit_rule
from splitviz.panels.plots.plot import X_MARGIN, Plot, y_margin
from splitviz.panels.plots.scatter import Framing, Scatter
from splitviz.panels.plots.score_curve import ScoreCurve, score_axis
from splitviz.panels.plots.sides import draw_threshold
from splitviz.panels.plots.table_axes import feature_axis, target_axis
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box, spread
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY
from splitviz.words.rules import Rule

from .leaf_labels import ROOM_UNDER
from .lesson import Lesson
from .sorting import key_axis
from .terms import Terms

_BAND = 52  # above the points, for labels
_SCORE_SHARE, _RULE_SHARE, _BASELINE_LABEL = 0.31, 0.55, 42


@dataclass(frozen=True)
class Flag:
    """A named threshold."""

    name: str
    threshold: float
    colour: Colour | None = None
    dashed: bool = True


class ScanView:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._page = page
        scan, words, height = lesson.scan, terms.words, box.height - _BAND - ROOM_UNDER - X_MARGIN
        score_height, scores = _SCORE_SHARE * height, [scan.scores.min(), scan.scores.max()]
        if lesson.is_weighted:  # so the score with no split has a place on the same axis
            headroom = _BASELINE_LABEL / (score_height - _BASELINE_LABEL)
            axis = score_axis(terms.score_name, [*scores, lesson.root.impurity], headroom)
        else:
            axis = score_axis(terms.score_name, scores)
        margin = max(
            y_margin(page, axis, score_height),
            y_margin(page, target_axis(page.theme, words), height - score_height),
            y_margin(page, key_axis(lesson, words), score_height) if lesson.is_text else 0,
        )
        upper = box.trim(top=_BAND, bottom=score_height + ROOM_UNDER)
        across = feature_axis(lesson.dataset, 0, lesson.lineup.order)
        if not lesson.is_grid:  # whose cuts fall anywhere, and so would seem to part the rows of one value
            across = across.drawn_apart(lesson.dataset.x[:, 0])
        self._scatter = Scatter(page, upper, words, [0], framing=Framing(across, margin=margin))
        self.scores = Plot.within(
            page, box._replace(top=box.bottom - X_MARGIN - score_height), self._scatter.plot.x, axis, margin
        )
        self._tall = self._scatter.refitted(self._scatter.plot.area._replace(bottom=self.scores.area.bottom))
        self.curve = ScoreCurve(self.scores, scan, stepped=not lesson.hops)
        self.band = self._scatter.plot.area._replace(top=box.top, bottom=box.top + PILL_HEIGHT)

    def scatter(self, room_made: float = 1.0) -> Scatter:
        """The points start at full height, and ease up to make room for the curve."""
        return self._tall.toward(self._scatter, room_made)

    def place(self, threshold: float) -> float:
        """Where a cut's line stands."""
        return self.scores.x_at(self.scores.x.cut_place(threshold))

    def draw_line(self, pen: Pen, x: float) -> None:
        draw_threshold(pen, x, self._scatter.plot.area, self.scores.area)

    def rule_label(self, rule: Rule) -> str:
        return fit_rule(self._page, rule, _RULE_SHARE * self.band.width, BODY)

    def draw_rule(self, pen: Pen, rule: Rule, x: float) -> None:
        draw_over_cut(pen, self.rule_label(rule), x, self.band.y + Space.XS, self.band, "threshold-label")

    def draw_flags(self, pen: Pen, flags: Sequence[Flag], area: Box) -> None:
        """Lines through the `area`, each under its name. Names that would collide step aside."""
        if not pen:
            return
        homes = [self.place(flag.threshold) for flag in flags]
        widths = [pill_width(pen.page, flag.name) for flag in flags]
        places = spread(homes, [width + Space.S for width in widths], self.band.left, self.band.right)
        for flag, home, x, width in zip(flags, homes, places, widths, strict=True):
            colour = flag.colour or pen.theme.text
            if flag.dashed:
                pen.line(
                    [(home, area.top), (home, area.bottom)], colour, dashed=True, role=f"flag-{flag.name}"
                )
            pen.line([(x, self.band.bottom), (home, area.top)], colour, Stroke.THIN)
            pill(pen, Box.around(x, self.band.y, width, PILL_HEIGHT), flag.name, colour)
