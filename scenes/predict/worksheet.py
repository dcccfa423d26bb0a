"""The worksheet of `predict`: fill a given tree's leaves from the table, then use the tree."""

import numpy as np

from splitviz.engine import Node, Threshold
from splitviz.engine.arrays import Floats
from splitviz.lesson.by_hand import Sheet
from splitviz.story.exercise import Amount, Exercise, Grid, Statement, Working
from splitviz.text.arithmetic import Equation, figure, term, total
from splitviz.text.messages import listed, message, notation, sentences
from splitviz.text.numbers import Digits, exactly, whole
from splitviz.words.cut_working import of_side, to_place, worked_out
from splitviz.words.given_tree import LEAF, GivenTree, by_name
from splitviz.words.impurity_working import centre_of
from splitviz.words.measures import MSE
from splitviz.words.paper_cuts import commonest_class_rule
from splitviz.words.paper_rows import ROW_NUMBERS, wrong_rows

from .new_rows import barring_features, new_rows
from .sheet_figures import figures, has_regions

_PREDICTION, _NEW_ROW = message("prediction"), message("new row")


class Worksheet:
    def __init__(self, given: GivenTree) -> None:
        self._given, self._tree, self._words = given, given.tree, given.words
        dataset = self._dataset = given.words.dataset
        self._digits = Digits(min(Digits.across(dataset.y.astype(np.float64)).place, -1))
        self._new = {f"N{number}": row for number, row in enumerate(new_rows(dataset, given.tree), 1)}

    def sheet(self) -> Sheet:
        exercises = [self._sorting(), self._predictions(), self._new_rows(), self._training_error()]
        if has_regions(self._dataset):
            exercises.append(self._regions())
        briefing = [*self._given.briefing, self._leaf_rule()]
        return Sheet(briefing, [*exercises, self._one_change()], figures(self._given, self._predicted))

    def _leaf_rule(self) -> str:
        if self._dataset.classes:
            return commonest_class_rule(self._dataset.classes)
        rule = message("A leaf predicts the mean of its own rows.")
        if self._words.by_median:
            rule = message(
                "A leaf predicts the median of its rows: the middle value, or halfway between the middle two."
            )
        return sentences(rule, to_place(self._digits.place))

    def _predicted(self, leaf: Node) -> str:
        value = leaf.group.prediction
        return self._dataset.classes[int(value)] if self._dataset.classes else figure(value, self._digits)

    def _sorting(self) -> Exercise:
        ways = self._given.ways
        return Exercise(
            "rows",
            message("Send every row of the table down the tree. Which rows reach each leaf?"),
            by_name((leaf, rows) for leaf, _, rows in ways.rows),
            [ways],
            Grid([LEAF, ROW_NUMBERS], [[leaf, ""] for leaf, *_ in ways.rows]),
        )

    def _predictions(self) -> Exercise:
        names, leaves = self._given.names, self._tree.leaves
        working: Working
        if self._dataset.classes:
            counts = [
                [names[leaf.id], *map(whole, leaf.group.tally), self._predicted(leaf)] for leaf in leaves
            ]
            working = [Grid([LEAF, *self._dataset.classes, _PREDICTION], counts)]
        else:
            working = [self._centre(leaf) for leaf in leaves]
        return Exercise(
            "predictions",
            message("What does each leaf predict? Write it in the tree."),
            by_name((names[leaf.id], self._predicted(leaf)) for leaf in leaves),
            working,
        )

    def _centre(self, leaf: Node) -> Equation:
        name = of_side(self._words.centre_name, self._given.names[leaf.id])
        return centre_of(name, self._given.targets(leaf), leaf.group, self._words.by_median, self._digits)

    def _cell(self, feature: int, value: float) -> str:
        variable = self._dataset.features[feature]
        if variable.kind == "category":
            return variable.categories[int(value)]
        cuts = [node.split.question for node in self._tree.branches if node.split]
        for cut in cuts:  # a row on a threshold is written as the rule writes it
            if isinstance(cut, Threshold) and (cut.feature, cut.threshold) == (feature, value):
                return self._words.threshold(cut)
        return exactly(value)

    def _new_rows(self) -> Exercise:
        given, features = (
            self._given,
            sorted({node.split.feature for node in self._tree.branches if node.split}),
        )
        leaves = {name: self._tree.path(row)[-1] for name, row in self._new.items()}
        form = Grid(
            [_NEW_ROW, *(self._dataset.features[each].axis_title for each in features), LEAF, _PREDICTION],
            [
                [name, *(self._cell(each, float(row[each])) for each in features), "", ""]
                for name, row in self._new.items()
            ],
        )
        ways = [
            [name, given.way_to(leaf), given.names[leaf.id], self._predicted(leaf)]
            for name, leaf in leaves.items()
        ]
        return Exercise(
            "new-rows",
            message("Which leaf does each new row reach, and what does the tree predict for it?"),
            by_name(
                (name, notation("{} → {}", given.names[leaf.id], self._predicted(leaf)))
                for name, leaf in leaves.items()
            ),
            [Grid([_NEW_ROW, message("answers"), LEAF, _PREDICTION], ways)],
            form,
        )

    def _training_error(self) -> Exercise:
        dataset, leaves = self._dataset, self._tree.leaves
        predicted = self._tree.predict(dataset.x)
        if dataset.classes:
            wrong = np.flatnonzero(predicted != dataset.y)
            mistakes = total(leaf.group.n - max(leaf.group.tally) for leaf in leaves)
            worked = Equation(message("mistakes"), (mistakes,), len(wrong), Digits(0))
            working: list[str | Equation] = [
                message("In each leaf, every row outside the commonest class is a mistake."),
                worked,
            ]
            if len(wrong):
                working.append(wrong_rows(wrong.tolist()))
            prompt = message("How many rows of the table does the tree get wrong?")
            return Exercise("training-error", prompt, Amount(worked.result), working)
        squares = (predicted - dataset.y) ** 2
        digits = Digits(min(Digits.of(float(squares.mean())).place + 1, -2))
        sums = [self._squared_errors(leaf, squares, digits) for leaf in leaves]
        return worked_out(
            "training-error",
            message(
                "A row’s error is its true value minus its prediction. Square each row’s error, "
                "and take the mean. What is this mean squared error, or MSE?"
            ),
            *sums,
            Equation(
                MSE, (total(each.result for each in sums) / len(dataset),), float(squares.mean()), digits
            ),
        )

    def _squared_errors(self, leaf: Node, squares: Floats, digits: Digits) -> Equation:
        prediction = figure(leaf.group.prediction, self._digits)
        errors = total((term(value) - prediction).squared() for value in self._given.targets(leaf))
        name = of_side(message("Σ error²"), self._given.names[leaf.id])
        return Equation(name, (errors,), float(squares[self._given.rows[leaf.id]].sum()), digits)

    def _regions(self) -> Exercise:
        return Exercise(
            "regions",
            message(
                "Each question cuts a region of the plot in two. Draw these cuts, "
                "and name each region after its leaf."
            ),
            Statement(message("See the plot.")),
            [message("Each cut stays inside the region of the node that asks it.")],
        )

    def _one_change(self) -> Exercise:
        name, row = next(iter(self._new.items()))
        names, barring = self._given.names, barring_features(self._tree, row)
        others = {names[leaf]: features for leaf, features in barring.items() if features}
        reasons = [
            [leaf, listed(self._dataset.features[each].label for each in features)]
            for leaf, features in others.items()
        ]
        near = [leaf for leaf, features in others.items() if len(features) == 1]
        return Exercise(
            "one-change",
            message(
                "Take the new row {row}, and change just one of its values, to anything you like. "
                "Which other leaves can it reach in that way?",
                row=name,
            ),
            Statement(listed(near) if near else message("none")),
            [
                message(
                    "For each other leaf, find which of the row’s values give a wrong answer on the way "
                    "there. If only one does, the leaf can be reached."
                ),
                Grid(
                    [LEAF, message("what must change")], reasons, [list(others).index(leaf) for leaf in near]
                ),
            ],
        )
