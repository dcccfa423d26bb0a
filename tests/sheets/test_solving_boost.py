"""The `boost` sheet, solved from its printed table with scikit-learn."""

import re

import by_hand
import numpy as np
import pandas as pd
import pytest
from claims import shows
from sheet_support import printed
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
    """Holds each printed answer to ours. Returns the table, and the residuals before each round."""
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
    return x, y, residuals


def test_generated_sheets_have_whole_means_and_one_winner_a_round():
    letters = set()
    for seed, rows in enumerate([None, *range(6, 15)]):
        sheet = printed("boost", seed=seed, samples=rows, learning_rate=[0.5, 1, 0.1][seed % 3])
        x, y, residuals = solve(sheet)
        assert y.min() > 0
        assert y.mean().is_integer()
        assert all(len(by_hand.winners(by_hand.cuts(x, each, "squared_error"))) == 1 for each in residuals)
        letters.add(sheet.exercises[1].answer[4])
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
