"""The engine's records in the shapes that `explain --json` prints."""

from collections.abc import Mapping
from math import isfinite
from typing import Any

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Candidate, Group, Node, Scan, Tree
from splitviz.engine.arrays import Targets

Facts = dict[str, Any]
BRIEF_ROWS = 8


def group_facts(group: Group) -> Facts:
    value = list(group.value) if isinstance(group.value, tuple) else group.value
    if not group.n:  # a model's node that none of the rows supplied reach
        return {"n": 0, "impurity": None, "value": value if group.counts else None}
    return {"n": group.n, "impurity": group.impurity, "value": value}


def rows_facts(dataset: Dataset, node: Node) -> Facts:
    """The rows at a node and, apart from them, a fitted model's own record of it."""
    facts, own = group_facts(dataset.rows_at(node)), node.group
    if dataset.model:
        prediction = dataset.classes[int(own.prediction)] if dataset.classes else own.prediction
        facts["model"] = group_facts(own) | {"weight": node.size, "prediction": prediction}
    return facts


def candidate_facts(feature: str, candidate: Candidate) -> Facts:
    return {
        "feature": feature,
        "threshold": candidate.threshold,
        "score": candidate.score,
        "left": group_facts(candidate.left),
        "right": group_facts(candidate.right),
    }


def scan_facts(scans: Mapping[str, Scan], brief: bool) -> list[Facts]:
    """Every candidate on each feature; in brief, only the best few of all."""
    if not brief:
        return [candidate_facts(feature, candidate) for feature, scan in scans.items() for candidate in scan]
    leaders = [
        candidate_facts(feature, scan[index])
        for feature, scan in scans.items()
        for index in np.argsort(scan.scores, kind="stable")[:BRIEF_ROWS]
    ]
    return sorted(leaders, key=lambda facts: facts["score"])[:BRIEF_ROWS]


def node_facts(dataset: Dataset, tree: Tree, node: Node) -> Facts:
    facts = rows_facts(dataset, node)
    if split := node.split:
        left, right = (node_facts(dataset, tree, child) for child in tree.children(node))
        # A model's "missing or not" split has an infinite threshold, which JSON cannot hold.
        threshold = split.threshold if isfinite(split.threshold) else None
        facts |= {"feature": dataset.features[split.feature].name, "threshold": threshold}
        if dataset.model:
            facts["missing"] = "left" if split.missing_left else "right"
        facts |= {"left": left, "right": right}
    return facts


def by_feature(dataset: Dataset, values: Targets) -> Facts:
    return dict(zip((feature.name for feature in dataset.features), values.tolist(), strict=True))


def tree_facts(dataset: Dataset, tree: Tree) -> Facts:
    return {
        "tree": node_facts(dataset, tree, tree.root),
        "importances": by_feature(dataset, tree.importances()),
    }


def dataset_facts(dataset: Dataset, criterion: str) -> Facts:
    return {
        "task": dataset.task,
        "criterion": criterion,
        "features": [feature.name for feature in dataset.features],
        "target": dataset.target.name,
        "classes": list(dataset.classes) or None,
        "rows": {"used": len(dataset), "dropped": dataset.dropped},
        "notes": list(dataset.notes),
    }
