"""The worksheet of gini, solved from its printed text."""

import re

import pytest
from claims import items
from printed_cuts import Student, lowest, quickly
from printed_tree import lecturers_table
from sheet_support import printed

from splitviz.base.errors import InputError


def solve(sheet):
    """Returns the student, and the letters of the best cuts."""
    student = Student(sheet)
    rows, (parent, sides, *scores, best, bounds) = student.rows, sheet.exercises
    rules = dict(zip("ABC", student.given, strict=False))
    assert student.agrees(parent.answer, student.impurity(rows))
    groups, (filled,) = [side for rule in rules.values() for side in student.sides(rule, rows)], sides.working
    for group, (_, members, *counts) in zip(groups, filled.rows, strict=True):
        assert items(members) == [row["#"] for row in group]
        for heading, count in zip(filled.header[2:], counts, strict=True):
            assert int(count) == sum(heading.split()[-1] in ("n", row[student.target]) for row in group)
    for rule, exercise in zip(rules.values(), scores, strict=True):
        assert student.agrees(exercise.answer, student.score(rule, rows))
    for rule, line in zip(rules.values(), best.working, strict=False):
        assert student.agrees(line.split()[-1], student.impurity(rows) - student.score(rule, rows))
    winners = lowest(list(rules), lambda name: student.score(rules[name], rows))
    assert re.split(", | or ", best.answer) == winners
    assert bounds.answer.startswith(f"From 0 to {parent.answer}.")
    return student, winners


def test_the_printed_sheet_gives_its_answers_and_shows_none():
    sheet = printed("gini")
    solve(sheet)
    assert not [each.answer for each in sheet.exercises[2:5] if each.answer in sheet.text]


def test_the_one_best_cut_of_a_practice_table_has_any_letter():
    letters = set()
    for seed in range(18):
        student, (winner,) = solve(quickly("gini", seed=seed, samples=6 + seed % 9))
        every = student.midpoint_rules(student.rows)
        assert lowest(every, lambda rule, s=student: s.score(rule, s.rows)) == [
            student.given["ABC".index(winner)]
        ]
        letters.add(winner)
    assert letters == set("ABC")


@pytest.mark.parametrize(
    "options",
    [
        {"criterion": "entropy"},
        {"criterion": "misclassification", "samples": 6},
        lecturers_table("price"),
        lecturers_table("kind"),
        {"data": "tennis"},
        {"data": "seven-points"},
    ],
)
def test_other_tables_and_criteria(options):
    solve(quickly("gini", **options))


def test_a_lecturers_own_cuts_may_tie():
    student, winners = solve(quickly("gini", data="seven-points", cut=["x1<=5.6", "x2<=3", "x1<=5.9"]))
    assert (student.given[0], winners) == ("x1 ≤ 5.6", ["A", "C"])


def test_cuts_need_a_table_and_room():
    with pytest.raises(InputError, match="--data"):
        quickly("gini", cut=["x1<=5"])
    with pytest.raises(InputError, match="room for 3"):
        quickly("gini", data="seven-points", cut=[f"x1<={value}" for value in (2, 5, 6, 7)])
