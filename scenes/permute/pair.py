"""The two columns that are likeliest to cover for each other."""

from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats

from .subject import Subject

STRONG = 0.5  # a correlation, of either sign
_FEWEST_SHARED, _LEAST_SHARE = 3, 0.25  # of the rows must have both values
_CONSTANT = 1e-9  # of a column's own variance


class Pair(NamedTuple):
    features: tuple[int, int]
    correlation: float

    @property
    def is_strong(self) -> bool:
        return abs(self.correlation) >= STRONG


def correlations(x: Floats) -> Floats:
    """Pearson's, of every two columns, over the rows that have both. NaN where there is none to speak of."""
    known = (~np.isnan(x)).astype(np.float64)
    with np.errstate(divide="ignore", invalid="ignore"):
        centred = np.nan_to_num(x - np.nansum(x, axis=0) / known.sum(axis=0))
        z = np.nan_to_num(centred / centred.std(axis=0), posinf=0, neginf=0)
        shared = known.T @ known
        means = z.T @ known / shared
        variances = (z**2).T @ known / shared - means**2
        found = (z.T @ z / shared - means * means.T) / np.sqrt(variances * variances.T)
    is_sound = (shared >= max(_FEWEST_SHARED, _LEAST_SHARE * len(x))) & (variances > _CONSTANT)
    return np.where(is_sound & is_sound.T, found.clip(-1, 1), np.nan)


def closest_pair(subject: Subject, credits: Floats) -> Pair | None:
    """Of strongly correlated numeric columns, two that the model leans on; or else the most correlated."""
    dataset = subject.dataset
    numeric = [each for each in subject.real_features if not dataset.features[each].is_unordered]
    table = correlations(dataset.x[:, numeric])
    pairs = [
        Pair((numeric[one], numeric[other]), float(table[one, other]))
        for one, other in np.argwhere(np.triu(~np.isnan(table), 1)).tolist()
    ]
    if strong := [pair for pair in pairs if pair.is_strong]:
        return max(strong, key=lambda pair: pair.correlation**2 * min(credits[list(pair.features)]))
    return max(pairs, key=lambda pair: abs(pair.correlation), default=None)
