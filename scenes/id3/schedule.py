"""When each question is on the bench, and when each part of its working happens."""

from dataclasses import dataclass
from typing import NamedTuple

from splitviz.engine.id3 import Offer
from splitviz.story import Moment

from .lesson import Contest, Lesson
from .terms import Terms

SCORED, RANKED = 0.66, 0.9  # how far into a comparison every bar has grown, and has found its place
GATHERED, FORMULA, TERMS_IN = 0.4, 0.48, 0.92  # into `entropy`: the rows, the formula, and all but the result
WEIGHTED, SUBTRACTED = 0.64, 0.8  # into `try-1`: the terms of the gain, and its result
MEASURED = 0.58  # into a later turn: each group has its entropy
FIRST_RATIO_WORKED, RATIO_WORKED = 0.8, 0.58  # into `try-1-ratio`, and into `ratio`
SIZED = 0.6  # into the working of a gain ratio: the split information is found


class Phase(NamedTuple):
    """Part of a step's motion."""

    step: str
    start: float = 0.0
    end: float = 1.0

    def at(self, now: Moment) -> float:
        return now.progress(*self)


@dataclass(frozen=True)
class Turn:
    """It begins with the step in which the rows regroup."""

    regroup: Phase
    parted: Phase
    measured: Phase
    summed: Phase
    scored: Phase

    @property
    def step(self) -> str:
        return self.regroup.step

    @classmethod
    def within(cls, step: str, end: float = 1.0) -> "Turn":
        shares = (0, 0.38), (0.1, 0.45), (0.45, MEASURED), (MEASURED, 0.85), (0.85, 1)
        return cls(*(Phase(step, start * end, stop * end) for start, stop in shares))


class Trial(NamedTuple):
    contest: Contest
    offer: Offer
    turn: Turn


class Round(NamedTuple):
    """One node's steps: its features are tried, then compared, then the tree grows."""

    contest: Contest
    trials: list[Trial]
    compare: str
    grow: str


def rounds(lesson: Lesson, terms: Terms) -> list[Round]:
    found = []
    for number, contest in enumerate(lesson.contests):
        compare, grow = (f"branch-{number}-compare", f"branch-{number}") if number else ("compare", "root")
        trials = [
            Trial(contest, offer, _turn(terms.try_number(contest, offer), lesson.growth.by_ratio))
            for offer in contest.tried
        ]
        if not trials or trials[-1].offer is not contest.winner:
            trials.append(Trial(contest, contest.winner, Turn.within(compare, end=SCORED)))
        found.append(Round(contest, trials, compare, grow))
    return found


def _turn(number: int, by_ratio: bool) -> Turn:
    """The first is taken slowly, over several steps."""
    if number > 1:
        return Turn.within(f"try-{number}")
    return Turn(
        regroup=Phase("try-1-groups", 0, 0.6),
        parted=Phase("try-1-groups", 0.3, 1),
        measured=Phase("try-1-entropies"),
        summed=Phase("try-1", 0, SUBTRACTED),
        scored=Phase("try-1-ratio", FIRST_RATIO_WORKED) if by_ratio else Phase("try-1", SUBTRACTED),
    )
