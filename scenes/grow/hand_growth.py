"""The tree of the worksheet of `grow`, and the cuts that a student scores at each of its nodes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from splitviz.engine import Cut, Growth, Question, Rows, Threshold, Tree, grow
from splitviz.engine.arrays import Floats, Ints
from splitviz.engine.scan import lowest
from splitviz.engine.search import Choice, cut_by
from splitviz.words.paper_rules import as_printed, is_plain
from splitviz.words.shortlist import best_and_beaten, first_distinct

from .lesson import Lesson

MOST_AT_THE_ROOT = 7
_LISTED_FOR_CLASSES, _LISTED_FOR_NUMBERS = 6, 4  # a side's error takes longer than its Gini
_NEW_ROW_TRIES = 60


@dataclass(frozen=True)
class _FromAList(Growth):
    questions: tuple[Question, ...] = ()

    def cuts(self, columns: Iterable[Rows]) -> list[Cut]:
        """Of the questions that leave neither side empty."""
        by_feature = {column.feature: column for column in columns}
        asked = ((question, by_feature[question.feature]) for question in self.questions)
        return [cut_by(each, rows, self.criterion) for each, rows in asked if np.ptp(each.answers(rows.x))]

    def choose(self, columns: Iterable[Rows]) -> Choice | None:
        if not (cuts := self.cuts(columns)):
            return None
        first, *others = lowest(np.array([cut.score for cut in cuts]))
        return Choice(cuts[first].question, bool(others))


@dataclass(frozen=True, eq=False)
class HandGrowth:
    """If the table allows too many questions, the tree chooses from a list, which has the video's own."""

    lesson: Lesson

    @cached_property
    def listed(self) -> tuple[Question, ...]:
        """Empty where the student tries every threshold."""
        lesson, dataset = self.lesson, self.lesson.dataset
        searches = [search for search in lesson.searches(np.arange(len(dataset))) if search]
        if all(map(is_plain, dataset.features)) and sum(map(len, searches)) <= MOST_AT_THE_ROOT:
            return ()
        own = [node.split.question for node in lesson.tree.branches if node.split]
        most = max(_LISTED_FOR_CLASSES if dataset.classes else _LISTED_FOR_NUMBERS, len(own) + 1)
        best = cut_by(own[0], dataset.column(own[0].feature), lesson.growth.criterion)
        rivals = [cut.question for cut in best_and_beaten(dataset, searches, best, most)]
        chosen = first_distinct(dataset, (as_printed(dataset, each) for each in [*own, *rivals]), most)
        return tuple(sorted(chosen, key=self._turn))

    def _turn(self, question: Question) -> tuple[int, list[int]]:
        """By feature, and then from the lowest threshold up."""
        values = np.unique(self.lesson.dataset.x[:, question.feature])
        return question.feature, (-question.answers(values)).tolist()

    @cached_property
    def _from_the_list(self) -> _FromAList:
        return _FromAList(self.lesson.growth.criterion, self.lesson.growth.max_depth, questions=self.listed)

    @cached_property
    def tree(self) -> Tree:
        dataset = self.lesson.dataset
        return grow(dataset.x, dataset.y, self._from_the_list) if self.listed else self.lesson.tree

    @cached_property
    def rows(self) -> dict[int, Ints]:
        return self.tree.rows_by_node(self.lesson.dataset.x)

    @cached_property
    def cuts(self) -> dict[int, list[Cut]]:
        """For each branch, in the order that settles a tie."""
        return {node.id: self._cuts_of(self.rows[node.id]) for node in self.tree.branches}

    def _cuts_of(self, rows: Ints) -> list[Cut]:
        dataset = self.lesson.dataset
        if self.listed:
            return self._from_the_list.cuts(
                dataset.column(each, rows) for each in range(len(dataset.features))
            )
        return [cut for search in self.lesson.searches(rows) for cut in search]

    @cached_property
    def unlimited(self) -> Tree:
        """Free to ask any question, to any depth."""
        return grow(self.lesson.dataset.x, self.lesson.dataset.y, replace(self.lesson.growth, max_depth=None))

    def wrong_rows(self, tree: Tree) -> Ints:
        return np.flatnonzero(tree.predict(self.lesson.dataset.x) != self.lesson.dataset.y)

    @cached_property
    def new_row(self) -> Floats:
        """Of values in the table: if it can be, a new mix that is on no threshold and has a deep leaf."""
        x, random = self.lesson.dataset.x, np.random.default_rng(0)
        questions = [node.split.question for node in self.tree.branches if node.split]
        thresholds = [each for each in questions if isinstance(each, Threshold)]

        def merit(row: Floats) -> tuple[bool, bool, int]:
            is_clear = not any(np.isclose(row[each.feature], each.threshold, 1e-12, 0) for each in thresholds)
            return is_clear, not (x == row).all(axis=1).any(), len(self.tree.path(row))

        mixes = np.column_stack([random.choice(column, _NEW_ROW_TRIES) for column in x.T])
        return np.asarray(max(mixes, key=merit))
