"""Narrate the whole course, and have a speech recogniser listen to each sentence of the finished video."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import imageio_ffmpeg
import numpy as np

from benchmarks.timing import seconds
from splitviz.lecture.assemble import Lecture

COURSE = Path(__file__).parent.parent / "docs/examples/course.toml"
RECOGNISER, _RATE = "openai/whisper-base", 16_000
_GREEK = {"α": "alpha", "γ": "gamma", "ε": "epsilon", "λ": "lambda"}
_FPS, _MARGIN, _BATCH = 10, 0.2, 8


class Sentence(NamedTuple):
    lesson: str
    text: str
    sound: np.ndarray


def table() -> Iterator[list[str]]:
    import jiwer

    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, SPLITVIZ_CACHE=folder):
        lecture = Lecture(COURSE, {"narrate": True, "draft": True})
        speaking = seconds(lambda: lecture.programme.rehearse(lambda _: None))
        video = Path(folder, "course.mp4")
        command = [sys.executable, "-m", "splitviz", "lecture", COURSE, "--narrate", "--draft", "-o", video]
        subprocess.run(command, check=True, capture_output=True)
        sentences = _cut(lecture, video)
    said, heard = recognised(sentences)
    misheard = [numbers(one) != numbers(other) for one, other in zip(said, heard, strict=True)]
    lengths = {part.film.title: part.film.timeline.duration for part in lecture.programme.parts}
    yield ["Lesson", "Length", "Sentences", "Word error rate", "With numbers", "A number misheard"]
    for lesson in [*dict.fromkeys(each.lesson for each in sentences), None]:
        own = [place for place, each in enumerate(sentences) if lesson in (each.lesson, None)]
        minutes, rest = divmod(round(lengths[lesson] if lesson else lecture.programme.duration), 60)
        yield [
            lesson or f"The course, spoken in {speaking / lecture.programme.duration:.2f} of its length",
            f"{minutes}:{rest:02}",
            str(len(own)),
            f"{jiwer.wer([said[place] for place in own], [heard[place] for place in own]):.1%}",
            str(sum(bool(numbers(said[place])) for place in own)),
            str(sum(misheard[place] for place in own)),
        ]
    for place in np.flatnonzero(misheard):
        print(f"\nsaid:  {said[place]}\nheard: {heard[place]}", file=sys.stderr)


def _cut(lecture: Lecture, video: Path) -> list[Sentence]:
    """By the times that the timeline promises, so sound that is out of place loses words."""
    decode = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", video, "-ac", "1", "-ar", str(_RATE), "-f", "f32le", "-"]
    sound = np.frombuffer(subprocess.run(decode, check=True, capture_output=True).stdout, np.float32)
    return [
        Sentence(
            cue.part.film.title,
            line.text,
            sound[round((start - _MARGIN) * _RATE) : round((end + _MARGIN) * _RATE)],
        )
        for cue in lecture.programme.cues(_FPS)
        for line, (start, end) in zip(cue.step.lines, cue.said, strict=False)
    ]


def recognised(sentences: list[Sentence]) -> tuple[list[str], list[str]]:
    """What was said and what was heard, both in the recogniser's own standard spelling."""
    from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

    logging.set_verbosity_error()
    processor = WhisperProcessor.from_pretrained(RECOGNISER)
    model = WhisperForConditionalGeneration.from_pretrained(RECOGNISER)
    heard = []
    for first in range(0, len(sentences), _BATCH):
        sounds = [each.sound for each in sentences[first : first + _BATCH]]
        features = processor(sounds, sampling_rate=_RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", task="transcribe", max_new_tokens=80)
        heard += processor.batch_decode(tokens, skip_special_tokens=True)

    def standard(text: str) -> str:
        text = re.sub(
            r"(?<![A-Za-z])[−-] ?(?=\d)", " minus ", text.replace("’", "'")
        )  # or the sign is dropped
        return processor.tokenizer.normalize(re.sub("[αγελ]", lambda found: _GREEK[found[0]], text))

    return [standard(each.text) for each in sentences], [standard(text) for text in heard]


def numbers(text: str) -> list[float]:
    return [float(found) for found in re.findall(r"-?\d+(?:\.\d+)?", re.sub(r"\bone\b", "1", text))]
