"""The sweep of `scan.py` with XGBoost's score: the gain of every cut of one column."""

from functools import cached_property

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Mask
from splitviz.engine.questions import Subset, Threshold, YesOrNo, is_known
from splitviz.engine.scan import TIE, halfway
from splitviz.engine.second_order import Derivatives, Sums, gains


class GainScan:
    """Cut k has `values[: k + 1]` on its left. If there are gaps, the last cut leaves them alone."""

    def __init__(
        self, feature: int, column: Floats, rows: Ints, slopes: Derivatives, reg_lambda: float, is_text: bool
    ) -> None:
        """`column` and `slopes` are of the whole table, and `rows` are those at the node."""
        self.feature, self.is_text = feature, is_text
        self._column_has_gaps = bool(np.isnan(column).any())
        is_gap = np.isnan(column[rows])
        known, self.has_gaps = rows[~is_gap], bool(is_gap.any())
        self.whole, self._gaps = slopes.take(rows).sums, slopes.take(rows[is_gap]).sums
        self.noise = TIE * float((slopes.g[rows] ** 2 / slopes.h[rows]).sum())  # gains this close are a tie

        # 1. Sum g and h for each value.
        values, places, counts = np.unique(column[known], return_inverse=True, return_counts=True)
        g, h = (np.bincount(places, each[known], len(values)) for each in slopes)

        # 2. Line the values up. Text has no order, but its best subset is a cut in the order of G/H.
        order = np.argsort(g / h, kind="stable") if is_text else np.arange(len(values))
        self.values: Floats = values[order]
        self.counts: Ints = counts[order]

        # 3. A running sum gives the left side of every cut.
        cuts = len(values) if self.has_gaps else len(values) - 1
        self._left_g, self._left_h = g[order].cumsum()[:cuts], h[order].cumsum()[:cuts]

        # 4. Score each with the gaps on the right, and with them on the left unless that empties the right.
        self._with_gaps_right = gains(self._left_g, self._left_h, self.whole, reg_lambda)
        self._with_gaps_left, inner = np.full(cuts, -np.inf), slice(len(values) - 1)
        self._with_gaps_left[inner] = gains(
            self._left_g[inner] + self._gaps.g, self._left_h[inner] + self._gaps.h, self.whole, reg_lambda
        )
        self.gains: Floats = np.maximum(self._with_gaps_right, self._with_gaps_left)
        self.gains[np.abs(self.gains) <= self.noise] = 0.0

    def __len__(self) -> int:
        return len(self.gains)

    def _near_the_top(self, some: Floats) -> Ints:
        return np.flatnonzero(some >= self.gains.max() - self.noise)

    @cached_property
    def gaps_left(self) -> Mask:
        """Where gaps go at each cut. As in the library, a column that has none would send one left."""
        if not self._column_has_gaps:
            return np.ones(len(self), dtype=np.bool_)
        return self._with_gaps_left > self._with_gaps_right + self.noise

    @cached_property
    def best(self) -> int:
        """In a tie, the first that the library meets: upward with any gaps on the right, then downward."""
        upward = self._near_the_top(self._with_gaps_right)
        if self._column_has_gaps and len(upward):
            return int(upward[0])
        return int(self._near_the_top(self.gains)[-1])

    @property
    def best_gain(self) -> float:
        return float(self.gains[self.best])

    @property
    def tied(self) -> bool:
        return len(self._near_the_top(self.gains)) > 1

    def sides(self, cut: int) -> tuple[Sums, Sums]:
        left = Sums(float(self._left_g[cut]), float(self._left_h[cut]))
        if self.gaps_left[cut]:
            left += self._gaps
        return left, self.whole - left

    def question(self, cut: int) -> YesOrNo:
        gaps_left = bool(self.gaps_left[cut])
        if cut == len(self.values) - 1:
            return is_known(self.feature)
        if self.is_text:
            codes = sorted(map(int, self.values[: cut + 1]))
            return Subset(self.feature, tuple(codes), gaps_left=gaps_left)
        threshold = halfway(self.values[cut], self.values[cut + 1])
        return Threshold(self.feature, float(threshold), gaps_left=gaps_left)

    def between_bins(self, bins: int) -> Ints:
        """The cuts that are left when the values go into at most so many bins, as equal in rows as can be.

        A value is never parted between two bins, and the gaps stay apart from all of them.
        """
        if len(self.values) <= bins:
            return np.arange(len(self))
        rows_left = self.counts.cumsum()
        quantiles = rows_left[-1] * np.arange(1, bins) / bins
        halfway = (rows_left[:-2] + rows_left[1:-1]) / 2  # from one cut to the next
        nearest = np.unique(np.searchsorted(halfway, quantiles))
        return np.append(nearest, len(self) - 1) if self.has_gaps else nearest
