"""What `missing` says, against brute force."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import erfc
from string import ascii_uppercase

import by_hand
import numpy as np
import pandas as pd
import pytest
from by_hand import below, same
from claims import NAMES, Case, Claims, any_criterion, items, number, pick, says, shows, tables

import splitviz


@dataclass(eq=False)
class Tried:
    way: str
    left: np.ndarray
    score: float


class Gappy(Case):
    """`column` is the feature that the clip took, with None for a gap."""

    def __init__(self, frame, y, **options):
        self.frame, self.y, self.options, self.step = frame, y, options, ""
        self.has_classes, self.least = by_hand.has_classes(y), options.get("min_samples_leaf", 1)
        self.criterion = options["criterion"]
        unlabelled = frame[: options.pop("unlabelled", 0)]
        data = pd.concat([frame.assign(y=y), unlabelled], ignore_index=True)
        task = "classification" if self.has_classes else "regression"
        self.clip = splitviz.clip("missing", data=data, x=list(frame), y="y", task=task, **options)
        self.facts, self.n_unlabelled = self.clip.explain(), len(unlabelled)
        (self.name,) = self.facts["features"]
        self.is_gap = frame[self.name].isna().to_numpy()
        self.is_text = frame[self.name].dtype.kind != "f"
        self.column = [
            None if gap else value for gap, value in zip(self.is_gap, frame[self.name], strict=True)
        ]
        self.is_incomplete = frame.isna().any(axis=1).to_numpy()
        self.is_lost = self.is_gap if self.is_incomplete.all() else self.is_incomplete

    def value(self, placeholder):
        return self.facts["steps"][0]["placeholders"][placeholder]

    def caption(self, name):
        return next(step["caption"] for step in self.facts["steps"] if step["name"] == name)

    @cached_property
    def line(self):
        """The known values from the left: for a text, as the picture's axis has them."""
        if not self.is_text:
            return sorted(set(self.column) - {None})
        scene = self.clip.film.scene
        return [scene.dataset.features[0].categories[code] for code in scene.lesson.order]

    def among(self, values):
        return np.array([value in values for value in self.column])

    @cached_property
    def tried(self):
        """Every allowed cut along the line, with the gaps each way."""
        ends = range(1, min(len(self.line), 2 if self.asks_of_one_value else len(self.line)))
        sides = [("right", self.among(self.line[:end])) for end in ends]
        if self.is_gap.any():
            sides += [*(("left", left | self.is_gap) for _, left in sides), ("alone", ~self.is_gap)]
        return [
            Tried(way, left, by_hand.score(self.y, left, self.criterion))
            for way, left in sides
            if self.least <= left.sum() <= len(left) - self.least
        ]

    @property
    def asks_of_one_value(self):
        return self.is_text and self.options.get("categories") == "one-hot"

    @property
    def leaders(self):
        return by_hand.winners(self.tried)

    @property
    def leading_ways(self):
        return sorted({cut.way for cut in self.leaders}, key=["left", "right", "alone"].index)

    def answers_yes(self, rule):
        """The rows for which a printed rule is true."""
        name, sign, rest = rule.split(" ", 2)
        assert name == self.name
        if (sign, rest) == ("is", "known"):
            return ~self.is_gap
        named = items(rest)
        known = named if sign == "=" else [value for value in self.line if value <= number(rest)]
        return self.among(known) | (self.is_gap & ("missing" in named))

    @cached_property
    def chosen(self):
        return self.answers_yes(self.value("rule"))

    @property
    def score(self):
        return by_hand.score(self.y, self.chosen, self.criterion)

    @property
    def gap_goes_left(self):
        return "missing" in items(self.value("rule").split(" ", 2)[2])

    @property
    def gap_leaf(self):
        return self.y[self.chosen == self.gap_goes_left]

    @cached_property
    def blind_sides(self):
        """Those of the tree that saw no gap, whose cut must be the best on the other rows."""
        cut, known = self.facts["without_gaps"], ~self.is_gap
        values = (
            cut["categories"] if self.is_text else [each for each in self.line if each <= cut["threshold"]]
        )
        left, y = self.among(values)[known], self.y[known]
        if len(self.line) <= 6 or not self.is_text:
            rivals = [by_hand.score(y, side, self.criterion) for side in self.partitions(known)]
            assert same(by_hand.score(y, left, self.criterion), min(rivals))
        return y[left], y[~left]

    def partitions(self, rows):
        values = [value for value, kept in zip(self.column, rows, strict=True) if kept]
        if self.is_text:
            return by_hand.subsets(values, self.least, self.asks_of_one_value)
        return [cut.left for cut in by_hand.cuts(np.c_[values], self.y[rows], self.criterion, self.least)]

    def level(self, name, y):
        if not self.has_classes:
            assert name == "mean y"
            return y.mean()
        return np.mean(y == name.removeprefix("share of "))

    @property
    def is_informative(self):
        gaps, labels = self.is_gap, sorted(set(self.y))
        if min(gaps.sum(), (~gaps).sum()) < 5:
            return None
        series = [self.y == label for label in labels] if self.has_classes else [self.y]
        tests = len(labels) if self.has_classes and len(labels) > 2 else 1
        for values in map(pd.Series, series):
            one, other = values[gaps], values[~gaps]
            pooled = values.std() * np.sqrt(1 / len(one) + 1 / len(other))
            error = max(pooled, np.hypot(one.sem(), other.sem()))
            if erfc(abs(one.mean() - other.mean()) / error / 2**0.5) * tests < 0.05:
                return True
        return False


