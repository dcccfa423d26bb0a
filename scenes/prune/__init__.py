"""Cost-complexity pruning, with cross-validation to say when to stop."""

from functools import cached_property
from typing import Annotated

from splitviz.base.errors import InputError
from splitviz.engine.pruning import pruned
from splitviz.lesson.facts import Facts, node_facts
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import TreeScene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text.messages import message

from . import script
from .lesson import CLEAR, Lesson
from .picture import Picture
from .terms import Terms


class Prune(TreeScene):
    """Cut a grown tree back by its weakest links, and let cross-validation say where to stop."""

    question = message("How far should a tree be pruned?")
    default_data = "moons"

    max_depth: int = 8
    folds: Annotated[int, Option("parts for cross-validation", "N", least=2, most=20)] = 5

    @cached_property
    def lesson(self) -> Lesson:
        n = len(self.dataset)
        if self.splits and self.folds > n:
            raise InputError(f"{n} rows cannot make {self.folds} folds. Use --folds {n} or fewer.")
        return Lesson(self.dataset, self.growth, self.tree, self.folds, self.seed or 0)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    @property
    def shows_points(self) -> bool:
        return self.dataset.fits_a_map

    @property
    def needs_gap_notice(self) -> bool:
        return not self.dataset.fits_a_map

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def outcome(self) -> list[str]:
        leaves, best = self.lesson.leaves, self.lesson.best
        return [f"{leaves[0]:,} leaves pruned to {leaves[best]:,} at alpha {self.terms.alphas[best]}"]

    def facts(self, brief: bool) -> Facts:
        lesson, path = self.lesson, self.lesson.path
        errors, best = (lesson.cv_errors, lesson.best) if self.splits else ([None], 0)
        chosen, kept = path[lesson.stops[best]], pruned(self.tree, path[: lesson.stops[best] + 1])
        if brief:  # for a reader, whose figures are rounded
            alphas, best_alpha = dict(zip(lesson.stops, lesson.prices, strict=True)), lesson.prices[best]
        else:
            alphas = {place: step.alpha * CLEAR for place, step in enumerate(path)}
            best_alpha = chosen.alpha * CLEAR or lesson.prices[best]
        return super().facts(brief) | {
            "path": [
                {
                    "alpha": alpha,
                    "leaves": path[place].leaves,
                    "impurity": path[place].impurity,
                    "cv_error": errors[place],
                }
                for place, alpha in alphas.items()
            ],
            "best_alpha": best_alpha,
            "best_leaves": chosen.leaves,
            "pruned_tree": None if brief else node_facts(self.dataset, kept, kept.root),
        }
