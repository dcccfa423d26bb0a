"""The steps of `id3`."""

from splitviz.engine.id3 import Offer
from splitviz.engine.questions import EachValue
from splitviz.story import Step, Storyboard
from splitviz.text import counts
from splitviz.text.messages import Values, message, plural
from splitviz.text.numbers import whole

from . import narration
from .lesson import Contest, Lesson, Verdict
from .terms import Terms


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    board = Storyboard(_values(lesson, terms))
    board.step(
        "table",
        message("Here are {rows}. Which one question would tell us most about {y}?"),
        motion=2,
        rest=2,
    )
    board.say(*narration.table())
    board.step(
        "entropy",
        message("Entropy H measures how mixed {y} is."),
        message("For all {rows} it is {entropy} bits."),
        motion=6.5,
        rest=2,
    )
    board.say(*narration.entropy(lesson, terms))
    _root(board, lesson, terms)
    for number, contest in enumerate(lesson.branches, 1):
        _branch(board, lesson, terms, contest, number)
    board.step("tree", *_ending(lesson), motion=2)
    board.say(*narration.tree(lesson))
    board.step(
        "rules",
        message("Each path from the root to a leaf reads as a rule."),
        _mixed_leaves(lesson),
        motion=7,
        rest=2,
    )
    board.say(*narration.rules(lesson, terms))
    _trap(board, lesson, terms)
    return board.steps


def _values(lesson: Lesson, terms: Terms) -> Values:
    return {
        "rows": terms.noun.counted(len(lesson.dataset)),
        "y": terms.words.target_name,
        "entropy": terms.figure(lesson.tree.root.group.impurity),
        "root": terms.words.name(lesson.root.winner.feature),
        "leaves": counts.leaves(len(lesson.tree.leaves)),
        "depth": whole(lesson.tree.depth),
    }


def _offer_values(board: Storyboard, terms: Terms, contest: Contest, offer: Offer) -> Values:
    return board.values | {
        "rows": terms.noun.counted(contest.node.group.n),
        "feature": terms.words.name(offer.feature),
        "gain": terms.figure(offer.gain),
        "ratio": terms.figure(offer.gain_ratio),
    }


def _root(board: Storyboard, lesson: Lesson, terms: Terms) -> None:
    contest = lesson.root
    first, *others = contest.tried
    _first_try(board, lesson, terms, first)
    for offer in others:
        board.step(
            "try-{number}",
            message("The same for {feature}."),
            _how_cut(lesson, offer),
            _score(lesson),
            motion=4,
            rest=1.5,
            number=terms.try_number(contest, offer),
            values=_offer_values(board, terms, contest, offer),
        )
        board.say(*narration.another_try(lesson, terms, contest, offer))
    values = _offer_values(board, terms, contest, contest.winner)
    board.step("compare", _comparison(lesson, contest), motion=4.5, rest=2, values=values)
    board.say(*narration.compare(contest))
    if isinstance(contest.winner.cut.question, EachValue):
        chosen = message("So {root} is the root of the tree, with a branch for each value.")
    else:
        chosen = message("So {root} is the root of the tree, with a branch for each side of the cut.")
    board.step("root", chosen, _pure_branches(contest), motion=2.5, rest=2)
    board.say(*narration.root(lesson))


def _first_try(board: Storyboard, lesson: Lesson, terms: Terms, offer: Offer) -> None:
    values, question = _offer_values(board, terms, lesson.root, offer), offer.cut.question
    if not isinstance(question, EachValue):
        rule = terms.answers(lesson.tree.root, question)[0].condition.text
        grouping = message("Try {feature}. It is cut in two where that gains most: {rule}.", rule=rule)
    elif question.has_gap_branch:
        grouping = message("Try {feature}: make a group for each of its values, and one for its gaps.")
    else:
        grouping = message("Try {feature}: make a group for each of its values.")
    board.step("try-{number}-groups", grouping, motion=3, rest=1.5, number=1, values=values)
    board.say(*narration.groups(lesson, offer))
    has_pure_group = any(side.impurity == 0 for side in offer.cut.sides)
    board.step(
        "try-{number}-entropies",
        message("Work out each group’s entropy in the same way."),
        message("A pure group, all of one class, has H = 0.") if has_pure_group else None,
        motion=5,
        rest=2,
        number=1,
        values=values,
    )
    board.say(*narration.entropies(lesson, terms, offer))
    board.step(
        "try-{number}",
        message("Weight each group by its share of the {many}.", many=terms.noun.many),
        message("The drop in entropy is the information gain: {gain} bits."),
        motion=4.5,
        rest=2.5,
        number=1,
        values=values,
    )
    board.say(*narration.gain(lesson, terms, offer))
    if lesson.growth.by_ratio:
        board.step(
            "try-{number}-ratio",
            message("Divide the gain by the entropy of the groups’ sizes."),
            message("That is the gain ratio: {ratio}."),
            motion=4.5,
            rest=2.5,
            number=1,
            values=values,
        )
        board.say(*narration.first_ratio(lesson, terms, offer))


