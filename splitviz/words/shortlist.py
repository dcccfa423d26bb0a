"""A few cuts to compare by hand, in place of every cut that a tree tries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.engine import Cut, Growth, Question, Search, Threshold
from splitviz.engine.questions import part_alike
from splitviz.engine.scan import no_worse
from splitviz.engine.search import best_cuts
from splitviz.engine.validation import first_lowest
from splitviz.story.exercise import Grid
from splitviz.text.messages import message, notation, sentences
from splitviz.words.paper_rules import rule_in_full
from splitviz.words.table import Words

_LENGTH, _CONSIDERED = 3, 30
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
        place = first_lowest(scores)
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
