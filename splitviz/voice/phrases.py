"""Find the speech in a recording, among the room's noise, breaths, and taps on the phone."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from splitviz.voice.sound import Sound

Stretch = tuple[float, float]  # a start and an end, in seconds
_SLICE = 0.02  # seconds over which a level is taken
_LONGEST_TAP, _SHORTEST_PAUSE = 0.12, 0.2  # seconds
_LAST_CONSONANT = 0.4  # seconds: it may come this long after its word, and sound like a tap
_SILENT, _QUIET_ROOM = 0.0003, 0.005  # of full scale
_OVER_THE_NOISE = 3
_FAINTEST, _LOUDEST_BREATH, _SURELY_SPEECH = 0.015, 0.12, 0.25  # of the voice's level
_FURTHEST_PAUSE = 0.2  # from where a sentence should end, as a share of the recording
_COST_OF_DISTANCE = 0.25  # a pause must be this much longer to win from a second further away


class Phrases:
    def __init__(self, sound: Sound) -> None:
        width = round(_SLICE * sound.rate)
        slices = np.pad(sound.samples, (0, width - len(sound.samples) % width)).reshape(-1, width)
        self._levels, self._seconds = slices.std(axis=1), sound.seconds
        # A tap may be far louder than the voice, but it is brief.
        self._voice = np.sort(self._levels)[-min(round(_LONGEST_TAP / _SLICE), len(self._levels))]
        over_the_noise = _OVER_THE_NOISE * np.percentile(self._levels, 10)
        least = np.clip(over_the_noise, _FAINTEST * self._voice, _SURELY_SPEECH * self._voice)
        if self._voice < min(over_the_noise, _QUIET_ROOM):  # faint and steady: the room, and nobody in it
            least = np.inf
        self._heard = np.flatnonzero(self._levels > max(least, _SILENT))

    @cached_property
    def spoken(self) -> list[Stretch]:
        runs = np.split(self._heard, np.flatnonzero(np.diff(self._heard) * _SLICE > _SHORTEST_PAUSE) + 1)
        return [
            (run[0] * _SLICE, (run[-1] + 1) * _SLICE)
            for run in runs
            if len(run) * _SLICE > _LONGEST_TAP and self._levels[run].max() > _LOUDEST_BREATH * self._voice
        ]

    @property
    def extent(self) -> Stretch:
        """From the first word to the last."""
        times = self._heard * _SLICE
        return self.spoken[0][0], times[times < self.spoken[-1][1] + _LAST_CONSONANT][-1] + _SLICE

    def sentence_times(self, sentences: Sequence[str]) -> list[Stretch]:
        """Where each starts and ends, judged by their lengths and by where the speaker paused."""
        letters = list(accumulate(map(len, sentences)))
        times, start = [], 0.0
        for before, through in pairwise([0, *letters[:-1]]):
            due = start + (self._seconds - start) * (through - before) / (letters[-1] - before)
            end, following = self._pause_near(due, after=start)
            times.append((start, end))
            start = following
        return [*times, (start, self._seconds)]

    def _pause_near(self, due: float, after: float) -> Stretch:
        """The likeliest end of a sentence: long, and close. With none in reach, the moment itself."""

        def distance(pause: Stretch) -> float:
            return max(pause[0] - due, due - pause[1], 0)

        def merit(pause: Stretch) -> float:
            return min(pause[1] - pause[0], 1) - _COST_OF_DISTANCE * distance(pause)

        pauses = [(end, following) for (_, end), (following, _) in pairwise(self.spoken) if end > after]
        near = [pause for pause in pauses if distance(pause) <= _FURTHEST_PAUSE * self._seconds]
        return max(near, key=merit, default=(due, due))
