"""Each scene under --class-name, --value-name and --log."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from checks import WITH_MANY_TREES

import splitviz
from splitviz.lesson.builtin import SCENES

RANDOM = np.random.RandomState(0)
TABLE = pd.DataFrame(
    {"doors": RANDOM.choice(["5 van", "3 coupe", "4 saloon"], 40), "age": RANDOM.randint(1, 9, 40) * 1.0}
)
TABLE["sold"] = np.where((TABLE.doors == "4 saloon") ^ (TABLE.age > 6), "Sold", "Kept")
TABLE.loc[:5, "age"] = np.nan
NAMES = {
    "class_name": {"Kept": "zed", "Sold": "alpha"},
    "value_name": {"3 coupe": "three", "4 saloon": "four", "5 van": "five"},
}


@pytest.mark.parametrize("scene", [scene for scene in SCENES if scene != "limits"])
def test_names_change_the_words_and_no_number_or_order_in_json(scene):
    options = {"data": TABLE} | ({"trees": 3} if scene in WITH_MANY_TREES else {})
    plain, named = (splitviz.clip(scene, **options, **each).explain() for each in ({}, NAMES))
    assert not re.search(r"\b(Sold|Kept|coupe|saloon|van)\b", json.dumps(named["steps"]))
    in_words = {"steps": None} | ({"path": None} if scene == "predict" else {})
    assert json.dumps(named | in_words) == json.dumps(plain | in_words)


@pytest.mark.parametrize(("scene", "typed"), [("predict", {"point": "age=5"}), ("gini", {"cut": "age<=5"})])
def test_the_log_of_a_typed_value_is_rounded(scene, typed):
    steps = splitviz.clip(scene, data=TABLE, x="age", log="age", **typed).explain()["steps"]
    captions = " ".join(step["caption"] for step in steps)
    assert "1.6" in captions and not re.search(r"\d{6}", captions)
