"""A tree that a worksheet gives: names for its nodes, its rules in full, and the rows that reach each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Ints
from splitviz.story.exercise import Grid, Statement, Working
from splitviz.text.messages import listed, message, notation, parted_by
from splitviz.text.numbers import Number, exactly
from splitviz.words.branches import is_value
from splitviz.words.paper_rows import ROW_NUMBERS, row_numbers
from splitviz.words.rules import NO, YES, Rule
from splitviz.words.table import Words

NODE, LEAF = message("node"), message("leaf")
DESCRIPTION = message("The tree whose questions are listed above, with room to write in each leaf.")


def by_name(answers: Iterable[tuple[str, str]]) -> Statement:
    """Such as "R1: 4; R2: 7"."""
    return Statement(parted_by("; ", [notation("{}: {}", name, answer) for name, answer in answers]))


@dataclass(frozen=True, eq=False)
class GivenTree:
    """Its questions are answered yes or no, and its table has no gaps."""

    tree: Tree
    words: Words

    @cached_property
    def names(self) -> dict[int, str]:
        """Letters for the nodes that ask, level by level; R1, R2… for the leaves, from the left."""
        asking = sorted(
            (node for node in self.tree.below(self.tree.root) if node.split), key=lambda node: node.depth
        )
        letters = {node.id: ascii_uppercase[place] for place, node in enumerate(asking)}
        return letters | {leaf.id: f"R{number}" for number, leaf in enumerate(self.tree.leaves, 1)}

    @cached_property
    def rows(self) -> dict[int, Ints]:
        return self.tree.rows_by_node(self.words.dataset.x)

    def targets(self, node: Node) -> list[Number]:
        return [exactly(float(value)) for value in self.words.dataset.y[self.rows[node.id]]]

    def question(self, node: Node) -> str:
        """With no name shortened, and every value listed that answers yes."""
        assert node.split
        variable, rule = self.words.dataset.features[node.split.feature], self.words.rule_at(self.tree, node)
        if variable.kind != "category":
            return Rule(variable.label, rule.test).text
        codes = np.arange(len(variable.categories), dtype=np.float64)
        says_yes = self.tree.can_reach(self.tree.children(node)[0], node.split.feature, codes)
        values = [variable.categories[code] for code in np.flatnonzero(says_yes)]
        return Rule(variable.label, is_value(listed(values, "or"))).text

    @property
    def briefing(self) -> Working:
        nodes = [self.tree.nodes[node_id] for node_id in self.names]
        rules = [
            [self.names[node.id], self.question(node), *(self.names[child] for child in node.split.children)]
            for node in nodes
            if node.split
        ]
        return [
            message(
                "This tree was grown on the table to predict “{y}”. A row starts at node A, and goes left "
                "for yes and right for no, until it reaches a leaf: a node with no question.",
                y=self.words.dataset.target.label,
            ),
            Grid([NODE, message("question"), YES, NO], rules),
        ]

    @property
    def ways(self) -> Grid:
        """Each leaf, the answers that lead to it, and the rows that give them."""
        rows = [
            [self.names[leaf.id], self.way_to(leaf), row_numbers(self.rows[leaf.id].tolist())]
            for leaf in self.tree.leaves
        ]
        return Grid([LEAF, message("answers"), ROW_NUMBERS], rows)

    def way_to(self, node: Node) -> str:
        """Such as "A: yes, B: no"."""
        answers = []
        for below in self.tree.lineage(node)[1:]:
            above = self.tree.nodes[below.parent or 0]
            answer = YES if self.tree.children(above)[0].id == below.id else NO
            answers.append(notation("{}: {}", self.names[above.id], answer))
        return listed(answers, "comma")