missing = Claims()
missing.general(
    "What should we do with them?",
    "Keep them instead.",
    "A gap has no place on the axis, so gaps get a lane of their own.",
    "A lower score is better.",
    "But a new point may come with one.",
    "Score each cut.",
)


@missing("Of {}, {} a gap in some feature ({} in {}).")
def _(case, rows, incomplete, gaps, name):
    assert (number(rows), name) == (len(case.y), case.name)
    assert number(incomplete) == case.is_incomplete.sum() > case.is_gap.sum() == number(gaps)


@missing("Of {}, {} a gap in {}.")
def _(case, rows, gaps, name):
    assert (number(rows), name) == (len(case.y), case.name)
    assert number(gaps) == case.is_gap.sum() == case.is_incomplete.sum()


@missing("Dropping them would leave nothing; dropping for {} alone would lose {} of the rows.")
def _(case, name, share):
    assert case.is_incomplete.all() and name == case.name and shows(share, case.is_gap.mean())


@missing("Dropping them would lose {} of the rows.")
def _(case, share):
    assert shows(share, case.is_incomplete.mean())


@missing("The {} would go from {} to {}.")
def _(case, name, before, after):
    assert shows(before, case.level(name, case.y)) and shows(after, case.level(name, case.y[~case.is_lost]))
    assert before != after


@missing("The {} would stay at {}.")
def _(case, name, level):
    assert shows(level, case.level(name, case.y))
    assert case.level(name, case.y) == pytest.approx(case.level(name, case.y[~case.is_lost]), rel=1e-10)


@missing("Here a gap in {} is a clue to y.")
def _(case, name):
    assert name == case.name and case.is_informative


@missing("Send all the gaps {}, and score each cut.")
def _(case, way):
    assert case.step == way and any(cut.way == way for cut in case.tried)


@missing("One last cut puts the gaps alone on one side.", "It asks only whether {} is known.")
def _(case, name=None):
    assert name in (None, case.name) and any(cut.way == "alone" for cut in case.tried)


@missing("Each side predicts its commonest class (shaded).")
def _(case):
    assert case.has_classes


@missing("The values stand in order of their {}.")
def _(case, name):
    levels = [case.level(name, case.y[case.among([value])]) for value in case.line]
    rises = [after - before for before, after in pairwise(levels) if not same(before, after)]
    assert all(rise > 0 for rise in rises) or all(rise < 0 for rise in rises)


@missing(
    "One-hot encoding asks about one value, and the best comes first.",
    "The values are lined up so that the tree’s choice is one cut.",
)
def _(case):
    assert case.is_text and any((cut.left == case.chosen).all() for cut in case.tried)


