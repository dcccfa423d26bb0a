"""What `boost` shows at each moment: the model so far, beside its trees or its errors."""

from collections.abc import Sequence

from splitviz.panels.cards.readout import Readout
from splitviz.panels.plots.error_curves import (
    ErrorCurves,
    Series,
    counting_axis,
    error_axis,
    held_out_error_colour,
)
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.plots.score_curve import star
from splitviz.panels.trees.heaps import HeapedTree
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, arrived_at, lerp
from splitviz.text.messages import message_in
from splitviz.text.numbers import whole
from splitviz.words.common import TEST, VALIDATION

from .as_rows import AsRows
from .every_tree import EveryTree
from .grown import Grown
from .layout import beside_a_map, without_a_map
from .on_map import OnMap
from .replay import Replay
from .replayed_trees import ReplayedStart, ReplayedTree
from .small_trees import SmallTree
from .sum_card import draw_sum
from .terms import Terms

_STAR = 44


def _step_after(now: Moment, step: str) -> str:
    return now.timeline.steps[now.timeline.position(step) + 1].name


class Picture:
    def __init__(self, lesson: Grown | Replay, terms: Terms, page: Page) -> None:
        self.lesson, self.terms, words, has_map = lesson, terms, terms.words, lesson.dataset.fits_a_map
        self.boxes = boxes = beside_a_map(page) if has_map else without_a_map(page)
        self.model = (
            OnMap(page, boxes.model, lesson, terms)
            if has_map
            else AsRows(page, boxes.model, boxes.figure, lesson, terms)
        )
        dots = RowDots(page, words, lesson.rows)
        self.first_leaf = (
            HeapedTree(page, boxes.figure, lesson.first_leaf, dots)
            if isinstance(lesson, Grown)
            else ReplayedStart(page, boxes.figure, lesson, dots)
        )
        heaped = None if has_map else dots
        # The sum gives way to the small trees if their leaves are otherwise not in words.
        for box in (boxes.figure, boxes.figure_and_sum):
            self.small_trees = [
                SmallTree(page, box, lesson, number, heaped)
                if isinstance(lesson, Grown)
                else ReplayedTree(page, box, lesson, number, dots)
                for number in lesson.slow_rounds
            ]
            self.covers_sum = box != boxes.figure
            if all(tree.is_in_words for tree in self.small_trees):
                break
        self.every_tree = EveryTree(page, (boxes.tally, boxes.row, boxes.roster), lesson, terms)
        self._lay_out_errors(page, boxes.figure, boxes.readout)

    def _lay_out_errors(self, page: Page, chart: Box, strip: Box) -> None:
        lesson, error, name, rounds = (
            self.lesson,
            self.terms.error,
            self.terms.count_name,
            range(self.lesson.rounds + 1),
        )
        series = [Series(self.terms.rows_name, lesson.row_errors, page.theme.quiet)]
        if lesson.is_validated:
            colour = held_out_error_colour(page.theme, lesson.dataset)
            series.append(Series(VALIDATION, lesson.errors["validation"], colour, held_out=True))
        up = error_axis(error.name, series, focus=2 * max(each.errors[0] for each in series))
        self.curves = ErrorCurves(page, chart, counting_axis(name, 0, lesson.rounds), rounds, up, series)
        figures: dict[str, Sequence[str]] = {
            name: [whole(count) for count in rounds],
            **{each.name: [error(value) for value in each.errors] for each in series},
        }
        colours = {each.name: each.colour for each in series}
        measure: dict[str, Sequence[str]] = {message_in("of an error", "measure"): [error.name] * len(rounds)}
        self.readout = Readout(page, strip, measure | figures, colours)
        if lesson.is_validated:
            final: dict[str, Sequence[str]] = {
                each: [figures[each][lesson.best]] for each in (name, VALIDATION)
            }
            final[TEST] = [error(lesson.errors["test"][lesson.best])]
            self.test_readout = Readout(page, strip, measure | final, colours | {name: page.theme.best})

    def paint(self, pen: Pen, now: Moment) -> None:
        lesson = self.lesson
        reached = sum(now.eased(f"add-{number}", 0.5, 1) for number in lesson.slow_rounds)
        if lesson.quick_rounds:
            reached += len(lesson.quick_rounds) * now.progress("more") ** 1.8  # ever faster
        is_choosing = lesson.is_validated and now.reached("choose")
        position = lerp(reached, lesson.best, now.eased("choose")) if is_choosing else reached
        count = arrived_at(position, rewinding=is_choosing)

        self.model.draw(pen, now, position)
        started = pen.fade(now.progress("start", 0, 0.3))
        self.first_leaf.draw(started.fade(now.before("fit-1" if lesson.dataset.fits_a_map else "residuals")))
        for tree in self.small_trees:
            tree.draw(pen, now)
        self.every_tree.draw(pen, now)

        closing = now.shown(_step_after(now, "one-row"))
        figures = started.fade(max(now.before("differ"), closing))
        after_slow = _step_after(now, f"add-{lesson.slow_rounds[-1]}")
        uncovered = max(now.before("fit-1"), now.shown(after_slow)) if self.covers_sum else 1
        draw_sum(figures.fade(uncovered), self.boxes.sum, lesson, self.terms, count)
        self.curves.draw(pen.fade(max(now.during("more") if lesson.quick_rounds else 0, closing)), reached)
        self.curves.offer_handle(pen, position, self.terms.counted(count))
        if not lesson.is_validated:
            self.readout.draw(figures, count)
            if isinstance(lesson, Replay) and lesson.turns_up:
                (lowest,) = self.curves.plot.points([lesson.lowest], [lesson.row_errors[lesson.lowest]])
                star(pen.fade(now.shown("result")), lowest, _STAR)
            return
        self.curves.draw_cursor(pen.fade(closing), position)
        self.curves.draw_best(pen.fade(closing), lesson.best)
        self.readout.draw(figures.fade(now.before("result")), count)
        self.test_readout.draw(pen.fade(now.shown("result")), 0)
