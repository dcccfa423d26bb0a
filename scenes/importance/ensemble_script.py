"""The steps of `importance` that only a forest or a boosted model has."""

from splitviz.story import Storyboard
from splitviz.text import counts
from splitviz.text.messages import message, plural
from splitviz.text.numbers import percent, whole
from splitviz.words.common import tree_name

from . import ensemble_narration as narration
from .ensemble import Ensemble
from .lesson import Lesson
from .terms import Terms


def combining(board: Storyboard, ensemble: Ensemble, terms: Terms) -> None:
    if ensemble.is_forest:
        caption = message("Scaled to sum to 1, these are the shares that {first_tree} gives the features.")
        board.step("shares", caption, motion=1, rest=2.5)
        board.say(*narration.shares())
        second = message(
            "Next, {second_tree} gives its own shares. The forest averages them: {feature} gets {combined}."
        )
        every = message("Each dot is one tree’s share. The bars are the averages over {counted}.")
        early = None
    else:
        second = message(
            "Next, {second_tree} earns credit too. A boosted model adds it on: {feature} now has {combined}."
        )
        every, early = message("The bars add up the credit of {counted}."), _early(ensemble)
    own = {
        "second_tree": tree_name(int(ensemble.earners[1])),
        "feature": terms.words.name(ensemble.example),
        "combined": terms.each(ensemble.running[1, ensemble.example]),
    }
    board.step("second-tree", second, motion=5, rest=2.5, values=board.values | own)
    board.say(*narration.second_tree(ensemble, terms))

    count = len(ensemble.earners)
    own = {"counted": counts.trees(count)}
    board.step(
        "all-trees", every, idle(ensemble) or early, motion=min(3 + 0.3 * count, 6), values=board.values | own
    )
    board.say(*narration.all_trees(ensemble))


def idle(ensemble: Ensemble) -> str | None:
    if not ensemble.idle:
        return None
    return plural("The other tree earns nothing.", "The other {n} trees earn nothing.", ensemble.idle)


def _early(ensemble: Ensemble) -> str | None:
    if not ensemble.early_trees:
        return None
    return plural(
        "The first tree earns {share} of it.",
        "The first {n} trees earn {share} of it.",
        ensemble.early_trees,
        share=percent(ensemble.early_share),
    )


def spread(board: Storyboard, forest: Ensemble, feature: int, terms: Terms) -> None:
    lowest, highest = map(terms.share, forest.extremes(feature))
    own = {
        "feature": terms.words.name(feature),
        "lowest": lowest,
        "highest": highest,
        "wins": whole(forest.wins(feature)),
        "counted": counts.trees(len(forest.earners)),
    }
    differ = message("The trees differ: they give {feature} from {lowest} to {highest}.")
    if lowest == highest:
        differ = message("The trees agree on {feature}: each gives it {lowest}.")
    wins = message("It comes first in {wins} of {counted}.")
    board.step("spread", differ, wins, motion=1, rest=3.5, values=board.values | own)
    board.say(*narration.spread(lowest, highest))


def library(board: Storyboard, lesson: Lesson, terms: Terms) -> None:
    """Why the model's `feature_importances_` are other numbers than these."""
    assert lesson.ensemble
    default = message("LightGBM’s own feature_importances_ is by default this count.")
    if lesson.ensemble.library == "xgboost":
        default = message(
            "XGBoost’s own feature_importances_ is by default the gain per use, scaled to sum to 1."
        )
    verdict = message("By that measure, the lead goes to {library_top}.")
    if lesson.library_leaders == lesson.leaders:
        verdict = message("By that measure too, the lead goes to {library_top}.")
    own = {"library_top": terms.named(lesson.library_leaders)}
    board.step("library", default, verdict, motion=2, rest=3.5, values=board.values | own)
    board.say(*narration.library(lesson))
