"""The worksheet of predict, solved from its printed text."""

import re
import statistics

import pandas as pd
import pytest
from claims import items
from printed_tree import PrintedTree, exact, is_rounded, lecturers_table, named, records
from sheet_support import facts, printed

from splitviz.base.errors import InputError


def _solve(sheet):
    tree, (sorting, predictions, new_rows, error, *_, one_change) = PrintedTree(sheet), sheet.exercises
    assert {leaf: items(rows) for leaf, rows in named(sorting.answer).items()} == {
        leaf: [row["#"] for row in tree.at(leaf)] for leaf in tree.leaves()
    }
    rule, answers = sheet.briefing[-1], named(predictions.answer)
    if order := re.search(r"this list: (.+)\.", rule):
        classes = order[1].split(", ")
        predicted = {leaf: max(classes, key=tree.targets(leaf).count) for leaf in tree.leaves()}
        assert answers == predicted
        assert int(error.answer) == sum(predicted[tree.way(row)[-1]] != row[tree.target] for row in tree.rows)
    else:
        centre = statistics.median if "median" in rule else statistics.mean
        predicted = {leaf: centre(map(exact, tree.targets(leaf))) for leaf in tree.leaves()}
        assert all(is_rounded(answers[leaf], value) for leaf, value in predicted.items())
        squares = [(predicted[tree.way(row)[-1]] - exact(row[tree.target])) ** 2 for row in tree.rows]
        assert is_rounded(error.answer, statistics.mean(squares))

    new = records(new_rows.form)
    reached = {row["new row"]: tree.way(row)[-1] for row in new}
    assert named(new_rows.answer) == {name: f"{leaf} → {answers[leaf]}" for name, leaf in reached.items()}

    # Every leaf has rows, so the table's own values are enough to try.
    changed = [new[0] | {name: row[name]} for row in tree.rows for name in row]
    others = {tree.way(row)[-1] for row in changed} - {reached["N1"]}
    assert set(re.findall(r"R\d", one_change.answer)) == others


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"seed": 1, "samples": 6},
        {"seed": 2, "samples": 14, "criterion": "absolute_error"},
        {"seed": 3, "criterion": "gini", "max_depth": 3},
        lecturers_table("kind"),
        lecturers_table("price") | {"max_depth": 3},
        {"data": "tennis"},
    ],
)
def test_the_printed_sheet_gives_the_printed_answers(options):
    _solve(printed("predict", **options))


def test_every_seed_has_four_whole_means_and_answers_of_its_own():
    found = set()
    for seed in range(12):
        exercises = facts("predict", seed=seed)["sheets"][0]["exercises"]
        means = tuple(named(exercises[1]["answer"]["text"]).values())
        assert len(set(means)) == 4
        assert all(mean.isdigit() for mean in means)
        found.add(means)
    assert len(found) == 12


def test_a_tree_too_wide_for_paper_is_refused():
    frame = pd.DataFrame({"a": range(16), "y": [value**2 + 0.5 for value in range(16)]})
    with pytest.raises(InputError, match=r"room for 8\. Lower --max-depth"):
        facts("predict", data=frame, x="a", y="y", max_depth=5)
