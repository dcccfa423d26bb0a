"""What `adaboost` says and draws, against AdaBoost by brute force in exact fractions."""

import json
import re
from fractions import Fraction
from functools import cached_property
from math import exp, log
from typing import NamedTuple

import by_hand
import numpy as np
import pandas as pd
import pytest
from awkward import TABLES
from checks import FULL_HD, captions, words_at
from claims import Case, Claims, number, pick, says, shows, tables
from frame_checks import assert_good_stills
from sklearn.ensemble import AdaBoostClassifier

import splitviz
from splitviz.lesson.projector import Projector
from splitviz.stage.theme import THEMES

PERFECT = [[1], [2], [3], [4]], list("ppqq")
XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], list("pqqp")
ONE_GOOD_STUMP = [[0]] * 3 + [[1]] * 3, list("ppqqqp")


class Stump(NamedTuple):
    cut: by_hand.Cut
    said: np.ndarray
    tied: bool
    error: Fraction
    odds: Fraction | None  # e to the power of 2α, so that says multiply exactly

    @property
    def alpha(self):
        return log(self.odds) / 2


class Boosting(Case):
    def __init__(self, x, y, **options):
        super().__init__("adaboost", x, y, **options)
        self.classes = sorted(set(self.y))
        self.chance = 1 - Fraction(1, len(self.classes))

    def _stump(self, weights):
        def totals(side):
            return [sum(weights[side & (self.y == label)], Fraction(0)) for label in self.classes]

        def gini(cut):
            sides = totals(cut.left), totals(~cut.left)
            return sum(sum(side) - sum(each**2 for each in side) / sum(side) for side in sides)

        cut = min(self.cuts, key=gini)
        yes, no = (self.classes[np.argmax(totals(side))] for side in (cut.left, ~cut.left))
        said = np.where(cut.left, yes, no)
        error = sum(weights[said != self.y], Fraction(0))
        odds = (1 - error) / error * (len(self.classes) - 1) if error else None
        return Stump(cut, said, list(map(gini, self.cuts)).count(gini(cut)) > 1, error, odds)

    @cached_property
    def stumps(self):
        """The last may be one that is no better than chance."""
        found, weights = [], np.full(len(self.y), Fraction(1, len(self.y)))
        while len(found) < self.options["trees"]:
            found.append(stump := self._stump(weights))
            if stump.odds in (None, 1):
                break
            weights = np.where(stump.said != self.y, weights * stump.odds, weights)
            weights = weights / weights.sum()
        return found

    @property
    def kept(self):
        return [stump for stump in self.stumps if stump.odds != 1]

    @property
    def stump(self):
        return self.stumps[self.step_number - 1]

    def votes(self, count):
        return np.array(
            [
                np.prod(
                    [np.where(each.said == label, each.odds or 2, 1) for each in self.kept[:count]], axis=0
                )
                for label in self.classes
            ]
        ).T

    def voted(self, count):
        return np.array(self.classes)[self.votes(count).argmax(axis=1)]

    def train_error(self, count):
        return by_hand.error(self.voted(count), self.y)

    @property
    def asked_votes(self):
        return self.votes(3)[self.clip.film.scene.lesson.asked_row]

    @property
    def a_stump_can_copy_the_vote(self):
        voted = self.voted(3)
        return any(cut.score == 0 for cut in by_hand.cuts(self.x, voted, "gini"))


def exact(text):
    return Fraction(text.replace(",", "").replace(" over ", "/"))


def is_error(text, stump):
    return shows(text, float(stump.error)) if "." in text else exact(text) == stump.error


adaboost = Claims()
adaboost.general(
    "For one point, each stump adds its say to the class that it picks.",
    "On it goes: fit a stump, give it a say, and let its mistakes grow.",
    "Weak colour means a close vote.",
    "Fit a stump, a tree with one question.",
)


@adaboost("AdaBoost starts every point with the same weight, {}.")
def _(case, weight):
    assert exact(weight) == Fraction(1, len(case.y))


@adaboost("By Gini, the best is {}.", "The next stump heeds the new weights: {}.")
def _(case, rule):
    assert case.is_rule_of(rule, case.stump.cut)
    assert ("ties with it" in captions(case.clip)[case.step]) == case.stump.tied


