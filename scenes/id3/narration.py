"""What is said in each step of `id3`. The first working is taken slowly, and the others briskly."""

from splitviz.engine.id3 import Offer, entropy_term
from splitviz.engine.questions import EachValue
from splitviz.story import Speech, moving
from splitviz.text.messages import listed, message
from splitviz.text.numbers import whole
from splitviz.text.rounding import about, about_each
from splitviz.words.split_narration import ON_A_CALCULATOR

from .lesson import Contest, Lesson, Verdict
from .schedule import (
    FIRST_RATIO_WORKED,
    FORMULA,
    GATHERED,
    MEASURED,
    RANKED,
    RATIO_WORKED,
    SCORED,
    SIZED,
    TERMS_IN,
    WEIGHTED,
)
from .terms import Terms

_MOST_COUNTS, _MOST_CONDITIONS = 3, 2  # that a listener can keep in mind


def table() -> Speech:
    return [
        message("Which question should a decision tree ask first?"),
        message("The features in this table should help us predict {y}, whose values we call classes."),
    ]


def entropy(lesson: Lesson, terms: Terms) -> Speech:
    group = lesson.tree.root.group
    count = max(group.counts)
    meaning = message(
        "Entropy, measured in bits, says how mixed a group is: zero for "
        "a single class, one for an even mix of two."
    )
    recipe = message(
        "For each class, multiply its share by the base-two logarithm of that share, and drop the minus sign."
    )
    example = message(
        "The largest class has a share of {count} over {all}, which gives {term}.",
        count=whole(count),
        all=whole(group.n),
        term=terms.figure(entropy_term(count, group.n)),
    )
    total = message("Add up over the classes, and the entropy is {entropy}.")
    return [moving(meaning, GATHERED), moving(recipe, FORMULA), moving(example, TERMS_IN), moving(total)]


def groups(lesson: Lesson, offer: Offer) -> Speech:
    has_pure_group = any(side.impurity == 0 for side in offer.cut.sides)
    return [
        message("A good question makes groups that are less mixed."),
        moving(message("We test every feature, starting with {feature}.")),
        _how_cut(lesson, offer),
        message("Can you spot a group with zero entropy?") if has_pure_group else None,
    ]


def entropies(lesson: Lesson, terms: Terms, offer: Offer) -> Speech:
    sides, answers = offer.cut.sides, terms.answers(lesson.tree.root, offer.cut.question)
    named = [(side, answer.condition.text) for side, answer in zip(sides, answers, strict=True)]
    named.sort(key=lambda pair: -pair[0].n)  # the largest groups are the ones on show
    pure = message("A group with just one class is called pure, but here every group is mixed.")
    if where := next((condition for side, condition in named if not side.impurity), None):
        pure = message("Where {condition} there is just one class, so that group is pure.", condition=where)
    said: Speech = [moving(pure), message("For a mixed group, use the shares within that group.")]
    side, condition = max(named, key=lambda pair: pair[0].impurity > 0)
    if 1 < len(counts := [whole(count) for count in side.counts if count]) <= _MOST_COUNTS:
        example = message(
            "Where {condition}, counts of {counts} out of {all} give an entropy of {value}.",
            condition=condition,
            counts=listed(counts),
            all=whole(side.n),
            value=terms.figure(side.impurity),
        )
        said.append(example)
    return [*said, ON_A_CALCULATOR]


def gain(lesson: Lesson, terms: Terms, offer: Offer) -> Speech:
    largest = max(offer.cut.sides, key=lambda side: side.n)
    recipe = message("Big groups matter more, so multiply each entropy by its group’s share of the rows.")
    example = message(
        "For example, one group adds {count} over {all}, times {value}.",
        count=whole(largest.n),
        all=whole(sum(side.n for side in offer.cut.sides)),
        value=terms.figure(largest.impurity),
    )
    drop = message(
        "We started at {before}, so the drop, or information gain, is {drop}.",
        before=terms.figure(offer.before),
        drop=about(terms.figure(offer.gain))
        if lesson.growth.by_ratio
        else _score(lesson, terms, lesson.root, offer),
    )
    total = message("Add them all, and the entropy left is {after}.", after=terms.figure(offer.cut.score))
    return [moving(recipe, WEIGHTED), example, total, moving(drop)]


def first_ratio(lesson: Lesson, terms: Terms, offer: Offer) -> Speech:
    divided = message(
        "We divide the gain by {split}, for a gain ratio of {value}.",
        split=terms.figure(offer.split_information),
        value=_score(lesson, terms, lesson.root, offer),
    )
    return [
        message("Gain alone tends to favour features with many small groups."),
        moving(_split_information(), FIRST_RATIO_WORKED * SIZED),
        moving(divided),
    ]


def another_try(lesson: Lesson, terms: Terms, contest: Contest, offer: Offer) -> Speech:
    place = contest.tried.index(offer) + (contest is not lesson.root)  # so that the wording takes turns
    opening = message("Next comes {feature}.") if place % 2 == 0 else message("Then we try {feature}.")
    if contest is lesson.root and place == 1:
        opening = message("Now for {feature}: group, find the entropies, weight them, and subtract.")
    value = _score(lesson, terms, contest, offer)
    if lesson.growth.by_ratio:
        result = message("Its gain, divided by its split information, is {value}.", value=value)
    elif place % 2:
        result = message("That gains {value}.", value=value)
    else:
        result = message("Its gain is {value}.", value=value)
    is_last = contest is lesson.root and offer is contest.tried[-1]
    return [
        moving(opening, MEASURED),
        _how_cut(lesson, offer),
        moving(result),
        message("Which feature would you choose?") if is_last else None,
    ]


