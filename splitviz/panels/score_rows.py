"""One sweep scored by several criteria: a strip for each curve, with a card beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from splitviz.engine import Scan
from splitviz.panels.axis import Axis
from splitviz.panels.cards import card
from splitviz.panels.plot import Plot
from splitviz.panels.score_curve import ScoreCurve, star
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.theme import BODY, SMALL, Colour
from splitviz.text.digits import Digits, lowest_two
from splitviz.words.table import MEASURES, capital

_MOST_LABELLED, _MOST_STARS = 4, 12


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
            headroom = 44 if len(scan) <= _MOST_LABELLED else 8
            unit = reach / (strip.height - 22 - headroom)
            plot = replace(above, area=strip, y=Axis("", low - 22 * unit, low + reach + headroom * unit))
            self._rows.append((name, ScoreCurve(plot, scan), box, colours[name], score_digits(scan)))

    def draw(self, pen: Pen, index: int | None, line: float, finished: bool) -> None:
        """Up to the candidate `index` at the page position `line`; once `finished`, each criterion's best."""
        for name, curve, box, colour, digits in self._rows if pen else ():
            area, scan = curve.plot.area, curve.scan
            curve.plot.draw(pen, x_labels=False, y_labels=False)
            inner = card(pen, box)
            top, bottom = inner.rows(1, 1, gap=0) if inner.height > 70 else (inner, inner)
            pen.text(capital(MEASURES[name].name), inner.left, top.y, BODY + 2, colour, bold=True)
            if index is None:
                continue
            curve.draw(pen, area.right if finished else line, colour, dots=len(scan) < 60)
            leader = int(scan.best_so_far[index])
            tied = [at for at in scan.winners[:_MOST_STARS] if at <= index] or [leader]
            star(pen, [curve.point(at) for at in tied])
            for at in range(index + 1) if len(scan) <= _MOST_LABELLED else ():
                x, y = curve.point(at)
                if (
                    at == 0
                    or x - curve.point(at - 1)[0] > pen.type.width(digits(scan.scores[at]), SMALL) + 30
                ):
                    label = Box.around(x + 14, y - 28, pen.type.width(digits(scan.scores[at]), SMALL), 1)
                    label = label._replace(left=label.x, right=label.x + label.width).moved_into(
                        area.inset(0, -30)
                    )
                    pen.text(digits(scan.scores[at]), label.left, label.y, SMALL, colour)
            if not finished:
                pen.line([(line, area.top), (line, area.bottom)], pen.theme.text, 4)
            if top is not bottom:
                pen.text("lowest" if finished else "this cut", inner.left, bottom.y, SMALL, pen.theme.quiet)
            score = digits(scan.best_score if finished else float(scan.scores[index]))
            pen.text(score, inner.right, bottom.y, BODY + 4, bold=True, align="right", role=name)
