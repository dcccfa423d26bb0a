"""What the script and the picture of `id3` must agree on."""

from dataclasses import dataclass, replace
from math import isinf, nan

from splitviz.engine import Node, Question, Threshold
from splitviz.engine.id3 import Offer
from splitviz.text import counts
from splitviz.text.messages import message, notation, said_as
from splitviz.text.numbers import Digits, Number, equals, whole
from splitviz.words.branches import is_value, threshold_outcomes
from splitviz.words.rules import MISSING, Rule
from splitviz.words.table import Words

from .lesson import Contest, Lesson

GAIN, GAIN_RATIO = message("information gain"), message("gain ratio")
_ROW = counts.Noun(message("row"), message("rows"), counts.rows)


@dataclass(frozen=True)
class Answer:
    """What is written on a branch, and the same as a condition that names its feature."""

    text: str
    condition: Rule

    @property
    def has_number(self) -> bool:
        """If so, it may not be cut short."""
        return self.condition.kind == "threshold"


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        self.lesson, self.words = lesson, words
        # Here the rows are never points on a plot.
        self.noun = _ROW if lesson.dataset.noun is counts.POINT else lesson.dataset.noun
        self.id_name = message("{row} number", row=self.noun.one)
        self.score_name = GAIN_RATIO if lesson.growth.by_ratio else GAIN
        trap = lesson.trap
        # A rare class leaves little entropy, which must still show the gains that are taken from it.
        place = min(words.impurity.place, Digits.of(trap.gain).place)
        self.digits = replace(words.impurity, place=place).comparing(
            *map(self._best_two, lesson.contests),
            [trap.gain, trap.gain_rival.gain],
            [trap.gain_ratio, trap.ratio_rival.gain_ratio],
        )
        self._tries = [(contest, offer) for contest in lesson.contests for offer in contest.tried]

    def _best_two(self, contest: Contest) -> list[float]:
        score = self.lesson.growth.score
        beaten = [score(offer) for offer in contest.offers if offer not in contest.leaders]
        return [score(contest.winner), max(beaten, default=0.0)]

    def try_number(self, contest: Contest, offer: Offer) -> int:
        """The steps that try a feature are numbered through the whole lesson."""
        return self._tries.index((contest, offer)) + 1

    def figure(self, value: float) -> Number:
        """An entropy, a gain or a ratio. Nothing at all is a plain 0."""
        return self.digits(value) if value else whole(0)

    def result(self, worked: float, value: float) -> str:
        """A value after its sign. `worked` is what the figures on show come to."""
        return notation("{} {}", equals(worked, self.digits(value), self.digits), self.figure(value))

    def exactly(self, value: float) -> str:
        """The result of a sum with no rounded figure in it."""
        return notation("= {}", self.figure(value))

    def entropy(self, value: float) -> str:
        return notation("H = {}", self.figure(value))

    def answers(self, node: Node, question: Question) -> list[Answer]:
        """A number's branches say "≤" and ">", since "yes" and "no" are so often the classes."""
        words, feature = self.words, question.feature
        name, short = words.dataset.features[feature].label, words.name(feature)
        if not isinstance(question, Threshold):
            values = words.rule(question).answers
            return [Answer(value, Rule(name, is_value(value), "category", short)) for value in values]
        if isinf(question.threshold):
            texts = {message("known"): message("is known"), MISSING: message("is missing")}
            return [Answer(text, Rule(name, test, "category", short)) for text, test in texts.items()]
        answers = []
        for branch, outcome in enumerate(threshold_outcomes(words.threshold(question), None, strict=False)):
            text = test = outcome
            if self.lesson.has_gaps(node, feature) and question.answer(nan) == branch:
                text = message("{test} or missing", test=outcome)
                # Among a rule's "and"s, a bare "or" could be read two ways.
                test = said_as(message("{test} (or missing)", test=outcome), text)
            answers.append(Answer(text, Rule(name, test, "threshold", short)))
        return answers

    def answer_to(self, node: Node) -> Answer:
        """The one that leads from a node's parent to it."""
        parent = self.lesson.tree.nodes[node.parent or 0]
        assert parent.split
        return self.answers(parent, parent.split.question)[parent.split.children.index(node.id)]

    def all_rows(self) -> str:
        return message("all {rows}", rows=self.noun.counted(len(self.lesson.dataset)))
