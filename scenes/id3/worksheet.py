"""The worksheet of `id3`: an entropy, the features' gains, the whole tree, and the trap."""

from dataclasses import replace

from splitviz.base.errors import InputError
from splitviz.data.names import some_of
from splitviz.engine import Node
from splitviz.engine.id3 import Offer
from splitviz.engine.questions import EachValue
from splitviz.lesson.by_hand import FIGURE_WIDTH, Figure, Sheet
from splitviz.panels.trees.paper_tree import MOST_LEAVES, PaperTree, draw_space, tree_height
from splitviz.stage.pen import Pen
from splitviz.story.exercise import Amount, Choice, Exercise, Grid, Working
from splitviz.text.arithmetic import Equation, figure
from splitviz.text.messages import listed, message, notation, sentences
from splitviz.text.numbers import whole
from splitviz.words.cut_working import to_place
from splitviz.words.given_tree import by_name
from splitviz.words.paper_cuts import KEEP_DIGITS, ON_A_CALCULATOR, commonest_class_rule, leaf_verdict
from splitviz.words.paper_rules import all_of

from .gains import SPLIT_INFORMATION, entropy_of, gain_of, ratio_of, split_information_of, trap_working
from .lesson import Contest, Lesson
from .new_row import unseen_row
from .terms import GAIN, GAIN_RATIO, Terms

_MOST_MIXED_GROUPS = 36  # whose entropies must be worked out


def _tie(contest: Contest) -> list[str]:
    return [message("It is a tie, so the earlier column wins.")] if len(contest.leaders) > 1 else []


