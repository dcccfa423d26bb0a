"""What a lesson says of a table with nothing to split, against brute force."""

import by_hand
import pytest
from claims import Case, pick, shows, tables


@pytest.mark.parametrize("scene", ["1d", "gini", "grow", "predict", "importance", "prune", "forest"])
def test_nothing_to_split_is_said_only_when_true_and_for_the_right_reason(scene):
    reasons = set()
    for random, x, y in tables(70, widths=[1], lengths=[1, 2, 3, 5]):
        x = x * pick(random, 0, 1, 1)
        options = {"min_samples_leaf": pick(random, 1, 2)} | ({"folds": 2} if scene == "prune" else {})
        case = Case(scene, x, y, **options, **({"trees": 2} if scene == "forest" else {}))
        step = case.facts["steps"][0]
        assert step["caption"].startswith("There is nothing to split") == (case.tree.cut is None)
        if case.tree.cut is None:
            holds = {
                "there is only one point": len(y) == 1,
                "every point has the same y": len(set(y)) == 1,
                "every point has the same a": len(set(x[:, 0])) == 1,
                "no cut leaves 2 rows on each side (--min-samples-leaf)": case.least == 2,
            }
            reasons.add(reason := step["placeholders"]["reason"])
            assert holds[reason] and shows(step["placeholders"]["prediction"], case.tree.prediction)
            assert ("classes tie" in step["caption"]) == (case.has_classes and len(by_hand.commonest(y)) > 1)
    assert len(reasons) == 4
