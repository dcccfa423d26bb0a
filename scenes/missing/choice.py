"""Which of a table's features the lesson is about."""

from dataclasses import replace

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Growth
from splitviz.engine.columns import Columns

ENOUGH_ROWS = 5  # with a gap, and without one, for the two kinds to be compared


def taught_feature(table: Dataset, growth: Growth) -> int:
    """One with gaps. If there is none, the one that a tree asks about first."""
    features = range(len(table.features))
    if not table.gaps.any():
        choice = growth.choose(Columns(table.x, np.arange(len(table)), features, table.y))
        return choice.question.feature if choice else 0

    def merit(feature: int) -> tuple[bool, bool, bool, int]:
        rarer_kind = int(min(table.gaps[feature], len(table) - table.gaps[feature]))
        can_split = len(growth.search(table.column(feature))) > 0
        is_number = table.features[feature].kind != "category"
        return can_split, rarer_kind >= ENOUGH_ROWS, is_number, rarer_kind

    return max((feature for feature in features if table.gaps[feature]), key=merit)


def narrowed(table: Dataset, feature: int) -> Dataset:
    """The same rows, with the other features set aside."""
    others = [each for place, each in enumerate(table.features) if place != feature]
    return replace(
        table,
        x=table.x[:, [feature]],
        features=(table.features[feature],),
        set_aside=(*table.set_aside, *others),
    )