@adaboost("Both of its leaves say {}.")
def _(case, label):
    assert set(case.stump.said) == {label}


@adaboost("It gets {} of the {} wrong.")
def _(case, mistakes, rows):
    assert (number(mistakes), number(rows)) == ((case.voted(3) != case.y).sum(), len(case.y))


@adaboost("It gets {} wrong: ε = {}.", "It gets {} wrong, whose weight is its weighted error: ε = {}.")
def _(case, mistakes, error):
    assert number(mistakes) == (case.stump.said != case.y).sum() and is_error(error, case.stump)


@adaboost("Another cut ties with it.")
def _(case):
    assert case.stump.tied


@adaboost(
    "It makes no mistake, so its weighted error ε is 0.",
    "With ε = 0, its say α in a vote is infinite: no other stump could outvote it.",
    "No mistake is left to grow, so boosting stops.",
)
def _(case):
    assert [stump.error for stump in case.stumps] == [0]


@adaboost("The lower ε, the more say it gets in the final vote: α = {}.", "That earns it a say of α = {}.")
def _(case, alpha):
    assert shows(alpha, case.stump.alpha)
    error = exact(
        next(step for step in case.facts["steps"] if step["name"] == case.step)["placeholders"]["error"]
    )
    assert shows(alpha, log((1 - error) / error * (len(case.classes) - 1)) / 2)  # as a student would work it


@adaboost("With K = {} classes, ε need only be under {}.")
def _(case, classes, chance):
    assert number(classes) == len(case.classes) and case.stump.error < exact(chance) == case.chance


@adaboost("A guess also gets {} wrong, so this stump has no say in a vote: α = 0.")
def _(case, chance):
    assert case.stump.error == exact(chance) == case.chance


@adaboost("Its mistakes grow until they hold {} of the weight.")
def _(case, share):
    stump = case.stump
    assert stump.odds > 1
    assert stump.error * stump.odds / (stump.error * stump.odds + 1 - stump.error) == exact(share)


@adaboost("Its mistakes grow in their turn.", "The rest shrink.")
def _(case):
    assert case.stump.odds > 1


@adaboost("The vote goes to {}.")
def _(case, label):
    votes = case.asked_votes
    assert [each for each, own in zip(case.classes, votes, strict=True) if own == votes.max()] == [label]


@adaboost("The classes tie, so the first is taken.")
def _(case):
    assert (case.asked_votes == case.asked_votes.max()).sum() > 1


@adaboost("The vote draws a boundary that no stump could.", "The vote sorts the rows as no stump could.")
def _(case):
    assert not case.a_stump_can_copy_the_vote


@adaboost("So far, the vote does no more than one stump could.")
def _(case):
    assert case.a_stump_can_copy_the_vote


@adaboost("It gets all {} right.", "One stump gets all {} right.")
def _(case, rows):
    assert number(rows) == len(case.y) and case.train_error(3) == 0


@adaboost("No weight changes, so every later stump would be the same.", "Boosting cannot start.")
def _(case):
    assert not case.kept


@adaboost("The next stump is no better than chance, so boosting stops.")
def _(case):
    assert case.stumps[-1].error == case.chance


@adaboost("With one stump, the training error is {}.")
def _(case, error):
    assert len(case.kept) == 1 and shows(error, case.train_error(1))


@adaboost("With {}, the training error is still {}, as with one.")
def _(case, stumps, error):
    assert number(stumps) == len(case.kept)
    assert case.train_error(None) == case.train_error(1) and shows(error, case.train_error(1))


def moves(case, stumps, first, last):
    assert number(stumps) == len(case.kept)
    assert shows(first, case.train_error(1)) and shows(last, case.train_error(None))
    return number(last) - number(first)


@adaboost("With {}, the training error falls from {} to {}.")
def _(case, *figures):
    assert moves(case, *figures) < 0 and case.train_error(-1) != case.train_error(None)