@missing("The gaps fit best on the {}, with a score of {}.", "The gaps fit best {}, with a score of {}.")
def _(case, way, score):
    assert case.leading_ways == [way] and shows(score, case.leaders[0].score)
    assert any((cut.left == case.chosen).all() for cut in case.leaders)


@missing("{} tie at {}.")
def _(case, ways, score):
    assert items(ways.lower()) == [f"gaps {way}" for way in case.leading_ways] and len(case.leading_ways) > 1
    assert shows(score, case.leaders[0].score) and same(case.score, case.leaders[0].score)


@missing("The gaps can go no other way.")
def _(case):
    assert len({cut.way for cut in case.tried}) == 1


@missing("With so many values the tree tries only some subsets, and misses the lowest score.")
def _(case):
    assert len(case.line) > 12 and below(case.leaders[0].score, case.score)


@missing("Another cut scores the same.")
def _(case):
    rivals = case.partitions(np.ones(len(case.y), bool)) if case.is_text else [cut.left for cut in case.tried]
    assert sum(same(by_hand.score(case.y, left, case.criterion), case.score) for left in rivals) > 1


@missing("The tree asks “{}?”")
def _(case, rule):
    assert rule == case.value("rule")


@missing("The tree asks whether {} is known.")
def _(case, name):
    assert name == case.name and (case.chosen == ~case.is_gap).all()


@missing("The lowest weighted {} is {}.")
def _(case, measure, score):
    assert (
        measure == case.measure
        and shows(score, case.leaders[0].score)
        and same(case.score, case.leaders[0].score)
    )


@missing("A new point with a gap in {} goes {} too, so the tree predicts {}.")
def _(case, name, side, predicted):
    assert name == case.name and set(case.chosen[case.is_gap]) == {side == "left"}
    assert shows(predicted, by_hand.prediction(case.gap_leaf, case.criterion))


@missing("Trained with the gaps, the tree predicts {} for the new point.")
def _(case, predicted):
    assert shows(predicted, by_hand.prediction(case.gap_leaf, case.criterion))


@missing("Trained without them, it can only pick the larger side, and predicts {}.")
def _(case, predicted):
    smaller, larger = sorted(case.blind_sides, key=len)
    assert len(smaller) < len(larger) and shows(predicted, by_hand.prediction(larger, case.criterion))


@missing("Trained without them, it finds no larger side, picks the right, and predicts {}.")
def _(case, predicted):
    left, right = case.blind_sides
    assert len(left) == len(right) and shows(predicted, by_hand.prediction(right, case.criterion))


@missing("The classes tie, so the first is taken.")
def _(case):
    leaf = case.gap_leaf if case.step == "predict" else max(reversed(case.blind_sides), key=len)
    assert len(by_hand.commonest(leaf)) > 1


@missing("There are no gaps in any of the {} features.")
def _(case, count):
    assert number(count) == case.frame.shape[1] and not case.is_incomplete.any()


@missing("There are no gaps in {}.", "With no gap to learn from, the tree splits {} as usual.")
def _(case, name):
    assert name == case.name and not case.is_incomplete.any()


@missing("A gap in y leaves nothing to learn, so those rows are left out.")
def _(case):
    assert case.facts["rows"]["dropped"] == case.n_unlabelled > 0


@missing("A new point with a gap in {} goes to the larger side, so the tree predicts {}.")
def _(case, name, predicted):
    assert name == case.name and 2 * len(case.gap_leaf) > len(case.y)
    assert shows(predicted, by_hand.prediction(case.gap_leaf, case.criterion))


@missing("Neither side is larger, so a new point with a gap in {} goes right, and the tree predicts {}.")
def _(case, name, predicted):
    assert name == case.name and 2 * case.chosen.sum() == len(case.y) and not case.gap_goes_left
    assert shows(predicted, by_hand.prediction(case.gap_leaf, case.criterion))


