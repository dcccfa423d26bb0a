"""How the table is arranged at each step."""

from collections.abc import Sequence

import numpy as np

from splitviz.engine.arrays import Ints

from .columns import Columns
from .lesson import Lesson
from .schedule import Phase, Round, Turn
from .table_view import Arrangement

Plan = list[tuple[Phase, Arrangement]]
SORTING = Phase("entropy", 0, 0.2)


def first_rows(wide: Columns, narrow: Columns, count: int) -> Plan:
    """A long table only makes room, before its counts take over."""
    rows = [np.arange(count)]
    return [(Phase("table"), Arrangement(wide, rows)), (SORTING, Arrangement(narrow, rows))]


def all_rows(lesson: Lesson, rounds: Sequence[Round], trap: Turn, wide: Columns, narrow: Columns) -> Plan:
    """The rows stay grouped by the tree so far, while one node's regroup under each feature tried."""
    tree, y, rows = lesson.tree, lesson.dataset.y, lesson.root.rows
    columns = {column.feature: column for column in narrow.shown}

    def by_class(groups: Sequence[Ints]) -> list[Ints]:
        return [group[np.argsort(y[group], kind="stable")] for group in groups]

    plan = [
        (Phase("table"), Arrangement(wide, [rows])),
        (SORTING, Arrangement(narrow, by_class([rows]), focus=narrow.shown[-1])),
    ]
    split: set[int] = set()
    for contest, trials, _, _ in rounds:
        leaves = tree.keeping(lambda node: node.id in split).leaves
        for _, offer, turn in trials:
            groups: list[Ints] = []
            for leaf in leaves:
                groups += (
                    lesson.groups(contest, offer) if leaf.id == contest.node.id else [lesson.rows[leaf.id]]
                )
            plan.append(
                (turn.regroup, Arrangement(narrow, by_class(groups), contest.rows, columns[offer.feature]))
            )
        split.add(contest.node.id)
    plan.append(
        (Phase("tree"), Arrangement(narrow, by_class([lesson.rows[leaf.id] for leaf in tree.leaves])))
    )
    plan.append((trap.regroup, Arrangement(narrow, list(rows[:, None]), focus=narrow.shown[0])))
    return plan