@adaboost("The training error falls from {} to {} with {}, and stays there up to {}.")
def _(case, first, last, enough, stumps):
    assert moves(case, stumps, first, last) < 0
    before, *after = (case.train_error(count) for count in range(int(number(enough)) - 1, len(case.kept) + 1))
    assert len(after) > 1 and set(after) == {case.train_error(None)} != {before}


@adaboost("With {}, the training error rises from {} to {}.")
def _(case, *figures):
    assert moves(case, *figures) > 0


# The narration.
adaboost.general(
    "Can a team of very simple rules learn from its own mistakes?",
    "Each dot is one row of our table, and we want to predict its class.",
    "AdaBoost gives every row a weight, which says how much it matters.",
    "Our simple rule is a stump: a tree that asks just one question.",
    "Each side then predicts the class that has the most weight there.",
    "Does it make any mistakes?",
    "The total weight of a stump’s mistakes is its weighted error, called ε.",
    "In the end the stumps will vote, and a better stump gets more say, called α.",
    "Then take the natural logarithm of that ratio, and halve it.",
    "The second stump uses the new weights, so those mistakes count for more.",
    "Will this stump get more say than the first?",
    "Again we grow the mistakes, shrink the rest, and rescale.",
    "The third stump uses the latest weights.",
    "Once more, add up the weights of the mistakes.",
    "Put that error into the same formula.",
    "Then we reweight once more.",
    "The largest dots are the rows our stumps found hardest.",
    "To predict a row, such as the one in the square, we ask every stump.",
    "Each hands its whole say to the class that it predicts.",
    "Now we hold that same vote for every row.",
    "Every further round repeats those steps, and adds one more voter.",
    "On the chart, compare each stump’s own error with the error of the whole vote.",
    "Only rows the model never learned from can show how good it really is.",
    "Remember: mistakes gain weight for the next stump, and better stumps get more say.",
)


@adaboost("The weights always add up to 1, so each starts at {}.")
def _(case, weight):
    assert exact(weight) * len(case.y) == 1


@adaboost("We take the question that best separates the classes: whether {}.", "It asks whether {}.")
def _(case, rule):
    assert case.is_rule_of(rule, case.stump.cut)


@adaboost("Yes, it gets {} wrong.", "This one gets {} wrong, but what counts is the weight, not the number.")
def _(case, mistakes):
    assert number(mistakes) == (case.stump.said != case.y).sum() > 0


@adaboost(
    "No, it gets every row right.",
    "With nothing wrong to divide by, this stump’s say has no limit.",
    "With no mistakes to learn from, this one stump is the whole model.",
)
def _(case):
    assert [stump.error for stump in case.stumps] == [0]


@adaboost("Here ε is {}.")
def _(case, error):
    assert is_error(error, case.stump)


@adaboost(
    "Divide the weight it got right by the weight it got wrong.",
    "Divide the weight it got right by the weight it got wrong, "
    "and multiply by {}, the number of other classes.",
)
def _(case, others="1"):
    assert number(others) == len(case.classes) - 1


@adaboost("Here the ratio is {}, so α is {}.")
def _(case, ratio, alpha):
    assert exact(ratio) == case.stump.odds and says(alpha, case.stump.alpha)


@adaboost("Its say comes to {}.")
def _(case, alpha):
    assert says(alpha, case.stump.alpha)


@adaboost("Yes, because its weighted error is lower.")
def _(case):
    assert case.stump.odds > case.stumps[0].odds


@adaboost("No, because its weighted error is no lower.")
def _(case):
    assert case.stump.odds <= case.stumps[0].odds


@adaboost("Now make each mistake matter more: multiply its weight by e to the power α, here {}.")
def _(case, factor):
    assert says(factor, exp(case.stump.alpha))


@adaboost("Multiply every other weight by e to the power minus α, here {}.")
def _(case, factor):
    assert says(factor, exp(-case.stump.alpha))


@adaboost("To rescale, add up all the new weights, which gives {}, and divide each by that total.")
def _(case, total):
    assert says(total, np.exp(np.where(case.stump.said != case.y, 1, -1) * case.stump.alpha).mean())


@adaboost("Each mistake now weighs {}, and each of the other rows only {}.")
def _(case, heavy, light):
    weights = np.where(case.stump.said != case.y, exact(heavy), exact(light))
    assert weights.sum() == 1 and exact(heavy) / exact(light) == case.stump.odds


