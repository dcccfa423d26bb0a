"""A timeline's frames, dealt out to its steps."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from splitviz.story.timeline import Moment, Span, Timeline


@dataclass(frozen=True)
class Shot:
    """The frames of one step. It opens on the frame that the step before it ends on."""

    span: Span
    opening: Moment
    closing: Moment
    times: range  # frame numbers on the timeline's own clock
    frames: range  # and in the video, where they are later if a step before was lengthened
    fps: int

    def __len__(self) -> int:
        return len(self.times)

    def moment(self, frame: int) -> Moment:
        """However few frames there are, the last one is the conclusion."""
        if frame == self.frames[-1]:
            return self.closing
        if frame == self.frames[0]:
            return self.opening
        return self.closing.timeline.at(self.times[self.frames.index(frame)] / self.fps)

    @property
    def moving(self) -> float:
        """Seconds from the first frame until the picture is still."""
        timeline = self.closing.timeline
        still_from = self.span.start + timeline.steps[self.closing.index].still_from / timeline.speed
        return min(still_from - self.times.start / self.fps, len(self) / self.fps)


def shots(timeline: Timeline, fps: int, least: int = 0) -> list[Shot]:
    """Deal a timeline's frames out to its steps. A step too brief for `least` frames is lengthened."""
    count = timeline.frame_count(fps)
    cuts = [*(min(int(span.start * fps), count - 1) for span in timeline.spans), count]
    rests = [timeline.at(0), *(timeline.end_of(span.name) for span in timeline.spans)]
    dealt, first = [], 0
    for at, span in enumerate(timeline.spans):
        times = range(cuts[at], max(cuts[at + 1], cuts[at] + least))
        dealt.append(Shot(span, rests[at], rests[at + 1], times, range(first, first + len(times)), fps))
        first += len(times)
    return dealt


def moment_of(dealt: Sequence[Shot], frame: int) -> Moment:
    return dealt[bisect_right(dealt, frame, key=lambda shot: shot.frames.stop)].moment(frame)
