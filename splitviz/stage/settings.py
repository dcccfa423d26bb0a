"""Keep the user's matplotlib settings and ours apart."""

from contextlib import AbstractContextManager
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
_SAVING = ("pdf.", "savefig.", "svg.", "text.")
_OURS: dict[Any, Any] = {
    **{
        key: matplotlib.rcParamsDefault[key]
        for key in matplotlib.rcParamsDefault
        if key.startswith(_DRAWING + _SAVING)
    },
    "text.hinting": "no_hinting",  # so that text has the same proportions at every size
    "pdf.fonttype": 42,
    "svg.hashsalt": "splitviz",  # so that the same command writes the same file
}


def own_settings() -> AbstractContextManager[None]:
    """Matplotlib's defaults for as long as we draw, and the user's again afterwards."""
    return matplotlib.rc_context(
        {key: value for key, value in _OURS.items() if matplotlib.rcParams[key] != value}
    )
