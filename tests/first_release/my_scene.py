from typing import Annotated

from splitviz import Bar, Needs, Option, Scatter, Step, TreeScene, stacked_bars


class Levels(TreeScene):
    """Show how much impurity each level of a tree leaves."""

    question = "What does each level buy?"
    default_data = "penguins"
    needs = Needs(least=2, most=2)

    max_depth: int = 3
    pace: Annotated[float, Option("seconds that a bar takes to grow", least=0.1, most=10)] = 1.0

    def impurities(self):
        return [self.tree.to_depth(depth).impurity for depth in range(self.tree.depth + 1)]

    def steps(self):
        steps = [Step("data", "Here are {rows}.", {"rows": self.dataset.count(len(self.dataset))}, motion=1)]
        for depth, impurity in enumerate(self.impurities()):
            values = {"depth": str(depth), "left": self.words.impurity(impurity)}
            caption = "At depth {depth}, an impurity of {left} is left."
            steps.append(Step(f"depth-{depth}", caption, values, motion=self.pace))
        return steps

    def painter(self, page):
        left, right = page.body.columns(2, 1, gap=64)
        scatter = Scatter(page, left, self.words, features=[0, 1])
        impurities = self.impurities()
        rows = right.rows(*[1] * len(impurities))

        def paint(pen, now):
            scatter.draw_axes(pen)
            scatter.draw_arriving(pen, now.progress("data"))
            for depth, (impurity, row) in enumerate(zip(impurities, rows, strict=True)):
                step = f"depth-{depth}"
                bar = Bar(f"depth {depth}", impurity, self.words.impurity(impurity), page.theme.best)
                stacked_bars(pen.fade(now.shown(step)), row, [bar], now.eased(step), impurities[0])

        return paint
