"""Pure functions from progress to progress."""


def between(value: float, start: float, end: float) -> float:
    """0 up to `start`, 1 from `end`, and linear in between."""
    if value >= end:
        return 1.0
    return 0.0 if value <= start else (value - start) / (end - start)


def smooth(t: float) -> float:
    """Start and stop gently."""
    return t * t * (3 - 2 * t)


def lerp(start: float, end: float, t: float) -> float:
    return start * (1 - t) + end * t
