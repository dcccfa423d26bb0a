"""What `predict` adds to `explain --json`."""

from collections.abc import Iterable, Sequence

from splitviz.data.dataset import Dataset
from splitviz.engine.arrays import Floats
from splitviz.lesson.facts import Facts, rows_facts, value_facts

from .ensemble.lesson import EnsembleLesson, Way
from .ensemble.terms import Asked, EnsembleTerms
from .lesson import Lesson
from .terms import Question, Terms


def of_tree(lesson: Lesson, terms: Terms) -> Facts:
    dataset, leaf = lesson.dataset, lesson.leaf
    return {
        "point": _point(dataset, lesson.row),
        "path": _path(dataset, terms.questions),
        "leaf": rows_facts(dataset, leaf),
    } | _outcome(dataset, leaf.group.prediction, leaf.group.shares)


def of_ensemble(lesson: EnsembleLesson, terms: EnsembleTerms) -> Facts:
    dataset = lesson.dataset
    paths = [
        {
            "tree": walk.way.index,
            "class": dataset.written_classes[lesson.column_of(walk.way)] if lesson.columns > 1 else None,
            "path": _path(dataset, walk.questions),
            "answer": _answer(lesson, walk.way),
        }
        for walk in terms.walks
    ]
    facts = {
        "point": _point(dataset, lesson.row),
        "paths": paths,
        "answers": [_answer(lesson, way) for way in lesson.ways],
    }
    chances = lesson.chances.tolist() if dataset.classes else ()
    return facts | _sum(lesson) | _outcome(dataset, lesson.prediction, chances)


def _sum(lesson: EnsembleLesson) -> Facts:
    if not (booster := lesson.booster):
        return {}
    start, *_, scores = (
        _by_class(lesson.dataset, each) if lesson.columns > 1 else each[0]
        for each in lesson.running_scores.tolist()
    )
    return {
        "start": start,
        "learning_rate": booster.predictor.learning_rate if booster.knows_rate else None,
        "score": scores,
        "rounds": {"used": len(booster.predictor.stages), "fitted": booster.rounds_fitted},
    }


def _answer(lesson: EnsembleLesson, way: Way) -> Facts | float:
    group = way.leaf.group
    return _by_class(lesson.dataset, group.shares) if group.counts else group.prediction


def _point(dataset: Dataset, row: Floats) -> Facts:
    values = zip(dataset.features, row.tolist(), strict=True)
    return {feature.name: value_facts(feature, value) for feature, value in values}


def _path(dataset: Dataset, questions: Iterable[Question | Asked]) -> list[Facts]:
    return [
        {"feature": dataset.features[each.feature].name, "rule": str(each.rule), "answer": str(each.answer)}
        for each in questions
    ]


def _outcome(dataset: Dataset, prediction: float, chances: Sequence[float]) -> Facts:
    if not dataset.classes:
        return {"prediction": prediction}
    return {
        "prediction": dataset.written_classes[int(prediction)],
        "probabilities": _by_class(dataset, chances),
    }


def _by_class(dataset: Dataset, values: Sequence[float]) -> Facts:
    return dict(zip(dataset.written_classes, values, strict=True))
