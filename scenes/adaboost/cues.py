"""How far each part of `adaboost` has got at a moment."""

from typing import NamedTuple

from splitviz.story import Moment

from .lesson import Lesson, Worked


class RoundCues(NamedTuple):
    """Each runs from 0 to 1."""

    worked: Worked
    stays: float  # falls to 0 as what follows the round begins
    shown: float
    fitted: float
    judged: float
    said: float
    announced: float  # the reweighting, before any weight moves
    reweighted: float


class Cues:
    """A stage counts rounds: at 1.5 the second is half done."""

    def __init__(self, lesson: Lesson, now: Moment) -> None:
        self.now, slow = now, lesson.slow_rounds
        endings = [*(f"stump-{each.number}" for each in slow[1:]), "ask" if lesson.has_vote else None]
        self.rounds = [self._round(each, ending) for each, ending in zip(slow, endings, strict=True)]
        quick = lesson.quick_rounds * now.progress("more") if lesson.quick_rounds else 0
        self.weight_stage = sum(each.reweighted for each in self.rounds) + quick

        self.asking = self.voting = self.vote_stage = self.judging_vote = self.charting = 0.0
        if lesson.has_vote:
            charted = "more" if lesson.quick_rounds else "result"
            self.asking, self.charting = now.shown("ask", charted), now.shown(charted)
            self.voting = now.shown("vote")
            self.vote_stage = len(slow) * now.progress("vote", 0, 0.85) + quick
            at_rest = max(now.through("vote"), now.shown("result")) if lesson.quick_rounds else 1
            self.judging_vote = min(now.progress("vote", 0.85, 1), at_rest)

    def _round(self, worked: Worked, ending: str | None) -> RoundCues:
        now, number = self.now, worked.number
        reweight = f"reweight-{number}"
        return RoundCues(
            worked,
            stays=now.before(ending) if ending else 1.0,
            shown=now.shown(f"stump-{number}", ending),
            fitted=now.progress(f"stump-{number}"),
            judged=now.progress(f"error-{number}"),
            said=now.progress(f"say-{number}"),
            announced=now.changed(reweight) if worked.reweights else 0.0,
            reweighted=now.eased(reweight, 0.15) if worked.reweights else 0.0,
        )
