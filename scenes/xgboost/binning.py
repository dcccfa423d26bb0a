"""What the root's search of one feature saves and loses when it cuts only between bins."""

from typing import NamedTuple

from splitviz.engine.arrays import Ints
from splitviz.engine.gain_scan import GainScan

SHOWN_BINS, FEWEST_BINS = 8, 2
_FINER_BINS = 256, 32  # the first is the library's default


class Binned(NamedTuple):
    bins: int
    cuts: Ints  # their places in the scan
    best: int
    gain: float
    kept: float  # its share of the exact search's


class Binning(NamedTuple):
    scan: GainScan
    trials: list[Binned]  # from the most bins down
    shown: Binned

    @classmethod
    def of(cls, scan: GainScan) -> "Binning":
        shown = _binned(scan, max(min(len(scan.values) // 2, SHOWN_BINS), FEWEST_BINS))
        others = [_binned(scan, bins) for bins in (*_FINER_BINS, FEWEST_BINS) if bins < len(scan.values)]
        by_bins = {trial.bins: trial for trial in (*others, shown)}
        return cls(scan, [by_bins[bins] for bins in sorted(by_bins, reverse=True)], shown)


def _binned(scan: GainScan, most_bins: int) -> Binned:
    cuts = scan.between_bins(most_bins)
    best = scan.best if scan.best in cuts else int(cuts[scan.gains[cuts].argmax()])
    gain = float(scan.gains[best])
    kept = 1.0 if gain >= scan.best_gain - scan.noise else gain / scan.best_gain
    return Binned(len(cuts) + 1 - scan.has_gaps, cuts, best, gain, kept)