class Worksheet:
    def __init__(self, lesson: Lesson, terms: Terms) -> None:
        self._lesson, self._terms, self._dataset, self._tree = lesson, terms, lesson.dataset, lesson.tree
        self._contests = [lesson.contest(node) for node in lesson.tree.branches]
        scores = ([lesson.growth.score(offer) for offer in each.offers] for each in self._contests)
        self._digits = replace(terms.digits, least=0).comparing(*scores)
        self._check()

    def _check(self) -> None:
        if numbers := [each.name for each in self._dataset.features if each.kind != "category"]:
            raise InputError(
                f"On paper, id3 takes only text columns, not {some_of(numbers)}. Use --as-text {numbers[0]} "
                f"if it has few values, or --drop {numbers[0]}, or the worksheet of grow."
            )
        sides = [side for each in self._contests for offer in each.offers for side in offer.cut.sides]
        if (mixed := sum(side.impurity > 0 for side in sides)) > _MOST_MIXED_GROUPS:
            raise InputError(
                f"This tree needs {mixed} entropies, too many to work by hand. "
                "Lower --max-depth, or choose fewer features with --x."
            )

    def sheet(self) -> Sheet:
        others = [self._winner(), self._whole_tree(), self._new_row(), self._trap()]
        asked = [self._entropy(), self._first_gain(), *(each for each in others if each)]
        return Sheet(self._briefing(), asked, self._figures())

    def _briefing(self) -> Working:
        growth = self._lesson.growth
        ratio = message(
            "Its split information is −Σ s log₂ s, where s is each group’s share of the rows. "
            "Its gain ratio is its gain divided by that."
        )
        limit = message(
            "Stop at depth {depth}, where the root has depth 0.", depth=whole(growth.max_depth or 0)
        )
        return [
            sentences(
                message(
                    "A group’s entropy is H = −Σ p log₂ p, where p is each class’s share of it. "
                    "Skip a class that is not there."
                ),
                ON_A_CALCULATOR,
                KEEP_DIGITS,
                to_place(self._digits.place),
            ),
            sentences(
                message(
                    "A feature makes a group for each of its values. Its information gain is H before the "
                    "split, minus the sum of each group’s H times that group’s share of the rows."
                ),
                ratio if growth.by_ratio else None,
            ),
            sentences(
                message(
                    "To predict {y}, split on the feature with the highest {score}, then repeat in each "
                    "mixed group that a feature can still divide. A tie goes to the earlier column.",
                    y=self._dataset.target.label,
                    score=self._terms.score_name,
                ),
                limit if growth.max_depth else None,
                commonest_class_rule(self._dataset.classes),
            ),
        ]

    def _name(self, offer: Offer) -> str:
        return self._dataset.features[offer.feature].label

    def _values(self, offer: Offer) -> list[str]:
        question = offer.cut.question
        assert isinstance(question, EachValue)
        return [self._dataset.features[offer.feature].categories[code] for code in question.codes]

    def _entropy(self) -> Exercise:
        root = self._tree.root.group
        prompt = message("What is the entropy of {y} over the whole table?", y=self._dataset.target.label)
        counts = Grid(self._dataset.classes, [list(map(whole, root.tally))])
        line = entropy_of(self._terms.all_rows(), root, self._digits)
        return Exercise("entropy", prompt, Amount.of(line), [counts, line])

    def _counts(self, offer: Offer) -> Grid:
        rows = [
            [value, *map(whole, side.tally), figure(side.impurity, self._digits)]
            for value, side in zip(self._values(offer), offer.cut.sides, strict=True)
        ]
        return Grid([self._name(offer), *self._dataset.classes, "H"], rows)

    def _score(self, offer: Offer) -> Working:
        return [self._counts(offer), *self._gain(offer), *self._ratio(offer)]

    def _gain(self, offer: Offer) -> list[Equation]:
        """The entropy of each mixed group, then the gain."""
        groups = zip(self._values(offer), offer.cut.sides, strict=True)
        entropies = [entropy_of(value, side, self._digits) for value, side in groups if side.impurity]
        return [
            *entropies,
            gain_of(notation("{} ({})", message("gain"), self._name(offer)), offer, self._digits),
        ]

    def _ratio(self, offer: Offer) -> list[Equation]:
        if not self._lesson.growth.by_ratio:
            return []
        name = notation("{} ({})", GAIN_RATIO, self._name(offer))
        return [split_information_of(offer, self._digits), ratio_of(name, offer, self._digits)]

    def _first_gain(self) -> Exercise:
        offer = self._lesson.root.offers[0]
        counts, lines = self._counts(offer), self._gain(offer)
        prompt = message(
            "Count the classes in each group that {feature} makes. What is its information gain?",
            feature=self._name(offer),
        )
        form = Grid(counts.header, [[value, *[""] * len(cells)] for value, *cells in counts.rows])
        return Exercise("gain", prompt, Amount.of(lines[-1]), [counts, *lines], form)

    def _winner(self) -> Exercise | None:
        contest = self._contests[0]
        first, *others = contest.offers
        if not others:
            return None
        header = [message("feature"), GAIN]
        if self._lesson.growth.by_ratio:
            header += [SPLIT_INFORMATION, GAIN_RATIO]
        rows = []
        for offer in contest.offers:
            scores = [offer.gain, offer.split_information, offer.gain_ratio][: len(header) - 1]
            rows.append([self._name(offer), *(figure(score, self._digits) for score in scores)])
        names, winner = [row[0] for row in rows], [contest.offers.index(contest.winner)]
        lines = [line for offer in others for line in self._score(offer)]
        return Exercise(
            "winner",
            message("Work out every feature’s {score}. Which one is the root?", score=self._terms.score_name),
            Choice(names, winner),
            [*self._ratio(first), *lines, Grid(header, rows, winner), *_tie(contest)],
            Grid(header, [[name, *[""] * (len(header) - 1)] for name in names]),
        )

    def _conditions(self, node: Node) -> str:
        conditions = []
        for below in self._tree.lineage(node)[1:]:
            split = self._tree.nodes[below.parent or 0].split
            assert split
            variable = self._dataset.features[split.feature]
            code = int(self._dataset.x[self._lesson.rows[below.id][0], split.feature])
            conditions.append(notation("{} = {}", variable.label, variable.categories[code]))
        return all_of(conditions)

    def _predicted(self, leaf: Node) -> str:
        return self._dataset.classes[int(leaf.group.prediction)]

    def _branch(self, contest: Contest) -> Working:
        opening = message(
            "Now take only the {rows} where {condition}.",
            rows=self._terms.noun.counted(contest.node.group.n),
            condition=self._conditions(contest.node),
        )
        return [
            opening,
            entropy_of(self._terms.noun.counted(contest.node.group.n), contest.node.group, self._digits),
            *(line for offer in contest.offers for line in self._score(offer)),
            *_tie(contest),
            message("So this branch asks about {feature}.", feature=self._name(contest.winner)),
        ]

    def _leaf(self, leaf: Node) -> str:
        return leaf_verdict(
            self._conditions(leaf), self._lesson.rows[leaf.id], leaf.group, self._predicted(leaf)
        )

    def _whole_tree(self) -> Exercise:
        return Exercise(
            "tree",
            message("Finish the tree, and draw it. What does each leaf predict?"),
            by_name((self._conditions(leaf), self._predicted(leaf)) for leaf in self._tree.leaves),
            [
                *(line for contest in self._contests[1:] for line in self._branch(contest)),
                *map(self._leaf, self._tree.leaves),
            ],
        )

    def _new_row(self) -> Exercise | None:
        if (row := unseen_row(self._lesson)) is None:
            return None
        leaf = self._tree.path(row)[-1]
        values = [
            notation("{} = {}", variable.label, variable.categories[int(code)])
            for variable, code in zip(self._dataset.features, row, strict=True)
        ]
        return Exercise(
            "new-row",
            message("What does your tree predict for a new row with {values}?", values=listed(values)),
            Choice(self._dataset.classes, [int(leaf.group.prediction)]),
            [
                message(
                    "If {first}, we predict {label}.",
                    first=self._conditions(leaf),
                    label=self._predicted(leaf),
                )
            ],
        )

    def _trap(self) -> Exercise:
        prompt = message(
            "Suppose that the row numbers were a feature. What would its information gain be? "
            "Would it be a good question to ask?"
        )
        pure, gain, verdict = trap_working(self._lesson.trap.gain, self._digits)
        return Exercise("trap", prompt, Amount.of(gain), [pure, gain, verdict])

    def _figures(self) -> list[Figure]:
        def draw(pen: Pen, is_solved: bool) -> None:
            if is_solved and self._tree.leaf_count <= MOST_LEAVES:
                PaperTree(self._tree, self._terms.words).draw(pen)
            else:
                draw_space(pen)

        size = FIGURE_WIDTH, tree_height(max(self._tree.depth, 2))
        return [Figure("tree", message("Room to draw your tree."), draw, size, under="tree")]
