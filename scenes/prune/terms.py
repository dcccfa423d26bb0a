"""What the script and the picture of `prune` must agree on."""

from itertools import pairwise

from splitviz.text.messages import notation
from splitviz.text.numbers import Digits, exactly, lowest_two
from splitviz.words.errors import ErrorWords
from splitviz.words.table import Words

from .lesson import Lesson

CLOSING_IN, WORKING = 0.3, 0.4  # how far into the step `weakest` the view is at the link, and its card is up
_SUMMING_LINES = 4  # of that card, under its listed leaves
_MOST_ROUNDS, _WRITTEN_IN_FULL = 6, 1e7
_LAYOUTS = 1, 3, 6, 18  # a tree that is down to so many leaves is laid out afresh
_FEW_LEAVES = 8
_CUT, _CUT_AND_MOVE, _ALL_EARLY_CUTS = 1.0, 2.4, 5.0  # seconds


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        errors, link, self._lesson, self.words = lesson.errors, lesson.example, lesson, words
        compared = [lowest_two(errors), [errors[0], errors[lesson.best]]]
        if lesson.choice.rule == "one-se":
            compared.append([lesson.ceiling, errors[lesson.best], min(errors[lesson.best + 1 :], default=0)])
        self.error = ErrorWords(lesson.dataset, max(errors), *compared, balanced=lesson.growth.balanced)
        self.alphas = [exactly(price) for price in lesson.prices]
        self.best_alpha = exactly(lesson.best_price)
        # What the link gains must look less than the alpha that prunes it.
        self.gain = (
            Digits.of(link.gain).comparing([link.gain, lesson.prices[link.stop]]) if link.gain else Digits(0)
        )
        self.total = self._digits_of_totals()
        self.rounds = min(lesson.folds, _MOST_ROUNDS)  # of cross-validation, that are shown
        # For each stop, the one whose tree sets its layout.
        firsts: dict[int, int] = {}
        self.layouts = [
            firsts.setdefault(sum(leaves <= most for most in _LAYOUTS), stop)
            for stop, leaves in enumerate(lesson.leaves)
        ]

    def _digits_of_totals(self) -> Digits:
        """Three for their difference, or one more if the result then comes out as it is written."""
        link = self._lesson.example
        merged, rows = link.node.total_impurity, link.tree.root.group.size
        usual = Digits.of(link.removed * rows or merged)
        if merged < _WRITTEN_IN_FULL:  # so its units are shown, and must come out
            usual = Digits(min(usual.place, 0))
        for digits in (usual, usual.finer()):
            if self.gain((digits(merged).seen - digits(link.left).seen) / rows) == self.gain(link.removed):
                return digits
        return usual

    def worked_but(self, lines: int) -> float:
        """How far into the step `weakest` all but so many lines of the working are there."""
        return 1 - (1 - WORKING) * lines / (len(self._lesson.example.listed) + _SUMMING_LINES)

    def score(self, stop: int) -> str:
        """A cross-validated error, with its standard error."""
        lesson = self._lesson
        return notation("{} ± {}", self.error(lesson.errors[stop]), self.error(lesson.standard_errors[stop]))

    @property
    def seconds(self) -> list[float]:
        """From each stop to the next. The many early cuts go by quickly, and the last few slowly."""
        leaves, has_layouts = self._lesson.leaves[1:], not self._lesson.dataset.fits_a_map
        early = min(_ALL_EARLY_CUTS / max(sum(count > _FEW_LEAVES for count in leaves), 1), _CUT)
        return [
            _CUT_AND_MOVE if has_layouts and before != after else early if count > _FEW_LEAVES else _CUT
            for count, (before, after) in zip(leaves, pairwise(self.layouts), strict=True)
        ]
