"""One feature's points above its score curve, on one x axis, with a threshold through both."""

from collections.abc import Sequence
from dataclasses import dataclass

from splitviz.engine import Candidate
from splitviz.panels.cards.card import PILL_HEIGHT, PILL_PAD, pill, pill_width
from splitviz.panels.cards.rules import fit_rule
from splitviz.panels.plots.plot import X_MARGIN, Plot, y_margin
from splitviz.panels.plots.scatter import Framing, Scatter, feature_axis, target_axis
from splitviz.panels.plots.score_curve import ScoreCurve, score_axis
from splitviz.panels.plots.sides import side_style
from splitviz.stage.geometry import Box, Point, spread
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, SMALL, Colour
from splitviz.story import lerp
from splitviz.text.messages import message
from splitviz.words.rules import Rule

from .lesson import Lesson
from .sorting import key_axis
from .terms import Terms

_BAND, _BETWEEN = 52, 34  # above the points, for labels; between the two plots
_SCORE_SHARE, _RULE_SHARE, _BASELINE_LABEL = 0.31, 0.55, 42
_LEAF_LABEL_HEIGHT, _NARROWEST_CLASS, _WIDEST_CLASS, _BESIDE_CLASS = 76, 150, 280, 40
_LEAF_NAMES = message("left leaf"), message("right leaf")


@dataclass(frozen=True)
class Flag:
    """A named threshold."""

    name: str
    threshold: float
    colour: Colour | None = None
    dashed: bool = True


@dataclass(frozen=True)
class LeafLabel:
    box: Box
    name: str
    prediction: str
    colour: Colour
    anchor: Point

    def draw(self, pen: Pen) -> None:
        pen.line([self.anchor, (self.box.x, self.box.y)], self.colour, Stroke.LIGHT)
        pill(pen, self.box, self.prediction, self.colour, "leaf-label", over=self.name)


class ScanView:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._page, self._words = page, terms.words
        scan, words, height = lesson.scan, terms.words, box.height - _BAND - _BETWEEN - X_MARGIN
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
        upper = box.trim(top=_BAND, bottom=score_height + _BETWEEN)
        across = feature_axis(lesson.dataset, 0, lesson.lineup.order)
        self._scatter = Scatter(page, upper, words, [0], framing=Framing(across, margin=margin))
        self.scores = Plot.within(
            page, box._replace(top=box.bottom - X_MARGIN - score_height), self._scatter.plot.x, axis, margin
        )
        self.curve = ScoreCurve(self.scores, scan, stepped=not lesson.hops)
        self.band = self._scatter.plot.area._replace(top=box.top, bottom=box.top + PILL_HEIGHT)

    def scatter(self, room_made: float = 1.0) -> Scatter:
        """The points start at full height, and ease up to make room for the curve."""
        area = self._scatter.plot.area
        return self._scatter.stretched(
            area._replace(bottom=lerp(self.scores.area.bottom, area.bottom, room_made))
        )

    def draw_line(self, pen: Pen, x: float, colour: Colour | None = None) -> None:
        for area, role in ((self._scatter.plot.area, "threshold"), (self.scores.area, "threshold-below")):
            pen.line([(x, area.top), (x, area.bottom)], colour or pen.theme.text, Stroke.STRONG, role=role)

    def rule_label(self, rule: Rule) -> tuple[str, float]:
        text = fit_rule(self._page, rule, _RULE_SHARE * self.band.width, BODY)
        return text, self._page.type.width(text, BODY, True)

    def draw_rule(self, pen: Pen, rule: Rule, x: float, colour: Colour | None = None) -> None:
        text, width = self.rule_label(rule)
        x = Box.around(x, self.band.y, width, 1).moved_into(self.band).x
        pen.text(
            text, x, self.band.y + Space.XS, BODY, colour, bold=True, align="center", role="threshold-label"
        )

    def draw_flags(self, pen: Pen, flags: Sequence[Flag], areas: Sequence[Box]) -> None:
        """Lines through the `areas`, each under its name. Names that would collide step aside."""
        if not pen:
            return
        homes = [self.scores.x_at(flag.threshold) for flag in flags]
        widths = [pill_width(pen.page, flag.name) for flag in flags]
        places = spread(homes, [width + Space.S for width in widths], self.band.left, self.band.right)
        for flag, home, x, width in zip(flags, homes, places, widths, strict=True):
            colour = flag.colour or pen.theme.text
            for area in areas if flag.dashed else ():
                pen.line(
                    [(home, area.top), (home, area.bottom)], colour, dashed=True, role=f"flag-{flag.name}"
                )
            pen.line([(x, self.band.bottom), (home, areas[0].top)], colour, Stroke.THIN)
            pill(pen, Box.around(x, self.band.y, width, PILL_HEIGHT), flag.name, colour)

    def leaf_labels(self, split: Candidate, avoid: Sequence[Box]) -> list[LeafLabel]:
        """A label for each side's prediction, near it and clear of the points."""
        view, type, labels = self._scatter, self._page.type, []
        area, line = view.plot.area, view.plot.x_at(split.threshold)
        taken = list(avoid)
        for side, group in enumerate((split.left, split.right)):
            region = (area._replace(left=line) if side else area._replace(right=line)).inset(Space.S, 0)
            name, text = _LEAF_NAMES[side], self._words.with_unit(group)
            level = view.plot.y_at(group.prediction)
            if group.counts:  # in another class's lane it would mislead
                region = Box.around(region.x, level, region.width, area.height / len(group.counts))
                text = type.fit(
                    text, min(max(region.width - _BESIDE_CLASS, _NARROWEST_CLASS), _WIDEST_CLASS), SMALL, True
                )
            width = max(type.width(name, SMALL), type.width(text, SMALL, True)) + 2 * PILL_PAD
            box = view.clear_spot(region, width, _LEAF_LABEL_HEIGHT, taken, (line, level))
            if box := box or view.clear_spot(
                region._replace(top=area.top, bottom=area.bottom), width, _LEAF_LABEL_HEIGHT, taken
            ):
                taken.append(box.inset(-Space.XS))
                colour = side_style(view.theme, side, group)[0] or view.colour(group)
                labels.append(
                    LeafLabel(box, name, text, colour, (min(max(box.x, region.left), region.right), level))
                )
        return labels
