"""Every command in the recipes runs, on made-up tables that have the books' columns."""

import re
import shlex
from pathlib import Path

import pytest
from checks import WITH_MANY_TREES
from stand_ins import write_those_named

PAGE = (Path(__file__).parent.parent / "docs/recipes.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", re.findall(r"^splitviz render (.*)$", PAGE, re.MULTILINE))
def test_a_recipe_runs(run, command):
    words = shlex.split(command)
    write_those_named(words)
    few_trees = ["--trees", 4] if words[0] in WITH_MANY_TREES and "--trees" not in words else []
    status, printed, error = run("explain", *words, *few_trees)
    assert (status, error) == (0, "")
    assert "nothing to split" not in printed