# The narration.
missing.general(
    "What can a decision tree do when a value is missing?",
    "A tree asks each row a question about a column, and sends it left or right.",
    "In this table, each question mark is a gap.",
    "We could simply drop those rows, but what might go wrong?",
    "Second, the rows that remain may not be typical, so compare the two heaps.",
    "The more the heaps differ, the more distorted a picture the tree would learn.",
    "A cut on this axis will divide the rows into a left side and a right side.",
    "The rows with a gap wait together in the dotted lane, beside the axis.",
    "A cut on the axis divides the other rows into two sides, but which should the gaps join?",
    "To find a good cut, we need a way to judge its two sides.",
    "To score a cut, multiply each side’s figure by its share of the rows, and add the two.",
    "This pays off when being missing tells us more than the value itself.",
    "The tree looks for the lowest score, choosing the cut and the gaps’ side together.",
    "Now suppose a new row arrives with a gap: what will the tree predict?",
    "Remember: keep the rows with gaps, try them on each side, and let the score decide.",
    "Remember: a tree can only learn where gaps belong if it meets some in training.",
)


@missing(
    "A row with no value for {} cannot answer, and we call that a gap.",
    "Let us plot y against {}, using every row.",
    "Notice that we never had to invent a value for {}.",
    "For comparison, here is a second tree, trained only on the rows where {} is known.",
)
def _(case, name):
    assert name == case.name


@missing("Every row here has a value, but the tree still needs a plan for the future.")
def _(case):
    assert not case.is_gap.any()


@missing("First, we lose data: out of {}, we would keep {}.")
def _(case, rows, kept):
    assert (number(rows), number(kept)) == (len(case.y), (~case.is_lost).sum())


@missing("The {} is {} in the rows we keep, and {} in the rows we drop.")
def _(case, name, kept, dropped):
    assert says(kept, case.level(name, case.y[~case.is_lost]))
    assert says(dropped, case.level(name, case.y[case.is_lost]))


@missing("They differ from the rest by more than chance, so being missing tells us something.")
def _(case):
    assert case.is_informative


@missing("We have no clear evidence that they differ from the rest, but they still need a side.")
def _(case):
    assert not case.is_informative


@missing(
    "We let the data decide, starting with all the gaps on the {} side.",
    "Now we try all the gaps together on the {} side.",
    "We can also ignore the values, and just separate the gaps from everything else.",
)
def _(case, way="alone"):
    assert case.step == way and any(cut.way == way for cut in case.tried)


@missing(
    "We sweep the cut along again, counting the gaps on their new side, to draw a second curve.",
    "So which way would you send the gaps?",
)
def _(case):
    assert len({cut.way for cut in case.tried}) > 1


@missing("For each side we find the {}, which is low when its rows {}.")
def _(case, measure, what):
    assert measure == case.spoken_measure
    assert what == ("are mostly one class" if case.has_classes else "have similar values of y")


@missing(
    "Sweeping the cut along draws a curve of scores, where lower is better, and the lowest is {}.",
    "Its lowest score is {}.",
    "That split scores {}.",
)
def _(case, score):
    assert says(score, min(cut.score for cut in case.tried if case.step in (cut.way, "scan")))


@missing("The chosen question sends a row left if {}, and right otherwise.")
def _(case, rule):
    signed = re.sub(" is (?!known)", " = ", rule.replace(" is at most ", " ≤ "))
    assert (case.answers_yes(signed) == case.chosen).all()


@missing("That puts {} on the left and {} on the right, for a score of {}.")
def _(case, left, right, score):
    assert (number(left), number(right)) == (case.chosen.sum(), (~case.chosen).sum())
    assert says(score, case.score)


@missing("It follows the gaps that the tree met in training, down the {} branch.")
def _(case, side):
    assert set(case.chosen[case.is_gap]) == {side == "left"}


@missing(
    "This tree has never met a gap, so it picks the side with more training rows, or the right in a tie."
)
def _(case):
    if case.step == "predict":  # in `compare`, the next sentence's check holds the second tree to this rule
        assert not case.is_gap.any() and case.gap_goes_left == (2 * case.chosen.sum() > len(case.y))


@missing("The training rows on that side decide the prediction, which is {}.")
def _(case, predicted):
    assert says(predicted, by_hand.prediction(case.gap_leaf, case.criterion))


