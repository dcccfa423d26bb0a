"""What the script and the picture of `boost` must agree on."""

from splitviz.text import counts
from splitviz.text.messages import message
from splitviz.text.numbers import exactly
from splitviz.words.common import TREES
from splitviz.words.errors import ErrorWords
from splitviz.words.table import Words

from .lesson import Lesson


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        self.words, self.rate = words, exactly(lesson.learning_rate)
        watched, train = lesson.watched, lesson.errors["train"]
        compared = [[errors[0], errors[lesson.best]] for errors in lesson.errors.values()]
        compared.append(train[:2])
        if lesson.overfits:
            compared.append([watched[lesson.best], watched[-1]])
        self.error = ErrorWords(lesson.dataset, watched[0] or train[0], *compared, log_loss=True)
        # With more than two classes, a round has a tree for each.
        has_many = len(lesson.dataset.classes) > 2
        self.counted, self.count_name = (
            (counts.rounds, message("rounds")) if has_many else (counts.trees, TREES)
        )
