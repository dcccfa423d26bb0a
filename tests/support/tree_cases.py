"""Cases for the lessons about one whole tree: grown with any options, or fitted by scikit-learn."""

from functools import cached_property

import by_hand
import numpy as np
import pandas as pd
from claims import NAMES, Case, any_criterion, pick
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor


def tree_options(random, y, depths):
    return {
        "criterion": any_criterion(random, y),
        "max_depth": pick(random, *depths),
        "min_samples_leaf": pick(random, 1, 1, 1, 3),
        "min_samples_split": pick(random, 2, 2, 7),
    }


class Replayed(Case):
    """A model of every second row, shown beside them all. Its `tree` has only its training rows."""

    def __init__(self, scene, x, y, depth):
        kind = DecisionTreeClassifier if by_hand.has_classes(y) else DecisionTreeRegressor
        self.frame = pd.DataFrame(x, columns=NAMES[: x.shape[1]])
        self.model = kind(max_depth=depth, random_state=0).fit(self.frame[::2], y[::2])
        super().__init__(scene, x, y, model=self.model)

    @cached_property
    def tree(self):
        fitted = self.model.tree_

        def node(at, x, y, depth):
            if fitted.children_left[at] < 0:
                return by_hand.Node(x, y, self.criterion, depth)
            feature, threshold = fitted.feature[at], fitted.threshold[at]
            column = self.x[:, feature]  # the model compares in single precision
            threshold = column[column.astype(np.float32) <= threshold].max()
            left = x[:, feature] <= threshold
            cut = by_hand.Cut(feature, threshold, left, np.nan)
            sides = (fitted.children_left[at], left), (fitted.children_right[at], ~left)
            children = tuple(node(child, x[side], y[side], depth + 1) for child, side in sides)
            return by_hand.Node(x, y, self.criterion, depth, cut, children=children)

        return node(0, self.x[::2], self.y[::2], 0)
