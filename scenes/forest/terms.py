"""What the script and the picture of `forest` must agree on."""

from collections.abc import Callable

from splitviz.data.dataset import Dataset
from splitviz.text.numbers import Digits, in_percent, percent
from splitviz.words.errors import ErrorWords
from splitviz.words.table import Words

from .grown import Grown
from .lesson import Exhibit, Lesson

# Shares of a step's motion at which the picture can wait for the narration.
ARRIVED = 0.15  # one-tree: the rows, before any split
DIMMED = 0.4  # bootstrap: the rows left out
REACHED_LEAF = 0.6  # ask
POLLED = 0.75  # vote: every tree, before the sum
CHARTED = 0.7  # out-of-bag or score
PAIR_SHOWN = 0.6  # alike

SPLITS_SHOWN = 3  # one at a time, in the step `features`
SPLIT_MADE, GROWING_THE_REST = 0.95, 0.6  # of the time that each of those takes


def first_split_made(lesson: Lesson) -> float:
    """As a share of the step `features`."""
    turns = min(len(lesson.first.tree.branches), SPLITS_SHOWN) or 1
    return SPLIT_MADE / (turns + GROWING_THE_REST)


class Terms:
    def __init__(self, lesson: Lesson, words: Words, words_of: Callable[[Dataset], Words]) -> None:
        self.words, self._words_of = words, words_of
        self.others_step = "resample" if isinstance(lesson, Grown) else "more-trees"
        self.scoring_step = "out-of-bag" if lesson.is_out_of_bag else "score"
        sides = lesson.comparison.sides if lesson.comparison else ()
        compared = [lesson.scores.single_error or 0, lesson.scores.error or 0]
        self.error = ErrorWords(lesson.dataset, max(compared), compared, [side.error for side in sides])
        self._likenesses = [1, *(side.likeness for side in sides)]
        self.prediction = words.target_value(lesson.prediction)
        self.average = percent(lesson.average_vote) if lesson.dataset.classes else self.prediction
        first = float(lesson.answers[0])
        self.first_answer = percent(first) if lesson.dataset.classes else words.target_value(first)

    def words_for(self, exhibit: Exhibit) -> Words:
        return self.words if exhibit.dataset is self.words.dataset else self._words_of(exhibit.dataset)

    def likeness(self, value: float) -> str:
        """The two forests' look different from each other, and from perfect, unless they are not."""
        if self.words.dataset.classes:
            return in_percent(Digits(0).comparing(100 * each for each in self._likenesses)(100 * value))
        return Digits(-2).comparing(self._likenesses)(value)
