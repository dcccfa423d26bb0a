"""What the script and the picture of `criteria` must agree on."""

from splitviz.engine import Scan
from splitviz.story.sweep import Sweep
from splitviz.words.rules import Rule
from splitviz.words.table import Words

from .lesson import Lesson


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        self.words, self._lineup = words, lesson.lineup
        is_text = lesson.dataset.features[0].kind == "category"
        self.sweep = Sweep(next(iter(lesson.scans.values())), glides=not is_text, longest_rest=2.5)

    def rule(self, index: int) -> Rule:
        return self.words.rule(self._lineup.question(self.sweep.scan[index]))

    def best_rule(self, scan: Scan) -> Rule:
        return self.rule(scan.best)
