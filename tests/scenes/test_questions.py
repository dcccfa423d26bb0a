"""What holds for every lesson's questions, on the page and on paper."""

import pytest
from awkward import TABLES, takes
from checks import WITH_MANY_TREES
from wording import untranslated

import splitviz
from splitviz.lesson.builtin import SCENES
from splitviz.story.exercise import Amount, Choice, Grid
from splitviz.text.arithmetic import Equation
from splitviz.text.messages import written

ON_PAPER = ["1d", "gini", "id3", "grow", "predict", "prune", "adaboost", "boost"]
AWKWARD = ["markup", "tiny", "mixed", "five_rows"]
FUNCTIONS = ["exp", "ln"]  # written alike in every language


def texts_of(ask):
    exercise = ask.exercise
    yield from (exercise.prompt, exercise.answer.text, *getattr(exercise.answer, "options", ()))
    for line in (*ask.given, *exercise.working):
        if isinstance(line, Grid):
            yield from (cell for row in (line.header, *line.rows) for cell in row)
        else:
            yield line.text if isinstance(line, Equation) else line


def assert_well_put(film):
    quiz, names = film.shown.quiz(), [step.name for step in film.script.steps]
    places = [names.index(ask.before) for ask in quiz]
    assert 0 not in places
    assert len(set(places)) == len(places)
    for ask in quiz:
        answer, working = ask.exercise.answer, ask.exercise.working
        assert working
        assert isinstance(answer, Amount | Choice)
        if isinstance(answer, Choice):
            assert 2 <= len(set(answer.options)) == len(answer.options)
            assert set(answer.right) <= set(range(len(answer.options)))
            assert answer.right
        # "≈" may stand for rounding, but never for a working that is of something else.
        for line in (each for each in working if isinstance(each, Equation)):
            reach = max(0.02 * abs(line.value), 5 * 10.0**line.digits.place)
            assert all(abs(stage.value - line.value) <= reach for stage in line.stages), line.text


@pytest.mark.parametrize("scene", SCENES)
def test_every_lesson_asks_something_and_in_the_clips_language(scene, language):
    film = splitviz.clip(scene, language=language).film
    assert_well_put(film)
    texts = [written(text, film.language) for ask in film.shown.quiz() for text in texts_of(ask)]
    assert texts
    assert untranslated([*texts, *(step.handle for step in film.script.steps)], FUNCTIONS) == []


@pytest.mark.parametrize("scene", [name for name in SCENES if name != "limits"])
def test_questions_on_awkward_tables(scene):
    few = {"trees": 3} if scene in WITH_MANY_TREES else {}
    for table in (name for name in AWKWARD if takes(scene, name)):
        assert_well_put(splitviz.clip(scene, **TABLES[table](), **few).film)


@pytest.mark.parametrize("scene", ON_PAPER)
def test_a_worksheet_and_its_solutions_are_wholly_in_its_language(scene, language, tmp_path):
    splitviz.worksheet(scene, language=language).save(tmp_path / "s.md")
    lines = [line for path in tmp_path.glob("*.md") for line in path.read_text("utf-8").splitlines()]
    shown = [line.partition("](")[0] for line in lines if not line.startswith("<")]  # not a file's name
    assert len(shown) > 50
    assert untranslated(shown, FUNCTIONS) == []
