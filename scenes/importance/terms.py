"""What the script and the picture of `importance` must agree on."""

from splitviz.data.dataset import Dataset
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, lowest_two
from splitviz.words.table import Words

from .lesson import Lesson


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        self.words = words
        self.amount = Digits.of(lesson.tree.root.total_impurity / 20, least=2)  # for rows × impurity
        # The largest importance looks different from the next.
        self.share = Digits(-3).comparing([1 - rest for rest in lowest_two(1 - lesson.importances)])
        self.total_name = _total_name(lesson.dataset, words.impurity_name)


def _total_name(dataset: Dataset, impurity: str) -> str:
    """A node's impurity, times its size."""
    if dataset.model and dataset.model.weighted:
        return message("weight × {impurity}", impurity=impurity)
    if dataset.model and dataset.model.counts_differ:
        return message("fitted rows × {impurity}", impurity=impurity)
    return message("rows × {impurity}", impurity=impurity)
