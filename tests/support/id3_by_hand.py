"""ID3 by brute force, sharing no code with the engine. A row is a dict with a class "y"; a gap is None."""

from collections import Counter
from dataclasses import dataclass
from math import log2

import numpy as np
import pandas as pd

CLOSE = 1e-11


def entropy(sizes):
    sizes = list(sizes)
    return -sum(size / sum(sizes) * log2(size / sum(sizes)) for size in sizes)


def mix(rows):
    return entropy(Counter(row["y"] for row in rows).values())


@dataclass
class Ask:
    name: str
    groups: list
    is_text: bool

    @property
    def gain(self):
        rows = [row for group in self.groups for row in group]
        return mix(rows) - sum(len(group) / len(rows) * mix(group) for group in self.groups)

    @property
    def ratio(self):
        return self.gain / entropy(map(len, self.groups))

    @property
    def pure_groups(self):
        return sum(mix(group) == 0 for group in self.groups)


def highest(asks, score):
    most = max(getattr(ask, score) for ask in asks)
    return [ask for ask in asks if getattr(ask, score) > most - CLOSE]


def ask_about(rows, name):
    values = {row[name] for row in rows}
    if len(values) == 1:
        return None
    if any(isinstance(value, str) for value in values):
        return Ask(name, [[row for row in rows if row[name] == value] for value in values], True)
    gaps, known, cuts = [row for row in rows if row[name] is None], sorted(values - {None}), []
    for value in known:
        low = [row for row in rows if row[name] is not None and row[name] <= value]
        high = [row for row in rows if row[name] is not None and row[name] > value]
        cuts += [[low, high + gaps], [low + gaps, high]]
    return highest([Ask(name, groups, False) for groups in cuts if all(groups)], "gain")[0]


class Node:
    def __init__(self, rows, score, levels):
        self.rows, self.is_mixed = rows, mix(rows) > 0
        asks = (ask_about(rows, name) for name in rows[0] if name != "y")
        self.asks = {ask.name: ask for ask in asks if ask}
        self.leaders = highest(self.asks.values(), score) if self.asks and self.is_mixed and levels else []
        groups = self.leaders[0].groups if self.leaders else []
        self.children = [Node(group, score, levels - 1) for group in groups]

    @property
    def depth(self):
        return max((child.depth + 1 for child in self.children), default=0)

    @property
    def nodes(self):
        return [self, *(node for child in self.children for node in child.nodes)]

    @property
    def leaves(self):
        return [node for node in self.nodes if not node.children]


def holds(condition, row):
    """Whether a printed condition is true of a row."""
    name, sign, value = condition.split()[:3]
    cell = row[name]
    if cell is None:
        return condition.endswith(("missing", "missing)"))
    if sign in ("=", "is"):
        return value == (cell if sign == "=" else "known")
    threshold = float(value.replace("−", "-"))
    return cell <= threshold if sign == "≤" else cell > threshold


def seeded(seed):
    """Rows of texts and numbers, some with gaps. Few rows and few values make for ties."""
    random = np.random.RandomState(seed)
    count, columns = random.choice([2, 4, 6, 9, 14, 40]), {}
    for name in "abcde"[: random.randint(1, 6)]:
        codes = random.randint(random.choice([2, 2, 3, 6]), size=count).tolist()
        cells = [f"v{code}" for code in codes] if random.rand() < 0.7 else [code + 0.5 for code in codes]
        share = random.choice([0, 0, 0.3]) if columns else 0  # a row needs one feature to stay in
        columns[name] = [None if row and random.rand() < share else cell for row, cell in enumerate(cells)]
    columns["y"] = random.choice(["p", "q", "r"][: random.randint(2, 4)], count).tolist()
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def table_of(rows):
    """As the options of a clip."""
    return {"data": pd.DataFrame(rows), "x": [name for name in rows[0] if name != "y"], "y": "y"}
