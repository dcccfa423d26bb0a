"""The pace of a threshold's sweep: it rests on each candidate, and glides to the next."""

import numpy as np

from splitviz.engine.scan import Scan
from splitviz.story.easing import between, lerp, smooth

MOST_STOPS = 100
_REST = 0.105  # seconds: a little over one frame at 10 fps
_GLIDING = 3.5  # seconds in all, shared out by distance
_SHORTEST = 9.0


class Sweep:
    def __init__(self, scan: Scan, glides: bool = True, longest_rest: float = 1.2) -> None:
        """On a grid or a text it hops instead of gliding, since the partitions in between are not scored."""
        self.scan, self.glides = scan, glides
        self.stops = np.arange(len(scan))
        if len(scan) > MOST_STOPS:
            evenly = np.linspace(0, len(scan) - 1, MOST_STOPS - 1).round().astype(np.intp)
            self.stops = np.union1d(evenly, [scan.best])
        self._thresholds = scan.thresholds[self.stops]
        distances = np.diff(self._thresholds)
        gliding = min(_GLIDING, 0.6 * len(distances)) if glides else 0.0
        self._rest = min(max(_REST, (_SHORTEST - gliding) / len(self.stops)), longest_rest)
        glide_times = np.minimum(gliding * distances / (distances.sum() or 1), 1.0)
        self._arrivals = np.concatenate([[0.0], np.cumsum(glide_times + self._rest)])
        self.seconds = float(self._arrivals[-1] + self._rest)

    @property
    def is_sampled(self) -> bool:
        return len(self.stops) < len(self.scan)

    def at(self, progress: float) -> tuple[float, int]:
        """Where the line is, and the candidate that parts the rows as it does."""
        seconds = progress * self.seconds
        stop = int(np.searchsorted(self._arrivals, seconds, side="right")) - 1
        if stop == len(self.stops) - 1 or not self.glides:
            return float(self._thresholds[stop]), int(self.stops[stop])
        glide = between(seconds, self._arrivals[stop] + self._rest, self._arrivals[stop + 1])
        return self.gliding(int(self.stops[stop]), int(self.stops[stop + 1]), smooth(glide))

    def gliding(self, start: int, end: int, t: float) -> tuple[float, int]:
        """The same, part of the way from one candidate to another."""
        thresholds = self.scan.thresholds
        if not self.glides or t in (0, 1) or start == end:
            index = round(lerp(start, end, t))
            return float(thresholds[index]), index
        line = float(lerp(thresholds[start], thresholds[end], t))
        index = int(np.searchsorted(self.scan.n_left, np.searchsorted(self.scan.x, line, side="right")))
        return line, min(index, len(self.scan) - 1)
