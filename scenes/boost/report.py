"""The summary and the JSON of `boost`."""

from splitviz.lesson.facts import Facts, ensemble_facts, node_facts
from splitviz.text import counts

from .grown import Grown
from .lesson import Lesson
from .replay import Replay
from .terms import Terms


def grown_outcome(lesson: Grown, terms: Terms) -> list[str]:
    error, rounds = terms.error, counts.rounds(lesson.rounds)
    phrases = [f"best at {lesson.best:,} of {rounds}" if lesson.is_validated else rounds]
    phrases += [f"{part} {error.name} {error(errors[lesson.best])}" for part, errors in lesson.errors.items()]
    if lesson.shortened:
        phrases.append(f"steps shortened in {counts.rounds(len(lesson.shortened))}")
    return phrases


def replay_outcome(lesson: Replay, terms: Terms) -> list[str]:
    rounds: str = counts.rounds(lesson.rounds)
    if lesson.booster.stopped_early:
        rounds = f"stopped early at {lesson.rounds:,} of {counts.rounds(lesson.booster.rounds_fitted)}"
    return [rounds, f"{terms.error.name} {terms.error(lesson.row_errors[-1])} on the rows supplied"]


def grown_facts(lesson: Grown) -> Facts:
    first, stages = lesson.small_tree(1), lesson.model.stages
    return _staged(lesson, lesson.errors) | {
        "split": lesson.parts.sizes,
        "learning_rate": lesson.model.learning_rate,
        "tree": node_facts(lesson.dataset, first, first.root),
        "shortened": [{"round": number, "share": stages[number - 1].share} for number in lesson.shortened],
    }


def replay_facts(lesson: Replay) -> Facts:
    dataset, booster, first = lesson.dataset, lesson.booster, lesson.small_tree(1)
    return {
        **ensemble_facts(dataset),
        **_staged(lesson, {"supplied": lesson.row_errors}),
        "split": None,
        "learning_rate": lesson.model.learning_rate if booster.knows_rate else None,
        "tree": node_facts(lesson.members[1], first, first.root),
        "shortened": [],
        "lowest": lesson.lowest,
        "rounds_fitted": booster.rounds_fitted,
    }


def _staged(lesson: Lesson, errors: dict[str, list[float]]) -> Facts:
    """A part that has no rows has null for its error."""
    start, *stages = (
        dict.fromkeys(lesson.parts.sizes) | {part: each[count] for part, each in errors.items()}
        for count in range(lesson.rounds + 1)
    )
    classes = lesson.dataset.written_classes
    return {
        "start": {"score": lesson.model.start.tolist(), **start},
        "stages": stages,
        "best": lesson.best,
        "scored_class": classes[lesson.scored_class] if classes else None,
    }
