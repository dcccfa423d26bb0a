"""The search of a text column: ways to part its values in two. A gap counts as one more value."""

from enum import Enum, auto
from functools import cache

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Mask
from splitviz.engine.criteria import Criterion
from splitviz.engine.questions import Subset, YesOrNo, is_known
from splitviz.engine.scan import no_worse
from splitviz.engine.search import Rows, Search

MOST_TRIED_IN_FULL = 12  # values; they can be parted in 2,047 ways


class Method(Enum):
    SORTED = auto()  # each cut between the values in order of their mean or share, among which is the best
    EVERY_SUBSET = auto()
    SORTED_AS_A_GUESS = auto()  # by median, or by each class's share in turn; this may miss the best
    ONE_AT_A_TIME = auto()


class SubsetSearch(Search):
    def __init__(
        self, rows: Rows, criterion: Criterion, min_samples_leaf: int, n_values: int, one_at_a_time: bool
    ) -> None:
        """The column has `n_values`, though these rows may not have them all."""
        super().__init__(rows, criterion)
        self._gap, self._min_samples_leaf = n_values, min_samples_leaf
        codes = np.where(np.isnan(rows.x), self._gap, rows.x).astype(np.intp)
        counts = np.bincount(codes, minlength=n_values + 1)
        self._codes: Ints = np.flatnonzero(counts)  # of the values here, which are numbered in this order
        self._values, self._counts = (np.cumsum(counts > 0) - 1)[codes], counts[self._codes]
        self._has_gaps = bool(counts[self._gap])
        self._known = len(self._codes) - self._has_gaps

        self.method, self.pools, self.scores = self._search(one_at_a_time)

    def keys(self) -> Floats:
        return self.criterion.sorting_keys(self.rows.y, self.rows.weights, self._values)

    def _search(self, one_at_a_time: bool) -> tuple[Method, Mask, Floats]:
        if one_at_a_time:
            return Method.ONE_AT_A_TIME, *self._allowed(_single_values(self._known, self._has_gaps))
        if self.criterion.sorting_is_enough:
            prefixes = _prefixes(self.keys())
            pools, scores = self._allowed(prefixes)
            # Where a least leaf size bars the best prefix, the next best subset need not be a prefix.
            is_any_barred = len(pools) < len(prefixes)
            if not is_any_barred or no_worse(scores.min(initial=np.inf), self._scores(prefixes).min()):
                return Method.SORTED, pools, scores
        if self._known <= MOST_TRIED_IN_FULL:
            return Method.EVERY_SUBSET, *self._allowed(_every_subset(len(self._codes)))
        return Method.SORTED_AS_A_GUESS, *self._allowed(_prefixes(self.keys()))

    def _allowed(self, pools: Mask) -> tuple[Mask, Floats]:
        """Those that leave enough rows on each side, and their scores."""
        n_left = pools @ self._counts
        pools = pools[np.minimum(n_left, len(self.rows.y) - n_left) >= self._min_samples_leaf]
        return pools, self._scores(pools) if len(pools) else np.empty(0)

    def _scores(self, pools: Mask) -> Floats:
        _, _, y, weights = self.rows
        totals = self.criterion.pooled_total(y, weights, self._values, np.concatenate([pools, ~pools]))
        return (totals[: len(pools)] + totals[len(pools) :]) / (len(y) if weights is None else weights.sum())

    def best_order(self) -> tuple[int, ...]:
        """The values' codes, sorted if that puts the best subset first, or else with it moved in front."""
        orders = list(np.argsort(self.keys(), axis=1, kind="stable"))
        if len(self) == 0:
            return tuple(self._codes[orders[0]].tolist())
        best = self.pools[self.best]
        for order in orders:
            is_a_prefix = np.count_nonzero(np.diff(best[order])) == 1
            if is_a_prefix and self.method is not Method.ONE_AT_A_TIME:
                return tuple(self._codes[order].tolist())
        best_first = sorted(orders[0], key=lambda value: not best[value])
        return tuple(self._codes[best_first].tolist())

    def question(self, index: int) -> YesOrNo:
        pool = self.pools[index]
        known = pool[: self._known]
        if known.all() or not known.any():
            return is_known(self.rows.feature)
        left = pool if self._is_named(pool) else ~pool
        gaps_left = left[-1] if self._has_gaps else self._counts[left].sum() > self._counts[~left].sum()
        named = self._codes[left & (self._codes != self._gap)]
        return Subset(self.rows.feature, tuple(named.tolist()), gaps_left=bool(gaps_left))

    def _is_named(self, pool: Mask) -> bool:
        """Whether the question lists this side's values, and not the other's: as a rule, the shorter list."""
        if self.method is Method.ONE_AT_A_TIME:
            return True
        if self._known < self._gap:  # a value that these rows lack answers no, and so joins the larger side
            return bool(self._counts[pool].sum() <= self._counts[~pool].sum())
        return bool(2 * pool[: self._known].sum() <= self._known)


def _prefixes(keys: Floats) -> Mask:
    """For each row of keys: the first value in its order, the first two, and so on."""
    count = keys.shape[1]
    ranks = np.argsort(np.argsort(keys, axis=1, kind="stable"), axis=1)
    pools = (ranks[:, None, :] < np.arange(1, count)[:, None]).reshape(-1, count)
    if len(keys) == 1:
        return pools
    # Two orders can part the values alike, which would pass for a tie.
    _, firsts = np.unique(pools == pools[:, :1], axis=0, return_index=True)
    return pools[np.sort(firsts)]


@cache
def _every_subset(count: int) -> Mask:
    """The last value stays out, since a subset and the rest make the same split."""
    subsets, bits = np.arange(1, 2 ** (count - 1)), 2 ** np.arange(count)  # bit k stands for value k
    return np.asarray((subsets[:, None] & bits) > 0)


def _single_values(known: int, has_gaps: bool) -> Mask:
    """Each value against the rest, with any gaps on the right, then on the left; last, the gaps alone."""
    each = np.eye(known + has_gaps, dtype=np.bool_)
    values = each[:known] if known > 2 else each[: max(known - 1, 0)]  # of two, the second repeats the first
    if not has_gaps:
        return values
    return np.concatenate([values, values | each[-1], each[-1:]])
