"""What the script and the picture of `overfit` must agree on."""

from splitviz.text.numbers import lowest_two
from splitviz.words.errors import ErrorWords
from splitviz.words.table import Words

from .lesson import Lesson

ARRIVED = 0.3  # how far into the step `split` all the rows are there
MEASURING = 0.8  # how far into `shallow` the first tree is whole
TESTED = 0.5  # how far into `test` its rows are on show
_DEEPEST_OWN_LAYOUT = 3
_LEVEL, _LEVEL_AND_MOVE, _ALL_LEVELS = 1.4, 2.8, 7.5  # seconds


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        errors, first, best, last = lesson.validation_errors, lesson.first, lesson.best, lesson.last
        compared = [lowest_two(errors), [best.validation, last.validation], [best.train, last.train]]
        scale = max(errors) or lesson.no_split_train
        self.words, self._moves = words, not lesson.dataset.fits_a_map
        self.error = ErrorWords(lesson.dataset, scale, *compared, balanced=lesson.growth.balanced)
        # For each depth, that of the tree which sets its layout.
        own = {*range(first.depth, _DEEPEST_OWN_LAYOUT + 1), best.depth, last.depth}
        self.layouts = {
            each.depth: min(depth for depth in own if depth >= each.depth) for each in lesson.depths
        }
        self.deeper, self.too_deep = (
            self._seconds(first.depth, best.depth),
            self._seconds(best.depth, last.depth),
        )

    def _seconds(self, start: int, end: int) -> list[float]:
        """For each level that is added, from one depth to another."""
        level = min(_ALL_LEVELS / max(end - start, 1), _LEVEL)
        return [
            _LEVEL_AND_MOVE if self._moves and self.layouts[depth] != self.layouts[depth + 1] else level
            for depth in range(start, end)
        ]
