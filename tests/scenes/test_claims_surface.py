"""What `surface` says, against brute force."""

import re

import by_hand
import numpy as np
from by_hand import same
from claims import Case, Claims, number, says, shows, shows_fall, tables
from tree_cases import Replayed, tree_options

surface = Claims()
surface.general(
    "The same points twice: y is colour on the map, and height in 3-D.",
    "One cut makes two plateaus, each at the height its own points predict.",
    "Each is one region of the map, and one leaf of the tree.",
    "A tree predicts flat steps, never a slope.",
)


@surface("With no split, the tree predicts {} everywhere: one flat plateau.")
def _(case, predicted):
    assert shows(predicted, case.tree.prediction)


@surface("The classes tie, so the first is taken.")
def _(case):
    assert len(by_hand.commonest(case.y)) > 1


@surface("Depth {}: {} plateaus.", "On to depth {}: {} plateaus.")
def _(case, depth, plateaus):
    assert number(plateaus) == len(case.tree.leaves(int(depth))) > len(case.tree.leaves(int(depth) - 1))


def left_over(case, depth=99):
    return sum(leaf.total for leaf in case.tree.leaves(depth)) / len(case.y)


@surface("With {} plateaus, training {} fell from {} to {}.")
def _(case, plateaus, measure, before, after):
    assert (number(plateaus), measure) == (len(case.tree.leaves()), case.measure)
    assert shows_fall(before, case.parent, after, left_over(case))


@surface("With {} plateaus, training {} stayed at {}.")
def _(case, plateaus, measure, after):
    assert (number(plateaus), measure) == (len(case.tree.leaves()), case.measure)
    assert same(case.parent, left_over(case)) and shows(after, case.parent)


# The narration.
surface.general(
    "If we could see all of a tree’s predictions at once, what shape would they make?",
    "We want to predict y from two features, a and b.",
    "On the map we look straight down, and each dot’s colour shows its value of y.",
    "A prediction for every spot on that floor makes a surface, which should pass near the dots.",
    "What will happen to this plateau when the tree asks one yes or no question?",
    "If each part may now ask a question of its own, how many plateaus can there be?",
    "Each way through the questions ends in a leaf, and the depth counts the questions on the longest way.",
    "Pick a region on the map, and find its plateau: they are two views of the same leaf.",
    "Every new cut runs along one of the two axes, and stays inside its own region.",
    "With more regions, the surface can change height more often, and follow finer detail.",
    "Each extra level can double the number of plateaus, so they multiply quickly.",
    "But the more often we cut, the fewer dots are left to decide each height.",
    "The tree goes on in the same way, cutting ever smaller regions.",
    "If the tree grew deep enough, could its surface ever become a smooth slope?",
    "No, because a leaf gives one answer for its whole region, so every top stays flat.",
    "Move around inside a region and nothing changes, but cross a cut and the answer can jump.",
    "Smaller plateaus can hug the training data, but they may only be copying its noise.",
    "It takes new data to show whether the extra depth really helps.",
    "Remember, a tree’s surface is made of flat steps, and more depth only makes more steps.",
)


@surface("In three dimensions the map becomes the floor, and each {}.")
def _(case, lifting):
    assert lifting == ("class gets its own height" if case.has_classes else "dot is lifted to its value")


@surface("Before it asks any question, a tree gives one answer everywhere: the {}.")
def _(case, centre):
    centres = {"squared_error": "mean of y", "absolute_error": "median of y"}
    assert centre == centres.get(case.criterion, "commonest class")


@surface("So its surface is one flat top, called a plateau, at {}.")
def _(case, height):
    assert says(height, case.tree.prediction)


@surface(
    "Square each dot’s distance above or below it, then average, and you get the mean squared error, {}."
)
def _(case, score):
    assert says(score, np.mean((case.y - case.tree.prediction) ** 2))


@surface("Average the dots’ distances above or below it, and you get the mean absolute error, {}.")
def _(case, score):
    assert says(score, np.mean(np.abs(case.y - case.tree.prediction)))


@surface(
    "We score it by {}, which is lower when the dots that share a plateau are more alike, and starts at {}."
)
def _(case, measure, score):
    assert measure == case.spoken_measure and says(score, case.parent)


@surface("It breaks in two, as the tree asks whether {}.")
def _(case, rule):
    assert case.is_rule_of(rule, case.tree.cut)


@surface("Where the answer is yes, the plateau is at {}, and elsewhere it is at {}.")
def _(case, *heights):
    assert all(
        says(height, side.prediction) for height, side in zip(heights, case.tree.children, strict=True)
    )


@surface("Each is worked out just as before, but only from the dots on its own side.")
def _(case):
    assert "model" not in case.options


def depth_now(case):
    return case.tree.levels()[-1].depth if case.step == "deeper" else case.step_number


@surface("There can be four, since each of the two can break in two, and here we get {} plateaus.")
def _(case, plateaus):
    assert number(plateaus) == len(case.tree.leaves(2))


@surface("Doubling would give {}, but not every region was cut this time, so we have {} plateaus.")
def _(case, most, plateaus):
    before, after = (len(case.tree.leaves(depth_now(case) - back)) for back in (1, 0))
    assert number(most) == 2 * before > after == number(plateaus)


@surface("At this depth, the {} comes to {}.")
def _(case, measure, score):
    assert measure == case.spoken_measure and says(score, left_over(case, depth_now(case)))


@surface("With {} plateaus, the {} is now {}.")
def _(case, plateaus, measure, score):
    assert (number(plateaus), measure) == (len(case.tree.leaves(depth_now(case))), case.spoken_measure)
    assert says(score, left_over(case, depth_now(case)))


def test_every_claim_of_surface():
    surface.hold(
        Case("surface", x, y, **tree_options(random, y, [1, 3, 9]))
        for random, x, y in tables(120, widths=[2])
    )


def test_a_models_heights_are_not_put_down_to_rows_that_it_was_not_fitted_to():
    x = np.random.RandomState(0).normal(size=(30, 2)).round(2)
    case = Replayed("surface", x, x.sum(axis=1), depth=2)
    spoken = " ".join(step["narration"] for step in case.facts["steps"])
    assert "must give one answer everywhere" in spoken and "the mean of" not in spoken
    assert "worked out just as before" not in spoken
    score = re.search(r"you get the mean squared error, (.+?)\. ", spoken)[1]
    assert says(score, np.mean((case.y - case.y[::2].mean()) ** 2))
