"""What each of a model's inputs says of one of our features, and so what its splits ask of that feature."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Mask


@dataclass(frozen=True)
class Comparison:
    """How a library holds a value against a threshold."""

    float32: bool
    strict: bool

    def rounded(self, values: Floats | float) -> Floats:
        return np.asarray(values, dtype=np.float32 if self.float32 else np.float64).astype(np.float64)

    def holds(self, values: Floats | float, thresholds: Floats | float) -> Mask:
        return self.rounded(values) < thresholds if self.strict else self.rounded(values) <= thresholds

    def count_left(self, rising: Floats, thresholds: Floats) -> Ints:
        return np.searchsorted(self.rounded(rising), thresholds, "left" if self.strict else "right")

    def before_rounding(self, thresholds: Floats) -> Floats:
        """Where the answer changes for a float64: midway from the last float32 to go left to the next."""
        if not self.float32:
            return thresholds
        near = thresholds.astype(np.float32)
        goes_left = near < thresholds if self.strict else near <= thresholds
        other = np.nextafter(near, np.where(goes_left, np.inf, -np.inf).astype(np.float32))
        return np.where(np.isinf(thresholds), thresholds, (near.astype(np.float64) + other) / 2)


class Asked(NamedTuple):
    """A split in our terms. If it `is_turned`, our yes is the model's right."""

    codes: Mask | None  # those that answer yes; None asks only whether the value is known
    gaps_left: bool
    is_turned: bool


@dataclass(frozen=True, eq=False)
class TextInput:
    feature: int
    values: Floats  # the input for each of the feature's labels, and last for a gap

    def by_threshold(self, threshold: float, gaps_left: bool, comparison: Comparison) -> Asked:
        return self._asked(comparison.holds(self.values, threshold), gaps_left)

    def by_codes(self, codes: Sequence[int], gaps_left: bool) -> Asked:
        return self._asked(np.isin(self.values, codes), gaps_left)

    def _asked(self, holds: Mask, gaps_left: bool) -> Asked:
        """Yes is the side with fewer values, so that "island_Biscoe > 0.5" reads "island = Biscoe"."""
        goes_left = np.where(np.isnan(self.values), gaps_left, holds)
        known, gap = goes_left[:-1], bool(goes_left[-1])
        if known.all() or not known.any():
            is_turned = not known.any()
            if gap != is_turned:  # nothing that these rows have takes the other side
                return Asked(np.ones_like(known), True, is_turned)
            return Asked(None, False, is_turned)
        # Between halves it is the last value's, so that "Sex_female" and "Sex_male" ask one question.
        is_turned = bool(2 * known.sum() > len(known) or (2 * known.sum() == len(known) and not known[-1]))
        return Asked(known != is_turned, gap != is_turned, is_turned)


@dataclass(frozen=True, eq=False)
class NumberInput:
    """`scale` × the feature + `offset`. With a scale of 0 it only marks the gaps."""

    feature: int
    scale: float
    offset: float
    gap: float  # the input for a gap, which an imputer makes a number
    values: Floats  # the feature in the rows supplied, and perhaps in some more
    inputs: Floats  # and what the pipeline made of each

    @property
    def is_rescaled(self) -> bool:
        return self.scale != 0 and (self.scale != 1 or self.offset != 0)

    def gaps_left(self, thresholds: Floats, own_way: Mask, comparison: Comparison) -> Mask:
        return own_way if np.isnan(self.gap) else comparison.holds(self.gap, thresholds)

    def in_table_units(self, thresholds: Floats, comparison: Comparison) -> Floats:
        """For float64 values. Lest rounding move a threshold past a row, it is held between the nearest."""
        undone = (comparison.before_rounding(thresholds) - self.offset) / self.scale
        is_known = ~np.isnan(self.values + self.inputs)
        values, first = np.unique(self.values[is_known], return_index=True)
        count = comparison.count_left(self.inputs[is_known][first], thresholds)
        around = np.concatenate([[-np.inf], values, [np.inf]])
        below, above = around[count], around[count + 1]
        if comparison.strict:
            held = np.clip(undone, np.nextafter(below, np.inf), above)
        else:
            held = np.clip(undone, below, np.nextafter(above, -np.inf))
        return np.where(np.isinf(thresholds), thresholds, held)


Input = NumberInput | TextInput
