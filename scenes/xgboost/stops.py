"""The round values at which lambda and gamma are shown as they rise."""

from collections.abc import Sequence
from itertools import count
from math import floor
from statistics import median

from splitviz.engine import Tree
from splitviz.engine.gain_growth import pruned, strongest_gains
from splitviz.text.numbers import power_of

_LAMBDA_RISES, _GAMMA_RISES = 3, 10
_CLEARLY = 1 + 1e-6  # so that no rounding decides on which side of gamma a gain lies


def lambda_stops(given: float, hessians: Sequence[float]) -> list[float]:
    """From the lambda given, by way of 1, 2 and 5, until it outweighs the H of a middling leaf."""
    stops, enough = [], 2 * median(hessians)
    ladder = (float(f"{digit}e{power}") for power in count(0) for digit in (1, 2, 5))
    for value in (value for value in ladder if value > given):
        stops.append(value)
        if len(stops) >= _LAMBDA_RISES and value >= enough:
            break
    return [given, *stops[-_LAMBDA_RISES:]]


def gamma_stops(grown: Tree, given: float) -> list[float]:
    """Evenly from 0 to the gamma given or, if that prunes nothing, to one that does."""
    prunes = len(pruned(grown, given).nodes) < len(grown.nodes)
    last = given if prunes else _telling_gamma(grown)
    return [*(float(f"{last / _GAMMA_RISES * rise:.12g}") for rise in range(_GAMMA_RISES)), last]


def _telling_gamma(grown: Tree) -> float:
    """One that fells a branch near the top, where it can be seen, and spares the root if any can."""
    bears = strongest_gains(grown)
    weaker = [node for node in grown.branches if bears[node.id] * _CLEARLY**2 < bears[0]]
    if not weaker:
        return _roundest(bears[0] * _CLEARLY, 2 * bears[0])
    felled = min(weaker, key=lambda node: (node.depth, bears[node.id]))
    return _roundest(bears[felled.id] * _CLEARLY, min(bears[0], 2 * bears[felled.id]))


def _roundest(low: float, high: float) -> float:
    """Above `low`, and at most `high`."""
    places = count(power_of(high), -1)
    rounded_up = (float(f"{floor(low / 10.0**place) + 1}e{place}") for place in places)
    return next(value for value in rounded_up if value <= high)
