"""The worksheet of `grow`: the search at the root, the same search in each child, and the finished tree."""

from dataclasses import replace
from itertools import pairwise

from splitviz.base.errors import InputError
from splitviz.engine import Node
from splitviz.lesson.by_hand import FIGURE_WIDTH, Figure, Sheet
from splitviz.panels.plots.graph_paper import GraphPaper
from splitviz.panels.trees.paper_tree import PaperTree, draw_space, tree_height
from splitviz.stage.pen import Pen
from splitviz.story.exercise import Exercise, Grid, Statement, Working
from splitviz.text.arithmetic import Equation
from splitviz.text.messages import listed, message, notation, sentences
from splitviz.text.numbers import whole
from splitviz.words.common import size_of
from splitviz.words.impurity_working import weighted_impurity
from splitviz.words.paper_cuts import (
    AT_MOST,
    MIDPOINTS,
    ROWS_AS_POINTS,
    SPARE_LINES,
    YES_GOES_LEFT,
    PaperCuts,
    leaf_verdict,
    task_of,
)
from splitviz.words.paper_rows import named_rows
from splitviz.words.paper_rules import all_of
from splitviz.words.rules import Rule
from splitviz.words.table import Words

from .hand_growth import MOST_AT_THE_ROOT, HandGrowth

_DEEPEST = 3
_PLOT_HEIGHT = 560


def check_depth(depth: int) -> None:
    if depth > _DEEPEST:
        raise InputError(f"A tree deeper than {_DEEPEST} is too much to grow by hand. Lower --max-depth.")


