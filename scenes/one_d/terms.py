"""What the script and the picture of `1d` must agree on."""

from splitviz.engine import Threshold
from splitviz.story.sweep import Sweep
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, lowest_two
from splitviz.words.table import Words

from .lesson import Lesson

_MOST_TOLD_APART = 1000  # among more thresholds, neighbours score too alike to be worth the digits

# Shares of a step's motion, at which the picture can wait for the speech.
VALUES_MEASURED, LEVEL_DRAWN, BRANCH_TRACED = 0.32, 0.6, 0.5
_EARLY_IN_THE_SWEEP = [step / 400 for step in range(100, -1, -1)]


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        best = lesson.best
        self.words, self.digits = words, _digits(lesson, words)
        self.sweep = Sweep(lesson.scan, glides=not lesson.hops)
        self.rule = words.rule(lesson.winner.cut.question)
        self.rules = {  # of the entrants, by name
            each.name: (words.typed_rule if each in lesson.guesses else words.rule)(each.cut.question)
            for each in lesson.entrants
        }
        unweighted = message("{impurity} sum", impurity=words.impurity_name)
        self.score_name = words.measure.weighted if lesson.is_weighted else unweighted

        self.new_value = words.rounded(0, lesson.roomy_value)
        self.new_text = words.value(0, self.new_value, [Threshold(0, best.threshold)])
        self.new_side = lesson.winner.cut.question.answer(self.new_value)
        self.new_leaf = (best.left, best.right)[self.new_side]

    @property
    def sweep_pause(self) -> float:
        """A share of the sweep at which the line stands on a threshold, not between two."""

        def is_at_rest(share: float) -> bool:
            line, index = self.sweep.at(share)
            return bool(line == self.sweep.scan.thresholds[index])

        return next(filter(is_at_rest, _EARLY_IN_THE_SWEEP))


def _digits(lesson: Lesson, words: Words) -> Digits:
    """Enough to tell the winner from the runner-up, and from each cut set beside it."""
    best, before, after = lesson.best.score, lesson.root.impurity, lesson.error_after
    scores = [entrant.score for entrant in lesson.entrants]
    rivals = [best, before, after, *scores, *(entrant.error for entrant in lesson.entrants)]
    if len(lesson.scan) <= _MOST_TOLD_APART:
        rivals += lowest_two(lesson.scan.scores)
    return words.impurity.telling_apart(rivals, most_added=2).comparing([before, after], [best, *scores])
