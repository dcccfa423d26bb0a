"""Score cuts in exact fractions, from a worksheet's printed table and briefing alone."""

import math
import re
import statistics
from collections import Counter
from fractions import Fraction
from itertools import pairwise

from printed_tree import exact, records
from sheet_support import Printed, PrintedExercise, PrintedTable, facts


def quickly(scene, **options) -> Printed:
    """The same texts as `printed` gives, with no figure drawn."""

    def table(grid):
        return PrintedTable(grid["header"], grid["rows"]) if isinstance(grid, dict) else grid

    (sheet,) = facts(scene, **options)["sheets"]
    exercises = [
        PrintedExercise(
            each["prompt"], table(each["form"]), list(map(table, each["working"])), each["answer"]["text"]
        )
        for each in sheet["exercises"]
    ]
    return Printed(list(map(table, sheet["briefing"])), table(sheet["table"]), exercises, "")


def holds(rule, row):
    name, sign, test = re.fullmatch(r"(.+) ([≤>=]) (.+)", rule).groups()
    if sign == "=":
        return row[name] in re.split(", | or ", test)
    return (exact(row[name]) <= exact(test)) == (sign == "≤")


def lowest(rules, score):
    """All that tie, in order."""
    least = min(map(score, rules))
    return [rule for rule in rules if math.isclose(score(rule), least, rel_tol=1e-12)]


class Student:
    def __init__(self, sheet):
        self.rows = records(sheet.table)
        _, *self.features, self.target = self.rows[0]
        self.briefing = " ".join(line for line in sheet.briefing if isinstance(line, str))
        self.given = next((line.column(-1) for line in sheet.briefing if not isinstance(line, str)), None)
        self.measure = re.search(r"(MSE|MAE|Gini|Entropy|Error rate) = ", self.briefing)[1]
        self.places = int((re.search(r"Round to (\d+) decimal", self.briefing) or "00")[1])

    def agrees(self, text, value):
        """To the places that the briefing asks for."""
        return abs(exact(text) - Fraction(value)) <= Fraction(5001, 10000) / 10**self.places

    def predicts(self, text, rows):
        own = self.prediction(rows)
        if isinstance(own, str):
            return text in (own, f"{self.target} = {own}", f"class {own}")
        return abs(exact(text) - own) <= Fraction(5001, 1_000_000)

    def prediction(self, rows):
        y = [row[self.target] for row in rows]
        if self.measure in ("MSE", "MAE"):
            return (statistics.mean if self.measure == "MSE" else statistics.median)(map(exact, y))
        return max(re.search(r"in this list: (.+?)\.(?: |$)", self.briefing)[1].split(", "), key=y.count)

    def impurity(self, rows):
        y = [row[self.target] for row in rows]
        if self.measure in ("MSE", "MAE"):
            centre, power = self.prediction(rows), 2 if self.measure == "MSE" else 1
            return sum(abs(exact(value) - centre) ** power for value in y) / len(y)
        shares = [Fraction(count, len(y)) for count in Counter(y).values()]
        if self.measure == "Entropy":
            return -sum(share * math.log2(share) for share in shares)
        return 1 - (sum(share**2 for share in shares) if self.measure == "Gini" else max(shares))

    @staticmethod
    def sides(rule, rows):
        return [[row for row in rows if holds(rule, row) == answer] for answer in (True, False)]

    def score(self, rule, rows):
        return sum(Fraction(len(side), len(rows)) * self.impurity(side) for side in self.sides(rule, rows))

    def midpoint_rules(self, rows):
        return [
            f"{name} ≤ {float((low + high) / 2):.12g}".replace("-", "−")
            for name in self.features
            for low, high in pairwise(sorted({exact(row[name]) for row in rows}))
        ]

    def check_scores(self, table, rules, rows):
        assert table.column(0) == rules
        for rule, left, right, score in table.rows:
            own = [*map(self.impurity, self.sides(rule, rows)), self.score(rule, rows)]
            assert all(map(self.agrees, (left, right, score), own))