@adaboost("As a check, the mistakes always end up with {} of the weight.")
def _(case, share):
    grown = case.stump.error * case.stump.odds
    assert says(share, float(grown / (grown + 1 - case.stump.error)))


@adaboost("The largest total is {}, so the prediction is {}.")
def _(case, total, label):
    votes = case.asked_votes
    assert [case.classes[at] for at in np.flatnonzero(votes == votes.max())] == [label]
    assert says(total, log(votes.max()) / 2)


@adaboost("The largest totals are equal, so we take the first class, {}.")
def _(case, label):
    first, *others = np.flatnonzero(case.asked_votes == case.asked_votes.max())
    assert others and case.classes[first] == label


@adaboost(
    "The first stump alone got {} wrong, but together they get none wrong.",
    "The first stump alone got {} wrong, and together they get {} wrong.",
)
def _(case, alone, together="0"):
    assert [number(alone), number(together)] == [(case.voted(count) != case.y).sum() for count in (1, 3)]


@adaboost("The last stump we tried was no better than guessing, so it is left out.")
def _(case):
    assert case.stumps[-1].error == case.chance


@adaboost("With {}, the error rate on these rows is {}.")
def _(case, stumps, rate):
    assert number(stumps) == len(case.kept) and says(rate, case.train_error(None))


def cases():
    for x, y in (PERFECT, XOR, ONE_GOOD_STUMP):
        yield Boosting(x, y, trees=5)
    for labels in ("rprpqqr", "qqrpqp"):  # a second stump does harm; and two stumps have an equal say
        yield Boosting(np.arange(len(labels))[:, None], list(labels), trees=2)
    for random, x, y in tables(88, lengths=(5, 8, 14, 24)):
        if by_hand.has_classes(y):
            yield Boosting(x, y, trees=pick(random, 1, 2, 3, 5), min_samples_leaf=pick(random, 1, 1, 2))


def test_every_claim_of_adaboost():
    adaboost.hold(cases())


def table(x, y):
    return pd.DataFrame(x).add_prefix("x").assign(y=y)


def marks(clip, step, role):
    found = Projector(clip.film, FULL_HD).marks(clip.film.timeline.end_of(step))
    return [mark for mark in found if mark.role == role]


def test_json_has_the_rounds_of_ten_points():
    facts = splitviz.clip("adaboost", trees=3).explain()
    assert [(each["feature"], each["threshold"], each["train"]) for each in facts["rounds"]] == [
        ("x1", 8.5, 0.3),
        ("x1", 4.5, 0.3),
        ("x2", 8.5, 0),
    ]
    assert [each["error"] for each in facts["rounds"]] == pytest.approx([3 / 10, 3 / 14, 3 / 22])
    assert [round(each["alpha"], 4) for each in facts["rounds"]] == [0.4236, 0.6496, 0.9229]
    assert facts["stopped"] is None


def test_a_student_can_rebuild_the_vote_from_json_on_text_and_gaps():
    frame = TABLES["mixed"]()["data"]
    facts = json.loads(json.dumps(splitviz.clip("adaboost", data=frame).explain(), allow_nan=False))
    assert any("categories" in each for each in facts["rounds"])
    score = np.zeros(len(frame))
    for each in facts["rounds"]:
        column = frame[each["feature"]]
        if "categories" in each:
            left = column.isin(each["categories"])
        else:
            left = column <= (np.inf if each["threshold"] is None else each["threshold"])
        left = np.where(column.isna(), each["missing"] == "left", left)
        said = np.where(left, each["left"]["prediction"], each["right"]["prediction"])
        score += each["alpha"] * np.where(said == "1", 1, -1)
        assert each["train"] == pytest.approx(np.mean((score > 0) != frame.Survived))


@pytest.mark.parametrize(
    ("rows", "stopped", "alphas"),
    [(PERFECT, "perfect", [None]), (XOR, "chance", []), (ONE_GOOD_STUMP, "chance", [log(2) / 2])],
)
def test_an_early_stop_is_in_json_and_makes_a_whole_lesson(rows, stopped, alphas):
    clip = splitviz.clip("adaboost", data=table(*rows))
    facts = json.loads(json.dumps(clip.explain(), allow_nan=False))
    assert (facts["stopped"], [each["alpha"] for each in facts["rounds"]]) == (stopped, pytest.approx(alphas))
    assert_good_stills(clip)


