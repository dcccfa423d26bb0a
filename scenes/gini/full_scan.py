"""The last step's check on the cuts that were worked by hand: a curve for each feature, or a ranking."""

from dataclasses import replace

from splitviz.engine import Cut, Threshold
from splitviz.engine.questions import part_alike
from splitviz.engine.search import best_cuts
from splitviz.panels.cards.bars import Bar, stacked_bars
from splitviz.panels.cards.card import PAD, PILL_HEIGHT, card, pill
from splitviz.panels.cards.rules import fit_rule
from splitviz.panels.plots.feature_curves import FeatureCurves
from splitviz.panels.plots.plot import Plot
from splitviz.panels.plots.scatter import Scatter
from splitviz.stage.geometry import Box, spread
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY
from splitviz.story import between
from splitviz.text.messages import message, notation

from .lesson import Lesson
from .terms import Terms

LETTER_WIDTH = 44
_LETTER_DISTANCE, _TRIAL_RING = 44, 26
_MOST_RANKED, _AROUND_RULE = 7, 70


class Curves:
    """Where every cut is a threshold."""

    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms, view: Scatter) -> None:
        self._lesson, self._view = lesson, view
        self._curves = FeatureCurves(page, box, terms.words, lesson.tree.root, lesson.searches, stacked=True)

    def draw(self, pen: Pen, swept: float, decided: float) -> None:
        self._curves.draw(pen, swept, decided)
        self._curves.draw_sweep(pen, self._view, self._view.plot.area, swept)
        for feature, plot in enumerate(self._curves.plots):
            self._ring_trials(pen, plot, feature)

    def _ring_trials(self, pen: Pen, plot: Plot, feature: int) -> None:
        spots = {
            trial.name: (plot.x_at(question.threshold), plot.y_at(trial.cut.score))
            for trial in self._lesson.trials
            if isinstance(question := trial.cut.question, Threshold) and question.feature == feature
        }
        pen.dots(list(spots.values()), None, _TRIAL_RING, edge_width=Stroke.PLAIN)
        widths = [LETTER_WIDTH + Space.XS] * len(spots)
        places = spread([x for x, _ in spots.values()], widths, plot.area.left, plot.area.right)
        for (name, (_, y)), x in zip(spots.items(), places, strict=True):
            y += -_LETTER_DISTANCE if y > plot.area.y else _LETTER_DISTANCE
            pill(pen, Box.around(x, y, LETTER_WIDTH, PILL_HEIGHT), name)


def _asks_the_same(lesson: Lesson, one: Cut, other: Cut) -> bool:
    is_same_feature = one.question.feature == other.question.feature
    return is_same_feature and part_alike(lesson.dataset.x, one.question, other.question)


class Ranking:
    """Subsets and gaps have no place on a curve, so the best few are listed. The winner comes in last."""

    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._box = box.trim(bottom=Space.S)
        cuts = best_cuts(lesson.searches, _MOST_RANKED)
        digits = terms.digits.comparing([cut.score for cut in cuts])
        self._bars = []
        for cut in cuts:
            figure = notation("G = {}", digits(cut.score))
            room = box.width - 2 * PAD - page.type.width(figure, BODY, True) - _AROUND_RULE
            name = fit_rule(page, terms.words.rule(cut.question), room, BODY)
            for trial in lesson.trials:
                if _asks_the_same(lesson, trial.cut, cut):
                    name = f"{trial.name}: {name}"
                    break
            self._bars.append(Bar(name, lesson.gain_of(cut), figure, page.theme.quiet))
        self._note = message("bars: {gain_name}", gain_name=terms.gain_name)

    def draw(self, pen: Pen, swept: float, decided: float) -> None:
        inner, count = card(pen, self._box, message("The best of those tried"), self._note), len(self._bars)
        longest = self._bars[0].length or 1.0
        for rank, (bar, row) in enumerate(zip(self._bars, inner.equal_rows(count), strict=True)):
            grown = between(swept * count, count - rank - 1, count - rank)
            if rank == 0 and decided:
                bar = replace(bar, colour=pen.theme.best, bold=True)
            stacked_bars(pen.fade(between(grown, 0, 0.3)), row, [bar], grown, longest)
