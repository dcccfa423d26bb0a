"""Steps and time."""

import pytest
from checks import frame_moments

from splitviz.base.errors import InputError
from splitviz.story import Step, Timeline

STEPS = [
    Step("one", "Two words.", motion=2, rest=1),
    Step("two", "word " * 20),
    Step("three", "End.", motion=1),
]


def test_steps_last_their_motion_or_their_reading_time_and_speed_scales_them():
    assert [(span.start, span.end) for span in Timeline(STEPS).spans] == [(0, 3.5), (3.5, 10), (10, 12.5)]
    assert Timeline(STEPS, speed=2).duration == 6.25
    assert [(span.name, span.start) for span in Timeline(STEPS, only=["three", "one"]).spans] == [
        ("one", 0),
        ("three", 3.5),
    ]


def test_a_hold_is_one_moment_and_the_last_frame_is_the_end():
    timeline = Timeline(STEPS)
    assert timeline.at(2.6) == timeline.at(3.4) != timeline.at(2.4)
    assert (
        timeline.at(1.5).progress("one"),
        timeline.at(1.5).progress("three"),
        timeline.at(5).progress("one"),
    ) == (0.5, 0, 1)
    hurried = Timeline(STEPS, speed=100)
    assert frame_moments(hurried, 1) == [hurried.end]


def test_what_leaves_is_gone_before_what_comes_appears():
    timeline = Timeline(STEPS)
    assert all(min(now.during("one"), now.during("two")) == 0 for now in frame_moments(timeline, 60))


def test_placeholders_are_substituted_and_never_evaluated():
    step = Step("one", "", {"rule": "x ≤ {rule}"})
    assert step.recaptioned("{rule} {{braces}}").caption == "x ≤ {rule} {braces}"
    with pytest.raises(InputError, match="no placeholder"):
        step.recaptioned("{rule.__class__}")