def test_a_number_is_refused_with_a_mend_that_works():
    frame = table([[1], [2], [3], [4]], [0.5, 1.5, 0.5, 1.5])
    with pytest.raises(splitviz.InputError, match=r"AdaBoost predicts classes.*--task classification"):
        splitviz.clip("adaboost", data=frame).explain()
    assert splitviz.clip("adaboost", data=frame, task="classification").explain()["classes"] == ["0.5", "1.5"]


def test_the_working_on_ten_points_is_in_exact_fractions():
    clip = splitviz.clip("adaboost", trees=3)
    for round_, (bottom, alpha) in enumerate([(10, "0.4236"), (14, "0.6496"), (22, "0.9229")], 1):
        shown = " ".join(words_at(clip, f"reweight-{round_}", "formula"))
        shown = re.sub(r"\\mathrm\{(.*?)\}", r"\1", shown)
        assert " + ".join([rf"\frac{{1}}{{{bottom}}}"] * 3) + rf" = \frac{{3}}{{{bottom}}}" in shown
        assert rf"\dfrac{{1 - 3/{bottom}}}{{3/{bottom}}} = {alpha}" in shown
        grow, shrink = re.findall(r"e\^\{.*?\} = ([\d.]+)", shown)
        assert shows(grow, exp(float(alpha))) and shows(shrink, exp(-float(alpha)))
        assert sum(map(Fraction, words_at(clip, f"reweight-{round_}", "weight"))) == 1
    assert words_at(clip, "ask", "total") == ["0.42 + 0.65 = 1.07", "0.92"]
    assert captions(clip)["vote"].startswith("The vote draws a boundary that no stump could. It gets all 10")


def test_a_dots_area_is_its_weight_and_the_mistakes_are_ringed():
    clip = splitviz.clip("adaboost", trees=3)
    start, grown = (
        {tuple(spot): dots.size for dots in marks(clip, step, "points") for spot in dots.points.array}
        for step in ("weights", "reweight-1")
    )
    ringed = {tuple(spot) for rings in marks(clip, "reweight-1", "mistakes") for spot in rings.points.array}
    assert len(start) == 10 and len(ringed) == 3
    for spot, size in start.items():
        assert (grown[spot] / size) ** 2 == pytest.approx(10 / 6 if spot in ringed else 10 / 14, rel=0.01)


def test_the_map_colours_each_place_as_scikit_learn_votes():
    clip = splitviz.clip("adaboost", data="moons", samples=80, trees=12)
    dataset, theme = clip.film.scene.dataset, THEMES["light"]
    voted = AdaBoostClassifier(n_estimators=12, random_state=0).fit(dataset.x, dataset.y).predict(dataset.x)
    (cells,) = marks(clip, "result", "vote")
    corners = cells.points.array.reshape(-1, 4, 2)
    drawn = []
    for dots in marks(clip, "result", "points"):
        for spot in dots.points.array:
            inside = ((corners.min(axis=1) <= spot) & (spot <= corners.max(axis=1))).all(axis=1)
            red, _, blue = bytes.fromhex(cells.fills[inside.argmax()][1:])
            drawn.append((spot[0], int(red > blue), int(dots.fill == theme.group(1))))
    order = np.argsort(dataset.x[:, 0])
    assert [each[1:] for each in sorted(drawn)] == list(zip(voted[order], dataset.y[order], strict=True))


def test_without_a_map_the_rows_that_the_vote_gets_wrong_are_on_the_right():
    clip = splitviz.clip("adaboost", **TABLES["mixed"](), trees=6)
    parting = max(cell.points.bounds(0).left for cell in marks(clip, "result", "cell"))
    across = np.concatenate([dots.points.array[:, 0] for dots in marks(clip, "result", "points")])
    assert np.mean(across > parting) == clip.explain()["rounds"][-1]["train"] > 0
