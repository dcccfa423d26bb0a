"""Animations of how a decision tree learns. Start with `splitviz.clip("1d").save("split.mp4")`."""

from importlib import import_module
from typing import TYPE_CHECKING

from splitviz.base.errors import InputError, SplitvizError
from splitviz.base.version import VERSION

if TYPE_CHECKING:
    from splitviz.api import Clip, clip
    from splitviz.data.request import Needs
    from splitviz.engine import scan_splits
    from splitviz.lesson.data_scene import DataScene
    from splitviz.lesson.model_scenes import ReplayScene
    from splitviz.lesson.options import Option
    from splitviz.lesson.scene import Painter, Scene
    from splitviz.lesson.split_scene import SplitScene
    from splitviz.lesson.tree_scenes import TreeScene
    from splitviz.panels.cards.bars import Bar, stacked_bars
    from splitviz.panels.plots.scatter import Scatter
    from splitviz.panels.trees.diagram import TreeDiagram
    from splitviz.panels.trees.region_map import RegionMap
    from splitviz.panels.trees.skeleton import to_depth
    from splitviz.sheets.api import Worksheet, worksheet
    from splitviz.stage.geometry import Box
    from splitviz.stage.pen import Page, Pen
    from splitviz.story import Moment, Step, lerp, moving

__version__ = VERSION
__all__ = [
    "Bar",
    "Box",
    "Clip",
    "DataScene",
    "InputError",
    "Moment",
    "Needs",
    "Option",
    "Page",
    "Painter",
    "Pen",
    "RegionMap",
    "ReplayScene",
    "Scatter",
    "Scene",
    "SplitScene",
    "SplitvizError",
    "Step",
    "TreeDiagram",
    "TreeScene",
    "Worksheet",
    "clip",
    "lerp",
    "moving",
    "scan_splits",
    "stacked_bars",
    "to_depth",
    "worksheet",
]
_EXPORTS = {
    "api": ("Clip", "clip"),
    "sheets.api": ("Worksheet", "worksheet"),
    "data.request": ("Needs",),
    "engine": ("scan_splits",),
    "lesson.options": ("Option",),
    "panels.cards.bars": ("Bar", "stacked_bars"),
    "panels.plots.scatter": ("Scatter",),
    "lesson.scene": ("Painter", "Scene"),
    "panels.trees.diagram": ("TreeDiagram",),
    "panels.trees.region_map": ("RegionMap",),
    "panels.trees.skeleton": ("to_depth",),
    "stage.geometry": ("Box",),
    "stage.pen": ("Page", "Pen"),
    "story": ("Moment", "Step", "lerp", "moving"),
    "lesson.data_scene": ("DataScene",),
    "lesson.split_scene": ("SplitScene",),
    "lesson.model_scenes": ("ReplayScene",),
    "lesson.tree_scenes": ("TreeScene",),
}


def __getattr__(name: str) -> object:
    # On first use, so that `splitviz --help` does not wait for numpy.
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f"splitviz.{module}"), name)
    raise AttributeError(f"module 'splitviz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
