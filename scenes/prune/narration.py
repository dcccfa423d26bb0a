"""What is said in each step of `prune`."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message, plural
from splitviz.text.numbers import whole
from splitviz.text.rounding import about

from .lesson import Lesson
from .terms import WORKING, Terms

_HALF_WAY = 0.5  # through `validate`: the tree is whole again, and no round is half drawn


def grown() -> Speech:
    return [
        moving(message("How much of a large decision tree is worth keeping?")),
        message("Each tip of the tree is a leaf, which gives one prediction to a group of rows."),
        message(
            "More leaves fit the training rows better, lowering the {impurity}, but some may only fit noise."
        ),
        message("So to that score we add a price, α, for every leaf, and look for the lowest total cost."),
        message("We get there by pruning, which turns a whole branch back into a single leaf."),
    ]


def early_cuts() -> Speech:
    return [
        message("At a price of zero, leaves are free, so nothing needs to go."),
        moving(message("As we raise the price, the least useful branches stop paying for their leaves.")),
        message("Let us pause at {early_leaves}, and work out which branch goes next."),
    ]


def weakest(lesson: Lesson, terms: Terms) -> Speech:
    link = lesson.example
    sums = {"apart": terms.total(link.left), "merged": terms.total(link.node.total_impurity)}
    totals = message(
        "Take each leaf’s size times its {impurity}: "
        "these total {apart}, against {merged} when merged into one.",
        **sums,
    )
    if lesson.growth.balanced:
        totals = message(
            "Take each leaf’s weight times its {impurity}: "
            "these total {apart}, against {merged} when merged into one.",
            **sums,
        )
    removed = message(
        "Divide the difference by the size of the table, {size}, "
        "and this branch lowers the tree’s score by {value}.",
        size=whole(link.tree.root.group.size),
        value=terms.gain(link.removed),
    )
    each = plural(
        "It needs {n} extra leaf for that, so it gains {least_gain} per leaf, and no branch gains less.",
        "It needs {n} extra leaves for that, so it gains {least_gain} per leaf, and no branch gains less.",
        link.added,
    )
    return [
        moving(
            message("The marked branch is our weakest link: it does the least to earn its leaves."), WORKING
        ),
        moving(totals, terms.worked_but(2)),
        moving(removed, terms.worked_but(1)),
        moving(each),
    ]


def first_cut() -> Speech:
    return [
        message("Each extra leaf costs α, so compare that price with the gain."),
        moving(
            message(
                "Once the price passes {least_gain}, the tree is cheaper with those leaves merged into one."
            )
        ),
        message("Then we work out the gains again, and look for the next weakest link."),
        message("But how can we tell which price is right?"),
    ]


def validate(lesson: Lesson, terms: Terms) -> Speech:
    dealt = message("We need to test on unseen rows, so we deal the data into {folds} parts, called folds.")
    rounds = message(
        "Each round leaves one fold out, grows and prunes a tree on the rest, and tests it on that fold."
    )
    pooled = message(
        "Pooling the rounds gives the cross-validated {error}, which is {value} with no pruning.",
        value=about(terms.error(lesson.errors[0])),
    )
    return [
        moving(dealt, _HALF_WAY),
        moving(rounds, terms.rounds / (terms.rounds + 1)),
        moving(pooled),
        message("The standard error says how uncertain that figure is, from how much the rounds disagree."),
    ]


def path(lesson: Lesson) -> Speech:
    return [
        message("Now we raise the price from zero, pruning link after link, and cross-validate as we go."),
        message("The training curve scores rows that the tree has already seen, so it flatters large trees."),
        message("The cross-validated curve is the one to watch, and lower is better."),
        message("Which tree would you keep?") if lesson.choice.is_by_errors else None,
    ]


def choose(lesson: Lesson) -> Speech:
    if not lesson.choice.is_by_errors:
        reason = message("This time a limit was set in advance, so the curve does not make the choice.")
    elif lesson.choice.rule == "one-se":
        reason = message(
            "Scores within one standard error of the lowest are too close to call, "
            "so we take the smallest such tree."
        )
    elif lesson.lowest_is_tied:
        reason = message("Several trees share the lowest score, so we take the simplest of them.")
    else:
        reason = message("We go back to the lowest point of the cross-validated curve.")
    return [
        moving(reason),
        message("The star marks our choice, with {best_leaves}."),
        message("To get it, we take the tree grown on all the rows, and prune at a price of {best_alpha}."),
    ]


def result(lesson: Lesson) -> Speech:
    if not lesson.best:
        verdict = message("This time we end up keeping the whole tree, just as it was grown.")
    elif lesson.clearly_helps:
        verdict = message("The pruned tree is easier to explain, and it also did better on unseen rows.")
    elif lesson.clearly_hurts:
        verdict = message("The pruned tree is easier to explain, but it did worse on unseen rows.")
    else:
        verdict = message("The pruned tree is easier to explain, and it did about as well on unseen rows.")
    caution = message(
        "Still, we picked it for its good score, so a fair final estimate needs fresh test rows."
    )
    return [
        verdict,
        caution if lesson.choice.is_by_errors else None,
        message(
            "Remember: grow a large tree, prune its weakest links, and judge the price by cross-validation."
        ),
    ]
