"""One sweep scored by several criteria: a strip for each curve, with a card beside or over it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from splitviz.engine import Scan
from splitviz.panels.cards.card import card
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.plot import Plot
from splitviz.panels.plots.score_curve import ScoreCurve, star
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import FIGURE, HEADING, SMALL
from splitviz.text.messages import capital, message, message_in
from splitviz.text.numbers import Digits, lowest_two
from splitviz.words.measures import MEASURES

_MOST_LABELLED, _MOST_STARS = 4, 12
_FEWEST_UNDOTTED = 60
_FOOT_ROOM, _HEADROOM_FOR_LABELS, _ROOM_FOR_TWO_LINES = 22, 44, 70
_LABEL_ASIDE, _LABEL_RISE, _LABEL_CLEARANCE = 14, 28, 30


def score_digits(scan: Scan) -> Digits:
    return Digits.of(float(scan.scores.max()), least=2).telling_apart(lowest_two(scan.scores), most_added=2)


class ScoreRows:
    def __init__(
        self,
        above: Plot,
        strips: Sequence[Box],
        cards: Sequence[Box],
        scans: Mapping[str, Scan],
        colours: Mapping[str, Colour],
    ) -> None:
        """Each curve has its own scale, since only the place of its lowest point matters."""
        self._rows = []
        for (name, scan), strip, box in zip(scans.items(), strips, cards, strict=True):
            low, high = float(scan.scores.min()), float(scan.scores.max())
            reach = high - low if high > low * (1 + 1e-9) else high or 1.0
            headroom = _HEADROOM_FOR_LABELS if len(scan) <= _MOST_LABELLED else Space.S
            unit = reach / (strip.height - _FOOT_ROOM - headroom)
            plot = replace(
                above, area=strip, y=Axis("", low - _FOOT_ROOM * unit, low + reach + headroom * unit)
            )
            self._rows.append(
                (
                    name,
                    ScoreCurve(plot, scan, stepped=not above.x.order),
                    box,
                    colours[name],
                    score_digits(scan),
                )
            )

    def draw(self, pen: Pen, index: int, line: float, finished: bool) -> None:
        """Up to the candidate `index` at the page position `line`; once `finished`, each criterion's best."""
        for name, curve, box, colour, digits in self._rows if pen else ():
            area, scan = curve.plot.area, curve.scan
            curve.plot.draw(pen, x_labels=False, y_labels=False)
            inner = card(pen, box)
            has_two_lines = inner.height > _ROOM_FOR_TWO_LINES
            top, bottom = inner.equal_rows(2) if has_two_lines else (inner, inner)
            pen.text(capital(MEASURES[name].name), inner.left, top.y, HEADING, colour, bold=True)
            curve.draw(pen, area.right if finished else line, colour, dots=len(scan) < _FEWEST_UNDOTTED)
            tied = [at for at in scan.winners[:_MOST_STARS] if at <= index] or [int(scan.best_so_far[index])]
            star(pen, [curve.point(at) for at in tied])
            if len(scan) <= _MOST_LABELLED:
                _label_scores(pen, curve, index, digits, colour)
            if not finished:
                pen.line([(line, area.top), (line, area.bottom)], pen.theme.text, Stroke.STRONG)
            score = digits(scan.best_score if finished else float(scan.scores[index]))
            taken = pen.text(score, inner.right, bottom.y, FIGURE, bold=True, align="right", role=name)
            which = message_in("score", "lowest") if finished else message("this cut")
            if has_two_lines:
                pen.text(which, inner.left, bottom.y, SMALL, pen.theme.quiet)
            else:
                pen.text(
                    which, inner.right - taken - Space.L, bottom.y, SMALL, pen.theme.quiet, align="right"
                )


def _label_scores(pen: Pen, curve: ScoreCurve, last: int, digits: Digits, colour: Colour) -> None:
    """Each score so far, unless the one before is too near."""
    for index in range(last + 1):
        (x, y), score = curve.point(index), digits(curve.scan.scores[index])
        width = pen.type.width(score, SMALL)
        if index == 0 or x - curve.point(index - 1)[0] > width + _LABEL_CLEARANCE:
            is_first_and_rising = index == 0 and curve.scan.scores[0] < curve.scan.scores[:2].max()
            aside = (-1 if is_first_and_rising else 1) * (_LABEL_ASIDE + width / 2)
            label = Box.around(x + aside, y - _LABEL_RISE, width, 1)
            label = label.moved_into(curve.plot.area.inset(0, -_LABEL_CLEARANCE))
            pen.text(score, label.left, label.y, SMALL, colour)
