"""The worksheet of `prune`: score a given tree's nodes, prune its weakest links, and price its leaves."""

from itertools import count, pairwise

from splitviz.engine import Node, Tree
from splitviz.lesson.by_hand import FIGURE_WIDTH, Figure, Sheet
from splitviz.panels.trees.paper_tree import PaperTree, tree_height
from splitviz.stage.pen import Pen
from splitviz.story.exercise import Amount, Choice, Exercise, Grid, Working
from splitviz.text import counts
from splitviz.text.arithmetic import Equation, figure, term, total
from splitviz.text.messages import listed, message, notation, sentences
from splitviz.text.numbers import Digits, Number, power_of, whole
from splitviz.words.cut_working import CutWorking, of_side, to_place
from splitviz.words.given_tree import DESCRIPTION, NODE, GivenTree, by_name
from splitviz.words.impurity_working import centre_of, class_impurity
from splitviz.words.paper_cuts import ON_A_CALCULATOR

from .links import Round, rounds_of

_GAIN, _TOTAL = message("gain per extra leaf"), message("total")


class Worksheet:
    def __init__(self, given: GivenTree, criterion: str) -> None:
        self._given, self._tree, self._words, self._criterion = given, given.tree, given.words, criterion
        self._rounds = rounds_of(given.tree)
        gains = ([0.0, *(link.gain for link in each.links)] for each in self._rounds)
        self._digits = Digits(min(given.words.impurity.place, 0)).comparing(*gains)

    def sheet(self) -> Sheet:
        exercises = [self._totals(), self._weakest()]
        if len(self._rounds) > 1:
            exercises.append(self._next_weakest())
        drawn = Figure("tree", DESCRIPTION, self._draw, (FIGURE_WIDTH, tree_height(self._tree.depth)))
        briefing = [*self._given.briefing, self._method()]
        return Sheet(briefing, [*exercises, self._path(), self._cheapest()], [drawn])

    def _method(self) -> str:
        return sentences(
            CutWorking(self._words, self._criterion, self._digits).formula,
            ON_A_CALCULATOR if self._criterion == "entropy" else None,
            message(
                "A node’s total is its number of rows times its {impurity}.",
                impurity=self._words.impurity_name,
            ),
            to_place(self._digits.place),
        )

    def _draw(self, pen: Pen, is_solved: bool) -> None:
        def lines(leaf: Node) -> list[str]:
            return [_TOTAL, self._total(leaf)] if is_solved else []

        PaperTree(self._tree, self._words, self._given.names, lines).draw(pen)

    def _total(self, node: Node) -> Number:
        return figure(node.total_impurity, self._digits)

    def _totals(self) -> Exercise:
        names, classes = self._given.names, self._words.dataset.classes
        nodes = [self._tree.nodes[node_id] for node_id in names]
        header = [NODE, message("rows"), *(classes or [self._words.centre_name]), _TOTAL]

        def filled(node: Node) -> list[str]:
            summary = map(whole, node.group.tally) if classes else [self._centre(node).result]
            return [names[node.id], whole(node.group.n), *summary, self._total(node)]

        return Exercise(
            "totals",
            message("Send every row of the table down the tree. Count each node’s rows, and find its total."),
            by_name((names[node.id], self._total(node)) for node in nodes),
            [
                self._given.ways,
                message("A node whose rows all agree has a total of 0."),
                *(line for node in nodes if node.group.impurity for line in self._total_lines(node)),
                Grid(header, [filled(node) for node in nodes]),
            ],
            Grid(header, [[names[node.id], *[""] * (len(header) - 1)] for node in nodes]),
        )

    def _centre(self, node: Node) -> Equation:
        name = of_side(self._words.centre_name, self._given.names[node.id])
        digits = Digits(min(self._words.target.place, self._digits.place, -2))
        return centre_of(name, self._given.targets(node), node.group, self._words.by_median, digits)

    def _total_lines(self, node: Node) -> list[Equation]:
        name, group = of_side(_TOTAL, self._given.names[node.id]), node.group
        if group.counts:
            worked = term(group.n) * class_impurity(name, group, self._criterion, self._digits).stages[0]
            return [Equation(name, (worked,), node.total_impurity, self._digits)]
        centre = self._centre(node)
        misses = [term(value) - centre.result for value in self._given.targets(node)]
        worked = total(abs(miss) if self._words.by_median else miss.squared() for miss in misses)
        return [centre, Equation(name, (worked,), node.total_impurity, self._digits)]

    def _gains(self, turn: Round) -> list[Equation]:
        lines = []
        for link in turn.links:
            removed = term(self._total(link.node)) - total(map(self._total, link.leaves))
            worked = removed / (term(self._tree.root.group.n) * (term(len(link.leaves)) - 1))
            name = of_side(message("gain"), self._given.names[link.node.id])
            lines.append(Equation(name, (worked,), link.gain, self._digits))
        return lines

    def _choice(self, turn: Round) -> Choice:
        names = [self._given.names[link.node.id] for link in turn.links]
        return Choice(names, [turn.links.index(link) for link in turn.weakest])

    def _weakest(self) -> Exercise:
        turn, header = self._rounds[0], [message("link"), message("leaves below it"), _GAIN]
        choice = self._choice(turn)
        return Exercise(
            "weakest",
            message(
                "A link is a node that asks a question. From its total, subtract the totals of all the "
                "leaves below it. Divide by the table’s {n} rows, and then by the number of those leaves "
                "minus 1. That is its gain per extra leaf. Which link is the weakest, gaining least?",
                n=whole(self._tree.root.group.n),
            ),
            choice,
            self._gains(turn),
            Grid(header, [[name, "", ""] for name in choice.options]),
        )

    def _next_weakest(self) -> Exercise:
        return Exercise(
            "next-weakest",
            message(
                "Prune the weakest link: it becomes a leaf, and the nodes below it go. If links tie, "
                "prune them all. Work out the gains again. Which link is the weakest now?"
            ),
            self._choice(self._rounds[1]),
            [message("Only the links above a pruned one change their gains."), *self._gains(self._rounds[1])],
        )

    def _pruned(self, turn: Round) -> str:
        return listed(self._given.names[link.node.id] for link in turn.weakest)

    def _later_gains(self) -> Working:
        """Those that the exercises before have not worked out."""
        lines: list[str | Equation] = []
        for before, turn in pairwise(self._rounds[1:]):
            lines += [message("After pruning {links}:", links=self._pruned(before)), *self._gains(turn)]
        return lines

    def _path(self) -> Exercise:
        rows = [
            [figure(turn.alpha, self._digits), self._pruned(turn), whole(turn.after.leaf_count)]
            for turn in self._rounds
        ]
        return Exercise(
            "path",
            message(
                "Charge a price, α, for each leaf. As α rises from 0, the weakest link is pruned when α "
                "reaches its gain. Go on until only A is left. List the α of every pruning, from the first, "
                "and the number of leaves left after it."
            ),
            by_name(
                (notation("α = {}", alpha), counts.leaves(turn.after.leaf_count))
                for (alpha, *_), turn in zip(rows, self._rounds, strict=True)
            ),
            [*self._later_gains(), Grid([notation("α"), message("pruned"), message("leaves left")], rows)],
        )

    def _cheapest(self) -> Exercise:
        """At a price in the widest gap between two prunings, or else below the only one."""
        alphas = [0.0, *(turn.alpha for turn in self._rounds)]
        trees = [self._tree, *(turn.after for turn in self._rounds)]
        place = max(range(1, len(self._rounds)), key=lambda at: alphas[at + 1] - alphas[at], default=0)
        price = _short_between(alphas[place], alphas[place + 1])
        return Exercise(
            "cheapest",
            message(
                "For a tree’s cost, add its leaves’ totals, divide by {n}, and add α for each leaf. "
                "At α = {alpha}, how many leaves does the cheapest tree have? Read that from your list, "
                "then check it by the costs of the whole tree and of each pruned one.",
                n=whole(self._tree.root.group.n),
                alpha=price,
            ),
            Amount(whole(trees[place].leaf_count)),
            [
                message("Make every pruning whose α is below {alpha}, and no other.", alpha=price),
                *(self._cost(tree, price) for tree in trees),
            ],
        )

    def _cost(self, tree: Tree, price: Number) -> Equation:
        worked = total(map(self._total, tree.leaves)) / tree.root.group.n + term(price) * tree.leaf_count
        name = of_side(message("cost"), counts.leaves(tree.leaf_count))
        return Equation(name, (worked,), tree.impurity + price.seen * tree.leaf_count, self._digits)


def _short_between(low: float, high: float) -> Number:
    """The shortest number that is well clear of both."""
    middle = (low + high) / 2
    coarsest = power_of(middle)
    numbers = (Digits(place).trimmed(round(middle, -place)) for place in count(coarsest, -1))
    return next(number for number in numbers if abs(number.seen - middle) < (high - low) / 4)