@missing("That gives {}, where our first tree gave {}.", "This time, both trees happen to predict {}.")
def _(case, *predicted):
    second, first = predicted[0], predicted[-1]
    assert says(second, by_hand.prediction(max(reversed(case.blind_sides), key=len), case.criterion))
    assert says(first, by_hand.prediction(case.gap_leaf, case.criterion))


def letters(values, count):
    return np.array(list(ascii_uppercase), object)[np.unique(values, return_inverse=True)[1] % count]


def with_gaps(random, x, y):
    """None, one, some, nearly all, or mostly where the target is high; in numbers, a constant or a text."""
    frame, n = pd.DataFrame(x, columns=NAMES[: x.shape[1]]), len(y)
    is_high = np.argsort(np.argsort(y, kind="stable")) >= 0.7 * n
    spared = pick(random, 0, 1, 1, 1, 1)
    for name in frame:
        column = frame[name].to_numpy()
        frame[name] = pick(
            random, column, column, column, letters(column, pick(random, 2, 3, 5)), np.full(n, 1.5)
        )
        order = random.permutation(n)
        is_gap = pick(random, order < 1, order < 0.3 * n, order < 0.6 * n, order > 1, is_high ^ (order < 1))
        frame[name] = frame[name].mask(is_gap & bool(spared))
    return frame


def many_values(seed):
    """Too many for every subset to be tried, and three classes, for which sorting is not enough."""
    random = np.random.RandomState(seed)
    frame = pd.DataFrame({"a": letters(np.arange(70), 14)}).mask(random.uniform(size=(70, 1)) < 0.15)
    return Gappy(frame, random.choice(["p", "q", "r"], 70), criterion="gini")


@pytest.fixture(scope="module")
def cases():
    seeded = [
        Gappy(
            with_gaps(random, x, y),
            y,
            criterion=any_criterion(random, y),
            min_samples_leaf=pick(random, 1, 1, 1, 3),
            categories=pick(random, "subsets", "subsets", "one-hot"),
            unlabelled=pick(random, 0, 0, 2),
        )
        for random, x, y in tables(330, widths=(1, 1, 2, 3))
    ]
    guessed = map(many_values, range(138, 144))  # sorting misses the lowest score for 141
    return [case for case in (*seeded, *guessed) if "left" in case.facts["tree"]]


def test_every_claim_of_missing(cases):
    missing.hold(cases)


def test_the_tree_of_missing_is_the_best_there_is_and_a_tie_is_never_passed_over(cases):
    for case in (case for case in cases if len(case.line) <= 12 or not case.is_text):
        every = (
            case.partitions(np.ones(len(case.y), bool)) if case.is_text else [cut.left for cut in case.tried]
        )
        assert same(case.score, min(by_hand.score(case.y, left, case.criterion) for left in every))
        assert case.facts["tree"]["left"]["n"] == case.chosen.sum()
        if len(case.leaders) > 1:
            assert " tie at " in case.caption("best") or "scores the same" in case.caption("best")


def test_the_json_of_missing(cases):
    verdicts = set()
    for case in (case for case in cases if case.is_gap.any()):
        facts = case.facts
        assert facts["gaps"] == {name: gaps for name, gaps in case.frame.isna().sum().items() if gaps}
        assert facts["dropping"]["rows"] == case.is_incomplete.sum()
        assert (facts["dropping"]["kept"] or {"n": 0})["n"] == (~case.is_incomplete).sum()
        assert (facts["unknown"]["n"], facts["known"]["n"]) == (case.is_gap.sum(), (~case.is_gap).sum())
        lowest = {cut.way: cut.score for cut in sorted(case.tried, key=lambda cut: -cut.score)}
        assert {cut["way"]: cut["score"] for cut in facts["ways"]} == pytest.approx(
            lowest, rel=1e-9, abs=1e-20
        )
        assert any(cut.way == facts["winner"] and (cut.left == case.chosen).all() for cut in case.tried)
        assert facts["new_gap"]["side"] == ("left" if case.gap_goes_left else "right")
        assert facts["informative"] == case.is_informative
        assert ("is a clue" in case.caption("lane")) == bool(case.is_informative)
        verdicts.add(facts["informative"])
    assert verdicts == {True, False, None}
