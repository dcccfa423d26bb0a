"""The split scan on one feature."""

from functools import cached_property
from typing import Annotated

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_ROWS
from splitviz.data.request import Needs
from splitviz.engine import Tree
from splitviz.engine.scan import Score, Thresholds
from splitviz.lesson.facts import Facts, candidate_facts, scan_facts
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import SplitScene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text.messages import message

from . import script
from .lesson import Lesson
from .picture import Picture
from .terms import Terms


class OneD(SplitScene):
    """Sweep a threshold across one feature and keep the split with the least error."""

    question = message("Where should the tree split?")
    default_data = "two-clusters"
    needs = Needs(most=1, usual=1, task="regression")

    cut: Annotated[tuple[str, ...], Option("a guess from the class; repeat for more", '"x<=0.2"')] = ()
    thresholds: Annotated[Thresholds, Option("try CART's midpoints, or an even grid")] = "midpoints"
    grid_points: Annotated[
        int | None, Option("points in the grid (default: the rows)", "N", least=3, most=MAX_ROWS)
    ] = None
    score: Annotated[Score, Option("weight each side by its size, or just add the two")] = "weighted"

    @property
    def typed_cuts(self) -> tuple[str, ...]:
        return self.cut

    @cached_property
    def lesson(self) -> Lesson:
        is_grid = self.thresholds == "grid"
        if self.grid_points and not is_grid:
            raise InputError("--grid-points sizes the grid, so it needs --thresholds grid.")
        if is_grid and self.dataset.features[0].kind == "category":
            raise InputError(
                "A text feature has only one cut, so a grid has no use. Leave out --thresholds grid."
            )
        if is_grid and len(self.dataset) == 2 and not self.grid_points:
            raise InputError("A grid over two rows has no interior point. Add --grid-points 5.")
        return Lesson(self.dataset, self.growth, self.thresholds, self.grid_points, self.score, self.cut)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    @property
    def tree(self) -> Tree:
        return self.lesson.tree

    @property
    def why_no_split(self) -> str:
        return script.grid_obstacle(self.lesson) or super().why_no_split

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def facts(self, brief: bool) -> Facts:
        lesson, name = self.lesson, self.dataset.features[0].name
        facts = super().facts(brief) | {"thresholds": self.thresholds, "score": self.score}
        if not self.splits:
            return facts | {"scan": []}
        facts["scan"] = scan_facts({name: lesson.scan}, brief)
        facts["cuts"] = [candidate_facts(name, guess.candidate) for guess in lesson.guesses]
        if lesson.is_variant:
            facts["cart"] = candidate_facts(name, lesson.cart[lesson.cart.best])
        return facts
