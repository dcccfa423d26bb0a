"""A wheel holds only the folders that pyproject.toml lists."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def packages(folder, *parents):
    found = (path.parent.relative_to(ROOT) for path in (ROOT / folder).rglob("*.py"))
    return {".".join([*parents, *path.parts]) for path in found}


def test_every_folder_of_code_is_listed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    assert set(listed) == packages("splitviz") | packages("scenes", "splitviz")
