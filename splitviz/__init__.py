"""Animations of how a decision tree learns. Start with `splitviz.clip("1d").save("split.mp4")`."""

from importlib import import_module
from typing import TYPE_CHECKING

from splitviz.errors import InputError, SplitvizError
from splitviz.version import VERSION

if TYPE_CHECKING:
    from splitviz.api import Clip, clip
    from splitviz.engine import scan_splits

__version__ = VERSION
__all__ = ["Clip", "InputError", "SplitvizError", "clip", "scan_splits"]
_HOMES = {"Clip": "api", "clip": "api", "scan_splits": "engine"}


def __getattr__(name: str) -> object:
    # On first use, so that `splitviz --help` does not wait for numpy.
    if name not in _HOMES:
        raise AttributeError(f"module 'splitviz' has no attribute {name!r}")
    return getattr(import_module(f"splitviz.{_HOMES[name]}"), name)
