"""Keep the user's matplotlib settings and ours apart."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib

_DRAWING = (
    "agg.",
    "figure.",
    "font.",
    "hatch.",
    "image.",
    "lines.",
    "markers.",
    "mathtext.",
    "patch.",
    "path.",
)
_SAVING = ("pdf.compression", "pdf.inheritcolor", "pdf.use14corefonts", "savefig.", "svg.", "text.")
_OURS: dict[Any, Any] = {
    **{
        key: matplotlib.rcParamsDefault[key]
        for key in matplotlib.rcParamsDefault
        if key.startswith(_DRAWING + _SAVING)
    },
    "text.hinting": "no_hinting",  # so that text has the same proportions at every size
    "svg.hashsalt": "splitviz",  # so that the same command writes the same file
}


@contextmanager
def own_settings() -> Iterator[None]:
    """Matplotlib's defaults for as long as we draw, and the user's again afterwards."""
    # Entered for every frame, so it swaps only what differs; rc_context would copy every setting.
    settings: Any = matplotlib.rcParams
    theirs = {key: value for key, ours in _OURS.items() if (value := settings[key]) != ours}
    try:
        settings.update({key: _OURS[key] for key in theirs})
        yield
    finally:
        settings.update(theirs)
