"""Cost-complexity pruning, with cross-validation to say when to stop."""

from functools import cached_property
from itertools import pairwise
from math import inf
from typing import Annotated

from splitviz.base.errors import InputError
from splitviz.engine.pruning import (
    Pruning,
    cross_validate,
    pruned,
    pruning_path,
    selectable,
    typical_alphas,
)
from splitviz.engine.scan import TIE, no_worse
from splitviz.engine.validation import first_lowest
from splitviz.lesson.facts import Facts, node_facts
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import TreeScene
from splitviz.panels.fit_view import has_map
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text.digits import Digits, exactly, just_above, lowest_two
from splitviz.words.errors import ErrorWords, is_clearly_worse
from splitviz.words.table import counted

from .prune_picture import Picture

_CLEAR = 1 + 10 * TIE  # at a breakpoint itself, rounding decides which of two trees a program gives


class Prune(TreeScene):
    """Cut a grown tree back by its weakest links, and let cross-validation say where to stop."""

    question = "How far should a tree be pruned?"
    default_data = "moons"

    max_depth: int = 8
    folds: Annotated[int, Option("parts for cross-validation", "N", least=2, most=20)] = 5

    @cached_property
    def path(self) -> list[Pruning]:
        return pruning_path(self.tree)

    @cached_property
    def cv_errors(self) -> list[float]:
        x, y = self.dataset.x, self.dataset.y
        if self.folds > len(y):
            raise InputError(f"{len(y)} rows cannot make {self.folds} folds. Use --folds {len(y)} or fewer.")
        errors: list[float] = cross_validate(
            x, y, self.growth, typical_alphas(self.path), self.folds, self.seed or 0
        ).tolist()
        return errors

    @cached_property
    def stops(self) -> list[int]:
        """The places on the path that are shown. Links that tie go together, as no alpha parts them."""
        return selectable(self.path)

    @cached_property
    def stop_errors(self) -> list[float]:
        return [self.cv_errors[place] for place in self.stops]

    @cached_property
    def best(self) -> int:
        """The stop with the lowest cross-validated error; of equals, the smallest tree."""
        return len(self.stops) - 1 - first_lowest(self.stop_errors[::-1])

    @cached_property
    def error(self) -> ErrorWords:
        errors = self.stop_errors
        return ErrorWords(self.dataset, max(errors), lowest_two(errors), [errors[0], errors[self.best]])

    @cached_property
    def prices(self) -> list[float]:
        """For each stop, a short alpha that gives its tree: above its own breakpoint, and below the next."""
        points = [self.path[place].alpha for place in self.stops[1:]]
        return [0.0, *(just_above(low * _CLEAR, high) for low, high in pairwise([*points, inf]))]

    def alpha(self, stop: int) -> str:
        return exactly(self.prices[stop])

    @cached_property
    def gain_digits(self) -> Digits:
        """For what the first link gains, which must look less than the alpha that prunes it."""
        gain = self.path[1].alpha
        return Digits.of(gain).comparing([gain, self.prices[1]]) if gain else Digits(0)

    def steps(self) -> list[Step]:
        if not self.splits:
            return self.lone_leaf_steps()
        whole, best = self.path[0], self.path[self.stops[self.best]]
        values = {
            "leaves": f"{whole.leaves:,}",
            "impurity": self.words.impurity_name,
            "error": self.error.name,
            "folds": str(self.folds),
            "least_gain": self.gain_digits(self.path[1].alpha),
            "links": f"{self.stops[1]:,}",
            "first_alpha": self.alpha(1),
            "best_alpha": self.alpha(self.best),
            "best_leaves": counted(best.leaves, "leaf", "leaves"),
            "whole_error": self.error(self.stop_errors[0]),
            "best_error": self.error(self.stop_errors[self.best]),
        }
        weakest = "The weakest link lowers {impurity} the least per extra leaf: {least_gain}."
        first_cut = "At α = {first_alpha}, that branch costs more than it gains. Prune it."
        if self.stops[1] > 1:
            weakest += " Here {links} separate branches tie."
            first_cut = "At α = {first_alpha}, each of them costs more than it gains. Prune them."
        rising = "As α rises, the weakest link goes again and again, until only the root is left."
        if len(self.stops) < 4:
            rising = "With α high enough, only the root is left."
        choice = "Keep the tree with the lowest cross-validated {error}, at α = {best_alpha}."
        if sum(no_worse(error, self.stop_errors[self.best]) for error in self.stop_errors) > 1:
            choice += " Of equals, it is the smallest."
        if not self.best:
            result = "On this data pruning does not help: the whole tree, with {best_leaves}, does best."
        elif not is_clearly_worse(self.stop_errors[0], self.stop_errors[self.best], self.stop_errors[-1]):
            result = (
                "With {best_leaves} instead of {leaves}, "
                "the cross-validated {error} is about the same: {best_error}."
            )
        else:
            result = (
                "With {best_leaves} instead of {leaves}, the cross-validated "
                "{error} falls from {whole_error} to {best_error}. "
                "The same folds chose α, so that figure is optimistic."
            )
        return [
            Step(
                "grown",
                "This tree has {leaves} leaves. Are they all worth having? Charge a price, α, for each.",
                values,
                motion=1.5,
                rest=2,
            ),
            Step("weakest", weakest, values, motion=0.8, rest=3),
            Step("first-cut", first_cut, values, motion=1.6),
            Step(
                "validate",
                "To score an α, cross-validate: test on each of {folds} parts in turn, "
                "after growing and pruning on the rest.",
                values,
                motion=5,
            ),
            Step("path", rising, values, motion=min(1.2 * (len(self.stops) - 2), 13)),
            Step("choose", choice, values, motion=2.5, rest=1.5),
            Step("result", result, values, rest=4),
        ]

    @property
    def shows_points(self) -> bool:
        return has_map(self.words) or not self.splits

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.splits else self.lone_leaf_painter(page)

    def outcome(self) -> list[str]:
        whole, kept = self.path[0].leaves, self.path[self.stops[self.best]].leaves
        return [f"{whole:,} leaves pruned to {kept:,} at alpha {self.alpha(self.best)}"]

    def facts(self, brief: bool) -> Facts:
        errors, best = (self.cv_errors, self.best) if self.splits else ([None], 0)
        chosen, kept = self.path[self.stops[best]], pruned(self.tree, self.path[: self.stops[best] + 1])
        if brief:  # for a reader, whose figures are rounded
            alphas, best_alpha = dict(zip(self.stops, self.prices, strict=True)), self.prices[best]
        else:
            alphas = {place: step.alpha * _CLEAR for place, step in enumerate(self.path)}
            best_alpha = chosen.alpha * _CLEAR or self.prices[best]
        return super().facts(brief) | {
            "path": [
                {
                    "alpha": alpha,
                    "leaves": self.path[place].leaves,
                    "impurity": self.path[place].impurity,
                    "cv_error": errors[place],
                }
                for place, alpha in alphas.items()
            ],
            "best_alpha": best_alpha,
            "best_leaves": chosen.leaves,
            "pruned_tree": None if brief else node_facts(self.dataset, kept, kept.root),
        }
