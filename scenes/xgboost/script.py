"""The steps of `xgboost`."""

from splitviz.story import Step, Storyboard
from splitviz.text import counts
from splitviz.text.messages import Values, message, plural, sentences
from splitviz.text.numbers import percent, whole
from splitviz.words.common import THRESHOLD

from . import narration
from .binning import Binning
from .figures import as_typed
from .lesson import Lesson
from .terms import Terms, bins, cuts


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    board = Storyboard(_values(lesson, terms))
    if lesson.dataset.classes:
        _open_on_classes(board, lesson, terms)
    else:
        _open_on_numbers(board, lesson, terms)
    board.step(
        "weight",
        message("Try {rule}. On each side, G and H sum g and h."),
        message("A leaf’s weight is added to the log-odds; λ, our choice, shrinks it.")
        if lesson.dataset.classes
        else message("A leaf’s weight is added to the prediction; λ, our choice, shrinks it."),
        motion=4,
    )
    board.say(*narration.weight(lesson, terms))
    board.step(
        "gain",
        message("The higher a leaf’s score, the more its weight helps."),
        message("Left plus right, less no cut, is the gain: {gain}."),
        motion=4,
        rest=2,
    )
    board.say(*narration.gain(lesson, terms))
    board.step("sweep", _sweeping(lesson), motion=6 if len(lesson.first.scan) > 1 else 1)
    board.say(*narration.sweep(lesson))
    board.drag(THRESHOLD)
    if len(lesson.rivals) > 1:
        board.step("features", _comparing(lesson), motion=1.5, rest=3)
        board.say(*narration.features())
    if lesson.second:
        board.step(
            "deeper",
            message("Sweep each side again."),
            message("Where {side}, the best cut is {second_rule}, which gains {second_gain}."),
            motion=4.5 if len(lesson.second.scan) > 1 else 2,
        )
        board.say(*narration.deeper(lesson.second, terms))
    board.step("tree", _stopping(lesson), motion=2.5, rest=2)
    board.say(*narration.tree())
    board.step(
        "lambda",
        message("Keep these cuts, and raise λ to {high_lambda}."),
        message("The weights shrink toward 0: {weight} becomes {shrunk_weight}."),
        message("A new tree would make no cut that gains below 0.") if lesson.lambda_spoils_a_cut else None,
        motion=4,
        rest=1.5,
    )
    board.say(*narration.shrinking())
    board.drag("λ")
    board.step("gamma", _pruning(lesson), motion=5, rest=1.5)
    board.say(*narration.pruning(lesson, terms))
    board.drag("γ")
    if lesson.binning:
        board.step(
            "bins",
            message("For speed, XGBoost cuts only between bins. Here we pool {binned_feature} into {bins}."),
            motion=3.5,
        )
        board.say(*narration.bins())
        board.step("saving", _saving(lesson.binning), motion=1.5)
        board.say(*narration.saving(lesson.binning))
    else:
        board.step(
            "bins",
            message("For speed, XGBoost also pools numbers into bins, and cuts only between them."),
            message("No feature here has both a gain and enough numbers to show that."),
        )
        board.say(*narration.no_bins())
    return board.steps


def _values(lesson: Lesson, terms: Terms) -> Values:
    words, (root, scan), followed = terms.words, lesson.first, lesson.sums[lesson.followed_leaf.id]
    fallen = lesson.fallen[0]
    values = {
        "start": terms.start,
        "class": terms.scored_class,
        "lambda": terms.reg_lambda,
        "gamma": as_typed(lesson.gamma),
        "rule": terms.rule(root),
        "feature": words.name(scan.feature),
        "cuts": cuts(len(scan)),
        "gain": terms.gain(scan.best_gain),
        "depth": whole(lesson.max_depth),
        "leaves": counts.leaves(len(lesson.grown.leaves)),
        "high_lambda": as_typed(lesson.lambdas[-1]),
        "weight": terms.weight(followed, lesson.reg_lambda),
        "shrunk_weight": terms.weight(followed, lesson.lambdas[-1]),
        "high_gamma": as_typed(lesson.gammas[-1]),
        "fallen_gain": terms.gain(lesson.grown.credit(fallen)),
        "merged_weight": terms.weight(lesson.sums[fallen.id], lesson.reg_lambda),
    }
    if lesson.dataset.classes:
        values |= {"p": terms.chance, "log_odds": terms.log_odds, "hessian": terms.slopes(0)[1]}
    if second := lesson.second:
        values |= {
            "side": words.condition(lesson.grown, second.node).text,
            "second_rule": terms.rule(second.node),
            "second_gain": terms.gain(second.scan.best_gain),
        }
    if binning := lesson.binning:
        values |= {
            "binned_feature": words.name(binning.scan.feature),
            "bins": bins(binning.shown.bins),
            "binned_cuts": cuts(len(binning.shown.cuts)),
            "exact_cuts": whole(len(binning.scan)),
            "kept": percent(binning.shown.kept),
            "fewest_bins": bins(binning.trials[-1].bins),
            "least_kept": percent(binning.trials[-1].kept),
        }
    return values


