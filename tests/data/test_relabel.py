"""--label finds its column as --x does."""

import pytest
from data_support import loaded

from splitviz.data.relabel import relabelled


@pytest.mark.parametrize(
    ("labels", "shown"),
    [
        ({"t": "time"}, ["time", "T", "Größe"]),
        ({"t": "time", "T": "heat"}, ["time", "heat", "Größe"]),
        ({"GRO\u0308SSE": "size"}, ["t", "T", "size"]),  # an accent as macOS may spell it
    ],
)
def test_an_exact_spelling_counts_first(labels, shown):
    dataset = relabelled(loaded({"t": [1.5, 2], "T": [3.5, 1], "Größe": [0.5, 4]}), labels)
    assert [variable.label for variable in dataset.variables] == shown
