"""The engine against scikit-learn, the cost of more rows, and start-up."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import splitviz
from benchmarks.timing import seconds
from splitviz.engine import Growth, criterion_named, grow
from splitviz.engine.forest import grow_trees
from splitviz.export.animation import FilmAnimation
from splitviz.lesson.builtin import scene_named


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
    yield from _forests()


def _forests() -> Iterator[list[str]]:
    """At the depth that `forest` has by default, and fully grown. Slow forests are timed on fewer trees."""
    lesson, cancer, (wide, numbers) = (
        scene_named("forest"),
        load_breast_cancer(return_X_y=True),
        _table(2_000, 200),
    )
    for name, (x, y), criterion, trees in (
        ("breast cancer, 569 × 30", cancer, "gini", lesson.trees),
        ("2,000 × 200, two classes", (wide, (numbers > 0).astype(np.intp)), "gini", 10),
        ("569 × 30, a number", _table(569, 30), "squared_error", 10),
        ("2,000 × 200, a number", (wide, numbers), "squared_error", 2),
    ):
        for depth in (lesson.max_depth, None):
            mine, theirs = _forest_seconds(x, y, Growth(criterion_named(criterion, 2), depth), trees)
            size = f"of depth {depth}" if depth else "fully grown"
            yield [
                f"{trees} trees {size} on {name}",
                f"{mine:.2f} s",
                f"{theirs:.2f} s",
                f"{mine / theirs:.2f}",
            ]


def _forest_seconds(x: np.ndarray, y: np.ndarray, growth: Growth, trees: int) -> tuple[float, float]:
    """Ours and scikit-learn's, taking turns. Its default features a split are the lesson's too."""
    kind = RandomForestClassifier if growth.criterion.task == "classification" else RandomForestRegressor
    model, mine, theirs = kind(trees, max_depth=growth.max_depth, random_state=0), [], []
    for _ in range(3):
        theirs.append(_processor_seconds(lambda: model.fit(x, y)))
        allowed = model.estimators_[0].max_features_
        mine.append(_processor_seconds(partial(list, grow_trees(x, y, growth, trees, allowed, 0))))
    return min(mine), min(theirs)


def _processor_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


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
