"""The same tree as a flat map and in 3-D."""

from functools import cached_property

import numpy as np

from splitviz.data.request import Needs
from splitviz.engine import Tree
from splitviz.engine.scan import no_worse
from splitviz.lesson.facts import Facts
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import ReplayScene
from splitviz.panels import readout
from splitviz.panels.regions import Regions
from splitviz.panels.scatter import Scatter
from splitviz.panels.skeleton import to_depth
from splitviz.panels.terraces import Terraces
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, Step, arrived_at
from splitviz.text.digits import Digits
from splitviz.words.table import class_tie, counted

MOST_DEPTH_STEPS = 6  # further levels share one step


class Surface(ReplayScene):
    """Raise a tree's prediction in 3-D, depth by depth, beside its flat map."""

    question = "What shape does a tree predict?"
    default_data = "paraboloid"
    needs = Needs(least=2, most=2, task="regression")

    max_depth: int = 6

    @cached_property
    def levels(self) -> list[tuple[int, float]]:
        """The leaves and the overall impurity of the tree cut off at each depth."""
        tops = [self.tree.to_depth(depth) for depth in range(self.tree.depth + 1)]
        return [(len(top.leaves), self._impurity(top)) for top in tops]

    def _impurity(self, top: Tree) -> float:
        """Of the points on show. A number's is measured from the plateaus, which may be a model's."""
        dataset = self.dataset
        if not dataset.model_stands_apart:
            return top.impurity
        if dataset.classes:
            return sum(rows.n * rows.impurity for rows in map(dataset.rows_at, top.leaves)) / len(dataset)
        misses = np.abs(top.predict(dataset.x) - dataset.y)
        return float((misses if self.criterion_name == "absolute_error" else misses**2).mean())

    @cached_property
    def digits(self) -> Digits:
        return self.words.impurity.comparing([self.levels[0][1], self.levels[-1][1]])

    def _values(self, depth: int) -> dict[str, str]:
        leaves, impurity = self.levels[depth]
        return {
            "x1": self.words.name(0),
            "x2": self.words.name(1),
            "y": self.words.target_name,
            "prediction": self.words.with_unit(self.tree.root.group),
            "impurity": self.words.impurity_name,
            "before": self.digits(self.levels[0][1]),
            "depth": str(depth),
            "plateaus": counted(leaves, "plateau"),
            "after": self.digits(impurity),
        }

    def steps(self) -> list[Step]:
        deepest = self.tree.depth
        if not self.splits:
            return self.lone_leaf_steps()
        captions = {
            1: "One cut makes two plateaus, each at the height its own points predict.",
            2: "Depth 2: {plateaus}. Each is one region of the map, and one leaf of the tree.",
        }
        if self.dataset.model_stands_apart:
            captions[1] = "One cut makes two plateaus, each at the height that the model predicts."
        steps = [
            Step(
                "data",
                "The same points twice: {y} is colour on the map, and height in 3-D.",
                self._values(0),
                motion=3,
            ),
            Step(
                "depth-0",
                "With no split, the tree predicts {prediction} everywhere: one flat plateau."
                + class_tie(self.tree.root.group),
                self._values(0),
                motion=2.5,
            ),
        ]
        for depth in range(1, min(deepest, MOST_DEPTH_STEPS) + 1):
            caption = captions.get(depth, "Depth {depth}: {plateaus}.")
            steps.append(
                Step(
                    f"depth-{depth}",
                    caption,
                    self._values(depth),
                    motion=3 if depth < 3 else 2,
                    rest=2.5 if depth == 2 else 0.6,
                )
            )
        if deepest > MOST_DEPTH_STEPS:
            steps.append(
                Step(
                    "deeper",
                    "On to depth {depth}: {plateaus}.",
                    self._values(deepest),
                    motion=min(deepest - MOST_DEPTH_STEPS, 4),
                )
            )
        return [*steps, Step("result", self._result(), self._values(deepest), motion=3.5)]

    def _result(self) -> str:
        before, after = self.levels[0][1], self.levels[-1][1]
        change = "stayed at {after}"
        if not no_worse(before, after):
            change = "fell from {before} to {after}"
        elif not no_worse(after, before):
            change = "rose from {before} to {after}"
        measure = "{impurity} on these rows" if self.dataset.model_stands_apart else "training {impurity}"
        return f"A tree predicts flat steps, never a slope. With {{plateaus}}, {measure} {change}."

    def painter(self, page: Page) -> Painter:
        if not self.splits:
            return self.lone_leaf_painter(page)
        left, right = page.body.columns(0.42, 0.58, gap=36)
        flat, strip = left.trim(bottom=8).rows(1, readout.HEIGHT, gap=14)
        regions = Regions(Scatter(page, flat, self.words, [0, 1]), self.tree)
        terraces, view = Terraces(page, right, regions), regions.view
        figures = readout.Readout(
            page,
            strip,
            {
                "depth": [str(depth) for depth in range(len(self.levels))],
                "leaves": [f"{leaves:,}" for leaves, _ in self.levels],
                self.words.impurity_name: [self.digits(impurity) for _, impurity in self.levels],
            },
        )
        storyboard = self.steps()
        turning = sum(step.motion for step in storyboard)

        def paint(pen: Pen, now: Moment) -> None:
            depth = sum(now.progress(step.name) for step in storyboard[2:] if step.name.startswith("depth"))
            if self.tree.depth > MOST_DEPTH_STEPS:
                depth += now.progress("deeper") * (self.tree.depth - MOST_DEPTH_STEPS)

            opened = to_depth(depth)
            arrived, risen = now.progress("data", 0, 0.4), now.eased("depth-0", 0, 0.8)
            regions.draw(pen.fade(risen), opened)
            view.draw_axes(pen)
            view.draw_arriving(pen, arrived)
            turned = sum(step.motion * now.eased(step.name) for step in storyboard) / turning
            terraces.draw(pen, turned, opened, risen, arrived)
            figures.draw(pen.fade(now.progress("depth-0", 0.8, 1)), arrived_at(depth))

        return paint

    def facts(self, brief: bool) -> Facts:
        levels = [
            {"depth": depth, "leaves": leaves, "impurity": impurity}
            for depth, (leaves, impurity) in enumerate(self.levels)
        ]
        return super().facts(brief) | {"depths": levels}
