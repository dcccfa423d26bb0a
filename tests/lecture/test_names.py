"""A lecture file outlives releases, and with it every step name and placeholder that it may use."""

import json
from pathlib import Path

import pytest

from splitviz.lecture.assemble import Lecture

# For each scene's default clip in format version 1: its steps, and the placeholders that all of them have.
VERSION_1 = {
    "1d": (
        "data no-split scan best result predict",
        "after answer before candidates impurity left new new_prediction prediction right rows rule "
        "score x y",
    ),
    "gini": (
        "parent cut-1-sort cut-1-sides cut-1 cut-2 cut-3 compare scan",
        "best_rule best_score candidates gain impurity parent rows winner",
    ),
    "grow": (
        "data root-scan root node-2-scan node-2 node-3 tree regions",
        "depth impurity leaves prediction rows y",
    ),
    "surface": (
        "data depth-0 depth-1 depth-2 depth-3 depth-4 depth-5 depth-6 result",
        "after before depth impurity plateaus prediction x1 x2 y",
    ),
    "predict": (
        "tree row question-1 question-2 leaf all-rows",
        "leaf_rows leaves prediction row rows share y",
    ),
    "importance": (
        "start split-1 split-2 all-splits scaled coefficients uses",
        "features impurity splits top top_importance y",
    ),
    "criteria": (
        "curves shapes data sweep verdict",
        "entropy_rule gini_rule misclassification_rule rows x",
    ),
    "overfit": (
        "split shallow deeper too-deep choose test compare",
        "best best_error deepest deepest_error deepest_train error first test_error test_rows "
        "train_rows validation_rows",
    ),
    "prune": (
        "grown weakest first-cut validate path choose result",
        "best_alpha best_error best_leaves error first_alpha folds impurity leaves whole_error",
    ),
    "limits": (
        "xor xor-greedy xor-solved diagonal staircase trend beyond summary",
        "beyond centred_error flat gini greedy_error leaves stair_error",
    ),
    "forest": (
        "one-tree resample bootstrap features average vote out-of-bag result",
        "allowed average error features left_out oob_error prediction repeated rows single_error trees",
    ),
    "boost": (
        "start residuals fit-1 add-1 fit-2 add-2 more result",
        "best best_error class error first_error last_error rate start trees",
    ),
}


@pytest.mark.parametrize("scene", VERSION_1)
def test_a_version_1_lecture_may_name_every_step_and_placeholder(scene, monkeypatch):
    monkeypatch.setenv("SPLITVIZ_CACHE", "cache")
    steps, placeholders = (names.split() for names in VERSION_1[scene])
    caption = "own " + " ".join(f"{{{name}}}" for name in placeholders)
    lines = ["version = 1", "[[clip]]", f'scene = "{scene}"', f"only = {json.dumps(steps)}", "[clip.caption]"]
    Path("week.toml").write_text("\n".join([*lines, *(f'{step} = "{caption}"' for step in steps)]))
    spans = Lecture(Path("week.toml"), {}).programme.parts[-1].film.timeline.spans
    assert [span.name for span in spans] == steps
    assert all(span.caption.startswith("own ") and "{" not in span.caption for span in spans)
