"""What `prune` shows at each moment."""

from splitviz.panels.cards.card import card
from splitviz.panels.cards.readout import Readout, over_a_readout
from splitviz.panels.plots.error_curves import held_out_error_colour
from splitviz.panels.trees.resizing import Phase, growing, shrinking, turn_at
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY, LARGE, SMALL
from splitviz.story import Moment, arrived_at
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.words.common import LEAVES

from .chart import Chart
from .folds import draw_folds
from .lesson import Lesson
from .terms import WORKING, Terms
from .views import HeapsView, RegionsView, link_marked, marking_colour
from .working import Working

_PANEL_SHARE, _NARROWEST_PANEL = 0.46, 700
_LOWEST_PANEL, _UPRIGHT_PANEL_SHARE = 550, 0.42
_SHAPE_SHARE, _SHAPE_WIDTH, _WIDE = 0.25, 440, 1.7  # a panel that is so much wider than high parts sideways
_REGROWING = 0.35  # the share of the step `validate` in which the tree becomes whole again


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms, self.seconds = lesson, terms, terms.seconds
        body, self.held_colour = page.body, held_out_error_colour(page.theme, lesson.dataset)
        main, panel = page.panels(
            1,
            max(_PANEL_SHARE * body.width, _NARROWEST_PANEL),
            heights=(1, max(_UPRIGHT_PANEL_SHARE * body.height, _LOWEST_PANEL)),
        )
        self.view: RegionsView | HeapsView
        if lesson.dataset.fits_a_map:
            shape, self.panel = self._parted(panel)
            large, cost, strip = self._over_the_cost(panel)
            self.view = RegionsView(page, lesson, terms, main, (large, shape), panel)
        else:
            self.panel, (wide, cost, strip) = panel, self._over_the_cost(body)
            self.view = HeapsView(page, lesson, terms, main, wide)
        early = range(lesson.example.stop)
        figures = {
            "α": [terms.alphas[stop] for stop in early],
            LEAVES: [whole(lesson.leaves[stop]) for stop in early],
        }
        self.cost, self.readout = cost, Readout(page, strip, figures)
        self.cards = self.panel.trim(bottom=Space.S)
        self.working = Working(page, self.cards, lesson, terms, marking_colour(page, lesson))
        self.chart = Chart(page, self.panel, lesson, terms, self.held_colour)

    @staticmethod
    def _parted(panel: Box) -> list[Box]:
        """Room for the tree's shape, and the rest."""
        if panel.width > _WIDE * panel.height:
            return panel.columns(_SHAPE_WIDTH, 1)
        return panel.rows(_SHAPE_SHARE, 1 - _SHAPE_SHARE, gap=Space.S)

    @staticmethod
    def _over_the_cost(box: Box) -> list[Box]:
        """Room for the tree, the formula of its cost, and the readout."""
        above, strip = over_a_readout(box)
        if box.width > _WIDE * _NARROWEST_PANEL:
            return [above, *strip.columns(1.5, 1)]
        return [*above.rows(1, strip.height, gap=Space.L), strip]

    def _phase(self, now: Moment) -> Phase:
        """Its stage is the position among the stops."""
        size, worked, last = self.view.size, self.lesson.example.stop, len(self.lesson.stops) - 1
        if now.reached("choose"):
            return growing(size(last), size(self.lesson.best, "own"), now.progress("choose"))
        if now.reached("path"):
            stop, t = turn_at(now.progress("path"), self.seconds)
            return shrinking(size(stop), size(stop + 1), t)
        if now.reached("validate"):
            return growing(size(worked, "close"), size(0), now.progress("validate", 0, _REGROWING))
        if now.reached("weakest") or worked == 1:
            return shrinking(size(worked - 1, "close"), size(worked, "close"), now.progress("first-cut"))
        return shrinking(size(0, "close"), size(worked - 1, "close"), now.eased("early-cuts"))

    def paint(self, pen: Pen, now: Moment) -> None:
        phase, pen = self._phase(now), pen.fade(now.progress("grown", 0, 0.6))
        self.view.draw(pen, now, phase)
        if opening := pen.fade(now.before("weakest")):
            self._draw_cost(opening)
            self.readout.draw(opening, arrived_at(phase.stage))
        working = pen.fade(link_marked(now))
        self.working.draw(working, now.progress("weakest", WORKING, 1), now.shown("first-cut"))
        validating = pen.fade(now.during("validate"))
        draw_folds(
            validating, self.cards, self.lesson, self.terms, now.progress("validate"), self.held_colour
        )
        if charted := pen.fade(now.shown("path", None if self.view.keeps_the_chart else "result")):
            self.chart.draw(charted, phase.stage, now.shown("choose"), now.reached("choose"))

    def _draw_cost(self, pen: Pen) -> None:
        formula = message("cost = {impurity} + α × leaves", impurity=self.terms.words.impurity_name)
        room = card(pen, self.cost).width
        size = pen.type.fitting_size([formula], room, (LARGE, BODY, SMALL), True)
        pen.text(formula, self.cost.x, self.cost.y, size, bold=True, align="center", width=room)