def _open_on_numbers(board: Storyboard, lesson: Lesson, terms: Terms) -> None:
    board.step(
        "start", message("XGBoost starts from the mean, {start}, and grows trees to mend it."), motion=2
    )
    board.say(*narration.start(lesson, terms))
    board.step(
        "gradients",
        message("A row’s loss says how wrong it is."),
        message("Its gradient g is the loss’s slope: prediction minus truth."),
        motion=3,
    )
    board.say(*narration.gradients(lesson, terms))
    board.step(
        "hessians", message("Its hessian h is how fast that slope changes: here, always 1."), motion=3.5
    )
    board.say(*narration.hessians(lesson))


def _open_on_classes(board: Storyboard, lesson: Lesson, terms: Terms) -> None:
    board.step(
        "start",
        message("XGBoost starts by giving every row the same chance p of {class}: its share, {start}."),
        motion=2,
    )
    board.say(*narration.start(lesson, terms))
    board.step(
        "log-odds",
        message("Its trees add to the log-odds, which stretch a chance onto an endless scale."),
        message("An even chance is 0, and p = {p} gives about {log_odds}."),
        motion=3,
    )
    board.say(*narration.log_odds(terms))
    board.step(
        "gradients",
        message("A row’s loss says how wrong it is."),
        message("Its gradient g is the loss’s slope: p minus y, where y is 1 for {class} or else 0."),
        motion=3,
    )
    board.say(*narration.gradients(lesson, terms))
    board.step(
        "hessians",
        message("Its hessian h is how fast that slope changes: p(1 − p), for now {hessian} in every row."),
        motion=3.5,
    )
    board.say(*narration.hessians(lesson))


def _sweeping(lesson: Lesson) -> str:
    scan = lesson.first.scan
    if len(scan) == 1:
        return message("The same score is worked for every cut, but {feature} allows only this one.")
    sweep = message("Sweep all {cuts} of {feature}.")
    if scan.is_text:
        sweep = message("Line up the values of {feature} by G ÷ H, and sweep those {cuts}.")
    gaps = message("Gaps go to whichever side gains more.") if scan.has_gaps else None
    verdict = message("Several tie, and {rule} is taken.") if scan.tied else None
    return sentences(sweep, gaps, verdict or message("The highest gain is at {rule}."))


def _comparing(lesson: Lesson) -> str:
    if lesson.features_tie:
        return message("Every feature is swept alike. Some tie, so the first of them is taken: {feature}.")
    return message("Every feature is swept alike. The best cut of {feature} gains the most.")


def _stopping(lesson: Lesson) -> str:
    if not lesson.early_leaves:
        return message("Growth stops at depth {depth}, with {leaves}.")
    if lesson.early_leaves == len(lesson.grown.leaves):
        return message("No further cut gains above 0, so growth stops with {leaves}.")
    return message("Growth stops at depth {depth}, or where no cut gains above 0. That makes {leaves}.")


def _pruning(lesson: Lesson) -> str:
    price = message("Back at λ = {lambda}, charge γ for each cut.")
    spared = message("At γ = {gamma} all stay.") if 0 < lesson.gamma < lesson.gammas[-1] else None
    fall = message("At γ = {high_gamma}, a gain of {fallen_gain} is too little: that branch falls.")
    if len(lesson.fallen) > 1:
        fall = plural(
            "At γ = {high_gamma}, {n} cut gains too little, and falls.",
            "At γ = {high_gamma}, {n} cuts gain too little, and fall.",
            len(lesson.fallen),
        )
    shelter = message("A weak cut stays if one under it does.") if lesson.shelters_a_weak_cut else None
    return sentences(price, spared, fall, shelter)


def _saving(binning: Binning) -> str:
    if binning.shown.kept < 1:
        return message(
            "At the root it tries {binned_cuts}, not {exact_cuts}, "
            "and keeps {kept} of the best gain on {binned_feature}."
        )
    luck = message("With {fewest_bins} it would keep {least_kept} of the gain.")
    return sentences(
        message("At the root it tries {binned_cuts}, not {exact_cuts}, and still gets the best gain."),
        luck if binning.trials[-1].kept < 1 else None,
    )
