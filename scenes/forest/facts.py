"""What `forest` adds to `explain --json`."""

from splitviz.engine.forest import Averaged
from splitviz.lesson.facts import Facts, by_feature

from .comparison import Comparison, Side
from .grown import Grown
from .replayed import Replayed


def forest_facts(lesson: Grown | Replayed, brief: bool) -> Facts:
    is_out_of_bag = lesson.is_out_of_bag
    trees = [
        {
            "oob_error": member.oob_error if is_out_of_bag else None,
            **({"error": member.oob_error} if isinstance(lesson, Replayed) else {}),
            "own_error": member.own_error,
            "leaves": member.tree.leaf_count,
        }
        for member in lesson.scores.members
    ]
    facts = {
        "scored_on": "out-of-bag" if is_out_of_bag else "supplied",
        "trees": trees,
        "comparison": _comparison_facts(lesson.comparison, brief) if lesson.comparison else None,
    }
    if isinstance(lesson, Replayed):
        return {"max_features": lesson.model.inputs_allowed, **facts}
    importances = by_feature(lesson.dataset, Averaged(lesson.trees).importances())
    return {"importances": importances, "max_features": lesson.features_allowed, **facts}


def _comparison_facts(comparison: Comparison, brief: bool) -> Facts:
    return {
        "measure": "agreement" if comparison.dataset.classes else "correlation",
        "bagging": _side_facts(comparison.bagging, brief),
        "fewer_features": _side_facts(comparison.fewer, brief),
        "likeness_change": comparison.likeness_change,
        "error_change": comparison.error_change,
    }


def _side_facts(side: Side, brief: bool) -> Facts:
    curve = {} if brief else {"oob_errors": [member.oob_error for member in side.scores.members]}
    return {
        "max_features": side.allowed,
        "oob_error": side.error,
        **curve,
        "single_error": side.single_error,
        "likeness": side.likeness,
    }
