"""The worksheet of `gini`: three cuts, each worked term by term, and their gains."""

from string import ascii_uppercase

import numpy as np

from splitviz.base.errors import InputError
from splitviz.engine import Cut
from splitviz.engine.scan import no_worse
from splitviz.lesson.by_hand import FIGURE_WIDTH, Figure, Sheet
from splitviz.panels.plots.graph_paper import GraphPaper
from splitviz.stage.pen import Pen
from splitviz.story.exercise import Amount, Choice, Exercise, Grid, Statement, Working
from splitviz.text.messages import message, sentences
from splitviz.text.numbers import whole
from splitviz.words.common import SIDES
from splitviz.words.cut_working import GAIN, of_side
from splitviz.words.paper_cuts import (
    ROWS_AS_POINTS,
    YES_GOES_LEFT,
    PaperCuts,
    task_of,
)
from splitviz.words.paper_rows import ROW_NUMBERS, row_numbers
from splitviz.words.shortlist import best_and_beaten
from splitviz.words.table import Words

from .lesson import Lesson

_CUTS = 3
_PLOT_HEIGHT = 600


def cuts_to_work(lesson: Lesson) -> list[Cut]:
    """The lecturer's, or else the best and two others. The video's own would always make B the winner."""
    if len(lesson.typed_cuts) > _CUTS:
        raise InputError(f"A worksheet has room for {_CUTS} cuts. Leave out some --cut.")
    if lesson.typed_cuts:
        return [trial.cut for trial in lesson.trials]
    return best_and_beaten(lesson.dataset, lesson.searches, lesson.best, _CUTS)


class Worksheet:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        self._lesson, self._words = lesson, words
        self._cuts = dict(zip(ascii_uppercase, cuts_to_work(lesson), strict=False))
        self._paper = PaperCuts.of(words, lesson.growth.criterion.name, [list(self._cuts.values())])
        self._rows = np.arange(len(lesson.dataset))
        least = min(cut.score for cut in self._cuts.values())
        self._winners = [name for name, cut in self._cuts.items() if no_worse(cut.score, least)]

    def sheet(self) -> Sheet:
        paper = self._paper
        rules = [[name, paper.rule(cut.question).text] for name, cut in self._cuts.items()]
        briefing: Working = [
            sentences(task_of(self._words), YES_GOES_LEFT),
            Grid([message("cut"), message("question")], rules),
            *paper.scoring,
            paper.gain_meaning,
        ]
        exercises = [
            paper.whole_table("parent", paper.no_cut_prompt, self._lesson.parent),
            self._sides(),
            *map(self._score, self._cuts),
            self._gains(),
            self._bounds(),
        ]
        return Sheet(
            briefing, exercises, [Figure("plot", ROWS_AS_POINTS, self._draw, (FIGURE_WIDTH, _PLOT_HEIGHT))]
        )

    def _draw(self, pen: Pen, is_solved: bool) -> None:
        plot = GraphPaper(pen.page, pen.page.body, self._words)
        plot.draw_grid(pen)
        for name, cut in self._cuts.items() if is_solved else ():
            plot.draw_cut(pen, cut.question, name, dashed=name not in self._winners)
        plot.draw_points(pen)

    def _sides(self) -> Exercise:
        dataset, cuts = self._lesson.dataset, self._cuts
        names = [of_side(name, side) for name in cuts for side in SIDES]
        groups = [side for cut in cuts.values() for side in cut.sides]
        members = [
            row_numbers(rows.tolist())
            for cut in cuts.values()
            for rows in cut.question.part(dataset.x, self._rows)
        ]
        counts = Grid(["", "n"], [[name, whole(group.n)] for name, group in zip(names, groups, strict=True)])
        prompt = message("Draw each cut on the plot. List the rows on each side, and count them.")
        if dataset.classes:
            counts = self._paper.counts(groups, names)
            prompt = message(
                "Draw each cut on the plot. List the rows on each side, and count each class there."
            )
        header = [message("cut"), ROW_NUMBERS, *counts.header[1:]]
        rows = [[name, own, *cells] for (name, *cells), own in zip(counts.rows, members, strict=True)]
        form = Grid(header, [[name, *[""] * (len(header) - 1)] for name in names])
        answer = Statement(message("See the table, and the cuts on the plot."))
        return Exercise("sides", prompt, answer, [Grid(header, rows)], form)

    def _score(self, name: str) -> Exercise:
        paper, cut = self._paper, self._cuts[name]
        prompt = message(
            "Work out the {impurity} on each side of cut {name}. What is its weighted {impurity}?",
            impurity=paper.measure.name,
            name=name,
        )
        line = paper.weighted(cut)
        return Exercise(f"cut-{name}", prompt, Amount.of(line), [*paper.side_lines(cut, self._rows), line])

    def _gains(self) -> Exercise:
        lesson, names = self._lesson, list(self._cuts)
        lines = [
            self._paper.gain(of_side(GAIN, name), lesson.parent.impurity, cut, lesson.gain_of(cut))
            for name, cut in self._cuts.items()
        ]
        prompt = message("Work out each cut’s gain. Which cut is best? If some tie, name them all.")
        why = message("The larger the gain, the better the cut.")
        return Exercise(
            "best", prompt, Choice(names, [names.index(name) for name in self._winners]), [*lines, why]
        )

    def _bounds(self) -> Exercise:
        paper = self._paper
        values = {"impurity": paper.measure.name, "parent": paper.figure(self._lesson.parent.impurity)}
        prompt = message(
            "Imagine any other way to part these rows in two. Between which two numbers must its weighted "
            "{impurity} lie? What would the sides look like at each extreme?",
            **values,
        )
        best = message("It is 0 only if both sides are pure: on each, all the rows agree in the last column.")
        worst = message(
            "It is {parent}, as with no cut, if each side has the same mix of classes as the whole table.",
            **values,
        )
        if not self._lesson.dataset.classes:
            worst = message(
                "It is {parent}, as with no cut, if each side has the same {centre} as the whole table.",
                centre=self._words.centre_name,
                **values,
            )
        never = message(
            "Parting the rows cannot raise their {impurity}, so a gain is never negative.", **values
        )
        answer = Statement(sentences(message("From 0 to {parent}.", **values), best, worst))
        return Exercise("bounds", prompt, answer, [never])
