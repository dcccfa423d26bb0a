"""Who speaks each step of a clip, for how long, and how it sounds."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from splitviz.base.cache import digest, file_digest
from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_SENTENCE
from splitviz.story import Line, Step
from splitviz.story.pace import CHANGE, Pace, Said
from splitviz.text.language import Language
from splitviz.voice.phrases import Phrases
from splitviz.voice.pronounce import pronounced
from splitviz.voice.recordings import read_recording
from splitviz.voice.sound import Samples, Sound, mastered
from splitviz.voice.speaker import Speaker


class Narrator:
    """It holds no sound, so that a long course needs no more memory than a short one."""

    def __init__(self, language: Language, speaker: Speaker | None, recordings: Mapping[str, Path]) -> None:
        self._language, self.speaker, self.recordings = language, speaker, recordings
        self._paces: dict[str, Pace | None] = {}

    def check(self, step: Step) -> None:
        is_synthetic = self.speaker and step.name not in self.recordings
        if is_synthetic and any(len(line.text) > MAX_SENTENCE for line in step.lines):
            raise InputError(
                f"The narration of the step {step.name!r} has a sentence of over {MAX_SENTENCE} letters. "
                "Break it up."
            )

    def pace(self, step: Step) -> Pace | None:
        """None for a step that is silent."""
        if step.name not in self._paces:
            self._paces[step.name] = self._measured(step)
        return self._paces[step.name]

    def briskest(self, step: Step) -> Pace | None:
        """Its pace if that has been measured. Until then, only the pauses between sentences are known."""
        if step.name in self._paces:
            return self._paces[step.name]
        has_words = any(letter.isalnum() for line in step.lines for letter in line.text)
        if not (self.speaker and has_words) or step.name in self.recordings:
            return None
        return Pace.of(step.lines, [0.0] * len(step.lines), step.motion)

    def sound(self, step: Step, speed: float) -> Samples:
        """Of a step that has a pace, from its first word to its last."""
        if step.name in self.recordings:
            return mastered(read_recording(self.recordings[step.name]), speed)
        pace, sentences = self.pace(step), self._sentences(step)
        assert pace
        rate = sentences[0].rate
        starts = [round((said.start - CHANGE) * rate) for said in pace.said]
        samples = np.zeros(starts[-1] + len(sentences[-1].samples), np.float32)
        for start, sentence in zip(starts, sentences, strict=True):
            samples[start : start + len(sentence.samples)] = sentence.samples
        return mastered(Sound(samples, rate), speed)

    def digest(self, step: Step) -> str:
        """Differs whenever its `sound` at some speed might."""
        if step.name in self.recordings:
            return file_digest(self.recordings[step.name])
        return digest(self.speaker and self.speaker.digest, self._spelt(step), self.pace(step))

    def _measured(self, step: Step) -> Pace | None:
        if step.name in self.recordings:
            lines = step.lines or [Line("")]
            phrases = Phrases(read_recording(self.recordings[step.name]))
            times = phrases.sentence_times([line.text for line in lines])
            said = [Said(CHANGE + start, CHANGE + end) for start, end in times]
            return Pace.following(lines, said, step.motion)
        lengths = [sentence.seconds for sentence in self._sentences(step)]
        return Pace.of(step.lines, lengths, step.motion) if any(lengths) else None

    def _sentences(self, step: Step) -> list[Sound]:
        return list(map(self.speaker.say, self._spelt(step))) if self.speaker else []

    def _spelt(self, step: Step) -> list[str]:
        voice = self.speaker.locale if self.speaker else None
        return [pronounced(line.text, self._language, voice) for line in step.lines]
