"""What the script and the picture of `criteria` must agree on."""

from splitviz.engine import Scan
from splitviz.story import between, smooth
from splitviz.story.sweep import Sweep
from splitviz.words.rules import Rule
from splitviz.words.table import Words

from .lesson import Lesson

_MAKING_ROOM, _WAY_BACK = 1.0, 1.2  # seconds before the sweep, and after it
OUTLIER_LIFTED = 0.5  # of its step's motion


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        self.words, self._lineup = words, lesson.lineup
        is_text = lesson.dataset.features[0].kind == "category"
        self.sweep = Sweep(next(iter(lesson.scans.values())), glides=not is_text, longest_rest=2.5)
        self._settles_on = lesson.scans["gini" if lesson.dataset.classes else "squared_error"].best
        goes_back = self._settles_on < len(self.sweep.scan) - 1
        self.sweep_seconds = _MAKING_ROOM + self.sweep.seconds + (_WAY_BACK if goes_back else 0)
        self.sweep_start = _MAKING_ROOM / self.sweep_seconds  # as a share of its step

    def room_made(self, progress: float) -> float:
        """For the curves, before the sweep starts. `progress` is that of its whole step."""
        return between(progress * self.sweep_seconds, 0, _MAKING_ROOM)

    def swept(self, progress: float) -> float:
        return between(progress * self.sweep_seconds, _MAKING_ROOM, _MAKING_ROOM + self.sweep.seconds)

    def threshold_at(self, progress: float) -> tuple[float, int]:
        """The sweep, and then back to the best cut by the usual measure."""
        if (swept := self.swept(progress)) < 1:
            return self.sweep.at(swept)
        back = between(progress * self.sweep_seconds, self.sweep_seconds - _WAY_BACK, self.sweep_seconds)
        return self.sweep.gliding(len(self.sweep.scan) - 1, self._settles_on, smooth(back))

    def rule(self, index: int) -> Rule:
        return self.words.rule(self._lineup.question(self.sweep.scan[index]))

    def best_rule(self, scan: Scan) -> Rule:
        return self.rule(scan.best)
