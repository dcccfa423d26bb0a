"""The worksheet of id3, solved from its printed text."""

import re

import id3_by_hand
import pandas as pd
import pytest
from printed_tree import is_rounded, lecturers_table, named, records
from sheet_support import facts, printed

from splitviz.base.errors import InputError

_THREE_CLASSES = pd.DataFrame(
    {
        "a": list("uuuvvvwwwuvw"),
        "same as a": list("uuuvvvwwwuvw"),
        "b": list("ststststtsts"),
        "y": list("pqpqrrrprqqp"),
    }
)


def _solve(sheet):
    *features, target = sheet.table.header[1:]
    rows = [{name: row[name] for name in features} | {"y": row[target]} for row in records(sheet.table)]
    method = sheet.briefing[-1]
    depth, classes = int(re.search(r"at depth (\d)", method)[1]), re.search(r"this list: (.+)\.", method)[1]
    root = id3_by_hand.Node(rows, "ratio" if "highest gain ratio" in method else "gain", depth)
    entropy, gain, winner, tree, *new_row, trap = sheet.exercises

    assert is_rounded(entropy.answer, id3_by_hand.mix(rows))
    assert is_rounded(gain.answer, root.asks[gain.form.header[0]].gain)
    assert winner.answer == root.leaders[0].name
    assert is_rounded(trap.answer, id3_by_hand.Ask("#", [[row] for row in rows], True).gain)

    def rules(node, way):
        if not node.children:
            yield frozenset(way), max(classes.split(", "), key=[row["y"] for row in node.rows].count)
        for child in node.children:
            name = node.leaders[0].name
            yield from rules(child, [*way, f"{name} = {child.rows[0][name]}"])

    def conditions(text):
        return frozenset(re.split(", | and ", text))

    expected = dict(rules(root, []))
    assert {conditions(way): label for way, label in named(tree.answer).items()} == expected
    for exercise in new_row:
        values = conditions(re.search(r"with (.+)\?", exercise.prompt)[1])
        assert [exercise.answer] == [label for way, label in expected.items() if way <= values]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"seed": 1, "samples": 6},
        {"seed": 2, "samples": 14, "score": "gain-ratio"},
        {"seed": 3, "max_depth": 1},
    ],
)
def test_a_generated_sheet_gives_the_printed_answers(options):
    _solve(printed("id3", **options))


@pytest.mark.parametrize("options", [{"data": "tennis"}, {"data": _THREE_CLASSES, "y": "y"}])
def test_a_lecturers_table_gives_the_printed_answers(options):
    _solve(printed("id3", **options))


def test_no_seed_has_a_tie_and_every_feature_wins_for_some():
    winners = set()
    for seed in range(12):
        sheet = facts("id3", seed=seed)["sheets"][0]
        names = ["sky", "traffic", "bag", "y"]
        root = id3_by_hand.Node(
            [dict(zip(names, row[1:], strict=True)) for row in sheet["table"]["rows"]], "gain", 2
        )
        assert all(len(node.leaders) == node.is_mixed for node in root.nodes)
        assert sheet["exercises"][2]["answer"]["text"] == root.leaders[0].name
        winners.add(root.leaders[0].name)
    assert len(winners) == 3


def test_a_column_of_numbers_is_refused_with_the_mend():
    with pytest.raises(InputError, match=r"only text columns.*--drop"):
        facts("id3", **lecturers_table("kind"))
