"""The Tab key, through the protocol that the shells speak."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from export_support import names_here

from splitviz.data.sets.builtin import BUILTINS
from splitviz.lesson.builtin import SCENES


@pytest.fixture
def offered(run, monkeypatch):
    """What bash is offered at the end of `splitviz LINE`."""

    def offered(line):
        words = ["splitviz", *line.split(" ")]
        monkeypatch.setenv("_SPLITVIZ_COMPLETE", "complete_bash")
        monkeypatch.setenv("COMP_WORDS", "\n".join(words))
        monkeypatch.setenv("COMP_CWORD", str(len(words) - 1))
        _, out, error = run()
        assert error == ""
        return out.split()

    return offered


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("", ["render", "explain", "script", "worksheet", "preview", "lecture", "data", "messages", "list"]),
        ("l", ["lecture", "list"]),
        ("--v", ["--version"]),
        ("render ", list(SCENES)),
        ("preview g", ["gini", "grow"]),
        ("worksheet p", ["predict", "prune"]),
        ("worksheet gini --paper ", ["a4", "letter"]),
        ("render 1d --thr", ["--thresholds"]),
        ("render grow --thr", []),
        ("render grow --max-d", ["--max-depth"]),
        ("render forest --max-depth ", ["none"]),
        ("render grow --mod", []),
        ("explain 1d --js", ["--json"]),
        ("render 1d --js", []),
        ("render 1d --fps 5 --theme ", ["light", "dark"]),
        ("render 1d --thresholds g", ["grid"]),
        ("render grow --data ", list(BUILTINS)),
        ("data pe", ["penguins"]),
        ("data moons --sa", ["--samples"]),
        ("lecture a.toml --theme d", ["dark"]),
        ("render 1d --language e", ["en", "es"]),
        ("messages z", ["zh"]),
        ("lecture --onl", []),
    ],
)
def test_commands_scenes_options_and_values_are_offered(offered, line, offers):
    assert offered(line) == offers


def test_files_are_not_hidden_by_names_that_begin_alike(offered):
    for name in ("people.csv", "pe$ts.csv", "gaps.py", "gaps.txt"):
        Path(name).touch()
    Path("pets").mkdir()
    assert offered("render grow --data pe") == ["penguins", "people.csv", "pets/"]
    assert offered("render g") == ["gini", "grow", "gaps.py"]
    assert offered("data pe") == ["penguins"]


@pytest.mark.parametrize(
    "line", ["render grow --data peo", "render grow --data a/", "render 1d -o ", "render a/", "lecture "]
)
def test_paths_are_left_to_the_shell(offered, line):
    Path("people.csv").touch()
    assert offered(line) == []


def test_a_scene_file_is_not_run(offered):
    Path("mine.py").write_text("open('ran', 'w').close()")
    assert offered("render mine.py --the") == ["--theme"]
    assert offered("render mine.py --pace 2 --theme ") == ["light", "dark"]
    assert names_here() == ["mine.py"]


def test_a_whole_command_is_not_run(offered):
    assert offered("render 1d --data absent.csv -o a.png --help --dra") == ["--draft"]
    assert offered("--version --help li") == ["list"]
    assert names_here() == []


@pytest.mark.parametrize("line", ["rendr ", "render gin --", "render 1d --draft=1 x", "render 1d --title 'a"])
def test_a_mistaken_line_gets_nothing(offered, line):
    assert offered(line) == []


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_other_shells_get_descriptions_without_markup(run, monkeypatch, shell):
    monkeypatch.setenv("_SPLITVIZ_COMPLETE", f"complete_{shell}")
    monkeypatch.setenv("_TYPER_COMPLETE_FISH_ACTION", "get-args")
    monkeypatch.setenv("_TYPER_COMPLETE_ARGS", "splitviz render 1d --fp")
    status, out, _ = run()
    assert status == 0 and "--fps" in out and "smoothness only" in out and "[" not in out


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="needs bash")
def test_bash_can_install_it_and_use_it(tmp_path):
    script = """
        splitviz --install-completion >&2
        source ~/.bashrc
        diff <(splitviz --show-completion) <(cat ~/.bash_completions/splitviz.sh; echo) >&2 || exit
        COMP_WORDS=(splitviz render grow --criterion e) COMP_CWORD=4
        _splitviz_completion splitviz
        echo "${COMPREPLY[@]}"
    """
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"HOME": str(tmp_path), "PATH": path}
    assert subprocess.check_output(["bash", "-c", script], env=environment, text=True) == "entropy\n"
