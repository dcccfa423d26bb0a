"""A few cuts to compare by hand, in place of every cut that a tree tries."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from math import ceil
from string import ascii_uppercase

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.engine import Cut, Growth, Question, Search, Threshold
from splitviz.engine.questions import part_alike
from splitviz.engine.scan import lowest, no_worse
from splitviz.engine.search import best_cuts
from splitviz.story.exercise import Grid
from splitviz.text.messages import listed, message, notation, plural, sentences
from splitviz.text.numbers import whole
from splitviz.words.paper_rules import rule_in_full
from splitviz.words.table import Words

_LENGTH, _CONSIDERED = 3, 30
_MOST_ACROSS, _LONGEST_ACROSS = 10, 6  # rows, and letters in a cell
_COLUMNS = 6  # of a longer form, in blocks side by side
ROW_NUMBERS = message("row numbers")
CONVENTIONS = sentences(
    message("A stump is a tree with one question, called its cut. The rows that answer “yes” go left."),
    message("To save time, compare only the cuts that an exercise lists: the best of all is among them."),
    message("If cuts tie, take the first."),
)


def first_distinct(dataset: Dataset, questions: Iterable[Question], most: int) -> list[Question]:
    """No two of them part the rows alike."""
    kept: list[Question] = []
    for question in questions:
        if len(kept) < most and not any(part_alike(dataset.x, question, other) for other in kept):
            kept.append(question)
    return kept


def best_and_beaten(dataset: Dataset, searches: Sequence[Search], best: Cut, most: int) -> list[Cut]:
    """The best cut and some that it beats, near and far, in an order that does not tell which is which."""
    every = [cut for search in searches for cut in search]
    beaten: list[Cut] = []
    for cut in sorted(every, key=lambda cut: cut.score):
        if not no_worse(cut.score, (beaten[-1] if beaten else best).score):
            beaten.append(cut)
    rivals = [cut for cut in beaten if cut.question.feature != best.question.feature][:1]
    spread = [beaten[len(beaten) * step // most] for step in range(most)] if beaten else []
    wanted = [best, *rivals, *spread[len(rivals) :], *every]
    chosen = first_distinct(dataset, (cut.question for cut in wanted), most)
    return [cut for cut in every if cut.question in chosen]


def shortlisted(dataset: Dataset, growth: Growth, winners: Sequence[Question]) -> list[Question]:
    """The winners and their best rivals on equal weights, in the order that settles a tie."""
    searches = (growth.search(dataset.column(feature)) for feature in range(len(dataset.features)))
    rivals = (cut.question for cut in best_cuts(searches, _CONSIDERED))
    kept = first_distinct(dataset, [*winners, *rivals], _LENGTH)
    if len(kept) == 1:
        raise InputError(
            "These rows can be cut in only one way, which leaves no stump to choose. "
            "Add a feature, or leave out --data."
        )
    return sorted(kept, key=lambda each: (each.feature, each.threshold if isinstance(each, Threshold) else 0))


def row_numbers(rows: Sequence[int]) -> str:
    """As the printed table has them."""
    return listed(whole(row + 1) for row in rows)


def wrong_rows(rows: Sequence[int]) -> str:
    if not rows:
        return message("No row is wrong.")
    return plural("Row {rows} is wrong.", "Rows {rows} are wrong.", len(rows), rows=row_numbers(rows))


def by_row(lines: Mapping[str, Sequence[str]], longest: int = 0) -> Grid:
    """Named figures for each row of the table. They run across the page, if the `longest` lets them."""
    numbers = [whole(row + 1) for row in range(len(next(iter(lines.values()))))]
    if len(numbers) <= _MOST_ACROSS and longest <= _LONGEST_ACROSS:
        return Grid([notation("#"), *numbers], [[name, *cells] for name, cells in lines.items()])
    header, rows = [notation("#"), *lines], list(zip(numbers, *lines.values(), strict=True))
    is_a_form = not any(chain(*lines.values()))
    blocks = _COLUMNS // len(header) if is_a_form else 1
    height = ceil(len(rows) / blocks)
    rows += [(notation("–"),) * len(header)] * (blocks * height - len(rows))
    return Grid(header * blocks, [list(chain(*rows[top::height])) for top in range(height)])


@dataclass(frozen=True)
class Shortlist:
    words: Words
    questions: Sequence[Question]

    @property
    def letters(self) -> list[str]:
        return [notation(letter) for letter in ascii_uppercase[: len(self.questions)]]

    def rule(self, question: Question) -> str:
        return rule_in_full(self.words, question).text

    def grid(self, header: Sequence[str], cells: Sequence[Sequence[str]], winner: int) -> Grid:
        """A row of `cells` for each cut."""
        named = zip(self.letters, map(self.rule, self.questions), cells, strict=True)
        return Grid(
            [message("cut"), *header], [[notation("{}: {}", *name), *row] for *name, row in named], [winner]
        )

    def form(self, header: Sequence[str]) -> Grid:
        filled = self.grid(header, [[""] * len(header)] * len(self.questions), 0)
        return Grid(filled.header, filled.rows)

    def winner(self, scores: Sequence[float], taken: Question) -> int:
        """The place of the first lowest score, which must be that of the cut that the engine took."""
        place = int(lowest(np.array(scores))[0])
        if not part_alike(self.words.dataset.x, self.questions[place], taken):
            raise InputError(
                f"Two ways to group the values of {self.words.name(taken.feature)} tie, "
                "and no simple rule settles that on paper. Change a row, or --drop that column."
            )
        return place

    def verdict(self, place: int, left: str, right: str) -> str:
        return message(
            "Cut {letter}, {rule}: the left leaf predicts {left}, and the right {right}.",
            letter=self.letters[place],
            rule=self.rule(self.questions[place]),
            left=left,
            right=right,
        )