def compare(contest: Contest) -> Speech:
    return [moving(message("We want the longest bar."), RANKED), moving(_winner(contest))]


def root(lesson: Lesson) -> Speech:
    return [
        moving(message("This first question is the root, and each answer gets a branch.")),
        message("A pure branch ends in a leaf, which predicts its class."),
        message("What should we do with a mixed branch?") if lesson.branches else None,
    ]


def first_in_a_branch(lesson: Lesson, terms: Terms, contest: Contest, offer: Offer) -> Speech:
    """`offer` is the first to be worked there. If it is the winner, the comparison shares its step."""
    group, condition = contest.node.group, terms.answer_to(contest.node).condition.text
    measured = MEASURED * SCORED if offer is contest.winner else MEASURED
    if contest is not lesson.branches[0]:
        again = message("Do the same for the {rows} where {condition}.", condition=condition)
        return [
            moving(again, measured),
            _how_cut(lesson, offer),
            moving(_outcome(lesson, terms, contest, offer)),
        ]
    afresh = message("We start again, with just the {rows} where {condition}.", condition=condition)
    baseline = message(
        "Each group’s share is now out of {all}, and the starting entropy is {value}.",
        all=whole(group.n),
        value=terms.figure(group.impurity),
    )
    is_used_up = isinstance(lesson.root.winner.cut.question, EachValue)
    used_up = message("They all agree on {root}, so we try the other features.") if is_used_up else None
    return [
        moving(afresh, measured),
        _how_cut(lesson, offer) or used_up,
        baseline,
        moving(_outcome(lesson, terms, contest, offer)),
    ]


def branch_compare(lesson: Lesson, terms: Terms, contest: Contest) -> Speech:
    if not contest.tried:
        return first_in_a_branch(lesson, terms, contest, contest.winner)
    outcome = _outcome(lesson, terms, contest, contest.winner)
    if contest.ends_pure and not lesson.growth.by_ratio:
        outcome = message("With {feature} every group is pure, so it gains the whole {gain}.")
    return [moving(outcome, SCORED), _how_cut(lesson, contest.winner), moving(_winner(contest))]


def branch(contest: Contest, number: int) -> Speech:
    if number % 2 == 0:
        return [
            message("Each branch chooses its own question."),
            message("In this one, no feature beats {feature}."),
        ]
    ending = message("At least one of its groups is still mixed.")
    if contest.ends_pure:
        ending = message("Every answer ends in a leaf.")
    return [moving(message("So {feature} joins the tree, in this branch only.")), ending]


def tree(lesson: Lesson) -> Speech:
    limit = message("Here we also stop at a depth limit, which caps the questions on any path.")
    return [
        moving(message("Repeating the method inside each branch is called recursion.")),
        message("It stops when a group is pure, or no feature can divide it."),
        limit if lesson.limited_leaves else None,
        message("A leaf that stays mixed predicts its largest class."),
    ]


def rules(lesson: Lesson, terms: Terms) -> Speech:
    example = None
    if near := [leaf for leaf in lesson.tree.leaves if leaf.depth <= _MOST_CONDITIONS]:
        leaf = max(near, key=lambda leaf: (leaf.depth, leaf.group.n))
        first, *more = (terms.answer_to(node).condition.text for node in lesson.tree.lineage(leaf)[1:])
        label = terms.words.class_name(int(leaf.group.prediction), short=True)
        example = message("If {first}, we predict {label}.", first=first, label=label)
        if more:  # the comma keeps an "or missing" with its own condition
            example = message(
                "If {first}, and {second}, we predict {label}.", first=first, second=more[0], label=label
            )
    return [
        moving(message("For a new row, follow its answers from the root down to a leaf.")),
        example,
        message("Now, would the {id} make a good feature?", id=terms.id_name),
    ]


def trap() -> Speech:
    return [
        moving(message("It looks perfect, because a group of one is always pure.")),
        message("But a new row brings a new number, so those groups cannot predict it."),
    ]


def ratio(lesson: Lesson, terms: Terms) -> Speech:
    verdict = message("By this score, the {id} does no better than {feature}.", id=terms.id_name)
    if lesson.trap.verdict is Verdict.STILL_LEADS:
        verdict = message(
            "Even so, the {id} wins here, so leave out columns that only label rows.", id=terms.id_name
        )
    return [
        moving(_split_information(), RATIO_WORKED * SIZED),
        moving(message("Dividing the gain by that gives the gain ratio, which some trees use instead.")),
        verdict,
        message(
            "Remember: split on the highest {score}, then repeat in each mixed branch.",
            score=terms.score_name,
        ),
    ]


def _split_information() -> str:
    return message(
        "As a penalty, find the entropy of the groups’ shares of the rows, called the split information."
    )


def _how_cut(lesson: Lesson, offer: Offer) -> str | None:
    if offer is not lesson.first_cut:
        return None
    return message("For a number, we try every cut into two groups, and keep the best.")


def _score(lesson: Lesson, terms: Terms, contest: Contest, offer: Offer) -> str:
    """Rounded only so far that the rivals still sound different."""
    rivals = (offer, *contest.tried, contest.winner)
    return about_each(*(terms.figure(lesson.growth.score(each)) for each in rivals))[0]


def _outcome(lesson: Lesson, terms: Terms, contest: Contest, offer: Offer) -> str:
    value = _score(lesson, terms, contest, offer)
    if lesson.growth.by_ratio:
        return message("Splitting by {feature} has a gain ratio of {value}.", value=value)
    return message("Splitting by {feature} has a gain of {value}.", value=value)


def _winner(contest: Contest) -> str:
    if len(contest.leaders) > 1:
        return message("A tie goes to the earlier column, which is {feature}.")
    return message("The winner is {feature}.")
