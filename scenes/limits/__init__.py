"""Three things that trees do badly."""

from dataclasses import asdict
from functools import cached_property

from splitviz.data.load import load
from splitviz.data.request import Request
from splitviz.lesson.facts import Facts, node_facts
from splitviz.lesson.scene import Painter, Scene, Seed
from splitviz.panels.plots.key import Key, target_key
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page
from splitviz.story import Moment, Step
from splitviz.story.exercise import Ask
from splitviz.text.messages import message

from . import exercises, script
from .lesson import BEYOND, Lesson
from .picture import Picture
from .terms import Terms

_FRESH_ROWS = 5000


class Limits(Scene):
    """Show what trees do badly: greed is blind, cuts are square, and predictions end flat."""

    question = message("What do trees do badly?")

    seed: Seed = None

    @cached_property
    def lesson(self) -> Lesson:
        xor, diagonal, trend = (
            load(Request(data=name, seed=self.seed)) for name in ("xor", "diagonal", "trend")
        )
        fresh = load(Request(data="diagonal", samples=_FRESH_ROWS, seed=((self.seed or 0) + 1) % 2**32))
        return Lesson(xor, diagonal, fresh, trend)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def colour_key(self, page: Page, box: Box) -> Key:
        """Both tables that have classes have the same two."""
        return target_key(page, box, self.terms.xor, is_shaded=False)

    def key_shown(self, now: Moment) -> float:
        return max(now.before("trend"), now.shown("summary"))

    def summary(self) -> list[str]:
        return ["its own data: xor, diagonal and trend"]

    def facts(self, brief: bool) -> Facts:
        lesson = self.lesson
        return {
            "xor": {
                "parent_impurity": lesson.centred.root.group.impurity,
                "best_first_score": lesson.best_first_score,
                "greedy_error": lesson.greedy_error,
                "centred_error": lesson.centred_error,
            },
            "tree": node_facts(lesson.xor, lesson.centred, lesson.centred.root),
            "diagonal": [asdict(stair) for stair in lesson.stairs],
            "trend": {"x": BEYOND, "trend": BEYOND, "prediction": lesson.flat_prediction},
        }
