"""A stored lecture may name a step, or give a point, that suits only the tree that splitviz 0.1.0 grew."""

from collections.abc import Callable
from contextlib import suppress

from splitviz.api import Clip
from splitviz.base.errors import InputError
from splitviz.lecture.file import Values
from splitviz.lesson.film import Film

_EARLIER = {"categories": "one-hot", "gaps": "drop"}
_REMARK = 'with categories = "one-hot" and gaps = "drop", since the clip suits only that tree'
_TIED_TO_A_TREE = {"only", "caption", "point"}


def on_a_tree_that_suits(
    scene: str, asked: Values, fit: Callable[[Values], tuple[Values, Film]]
) -> tuple[Values, Clip]:
    """The clip as written, and its options. If it is refused and suits the earlier tree, it gets that."""
    try:
        options, film = fit(asked)
        return options, Clip(scene, film)
    except InputError:
        if "data" in asked and asked.keys() & _TIED_TO_A_TREE and not asked.keys() & _EARLIER:
            with suppress(InputError):
                options, film = fit(asked | _EARLIER)
                return options, Clip(f"{scene} ({_REMARK})", film)
        raise
