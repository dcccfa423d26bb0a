"""Choosing a split by arithmetic."""

from functools import cached_property
from typing import Annotated

from splitviz.data.request import Needs
from splitviz.lesson.facts import Facts, cut_facts, search_facts
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.lesson.split_scene import SplitScene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text.messages import message

from . import exercises, script
from .lesson import Lesson
from .picture import Picture
from .terms import Terms

_SEVEN_POINT_CUTS = ("x2<=1.7", "x1<=5.7", "x1<=8.25")


class Gini(SplitScene):
    """Work out a few cuts' impurity term by term, compare them, and confirm with the full scan."""

    question = message("Which cut is best?")
    default_data = "seven-points"
    needs = Needs(most=2)

    cut: Annotated[tuple[str, ...], Option("a cut to work out; repeat for more", '"x1<=5.7"')] = ()

    @property
    def typed_cuts(self) -> tuple[str, ...]:
        return self.cut

    @cached_property
    def lesson(self) -> Lesson:
        is_default = isinstance(self.data, str | None) and self.data in (None, self.default_data)
        is_whole = self.dataset.target.name == "class" and len(self.dataset.features) == 2
        usual = _SEVEN_POINT_CUTS if is_default and is_whole and self.min_samples_leaf == 1 else ()
        return Lesson(self.dataset, self.growth, self.tree, self.cut or usual)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def facts(self, brief: bool) -> Facts:
        if not self.splits:
            return super().facts(brief) | {"cuts": [], "scan": []}
        return super().facts(brief) | {
            "cuts": [cut_facts(self.dataset, trial.cut) for trial in self.lesson.trials],
            "scan": search_facts(self.dataset, self.lesson.searches, brief),
        }
