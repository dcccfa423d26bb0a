"""What `permute` puts to the test: a model, and the rows that it is scored on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from splitviz.data.dataset import Dataset, Variable
from splitviz.data.fitted import ImportanceKind
from splitviz.engine import Growth, Tree
from splitviz.engine.arrays import Ints
from splitviz.engine.boosting import Predictor
from splitviz.engine.forest import Averaged, grow_trees
from splitviz.engine.validation import deal

FEWEST_ROWS, _FEWEST_SCORED = 5, 2
_MOST_SAMPLED, _FEWEST_SAMPLED = 20_000, 100
_QUICK_CELLS = 200_000  # of a table that a forest is grown on
_QUICK_QUESTIONS = 60_000_000  # put to rows, over all the trees and all the shuffled copies
_NOISE_STREAM, _SAMPLE_STREAM = 8, 9  # apart from those of generated data and of a forest's draws


@dataclass(frozen=True, eq=False)
class Subject:
    dataset: Dataset  # the rows in use, with any noise as the last feature
    model: Predictor
    scored: Ints
    trained: Ints | None = None  # unknown for a model that was fitted elsewhere
    kind: ImportanceKind = "impurity"

    @property
    def trees(self) -> Sequence[Tree]:
        return [self.model] if isinstance(self.model, Tree) else self.model.trees

    @property
    def noise(self) -> int | None:
        """A model that was fitted elsewhere never saw any."""
        return None if self.trained is None else len(self.dataset.features) - 1

    @property
    def real_features(self) -> list[int]:
        return [feature for feature in range(len(self.dataset.features)) if feature != self.noise]


def sampled(dataset: Dataset, most: int, seed: int) -> Dataset:
    if len(dataset) <= most:
        return dataset
    random = np.random.RandomState([seed, 0, _SAMPLE_STREAM])
    return dataset.take(np.sort(random.permutation(len(dataset))[:most]))


def quick_to_grow(dataset: Dataset) -> int:
    """How many rows."""
    return _within_reason(_QUICK_CELLS // len(dataset.features))


def _within_reason(rows: int) -> int:
    return min(max(rows, _FEWEST_SAMPLED), _MOST_SAMPLED)


def with_noise(dataset: Dataset, variable: Variable, seed: int) -> Dataset:
    noise = np.random.RandomState([seed, 0, _NOISE_STREAM]).uniform(size=len(dataset)).round(3)
    return replace(dataset, x=np.column_stack([dataset.x, noise]), features=(*dataset.features, variable))


def dealt(n: int, test_share: float, seed: int) -> tuple[Ints, Ints]:
    """Rows to train on, and to score. No size is chosen, so those dealt for validation train too."""
    parts = deal(n, max(test_share, _FEWEST_SCORED / n), seed)
    return np.union1d(parts.train, parts.validation), parts.test


def grown(
    noisy: Dataset, parts: tuple[Ints, Ints], growth: Growth, trees: int, max_features: int, seed: int
) -> Subject:
    trained, scored = parts
    members = grow_trees(noisy.x[trained], noisy.y[trained], growth, trees, max_features, seed)
    return Subject(noisy, Averaged([tree for tree, _ in members]), scored, trained)


def fitted(dataset: Dataset, most_rows: int | None, repeats: int, seed: int) -> Subject:
    """The dataset's own model, on as many of its rows as are quick to score unless `most_rows` says."""
    if ensemble := dataset.ensemble:
        whole = Subject(dataset, ensemble.predictor, np.arange(len(dataset)), kind=ensemble.importance_kind)
    else:
        assert dataset.model
        whole = Subject(dataset, dataset.model.tree, np.arange(len(dataset)))
    questions_a_row = len(dataset.features) * repeats * max(sum(tree.depth for tree in whole.trees), 1)
    sample = sampled(dataset, most_rows or _within_reason(_QUICK_QUESTIONS // questions_a_row), seed)
    return replace(whole, dataset=sample, scored=np.arange(len(sample)))
