"""Of a large grid of cases, `pytest` runs a fixed part and `pytest -m thorough` the rest. CI runs both."""

from collections import Counter

import pytest


def only(usual, cases):
    """All the cases, as parameters. Those that are not among the `usual` are marked thorough."""
    marked = []
    for case in cases:
        values = case if isinstance(case, tuple) else [case]
        marked.append(pytest.param(*values, marks=() if case in usual else pytest.mark.thorough))
    return marked


def sweep(cases):
    """The same, where the usual cases are a few that between them have every value of each parameter."""
    cases, usual, uses = list(cases), [], Counter()
    while fresh := [case for case in cases if not all(uses[value] for value in enumerate(case))]:
        usual.append(min(fresh, key=lambda case: sum(uses[value] for value in enumerate(case))))
        uses.update(enumerate(usual[-1]))
    return only(usual, cases)
