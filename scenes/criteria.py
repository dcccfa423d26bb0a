"""The measures of impurity, and when they disagree."""

from dataclasses import replace
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.data.request import Needs
from splitviz.engine import Scan, criterion_named
from splitviz.engine.arrays import Mask
from splitviz.lesson.facts import Facts, candidate_facts, scan_facts
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import SplitScene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.sweep import Sweep
from splitviz.words.table import MEASURES, capital, counted, listed

from .criteria_picture import Picture

OUTLIER_REACH = 5  # how many times the target's range the outlier is moved above the rest
MOST_VALUES_SHAKEN = 8
MOST_FINALISTS = 3


class Criteria(SplitScene):
    """Score one sweep by each measure of impurity, and see where they disagree."""

    question = "Does the measure of impurity matter?"
    default_data = "three-groups"
    needs = Needs(most=1, usual=1)

    def _scans(self, dataset: Dataset) -> dict[str, Scan]:
        if self.criterion:
            raise InputError(
                "This scene compares every criterion that suits the target. Leave out --criterion."
            )
        names = (
            ("misclassification", "gini", "entropy")
            if dataset.classes
            else ("squared_error", "absolute_error")
        )
        criteria = {name: criterion_named(name, len(dataset.classes)) for name in names}
        return {
            name: replace(self.growth, criterion=each).scan(dataset.x[:, 0], dataset.y)
            for name, each in criteria.items()
        }

    @cached_property
    def scans(self) -> dict[str, Scan]:
        """By criterion. All have the same thresholds."""
        return self._scans(self.dataset)

    @cached_property
    def sweep(self) -> Sweep:
        return Sweep(next(iter(self.scans.values())), longest_rest=2.5)

    @cached_property
    def outlier_row(self) -> int:
        """Near one end, where a cut can part it from most of the others."""
        return int(np.argsort(self.dataset.x[:, 0], kind="stable")[int(0.08 * len(self.dataset))])

    @cached_property
    def with_outlier(self) -> Dataset:
        y = self.dataset.y.copy()
        y[self.outlier_row] = y.max() + OUTLIER_REACH * np.ptp(y)
        return replace(self.dataset, y=y)

    @cached_property
    def outlier_scans(self) -> dict[str, Scan]:
        return self._scans(self.with_outlier)

    @cached_property
    def finalists(self) -> dict[str, int]:
        """Up to three candidates that some criterion ranks first, lettered from the left."""
        starred = np.array(list(self.starred.values()))
        kinds = 2 ** np.arange(len(starred)) @ starred  # which criteria star each candidate
        ranked = [scan.best for scan in self.scans.values()]
        # One of each kind, so that the three show where the measures differ, if they do.
        ranked += [int(np.argmax(kinds == kind)) for kind in np.unique(kinds[kinds > 0])]
        for scan in sorted(self.scans.values(), key=lambda scan: len(scan.winners)):
            ranked += scan.winners[:MOST_FINALISTS].tolist()
        return dict(zip(ascii_uppercase, sorted(list(dict.fromkeys(ranked))[:MOST_FINALISTS]), strict=False))

    @cached_property
    def starred(self) -> dict[str, Mask]:
        """By criterion, which candidates have its lowest score."""
        return {name: np.isin(np.arange(len(scan)), scan.winners) for name, scan in self.scans.items()}

    def favourites(self, criterion: str) -> list[str]:
        return [name for name, index in self.finalists.items() if self.starred[criterion][index]]

    def _picks(self, criterion: str, joint: str) -> str:
        """All of a criterion's winners: by letter, or counted if they are not on show."""
        letters = self.favourites(criterion)
        unseen = len(self.scans[criterion].winners) - len(letters)
        return listed([*letters, counted(unseen, "other cut")] if unseen else letters, joint)

    @cached_property
    def shake(self) -> float:
        """The gap between values of x, if there are so few that the points must be drawn apart."""
        values = np.unique(self.dataset.x[:, 0])
        return (
            float(np.diff(values).min())
            if 1 < len(values) <= min(MOST_VALUES_SHAKEN, len(self.dataset) / 10)
            else 0.0
        )

    def rule(self, scan: Scan) -> str:
        return str(self.words.cut(0, float(scan.thresholds[scan.best])))

    def steps(self) -> list[Step]:
        if not self.splits:
            return self.lone_leaf_steps()
        values = {"x": self.words.name(0), "rows": self.dataset.count(len(self.dataset))}
        values |= {f"{name}_rule": self.rule(scan) for name, scan in self.scans.items()}
        if self.dataset.classes:
            two = "with two classes, " * (len(self.dataset.classes) > 2)
            return [
                Step(
                    "curves",
                    capital(f"{two}all three measures are 0 for a pure group, and highest for an even mix."),
                    values,
                    motion=7,
                    rest=1,
                ),
                Step(
                    "shapes",
                    "Error rate is made of straight lines. "
                    "Gini and entropy bulge, so they reward a purer side.",
                    values,
                    motion=2.5,
                    rest=3,
                ),
                Step("data", "Now put all three to work on {rows}.", values, motion=1.5, rest=1.5),
                Step(
                    "sweep",
                    "One sweep, scored three ways. Each measure stars its lowest score.",
                    values,
                    motion=self.sweep.seconds,
                    rest=2,
                ),
                Step("verdict", self._class_verdict(), values, motion=3, rest=5),
            ]
        values |= {f"{name}_outlier_rule": self.rule(scan) for name, scan in self.outlier_scans.items()}
        squared, absolute = self.scans.values()
        choice = "MSE chooses {squared_error_rule}, and MAE {absolute_error_rule}."
        if len(squared) == 1:
            choice = "There is only one cut to choose, so both take {squared_error_rule}."
        elif squared.best == absolute.best:
            choice = "Both choose {squared_error_rule}."
        elif np.isin(squared.winners, absolute.winners).any():
            choice += " Only a tie parts them: one cut is lowest by both."
        return [
            Step(
                "curves",
                "Squared error makes a big miss count for far more than absolute error does.",
                values,
                motion=5,
                rest=1,
            ),
            Step(
                "data",
                "Take the mean of each over {rows}: the mean squared error, "
                "MSE, and the mean absolute error, MAE.",
                values,
                motion=1.5,
                rest=1.5,
            ),
            Step(
                "sweep",
                "One sweep, scored two ways: MSE around each side’s mean, MAE around its median.",
                values,
                motion=self.sweep.seconds,
            ),
            Step("choice", choice, values, rest=3),
            Step(
                "outlier",
                "Now make one point an outlier, and score every cut again.",
                values,
                motion=4,
                rest=1.5,
            ),
            Step("verdict", self._outlier_verdict(), values, rest=5),
        ]

    def _class_verdict(self) -> str:
        error, gini, entropy = self.starred.values()
        if len(gini) == 1:
            return "With {x} there is only one cut to choose, so the measures cannot disagree."
        is_single, curves_agree = gini.sum() == 1, np.array_equal(gini, entropy)
        if curves_agree and np.array_equal(error, gini):
            kind = "cut" if is_single else "a tie between"
            return f"On this data all three measures agree: {kind} {self._picks('gini', 'and')}."
        if curves_agree and is_single and error[gini].all():
            best = self.scans["gini"][self.scans["gini"].best]
            pure = ", which leaves a side pure" if min(best.left.impurity, best.right.impurity) == 0 else ""
            return (
                f"Error rate cannot tell {self._picks('misclassification', 'and')} apart. "
                f"Gini and entropy prefer {self._picks('gini', 'and')}{pure}. "
                "That is why trees do not grow on error rate."
            )
        picks = [f"{MEASURES[name].name} picks {self._picks(name, 'or')}" for name in self.scans]
        return f"Here they differ: {'; '.join(picks)}."

    def _outlier_verdict(self) -> str:
        said = []
        for name, scan in self.scans.items():
            moved = scan.best != self.outlier_scans[name].best
            tie = " (a tie)" * (moved and scan.best in self.outlier_scans[name].winners)
            said.append(
                f"{MEASURES[name].name}’s cut {'moves to' if moved else 'stays at'} "
                f"{{{name}_outlier_rule}}{tie}"
            )
        return f"With one outlier, {said[0]}; {said[1]}."

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.splits else self.lone_leaf_painter(page)

    def outcome(self) -> list[str]:
        return [
            f"{name} picks {self.rule(scan)}{' (a tie)' * scan.tied}" for name, scan in self.scans.items()
        ]

    def facts(self, brief: bool) -> Facts:
        if not self.splits:
            return super().facts(brief)
        feature = self.dataset.features[0].name

        def winners(scans: dict[str, Scan]) -> list[Facts]:
            return [
                {"criterion": name, "tied": scan.tied, **candidate_facts(feature, scan[scan.best])}
                for name, scan in scans.items()
            ]

        facts = super().facts(brief) | {"winners": winners(self.scans)}
        if not self.dataset.classes:
            row = self.outlier_row
            facts["outlier"] = {
                "x": float(self.dataset.x[row, 0]),
                "from": float(self.dataset.y[row]),
                "to": float(self.with_outlier.y[row]),
            }
            facts["winners_with_outlier"] = winners(self.outlier_scans)
        return (
            facts
            if brief
            else facts
            | {"scans": {name: scan_facts({feature: scan}, brief) for name, scan in self.scans.items()}}
        )
