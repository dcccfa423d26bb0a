"""The tree and its regions, growing side by side."""

from functools import cached_property

from splitviz.engine import Node
from splitviz.engine.arrays import Ints
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import ReplayScene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.words.table import TIE_RULE, class_tie, counted, listed

from .grow_picture import Picture, Turn

MOST_TURNS = 7  # nodes shown one at a time; the rest grow a level at once
_PURE, _TOO_SMALL, _TOO_DEEP = "is pure", "is too small to split", "is at the depth limit"
_ALIKE, _NO_ROOM = "has rows that no cut can part", "has no cut with enough rows on each side"


class Grow(ReplayScene):
    """Grow a tree one greedy split at a time, beside the regions it cuts."""

    default_data = "paraboloid"

    @property
    def question(self) -> str:
        return "How is this fitted tree built up?" if self.dataset.model else "How does a tree grow?"

    @cached_property
    def turns(self) -> list[Turn]:
        """The first two nodes get a step to search and a step to split; later ones do both in one."""
        turns = []
        for number, node in enumerate(self.tree.branches[:MOST_TURNS], 1):
            name = "root" if number == 1 else f"node-{number}"
            if self.dataset.model:
                turns.append(Turn(node, name, name, search=(0, 0), split=(0.1, 1)))
            elif number <= 2:
                turns.append(Turn(node, f"{name}-scan", name, search=(0, 1), split=(0.25, 1)))
            else:
                turns.append(Turn(node, name, name, search=(0, 0.55), split=(0.68, 1)))
        return turns

    def steps(self) -> list[Step]:
        tree, words = self.tree, self.words
        if not self.splits:
            return self.lone_leaf_steps()
        values = {
            "rows": self.dataset.count(len(self.dataset)),
            "y": words.target_name,
            "impurity": words.impurity_name,
            "prediction": words.with_unit(tree.root.group),
            "leaves": f"{len(tree.leaves):,}",
            "depth": str(tree.depth),
        }
        who = "There the model" if self.dataset.model_stands_apart else "It"
        steps = [
            Step(
                "data",
                f"A tree starts as one node, the root, with {{rows}}. {who} predicts {{prediction}}."
                + class_tie(tree.root.group),
                values,
                motion=1.6,
            )
        ]
        for number, turn in enumerate(self.turns, 1):
            steps += self._turn_steps(number, turn, values | self._node_values(turn.node))
        if rest := tree.branches[MOST_TURNS:]:
            more = values | {"splits": counted(len(rest), "more split")}
            ties = sum(node.split.tied for node in rest if node.split)
            caption = "And so on, level by level: {splits}." + f" Ties ({ties:,} here) {TIE_RULE}." * bool(
                ties
            )
            steps.append(Step("deeper", caption, more, motion=min(1.5 * (tree.depth - rest[0].depth), 6)))
        finished = "The whole tree has depth {depth} and {leaves} leaves"
        if len(self.dataset.features) > 2:
            return [
                *steps,
                Step(
                    "tree",
                    finished + ". Each leaf is one region of the data, R1 to R{leaves}.",
                    values,
                    rest=5,
                ),
            ]
        return [
            *steps,
            Step("tree", finished + self._why_stopped(), values, rest=5),
            Step(
                "regions",
                "Each leaf is one region, R1 to R{leaves}, with one prediction for all of it.",
                values,
                motion=1.2,
                rest=3,
            ),
        ]

    def _node_values(self, node: Node) -> dict[str, str]:
        assert node.split
        return {
            "rows": self.dataset.count(self.dataset.rows_at(node).n),
            "rule": str(self.words.rule(node.split)),
        }

    def _turn_steps(self, number: int, turn: Turn, values: dict[str, str]) -> list[Step]:
        if self.dataset.model:
            captions = [
                "The model’s first question is {rule}. Its two answers are leaves, for now.",
                "A leaf that asks a question of its own becomes an internal node: {rule}.",
                "Next: {rule}.",
            ]
            return [
                Step(
                    turn.split_step,
                    captions[min(number, 3) - 1],
                    values,
                    motion=2 if number < 3 else 1.4,
                    rest=0.8,
                )
            ]
        tie = f" That was a tie; ties {TIE_RULE}." if turn.node.split and turn.node.split.tied else ""
        which = f"every {self.threshold_noun}"
        if len(self.dataset.features) > 1:
            which += " on every feature"
        sweeping = 2.6 * min(len(self.dataset.features), 2)
        if number == 1:
            return [
                Step(
                    turn.search_step,
                    f"Try {which}, and score each by its weighted {{impurity}}.",
                    values,
                    motion=sweeping,
                ),
                Step(
                    turn.split_step,
                    "The winner is {rule}. Growth is greedy: take the best split now, never look ahead."
                    + tie,
                    values,
                    motion=2.4,
                ),
            ]
        if number == 2:
            return [
                Step(
                    turn.search_step,
                    "A node with no split is a leaf. Search again in this one: just its {rows}.",
                    values,
                    motion=0.75 * sweeping,
                ),
                Step(
                    turn.split_step,
                    "Here {rule} wins, and the leaf becomes an internal node." + tie,
                    values,
                    motion=2,
                ),
            ]
        explained = any(
            earlier.node.split and earlier.node.split.tied for earlier in self.turns[: number - 1]
        )
        caption = "Among these {rows}, {rule} wins" + (" (a tie)." if tie and explained else f".{tie}")
        return [Step(turn.split_step, caption, values, motion=3.6 if number == 3 else 2.4, rest=0.7)]

    def _why_stopped(self) -> str:
        if self.dataset.model:
            return "."
        found = {self._obstacle(rows) for node, rows in self.tree.route(self.dataset.x) if not node.split}
        if found == {_TOO_DEEP}:
            return ". It stopped at the depth limit."
        reasons = [reason for reason in (_PURE, _TOO_SMALL, _ALIKE, _NO_ROOM, _TOO_DEEP) if reason in found]
        return f". It stopped because every leaf {listed(reasons, 'or')}."

    def _obstacle(self, rows: Ints) -> str:
        """The depth limit is to blame only for a leaf that could have been split but for it."""
        x, y, growth = self.dataset.x[rows], self.dataset.y[rows], self.growth
        if y.min() == y.max():
            return _PURE
        if len(y) < growth.fewest_to_split:
            return _TOO_SMALL
        if (x == x[0]).all():
            return _ALIKE
        return _TOO_DEEP if any(growth.scan(column, y) for column in x.T) else _NO_ROOM

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.splits else self.lone_leaf_painter(page)
