"""The tree and its regions, growing side by side."""

from functools import cached_property

from splitviz.lesson.model_scenes import ReplayScene
from splitviz.lesson.scene import Painter
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text.messages import message

from . import exercises, script
from .lesson import Lesson
from .picture import picture_of


class Grow(ReplayScene):
    """Grow a tree one greedy split at a time, beside the regions it cuts."""

    default_data = "paraboloid"
    needs_gap_notice = False  # its branches say where a gap goes

    @property
    def question(self) -> str:
        if self.dataset.model:
            return message("How is this fitted tree built up?")
        return message("How does a tree grow?")

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(self.dataset, self.growth, self.tree)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.words)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.words)

    def painter(self, page: Page) -> Painter:
        return picture_of(self.lesson, self.words, page).paint
