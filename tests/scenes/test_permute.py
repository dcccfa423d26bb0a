"""The data, options and picture of `permute`."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from awkward import TABLES
from checks import FULL_HD, assert_clean_text, captions, read, words_at
from frame_checks import assert_good_stills
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.inspection import permutation_importance
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeRegressor
from splitviz.scenes.permute.pair import correlations

import splitviz
from splitviz.lesson.projector import Projector
from splitviz.stage.marks import Line


@cache
def default():
    return splitviz.clip("permute")


def table(rows=40, names=("a", "b")):
    frame = pd.DataFrame(np.random.RandomState(0).normal(size=(rows, len(names))).round(2), columns=names)
    return frame.assign(y=frame[names[0]] * 2)


def small(**options):
    return splitviz.clip("permute", **{"trees": 2, "max_depth": 3} | options)


def notice(clip):
    return " ".join(words_at(clip, "result", "notice"))


def test_the_default_data_shows_each_point_of_the_lesson():
    facts = default().explain()
    credit, cost, pair = facts["importances"], facts["permutation"], facts["pair"]
    assert credit["added_noise"] > 1.5 * credit["tutor"]
    assert cost["tutor"]["mean"] > 2 * cost["tutor"]["std"] and abs(cost["added_noise"]["mean"]) < 0.005
    assert pair["features"] == ["mock_a", "mock_b"]
    assert pair["mean"] > 1.5 * (cost["mock_a"]["mean"] + cost["mock_b"]["mean"]) > 0
    assert facts["split"] == {"train": 300, "test": 100}


def test_the_table_shows_real_rows_before_and_after_the_first_shuffle():
    clip = default()
    lesson, cells = clip.film.scene.lesson, words_at(clip, "drop", "cell")
    count = len(cells) // (len(words_at(clip, "drop", "header")))
    rows, scored, order = lesson.excerpt(count), lesson.scored, lesson.orders[0]
    shuffled = scored.x.copy()
    shuffled[:, 0] = scored.x[order, 0]
    predicted = lesson.subject.model.predict(shuffled).astype(int)
    assert cells[-2 * count :] == [scored.classes[k] for k in (*predicted[rows], *scored.y[rows])]
    hours = sorted(map(read, cells[: 2 * count]))
    assert hours == sorted([*scored.x[rows, 0], *shuffled[rows, 0]])
    assert np.isin(order[rows], rows).sum() >= count - 1

    marks = Projector(clip.film, FULL_HD).marks(clip.film.timeline.end_of("drop"))
    strokes = [mark.points.array for mark in marks if isinstance(mark, Line) and mark.role == "wrong"]
    crosses, is_wrong, in_the_key = np.isnan(np.vstack(strokes)[:, 0]).sum() / 2, predicted != scored.y, 1
    assert crosses == is_wrong.sum() + is_wrong[rows].sum() + in_the_key


@pytest.mark.parametrize("seed", range(3))
def test_the_arithmetic_on_screen_comes_out_or_is_marked_as_rounded(seed):
    clip = small(data="exam", samples=70, seed=seed, repeats=3)
    *scores, drop = words_at(clip, "drop", "working")
    for line in scores:
        share, score = line.split(" = ")
        assert read(score) == round(np.divide(*map(read, share.split("/"))), 3)
    before, _, after, sign, result = drop.split()
    assert [before, after] == [line.split()[-1] for line in scores]
    assert (sign == "=") == (round(read(before) - read(after), 3) == read(result))
    *drops, mean = words_at(clip, "repeats", "figure")
    is_exact = round(np.mean(list(map(read, drops))), 3) == read(mean.lstrip("≈ ").split()[0])
    assert mean.startswith("≈") != is_exact


def test_the_noise_is_labelled_as_added_and_takes_no_name_of_the_tables():
    clip = small(data=table(names=("added_noise", "b")), label={"b": "Added noise 2"})
    facts = clip.explain()
    assert (facts["noise"], list(facts["permutation"])) == (
        "added_noise_3",
        ["added_noise", "b", "added_noise_3"],
    )
    assert "added a column of random numbers, added_noise_3" in facts["notes"]
    assert "added noise 3" in words_at(clip, "noise", "header") and "added noise 3" in words_at(
        clip, "result"
    )


@pytest.mark.parametrize(
    ("rows", "columns", "options", "used"),
    [(20_100, 2, {}, 20_000), (1100, 200, {}, 1000), (90, 2, {"max_rows": 40}, 40)],
)
def test_a_large_table_is_sampled_and_says_so(rows, columns, options, used):
    frame = table(rows, [f"c{place}" for place in range(columns)])
    clip = small(data=frame, trees=1, repeats=1, **options)
    assert sum(clip.explain()["split"].values()) == used and clip.explain()["rows"]["used"] == rows
    assert f"a random {used:,} of the {rows:,} rows" in notice(clip)


def test_a_pipeline_is_shuffled_by_the_tables_own_columns_as_scikit_learn_does():
    frame = TABLES["mixed"]()["data"].dropna()
    x, y = frame.drop(columns="Survived"), frame.Survived
    encoder = make_column_transformer((OneHotEncoder(), ["sex", "port"]), remainder="passthrough")
    model = make_pipeline(encoder, RandomForestClassifier(3, random_state=0)).fit(x[:150], y[:150])
    clip = splitviz.clip("permute", model=model, data=frame[150:], y="Survived", seed=4, repeats=2)
    facts, theirs = (
        clip.explain(),
        permutation_importance(model, x[150:], y[150:], n_repeats=2, random_state=4),
    )
    for key in ("mean", "std"):
        assert [facts["permutation"][name][key] for name in x] == pytest.approx(theirs[f"importances_{key}"])
    assert (facts["noise"], facts["split"]["train"]) == (None, None) and "noise" not in captions(clip)
    assert "should be held out" in notice(clip) and not any(
        "held-out" in word for word in words_at(clip, "drop")
    )
    assert_good_stills(clip)


def test_more_shuffles_than_fit_are_counted():
    clip = small(data=table(), repeats=40)
    shown = len(words_at(clip, "repeats", "figure")) - 1
    assert words_at(clip, "repeats", "note") == [f"when a is shuffled; the mean includes {40 - shown} more"]
    assert_clean_text(clip, shares=(1,), changes=())


def test_correlations_use_the_rows_that_have_both_values():
    x = table(names=list("abcd")).to_numpy() * [1, 1e-9, 1, 0, 1] + [1e9, 0, 0, 0.1, 0]
    x[::3, 0] = x[1::4, 1] = np.nan
    expected = pd.DataFrame(x - [1e9, 0, 0, 0.1, 0]).corr()
    np.testing.assert_allclose(correlations(x), expected, atol=1e-6)


def test_a_forest_with_no_split_is_one_leaf():
    assert "pruning at α = 99" in captions(small(data=table(), ccp_alpha=99))["no-split"]
    lone = table(8).assign(y=list("ppqppppp"))
    said = {captions(small(data=lone, trees=1, seed=seed)).get("no-split", "") for seed in range(12)}
    assert any("no tree’s resample" in each for each in said) and "" in said


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"data": table(4)}, "needs 5 or more"),
        ({"data": table(), "max_features": 4}, "Use 3 or fewer"),
        ({"test_size": 0}, "from 0.01"),
    ],
)
def test_bad_input_names_the_mend(options, words):
    with pytest.raises(splitviz.InputError, match=words):
        small(**options)


@pytest.mark.parametrize(
    ("rows", "options", "words"), [(1, {}, "needs 2 or more"), (9, {"test_size": 0.5}, "has no effect")]
)
def test_a_model_refuses_one_row_and_options_for_fitting(rows, options, words):
    model = DecisionTreeRegressor(max_depth=1).fit(table()[["a", "b"]], table().y)
    with pytest.raises(splitviz.InputError, match=words):
        splitviz.clip("permute", model=model, data=table(rows), y="y", **options)
