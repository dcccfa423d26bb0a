"""Use the tree that a worksheet gives, from its printed rules alone."""

import re
from fractions import Fraction

import pandas as pd
from sheet_support import PrintedTable


def exact(text):
    return Fraction(text.replace("−", "-").replace(",", ""))


def is_rounded(text, value):
    decimals = len(text.partition(".")[2])
    return abs(exact(text) - Fraction(value)) <= Fraction(5001, 10000) / 10**decimals


def named(answer):
    """Such as "R1: 4; R2: 7"."""
    return dict(part.split(": ") for part in answer.split("; "))


def records(table):
    """Each row, by its headings without their units."""
    header = [re.sub(r" \(.+\)$", "", name) for name in table.header]
    return [dict(zip(header, row, strict=True)) for row in table.rows]


class PrintedTree:
    def __init__(self, sheet):
        rules = next(block for block in sheet.briefing if isinstance(block, PrintedTable))
        self.rules = {name: rule for name, *rule in rules.rows}
        self.rows = records(sheet.table)
        *_, self.target = self.rows[0]

    def way(self, row):
        nodes = ["A"]
        while nodes[-1] in self.rules:
            question, yes, no = self.rules[nodes[-1]]
            name, sign, test = re.fullmatch(r"(.+) ([≤=]) (.+)", question).groups()
            holds = exact(row[name]) <= exact(test) if sign == "≤" else row[name] in re.split(", | or ", test)
            nodes.append(yes if holds else no)
        return nodes

    def leaves(self, node="A", pruned=()):
        if node in pruned or node not in self.rules:
            return [node]
        return [leaf for child in self.rules[node][1:] for leaf in self.leaves(child, pruned)]

    def at(self, node):
        return [row for row in self.rows if node in self.way(row)]

    def targets(self, node):
        return [row[self.target] for row in self.at(node)]


def lecturers_table(target):
    """Decimals, a text with many values and a long name. The target is "kind" (3 classes) or "price"."""
    frame = pd.DataFrame(
        {
            "floor area in square metres": [
                31.5,
                42.25,
                48,
                55.1,
                61.7,
                64,
                70.3,
                77.75,
                83,
                90.6,
                98.2,
                110,
                121.4,
            ],
            "town": list("abcdeabcdeabc"),
            "kind": list("pqprqprrqqprq"),
            "price": [99.5, 180.25, 131, 240.1, 175, 160.4, 255, 190.75, 310, 228, 205.5, 342, 270.3],
        }
    )
    return {"data": frame, "x": list(frame.columns[:2]), "y": target}
