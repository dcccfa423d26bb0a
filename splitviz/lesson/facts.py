"""The engine's records in the shapes that `explain --json` prints."""

from collections.abc import Iterable
from math import isfinite, isnan, nan
from typing import Any

from splitviz.data.dataset import Dataset, Variable
from splitviz.engine import Cut, Group, Node, Question, Search, Tree
from splitviz.engine.arrays import Targets
from splitviz.engine.balance import balanced_weights
from splitviz.engine.questions import EachValue, Threshold
from splitviz.engine.search import best_cuts

Facts = dict[str, Any]
BRIEF_ROWS = 8
_SIDES = "left", "right"


def group_facts(group: Group) -> Facts:
    value = list(group.value) if isinstance(group.value, tuple) else group.value
    if not group.n:  # a model's node that none of the rows supplied reach
        return {"n": 0, "impurity": None, "value": value if group.counts else None}
    facts: Facts = {"n": group.n, "impurity": group.impurity, "value": value}
    if group.unweighted:
        facts |= {"weight": group.size, "tally": list(group.tally)}
    return facts


def rows_facts(dataset: Dataset, node: Node) -> Facts:
    """The rows at a node and, apart from them, a fitted model's own record of it."""
    facts, own = group_facts(dataset.rows_at(node)), node.group
    if dataset.model:
        prediction = dataset.written_classes[int(own.prediction)] if dataset.classes else own.prediction
        facts["model"] = group_facts(own) | {"weight": own.size, "prediction": prediction}
    return facts


def value_facts(variable: Variable, value: float) -> str | float | None:
    if isnan(value):
        return None
    return variable.written_categories[int(value)] if variable.kind == "category" else value


def _branch_keys(dataset: Dataset, question: EachValue) -> list[str]:
    """Each branch's value. That of the gaps is the empty text, which no value can be."""
    categories = dataset.features[question.feature].written_categories
    values = [categories[code] for code in question.codes]
    return [*values, ""] if question.has_gap_branch else values


def question_facts(dataset: Dataset, question: Question, branches: Iterable[Facts]) -> Facts:
    """A question, with the facts of each of its `branches` in their places."""
    variable = dataset.features[question.feature]
    facts: Facts = {"feature": variable.name, "threshold": None}
    if isinstance(question, EachValue):
        keys = _branch_keys(dataset, question)
        return facts | {
            "missing": keys[question.answer(nan)],
            "children": dict(zip(keys, branches, strict=True)),
        }
    if variable.kind == "category":
        facts["categories"] = [
            value for code, value in enumerate(variable.written_categories) if question.answer(code) == 0
        ]
    elif isinstance(question, Threshold) and isfinite(question.threshold):  # JSON has no infinity
        facts["threshold"] = question.threshold
        if question.strict:
            facts["strict"] = True
    return facts | {"missing": _SIDES[question.answer(nan)]} | dict(zip(_SIDES, branches, strict=True))


def cut_facts(dataset: Dataset, cut: Cut) -> Facts:
    return question_facts(dataset, cut.question, map(group_facts, cut.sides)) | {"score": cut.score}


def search_facts(dataset: Dataset, searches: Iterable[Search], brief: bool) -> list[Facts]:
    """Every cut on each feature; in brief, only the best few of all."""
    if not brief:
        return [cut_facts(dataset, cut) for search in searches for cut in search]
    return [cut_facts(dataset, cut) for cut in best_cuts(searches, BRIEF_ROWS)]


def node_facts(dataset: Dataset, tree: Tree, node: Node) -> Facts:
    facts = rows_facts(dataset, node)
    if node.split:
        children = (node_facts(dataset, tree, child) for child in tree.children(node))
        facts |= question_facts(dataset, node.split.question, children)
    return facts


def by_feature(dataset: Dataset, values: Targets) -> Facts:
    return dict(zip((feature.name for feature in dataset.features), values.tolist(), strict=True))


def tree_facts(dataset: Dataset, tree: Tree) -> Facts:
    return {
        "tree": node_facts(dataset, tree, tree.root),
        "importances": by_feature(dataset, tree.importances()),
    }


def ensemble_facts(dataset: Dataset) -> Facts:
    ensemble = dataset.ensemble
    assert ensemble
    return {
        "model": {"name": ensemble.name, "trees": len(ensemble.predictor.trees)},
        "importances": by_feature(dataset, ensemble.predictor.importances()),
        "importance_kind": ensemble.importance_kind,
    }


def weight_facts(dataset: Dataset, root: Group) -> Facts:
    """What one row of each class counts in a balanced tree with this root."""
    return dict(zip(dataset.written_classes, balanced_weights(root.tally).tolist(), strict=True))


def dataset_facts(dataset: Dataset, criterion: str) -> Facts:
    return {
        "task": dataset.task,
        "criterion": criterion,
        "features": [feature.name for feature in dataset.features],
        "target": dataset.target.name,
        "classes": list(dataset.written_classes) or None,
        "logged": [each.name for each in (*dataset.features, dataset.target) if each.logged],
        "rows": {"used": len(dataset), "dropped": dataset.dropped},
        "gaps": {name: count for name, count in by_feature(dataset, dataset.gaps).items() if count},
        "notes": list(dataset.notes),
    }
