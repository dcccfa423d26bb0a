"""Every lesson has a script worth hearing. What it claims is checked beside the captions' claims."""

import pytest
from speakable import SECONDS_A_SPOKEN_WORD, assert_speakable

import splitviz
from splitviz.lesson.builtin import SCENES


@pytest.mark.parametrize("scene", SCENES)
def test_a_lesson_opens_with_a_question_and_closes_with_what_to_remember(scene):
    clip = splitviz.clip(scene)
    assert_speakable(clip)
    steps = clip.film.timeline.steps
    assert steps[0].lines[0].is_question
    assert steps[-1].lines[-1].text.startswith("Remember")
    words = sum(len(step["narration"].split()) for step in clip.explain()["steps"])
    assert 110 <= words * SECONDS_A_SPOKEN_WORD <= 270
