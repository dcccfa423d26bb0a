"""The worksheet of grow, solved from its printed text."""

import re

import pandas as pd
import pytest
from printed_cuts import Student, holds, lowest, quickly
from printed_tree import lecturers_table
from sheet_support import PrintedTable, printed

from splitviz.base.errors import InputError


class Node:
    def __init__(self, student, rows, levels_left):
        self.rows, self.rules, self.best, self.children = rows, [], [], []
        if levels_left and student.impurity(rows):
            allowed = student.given or student.midpoint_rules(rows)
            self.rules = [rule for rule in allowed if all(student.sides(rule, rows))]
        if self.rules:
            self.best = lowest(self.rules, lambda rule: student.score(rule, rows))
            self.children = [
                Node(student, side, levels_left - 1) for side in student.sides(self.best[0], rows)
            ]

    def branches(self):
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return [node for node in nodes if node.children]

    def leaves(self):
        return [leaf for child in self.children for leaf in child.leaves()] or [self]

    def leaf_of(self, row):
        return self.children[not holds(self.best[0], row)].leaf_of(row) if self.children else self


def misses(student, groups):
    if student.measure in ("MSE", "MAE"):
        return sum(len(rows) * student.impurity(rows) for rows in groups) / len(student.rows)
    return sum(row[student.target] != student.prediction(rows) for rows in groups for row in rows)


def solve(sheet):
    student = Student(sheet)
    root = Node(student, student.rows, int(re.search(r"leaf if it is at depth (\d)", student.briefing)[1]))
    impurity, *searches, tree, predict, no_limit = sheet.exercises
    assert student.agrees(impurity.answer, student.impurity(student.rows))
    tables = [line for each in searches for line in each.working if isinstance(line, PrintedTable)]
    for node, table in zip(root.branches(), tables, strict=True):
        student.check_scores(table, node.rules, node.rows)
    later = re.findall(r"ask whether (.+?)\.(?: |$)", searches[-1].answer)
    assert [searches[0].answer, *later] == [node.best[0] for node in root.branches()]

    said = re.split(", | and ", re.search(r"predict (.+)\.", tree.answer)[1])
    assert all(student.predicts(text, leaf.rows) for text, leaf in zip(said, root.leaves(), strict=True))
    row = dict(
        each.split(" = ") for each in re.split(", | and ", re.search(r"with (.+)\?", predict.prompt)[1])
    )
    assert student.predicts(predict.answer, root.leaf_of(row).rows)

    alike = {}  # with no limit, only rows that agree in every feature stay together
    for row in student.rows:
        alike.setdefault(tuple(row[name] for name in student.features), []).append(row)
    own, least = re.findall(r": ([\d.,]*\d)\.", no_limit.answer)
    assert student.agrees(own, misses(student, [leaf.rows for leaf in root.leaves()]))
    assert student.agrees(least, misses(student, alike.values()))
    return root


def test_the_printed_sheet_gives_its_answers_and_shows_none():
    sheet = printed("grow")
    assert not [node.best for node in solve(sheet).branches() if node.best[0] in sheet.text]
    assert "Gini = Σ p (1 − p) = 1 − Σ p²" in sheet.text  # the sheet of gini has the first form


def test_practice_trees_have_no_tie_and_differ():
    first_questions = set()
    for seed in range(18):
        root = solve(quickly("grow", seed=seed, samples=6 + seed % 9))
        assert [len(node.best) for node in root.branches()] in ([1, 1], [1, 1, 1])
        first_questions.add(root.best[0])
    assert len(first_questions) > 8


@pytest.mark.parametrize(
    "options",
    [
        {"criterion": "entropy", "max_depth": 3},
        {"criterion": "misclassification", "max_depth": 1},
        lecturers_table("price"),
        lecturers_table("kind") | {"max_depth": 3},
        {"data": "tennis"},
        {"data": "seven-points"},
        {"data": pd.DataFrame({"a": [0.1, 0.1, 0.7, 0.7, 0.7], "b": [1, 2, 1, 2, 2], "y": list("pqqpq")})},
    ],
)
def test_other_tables_and_options(options):
    solve(quickly("grow", **options))


def test_a_deep_tree_is_refused():
    with pytest.raises(InputError, match="--max-depth"):
        quickly("grow", max_depth=4)


def test_predictions_that_are_finer_than_scores_get_their_own_rounding():
    table = pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": [100.0, 210.0, 330.0, 900.0, 1000.0]})
    sheet = quickly("grow", data=table, max_depth=1)
    assert "Round to a whole number. But give predictions to 2 decimal places." in sheet.briefing[-1]
    assert "213.33" in sheet.exercises[2].answer
