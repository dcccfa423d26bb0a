"""Cost-complexity pruning, with cross-validation to say when to stop."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from numpy.random import Generator

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.engine import Growth
from splitviz.engine.criteria import FOR_NUMBERS
from splitviz.lesson.by_hand import ByHand, Sheet
from splitviz.lesson.facts import Facts, node_facts
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.lesson.tree_scenes import TreeScene
from splitviz.panels.trees.paper_tree import MOST_LEAVES, check_fits
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text.messages import listed, message
from splitviz.words.errors import BALANCED_ERROR_NOTICE
from splitviz.words.given_tree import GivenTree

from . import exercises, practice, script
from .lesson import CLEAR, Choice, Lesson
from .picture import Picture
from .terms import Terms
from .worksheet import Worksheet

_MOST_TOLD_APART = 12  # leaves
_FEWEST_LEAVES = 3  # on paper


class Prune(TreeScene, ByHand):
    """Cut a grown tree back by its weakest links, and let cross-validation say where to stop."""

    question = message("How far should a tree be pruned?")
    default_data = "moons"
    needs_gap_notice = False
    hand_options: ClassVar[Mapping[str, object]] = {"criterion": None, "max_depth": 3, "max_leaf_nodes": 5}
    story = practice.STORY

    max_depth: int = 8
    folds: Annotated[int, Option("parts for cross-validation", "N", least=2, most=20)] = 5
    rule: Annotated[
        Literal["min", "one-se"] | None,
        Option("keep the tree with the lowest error (default), or the smallest within one standard error"),
    ] = None
    leaves: Annotated[int | None, Option("keep the largest tree with at most N leaves", "N", least=1)] = None
    ccp_alpha: Annotated[
        float | None,
        Option("keep the tree at this price of a leaf; lifts the default depth", "ALPHA", "Tree", 0),
    ] = None

    @property
    def growth(self) -> Growth:
        """The lesson does the pruning."""
        return replace(super().growth, ccp_alpha=0.0)

    @property
    def choice(self) -> Choice:
        options = {"--rule": self.rule, "--leaves": self.leaves, "--ccp-alpha": self.ccp_alpha}
        if len(given := [flag for flag, value in options.items() if value is not None]) > 1:
            raise InputError(f"{listed(given)} each choose the tree to keep. Give only one of them.")
        if self.leaves is not None:
            return Choice("leaves", self.leaves)
        if self.ccp_alpha is not None:
            return Choice("ccp-alpha", self.ccp_alpha)
        return Choice(self.rule or "min")

    @cached_property
    def lesson(self) -> Lesson:
        n = len(self.dataset)
        if self.splits and self.folds > n:
            raise InputError(f"{n} rows cannot make {self.folds} folds. Use --folds {n} or fewer.")
        return Lesson(self.dataset, self.growth, self.tree, self.folds, self.seed or 0, self.choice)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    @property
    def leaf_predictions(self) -> list[float]:
        leaves = self.lesson.chosen.leaves if self.splits else []
        if 1 < len(leaves) <= _MOST_TOLD_APART:
            return [leaf.group.prediction for leaf in leaves]
        return super().leaf_predictions

    def notices(self) -> list[str]:
        if self.splits and self.class_weight:
            return [*super().notices(), BALANCED_ERROR_NOTICE]
        return super().notices()

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    @property
    def _most_leaves(self) -> int:
        """On paper."""
        most = min(self.max_leaf_nodes or MOST_LEAVES, 1 << self.depth_limit)
        if most < _FEWEST_LEAVES:
            raise InputError(
                f"A worksheet needs {_FEWEST_LEAVES} leaves or more to prune. "
                "Raise --max-depth or --max-leaf-nodes."
            )
        return most

    def practice_table(self, random: Generator, rows: int | None) -> Dataset:
        return practice.seedlings(random, rows or practice.USUAL_ROWS, self.criterion not in FOR_NUMBERS)

    def is_friendly(self) -> bool:
        return self.tree.leaf_count <= MOST_LEAVES and practice.is_friendly(self.tree, self._most_leaves)

    def worksheet(self) -> Sheet:
        if len(self.dataset) < self.folds:  # which the lesson would tell the user to lower
            raise InputError(
                f"A worksheet on pruning needs {self.folds} rows or more. Add some, or leave --data out."
            )
        if self.tree.leaf_count < min(self._most_leaves, _FEWEST_LEAVES) or not self.tree.credits().any():
            raise InputError(
                f"A worksheet needs a tree of {_FEWEST_LEAVES} leaves or more that lowers the impurity, "
                "and this table grows none. Use a harder table, or leave --data out."
            )
        check_fits(self.tree, "--max-leaf-nodes")
        given = GivenTree(self.tree, self.words)
        return Worksheet(given, self.criterion_name).sheet()

    def outcome(self) -> list[str]:
        leaves, best = self.lesson.leaves, self.lesson.best
        return [f"{leaves[0]:,} leaves pruned to {leaves[best]:,} at alpha {self.terms.best_alpha}"]

    def facts(self, brief: bool) -> Facts:
        lesson, path = self.lesson, self.lesson.path
        errors, standard_errors, best, lowest = [None], [None], 0, 0
        if self.splits:
            errors, standard_errors = (
                lesson.validation.errors.tolist(),
                lesson.validation.standard_errors.tolist(),
            )
            best, lowest = lesson.best, lesson.lowest
        kept, best_alpha = lesson.tree_at(best), lesson.best_price if self.splits else 0.0
        if brief:  # for a reader, whose figures are rounded
            alphas = dict(zip(lesson.stops, lesson.prices, strict=True))
        else:
            alphas = {place: step.alpha * CLEAR for place, step in enumerate(path)}
            if self.ccp_alpha is None:
                best_alpha = alphas[lesson.stops[best]] or best_alpha
        return super().facts(brief) | {
            "path": [
                {
                    "alpha": alpha,
                    "leaves": path[place].leaves,
                    "impurity": path[place].impurity,
                    "cv_error": errors[place],
                    "cv_se": standard_errors[place],
                }
                for place, alpha in alphas.items()
            ],
            "rule": lesson.choice.rule,
            "lowest_leaves": lesson.leaves[lowest],
            "best_alpha": best_alpha,
            "best_leaves": lesson.leaves[best],
            "pruned_tree": None if brief else node_facts(self.dataset, kept, kept.root),
        }
