"""Names for the arrays that pass between the layers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
Targets = NDArray[Any]  # numbers to predict, or class numbers counted from 0
Weights = Floats | None  # how much each row counts, above 0; None where each counts one
