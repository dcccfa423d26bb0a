"""The numbers of `boost` where it fits its own model, on rows that it dealt."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from splitviz.engine import Tree
from splitviz.engine.arrays import Floats
from splitviz.engine.scan import no_worse
from splitviz.engine.validation import is_clear_gain

from .lesson import Lesson


@dataclass(frozen=True, eq=False)
class Grown(Lesson):
    first_leaf: Tree  # of the training rows

    @cached_property
    def column(self) -> int:
        """The commonest class's."""
        return int(self.model.start.argmax())

    def small_tree(self, number: int) -> Tree:
        return self.trees[number - 1]

    def stepped_tree(self, number: int) -> Tree:
        """A small tree with its steps as its values."""
        tree, steps = self.small_tree(number), self.model.stages[number - 1].steps[self.column]
        nodes = {
            node.id: replace(node, group=replace(node.group, value=float(steps[node.id])))
            for node in tree.nodes.values()
        }
        return replace(tree, nodes=nodes)

    def fit(self, number: int) -> Floats:
        """The mean residual of each row's leaf."""
        return self.small_tree(number).predict(self.dataset.x[self.shown_rows])

    @property
    def gains_on_test(self) -> bool:
        return not no_worse(self.errors["test"][0], self.errors["test"][self.best])

    @cached_property
    def passes_test(self) -> bool:
        """Whether the rounds kept are clearly better than none on the test rows."""
        test = self.dataset.take(self.parts.test)
        start = next(self.model.staged_scores(test.x))
        kept = next(islice(self.model.staged_scores(test.x), self.best, None))
        return is_clear_gain(self.model.loss.each(test.y, start), self.model.loss.each(test.y, kept))

    @cached_property
    def shortened(self) -> list[int]:
        """The rounds whose full step would have raised the training loss."""
        return [number for number, stage in enumerate(self.model.stages, 1) if stage.share < 1]

    @property
    def quick_shortened(self) -> int:
        return sum(number in self.quick_rounds for number in self.shortened)

    @cached_property
    def pruned_rounds(self) -> list[int]:
        """Those in which alpha left no tree a split."""
        stages = enumerate(self.model.stages, 1)
        return [number for number, stage in stages if all(tree.root.pruned for tree in stage.trees)]
