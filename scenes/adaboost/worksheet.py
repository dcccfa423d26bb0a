"""Two rounds of `adaboost` on paper, with the weights as exact fractions."""

from fractions import Fraction
from functools import cached_property
from itertools import starmap
from math import lcm

import numpy as np

from splitviz.base.errors import InputError
from splitviz.engine import Cut
from splitviz.engine.search import cut_by
from splitviz.story.exercise import Exercise, Grid, Statement, Working
from splitviz.text.arithmetic import Equation, Term, term
from splitviz.text.messages import listed, message, notation, plural, sentences
from splitviz.text.numbers import Digits, whole
from splitviz.words.common import SIDES
from splitviz.words.cut_working import CutWorking, of_side
from splitviz.words.paper_cuts import ON_A_CALCULATOR
from splitviz.words.paper_rows import ROW_NUMBERS, by_row, row_numbers, wrong_rows
from splitviz.words.shortlist import CONVENTIONS, Shortlist, shortlisted
from splitviz.words.table import Words

from .equations import error_line, fraction, say_for, say_formula, say_line
from .lesson import Lesson, Worked, classes_of, question_of
from .practice import ROUNDS
from .terms import SAY, in_figures

_IMPURITY, _VOTE, _WEIGHT = Digits(-3), message("vote"), message("weight")


def _refuse_unless_it_boosts(lesson: Lesson) -> None:
    if lesson.model.is_perfect:
        cause = "One stump gets every row right, so no weight changes"
    elif len(lesson.rounds) < ROUNDS:
        cause = f"Stump {len(lesson.rounds) + 1} is no better than chance on these rows, so boosting stops"
    else:
        return
    raise InputError(f"{cause}, and there is no second round to work. Use other rows, or leave out --data.")


