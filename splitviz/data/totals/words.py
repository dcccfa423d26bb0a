"""The words that label a row as a total, a mean or the like."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from splitviz.engine.arrays import Floats

Statistic = Callable[[Floats], Any]

_TOTAL = (
    r"((grand|sub|overall|zwischen|gesamt|sous)[- ]?)?(totals?|sum|summe|gesamt|insgesamt|totaa?le?|somme"
    r"|suma|итого|всего|[合小総]?計|[合小总]计|[합소]계)"
)
_TOTAL_OF_A_PART = "(sub)?total .*|.* (sub)?total"
_MEAN = "average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|gemiddelde|среднее|平均"
_STATISTICS: dict[str, Statistic] = {
    f"{_TOTAL}|{_TOTAL_OF_A_PART}|all|overall": np.sum,
    f"{_MEAN}|({_MEAN}) .*|.* ({_MEAN})": np.mean,
    "median": np.median,
    "min|minimum|lowest": np.min,
    "max|maximum|highest": np.max,
    "count": len,
    "sd|std|stdev": lambda values: np.std(values, ddof=1) if len(values) > 1 else np.nan,
}
# Quick to search a long column for.
SUBTOTAL_STEMS = re.compile("otal|OTAL|Sum|SUM|summe|esamt|того|計|计|계")


def statistic_named(label: str) -> Statistic | None:
    return next((statistic for words, statistic in _STATISTICS.items() if _says(words, label)), None)


def says_total(label: str) -> bool:
    """Total and nothing more, unlike `Total Recall`."""
    return _says(_TOTAL, label)


def says_subtotal(label: str) -> bool:
    return _says(f"{_TOTAL}|{_TOTAL_OF_A_PART}", label) and not is_also_a_name(label)


def says_mean(label: str) -> bool:
    return _says(f"{_MEAN}|median", label)


def is_also_a_name(label: str) -> bool:
    return label.casefold() in ("max", "min", "suma")


def _says(words: str, label: str) -> bool:
    return bool(re.fullmatch(rf"({words})( ?[:.]| \(.*\))?", label, re.I))
