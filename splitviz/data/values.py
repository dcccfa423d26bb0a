"""One typed value, such as a student's cut, on a variable's own scale."""

import math
from datetime import datetime, timedelta

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_MAGNITUDE
from splitviz.data.dataset import Variable

EPOCH = datetime(1970, 1, 1)


def parse_value(variable: Variable, text: str) -> float:
    """A number, or for a date variable an ISO date as days since 1970."""
    text = text.strip()
    if variable.kind == "date":
        try:
            return days_since_1970(datetime.fromisoformat(text))
        except ValueError:
            raise InputError(f"{variable.name} needs a date such as 2024-03-31, not {text!r}.") from None
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = math.nan
    if not abs(value) <= MAX_MAGNITUDE:
        raise InputError(f"{variable.name} needs a number such as 2.5, not {text!r}.")
    return value


def days_since_1970(moment: datetime) -> float:
    """A moment with a time zone is read in UTC."""
    local = moment.replace(tzinfo=None) - EPOCH
    return (local - (moment.utcoffset() or timedelta())) / timedelta(days=1)
