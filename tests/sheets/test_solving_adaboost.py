"""The `adaboost` sheet, solved from its printed table in exact fractions."""

import re
from fractions import Fraction
from itertools import pairwise
from math import log, log2

import by_hand
import numpy as np
import pandas as pd
import pytest
from claims import items, shows
from sheet_support import facts, printed

from splitviz.base.errors import InputError

IMPURITIES = {
    "gini": lambda shares: 1 - sum(p * p for p in shares),
    "entropy": lambda shares: round(-sum(p * log2(p) for p in shares if p), 14),
    "misclassification": lambda shares: 1 - max(shares),
}
PLANTS = pd.DataFrame(
    {
        "soil": ["clay", "sand", "peat", "clay", "sand", "peat", "clay", "sand", "peat", "sand"],
        "water": [1.5, 0.2, 2.25, 3.1, 0.9, 1.1, 2.8, 1.7, 0.4, 3.3],
        "shade": [2, 5, 1, 4, 3, 3, 1, 2, 5, 4],
        "plant": ["fern", "reed", "moss", "moss", "reed", "fern", "moss", "fern", "reed", "reed"],
    }
)


def every_cut(table):
    for place in range(1, len(table.header) - 1):
        cells = table.column(place)
        if cells[0][0].isalpha():
            yield from by_hand.subsets(cells)
        else:
            values = np.array(cells, dtype=float)
            yield from (values <= low for low, _ in pairwise(np.unique(values)))


def goes_left(table, rule):
    name, sign, value = re.fullmatch(r"(?:\w: )?(\w+) ([≤=]) (.+)", rule).groups()
    cells = table.column([heading.split()[0] for heading in table.header].index(name))
    return np.array(cells, dtype=float) <= float(value) if sign == "≤" else np.isin(cells, items(value))


def rows_named(answer):
    return [int(each) - 1 for each in re.findall(r"\d+", answer.split(" wrong")[0])]


def solve(sheet, criterion="gini"):
    """Holds each printed answer to ours. Returns how many cuts were best in each round."""
    y = np.array(sheet.table.column(len(sheet.table.header) - 1))
    classes = re.search(r"in this order: (.+)\.", sheet.text)[1].split(", ")
    labels = np.array([name.split()[-1] for name in classes])
    stump_1, say_1, reweighting, stump_2, say_2, vote, again = sheet.exercises
    weights, votes, winners = np.full(len(y), Fraction(1, len(y))), np.ones((len(y), len(labels)), object), []

    def totals(side):
        return [sum(weights[side & (y == label)]) for label in labels]

    def score(left):
        sides = totals(left), totals(~left)
        return sum(sum(side) * IMPURITIES[criterion]([each / sum(side) for each in side]) for side in sides)

    for stump, say in ((stump_1, say_1), (stump_2, say_2)):
        rules, scores = stump.form.column(0), list(map(score, every_cut(sheet.table)))
        listed = [score(goes_left(sheet.table, rule)) for rule in rules]
        assert by_hand.same(min(listed), min(scores))
        assert all(map(shows, stump.working[-1].column(3), map(float, listed)))
        winners.append(sum(by_hand.same(each, min(scores)) for each in scores))
        letter, rule = rules[np.argmin(listed)].split(": ")
        left = goes_left(sheet.table, rule)
        yes, no = (np.argmax(totals(side)) for side in (left, ~left))
        assert (
            stump.answer == f"Cut {letter}, {rule}: "
            f"the left leaf predicts {classes[yes]}, and the right {classes[no]}."
        )

        said = np.where(left, yes, no)
        wrong = labels[said] != y
        error = weights[wrong].sum()
        odds = (1 - error) / error * (len(labels) - 1)
        assert rows_named(say.answer) == np.flatnonzero(wrong).tolist()
        printed_error, alpha = re.search(r"ε = (\S+) and α = (\S+)\.", say.answer).groups()
        assert Fraction(printed_error) == error
        assert shows(alpha, log(odds) / 2)

        votes[np.arange(len(y)), said] *= odds  # these multiply as the says add
        weights = np.where(wrong, weights * odds, weights)
        weights /= weights.sum()
        if stump is stump_1:
            heavy, light = str(weights[wrong][0]), str(weights[~wrong][0])
            assert re.findall(r"\d+/\d+", reweighting.answer) == [heavy, light]
            assert heavy not in sheet.text
            assert again.answer == f"ε = {weights[wrong].sum()} and α = 0."
    assert rows_named(vote.answer) == np.flatnonzero(labels[votes.argmax(axis=1)] != y).tolist()
    return winners


@pytest.mark.parametrize(("criterion", "rows"), [("gini", None), ("entropy", 6), ("misclassification", 14)])
def test_a_generated_sheet_has_one_winner_a_round(criterion, rows):
    assert solve(printed("adaboost", samples=rows, criterion=criterion), criterion) == [1, 1]


def test_sheets_of_every_length_have_no_tie_and_differ_in_their_winners():
    letters = set()
    for seed in range(18):
        (sheet,) = facts("adaboost", seed=seed, samples=6 + seed % 9)["sheets"]
        cells = np.array(sheet["table"]["rows"])
        x, y = cells[:, 1:-1].astype(float), cells[:, -1]
        (first,) = by_hand.winners(by_hand.cuts(x, y, "gini"))
        wrong = by_hand.grow(x, y, "gini", 1).predict(x) != y
        weighed = np.repeat(np.arange(len(y)), np.where(wrong, (~wrong).sum(), wrong.sum()))
        (second,) = by_hand.winners(by_hand.cuts(x[weighed], y[weighed], "gini"))
        answers = [str(sheet["exercises"][place]["answer"]) for place in (0, 3)]
        for cut, answer in zip((first, second), answers, strict=True):
            assert f"{['study', 'sleep'][cut.feature]} ≤ {cut.threshold:g}:" in answer
        letters.add(re.search(r"Cut (\w)", answers[0])[1])
    assert letters == set("ABC")


@pytest.mark.parametrize("data", [PLANTS, "ten-points", "tennis"], ids=["plants", "ten-points", "tennis"])
def test_a_lecturers_table_with_text_three_classes_or_ties(data):
    solve(printed("adaboost", data=data))


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ({"a": [1, 2, 3, 4]}, "ppqq", "One stump gets every row right"),
        ({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]}, "pqqp", "Stump 1 is no better than chance"),
        ({"a": [0, 0, 0, 1, 1, 1]}, "ppqqqp", "Stump 2 is no better than chance"),
    ],
)
def test_a_table_with_no_second_round_is_refused(x, y, cause):
    with pytest.raises(InputError, match=cause):
        printed("adaboost", data=pd.DataFrame(x).assign(y=list(y)))
