"""Animations of how a decision tree learns. Start with `splitviz.clip("1d").save("split.mp4")`."""

from importlib import import_module
from typing import TYPE_CHECKING

from splitviz.base.errors import InputError, SplitvizError
from splitviz.base.version import VERSION

if TYPE_CHECKING:
    from splitviz.api import Clip, clip
    from splitviz.data.request import Needs
    from splitviz.engine import scan_splits
    from splitviz.lesson.options import Option
    from splitviz.lesson.scene import Painter, Scene
    from splitviz.lesson.table_scenes import DataScene, SplitScene, TreeScene
    from splitviz.panels.bars import Bar, stacked_bars
    from splitviz.panels.scatter import Scatter
    from splitviz.stage.geometry import Box
    from splitviz.stage.pen import Page, Pen
    from splitviz.story import Moment, Step, lerp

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
    "Scatter",
    "Scene",
    "SplitScene",
    "SplitvizError",
    "Step",
    "TreeScene",
    "clip",
    "lerp",
    "scan_splits",
    "stacked_bars",
]
_EXPORTS = {
    "api": ("Clip", "clip"),
    "data.request": ("Needs",),
    "engine": ("scan_splits",),
    "lesson.options": ("Option",),
    "panels.bars": ("Bar", "stacked_bars"),
    "panels.scatter": ("Scatter",),
    "lesson.scene": ("Painter", "Scene"),
    "stage.geometry": ("Box",),
    "stage.pen": ("Page", "Pen"),
    "story": ("Moment", "Step", "lerp"),
    "lesson.table_scenes": ("DataScene", "SplitScene", "TreeScene"),
}


def __getattr__(name: str) -> object:
    # On first use, so that `splitviz --help` does not wait for numpy.
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f"splitviz.{module}"), name)
    raise AttributeError(f"module 'splitviz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
