"""What the `gini` lesson shows at each moment."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from splitviz.engine import Candidate
from splitviz.engine.arrays import Mask
from splitviz.panels.bars import Bar
from splitviz.panels.cards import PILL_HEIGHT, card, paragraph, pill
from splitviz.panels.columns import column_cells, column_chart, draw_gain
from splitviz.panels.contest import CurveContest
from splitviz.panels.piles import pile, pile_pitch
from splitviz.panels.regions import cut_line
from splitviz.panels.rules import fit_rule, rule_lines
from splitviz.panels.scatter import Scatter
from splitviz.panels.working import FORMULA, Working, fraction, typeset, typeset_result
from splitviz.stage.geometry import Box, spread
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import Moment, between, lerp, smooth
from splitviz.text.digits import equals, read
from splitviz.words.table import Rule

if TYPE_CHECKING:
    from .gini import Gini

_WEIGHTED = (
    r"$G = \dfrac{n_{\mathrm{left}}}{n}H_{\mathrm{left}} + \dfrac{n_{\mathrm{right}}}{n}H_{\mathrm{right}}$"
)


@dataclass(frozen=True)
class Trial:
    name: str
    feature: int
    rule: Rule
    candidate: Candidate


class Picture:
    def __init__(self, scene: "Gini", page: Page) -> None:
        self.scene, self.trials, self.parent = scene, scene.trials, scene.tree.root.group
        words, criterion, digits = scene.words, scene.criterion_name, scene.digits
        left, self.right = page.body.columns(1, max(0.55 * page.body.width, 800), gap=44)
        self.view = Scatter(
            page, left.trim(top=0 if len(scene.scans) == 2 else 16), words, range(len(scene.scans))
        )
        sides, self.sum_card = self.right.trim(bottom=8).rows(1, 200, gap=20)
        cards = sides.columns(1, 1, gap=20)
        self.whole = Working(cards[0], words, criterion, "Parent", self.parent, digits, "parent")
        self.meaning_card = cards[1]
        self.workings = [
            [
                Working(box, words, criterion, f"{side.capitalize()}: {answer}", group, digits, side)
                for box, side, answer, group in zip(
                    cards,
                    ("left", "right"),
                    trial.rule.answers,
                    (trial.candidate.left, trial.candidate.right),
                    strict=True,
                )
            ]
            for trial in self.trials
        ]
        self.pitch = pile_pitch(len(self.view.y), self.whole.tray.width, self.whole.tray.height)
        self.lines = [
            cut_line(self.view, self.view.plot.area, t.feature, t.candidate.threshold) for t in self.trials
        ]
        self.name_boxes = self._name_boxes()
        assert scene.tree.root.split
        self.split = scene.tree.root.split
        self.contest = CurveContest(
            page, self.right, words, scene.scans, self.parent.impurity, self.split.feature, stacked=True
        )

    def _name_boxes(self) -> list[Box]:
        """A place for each cut's letter along its line, clear of the points and of the other letters."""
        boxes: list[Box] = []
        for (x0, y0), (x1, y1) in self.lines:
            along = Box(x0, y1, x1, y0)
            box = self.view.clear_spot(along, 44, PILL_HEIGHT, boxes, near=(x1, y1))
            boxes.append(box or Box.around(x1, y1, 44, PILL_HEIGHT))
        return boxes

    def paint(self, pen: Pen, now: Moment) -> None:
        self.view.draw_axes(pen)
        self._parent(pen.fade(now.during("parent")), now)
        self._cuts(pen, now)
        self.view.draw_arriving(pen, now.progress("parent", 0, 0.2))
        for index in range(len(self.trials)):
            self._trial(pen, now, index)
        self._comparison(pen.fade(now.during("compare")), now)
        self._scan(pen.fade(now.shown("scan")), now)
        for index, (trial, box) in enumerate(zip(self.trials, self.name_boxes, strict=True)):
            pill(pen.fade(now.shown(self._first_step(index))), box, trial.name)

    def _heap(self, pen: Pen, trays: list[tuple[Box, Mask]], t: float) -> None:
        """Copies of the points fly from the plot into their trays."""
        if not (pen and t):
            return
        homes = np.empty_like(self.view.spots)
        for tray, members in trays:
            rows = -(-int(members.sum()) // max(int(tray.width // self.pitch), 1))
            homes[members] = pile(
                tray.inset(0, max(tray.height - rows * self.pitch, 0) / 2), self.view.y[members], self.pitch
            )
        t = smooth(t)
        self.view.draw_points(
            pen, spots=self.view.spots * (1 - t) + homes * t, size=lerp(self.view.size, 0.82 * self.pitch, t)
        )

    def _parent(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        measure = self.scene.words.measure
        self.whole.draw(pen, now.progress("parent", 0.45, 1))
        self._heap(
            pen, [(self.whole.tray, np.ones(len(self.view.y), dtype=bool))], now.progress("parent", 0.2, 0.45)
        )
        paragraph(pen, card(pen, self.meaning_card, f"What is {measure.name}?"), measure.meaning, size=32)
        inner = card(pen, self.sum_card)
        pen.formula(f"$H = {measure.formula}$", inner.x, inner.y, 54, align="center")

    def _first_step(self, index: int) -> str:
        return f"cut-{index + 1}" if index else "cut-1-sort"

    def _cuts(self, pen: Pen, now: Moment) -> None:
        """The cut being worked is bold; those already worked stay as thin lines."""
        for index, (trial, (start, end)) in enumerate(zip(self.trials, self.lines, strict=True)):
            first = self._first_step(index)
            if not now.reached(first):
                continue
            t = now.eased(first, 0, 0.1 if index else 0.25)
            tip = lerp(start[0], end[0], t), lerp(start[1], end[1], t)
            pen.line([start, tip], pen.theme.quiet, 2.5, dashed=True)
            pen.fade(now.through(f"cut-{index + 1}")).line([start, tip], pen.theme.text, 5, role="cut")
            if trial in self.scene.winners:
                pen.fade(min(now.progress("compare", 0.5, 0.7), now.through("compare"))).line(
                    [start, end], pen.theme.best, 6
                )

    def _trial(self, pen: Pen, now: Moment, index: int) -> None:
        trial, first, last = self.trials[index], self._first_step(index), f"cut-{index + 1}"
        if not (pen := pen.fade(min(now.shown(first), now.through(last)))):
            return
        if index:
            sort, sides, total = (
                now.progress(last, 0.08, 0.3),
                now.progress(last, 0.3, 0.8),
                now.progress(last, 0.8, 1),
            )
        else:
            sort, sides, total = now.progress(first, 0.3, 1), now.progress("cut-1-sides"), now.progress(last)
        left, right = self.workings[index]
        left.draw(pen, between(sides, 0, 0.5))
        right.draw(pen, between(sides, 0.5, 1))
        goes_left = self.view.x[:, trial.feature] <= trial.candidate.threshold
        self._heap(pen, [(left.tray, goes_left), (right.tray, ~goes_left)], sort)
        self._sum(pen, trial, total)

    def _sum(self, pen: Pen, trial: Trial, filled: float) -> None:
        digits, candidate = self.scene.digits, trial.candidate
        top, bottom = card(pen, self.sum_card).rows(1.3, 1, gap=0)
        width = pen.formula(_WEIGHTED, top.right, top.y, FORMULA, pen.theme.quiet, "right")
        room = top.width - width - 70
        rule = fit_rule(pen.page, trial.rule, room, BODY)
        pen.text(
            f"{trial.name}: {rule}" if pen.type.width(rule, BODY, True) <= room else trial.name,
            top.left,
            top.y,
            BODY,
            bold=True,
        )
        left, right = (
            rf"{fraction(side.n, self.parent.n)}\cdot{typeset(digits(side.impurity))}"
            for side in (candidate.left, candidate.right)
        )
        worked = sum(side.n * read(digits(side.impurity)) for side in (candidate.left, candidate.right))
        score = digits(candidate.score)
        sign = equals(worked / self.parent.n, score, digits)
        pieces = [f"$G = {left}$", f"$+\\,{right}$", f"${typeset_result(sign, score)}$"]
        widths = [pen.type.run_width(piece, FORMULA, formula=True) + 14 for piece in pieces]
        if sum(widths) > bottom.width:
            pieces, widths = ["$G$", pieces[2]], [44, widths[2]]
        x = bottom.x - sum(widths) / 2
        for turn, (piece, width) in enumerate(zip(pieces, widths, strict=True)):
            pen.fade(between(filled * len(pieces), turn, turn + 0.7)).formula(piece, x, bottom.y, FORMULA)
            x += width

    def _comparison(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        scene, theme, digits = self.scene, pen.theme, self.scene.digits
        chart, verdict = self.right.trim(bottom=8).rows(1, 150, gap=20)
        decided, winner = now.progress("compare", 0.5, 0.7), scene.winners[0]
        bars = []
        for trial, cell in zip(self.trials, column_cells(chart, len(self.trials)), strict=True):
            wins = trial in scene.winners and decided > 0
            lines = rule_lines(
                pen.page, replace(trial.rule, name=f"{trial.name}: {trial.rule.name}"), cell.width, SMALL
            )
            name = "\n".join(lines) if pen.type.widest(lines, SMALL, True) <= cell.width else trial.name
            figure = digits(trial.candidate.score)
            figure = (
                f"G = {figure}" if pen.type.width(f"G = {figure}", BODY + 4, True) < cell.width else figure
            )
            bars.append(Bar(name, trial.candidate.score, figure, theme.best if wins else theme.quiet, wins))
        parent = Bar("parent (no split)", self.parent.impurity, digits(self.parent.impurity), theme.quiet)
        column_chart(pen, chart, bars, parent, now.eased("compare", 0, 0.4))
        late = pen.fade(now.progress("compare", 0.75, 1))
        draw_gain(
            late, chart, len(bars), self.trials.index(winner), winner.candidate.score / self.parent.impurity
        )
        top, bottom = card(pen, verdict).rows(1, 1, gap=0)
        names = ", ".join(trial.name for trial in scene.winners)
        pen.fade(decided).text(f"argmin G = {names}", top.x, top.y, 36, theme.best, bold=True, align="center")
        score, gain = digits(winner.candidate.score), digits(scene.gain)
        sign = equals(read(parent.figure) - read(score), gain, digits)
        sums = f"{scene.gain_name} = {parent.figure} − {score} {sign} {gain}"
        sums = sums if pen.type.width(sums, 32) <= bottom.width else f"{scene.gain_name} = {gain}"
        late.text(sums, bottom.x, bottom.y, 32, align="center", role="gain")

    def _scan(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        swept, decided, area = (
            now.progress("scan", 0, 0.85),
            now.progress("scan", 0.85, 1),
            self.view.plot.area,
        )
        self.contest.draw(pen, swept, decided)
        self.contest.draw_sweep(pen, self.view, area, swept)
        pen.fade(decided).line(
            cut_line(self.view, area, self.split.feature, self.split.threshold),
            pen.theme.best,
            6,
            role="best-cut",
        )
        for feature, plot in enumerate(self.contest.plots):
            trials = [trial for trial in self.trials if trial.feature == feature]
            spots = [
                (plot.x_at(trial.candidate.threshold), plot.y_at(trial.candidate.score)) for trial in trials
            ]
            pen.dots(spots, None, 26, edge_width=3)
            places = spread([x for x, _ in spots], [48] * len(spots), plot.area.left, plot.area.right)
            for trial, x, (_, y) in zip(trials, places, spots, strict=True):
                pill(pen, Box.around(x, y - 44 if y > plot.area.y else y + 44, 44, PILL_HEIGHT), trial.name)
