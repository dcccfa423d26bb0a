"""What is said in each step of `xgboost`."""

from splitviz.engine import Node
from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.text.rounding import about, about_each
from splitviz.words import boosting_narration as shared

from .binning import Binning
from .figures import as_typed
from .lesson import Lesson, Sweep
from .terms import ARRIVED, CURVE_DRAWN, LEAD_IN, ROWS_IN, SWAPPED, SWEPT, Terms

_SLOW_SEARCH = message("On a large table, trying every cut is slow.")
_POOLING = message("So XGBoost groups neighbouring values into bins, and tries only the cuts between them.")
_MORAL = message("Remember: G and H give every weight and every gain, while λ and γ keep the tree cautious.")


def start(lesson: Lesson, terms: Terms) -> Speech:
    guess = shared.MEAN_FIRST
    if lesson.dataset.classes:
        guess = message(
            "Our first guess at any row’s chance of {class} is its share of all the rows, {start}."
        )
    return [
        moving(message("How does XGBoost choose a tree’s questions, and its answers?"), ROWS_IN),
        shared.dots_and_aim(terms.words.target_name),
        moving(guess),
        message("Each tree then adds a correction, and we will build the first one."),
    ]


def log_odds(terms: Terms) -> Speech:
    return [
        moving(shared.ENDLESS_SCORE, CURVE_DRAWN),
        moving(shared.TO_LOG_ODDS),
        shared.log_odds_named(terms.log_odds),
        message("The curve turns any log-odds back into a chance."),
    ]


def gradients(lesson: Lesson, terms: Terms) -> Speech:
    row = lesson.steepest(lesson.rows[0])
    slope = moving(message("Its slope is called the gradient, and is simply the prediction minus the truth."))
    example = message(
        "For example, {prediction} minus {truth} gives {gradient}.",
        truth=terms.truth(row),
        prediction=terms.chance if lesson.dataset.classes else terms.start,
        gradient=terms.slopes(row)[0],
    )
    if lesson.dataset.classes:
        loss = message("The curve shows one row’s loss, which is high when its true class gets a low chance.")
        return [
            moving(shared.ONE_OR_ZERO, ARRIVED),
            loss,
            slope,
            example,
        ]
    loss = message("The curve shows one row’s loss, the price of being wrong: half of its squared error.")
    return [moving(loss, ARRIVED), slope, example]


def hessians(lesson: Lesson) -> Speech:
    size = message("For this loss, it is always 1.")
    if lesson.dataset.classes:
        size = message("It is the chance times 1 minus the chance, here {hessian}.")
    return [
        moving(message("Slide along the curve, and the slope changes, at a rate called the hessian.")),
        size,
        message("In any group of rows, the gradients add up to big G, and the hessians to big H."),
    ]


def weight(lesson: Lesson, terms: Terms) -> Speech:
    def figures(side: Node) -> dict[str, str]:
        sums = lesson.sums[side.id]
        g, h = terms.sums(sums)
        return {"g": g, "h": h, "value": terms.weight(sums, lesson.reg_lambda)}

    left, right = map(figures, lesson.grown.children(lesson.grown.root))
    return [
        message("Let’s ask whether {rule}, which cuts the rows into two groups, called leaves."),
        message(
            "A leaf’s correction, or weight, is minus G divided by the sum of H and λ, "
            "a brake we set to {lambda}."
        ),
        moving(message("In the left leaf, G is {g} and H is {h}, so the weight is {value}.", **left), 0.5),
        moving(message("In the right leaf, G is {g} and H is {h}, which gives {value}.", **right)),
    ]


def gain(lesson: Lesson, terms: Terms) -> Speech:
    root = lesson.grown.root
    left, right, uncut = (
        terms.worked_score(lesson.sums[node.id]).result for node in (*lesson.grown.children(root), root)
    )
    return [
        message("To judge the cut, give each leaf a score: G squared, divided by the sum of H and λ."),
        moving(
            message("The left leaf scores {left}, and the right leaf {right}.", left=left, right=right), 0.5
        ),
        moving(message("With no cut, all the rows together would score {uncut}.", uncut=uncut), 0.75),
        moving(message("Add the two leaves and subtract that, and you have the cut’s gain, {gain}.")),
    ]


def sweep(lesson: Lesson) -> Speech:
    scan, why = lesson.first.scan, message("Gain measures how much a cut helps, so we want the highest.")
    if len(scan) == 1:
        return [why, moving(message("With just one way to cut {feature}, that is easy to find."))]
    return [
        why,
        message("Words have no order, so we first sort them by G divided by H.") if scan.is_text else None,
        moving(message("We try each cut of {feature} in turn, and plot its gain."), SWEPT),
        moving(message("None beats the cut we just worked out, so it gets the star.")),
    ]


def features() -> Speech:
    return [
        moving(
            message(
                "Every column, or feature, gets the same search, and each bar shows one feature’s best gain."
            )
        ),
        message("None beats {feature}, so its cut becomes the tree’s first question."),
    ]


def deeper(second: Sweep, terms: Terms) -> Speech:
    swept, total = LEAD_IN + (1 - LEAD_IN) * SWEPT, about(terms.gain(second.scan.best_gain))
    return [
        moving(message("Now we repeat the search inside each leaf, such as the one where {side}."), swept),
        moving(message("Its best question is whether {second_rule}, with a gain of {total}.", total=total)),
        message(
            "This time, the score to subtract is that leaf’s own, {uncut}.",
            uncut=about(terms.worked_score(second.scan.whole).result),
        ),
    ]


def tree() -> Speech:
    return [
        moving(message("We stop at a chosen depth, or sooner if no cut has a positive gain.")),
        message("In practice, each row adds only a set share of its leaf’s weight."),
        message("What will happen to the weights if we raise λ?"),
    ]


def shrinking() -> Speech:
    return [
        moving(message("They shrink toward zero, because we divide by more.")),
        message("With λ at {high_lambda}, a weight of {weight} has become {shrunk_weight}."),
        message("Leaves with few rows lose the largest share, so one odd row has less pull."),
    ]


def pruning(lesson: Lesson, terms: Terms) -> Speech:
    lost = terms.gain(lesson.grown.credit(lesson.fallen[0]))
    return [
        moving(message("We put λ back, and try a second brake, γ: the least gain a cut must earn."), SWAPPED),
        moving(message("Working up from the leaves, we remove cuts until we meet one that earns enough.")),
        message(
            "With γ at {high_gamma}, the cut that gains {lost} goes, and its rows share one leaf.",
            lost=about_each(lost, as_typed(lesson.gammas[-1]))[0],
        ),
    ]


def bins() -> Speech:
    return [
        moving(_SLOW_SEARCH, ARRIVED),
        moving(_POOLING),
        message("With {bins}, we have {binned_cuts} of {binned_feature} to try, instead of {exact_cuts}."),
        message("Can we still get the best gain?"),
    ]


def no_bins() -> Speech:
    return [_SLOW_SEARCH, _POOLING, message("This table has no column on which we could show that."), _MORAL]


def saving(binning: Binning) -> Speech:
    answer = message("Yes, here a cut between bins gains just as much.")
    if binning.shown.kept < 1:
        answer = message("No, the best cut between bins gets {kept} of it.")
    return [
        moving(answer),
        message("Fewer bins make the search quicker, but risk missing the best cut."),
        _MORAL,
    ]
