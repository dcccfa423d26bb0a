"""ID3's choices, on tables small enough to check by eye."""

import numpy as np
import pytest

from splitviz.engine import Rows, grow
from splitviz.engine.criteria import Entropy
from splitviz.engine.id3 import Id3

GAP = np.nan


def grown(columns, y, **options):
    x = np.array(columns, dtype=float).T
    values = {feature: range(9) for feature in range(len(columns))}
    return grow(x, np.array(y), Id3(Entropy(2), values=values, **options))


def test_xor_is_learnt_although_no_first_question_gains():
    tree = grown([[0, 0, 1, 1], [0, 1, 0, 1]], [0, 1, 1, 0])
    assert (tree.root.split.feature, tree.root.split.tied) == (0, True)
    assert [leaf.group.impurity for leaf in tree.leaves] == [0, 0, 0, 0]


def test_gaps_have_the_last_branch_and_an_unseen_value_takes_the_largest():
    tree = grown([[0, 3, 3, 5, GAP]], [0, 1, 1, 0, 0])
    assert [child.group.n for child in tree.children(tree.root)] == [1, 2, 1, 1]
    assert tree.root.split.question.answers(np.array([5, GAP, 7])).tolist() == [2, 3, 1]


def test_a_gap_that_no_row_had_takes_the_largest_branch():
    assert grown([[0, 3, 3]], [0, 1, 1]).predict(np.array([[GAP]])).tolist() == [1]


def test_gain_ratio_wins_even_with_a_gain_below_the_average():
    columns, y = [[0, 1, 2, 3, 4, 5, 6, 7], [0, 0, 0, 1, 1, 1, 1, 1]], [0, 0, 0, 0, 1, 1, 1, 1]
    assert grown(columns, y).root.split.feature == 0
    assert grown(columns, y, by_ratio=True).root.split.feature == 1


def test_a_weight_counts_as_so_many_rows():
    x, y, weights = np.array([0.0, 0, 1, 2]), np.array([0, 1, 1, 0]), np.array([3, 1, 2, 1])
    growth = Id3(Entropy(2), values={0: range(3)})
    weighted, repeated = growth.offers(
        [Rows(0, x, y, weights.astype(float)), Rows(0, x.repeat(weights), y.repeat(weights))]
    )
    assert (weighted.gain, weighted.gain_ratio) == pytest.approx((repeated.gain, repeated.gain_ratio))
