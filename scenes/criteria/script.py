"""The steps of `criteria`: one storyboard for classes, and one for a number."""

from splitviz.story import Step, Storyboard
from splitviz.text.language import Joint
from splitviz.text.messages import listed, message, plural, sentences
from splitviz.words.common import THRESHOLD

from . import narration
from .lesson import Agreement, Lesson
from .terms import Terms


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    values = {"x": terms.words.name(0), "rows": lesson.dataset.count(len(lesson.dataset))}
    values |= {f"{name}_rule": terms.best_rule(scan).text for name, scan in lesson.scans.items()}
    if lesson.dataset.classes:
        return _for_classes(Storyboard(values), lesson, terms)
    values |= {
        f"{name}_outlier_rule": terms.best_rule(scan).text for name, scan in lesson.outlier_scans.items()
    }
    return _for_a_number(Storyboard(values), lesson, terms)


def _for_classes(board: Storyboard, lesson: Lesson, terms: Terms) -> list[Step]:
    caption = message("All three measures are 0 for a pure group, and highest for an even mix.")
    if len(lesson.dataset.classes) > 2:
        caption = message(
            "With two classes, all three measures are 0 for a pure group, and highest for an even mix."
        )
    board.step("curves", caption, motion=7)
    board.say(*narration.class_curves())
    caption = message(
        "Error rate is made of straight lines. Gini and entropy bulge, so they reward a purer side."
    )
    board.step("shapes", caption, motion=2.5, rest=3)
    board.say(*narration.shapes())
    board.step("data", message("Now put all three to work on {rows}."), motion=1.5, rest=1.5)
    board.say(*narration.class_data(lesson, terms))
    caption = message("One sweep, scored three ways. Each measure stars its lowest score.")
    board.step("sweep", caption, motion=terms.sweep_seconds, rest=2)
    board.say(*narration.sweep(terms))
    board.drag(THRESHOLD)
    board.step("verdict", _class_verdict(lesson), motion=3, rest=5)
    board.say(*narration.class_verdict(lesson))
    return board.steps


def _for_a_number(board: Storyboard, lesson: Lesson, terms: Terms) -> list[Step]:
    caption = message("Squared error makes a big miss count for far more than absolute error does.")
    board.step("curves", caption, motion=5)
    board.say(*narration.error_curves())
    caption = message(
        "Take the mean of each over {rows}: the mean squared error, MSE, and the mean absolute error, MAE."
    )
    board.step("data", caption, motion=1.5, rest=1.5)
    board.say(*narration.number_data(lesson, terms))
    caption = message("One sweep, scored two ways: MSE around each side’s mean, MAE around its median.")
    board.step("sweep", caption, motion=terms.sweep_seconds)
    board.say(*narration.sweep(terms))
    board.drag(THRESHOLD)
    board.step("choice", _choice(lesson), rest=3)
    board.say(*narration.choice(lesson))
    board.step(
        "outlier", message("Now make one point an outlier, and score every cut again."), motion=4, rest=1.5
    )
    board.say(*narration.outlier())
    board.step("verdict", _outlier_verdict(lesson, terms), rest=5)
    board.say(*narration.outlier_verdict(lesson))
    return board.steps


def _picks(lesson: Lesson, criterion: str, joint: Joint) -> str:
    """All of a criterion's winners: by letter, or counted if they are not on show."""
    picks = lesson.favourites(criterion)
    if unseen := lesson.unseen_favourites(criterion):
        picks.append(plural("{n} other cut", "{n} other cuts", unseen))
    return listed(picks, joint)


def _class_verdict(lesson: Lesson) -> str:
    cuts = _picks(lesson, "gini", "and")
    match lesson.agreement:
        case Agreement.NO_CHOICE:
            return message("With {x} there is only one cut to choose, so the measures cannot disagree.")
        case Agreement.SAME if lesson.scans["gini"].tied:
            return message("On this data all three measures agree: a tie between {cuts}.", cuts=cuts)
        case Agreement.SAME:
            return message("On this data all three measures agree: cut {cut}.", cut=cuts)
        case Agreement.BUT_FOR_A_TIE:
            preference = message("Gini and entropy prefer {cut}.", cut=cuts)
            if lesson.gini_leaves_a_side_pure:
                preference = message("Gini and entropy prefer {cut}, which leaves a side pure.", cut=cuts)
            return sentences(
                message(
                    "Error rate cannot tell {cuts} apart.", cuts=_picks(lesson, "misclassification", "and")
                ),
                preference,
                message("That is why trees do not grow on error rate."),
            )
        case Agreement.DIFFERENT:
            return message(
                "Here they differ: error rate picks {misclassification}; Gini picks {gini}; "
                "entropy picks {entropy}.",
                **{name: _picks(lesson, name, "or") for name in lesson.scans},
            )


def _choice(lesson: Lesson) -> str:
    both = message("MSE chooses {squared_error_rule}, and MAE {absolute_error_rule}.")
    match lesson.agreement:
        case Agreement.NO_CHOICE:
            return message("There is only one cut to choose, so both take {squared_error_rule}.")
        case Agreement.SAME:
            return message("Both choose {squared_error_rule}.")
        case Agreement.BUT_FOR_A_TIE:
            return sentences(both, message("Only a tie parts them: one cut is lowest by both."))
        case Agreement.DIFFERENT:
            return both


def _outlier_verdict(lesson: Lesson, terms: Terms) -> str:
    def cut(criterion: str) -> str:
        rule = terms.best_rule(lesson.outlier_scans[criterion]).text
        return message("{rule} (a tie)", rule=rule) if lesson.moves_by_a_tie(criterion) else rule

    cuts = {"mse": cut("squared_error"), "mae": cut("absolute_error")}
    mse_moves, mae_moves = map(lesson.outlier_moves, lesson.scans)
    if mse_moves and mae_moves:
        return message("With one outlier, MSE’s cut moves to {mse}; MAE’s cut moves to {mae}.", **cuts)
    if mse_moves:
        return message("With one outlier, MSE’s cut moves to {mse}; MAE’s cut stays at {mae}.", **cuts)
    if mae_moves:
        return message("With one outlier, MSE’s cut stays at {mse}; MAE’s cut moves to {mae}.", **cuts)
    return message("With one outlier, MSE’s cut stays at {mse}; MAE’s cut stays at {mae}.", **cuts)
