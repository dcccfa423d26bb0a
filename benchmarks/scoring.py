"""Why the unweighted sum is not the default: what each score picks on many draws of the default data."""

from collections.abc import Iterator

import numpy as np

from splitviz.data.load import load
from splitviz.data.request import Request
from splitviz.engine import Scan, criterion_named

DRAWS = 2000


def table() -> Iterator[list[str]]:
    criterion, picks = criterion_named("squared_error"), []
    for seed in range(DRAWS):
        data = load(Request(data="two-clusters", seed=seed))
        scans = [
            Scan(data.x[:, 0], data.y, criterion, thresholds="grid", score=score)
            for score in ("sum", "weighted")
        ]
        picks.append([scan.n_left[scan.best] for scan in scans])
    left = np.array(picks)
    lopsided = (np.minimum(left, len(data) - left) <= 3).mean(axis=0)
    yield ["Draws", "Another partition", "Sum cuts off three or fewer", "Weighted does"]
    yield [f"{DRAWS:,}", *(f"{share:.1%}" for share in ((left[:, 0] != left[:, 1]).mean(), *lopsided))]
