"""Depth, overfitting, and choosing on validation rows."""

from dataclasses import asdict
from functools import cached_property

from splitviz.base.errors import InputError
from splitviz.data.request import Needs
from splitviz.engine import Growth, Tree
from splitviz.engine.validation import deal
from splitviz.lesson.facts import Facts
from splitviz.lesson.scene import Painter
from splitviz.lesson.tree_scenes import TreeScene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text.messages import message
from splitviz.words.errors import BALANCED_ERROR_NOTICE
from splitviz.words.notices import dealt_notice

from . import exercises, script
from .lesson import Lesson
from .picture import Picture
from .terms import Terms

_FEWEST_ROWS = 5


class Overfit(TreeScene):
    """Deepen a tree until it chases noise, and choose its depth on rows it never saw."""

    question = message("How deep should a tree grow?")
    default_data = "sine"
    needs = Needs(task="regression")
    needs_gap_notice = False

    max_depth: int = 10

    @property
    def growth(self) -> Growth:
        """Only plain growth makes each shallower tree the top of the deepest."""
        for flag, value in (("--max-leaf-nodes", self.max_leaf_nodes), ("--ccp-alpha", self.ccp_alpha)):
            if value is not None:
                raise InputError(
                    f"overfit sizes its trees by depth alone. Use --max-depth in place of {flag}, "
                    "or the scene prune."
                )
        return super().growth

    @cached_property
    def lesson(self) -> Lesson:
        """A quarter of the rows each are for validation and test."""
        n = len(self.dataset)
        if 1 < n < _FEWEST_ROWS:
            raise InputError(
                f"overfit holds half of the rows out, so it needs {_FEWEST_ROWS} or more; this data has {n}."
            )
        return Lesson(self.dataset, self.growth, deal(n, 0.25, self.seed or 0))

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    @property
    def tree(self) -> Tree:
        return self.lesson.chosen

    @property
    def splits(self) -> bool:
        return bool(self.lesson.depths)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def notices(self) -> list[str]:
        if self.splits and self.class_weight:
            return [*super().notices(), BALANCED_ERROR_NOTICE]
        if self.splits or not len(self.lesson.parts.test):
            return super().notices()
        return [dealt_notice(self.lesson.parts), *super().notices()]  # a lone leaf has no step that says so

    def outcome(self) -> list[str]:
        return [
            f"best depth {self.lesson.best.depth}",
            f"test {self.terms.error.name} {self.terms.error(self.lesson.test_error)}",
        ]

    def facts(self, brief: bool) -> Facts:
        lesson = self.lesson
        return super().facts(brief) | {
            "split": lesson.parts.sizes,
            "depths": [asdict(each) for each in lesson.depths],
            "best_depth": lesson.chosen.depth,
            "test": lesson.test_error if lesson.depths else None,
        }
