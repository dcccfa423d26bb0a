"""Steps, options and trees that came after 0.1.0 do not stop a lecture that was written for it."""

from pathlib import Path

import pytest

from splitviz import InputError
from splitviz.lecture.assemble import Lecture


def lecture(*lines):
    """Two of the four towns say yes, which takes one subset or two one-hot questions."""
    rows = [f"{town},{size},{'yes' if town in 'ab' else 'no'}" for town in "abcd" for size in (1, 2)]
    Path("towns.csv").write_text("\n".join(["town,size,answer", *rows]))
    Path("week.toml").write_text("\n".join(["version = 1", *lines]))
    return Lecture(Path("week.toml"), {})


def lessons(*lines):
    return [part.film for part in lecture(*lines).programme.parts if not part.opens]


def clip(scene, *lines):
    return "\n".join(["[[clip]]", f'scene = "{scene}"', *lines])


def test_defaults_for_a_forest_leave_importance_its_one_tree():
    defaults = "[defaults]\nsamples = 40\ntrees = 3\nmax_features = 2"
    films = lessons(defaults, clip("importance"), clip("forest"), clip("importance", "trees = 2"))
    assert [(film.scene.trees, film.scene.max_features) for film in films] == [(1, None), (3, 2), (2, 2)]


def test_a_default_caption_passes_over_a_step_that_lacks_its_placeholders():
    defaults = '[defaults]\nsamples = 40\ntrees = 2\ncaption = { choose = "Take {best_leaves}." }'
    films = lessons(defaults, clip("prune"), clip("boost"))
    assert [film.script.step("choose").caption.startswith("Take ") for film in films] == [True, False]
    with pytest.raises(InputError, match=r"\[defaults\]: caption: .* no placeholder {best_leaves}"):
        lecture(defaults, clip("boost"))


def test_a_clip_that_names_a_step_of_the_earlier_tree_gets_that_tree():
    clips = [clip("grow", 'data = "towns.csv"', f'only = "{step}"') for step in ("root", "node-2")]
    assert [len(film.scene.tree.leaves) for film in lessons(*clips)] == [2, 3]
    assert ["one-hot" in line for line in lecture(*clips).summary().splitlines()[:2]] == [False, True]


@pytest.mark.parametrize("lines", ['only = "node-3"', 'only = "node-2"\ngaps = "keep"'])
def test_any_other_absent_step_is_refused_with_todays_steps(lines):
    with pytest.raises(InputError, match="has no step") as refusal:
        lecture(clip("grow", 'data = "towns.csv"', lines))
    assert "node-2-scan" not in str(refusal.value)
