"""The built-in lessons, in the order a course takes them."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from splitviz.base.errors import InputError, suggest

if TYPE_CHECKING:
    from splitviz.lesson.scene import Scene

_SPLIT, _TREE, _FAULTS = "Choosing a split", "Growing and reading a tree", "Where a tree goes wrong"
_FORESTS, _BOOSTING = "Forests", "Boosting"


class Listing(NamedTuple):
    """What help tells of a lesson without importing it, which would mean waiting for numpy."""

    place: str  # `module:class` in `splitviz.scenes`
    topic: str
    gist: str  # with its name, it fits one line of 80 columns


SCENES = {
    "1d": Listing("one_d:OneD", _SPLIT, "Sweep a threshold along one feature to find the best cut"),
    "gini": Listing("gini:Gini", _SPLIT, "Work out the impurity of a few cuts, term by term"),
    "id3": Listing("id3:PlayTennis", _TREE, "Grow by information gain, with a branch for each value"),
    "grow": Listing("grow:Grow", _TREE, "Grow a tree split by split, beside the regions it cuts"),
    "surface": Listing("surface:Surface", _TREE, "Raise a tree's prediction in 3-D, depth by depth"),
    "predict": Listing("predict:Predict", _TREE, "Follow one row down the tree to its prediction"),
    "missing": Listing("missing:Missing", _SPLIT, "Choose a side for the rows with a missing value"),
    "importance": Listing("importance:Importance", _TREE, "Credit each feature with the impurity it removes"),
    "criteria": Listing("criteria:Criteria", _SPLIT, "See where the measures of impurity disagree"),
    "overfit": Listing(
        "overfit:Overfit", _FAULTS, "Deepen a tree until it chases noise, then choose a depth"
    ),
    "prune": Listing("prune:Prune", _FAULTS, "Cut back the weakest links, and cross-validate"),
    "limits": Listing("limits:Limits", _FAULTS, "Greed is blind, cuts are square, and predictions end flat"),
    "forest": Listing("forest:Forest", _FORESTS, "Resample the rows, grow many trees, and average them"),
    "permute": Listing("permute:Permute", _FORESTS, "Rank the features by what shuffling each one costs"),
    "adaboost": Listing("adaboost:AdaBoost", _BOOSTING, "Reweight the mistakes, and let the stumps vote"),
    "boost": Listing("boost:Boost", _BOOSTING, "Gradient boosting: fit each tree to the residuals"),
    "xgboost": Listing("xgboost:XGBoost", _BOOSTING, "Gradients, hessians, lambda, gamma and bins"),
}
# Those that are `ByHand`.
WITH_A_WORKSHEET = ("1d", "gini", "id3", "grow", "predict", "prune", "adaboost", "boost")


def scene_named(name: str) -> "type[Scene]":
    if name not in SCENES:
        raise InputError(f"There is no scene {name!r}. {suggest(name, SCENES)}")
    module, _, attribute = SCENES[name].place.partition(":")
    scene: type[Scene] = getattr(import_module(f"splitviz.scenes.{module}"), attribute)
    return scene
