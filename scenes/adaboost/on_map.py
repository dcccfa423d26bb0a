"""`adaboost` on one or two features: each stump's regions under the points, and then the vote's."""

from splitviz.engine.arrays import Floats
from splitviz.panels.plots.scatter import whole_scatter
from splitviz.panels.plots.territories import needs_territories
from splitviz.panels.trees.region_map import RegionMap
from splitviz.panels.trees.skeleton import to_depth
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Stroke
from splitviz.story import between
from splitviz.words.table import Words

from .cues import Cues
from .lesson import Lesson
from .swelling import Swelling
from .vote_map import VoteMap
from .weight_labels import WeightLabels

_MOST_ENLARGED, _ENLARGED = 20, 1.45  # so few points have room to be larger than in other lessons
_NEAR_A_STAGE = 0.2  # of a round; emblems are drawn only where the vote comes to rest


class OnMap:
    def __init__(self, page: Page, box: Box, lesson: Lesson, words: Words) -> None:
        self._view = view = whole_scatter(page, box, words)
        self.dots = Swelling(lesson, view.size * (_ENLARGED if len(view.rows) <= _MOST_ENLARGED else 1))
        self.regions = [RegionMap(view, each.stump) for each in lesson.slow_rounds]
        self._cuts = [cut for each in self.regions for cut in each.whole.cuts]
        self._labels = WeightLabels(page, lesson, self.dots, self.regions)
        self._vote = VoteMap(view, lesson.model) if lesson.has_vote else None
        self._territories = {}
        if self._vote and needs_territories(lesson.dataset):
            rests = sorted({len(lesson.slow_rounds), len(lesson.rounds)})
            self._territories = {stage: self._vote.territories(stage) for stage in rests}

    def spots(self, cues: Cues) -> Floats:
        return self._view.spots

    def draw_under(self, pen: Pen, cues: Cues) -> None:
        for regions, cue in zip(self.regions, cues.rounds, strict=True):
            if shown := pen.fade(cue.shown):
                regions.draw(shown.fade(between(cue.fitted, 0.4, 1)))
                regions.draw_cuts(shown, to_depth(cue.fitted))
        if self._vote:
            self._vote.draw(pen, cues.vote_stage)
        if asking := pen.fade(cues.asking):
            starts, ends = zip(*self._cuts, strict=True)
            asking.segments(starts, ends, pen.theme.quiet, Stroke.THIN, dashed=True, role="cuts")
        for stage, territories in self._territories.items():
            territories.draw_hollow_emblems(
                pen.fade(1 - between(abs(cues.vote_stage - stage), 0, _NEAR_A_STAGE))
            )
        self._view.draw_axes(pen)

    def draw_weights(self, pen: Pen, cues: Cues) -> None:
        arrived = cues.now.progress("weights", 0.6, 1)
        self._labels.draw(pen.fade(min(arrived, cues.rounds[-1].stays)), cues.weight_stage)
