"""What the script and the picture of `missing` must agree on."""

from splitviz.engine import Group
from splitviz.story.sweep import Sweep
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, in_percent
from splitviz.words.table import Words

from .contrast import Contrast
from .lesson import Lesson, Way

WAY_NAMES = {
    Way.LEFT: message("gaps left"),
    Way.RIGHT: message("gaps right"),
    Way.ALONE: message("gaps alone"),
}
RETURN_SECONDS = 2.2  # for the gaps to cross over, and the threshold to go back
MARK_SECONDS = 0.4  # for a way's best score to appear
_OPENING_SECONDS = 0.5
_PACE = 0.7  # of a sweep's usual time: the class has seen one before, and here are two


class Levels:
    """How a contrast's means or shares are named and written. Only equal ones look alike."""

    def __init__(self, contrast: Contrast, words: Words) -> None:
        self.contrast, self.words, self._is_share = contrast, words, bool(contrast.dataset.classes)
        self.name = message("mean {y}", y=words.target_name)
        if self._is_share:
            self.name = message("share of {label}", label=words.class_name(contrast.label, short=True))
        self._digits = Digits(0, least=1) if self._is_share else words.target
        if contrast.shifts:
            groups = contrast.everyone, contrast.rest, contrast.gaps
            self._digits = self._digits.comparing(map(self._scaled, groups))

    def _scaled(self, group: Group) -> float:
        return self.contrast.level(group) * (100 if self._is_share else 1)

    def __call__(self, group: Group) -> str:
        number = self._digits(self._scaled(group))
        return in_percent(number) if self._is_share else number


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        self.words = words
        scores = [each.candidate.score for each in (lesson.winner, *lesson.finalists.values())]
        self.digits = words.impurity.comparing(scores)
        self.rule = words.rule(lesson.question)
        # Between two texts there is nothing to glide over.
        self.glides = lesson.dataset.features[0].kind != "category"
        self.sweeps = {
            way: Sweep(scan, self.glides) for way, scan in lesson.scans.items() if way in lesson.finalists
        }
        self.steps = {way: way.value if lesson.has_gaps else "scan" for way in lesson.finalists}
        self.first_step = next(iter(self.steps.values()))

    def return_seconds(self, way: Way) -> float:
        """Before its sweep. The first way starts where it stands, once the scores have faded in."""
        return _OPENING_SECONDS if self.steps[way] == self.first_step else RETURN_SECONDS

    def sweep_seconds(self, way: Way) -> float:
        return _PACE * self.sweeps[way].seconds if way in self.sweeps else 0.0

    def seconds(self, way: Way) -> float:
        """Of all the motion in a way's step."""
        return self.return_seconds(way) + self.sweep_seconds(way) + MARK_SECONDS

    def return_share(self, way: Way) -> float:
        """How far into that motion the sweep starts."""
        return self.return_seconds(way) / self.seconds(way)

    def mark_share(self, way: Way) -> float:
        """And how far it ends."""
        return 1 - MARK_SECONDS / self.seconds(way)
