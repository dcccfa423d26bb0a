"""The worksheet of 1d, solved from its printed text."""

import re

import pandas as pd
import pytest
from printed_cuts import Student, holds, lowest, quickly
from printed_tree import lecturers_table
from sheet_support import printed

from splitviz.base.errors import InputError


def solve(sheet):
    """Returns the student, the rules that were scored, and those that tie for the best."""
    student = Student(sheet)
    rows, (no_split, *thresholds, scores, winner, gain, predict, unweighted) = student.rows, sheet.exercises
    assert student.agrees(no_split.answer, student.impurity(rows))
    rules = [rule for rule in scores.form.column(0) if rule]
    if thresholds and rules:
        every = student.midpoint_rules(rows)
        assert int(thresholds[0].answer) == len(every)
        assert lowest(every, lambda rule: student.score(rule, rows))[0] in rules
    elif thresholds:
        rules = student.midpoint_rules(rows)
        assert re.split(", | and ", thresholds[0].answer) == [rule.split(" ≤ ")[1] for rule in rules]
    student.check_scores(scores.working[-1], rules, rows)

    best = lowest(rules, lambda rule: student.score(rule, rows))
    rule, *leaves = re.fullmatch(
        r"The winner is (.+)\. The left leaf predicts (.+), and .+ predicts (.+)\.", winner.answer
    ).groups()
    sides = student.sides(rule, rows)
    assert rule == best[0]
    assert all(map(student.predicts, leaves, sides))
    assert student.agrees(gain.answer, student.impurity(rows) - student.score(rule, rows))
    name, value = re.search(r"with (.+) = (.+)\?", predict.prompt).groups()
    assert student.predicts(predict.answer, sides[not holds(rule, {name: value})])
    chosen = lowest(rules, lambda rule: sum(map(student.impurity, student.sides(rule, rows))))[0]
    assert f"choose {chosen}, which {'happens' if chosen in best else 'is not'}" in unweighted.answer
    return student, rules, best


def test_the_printed_sheet_gives_its_answers_and_shows_none():
    sheet = printed("1d")
    solve(sheet)
    decimals = re.findall(r"\d+\.\d+", " ".join(exercise.answer for exercise in sheet.exercises))
    assert decimals  # a whole number may be in the table by chance
    assert [each for each in [*decimals, "≤"] if each in sheet.text] == []


def test_practice_tables_have_round_means_and_one_winner_in_any_place():
    places = set()
    for seed in range(18):
        student, rules, (best,) = solve(quickly("1d", seed=seed, samples=6 + seed % 9))
        means = [student.prediction(side) for rule in rules for side in student.sides(rule, student.rows)]
        assert all((10 * mean).denominator == 1 for mean in means)
        places.add(rules.index(best))
    assert len(places) >= 3


@pytest.mark.parametrize(
    "options",
    [
        {"criterion": "absolute_error"},
        lecturers_table("price") | {"x": "floor area in square metres"},
        lecturers_table("price") | {"x": "town", "criterion": "absolute_error"},
        lecturers_table("kind") | {"x": "floor area in square metres", "criterion": "entropy"},
        {"data": "tennis"},
        {"data": pd.DataFrame({"x": [-1.1, 1.2, 1.3, 1.7], "y": [1.5, 4.5, 4.5, 1.5]})},  # a tie
    ],
)
def test_other_tables_and_criteria(options):
    solve(quickly("1d", **options))


def test_what_cannot_be_worked_is_refused():
    with pytest.raises(InputError, match="--data"):
        quickly("1d", criterion="gini")
    with pytest.raises(InputError, match="No question can split"):
        quickly("1d", data=pd.DataFrame({"x": [1, 2, 4], "y": [2.5, 2.5, 2.5]}))


def test_the_blank_form_does_not_tell_how_many_thresholds_there_are():
    forms = [
        quickly("1d", data=pd.DataFrame({"x": x, "y": [1.5, 2.5, 7.5, 9.5]})).exercises[2].form
        for x in ([1, 1, 2, 3], [1, 2, 3, 4])
    ]
    assert forms[0] == forms[1]


def test_a_leaf_whose_classes_tie_says_so():
    winner = quickly("1d", data="tennis").exercises[2]
    assert ["classes tie" in line for line in winner.working[1:]] == [False, True]  # 4 to 0, and 5 to 5