class Worksheet:
    def __init__(self, growth: HandGrowth, words: Words, depth: int) -> None:
        self._growth, self._words, self._depth = growth, words, depth
        self._tree, self._dataset = growth.tree, words.dataset
        criterion = growth.lesson.growth.criterion.name
        self._paper = PaperCuts.of(words, criterion, list(growth.cuts.values()), by_squares=True)

    def sheet(self) -> Sheet:
        exercises = [self._root_impurity(), self._root(), *([self._children()] if self._depth > 1 else [])]
        exercises += [self._drawing(), self._prediction(), self._no_limit()]
        size = FIGURE_WIDTH, tree_height(self._depth)
        figures = [Figure("tree", message("A space for the tree."), self._draw_tree, size, under="tree")]
        if self._dataset.fits_a_map:
            figures.insert(0, Figure("plot", ROWS_AS_POINTS, self._draw_plot, (FIGURE_WIDTH, _PLOT_HEIGHT)))
        return Sheet(self._briefing(), exercises, figures)

    def _briefing(self) -> Working:
        paper, values = self._paper, {"impurity": self._paper.measure.name}
        asking: Working = [
            sentences(
                MIDPOINTS,
                AT_MOST,
                message("It tries every feature in this way."),
                message("The lowest weighted {impurity} wins.", **values),
                message("Ties go to the first feature, then the lowest threshold."),
            )
        ]
        if self._growth.listed:
            rules = [[paper.rule(question).text] for question in self._growth.listed]
            only = message(
                "At each node, try only the questions in this list, and skip any that leaves a side empty."
            )
            wins = message("The lowest weighted {impurity} wins.", **values)
            asking = [
                sentences(only, wins, message("In a tie, take the first.")),
                Grid([message("question")], rules),
            ]
        stop = message(
            "The root is at depth 0. A node stays a leaf if it is at depth {depth}, "
            "if it is pure (its {impurity} is 0), or if no question parts its rows.",
            depth=whole(self._depth),
            **values,
        )
        own_rows = message("Each node is searched as if its own rows were the whole table.")
        opening = sentences(task_of(self._words), YES_GOES_LEFT)
        return [opening, *asking, own_rows, sentences(stop, paper.leaf_rule), *paper.scoring]

    def _draw_plot(self, pen: Pen, is_solved: bool) -> None:
        plot = GraphPaper(pen.page, pen.page.body, self._words)
        plot.draw_grid(pen)
        if is_solved:
            plot.draw_tree(pen, self._tree, self._paper.prediction)
        plot.draw_points(pen)

    def _draw_tree(self, pen: Pen, is_solved: bool) -> None:
        def leaf_lines(leaf: Node) -> list[str]:
            return [self._paper.prediction(leaf.group), size_of(leaf.group)]

        if is_solved:
            PaperTree(self._tree, self._words, leaf_lines=leaf_lines, rule=self._rule).draw(pen)
        else:
            draw_space(pen)

    def _rule(self, node: Node) -> Rule:
        assert node.split
        return self._paper.rule(node.split.question)

    def _root_impurity(self) -> Exercise:
        prompt = message(
            "At first all the rows are in the root. What is its {impurity}?",
            impurity=self._paper.measure.name,
        )
        return self._paper.whole_table("root-impurity", prompt, self._tree.root.group)

    def _search(self, node: Node) -> Working:
        return self._paper.scores(self._growth.cuts[node.id], self._growth.rows[node.id])

    def _root(self) -> Exercise:
        paper, root = self._paper, self._tree.root
        prompt: str = message("Score every question that the root can ask. Which one wins?")
        if self._growth.listed:
            form = paper.score_form(self._growth.cuts[root.id])
        else:
            prompt, form = sentences(prompt, SPARE_LINES), paper.blank_form(MOST_AT_THE_ROOT)
        return Exercise("root", prompt, Statement(self._rule(root).text), self._search(root), form)

    def _place(self, node: Node) -> str:
        """What is true of the rows that reach it. A tighter bound on a feature replaces the one before."""
        conditions: dict[object, str] = {}
        for above, below in pairwise(self._tree.lineage(node)):
            assert above.split
            rule, side = self._rule(above), self._tree.children(above).index(below)
            condition = replace(rule, test=rule.outcomes[side]).text
            if rule.kind == "threshold":
                conditions[above.split.feature, side] = condition
            else:  # it may have an "or" of its own
                conditions[above.id] = notation("({})", condition) if node.depth > 1 else condition
        return all_of(conditions.values())

    def _children(self) -> Exercise:
        working: list[str | Equation | Grid] = []
        found = []
        for node in self._tree.nodes.values():
            if not 0 < node.depth < self._depth:
                continue
            place, rows = self._place(node), named_rows(self._growth.rows[node.id])
            here = message("Now take the node where {place} ({rows}).", place=place, rows=rows)
            if node.split:
                working += [here, *self._search(node)]
                found.append(
                    message("Where {place}, ask whether {rule}.", place=place, rule=self._rule(node).text)
                )
            else:
                why = message("No question parts its rows, so it stays a leaf.")
                if node.group.impurity == 0:
                    why = message("It is pure, so it stays a leaf.")
                working.append(sentences(here, why))
                found.append(message("Where {place}, stop.", place=place))
        prompt = message("Repeat the search in each new node, until you must stop. What does each one ask?")
        return Exercise("children", prompt, Statement(sentences(*found)), working)

    def _drawing(self) -> Exercise:
        prompt: str = message("Draw the tree, with each leaf’s prediction.")
        if self._dataset.fits_a_map:
            prompt = sentences(prompt, message("Then draw its regions on the plot."))
        predictions = [self._paper.prediction(leaf.group) for leaf in self._tree.leaves]
        working = [
            leaf_verdict(self._place(leaf), self._growth.rows[leaf.id], leaf.group, said)
            for leaf, said in zip(self._tree.leaves, predictions, strict=True)
        ]
        answer = message(
            "From left to right, the leaves predict {predictions}.", predictions=listed(predictions)
        )
        return Exercise("tree", prompt, Statement(answer), working)

    def _prediction(self) -> Exercise:
        paper, row = self._paper, self._growth.new_row
        values = listed(
            notation("{} = {}", variable.label, paper.value(feature, float(row[feature])))
            for feature, variable in enumerate(self._dataset.features)
        )
        leaf = self._tree.path(row)[-1]
        way = message("It reaches the leaf where {place}.", place=self._place(leaf))
        prompt = message("What does your tree predict for a new row with {values}?", values=values)
        return Exercise("predict", prompt, paper.predicting(leaf.group), [way])

    def _no_limit(self) -> Exercise:
        paper, trees = self._paper, (self._tree, self._growth.unlimited)
        working: Working
        if self._dataset.classes:
            own, least = (whole(len(self._growth.wrong_rows(tree))) for tree in trees)
            prompt = message("How many rows of the table does your tree get wrong?")
            wrong = self._growth.wrong_rows(self._tree)
            working = [message("Predicted wrongly: {rows}.", rows=named_rows(wrong))] if len(wrong) else []
        else:
            own, least = (paper.figure(tree.impurity) for tree in trees)
            prompt = message("What is the {score} of your tree’s leaves?", score=paper.measure.weighted)
            leaves = [leaf.group for leaf in self._tree.leaves]
            working = [weighted_impurity(paper.measure.weighted, leaves, self._tree.impurity, paper.digits)]
        further = message(
            "What would that be if it could ask any question, to any depth? Is a deeper tree always better?"
        )
        answer = message(
            "Your tree: {own}. With no limit: {least}. Deeper is not always better.", own=own, least=least
        )
        why = [
            message("With no limit, a tree grows until each leaf is pure, or no question parts its rows."),
            message("But tiny leaves can learn the noise in this table, so they may do worse on new rows."),
        ]
        return Exercise("no-limit", sentences(prompt, further), Statement(answer), [*working, *why])
