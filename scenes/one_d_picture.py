"""What the `1d` lesson shows at each moment."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from splitviz.engine import Candidate
from splitviz.engine.scan import no_worse
from splitviz.panels.bars import Bar, stacked_bars
from splitviz.panels.cards import PAD, card, group_card, highlight, paragraph, pill
from splitviz.panels.rules import fit_rule
from splitviz.panels.scan_view import Flag, ScanView
from splitviz.panels.scatter import draw_new_point
from splitviz.panels.score_card import score_card, score_terms
from splitviz.panels.score_curve import draw_baseline, label_baseline
from splitviz.panels.sides import draw_sided_points, draw_sides, draw_whole, side_style
from splitviz.panels.stump import Stump
from splitviz.stage.geometry import Box, spread
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import Moment, lerp
from splitviz.text.digits import percent
from splitviz.words.table import Rule, capital

if TYPE_CHECKING:
    from .one_d import OneD

_TASK = "It asks one yes-or-no question. Points with the same answer share a leaf, and one prediction."


@dataclass(frozen=True)
class Entrant:
    """A cut set beside the winner. Its `error` is weighted, whatever the clip's score is."""

    name: str
    rule: Rule
    candidate: Candidate
    error: float


class Picture:
    def __init__(self, scene: "OneD", page: Page) -> None:
        self.scene, self.words, self.root = scene, scene.words, scene.tree.root.group
        self.weighted = scene.score == "weighted"
        self.winner = "best" if not scene.is_variant else "grid" if self.weighted else "sum"
        ends = (scene.scan[0], scene.scan[-1], scene.best)
        terms = page.type.widest(
            (term for end in ends for term in score_terms(end, scene.digits, self.weighted)), BODY
        )
        leaves = page.type.widest(map(self.words.prediction, (scene.best.left, scene.best.right)), SMALL)
        width = max(
            0.27 * page.body.width, 440, terms + 2 * PAD + 24, 0 if self.root.counts else 2 * leaves + 56
        )
        left, column = page.body.columns(1, width, gap=48)
        baseline = self.root.impurity if self.weighted else None
        self.view = ScanView(
            page, left, self.words, scene.scan, scene.score_name, baseline, scene.sweep.glides
        )
        column = column._replace(top=column.top + 8, bottom=min(column.bottom - 12, column.top + 1000))
        self.cards = column.rows(1, 1, 1, gap=20)
        top, self.lower_card = column.rows(0.46 * column.height, 1)
        self.rule = self.words.cut(0, scene.best.threshold)
        self.stump = Stump(page, top, self.words, self.rule)

        plot = self.view.scatter().plot
        self.new_side = int(scene.new_value > scene.best.threshold)
        landing = plot.y_at((scene.best.left, scene.best.right)[self.new_side].prediction)
        self.new_point = plot.x_at(scene.new_value), landing
        fall = Box(self.new_point[0] - 22, plot.area.top, self.new_point[0] + 22, landing + 22)
        self.leaf_labels = self.view.leaf_labels(scene.best, [fall])
        value = self.words.value(0, scene.new_value, [scene.best.threshold])
        labels = (f"new: {self.rule.name} = {value}", f"new at {value}")
        room = 0.38 * self.view.band.width
        self.new_label = next((text for text in labels if page.type.width(text, SMALL, True) <= room), "new")
        self.new_width = page.type.width(self.new_label, SMALL, True) + 24
        widths = [self.view.rule_label(self.rule)[1] + 24, self.new_width + 24]
        homes = [plot.x_at(scene.best.threshold), self.new_point[0]]
        self.label_places = spread(homes, widths, self.view.band.left - 12, self.view.band.right + 12)

    def paint(self, pen: Pen, now: Moment) -> None:
        scene, sweep = self.scene, self.scene.sweep
        if now.reached("best"):
            threshold, index = sweep.gliding(len(scene.scan) - 1, scene.scan.best, now.eased("best"))
        else:
            threshold, index = sweep.at(now.progress("scan"))
        candidate, line = scene.scan[index], self.view.scores.x_at(threshold)
        last = now.before("compare") if scene.entrants else 1.0
        self._points(pen, now, candidate, line)
        self._curve(pen, now, index, line)
        self._threshold(pen, now, candidate, line, last)
        self._new_point(pen.fade(min(now.shown("predict"), last)), now)
        self._flags(pen, now)
        for label in self.leaf_labels:
            label.draw(pen.fade(now.shown("result")))
        self._column(pen, now, candidate, last)

    def _points(self, pen: Pen, now: Moment, candidate: Candidate, line: float) -> None:
        scatter = self.view.scatter(now.eased("no-split", 0, 0.35))
        draw_sides(
            pen.fade(now.changed("scan")), scatter, candidate, line, sticks=1 - 0.6 * now.changed("result")
        )
        whole = pen.fade(now.shown("no-split", "scan"))
        draw_whole(whole, scatter, self.root, now.eased("no-split", 0.3, 0.6), now.eased("no-split", 0.6, 1))
        scatter.draw_axes(pen, x_labels=False)
        if now.reached("scan"):
            draw_sided_points(pen, scatter, candidate, now.changed("scan"))
        else:
            scatter.draw_arriving(pen, now.progress("data", 0, 0.7))

    def _curve(self, pen: Pen, now: Moment, index: int, line: float) -> None:
        plot, curve, scan = self.view.scores, self.view.curve, self.scene.scan
        plot.draw_x_labels(pen)
        plot.draw(pen.fade(now.progress("no-split", 0.35, 0.55)), x_labels=False)
        if self.weighted:
            draw_baseline(pen.fade(now.progress("no-split", 0.8, 1)), plot, self.root.impurity)
        self.view.draw_line(pen.fade(now.shown("scan")), line)
        label_baseline(pen.fade(now.progress("no-split", 0.8, 1) * self.weighted), plot, self.root.impurity)
        if pen := pen.fade(now.shown("scan")):
            curve.draw(pen, plot.area.right if now.progress("scan") == 1 else line)
            pen.dots((line, plot.y_at(scan.scores[index])), pen.theme.text, 16, role="current")
            leader = scan.best if now.reached("best") else int(scan.best_so_far[index])
            curve.label_best(pen.fade(now.before("best")), leader, "best so far")
            curve.label_best(pen.fade(now.shown("best")), leader, "best")
            curve.draw_best(pen, leader)

    def _threshold(self, pen: Pen, now: Moment, candidate: Candidate, line: float, last: float) -> None:
        x = lerp(line, self.label_places[0], now.changed("predict"))
        self.view.draw_rule(pen.fade(min(now.shown("scan"), last)), self.words.cut(0, candidate.threshold), x)

    def _new_point(self, pen: Pen, now: Moment) -> None:
        (x, landing), band = self.new_point, self.view.band
        pen = pen.fade(now.progress("predict", 0, 0.15))
        pill(pen, Box.around(self.label_places[1], band.y, self.new_width, band.height), self.new_label)
        y = lerp(band.bottom + 26, landing, now.eased("predict", 0.5, 1))
        pen.line([(x, band.bottom), (x, y)], pen.theme.text, 3, dashed=True)
        draw_new_point(pen, x, y)

    def _flags(self, pen: Pen, now: Moment) -> None:
        scene = self.scene
        flags = [Flag(entrant.name, entrant.candidate.threshold) for entrant in scene.entrants]
        asking = pen.fade(min(now.progress("data", 0.7, 1), now.before("no-split")))
        self.view.draw_flags(asking, flags[: len(scene.cut)], [self.view.scatter(0).plot.area])
        if flags and (pen := pen.fade(now.shown("compare"))):
            best = Flag(self.winner, scene.best.threshold, pen.theme.best, dashed=False)
            plot, cuts = self.view.scores, [entrant.candidate for entrant in scene.entrants]
            spots = plot.points([cut.threshold for cut in cuts], [cut.score for cut in cuts])
            pen.segments(
                [(x, plot.area.top) for x, _ in spots], spots - (0, 11), pen.theme.text, 2, dashed=True
            )
            pen.dots(spots, None, 22, edge_width=3, role="guess-scores")
            self.view.draw_flags(pen, [*flags, best], [self.view.scatter().plot.area])

    def _column(self, pen: Pen, now: Moment, candidate: Candidate, last: float) -> None:
        scene, words = self.scene, self.words
        if asking := pen.fade(now.during("data")):
            self.stump.draw(asking)
            self._task(asking, now)
        if whole := pen.fade(now.during("no-split")):
            group_card(whole, self.cards[0], words, "All", self.root, digits=scene.digits)
            self._meaning(whole, self.cards[1]._replace(bottom=self.cards[2].bottom))
        if scanning := pen.fade(now.shown("scan", "result")):
            for side, (name, group) in enumerate([("Left", candidate.left), ("Right", candidate.right)]):
                colour, marker = side_style(pen.theme, side, bool(group.counts))
                group_card(scanning, self.cards[side], words, name, group, colour, marker, scene.digits)
            score_card(scanning, self.cards[2], scene.score_name, candidate, scene.digits, self.weighted)
            highlight(scanning.fade(float(now.progress("best") == 1)), self.cards[2], pen.theme.best)
        self.stump.draw(
            pen.fade(min(now.shown("result"), last) if self._is_crowded else now.shown("result")), scene.best
        )
        self.stump.trace(pen.fade(last), self.new_side, now.eased("predict", 0.1, 0.55))
        if result := pen.fade(min(now.shown("result"), last)):
            self._before_and_after(result, now.eased("result"))
        if scene.entrants and (comparing := pen.fade(now.shown("compare"))):
            self._comparison(comparing, now.eased("compare"))

    @property
    def _is_crowded(self) -> bool:
        """Whether the comparison needs the tree's room too."""
        return len(self.scene.entrants) > 3 or not self.weighted

    def _task(self, pen: Pen, now: Moment) -> None:
        guesses = self.scene.entrants[: len(self.scene.cut)]
        inner = card(pen, self.lower_card, "Your guesses" if guesses else "A one-split tree")
        if not guesses:
            paragraph(pen, inner, _TASK, size=34)
        for guess, row in zip(guesses, inner.rows(*[1] * max(len(guesses), 4), gap=0), strict=False):
            shown = pen.fade(now.progress("data", 0.7, 1))
            shown.text(guess.name, row.left, row.y, bold=True)
            shown.text(fit_rule(pen.page, guess.rule, row.width - 50, BODY, False), row.left + 50, row.y)

    def _meaning(self, pen: Pen, box: Box) -> None:
        measure = self.words.measure
        formula_box, text_box = card(pen, box, f"What is {self.words.impurity_name}?").rows(1, 2.2, gap=0)
        pen.formula(f"${measure.formula}$", formula_box.x, formula_box.y, 46, align="center")
        paragraph(pen, text_box, measure.meaning, size=32)

    def _before_and_after(self, pen: Pen, grown: float) -> None:
        before, after, digits = self.root.impurity, self.scene.error_after, self.scene.digits
        bars, verdict = card(pen, self.lower_card, f"Overall {self.words.impurity_name}").rows(2.6, 1, gap=0)
        rows = [
            Bar("no split", before, digits(before), pen.theme.quiet),
            Bar("one split", after, digits(after), pen.theme.best, bold=True),
        ]
        stacked_bars(pen, bars, rows, grown)
        gain = f"{percent(1 - after / before)} lower" if self.scene.gains else "no lower"
        pen.fade(grown).text(gain, verdict.x, verdict.y - 6, 46, pen.theme.best, bold=True, align="center")

    def _comparison(self, pen: Pen, grown: float) -> None:
        scene, theme = self.scene, pen.theme
        entrants = [*scene.entrants, Entrant(self.winner, self.rule, scene.best, scene.error_after)]
        column = self.lower_card._replace(top=self.cards[0].top) if self._is_crowded else self.lower_card
        tables = [(scene.score_name, [entrant.candidate.score for entrant in entrants])]
        if not self.weighted:
            tables.append((f"weighted {self.words.impurity_name}", [entrant.error for entrant in entrants]))
        for (title, figures), box in zip(tables, column.rows(*[1] * len(tables), gap=20), strict=True):
            inner, bars = card(pen, box, capital(title)), []
            for entrant, figure in zip(entrants, figures, strict=True):
                text, is_winner = scene.digits(figure), no_worse(figure, min(figures))
                room = inner.width - pen.type.width(f"{entrant.name}:   {text}", BODY, True)
                rule = fit_rule(pen.page, entrant.rule, room, BODY, is_winner)
                name = (
                    f"{entrant.name}: {rule}"
                    if pen.type.width(rule, BODY, is_winner) <= room
                    else entrant.name
                )
                bars.append(Bar(name, figure, text, theme.best if is_winner else theme.quiet, is_winner))
            stacked_bars(pen, inner, bars, grown)
