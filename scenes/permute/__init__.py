"""Permutation importance: what shuffling a held-out column costs."""

from dataclasses import replace
from functools import cached_property
from math import isqrt
from typing import Annotated

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.data.request import Needs
from splitviz.engine import Tree, grow
from splitviz.engine.arrays import Ints
from splitviz.lesson.facts import Facts, by_feature
from splitviz.lesson.model_scenes import ModelScene
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.panels.plots.key import Key, target_key
from splitviz.panels.plots.thinning import MOST_POINTS
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text import counts
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.words.notices import thinned_notice
from splitviz.words.table import Words

from . import exercises, script
from .lesson import Lesson
from .picture import Picture
from .subject import FEWEST_ROWS, Subject, dealt, fitted, grown, quick_to_grow, sampled, with_noise
from .terms import Terms, noise_variable


class Permute(ModelScene):
    """See a forest credit pure noise, then rank its columns by what shuffling each one costs."""

    question = message("Which columns does a model rely on?")
    default_data = "exam"
    needs = Needs(usual=None)
    fitting_options = ("trees", "max_features", "test_size")
    shows_importances = True
    needs_gap_notice = False

    max_depth: int = 8
    trees: Annotated[int, Option("trees in the forest", "N", least=1, most=500)] = 25
    max_features: Annotated[
        int | None, Option("columns each split may use (default: their square root)", "N", least=1)
    ] = None
    repeats: Annotated[int, Option("shuffles of each column", "N", least=1, most=100)] = 5
    test_size: Annotated[
        float, Option("the share of rows that are held out and shuffled", "SHARE", least=0.01, most=0.9)
    ] = 0.25
    max_rows: Annotated[
        int | None,
        Option(
            "use a random sample of at most so many rows (default: what is quick)", "N", least=FEWEST_ROWS
        ),
    ] = None

    @cached_property
    def _sample(self) -> Dataset:
        return sampled(self.dataset, self.max_rows or quick_to_grow(self.dataset), self.seed or 0)

    @cached_property
    def _parts(self) -> tuple[Ints, Ints]:
        return dealt(len(self._sample), self.test_size, self.seed or 0)

    @cached_property
    def _stump(self) -> Tree:
        """On the training rows' own columns. If it cannot split, a forest could split only on noise."""
        train = self._sample.take(self._parts[0])
        return grow(train.x, train.y, replace(self.growth, max_depth=1, ccp_alpha=0.0))

    @cached_property
    def subject(self) -> Subject:
        seed, rows, columns = self.seed or 0, len(self.dataset), len(self.dataset.features) + 1
        if self.model is not None:
            if rows == 1:
                raise InputError(
                    "permute shuffles a column among rows, so it needs 2 or more; this data has 1."
                )
            return fitted(self.dataset, self.max_rows, self.repeats, seed)
        if rows < FEWEST_ROWS:
            raise InputError(
                f"permute holds rows out, so it needs {FEWEST_ROWS} or more; this data has {rows}."
            )
        if self.max_features and self.max_features > columns:
            raise InputError(
                f"--max-features is {self.max_features}, but with the noise there are only {columns} "
                f"columns. Use {columns} or fewer."
            )
        noisy = with_noise(self._sample, noise_variable(self.dataset), seed)
        return grown(noisy, self._parts, self.growth, self.trees, self.max_features or isqrt(columns), seed)

    @cached_property
    def tree(self) -> Tree:
        """One that has no split, if there is nothing to teach."""
        if self.model is not None:
            return super().tree
        if not self._stump.root.split or any(tree.root.split for tree in self.subject.trees):
            return self._stump
        return Tree({0: self.subject.trees[0].root}, self._stump.n_features)

    @property
    def why_no_split(self) -> str:
        if self.model is None and self._stump.root.split and not self.tree.root.pruned:
            return message("no tree’s resample of the training rows can be split")
        return super().why_no_split

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(self.subject, self.repeats, self.seed or 0)

    @cached_property
    def terms(self) -> Terms:
        dataset = self.subject.dataset
        words = Words(dataset, self.criterion_name, self.growth.criterion.group(dataset.y).impurity)
        return Terms(self.lesson, words)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def colour_key(self, page: Page, box: Box) -> Key:
        if not self.splits:
            return super().colour_key(page, box)
        return target_key(page, box, self.terms.words, len(self.subject.dataset.features) > 1)

    @property
    def shows_points(self) -> bool:
        """Not of the whole table, if a sample stands for it."""
        return False

    def notices(self) -> list[str]:
        notices = super().notices()
        if not self.splits:
            return notices
        used = self.subject.dataset
        if self.model is not None:
            notices.append(
                message("Scores are for the rows supplied, which should be held out from training.")
            )
        if len(used) < len(self.dataset):
            sizes = {"used": whole(len(used)), "rows": counts.rows(len(self.dataset))}
            notices.append(message("For speed, a random {used} of the {rows} are used.", **sizes))
        if len(used) > MOST_POINTS:
            notices.append(thinned_notice(used, MOST_POINTS))
        return notices

    def _notes(self) -> list[str]:
        used, noise, notes = self.subject.dataset, self.subject.noise, []
        if len(used) < len(self.dataset):
            notes.append(f"used a random {len(used):,} of the rows (--max-rows)")
        if noise is not None:
            notes.append(f"added a column of random numbers, {used.features[noise].name}")
        return notes

    def outcome(self) -> list[str]:
        lesson, terms = self.lesson, self.terms
        model = [counts.trees(self.trees)] if self.model is None else super().outcome()
        costliest = lesson.dataset.features[lesson.costliest].name
        return [
            *self._notes(),
            *model,
            f"{terms.score_name} {terms.score(lesson.baseline)} on {counts.rows(len(lesson.scored))}",
            f"largest drop {terms.score(lesson.means.max())}, for {costliest}",
        ]

    def facts(self, brief: bool) -> Facts:
        facts = super().facts(brief)
        if not self.splits:
            return facts
        if self.model is None:
            del facts["tree"]  # the stump, which only showed that there is something to split
        lesson, subject = self.lesson, self.subject
        names, permutation = [feature.name for feature in lesson.dataset.features], lesson.permutation
        spreads = [
            {"mean": mean, "std": std}
            for mean, std in zip(permutation.means.tolist(), permutation.stds.tolist(), strict=True)
        ]
        pair = None
        if lesson.pair:
            features = [names[feature] for feature in lesson.pair.features]
            pair = {"features": features, "correlation": lesson.pair.correlation, **spreads.pop()}
        return facts | {
            "features": names,
            "notes": [*facts["notes"], *self._notes()],
            "noise": None if subject.noise is None else names[subject.noise],
            "importances": by_feature(lesson.dataset, lesson.credits),
            "importance_kind": subject.kind,
            "permutation": dict(zip(names, spreads, strict=True)),
            "pair": pair,
            "scoring": "accuracy" if self.dataset.classes else "r2",
            "baseline": lesson.baseline,
            "repeats": self.repeats,
            "split": {
                "train": None if subject.trained is None else len(subject.trained),
                "test": len(subject.scored),
            },
        }
