"""Clocks."""

import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The quickest of some runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def afresh(measure: Callable[..., float], *arguments: object) -> float:
    """Run in a new process, so that no measurement finds another's caches warm."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()
