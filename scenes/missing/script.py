"""The steps of `missing`."""

from splitviz.story import Step, Storyboard
from splitviz.text.messages import Values, capital, listed, message, plural
from splitviz.text.numbers import percent, whole
from splitviz.words.common import THRESHOLD, class_tie
from splitviz.words.table import Words

from . import narration
from .lesson import Lesson, Way, gap_leaf, gap_side, has_equal_sides
from .terms import RETURN_SECONDS, WAY_NAMES, Levels, Terms


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    board = Storyboard(_values(lesson, terms))
    if lesson.has_gaps:
        _with_gaps(board, lesson, terms)
    else:
        _with_no_gaps(board, lesson, terms)
    board.say(narration.closing(lesson))
    return board.steps


def _with_gaps(board: Storyboard, lesson: Lesson, terms: Terms) -> None:
    board.step("data", _count(lesson), message("What should we do with them?"), motion=1.2, rest=3.5)
    board.say(*narration.data(lesson))
    board.step("drop", *_cost(lesson), motion=2, rest=4)
    board.say(*narration.drop(lesson, terms))
    lane = message("Keep them instead. A gap has no place on the axis, so gaps get a lane of their own.")
    clue = message("Here a gap in {x} is a clue to {y}.") if lesson.contrast.is_informative else None
    board.step("lane", lane, clue, motion=2, rest=4.5)
    board.say(*narration.lane(lesson))
    _trials(board, lesson, terms)
    board.step("best", *_verdict(lesson), motion=RETURN_SECONDS, rest=3)
    board.say(*narration.best(lesson, terms))
    follows = message("A new {row} with a gap in {x} goes right too, so the tree predicts {prediction}.")
    if gap_side(lesson.winner.cut) == 0:
        follows = message("A new {row} with a gap in {x} goes left too, so the tree predicts {prediction}.")
    board.step("predict", follows, class_tie(gap_leaf(lesson.winner.cut)), motion=2.5, rest=2)
    board.say(*narration.predict(lesson, terms))
    if blind := lesson.without_gaps:
        guess = message("Trained without them, it can only pick the larger side, and predicts {guess}.")
        if has_equal_sides(blind):
            guess = message(
                "Trained without them, it finds no larger side, picks the right, and predicts {guess}."
            )
        kept = message("Trained with the gaps, the tree predicts {prediction} for the new {row}.")
        board.step("compare", kept, guess, class_tie(gap_leaf(blind)), motion=1.5, rest=4)
        board.say(*narration.compare(lesson, terms, blind))


def _with_no_gaps(board: Storyboard, lesson: Lesson, terms: Terms) -> None:
    none = message("There are no gaps in {x}.")
    if len(lesson.table.features) > 1:
        none = message(
            "There are no gaps in any of the {count} features.", count=whole(len(lesson.table.features))
        )
    unlabelled = message("A gap in {y} leaves nothing to learn, so those rows are left out.")
    later = message("But a new {row} may come with one.")
    board.step("data", none, later, unlabelled if lesson.dataset.dropped else None, motion=1.2, rest=3.5)
    board.say(*narration.data(lesson))
    board.step(
        "lane", message("With no gap to learn from, the tree splits {x} as usual."), motion=2, rest=1.5
    )
    board.say(*narration.lane(lesson))
    way = lesson.winner.way
    board.step(
        "scan", message("Score each cut."), _how_to_read(lesson, terms, way), motion=terms.seconds(way)
    )
    board.say(*narration.trial(lesson, terms, way))
    board.drag(THRESHOLD)
    lowest = message("The lowest weighted {impurity} is {score}.")
    board.step("best", lowest, _equal(lesson), motion=RETURN_SECONDS, rest=2)
    board.say(*narration.best(lesson, terms))
    default = message(
        "A new {row} with a gap in {x} goes to the larger side, so the tree predicts {prediction}."
    )
    if has_equal_sides(lesson.winner.cut):
        default = message(
            "Neither side is larger, so a new {row} with a gap in {x} goes right, "
            "and the tree predicts {prediction}."
        )
    board.step("predict", default, class_tie(gap_leaf(lesson.winner.cut)), motion=2.5, rest=3)
    board.say(*narration.predict(lesson, terms))


def _values(lesson: Lesson, terms: Terms) -> Values:
    words, dataset = terms.words, lesson.dataset
    values = {
        "x": words.name(0),
        "y": words.target_name,
        "row": dataset.noun.one,
        "rows": dataset.count(len(dataset)),
        "gaps": whole(dataset.gaps[0]),
        "impurity": words.impurity_name,
        "rule": terms.rule.text,
        "score": terms.digits(lesson.winner.candidate.score),
        "prediction": words.with_unit(gap_leaf(lesson.winner.cut)),
    }
    if lesson.has_gaps:
        values |= _cost_values(lesson, words)
    if lesson.has_gaps and lesson.without_gaps:
        values["guess"] = words.with_unit(gap_leaf(lesson.without_gaps))
    return values


