"""A timeline's frames, dealt out to its steps."""

from collections.abc import Iterator
from dataclasses import dataclass

from splitviz.story.timeline import Moment, Span, Timeline


@dataclass(frozen=True)
class Shot:
    """The frames of one step. It opens on the frame that the step before it ends on."""

    span: Span
    opening: Moment
    closing: Moment
    times: range  # frame numbers on the timeline's own clock
    fps: int

    def __len__(self) -> int:
        return len(self.times)

    def __iter__(self) -> Iterator[Moment]:
        if len(self) > 1:
            yield self.opening
        yield from (self.closing.timeline.at(index / self.fps) for index in self.times[1:-1])
        if len(self) > 0:
            yield self.closing

    @property
    def moving(self) -> float:
        """Seconds from the first frame until the picture is still."""
        still_from = self.span.start + self.closing.elapsed / self.closing.timeline.speed
        return min(still_from - self.times.start / self.fps, len(self) / self.fps)


def shots(timeline: Timeline, fps: int, least: int = 0) -> list[Shot]:
    """Deal a timeline's frames out to its steps. A step too brief for `least` frames is lengthened."""
    count = timeline.frame_count(fps)
    cuts = [*(min(int(span.start * fps), count - 1) for span in timeline.spans), count]
    rests = [timeline.at(0), *(timeline.end_of(span.name) for span in timeline.spans)]
    return [
        Shot(span, rests[at], rests[at + 1], range(cuts[at], max(cuts[at + 1], cuts[at] + least)), fps)
        for at, span in enumerate(timeline.spans)
    ]
