"""What the page asks during `criteria`: how the measures judge a group or a cut, and what an outlier does."""

from splitviz.engine.scan import no_worse
from splitviz.story.exercise import Ask, Choice, Exercise
from splitviz.text.arithmetic import Equation, figure, term, total
from splitviz.text.messages import message
from splitviz.text.numbers import Digits
from splitviz.words.common import SIDES
from splitviz.words.cut_working import CutWorking, has_few_classes, of_side, worked_out
from splitviz.words.measures import ERROR_RATE, MEAN

from .lesson import Lesson
from .terms import Terms


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    asking = (_entropy, _by_error_rate) if lesson.dataset.classes else (_absolute_score, _pulled_mean)
    return [ask for each in asking if (ask := each(lesson, terms))]


def _entropy(lesson: Lesson, terms: Terms) -> Ask | None:
    working = CutWorking(terms.words, "entropy", terms.words.impurity)
    why = message("Only the shares matter, not the number of rows.")
    return working.ask_no_cut("data", "entropy", lesson.wholes["entropy"], why)


def _by_error_rate(lesson: Lesson, terms: Terms) -> Ask | None:
    """Its own favourite against another finalist: Gini's, if that differs."""
    scan = lesson.scans["misclassification"]
    places = sorted(
        list(dict.fromkeys([scan.best, lesson.scans["gini"].best, *lesson.finalists.values()]))[:2]
    )
    if len(places) < 2 or not has_few_classes([lesson.wholes["gini"]]):
        return None
    cuts, rules = (
        [lesson.lineup.cut(scan[place]) for place in places],
        [terms.rule(place).text for place in places],
    )
    if rules[0] == rules[1]:  # long lists of values are cut short
        return None
    working = CutWorking(
        terms.words, "misclassification", terms.words.impurity.comparing([cut.score for cut in cuts])
    )
    lines = []
    for rule, cut in zip(rules, cuts, strict=True):
        wrong = total(side.n - max(side.tally) for side in cut.sides)
        lines.append(
            Equation(of_side(ERROR_RATE, rule), (wrong / len(lesson.dataset),), cut.score, working.digits)
        )
    lowest = [place for place, cut in enumerate(cuts) if no_worse(cut.score, scan.best_score)]
    answer = Choice([*rules, message("They tie")], [2] if len(lowest) == 2 else lowest)
    counts = working.counts(
        [side for cut in cuts for side in cut.sides],
        [of_side(rule, side) for rule in rules for side in SIDES],
    )
    why = message("The error rate only counts the rows that are wrong. It gives no credit for a purer side.")
    exercise = Exercise(
        "error-rate", message("Which of these cuts has the lower error rate?"), answer, [*lines, why]
    )
    return Ask("sweep", exercise, [message("Each side predicts its commonest class."), counts])


def _absolute_score(lesson: Lesson, terms: Terms) -> Ask:
    scan = lesson.scans["absolute_error"]
    digits = Digits.of(float(scan.scores.max()), least=2)
    cut, working = lesson.lineup.cut(scan[scan.best]), CutWorking(terms.words, "absolute_error", digits)
    made = message("One of the cuts, {rule}, makes these two sides.", rule=terms.best_rule(scan).text)
    prompt = message("What is this cut’s {score}?", score=working.measure.weighted)
    why = message("Every measure weights the sides in this same way.")
    exercise = worked_out("score", prompt, working.weighted(cut), why)
    return Ask("sweep", exercise, [made, working.impurities(cut.sides), working.weighting])


def _pulled_mean(lesson: Lesson, terms: Terms) -> Ask:
    """On the outlier's side of the cut that MSE then takes."""
    words, row, place = terms.words, lesson.outlier_row, lesson.outlier_scans["squared_error"].best
    side = int(lesson.places[row] > lesson.scans["squared_error"].thresholds[place])
    (mean, median), (pulled, new_median) = (
        [(scan[place].left, scan[place].right)[side] for scan in scans.values()]
        for scans in (lesson.scans, lesson.outlier_scans)
    )
    was, lifted, before = (
        figure(float(value), words.target)
        for value in (lesson.dataset.y[row], lesson.with_outlier.y[row], mean.prediction)
    )
    given = message(
        "One side of the cut {rule} has {rows}, with a mean of {mean}. "
        "One value there is now lifted from {low} to {high}.",
        rule=terms.rule(place).text,
        rows=lesson.dataset.count(mean.n),
        mean=before,
        low=was,
        high=lifted,
    )
    line = Equation(MEAN, (term(before) + (term(lifted) - was) / mean.n,), pulled.prediction, words.target)
    first, second = (figure(group.prediction, words.target) for group in (median, new_median))
    contrast = message("That side’s median goes from {before} to {after}.", before=first, after=second)
    if first == second:
        contrast = message("That side’s median stays at {before}.", before=first)
    return Ask(
        "outlier", worked_out("outlier", message("What is that side’s mean now?"), line, contrast), [given]
    )
