"""Cost-complexity pruning, with cross-validation to say when to stop."""

from functools import cached_property
from typing import Annotated

from splitviz.engine.pruning import (
    Pruning,
    cross_validate,
    pruned,
    pruning_path,
    typical_alphas,
)
from splitviz.engine.scan import no_worse
from splitviz.engine.validation import first_lowest
from splitviz.errors import InputError
from splitviz.options import Option
from splitviz.scene import Painter
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.digits import Digits
from splitviz.story.errors import ErrorWords
from splitviz.story.facts import Facts, node_facts
from splitviz.story.words import counted
from splitviz.table_scenes import TreeScene

from .prune_picture import Picture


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
    def best(self) -> int:
        """The place on the path with the lowest cross-validated error; of equals, the smallest tree."""
        return len(self.path) - 1 - first_lowest(self.cv_errors[::-1])

    @cached_property
    def error(self) -> ErrorWords:
        return ErrorWords(self.dataset, self.cv_errors)

    def alpha(self, place: int) -> str:
        alpha = self.path[place].alpha
        return Digits.of(alpha)(alpha) if alpha else "0"

    def steps(self) -> list[Step]:
        if not self.splits:
            return self.lone_leaf_steps()
        whole, best = self.path[0], self.path[self.best]
        values = {
            "leaves": f"{whole.leaves:,}",
            "impurity": self.words.impurity_name,
            "error": self.error.name,
            "folds": str(self.folds),
            "first_alpha": self.alpha(1),
            "best_alpha": self.alpha(self.best),
            "best_leaves": counted(best.leaves, "leaf", "leaves"),
            "whole_error": self.error(self.cv_errors[0]),
            "best_error": self.error(self.cv_errors[self.best]),
        }
        first_cut = "Once α reaches {first_alpha}, that branch costs as much as it gains. Prune it."
        if not self.path[1].alpha:
            first_cut = "That branch gains nothing, so any α at all is too much to pay. Prune it."
        rising = "As α rises, the weakest link goes again and again, until only the root is left."
        if len(self.path) < 4:
            rising = "With α high enough, only the root is left."
        tied = sum(no_worse(error, self.cv_errors[self.best]) for error in self.cv_errors) > 1
        tie = " Of equals, keep the smallest." * tied
        if not self.best:
            result = "On this data pruning does not help: the whole tree, with {best_leaves}, does best."
        elif no_worse(self.cv_errors[0], self.cv_errors[self.best]):
            result = (
                "With {best_leaves} instead of {leaves}, "
                "the cross-validated {error} is the same: {best_error}."
            )
        else:
            result = (
                "With {best_leaves} instead of {leaves}, the cross-validated "
                "{error} falls from {whole_error} to {best_error}."
            )
        return [
            Step(
                "grown",
                "This tree has {leaves} leaves. Are they all worth having? Charge a price, α, for each.",
                values,
                motion=1.5,
                rest=2,
            ),
            Step(
                "weakest",
                "The weakest link lowers {impurity} the least per extra leaf: {first_alpha}.",
                values,
                motion=0.8,
                rest=3,
            ),
            Step(
                "first-cut",
                first_cut,
                values,
                motion=1.6,
            ),
            Step(
                "validate",
                "To score an α, cross-validate: test on each of {folds} parts in turn, "
                "after growing and pruning on the rest.",
                values,
                motion=5,
            ),
            Step(
                "path",
                rising,
                values,
                motion=min(1.2 * (len(self.path) - 2), 13),
            ),
            Step(
                "choose",
                "Go back to the lowest cross-validated {error}, at α = {best_alpha}." + tie,
                values,
                motion=2.5,
                rest=1.5,
            ),
            Step("result", result, values, rest=4),
        ]

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.splits else self.lone_leaf_painter(page)

    def outcome(self) -> list[str]:
        whole, kept = self.path[0].leaves, self.path[self.best].leaves
        return [f"{whole:,} leaves pruned to {kept:,} at alpha {self.alpha(self.best)}"]

    def facts(self, brief: bool) -> Facts:
        errors, chosen = (self.cv_errors, self.best) if self.splits else ([None], 0)
        kept = pruned(self.tree, self.path[: chosen + 1])
        return super().facts(brief) | {
            "path": [
                {"alpha": step.alpha, "leaves": step.leaves, "impurity": step.impurity, "cv_error": error}
                for step, error in zip(self.path, errors, strict=True)
            ],
            "best_alpha": self.path[chosen].alpha,
            "best_leaves": len(kept.leaves),
            "pruned_tree": None if brief else node_facts(self.dataset, kept, kept.root),
        }
