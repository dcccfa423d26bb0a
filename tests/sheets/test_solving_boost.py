"""The `boost` sheet, solved from its printed table with scikit-learn."""

import re

import by_hand
import numpy as np
import pandas as pd
import pytest
from claims import shows
from sheet_support import facts, printed
from sklearn.ensemble import GradientBoostingRegressor

from splitviz.base.errors import InputError

FLATS = pd.DataFrame(
    {
        "area": [31.5, 44, 52.25, 60, 68.5, 75, 90.5],
        "floor": [4, 1, 5, 2, 7, 3, 6],
        "lift": ["yes", "no", "yes", "no", "yes", "no", "no"],
        "rent": [512.5, 430, 688.2, 541, 905.75, 640, 777],
    }
)
ONE_STEP = pd.DataFrame({"x": [1, 2, 4, 5, 7, 9], "y": [1.5] * 3 + [4.5] * 3})


def assert_shows(answer, values):
    figures = re.findall(r"−?\d+(?:,\d{3})*(?:\.\d+)?", answer.split(": ")[-1])
    assert len(figures) == len(values)
    assert all(map(shows, figures, np.round(values, 12)))


def solve(sheet):
    """Holds each printed answer to ours."""
    coded = [[{"no": 0, "yes": 1}.get(cell, cell) for cell in row[1:]] for row in sheet.table.rows]
    x, y = np.array(coded, dtype=float)[:, :-1], np.array(coded, dtype=float)[:, -1]
    rate = float(re.search(r"the learning rate, ([\d.]+),", sheet.text)[1])
    start, stump_1, after_one, stump_2, after_two, other_rate = sheet.exercises

    def boosted(rate):
        model = GradientBoostingRegressor(n_estimators=2, max_depth=1, learning_rate=rate, random_state=0)
        return [np.full(len(y), y.mean()), *model.fit(x, y).staged_predict(x)]

    predictions = boosted(rate)
    residuals = [y - stage for stage in predictions[:2]]
    assert_shows(start.answer, [y.mean(), y.var()])
    for stump, before in zip((stump_1, stump_2), residuals, strict=True):
        rules, lefts = stump.form.column(0), []
        for name, sign, value in (rule[3:].split() for rule in rules):
            cells = np.array(sheet.table.column(name))
            lefts.append(cells.astype(float) <= float(value) if sign == "≤" else cells == value)
        scores = [by_hand.score(before, left, "squared_error") for left in lefts]
        assert all(map(shows, stump.working[-3].column(5), scores))
        best = np.argmin(scores)
        assert stump.answer.startswith("Cut {}, {}:".format(*rules[best].split(": ")))
        assert_shows(stump.answer, [before[lefts[best]].mean(), before[~lefts[best]].mean()])
    assert_shows(after_one.answer, [*residuals[1], np.mean(residuals[1] ** 2)])
    assert_shows(after_two.answer, predictions[2])
    other = float(re.search(r"learning rate of ([\d.]+)\?", other_rate.prompt)[1])
    assert other != rate
    assert_shows(other_rate.answer, [by_hand.error(boosted(other)[1], y)])


@pytest.mark.parametrize(("rate", "rows"), [(0.5, None), (1, 7), (0.1, 13)])
def test_a_generated_sheet(rate, rows):
    solve(printed("boost", samples=rows, learning_rate=rate))


def test_sheets_of_every_length_have_whole_residuals_no_tie_and_different_winners():
    letters = set()
    for seed in range(18):
        (sheet,) = facts("boost", seed=seed, samples=6 + seed % 9)["sheets"]
        cells = np.array(sheet["table"]["rows"], dtype=float)
        x, residuals = cells[:, 1:-1], cells[:, -1] - cells[:, -1].mean()
        assert cells.min() > 0
        for place in (1, 3):
            assert np.allclose(residuals, residuals.round())
            (best,) = by_hand.winners(by_hand.cuts(x, residuals, "squared_error"))
            answer = str(sheet["exercises"][place]["answer"])
            letters.add(re.search(rf"Cut (\w), hour ≤ {best.threshold:g}:", answer)[1])
            residuals -= 0.5 * np.array(by_hand.grow(x, residuals, "squared_error", 1).predict(x))
    assert letters == set("ABC")


@pytest.mark.parametrize("data", [FLATS, "six-points"], ids=["flats", "six-points"])
def test_a_lecturers_table_with_decimals_and_text(data):
    solve(printed("boost", data=data, learning_rate=0.3))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"data": "tennis"}, "predicts a number"),
        ({"data": FLATS[["lift", "rent"]]}, "only one way"),
        ({"data": ONE_STEP, "learning_rate": 1}, "nothing for a second stump"),
    ],
)
def test_what_cannot_be_worked_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        printed("boost", **options)
