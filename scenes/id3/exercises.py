"""What the page asks in `id3`: an entropy, a gain, the feature that wins, and the trap."""

from dataclasses import replace

from splitviz.engine.id3 import Offer
from splitviz.story.exercise import Amount, Ask, Choice, Exercise, Grid, Working
from splitviz.text.arithmetic import Equation, figure, term
from splitviz.text.messages import message, notation
from splitviz.text.numbers import Digits, whole
from splitviz.words.cut_working import worked_out

from .gains import SPLIT_INFORMATION, entropy_of, gain_of, ratio_of, trap_working
from .lesson import Contest, Lesson
from .terms import GAIN, GAIN_RATIO, Terms

_MOST_TERMS = 4  # of one sum: its classes, or its groups
_MOST_OPTIONS = 3
_MOST_ROWS_READ = 8
_NEAR = 0.005  # as a share of the answer


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    asks = _entropy(lesson, terms), _gain(lesson, terms), _winner(lesson, terms), _trap(lesson, terms)
    return [ask for ask in asks if ask]


def _lenient(name: str, prompt: str, *working: str | Equation) -> Exercise:
    """A close contest adds digits to every figure, which a student cannot be expected to type."""
    exercise = worked_out(name, prompt, *working)
    answer = exercise.answer
    assert isinstance(answer, Amount)
    return replace(exercise, answer=replace(answer, within=max(answer.within, _NEAR * answer.number.value)))


def _entropy(lesson: Lesson, terms: Terms) -> Ask | None:
    """Of the first feature's largest group that is mixed."""
    cut = lesson.root.tried[0].cut
    groups = zip(cut.sides, terms.answers(lesson.tree.root, cut.question), strict=True)
    largest = sorted(groups, key=lambda pair: -pair[0].n)[:2]  # small ones may not be on show
    group, answer = max(largest, key=lambda pair: pair[0].impurity > 0)
    present = [label for label, count in enumerate(group.tally) if count]
    if not 1 < len(present) <= _MOST_TERMS:
        return None
    counts = Grid(
        [terms.words.class_name(label) for label in present],
        [[whole(group.tally[label]) for label in present]],
    )
    prompt = message("What is the entropy of the group where {condition}?", condition=answer.condition.text)
    worked = entropy_of(answer.text, group, terms.digits)
    why = message("Each class’s share is taken within the group.")
    return Ask("try-1-entropies", _lenient("entropy", prompt, why, worked), [counts])


def _gain(lesson: Lesson, terms: Terms) -> Ask | None:
    """The first feature has shown how, so this is of a later one."""
    short = [offer for offer in lesson.root.tried[1:] if len(offer.cut.sides) <= _MOST_TERMS]
    if not short:
        return None
    offer = short[0]
    name, answers = terms.words.name(offer.feature), terms.answers(lesson.tree.root, offer.cut.question)
    groups = Grid(
        [name, terms.noun.many, "H"],
        [
            [answer.text, whole(side.n), figure(side.impurity, terms.digits)]
            for answer, side in zip(answers, offer.cut.sides, strict=True)
        ],
    )
    worked = gain_of(GAIN, offer, terms.digits)
    exercise = _lenient(
        "gain",
        message("What is the information gain of {feature}?", feature=name),
        message("Weight each group’s entropy by its share, and subtract them from the entropy before."),
        worked,
    )
    return Ask(f"try-{terms.try_number(lesson.root, offer)}", exercise, [_before(lesson.root, terms), groups])


def _before(contest: Contest, terms: Terms) -> str:
    return message(
        "Before any split, H is {entropy} for these {rows}.",
        entropy=figure(contest.node.group.impurity, terms.digits),
        rows=terms.noun.counted(contest.node.group.n),
    )


def _winner(lesson: Lesson, terms: Terms) -> Ask | None:
    """At the root the bars tell it first, so this is asked in a branch: if possible, one with no bars yet."""
    open_ones = [
        contest for contest in lesson.branches if len(contest.leaders) < len(_rivals(lesson, contest))
    ]
    if not open_ones:
        return None
    contest = min(open_ones, key=lambda each: len(each.tried))
    offers, digits = _rivals(lesson, contest), terms.digits
    names = [terms.words.name(offer.feature) for offer in offers]
    work, score = (ratio_of, GAIN_RATIO) if lesson.growth.by_ratio else (_drop, message("gain"))
    exercise = Exercise(
        "winner",
        message(
            "Which of these features should the branch where {condition} ask about?",
            condition=terms.answer_to(contest.node).condition.text,
        ),
        Choice(names, [place for place, offer in enumerate(offers) if offer in contest.leaders]),
        [
            message("The highest {score} wins.", score=terms.score_name),
            *(
                work(notation("{} ({})", score, name), offer, digits)
                for name, offer in zip(names, offers, strict=True)
            ),
        ],
    )
    number = lesson.branches.index(contest) + 1
    return Ask(f"branch-{number}-compare", exercise, _evidence(lesson, terms, contest, offers))


def _rivals(lesson: Lesson, contest: Contest) -> list[Offer]:
    """The best few, in the order of the columns."""
    ranked = sorted(
        contest.offers, key=lambda offer: (offer is not contest.winner, -lesson.growth.score(offer))
    )
    return [offer for offer in contest.offers if offer in ranked[:_MOST_OPTIONS]]


def _drop(name: str, offer: Offer, digits: Digits) -> Equation:
    before, after = (figure(value, digits) for value in (offer.before, offer.cut.score))
    return Equation(name, (term(before) - after,), offer.gain, digits)


def _evidence(lesson: Lesson, terms: Terms, contest: Contest, offers: list[Offer]) -> Working:
    """The rows themselves, if the winner can be seen in them; or else figures that are one step short."""
    words, dataset, feature = terms.words, lesson.dataset, message("feature")

    def figures(offer: Offer, *values: float) -> list[str]:
        return [words.name(offer.feature), *(figure(value, terms.digits) for value in values)]

    if lesson.growth.by_ratio:
        rows = [figures(offer, offer.gain, offer.split_information) for offer in offers]
        return [Grid([feature, GAIN, SPLIT_INFORMATION], rows)]
    features = [offer.feature for offer in offers]
    are_texts = all(each in lesson.growth.values for each in features)
    if contest.ends_pure and are_texts and len(contest.rows) <= _MOST_ROWS_READ:
        rows = [
            [
                *(words.value(each, dataset.x[row, each]) for each in features),
                dataset.classes[int(dataset.y[row])],
            ]
            for row in contest.rows
        ]
        return [Grid([*map(words.name, features), words.target_name], rows)]
    after = Grid(
        [feature, message("weighted entropy after")], [figures(each, each.cut.score) for each in offers]
    )
    before = message(
        "Before this branch is split, its H is {entropy}.",
        entropy=figure(contest.node.group.impurity, terms.digits),
    )
    return [before, after]


def _trap(lesson: Lesson, terms: Terms) -> Ask:
    prompt = message(
        "Suppose that the {id} were a feature. What would its information gain be?", id=terms.id_name
    )
    exercise = _lenient("trap", prompt, *trap_working(lesson.trap.gain, terms.digits))
    return Ask("trap", exercise, [_before(lesson.root, terms)])
