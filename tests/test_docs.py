"""The manual names what the product has, and its commands are accepted."""

import re
import shlex
from pathlib import Path

import pytest
from stand_ins import write_those_named

import splitviz
from splitviz.lesson.builtin import SCENES

ROOT = Path(__file__).parent.parent
SCENE_PAGE = (ROOT / "docs/scenes.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("scene", SCENES)
def test_each_scene_has_its_picture_steps_and_placeholders(scene):
    section = SCENE_PAGE.split(f"\n## `{scene}`")[1].split("\n## ")[0]
    assert f"(pictures/{scene}.png)" in section
    for step in splitviz.clip(scene).explain()["steps"]:
        assert re.search(f"`{re.sub(r'[0-9]+', '(N|[0-9]+)', step['name'])}`", section), step["name"]
        for name in step["placeholders"]:
            assert f"`{{{name}}}`" in section


@pytest.mark.parametrize("command", re.findall(r"^splitviz render (.*)$", SCENE_PAGE, re.MULTILINE))
def test_each_scenes_commands_are_accepted(run, command):
    write_those_named(words := shlex.split(command, comments=True))
    status, _, error = run("explain", *words)
    assert (status, error) == (0, "")


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]), ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_changelog_opens_on_this_version():
    headings = re.findall(r"^## (.*)$", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert headings[0] == splitviz.__version__
