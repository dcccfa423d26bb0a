"""Depth, overfitting, and choosing on validation rows."""

from dataclasses import asdict
from functools import cached_property

from splitviz.base.errors import InputError
from splitviz.data.request import Needs
from splitviz.engine import Tree
from splitviz.engine.validation import deal
from splitviz.lesson.facts import Facts
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import TreeScene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text.messages import message
from splitviz.text.numbers import lowest_two
from splitviz.words.errors import ErrorWords
from splitviz.words.notices import dealt_notice

from . import script
from .lesson import Lesson
from .picture import Picture

_FEWEST_ROWS = 5


class Overfit(TreeScene):
    """Deepen a tree until it chases noise, and choose its depth on rows it never saw."""

    question = message("How deep should a tree grow?")
    default_data = "sine"
    needs = Needs(task="regression")

    max_depth: int = 10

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
    def error(self) -> ErrorWords:
        lesson = self.lesson
        errors, best, last = lesson.validation_errors, lesson.best, lesson.last
        compared = [lowest_two(errors), [best.validation, last.validation], [best.train, last.train]]
        return ErrorWords(self.dataset, max(errors) or lesson.no_split_train, *compared)

    @property
    def tree(self) -> Tree:
        return self.lesson.chosen

    @property
    def splits(self) -> bool:
        return bool(self.lesson.depths)

    @property
    def shows_points(self) -> bool:
        return self.dataset.fits_a_map

    @property
    def needs_gap_notice(self) -> bool:
        return not self.dataset.fits_a_map

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.error)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.words, self.error, page).paint

    def notices(self) -> list[str]:
        if self.splits or not len(self.lesson.parts.test):
            return super().notices()
        return [dealt_notice(self.lesson.parts), *super().notices()]  # a lone leaf has no step that says so

    def outcome(self) -> list[str]:
        return [
            f"best depth {self.lesson.best.depth}",
            f"test {self.error.name} {self.error(self.lesson.test_error)}",
        ]

    def facts(self, brief: bool) -> Facts:
        lesson = self.lesson
        return super().facts(brief) | {
            "split": lesson.parts.sizes,
            "depths": [asdict(each) for each in lesson.depths],
            "best_depth": lesson.chosen.depth,
            "test": lesson.test_error if lesson.depths else None,
        }
