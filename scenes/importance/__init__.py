"""Feature importance: the impurity that each feature's splits remove."""

from functools import cached_property

import numpy as np

from splitviz.data.request import Needs
from splitviz.lesson.facts import Facts, by_feature
from splitviz.lesson.model_scenes import ModelScene
from splitviz.lesson.scene import Painter
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text import counts
from splitviz.text.messages import message

from . import script
from .lesson import Lesson
from .picture import Picture
from .terms import Terms


class Importance(ModelScene):
    """Credit each split's removed impurity to its feature, and see why that is not a count of uses."""

    question = message("Which features matter to a tree?")
    default_data = "linear"
    needs = Needs(usual=None)
    shows_importances = True
    needs_gap_notice = False

    max_depth: int = 10
    min_samples_leaf: int = 10

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(self.dataset, self.tree)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def notices(self) -> list[str]:
        """Its own default gives another tree than the other lessons' would."""
        if self.min_samples_leaf == 1 or self.dataset.model or not self.splits:
            return super().notices()
        rows = counts.rows(self.min_samples_leaf)
        return [message("Each leaf keeps at least {rows}.", rows=rows), *super().notices()]

    def facts(self, brief: bool) -> Facts:
        truth = self.dataset.coefficients
        return super().facts(brief) | {
            "uses": by_feature(self.dataset, self.lesson.uses),
            "coefficients": by_feature(self.dataset, np.array(truth)) if truth else None,
        }
