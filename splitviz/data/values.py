"""One typed value, such as a student's cut, on a variable's own scale."""

import math
from datetime import datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_MAGNITUDE
from splitviz.data.dataset import Variable
from splitviz.text.dates import days


def parse_value(variable: Variable, text: str) -> float:
    """A number, or for a date variable an ISO date as days since 1970."""
    text = text.strip()
    if variable.kind == "date":
        try:
            return float(days(_in_utc(datetime.fromisoformat(text))))
        except ValueError:
            raise InputError(f"{variable.name} needs a date such as 2024-03-31, not {text!r}.") from None
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = math.nan
    if not abs(value) <= MAX_MAGNITUDE:
        raise InputError(f"{variable.name} needs a number such as 2.5, not {text!r}.")
    return value


def _in_utc(moment: datetime) -> NDArray[np.datetime64]:
    offset = np.timedelta64(moment.utcoffset() or timedelta())
    return np.asarray(np.datetime64(moment.replace(tzinfo=None)) - offset)
