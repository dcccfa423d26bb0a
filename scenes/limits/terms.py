"""What the script and the picture of `limits` must agree on."""

from splitviz.words.errors import ErrorWords
from splitviz.words.table import Words

from .lesson import Lesson

# Shares of a step's motion.
ARRIVED = 0.15  # of `xor`: the points are there
TWO_LEVELS = 0.85  # of each try at it: the tree has grown
FOLLOWED = 0.8  # of `beyond`: the new point has reached its leaf


class Terms:
    """The words for each of its tables."""

    def __init__(self, lesson: Lesson) -> None:
        self.xor = Words(lesson.xor, "gini", lesson.greedy.root.group.impurity)
        self.diagonal = Words(lesson.diagonal, "gini", lesson.staircase.root.group.impurity)
        self.trend = Words(lesson.trend, "squared_error", lesson.steps_up.root.group.impurity)
        self.rate = ErrorWords(lesson.xor, scale=1)
