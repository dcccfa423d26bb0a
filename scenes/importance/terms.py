"""What the script and the picture of `importance` must agree on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from splitviz.engine import Node
from splitviz.engine.arrays import Floats
from splitviz.text.messages import listed, message
from splitviz.text.numbers import Digits, Number, equals, largest_two, whole
from splitviz.words.table import Words

from .lesson import Lesson

_LARGEST_IN_FULL, _MOST_NAMED, _MOST_ADDED = 1e9, 2, 2

MOVE = 0.2  # of a step that begins with a change of view
# Shares of a split's progress, by which each line of its working has come. The narration waits at them.
BEFORE_SHOWN, CHILDREN_SHOWN, REMOVAL_SHOWN = 0.08, 0.48, 0.63
BOTH_TREES_SHOWN = 0.64  # of the second tree's step


class Terms:
    def __init__(self, lesson: Lesson, table_words: Words) -> None:
        """`words` are those of the tree that is drawn, whose target may be a residual."""
        self.words = words = lesson.drawn.words() if lesson.ensemble else table_words
        self.target_name, self.class_name = (
            table_words.target_name,
            partial(table_words.class_name, short=True),
        )
        self._tree = lesson.tree
        scale = float(lesson.removed.sum()) if lesson.booster else lesson.tree.root.total_impurity
        self.amount = Digits.of(scale / 20, least=2)  # for rows × impurity, or gain
        if scale < _LARGEST_IN_FULL:  # 2.000e7 is hard to set beside 659,910
            self.amount = replace(self.amount, place=min(self.amount.place, 0))
        self.share = share_digits(lesson.importances)
        self.each = self.amount if lesson.booster else self.share  # for what one tree gives a feature
        self.total_name = _total_name(lesson, words.impurity_name)
        is_gain = lesson.kind == "gain"
        self.credit_name = message("gain") if is_gain else message("impurity removed")
        self.importance_name = message("importance")
        if lesson.ensemble:
            self.importance_name = message("gain importance") if is_gain else message("impurity importance")

    def named(self, features: Iterable[int]) -> str:
        return listed(map(self.words.name, features), most=_MOST_NAMED)

    def total(self, nodes: Sequence[Node]) -> Number:
        return self.amount(sum(node.total_impurity for node in nodes))

    def sign(self, digits: Digits, nodes: Sequence[Node], total: str) -> str:
        """Between their sizes times their impurities, as written, and that total."""
        worked = sum(size_of(node).seen * digits(node.group.impurity).seen for node in nodes)
        return equals(worked, total, self.amount)

    def worked_digits(self, branch: Node) -> Digits:
        """For impurities: the fewest with which each product comes out as shown, if a few more will do."""
        parts = [branch], self._tree.children(branch)
        choices = [self.words.impurity.finer(added) for added in range(_MOST_ADDED + 1)]
        exact = (
            each for each in choices if all(self.sign(each, part, self.total(part)) == "=" for part in parts)
        )
        return next(exact, choices[1])


def size_of(node: Node) -> Number:
    group = node.group
    return whole(group.n) if group.weight is None else Digits.of(group.weight).finer(2).trimmed(group.weight)


def share_digits(shares: Floats) -> Digits:
    """The largest looks different from the next."""
    return Digits(-3).comparing(largest_two(shares))


def after_splits(lesson: Lesson) -> str:
    """The step that follows the drawn tree's last split."""
    if not lesson.combined:
        return "scaled"
    return "second-tree" if lesson.booster else "shares"


def _total_name(lesson: Lesson, impurity: str) -> str:
    """A node's impurity, times its size."""
    dataset = lesson.drawn.dataset
    if lesson.is_weighted:
        return message("weight × {impurity}", impurity=impurity)
    if dataset.model and dataset.model.counts_differ:
        return message("fitted rows × {impurity}", impurity=impurity)
    return message("rows × {impurity}", impurity=impurity)
