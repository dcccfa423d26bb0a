"""The same tree as a flat map and in 3-D."""

from dataclasses import asdict
from functools import cached_property

from splitviz.data.request import Needs
from splitviz.lesson.facts import Facts
from splitviz.lesson.model_scenes import ReplayScene
from splitviz.lesson.scene import Painter
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text.messages import message
from splitviz.text.numbers import Digits

from . import exercises, script
from .lesson import Lesson
from .picture import Picture, first_in_pieces


class Surface(ReplayScene):
    """Raise a tree's prediction in 3-D, depth by depth, beside its flat map."""

    question = message("What shape does a tree predict?")
    default_data = "paraboloid"
    needs = Needs(least=2, most=2, task="regression")
    needs_gap_notice = False

    max_depth: int = 6

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(self.dataset, self.tree, self.criterion_name)

    @cached_property
    def digits(self) -> Digits:
        return self.words.impurity.comparing([self.lesson.before, self.lesson.after])

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.words, self.digits, first_in_pieces(self.lesson))

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.words, self.digits)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.words, self.digits, page).paint

    def facts(self, brief: bool) -> Facts:
        return super().facts(brief) | {"depths": [asdict(level) for level in self.lesson.levels]}
