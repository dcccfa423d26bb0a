"""The 14 days of Quinlan's "Induction of Decision Trees" (1986), as Mitchell (1997) names and orders them."""

import numpy as np

from splitviz.data.columns.column import Column
from splitviz.data.dataset import Variable
from splitviz.text.messages import message_in

_TABLE = """\
outlook  temperature humidity wind   play
sunny    hot         high     weak   no
sunny    hot         high     strong no
overcast hot         high     weak   yes
rain     mild        high     weak   yes
rain     cool        normal   weak   yes
rain     cool        normal   strong no
overcast cool        normal   strong yes
sunny    mild        high     weak   no
sunny    cool        normal   weak   yes
rain     mild        normal   weak   yes
sunny    mild        normal   strong yes
overcast mild        high     strong yes
overcast hot         normal   weak   yes
rain     mild        high     strong no
"""
# Each column's values are sorted as the table spells them, so that no order depends on the language.
_VALUES = {
    message_in("column: the weather", "outlook"): (
        message_in("value of outlook", "overcast"),
        message_in("value of outlook", "rain"),
        message_in("value of outlook", "sunny"),
    ),
    message_in("column", "temperature"): (
        message_in("value of temperature", "cool"),
        message_in("value of temperature", "hot"),
        message_in("value of temperature", "mild"),
    ),
    message_in("column", "humidity"): (
        message_in("value of humidity", "high"),
        message_in("value of humidity", "normal"),
    ),
    message_in("column", "wind"): (
        message_in("value of wind", "strong"),
        message_in("value of wind", "weak"),
    ),
    message_in("column: whether tennis is played", "play"): (
        message_in("value of play", "no"),
        message_in("value of play", "yes"),
    ),
}


def tennis() -> list[Column]:
    columns = []
    written = zip(*(line.split() for line in _TABLE.splitlines()), strict=True)
    for (name, *cells), (label, labels) in zip(written, _VALUES.items(), strict=True):
        values = np.array([labels.index(cell) for cell in cells], dtype=np.float64)
        columns.append(Column(Variable(name, label), values, labels))
    return columns
