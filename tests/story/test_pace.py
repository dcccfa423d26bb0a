"""A step fitted to its speech, on paper and on seeded steps."""

from dataclasses import replace

import numpy as np
import pytest

from splitviz.story import Line, Step, Timeline, moving
from splitviz.story.narration import lines_of
from splitviz.story.pace import CHANGE, Pace
from splitviz.story.reading import reading_seconds


def paced(lines, lengths, motion):
    step = Step("only", "", motion=motion, rest=0, narration=lines)
    return Timeline([replace(step, pace=Pace.of(step.lines, lengths, motion))])


def progress(timeline, *times):
    return [timeline.at(seconds).progress("only") for seconds in times]


def test_a_sentence_waits_for_the_motion_before_it():
    timeline = paced(["Watch.", moving("It sweeps.", 0.8), moving("It rests.")], [1, 2, 3.55], motion=10)
    # A breath is 0.45 s. The sweep's 8 s outlast their sentence, and the last 2 s are spread over 4.
    assert [start for start, _ in timeline.steps[0].pace.said] == pytest.approx([0.5, 1.95, 9.95])
    assert progress(timeline, 1.95, 5.95, 9.95, 11.95, 13.95) == pytest.approx([0, 0.4, 0.8, 0.9, 1])


def test_untied_motion_is_spread_over_the_speech_but_never_crawls():
    assert progress(paced("One. Two.", [4, 3.55], motion=4), 4.5, 8.5) == pytest.approx([0.5, 1])
    assert progress(paced("One. Two.", [4, 3.55], motion=1), 2, 3.5) == pytest.approx([0.5, 1])


@pytest.mark.parametrize("seed", range(40))
def test_motion_is_never_hurried_or_turned_back_and_speech_never_overlaps(seed):
    random = np.random.RandomState(seed)
    count, motion = random.randint(1, 5), random.choice([0, 0.5, 3, 20])
    lines = [
        Line("Why?" if random.rand() < 0.2 else "So.", random.choice([None, random.rand(), 1]))
        for _ in range(count)
    ]
    timeline = paced(lines, random.uniform(0.3, 6, count).tolist(), motion)
    step = timeline.steps[0]
    times = np.linspace(0, step.seconds, 400)
    advances = np.diff([timeline.at(seconds).elapsed for seconds in times])
    assert (advances > -1e-9).all() and (advances < times[1] + 1e-9).all()
    assert timeline.at(step.still_from) == timeline.at(step.seconds) == timeline.end
    assert (np.diff([CHANGE - 0.1, *np.ravel(step.pace.said), step.seconds]) > 0).all()


@pytest.mark.parametrize(
    "sentences",
    [
        ["It is 0.5.", "0.5 is low.", "age is not.", "Is it, e.g. Here?", "Yes, approx. two!"],
        ["Ask Dr. Lee, z. B. Heute.", "{rule} wins.", "See Fig. 2. ...", "Say “stop.”", "x is low."],
        ["这是树。", "为什么？", "他说：“好。”"],
    ],
)
def test_running_text_is_parted_into_sentences(sentences):
    assert [line.text for line in lines_of(" ".join(sentences))] == sentences


@pytest.mark.parametrize(
    ("text", "words"), [("Two words.", 2), ("7 is 0.0278", 4.5), ("1,234,567", 3.5), ("均方误差是 12", 3.5)]
)
def test_two_digits_or_two_characters_take_as_long_as_a_word(text, words):
    assert reading_seconds(text) == pytest.approx(0.3 * words)
