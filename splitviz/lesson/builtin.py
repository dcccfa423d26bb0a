"""The built-in lessons, in the order a course takes them: `module:class` in `splitviz.scenes`."""

from importlib import import_module
from typing import TYPE_CHECKING

from splitviz.base.errors import InputError, suggest

if TYPE_CHECKING:
    from splitviz.lesson.scene import Scene

SCENES = {
    "1d": "one_d:OneD",
    "gini": "gini:Gini",
    "id3": "id3:PlayTennis",
    "grow": "grow:Grow",
    "surface": "surface:Surface",
    "predict": "predict:Predict",
    "missing": "missing:Missing",
    "importance": "importance:Importance",
    "criteria": "criteria:Criteria",
    "overfit": "overfit:Overfit",
    "prune": "prune:Prune",
    "limits": "limits:Limits",
    "forest": "forest:Forest",
    "permute": "permute:Permute",
    "adaboost": "adaboost:AdaBoost",
    "boost": "boost:Boost",
    "xgboost": "xgboost:XGBoost",
}


def scene_named(name: str) -> "type[Scene]":
    if name not in SCENES:
        raise InputError(f"There is no scene {name!r}. {suggest(name, SCENES)}")
    module, _, attribute = SCENES[name].partition(":")
    scene: type[Scene] = getattr(import_module(f"splitviz.scenes.{module}"), attribute)
    return scene
