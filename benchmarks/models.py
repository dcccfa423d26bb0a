"""How soon a lesson on a fitted model of 500 trees has its first frame."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from lightgbm import LGBMClassifier
from sklearn.ensemble import RandomForestClassifier
from xgboost import XGBClassifier

import splitviz
from benchmarks.timing import seconds

ROWS, FEATURES, TREES = 5_000, 10, 500


def _first_frame(scene: str, **options: object) -> None:
    next(iter(splitviz.clip(scene, **options).animation().changes()))


def table() -> Iterator[list[str]]:
    yield [
        "Model",
        "Its own fit",
        "`predict`",
        "`importance`",
        "`permute`",
        "`forest` or `boost`",
        "Slowest ÷ fit",
    ]
    random = np.random.RandomState(0)
    x = random.uniform(-5, 5, (ROWS, FEATURES))
    y = (np.sin(x).sum(axis=1) + random.normal(0, 0.5, ROWS) > 0).astype(int)
    for model, replay in (
        (RandomForestClassifier(TREES, random_state=0), "forest"),
        (XGBClassifier(n_estimators=TREES, n_jobs=1), "boost"),
        (LGBMClassifier(n_estimators=TREES, n_jobs=1, verbose=-1), "boost"),
    ):
        fit = seconds(partial(model.fit, x, y))
        waits = [
            seconds(partial(_first_frame, scene, model=model, x=x, y=y))
            for scene in ("predict", "importance", "permute", replay)
        ]
        yield [
            f"`{type(model).__name__}`",
            *(f"{each:.1f} s" for each in (fit, *waits)),
            f"{max(waits) / fit:.1f}",
        ]
