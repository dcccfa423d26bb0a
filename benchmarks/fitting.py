"""The engine against scikit-learn, the cost of more rows, and start-up."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import splitviz
from benchmarks.timing import seconds
from splitviz.engine import Growth, criterion_named, grow
from splitviz.export.animation import FilmAnimation


def _table(rows: int, features: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.RandomState(0)
    x = random.uniform(-5, 5, (rows, features))
    return x, np.sin(x).sum(axis=1) + random.normal(0, 0.5, rows)


def against_scikit_learn() -> Iterator[list[str]]:
    yield ["Fit", "splitviz", "scikit-learn", "Time ÷ scikit-learn's"]
    for name, rows, features, depth in (
        ("One scan of 1,000,000 rows", 1_000_000, 1, 1),
        ("Depth 4 on 100,000 × 10", 100_000, 10, 4),
    ):
        x, numbers = _table(rows, features)
        for task, y, criterion, kind in (
            ("a number", numbers, "squared_error", DecisionTreeRegressor),
            ("three classes", np.digitize(numbers, [-0.5, 0.5]), "gini", DecisionTreeClassifier),
        ):
            mine = seconds(partial(grow, x, y, Growth(criterion_named(criterion, 3), depth)), 3)
            theirs = seconds(partial(kind(max_depth=depth).fit, x, y), 3)
            yield [f"{name}, {task}", f"{mine:.2f} s", f"{theirs:.2f} s", f"{mine / theirs:.2f}"]


def _draw(animation: FilmAnimation) -> None:
    for _ in animation.changes():
        pass


def _command(*arguments: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.run(
            [sys.executable, *arguments], cwd=folder, capture_output=True, check=True, text=True
        ).stdout


def scaling() -> Iterator[list[str]]:
    yield ["`1d`", "Fit", "Drawing at 5 fps", "Lines from `explain`"]
    before = None
    for rows in (20_000, 200_000, 2_000_000):
        x, y = _table(rows, 1)
        fit = seconds(partial(splitviz.clip, "1d", x=x, y=y), 3)
        drawing = seconds(partial(_draw, splitviz.clip("1d", x=x, y=y).animation(fps=5)), 2)
        lines = _command("-m", "splitviz", "explain", "1d", "--samples", str(rows)).count("\n")
        growth = (
            [f" ({now / was:.1f}×)" for now, was in zip((fit, drawing), before, strict=True)]
            if before
            else ["", ""]
        )
        yield [f"{rows:,} rows", f"{fit:.3f} s{growth[0]}", f"{drawing:.1f} s{growth[1]}", str(lines)]
        before = fit, drawing


def start_up() -> Iterator[list[str]]:
    yield ["`splitviz --help`", "`import numpy, matplotlib.figure`", "Ratio"]
    mine = seconds(partial(_command, "-m", "splitviz", "--help"), 5)
    imports = seconds(partial(_command, "-c", "import numpy, matplotlib.figure"), 5)
    yield [f"{mine:.3f} s", f"{imports:.3f} s", f"{mine / imports:.2f}"]