def _cost_values(lesson: Lesson, words: Words) -> Values:
    dropping, levels = lesson.dropping, Levels(lesson.dropping, words)
    return {
        "lost": percent(dropping.gaps.n / dropping.everyone.n),
        "level": levels.name,
        "before": levels(dropping.everyone),
        "after": levels(dropping.rest),
    }


def _count(lesson: Lesson) -> str:
    if not lesson.has_gaps_elsewhere:
        return plural(
            "Of {rows}, {n} has a gap in {x}.", "Of {rows}, {n} have a gap in {x}.", lesson.contrast.gaps.n
        )
    return plural(
        "Of {rows}, {n} has a gap in some feature ({gaps} in {x}).",
        "Of {rows}, {n} have a gap in some feature ({gaps} in {x}).",
        int(lesson.is_incomplete.sum()),
    )


def _cost(lesson: Lesson) -> list[str]:
    loss = message("Dropping them would lose {lost} of the rows.")
    if lesson.is_incomplete.all():
        loss = message(
            "Dropping them would leave nothing; dropping for {x} alone would lose {lost} of the rows."
        )
    if lesson.dropping.shifts:
        return [loss, message("The {level} would go from {before} to {after}.")]
    return [loss, message("The {level} would stay at {before}.")]


def _trials(board: Storyboard, lesson: Lesson, terms: Terms) -> None:
    if Way.LEFT in lesson.finalists:
        left = message("Send all the gaps left, and score each cut.")
        board.step(
            "left", left, _how_to_read(lesson, terms, Way.LEFT), motion=terms.seconds(Way.LEFT), rest=1.5
        )
        board.say(*narration.trial(lesson, terms, Way.LEFT))
        board.drag(WAY_NAMES[Way.LEFT])
    if Way.RIGHT in lesson.finalists:
        right = message("Send all the gaps right, and score each cut.")
        board.step(
            "right", right, _how_to_read(lesson, terms, Way.RIGHT), motion=terms.seconds(Way.RIGHT), rest=1.5
        )
        board.say(*narration.trial(lesson, terms, Way.RIGHT))
        board.drag(WAY_NAMES[Way.RIGHT])
    if Way.ALONE in lesson.finalists:
        alone = message("One last cut puts the gaps alone on one side. It asks only whether {x} is known.")
        board.step("alone", alone, motion=terms.seconds(Way.ALONE), rest=2)
        board.say(*narration.trial(lesson, terms, Way.ALONE))


def _how_to_read(lesson: Lesson, terms: Terms, way: Way) -> str | None:
    """Said with the first sweep only."""
    if way is not next(iter(terms.sweeps), None):
        return None
    if lesson.asks_of_one_value:
        return message("One-hot encoding asks about one value, and the best comes first.")
    if len(lesson.order) > 2 and not lesson.is_sorted:
        return message("The values are lined up so that the tree’s choice is one cut.")
    if len(lesson.order) > 2 and lesson.dataset.classes:
        label = terms.words.class_name(1, short=True)
        return message("The values stand in order of their share of {label}.", label=label)
    if len(lesson.order) > 2:
        return message("The values stand in order of their mean {y}.")
    if lesson.dataset.classes:
        return message("Each side predicts its commonest class (shaded).")
    return message("A lower score is better.")


def _verdict(lesson: Lesson) -> list[str | None]:
    takes = message("The tree asks “{rule}?”")
    if lesson.winner.way is Way.ALONE:
        takes = message("The tree asks whether {x} is known.")
    if lesson.is_outscored:
        missed = message("With so many values the tree tries only some subsets, and misses the lowest score.")
        return [missed, takes]
    if len(lesson.leaders) > 1:
        ways = capital(listed(WAY_NAMES[way] for way in lesson.leaders))
        return [message("{ways} tie at {score}.", ways=ways), takes]
    if len(lesson.finalists) == 1:
        return [message("The gaps can go no other way."), _equal(lesson), takes]
    wins = {
        Way.LEFT: message("The gaps fit best on the left, with a score of {score}."),
        Way.RIGHT: message("The gaps fit best on the right, with a score of {score}."),
        Way.ALONE: message("The gaps fit best alone, with a score of {score}."),
    }
    return [wins[lesson.winner.way], _equal(lesson), takes]


def _equal(lesson: Lesson) -> str | None:
    return message("Another cut scores the same.") if lesson.has_equal else None
