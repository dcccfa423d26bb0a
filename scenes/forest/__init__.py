"""Random forests: many unsteady trees, averaged."""

from functools import cached_property
from math import isqrt
from typing import Annotated

from splitviz.base.errors import InputError
from splitviz.engine.forest import Averaged
from splitviz.lesson.facts import Facts, by_feature
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.lesson.tree_scenes import TreeScene
from splitviz.panels.plots.territories import territory_notices
from splitviz.panels.plots.thinning import drawn_rows
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text import counts
from splitviz.text.messages import message

from . import script
from .lesson import Lesson
from .picture import Picture
from .terms import Terms


class Forest(TreeScene):
    """Resample the rows, grow many different trees, and average them into a steadier model."""

    question = message("Why grow a whole forest?")
    default_data = "moons"

    max_depth: int = 6
    trees: Annotated[int, Option("trees in the forest", "N", least=1, most=500)] = 60
    max_features: Annotated[
        int | None,
        Option(
            "features each split may use (default: all for a number, their square root for classes)",
            "N",
            least=1,
        ),
    ] = None

    @cached_property
    def lesson(self) -> Lesson:
        dataset, count = self.dataset, len(self.dataset.features)
        if self.max_features and self.max_features > count:
            raise InputError(
                f"--max-features is {self.max_features}, but there are only "
                f"{counts.features(count)}. Use {count} or fewer."
            )
        if self.tree.root.pruned:
            raise InputError(
                f"--ccp-alpha {self.ccp_alpha:g} prunes the tree on all rows to one leaf, "
                "which leaves none to compare the forest with. Use a smaller one."
            )
        allowed, seed = self.max_features or (isqrt(count) if dataset.classes else count), self.seed or 0
        return Lesson(dataset, self.growth, self.tree, self.trees, allowed, seed, drawn_rows(dataset))

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    @property
    def splits(self) -> bool:
        return bool(self.lesson.single_tree.root.split)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def notices(self) -> list[str]:
        notices = super().notices()
        if self.splits and self.class_weight:
            notices.append(message("A resample picks rows by those weights, and each pick counts 1."))
        return notices + (territory_notices(self.dataset) if self.splits else [])

    def outcome(self) -> list[str]:
        error, final = self.terms.error, self.lesson.oob_error
        scored = [] if final is None else [f"out-of-bag {error.name} {error(final)}"]
        return [counts.trees(self.trees), *scored]

    def facts(self, brief: bool) -> Facts:
        lesson = self.lesson
        return super().facts(brief) | {
            "importances": by_feature(self.dataset, Averaged(lesson.trees).importances()),
            "max_features": lesson.features_allowed,
            "trees": [
                {
                    "oob_error": member.oob_error,
                    "own_error": member.own_error,
                    "leaves": len(member.tree.leaves),
                }
                for member in lesson.members
            ],
        }