def _branch(board: Storyboard, lesson: Lesson, terms: Terms, contest: Contest, number: int) -> None:
    condition = terms.answer_to(contest.node).condition.text
    opening: str | None = message("Now take only the {rows} where {condition}.", condition=condition)
    for offer in contest.tried:
        board.step(
            "try-{number}",
            opening,
            message("Try {feature} on them."),
            _how_cut(lesson, offer),
            _score(lesson),
            motion=3.5,
            rest=1.2,
            number=terms.try_number(contest, offer),
            values=_offer_values(board, terms, contest, offer),
        )
        told = narration.first_in_a_branch if opening else narration.another_try
        board.say(*told(lesson, terms, contest, offer))
        opening = None
    values = _offer_values(board, terms, contest, contest.winner)
    board.step(
        "branch-{number}-compare",
        opening,
        _how_cut(lesson, contest.winner),
        _comparison(lesson, contest),
        motion=5,
        rest=2,
        number=number,
        values=values,
    )
    board.say(*narration.branch_compare(lesson, terms, contest))
    board.step(
        "branch-{number}",
        message("So this branch asks about {feature}."),
        _pure_branches(contest),
        motion=2.2,
        rest=1.5,
        number=number,
        values=values,
    )
    board.say(*narration.branch(contest, number))


def _how_cut(lesson: Lesson, offer: Offer) -> str | None:
    return message("A number is cut in two where that gains most.") if offer is lesson.first_cut else None


def _score(lesson: Lesson) -> str:
    return (
        message("Its gain ratio is {ratio}.") if lesson.growth.by_ratio else message("It gains {gain} bits.")
    )


def _comparison(lesson: Lesson, contest: Contest) -> str:
    if len(contest.offers) == 1:
        return message("Only {feature} can part these rows.")
    if not contest.winner.gain:
        return message("No feature gains anything, so take the first: {feature}.")
    if len(contest.leaders) > 1:
        return plural(
            "The lead is shared by {n} feature, so take the first: {feature}.",
            "The lead is shared by {n} features, so take the first: {feature}.",
            len(contest.leaders),
        )
    if lesson.growth.by_ratio:
        return message("The highest gain ratio is {ratio}, for {feature}.")
    return message("The highest gain is {gain} bits, for {feature}.")


def _pure_branches(contest: Contest) -> str | None:
    if not contest.pure_branches:
        return None
    return plural(
        "It makes {n} pure group, which is a leaf.",
        "It makes {n} pure groups, which are leaves.",
        contest.pure_branches,
    )


def _ending(lesson: Lesson) -> list[str]:
    said: list[str] = []
    if count := lesson.other_splits:
        said.append(plural("The same goes for {n} more node.", "The same goes for {n} more nodes.", count))
    if not lesson.mixed_leaves:
        said.append(message("Every leaf is pure, so the tree is finished: {leaves}, at depth {depth}."))
    if count := lesson.limited_leaves:
        said.append(
            plural(
                "The depth limit of {depth} stops {n} leaf that is still mixed.",
                "The depth limit of {depth} stops {n} leaves that are still mixed.",
                count,
            )
        )
    if count := lesson.stuck_leaves:
        said.append(
            plural("No feature can part {n} mixed leaf.", "No feature can part {n} mixed leaves.", count)
        )
    return said


def _mixed_leaves(lesson: Lesson) -> str | None:
    if lesson.has_tied_leaf:
        return message("A mixed leaf predicts its commonest class, or the first of those that tie.")
    return message("A mixed leaf predicts its commonest class.") if lesson.mixed_leaves else None


def _trap(board: Storyboard, lesson: Lesson, terms: Terms) -> None:
    trap, names = lesson.trap, {"id": terms.id_name, "row": terms.noun.one}
    if trap.leads_by_gain:
        lure = message("A trap: the {id} gains all {entropy} bits, more than any feature.", **names)
    else:
        lure = message("A trap: the {id} gains all {entropy} bits, as much as the best feature.", **names)
    board.step(
        "trap",
        lure,
        message("Each {row} alone is pure, but says nothing about a new one.", **names),
        motion=5,
        rest=3,
    )
    board.say(*narration.trap())

    match trap.verdict:
        case Verdict.STILL_LEADS:
            verdict = message(
                "Here it narrows the lead, but does not end it: {id_ratio} against {ratio} for {feature}."
            )
        case Verdict.TIES:
            verdict = message("Here it leaves a tie with {feature}, at {ratio}.")
        case Verdict.LOSES:
            verdict = message("Here it puts {feature} ahead: {ratio} against {id_ratio}.")
    values = _offer_values(board, terms, lesson.root, trap.ratio_rival)
    board.step(
        "ratio",
        message("Gain ratio penalises many small groups."),
        verdict,
        motion=8.5,
        rest=3,
        values={**values, "id_ratio": terms.figure(trap.gain_ratio)},
    )
    board.say(*narration.ratio(lesson, terms))