class Worksheet:
    def __init__(self, lesson: Lesson, words: Words, criterion: str) -> None:
        _refuse_unless_it_boosts(lesson)
        self._lesson, self._words, self._criterion = lesson, words, criterion
        self._first, self._second = lesson.slow_rounds
        winners = [question_of(each.stump) for each in lesson.slow_rounds]
        self._shortlist = Shortlist(words, shortlisted(lesson.dataset, lesson.growth, winners))

    @cached_property
    def _cuts(self) -> list[list[Cut]]:
        """In each round. A row stands there as many times as its weight, made a whole number."""
        lesson, rounds = self._lesson, []
        for worked in lesson.slow_rounds:
            times = [int(worked.weights[kind] * _denominator(worked)) for kind in worked.kinds]
            rows = np.repeat(np.arange(len(times)), times)
            rounds.append(
                [
                    cut_by(question, lesson.dataset.column(question.feature, rows), lesson.growth.criterion)
                    for question in self._shortlist.questions
                ]
            )
        return rounds

    @cached_property
    def _working(self) -> CutWorking:
        digits = _IMPURITY.comparing(*([cut.score for cut in cuts] for cuts in self._cuts))
        return CutWorking(self._words, self._criterion, digits)

    @property
    def briefing(self) -> Working:
        lesson, working = self._lesson, self._working
        growth = notation("(1 − ε)/ε" if lesson.n_classes == 2 else "(K − 1)(1 − ε)/ε")
        return [
            message(
                "Work two rounds of AdaBoost to predict “{y}”. Every row starts with the same weight, "
                "and the weights always add up to 1. Keep weights and errors as exact fractions.",
                y=self._words.target_name,
            ),
            CONVENTIONS,
            sentences(
                message("The best cut has the lowest {score}.", score=working.measure.weighted),
                working.formula,
                ON_A_CALCULATOR if self._criterion == "entropy" else None,
                working.weighting,
                message("In every share, the rows count by their weights."),
                message(
                    "Each side predicts the class that has the most weight there. "
                    "If classes tie, on a side or in a vote, take the first in this order: {classes}.",
                    classes=listed(map(self._words.target_value, range(lesson.n_classes)), "comma"),
                ),
            ),
            message(
                "A stump’s weighted error ε is the total weight of the rows that it gets wrong, "
                "its mistakes. Its say α is how much it counts in the final vote."
            ),
            say_formula(lesson),
            message(
                "Then each mistake’s weight is multiplied by exp(α) and every other by exp(−α), "
                "and all are rescaled to total 1. To keep exact fractions, multiply only the mistakes, "
                "by {factor}, and rescale: the result is the same.",
                factor=notation("exp(2α) = {}", growth),
            ),
            plural(
                "Round the cuts’ scores to {n} decimal place, and α to {places}.",
                "Round the cuts’ scores to {n} decimal places, and α to {places}.",
                -working.digits.place,
                places=whole(-SAY.place),
            ),
        ]

    @property
    def exercises(self) -> list[Exercise]:
        first, second = self._first, self._second
        return [
            self._stump(first),
            self._say(first),
            self._new_weights(),
            self._stump(second),
            self._say(second),
            self._vote(),
            self._first_stump_again(),
        ]

    def _stump(self, worked: Worked) -> Exercise:
        shortlist, working, cuts = self._shortlist, self._working, self._cuts[worked.number - 1]
        winner = shortlist.winner([cut.score for cut in cuts], question_of(worked.stump))
        named = list(zip(shortlist.letters, cuts, strict=True))
        side_names = [of_side(letter, side) for letter, _ in named for side in SIDES]
        counting = message("The weights are all equal, so count the rows by side and class.")
        if worked.number > 1:
            counting = message(
                "Multiplied by {n}, the weights are whole numbers with the same shares. "
                "Add them up by side and class.",
                n=whole(_denominator(worked)),
            )
        lines: list[str | Equation | Grid] = [
            sentences(counting, message("A side with one class scores 0.")),
            working.counts([side for cut in cuts for side in cut.sides], side_names),
        ]
        for letter, cut in named:
            names = (notation("{}: {}", letter, name) for name in working.side_names)
            mixed = ((name, side) for name, side in zip(names, cut.sides, strict=True) if side.impurity)
            lines += starmap(working.from_counts, mixed)
            lines.append(working.weighted(cut, notation("{}: {}", letter, working.measure.weighted)))
        header = [*working.side_names, working.measure.weighted]
        scores = [[*(side.impurity for side in cut.sides), cut.score] for cut in cuts]
        lines.append(shortlist.grid(header, [list(map(working.figure, each)) for each in scores], winner))
        prompt = message("Score each cut. Which one is stump 1, and what does each side predict? Draw it.")
        if worked.number > 1:
            prompt = message(
                "Score the cuts again, with the new weights. Which one is stump 2, "
                "and what does each side predict? Draw it. A common denominator makes the shares easy."
            )
        answer = shortlist.verdict(winner, *map(self._words.target_value, classes_of(worked.stump)))
        return Exercise(f"stump-{worked.number}", prompt, Statement(answer), lines, shortlist.form(header))

    def _say(self, worked: Worked) -> Exercise:
        say = say_line(self._lesson, worked)
        prompt = message(
            "Which rows does stump {number} get wrong? Find its weighted error ε and its say α.",
            number=whole(worked.number),
        )
        wrong = wrong_rows(np.flatnonzero(worked.wrong).tolist())
        answer = sentences(wrong, _error_and_say(worked.error, say.result))
        return Exercise(f"say-{worked.number}", prompt, Statement(answer), [error_line(worked), say])

    def _new_weights(self) -> Exercise:
        first, second, others = self._first, self._second, self._lesson.n_classes - 1
        rows, factor = len(first.wrong), others * (1 - first.error) / first.error
        odds = (term(1) - fraction(first.error)) / fraction(first.error)
        old = fraction(Fraction(1, rows))
        grown = factor / rows
        added = first.mistakes * grown + Fraction(rows - first.mistakes, rows)
        heavy, light = self._lesson.heavy_and_light
        all_rows = term(first.mistakes) * fraction(grown) + term(rows - first.mistakes) * old
        weights = [in_figures(second.weights[kind]) for kind in second.kinds]
        working: Working = [
            _exact(notation("exp(2α)"), term(others) * odds if others > 1 else odds, factor),
            _exact(message("a mistake"), old * fraction(factor), grown),
            _exact(message("total"), all_rows, added),
            _exact(message("a mistake, rescaled"), fraction(grown) / fraction(added), heavy),
            _exact(message("any other row, rescaled"), old / fraction(added), light),
            by_row({_WEIGHT: weights}),
        ]
        answer = message(
            "Each mistake now weighs {heavy}, and each of the other rows only {light}.",
            heavy=in_figures(heavy),
            light=in_figures(light),
        )
        prompt = message("Find every row’s weight for round 2.")
        return Exercise("weights", prompt, Statement(answer), working, by_row({_WEIGHT: [""] * rows}))

    def _vote(self) -> Exercise:
        dataset, name = self._lesson.dataset, self._words.target_value
        picks = np.column_stack([each.stump.predict(dataset.x) for each in (self._first, self._second)])
        voted = self._lesson.model.predict(dataset.x)
        groups = [np.flatnonzero((picks == pair).all(axis=1)).tolist() for pair in np.unique(picks, axis=0)]
        stumps = [message("stump {number}", number=whole(each + 1)) for each in range(ROUNDS)]
        table = Grid(
            [ROW_NUMBERS, *stumps, _VOTE],
            [[row_numbers(rows), *map(name, [*picks[rows[0]], voted[rows[0]]])] for rows in sorted(groups)],
        )
        why = message(
            "Where two stumps disagree, the one with more say wins: here stump {number}. "
            "So two do no better than that one alone, and it takes a third to overrule it.",
            number=whole(1 if self._first.error < self._second.error else 2),
        )
        if self._first.error == self._second.error:
            why = message("The two says are equal, so where the stumps disagree, the first class is taken.")
        prompt = message(
            "Each stump adds its say to the class that it picks, and the largest total wins. "
            "What does the vote of the two stumps predict for each row? Which rows does it get wrong?"
        )
        answer = Statement(wrong_rows(np.flatnonzero(voted != dataset.y).tolist()))
        return Exercise("vote", prompt, answer, [table, why], by_row({_VOTE: [""] * len(dataset)}))

    def _first_stump_again(self) -> Exercise:
        first, (heavy, _) = self._first, self._lesson.heavy_and_light
        error = first.mistakes * heavy
        prompt = message(
            "Suppose that round 2 used stump 1 again. What would its ε and α be, with the new weights? "
            "Would that be so on any table? What does it mean for the next stump?"
        )
        working: Working = [
            _exact(notation("ε"), term(first.mistakes) * fraction(heavy), error),
            say_for(self._lesson, error, fraction(error), 0),
            message(
                "Reweighting always leaves the mistakes with {chance} of the weight, "
                "which is what a guess gets wrong. So the same stump would get no say, "
                "and the next one has to find something new.",
                chance=in_figures(self._lesson.chance),
            ),
        ]
        answer = _error_and_say(error, whole(0))
        return Exercise("same-stump", prompt, Statement(answer), working)


def _denominator(worked: Worked) -> int:
    return lcm(*(weight.denominator for weight in worked.weights.values()))


def _exact(name: str, worked: Term, value: Fraction) -> Equation:
    return Equation(name, (worked, fraction(value)), float(value), _IMPURITY)


def _error_and_say(error: Fraction, say: str) -> str:
    return message("ε = {error} and α = {say}.", error=in_figures(error), say=say)
