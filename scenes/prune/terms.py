"""What the script and the picture of `prune` must agree on."""

from splitviz.text.numbers import Digits, exactly, lowest_two
from splitviz.words.errors import ErrorWords
from splitviz.words.table import Words

from .lesson import Lesson


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        errors, gain = lesson.errors, lesson.least_gain
        self.words = words
        self.error = ErrorWords(
            lesson.dataset, max(errors), lowest_two(errors), [errors[0], errors[lesson.best]]
        )
        self.alphas = [exactly(price) for price in lesson.prices]
        # What the first link gains must look less than the alpha that prunes it.
        self.gain = Digits.of(gain).comparing([gain, lesson.prices[1]]) if gain else Digits(0)
