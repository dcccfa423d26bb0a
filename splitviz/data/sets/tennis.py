"""The 14 days of Quinlan's "Induction of Decision Trees" (1986), as Mitchell (1997) names and orders them."""

import numpy as np

from splitviz.data.columns.column import Column
from splitviz.data.dataset import Variable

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


def tennis() -> list[Column]:
    columns = []
    for name, *cells in zip(*(line.split() for line in _TABLE.splitlines()), strict=True):
        labels = tuple(sorted(set(cells)))
        values = np.array([labels.index(cell) for cell in cells], dtype=np.float64)
        columns.append(Column(Variable(name, name), values, labels))
    return columns
