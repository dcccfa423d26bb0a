"""Every lesson has a script worth hearing. What it claims is checked beside the captions' claims."""

from itertools import product

import pytest
from awkward import TABLES, takes
from checks import WITH_MANY_TREES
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


OTHER_TABLES = product(sorted(SCENES.keys() - {"limits"}), ["mixed", "mixed_numeric_target"])


@pytest.mark.parametrize(("scene", "table"), [pair for pair in OTHER_TABLES if takes(*pair)])
def test_every_step_has_its_words_on_other_tables(scene, table):
    few = {"trees": 3} if scene in WITH_MANY_TREES else {}
    assert_speakable(splitviz.clip(scene, **TABLES[table](), **few))
