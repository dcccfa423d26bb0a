"""The generated data sets. Each takes a random state, a row count and a noise level, and gives columns."""

import numpy as np
from numpy.random import RandomState

from splitviz.engine.arrays import Floats

LINEAR_COEFFICIENTS = tuple(float(j) for j in range(10))


def _halves(n: int) -> Floats:
    """Zeros, then ones; an odd row goes to the zeros."""
    return (np.arange(n) >= n / 2).astype(np.float64)


def two_clusters(random: RandomState, n: int, noise: float) -> list[Floats]:
    second = _halves(n)
    return [random.normal(0.7 * second, 0.1), random.normal(0.5 * second, noise)]


def temperature(random: RandomState, n: int, noise: float) -> list[Floats]:
    """Readings spread from midnight to noon; the air warms quickly once the sun is up."""
    hour = (np.arange(n) + random.uniform(0.1, 0.9, n)) * 12 / n
    degrees = 9 + 9 / (1 + np.exp(-3.5 * (hour - 7)))
    return [hour, random.normal(degrees, noise)]


def paraboloid(random: RandomState, n: int, noise: float) -> list[Floats]:
    x1, x2 = random.uniform(-5, 5, (2, n))
    return [x1, x2, random.normal(x1**2 + x2**2, noise)]


def linear(random: RandomState, n: int, noise: float) -> list[Floats]:
    x = random.uniform(-5, 5, (len(LINEAR_COEFFICIENTS), n))
    y = sum(coefficient * column for coefficient, column in zip(LINEAR_COEFFICIENTS, x, strict=True))
    return [*x, random.normal(y, noise, n)]


def sine(random: RandomState, n: int, noise: float) -> list[Floats]:
    x = random.uniform(0, 3 * np.pi, n)
    return [x, random.normal(np.sin(x), noise)]


def moons(random: RandomState, n: int, noise: float) -> list[Floats]:
    lower, angle = _halves(n), random.uniform(0, np.pi, n)
    x1 = np.where(lower, 1 - np.cos(angle), np.cos(angle))
    x2 = np.where(lower, 0.5 - np.sin(angle), np.sin(angle))
    return [random.normal(x1, noise), random.normal(x2, noise), lower]


def xor(random: RandomState, n: int, noise: float) -> list[Floats]:
    """One cloud mirrored into each quadrant.

    Each point has a twin of the other class at the same x1, and one at the same x2, so with a
    multiple of four rows every first cut leaves both sides exactly half and half.
    """
    cloud = np.abs(random.normal(1, noise, (-(-n // 4), 1, 2)))
    x1, x2 = (cloud * [(-1, -1), (-1, 1), (1, -1), (1, 1)]).reshape(-1, 2)[:n].T
    return [x1, x2, (x1 * x2 < 0).astype(np.float64)]


def diagonal(random: RandomState, n: int, noise: float) -> list[Floats]:
    x1, x2 = random.uniform(0, 1, (2, n))
    return [x1, x2, (random.normal(x2, noise) > x1).astype(np.float64)]


def trend(random: RandomState, n: int, noise: float) -> list[Floats]:
    x = random.uniform(0, 6, n)
    return [x, random.normal(x, noise)]


def loans(random: RandomState, n: int, noise: float) -> list[Floats]:
    """Most who earn over 40 repay. Those who earn less are far likelier not to say how much."""
    income, age = random.uniform(15, 85, n).round(), random.uniform(20, 70, n).round()
    repaid = random.normal(income, noise) > 40
    is_blank = random.uniform(size=n) < np.where(income < 40, 0.55, 0.06)
    return [np.where(is_blank, np.nan, income), age, repaid.astype(np.float64)]


def exam(random: RandomState, n: int, noise: float) -> list[Floats]:
    """Hours of study, a tutor and ability all help to pass. Two mock exams measure that ability alike."""
    hours, tutor = random.randint(21, size=n).astype(np.float64), random.randint(2, size=n).astype(np.float64)
    ability = random.normal(55, 15, n)
    mocks = random.normal(ability, 2.5, (2, n)).clip(0, 100).round()
    mark = random.normal(ability + 1.7 * (hours - 10) + 16 * (tutor - 0.5), noise)
    return [hours, tutor, *mocks, (mark > 55).astype(np.float64)]


def seven_points() -> list[Floats]:
    return list(np.array([[1, 5, 6, 5.5, 6.5, 8, 8.5], [1.5, 2.5, 2, 1, 3, 3.5, 4], [0, 0, 1, 0, 1, 1, 1]]))


def ten_points() -> list[Floats]:
    x2, classes = [9, 6, 2, 4, 1, 3, 10, 7, 8, 5], [1, 0, 0, 0, 1, 1, 1, 1, 0, 0]
    return list(np.array([range(1, 11), x2, classes], dtype=np.float64))


def six_points() -> list[Floats]:
    return list(np.array([range(1, 7), [1, 2, 6, 8, 7, 3]], dtype=np.float64))


def three_groups() -> list[Floats]:
    """Two cuts that tie on error rate, though only the second leaves a side pure."""
    counts = [300, 100, 100, 100, 200]
    return [np.repeat([1.0, 1, 2, 2, 3], counts), np.repeat([0.0, 1, 0, 1, 1], counts)]
