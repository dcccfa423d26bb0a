"""What is said in the steps of `importance` that only a forest or a boosted model has."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.text.rounding import about, about_each

from .ensemble import Ensemble
from .lesson import Lesson
from .terms import BOTH_TREES_SHOWN, Terms


def shares() -> Speech:
    return [
        moving(message("Before we combine trees, we divide each bar by the sum of all the bars.")),
        message("That turns credit into shares, so that no tree counts for more than another."),
    ]


def second_tree(ensemble: Ensemble, terms: Terms) -> Speech:
    beside = message("A second tree is credited in the same way, and its bars stand beside the first tree’s.")
    if ensemble.is_forest:
        one, other = map(terms.each, ensemble.amounts[:2, ensemble.example])
        worked = message(
            "For {feature}, add {one} and {other}, then divide by two to get {combined}.",
            one=one,
            other=other,
        )
        after = message("Every other feature gets its average in the same way.")
    else:
        total = about(terms.each(ensemble.running[1, ensemble.example]))
        worked = message("For {feature}, we simply add the two credits, which makes {total}.", total=total)
        after = message("Nothing is scaled yet, so a tree that helps more counts for more.")
    return [moving(beside, BOTH_TREES_SHOWN), moving(worked), after]


def all_trees(ensemble: Ensemble) -> Speech:
    if ensemble.is_forest:
        return [
            moving(
                message(
                    "Now we take the whole forest, "
                    "with a dot for the share that each tree gives each feature."
                )
            ),
            message("A bar is the average of its dots, and it tends to settle as more trees arrive."),
        ]
    return [
        moving(message("Now we add up all the trees, and a larger square means more credit at that stage.")),
        message("Early trees usually earn the most, because later ones have less error left to fix."),
    ]


def spread(lowest: str, highest: str) -> Speech:
    low, high = about_each(lowest, highest)
    return [
        moving(message("Look along the outlined strip, where each dot is one tree’s opinion of {feature}.")),
        message("Here they all give it practically the same share.")
        if lowest == highest
        else message("One tree gives it {low}, while another gives it {high}.", low=low, high=high),
        message("A single tree’s importances can be unsteady, so an average of many is safer."),
    ]


def library(lesson: Lesson) -> Speech:
    return [
        message(
            "If you ask this model’s library for its importances, by default you get a different measure."
        ),
        moving(
            message(
                "It divides each feature’s total gain by its number of splits, then turns those into shares."
            )
        )
        if lesson.has_average_gains
        else moving(message("It simply counts the splits, however little each one helped.")),
        message("Here both measures agree on first place, but always check which one you are given.")
        if lesson.library_leaders == lesson.leaders
        else message("Here that changes first place, so always check which measure you are given."),
    ]
