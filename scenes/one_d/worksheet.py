"""The worksheet of `1d`: every threshold on one feature, scored by hand."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from splitviz.engine import Threshold
from splitviz.engine.scan import no_worse
from splitviz.engine.validation import first_lowest
from splitviz.lesson.by_hand import FIGURE_WIDTH, Figure, Sheet
from splitviz.panels.plots.graph_paper import GraphPaper
from splitviz.stage.pen import Pen
from splitviz.story.exercise import Amount, Exercise, Statement
from splitviz.text.arithmetic import Equation, term, total
from splitviz.text.messages import listed, message, sentences
from splitviz.text.numbers import Digits, exactly
from splitviz.words.common import THRESHOLD
from splitviz.words.cut_working import GAIN, of_side
from splitviz.words.paper_cuts import (
    AT_MOST,
    MIDPOINTS,
    ROWS_AS_POINTS,
    SPARE_LINES,
    YES_GOES_LEFT,
    PaperCuts,
    leaf_verdict,
    task_of,
)
from splitviz.words.paper_rules import as_printed, decimals_of, is_plain
from splitviz.words.rules import Rule
from splitviz.words.shortlist import best_and_beaten
from splitviz.words.table import Words

from .exercises import threshold_count, way_down
from .lesson import Lesson

_MOST_CUTS, _SHORTLIST = 6, 4
_PLOT_HEIGHT = 680


class Worksheet:
    """Where there are too many cuts, or a student could not list them, the sheet names a few."""

    def __init__(self, lesson: Lesson, words: Words) -> None:
        self._lesson, self._words = lesson, words
        dataset, search = lesson.dataset, lesson.cart
        self._is_plain = is_plain(dataset.features[0])
        self._tries_all = self._is_plain and len(search) <= _MOST_CUTS
        self._cuts = (
            list(search)
            if self._tries_all
            else best_and_beaten(dataset, [search], search[search.best], _SHORTLIST)
        )
        self._best = self._cuts[first_lowest([cut.score for cut in self._cuts])]
        self._paper = PaperCuts.of(self._words, lesson.growth.criterion.name, [self._cuts])
        self._rows = np.arange(len(dataset))

    def sheet(self) -> Sheet:
        paper = self._paper
        tie = message(
            "The lowest weighted {impurity} wins. In a tie, take the cut that is listed first.",
            impurity=paper.measure.name,
        )
        briefing = [
            sentences(
                task_of(self._words),
                message("The tree may make just one cut, and each side of it is a leaf."),
            ),
            sentences(
                YES_GOES_LEFT, sentences(MIDPOINTS, AT_MOST) if self._is_plain else None, paper.leaf_rule
            ),
            *paper.scoring,
            sentences(tie, paper.gain_meaning),
        ]
        exercises = [
            paper.whole_table("no-split", paper.no_cut_prompt, self._lesson.root),
            self._thresholds() if self._is_plain else None,
            self._scores(),
            self._winner(),
            self._gain(),
            self._prediction(),
            self._unweighted(),
        ]
        figure = Figure("plot", ROWS_AS_POINTS, self._draw, (FIGURE_WIDTH, _PLOT_HEIGHT))
        return Sheet(briefing, [exercise for exercise in exercises if exercise], [figure])

    def _draw(self, pen: Pen, is_solved: bool) -> None:
        plot = GraphPaper(pen.page, pen.page.body, self._words)
        plot.draw_grid(pen)
        dataset, tree = self._lesson.dataset, self._lesson.tree
        if is_solved and not dataset.classes:
            plot.draw_errors(pen, tree.predict(dataset.x))
        if is_solved:
            plot.draw_tree(pen, tree, self._paper.prediction)
        plot.draw_points(pen)

    def _thresholds(self) -> Exercise:
        dataset, name = self._lesson.dataset, self._words.name(0)
        values = [exactly(value) for value in np.unique(dataset.x[:, 0]).tolist()]
        distinct = message("The distinct values, in order: {values}.", values=listed(values))
        if not self._tries_all:
            count = threshold_count(name, len(values), len(self._lesson.cart))
            return replace(count, working=[distinct, *count.working])
        lines = []
        for (below, above), cut in zip(pairwise(values), self._cuts, strict=True):
            question = as_printed(dataset, cut.question)
            assert isinstance(question, Threshold)
            digits = Digits(-decimals_of(dataset, 0))  # one more ends it
            lines.append(Equation(THRESHOLD, ((term(below) + above) / 2,), question.threshold, digits))
        prompt = message("List the thresholds that the tree tries on {x}, from the lowest up.", x=name)
        return Exercise(
            "thresholds", prompt, Statement(listed(line.result for line in lines)), [distinct, *lines]
        )

    def _scores(self) -> Exercise:
        paper = self._paper
        if self._tries_all:
            prompt: str = message("Score the cut at each threshold, in the same order, and fill in the form.")
            prompt, form = sentences(prompt, SPARE_LINES), paper.blank_form(_MOST_CUTS)
        else:
            prompt = message("The best cut is among those in this form. Score each one, and fill it in.")
            form = paper.score_form(self._cuts)
        answer = Statement(listed(paper.figure(cut.score) for cut in self._cuts))
        return Exercise("scores", prompt, answer, paper.scores(self._cuts, self._rows), form)

    def _winner(self) -> Exercise:
        paper, best = self._paper, self._best
        rule, (left, right) = paper.rule(best.question).text, map(paper.prediction, best.sides)
        prompt = message(
            "Which cut wins, and what does each of its leaves predict? "
            "Mark the cut and both predictions on the plot."
        )
        lowest = message(
            "The lowest weighted {impurity} is {score}, at {rule}.",
            impurity=paper.measure.name,
            score=paper.figure(best.score),
            rule=rule,
        )
        is_tied = sum(no_worse(cut.score, best.score) for cut in self._cuts) > 1
        why = sentences(lowest, message("It is a tie, so the first cut wins.") if is_tied else None)
        answer = message(
            "The winner is {rule}. The left leaf predicts {left}, and the right leaf predicts {right}.",
            rule=rule,
            left=left,
            right=right,
        )
        outcomes = paper.rule(best.question).outcomes
        sides = zip(outcomes, best.question.part(self._lesson.dataset.x, self._rows), best.sides, strict=True)
        leaves = [
            leaf_verdict(Rule(self._words.name(0), outcome).text, rows, side, paper.prediction(side))
            for outcome, rows, side in sides
        ]
        return Exercise("winner", prompt, Statement(answer), [why, *leaves])

    def _gain(self) -> Exercise:
        before = self._lesson.root.impurity
        line = self._paper.gain(
            GAIN, before, self._best, before - self._best.score if self._lesson.gains else 0.0
        )
        return Exercise("gain", message("What is the winning cut’s gain?"), Amount.of(line), [line])

    def _prediction(self) -> Exercise:
        paper, question = self._paper, as_printed(self._lesson.dataset, self._best.question)
        value = self._new_value()
        side = question.answer(value)
        prediction = paper.prediction(self._best.sides[side])
        prompt = message(
            "What does the tree predict for a new point with {x} = {new}?",
            x=self._words.name(0),
            new=paper.value(0, value),
        )
        return Exercise(
            "predict",
            prompt,
            paper.predicting(self._best.sides[side]),
            [way_down(paper.rule(question).text, side, prediction)],
        )

    def _new_value(self) -> float:
        """Chosen without regard to the winner, so that it is no hint. If it can be, no row has it."""
        values = np.unique(self._lesson.dataset.x[:, 0])
        if self._is_plain and not (values % 1).any():
            unseen = [low + 1 for low, high in pairwise(values.tolist()) if high - low > 2]
            if unseen:
                return float(unseen[len(unseen) // 2])
        return float(values[len(values) // 2])

    def _unweighted(self) -> Exercise:
        paper = self._paper
        sums = [replace(cut, score=sum(side.impurity for side in cut.sides)) for cut in self._cuts]
        name = message("{impurity} sum", impurity=paper.measure.name)
        place = first_lowest([cut.score for cut in sums])
        lines = [
            Equation(
                of_side(name, paper.rule(cut.question).text),
                (total(paper.figure(side.impurity) for side in cut.sides),),
                cut.score,
                paper.digits.comparing([each.score for each in sums]),
            )
            for cut in sums
        ]
        prompt = message(
            "A classmate just adds the two sides’ {impurity}, with no weights. "
            "Which cut in your form would they choose, and why is that a poor way to score cuts?",
            impurity=paper.measure.name,
        )
        rule = paper.rule(sums[place].question).text
        verdict = message("They would choose {rule}, which is not the best cut.", rule=rule)
        if no_worse(self._cuts[place].score, self._best.score):
            verdict = message("They would choose {rule}, which happens to be a best cut here too.", rule=rule)
        why = message(
            "Plain adding lets a tiny side count as much as a big one, and a side of one row always scores 0."
        )
        return Exercise("unweighted", prompt, Statement(sentences(verdict, why)), lines)
