"""What the script and the picture of `importance` must agree on."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from splitviz.engine.arrays import Floats
from splitviz.text.messages import listed, message
from splitviz.text.numbers import Digits, largest_two
from splitviz.words.table import Words

from .lesson import Lesson

_LARGEST_IN_FULL, _MOST_NAMED = 1e9, 2


class Terms:
    def __init__(self, lesson: Lesson, table_words: Words) -> None:
        """`words` are those of the tree that is drawn, whose target may be a residual."""
        self.words = words = lesson.drawn.words() if lesson.ensemble else table_words
        self.target_name, self.class_name = (
            table_words.target_name,
            partial(table_words.class_name, short=True),
        )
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
    if lesson.tree.root.group.unweighted or (dataset.model and dataset.model.weighted):
        return message("weight × {impurity}", impurity=impurity)
    if dataset.model and dataset.model.counts_differ:
        return message("fitted rows × {impurity}", impurity=impurity)
    return message("rows × {impurity}", impurity=impurity)
