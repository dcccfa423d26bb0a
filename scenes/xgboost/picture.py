"""The picture of `xgboost`: the rows on one side, and on the other whatever is being worked out."""

from dataclasses import replace

from splitviz.engine.gain_scan import GainScan
from splitviz.panels.plots.plot import X_MARGIN, y_margin
from splitviz.panels.plots.scatter import Framing, Scatter
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.story import Moment, between, smooth

from .bins_view import BinsTable, BinsView
from .dials import DIALS_HEIGHT, Dials, Setting
from .gain_plot import GainPlot, gain_axis
from .gain_tree import GainTree
from .leaf_steps import LeafSteps
from .lesson import Lesson
from .loss_cards import LossCard, OddsCard
from .rivals import draw_rivals
from .row_table import RowTable
from .sweep_view import SweepView
from .terms import ARRIVED, LEAD_IN, ROWS_IN, Terms
from .views import HEADER, Backdrop, height_axis, leaf_by_leaf, scan_axis
from .working import GainCard, WeightCards, draw_start_card

_STRIP_SHARE, _LOWEST_STRIP = 0.25, 150
_SIDE_SHARE, _NARROWEST_SIDE = 0.38, 620
_UNDER_WAY, _NEARLY_THERE = 0.2, 0.75  # shares of a move: the old axes have gone, and the new start to come


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        page = replace(page, body=page.body.trim(bottom=Space.M))  # an axis must not underline the caption
        self.lesson, self.terms, self.page = lesson, terms, page
        left, self.side = page.panels(
            1, max(_SIDE_SHARE * page.body.width, _NARROWEST_SIDE), heights=(1.2, 1)
        )
        self.side = self.side.trim(top=Space.L)
        strip_height = max(_STRIP_SHARE * left.height, _LOWEST_STRIP)
        self.plot_box, self.strip = left.trim(top=HEADER).rows(1, strip_height, gap=Space.S)
        self.height_axis = height_axis(page, terms)
        self._along: dict[tuple[int, tuple[int, ...]], Backdrop] = {}
        scans = [each.scan for each in (lesson.first, lesson.second, lesson.binning) if each]
        self.margin = max(
            y_margin(page, self.height_axis, self.plot_box.height - X_MARGIN),
            *(y_margin(page, gain_axis(scan), strip_height) for scan in scans),
        )

        first = self._backdrop_of(lesson.first.scan)
        above, self.start_box = page.body.trim(top=Space.L).rows(2 if page.is_upright else 4, 1, gap=Space.L)
        wide = self._backdrop(above, lesson.first.scan)
        self._opening = "log-odds" if lesson.dataset.classes else "gradients"
        self.backdrops = {"start": wide, self._opening: first}  # by the step that each comes with
        self.odds = OddsCard(page, self.side, terms) if lesson.dataset.classes else None
        self.table = RowTable(page, self.strip, terms, first.view)
        self.loss = LossCard(page, self.side, terms, self.table.followed_row)
        self.weights = WeightCards(page, self.side, terms)
        self.first = SweepView(terms, first, self._gain_plot(lesson.first.scan), lesson.first.node)
        self.first_gain = GainCard(page, self.side, terms, lesson.first)
        if second := lesson.second:
            self.backdrops["deeper"] = self._backdrop_of(second.scan)
            self.second = SweepView(
                terms, self.backdrops["deeper"], self._gain_plot(second.scan), second.node
            )
            self.second_gain = GainCard(page, self.side, terms, second)
        self._lay_out_tree()
        if binning := lesson.binning:
            self.backdrops["bins"] = self._backdrop_of(binning.scan)
            self.bins = BinsView(binning, self.backdrops["bins"], self._gain_plot(binning.scan))
            self.bins_table = BinsTable(page, self.side, terms, binning)

    def _backdrop(self, box: Box, scan: GainScan, margin: float | None = None) -> Backdrop:
        words = self.terms.words
        framing = Framing(scan_axis(words, scan), self.height_axis, margin)
        return Backdrop(Scatter(self.page, box, words, [scan.feature], framing=framing), self.terms)

    def _backdrop_of(self, scan: GainScan) -> Backdrop:
        """Scans with the same axis share one, so that nothing moves between them."""
        if (key := (scan.feature, scan_axis(self.terms.words, scan).order)) not in self._along:
            self._along[key] = self._backdrop(self.plot_box, scan, self.margin)
        return self._along[key]

    def _gain_plot(self, scan: GainScan) -> GainPlot:
        return GainPlot(self.page, self.strip, self.terms, scan, self._backdrop_of(scan).plot)

    def _lay_out_tree(self) -> None:
        page, lesson = self.page, self.lesson
        left, right = page.panels(1, 1.3, heights=(1, 1))
        box, dials = left.trim(top=HEADER).rows(1, DIALS_HEIGHT, gap=Space.S)
        if len(lesson.dataset.features) == 1:
            self.backdrops["tree"] = self._backdrop(box, lesson.first.scan)
        else:
            self.backdrops["tree"] = Backdrop(leaf_by_leaf(page, box, self.terms), self.terms)
        self.steps = LeafSteps(page, self.terms, self.backdrops["tree"])
        self.dials = Dials(page, dials, lesson)
        self.tree = GainTree(page, right.trim(top=Space.L), self.terms)

    def paint(self, pen: Pen, now: Moment) -> None:
        """What lies under the rows, then the rows, then what lies over them and beside them."""
        lesson, setting = self.lesson, Setting.at(self.lesson, now)
        first_line = self.first.line_at(now.progress("sweep"), from_best=True)
        on_first = pen.fade(now.shown("weight", self._after_first))
        on_tree = self._settled(pen, now, "tree", "bins" if lesson.binning else None)
        self.first.draw_washes(on_first, first_line)
        self.steps.draw_borders(on_tree, setting)
        if lesson.second:
            self.second.draw_washes(self._settled(pen, now, "deeper", "tree"), self._second_line(now))
        if lesson.binning:
            self.bins.draw_thresholds(self._settled(pen, now, "bins"), now.progress("bins", 0.4))

        self._paint_rows(pen, now)
        self._paint_slopes(pen, now)
        self.first.draw_cut(
            on_first, first_line, (now.eased("weight", 0.3, 0.5), now.eased("weight", 0.7, 0.9))
        )
        self._paint_first_cut(pen, now, first_line)
        if lesson.second:
            self._paint_second_cut(pen, now)
        self.steps.draw(on_tree.fade(now.progress("tree", 0.3, 0.5)), setting, now.eased("tree", 0.4))
        self._paint_tree(on_tree, now, setting)
        if lesson.binning:
            shown, closed = self._settled(pen, now, "bins"), now.progress("bins", 0.4)
            self.bins.draw_gains(shown, closed, now.progress("saving", 0, 0.4))
            self.bins_table.draw(shown, now.progress("bins", ARRIVED, 0.6), now.progress("saving"))

    @property
    def _after_first(self) -> str:
        return "deeper" if self.lesson.second else "tree"

    def _settled(self, pen: Pen, now: Moment, first: str, until: str | None = None) -> Pen:
        """For what comes with a step that may move the rows, and so waits for them."""
        return pen.fade(min(now.shown(first, until), between(now.moved(first), _NEARLY_THERE, 1)))

    def _paint_rows(self, pen: Pen, now: Moment) -> None:
        reached = [step for step in self.backdrops if now.reached(step)]
        step, earlier = reached[-1], reached[max(len(reached) - 2, 0)]
        before, after = self.backdrops[earlier], self.backdrops[step]
        moved = 1.0 if before is after else now.moved(step)
        opacities = (before, 1 - between(moved, 0, _UNDER_WAY)), (after, between(moved, _NEARLY_THERE, 1))
        for backdrop, opacity in opacities:
            backdrop.plot.draw(pen.fade(opacity))
        self.backdrops["start"].draw_errors(pen.fade(now.progress("start", 0.8) * now.through("start")))
        level = self.backdrops[self._opening].level
        self.table.draw_sticks(pen.fade(now.before("sweep")), level, now.eased("gradients", ARRIVED, 0.6))
        with_start = pen.fade(now.before("bins") if self.lesson.binning else 1)
        after.draw_start(with_start, before, smooth(moved), now.eased("start", ROWS_IN))
        view = before.view.toward(after.view, smooth(moved))
        if now.step == "start":
            view.draw_arriving(pen, now.progress("start", 0, ROWS_IN))
        elif second := self.lesson.second:
            everyone, at_node = view.among(self.lesson.rows[0]), view.among(self.lesson.rows[second.node.id])
            view.draw_focus(pen, everyone, at_node, now.changed("deeper") - now.changed("tree"))
        else:
            view.draw_points(pen)
        for backdrop, opacity in opacities:
            backdrop.draw_label(pen.fade(opacity * now.progress("start", 0.8) * now.before("weight")))

    def _paint_slopes(self, pen: Pen, now: Moment) -> None:
        draw_start_card(
            pen.fade(now.progress("start", ROWS_IN, 0.7) * now.through("start")), self.start_box, self.terms
        )
        if self.odds:
            self.odds.draw(self._settled(pen, now, "log-odds", "gradients"), now.progress("log-odds"))
        self.table.draw(
            self._settled(pen, now, "gradients", "sweep"),
            now.progress("gradients", 0.4),
            now.progress("hessians", 0.6),
        )
        self.table.draw_rings(
            self._settled(pen, now, "gradients", "weight" if self.table.is_whole else "sweep")
        )
        shown = self._settled(pen, now, "gradients", "weight")
        self.loss.draw(shown, now.eased("gradients", 0.3, 0.8), now.progress("hessians"))

    def _paint_first_cut(self, pen: Pen, now: Moment, line: float) -> None:
        has_rivals = len(self.lesson.rivals) > 1
        self.weights.draw(pen.fade(now.during("weight")), now.progress("weight"))
        shown = pen.fade(now.shown("gain", "features" if has_rivals else self._after_first))
        self.first_gain.draw(shown, self.first.cut_at(line), now.progress("gain"))
        self.first.draw_gains(pen.fade(now.shown("sweep", self._after_first)), line, now.progress("sweep"))
        if has_rivals and (shown := pen.fade(now.during("features"))):
            draw_rivals(shown, self.side, self.terms, now.eased("features"))

    def _second_line(self, now: Moment) -> float:
        return self.second.line_at(now.progress("deeper", LEAD_IN), from_best=False)

    def _paint_second_cut(self, pen: Pen, now: Moment) -> None:
        shown, line = self._settled(pen, now, "deeper", "tree"), self._second_line(now)
        self.second.draw_cut(shown, line)
        self.second.draw_gains(shown, line, now.progress("deeper", LEAD_IN))
        self.second_gain.draw(shown, self.second.cut_at(line))

    def _paint_tree(self, pen: Pen, now: Moment, setting: Setting) -> None:
        self.dials.draw(pen, setting)
        self.dials.offer_handle(pen, now, setting)
        self.tree.draw(pen, setting, now.progress("tree", 0.2), now.changed("lambda") - now.changed("gamma"))
