"""The command line: what it writes, prints and refuses."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from checks import decode
from export_support import AWKWARD, SPLITVIZ, TINY, chapters, names_here

import splitviz
from splitviz.export.video.reels import Reels
from splitviz.lesson.builtin import SCENES


def test_render_writes_to_the_output_folder_and_sums_up(run):
    status, out, error = run("render", "1d", "--samples", "51", *TINY)
    assert (status, out) == (0, f"{Path('output/1d.mp4')}\n")
    seconds = re.fullmatch(r"1d: 51 rows; regression of y on x; split x ≤ [\d.]+; ([\d.]+) s\n", error)[1]
    assert len(decode("output/1d.mp4")) == pytest.approx(float(seconds) * 4, abs=1)


def test_repeated_outputs_are_each_printed_and_share_one_encode(run, monkeypatch):
    encodes, encode = [], Reels._encode
    monkeypatch.setattr(Reels, "_encode", lambda *arguments: encodes.append(encode(*arguments)))
    outputs = [word for name in ("a.mp4", "a.PPTX", "a.html", "a.svg", "a.mp4") for word in ("-o", name)]
    status, out, _ = run(
        "render", "1d", *TINY, "--only", "best", "--only", "scan", *outputs, "--subtitles", "--each-step"
    )
    assert (status, len(encodes)) == (0, 1)
    assert out.split() == ["a.mp4", "a.vtt", "a.PPTX", "a.html", "a-01.svg", "a-02.svg"]
    assert sorted(out.split()) == names_here()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o a.avi", "End it in .mp4"),
        ("-o a", "End it in .mp4"),
        ("-o a.vtt", "End it in .mp4"),
        ("-o nowhere/a.mp4", "no folder nowhere"),
        ("-o ~nowhere/a.mp4", "no folder ~nowhere"),
        (f"-o {'a' * 300}.mp4", "too long"),
        ("-o a.png -o a.pptx --size 321x180", "--size 322x180"),
        ("--size 10x10", "from 160x90"),
        ("--size big", "such as 1280x720"),
        ("--fps 0", "from 1 to 60"),
        ("--speed nan", "--speed takes"),
        ("--speed 0.001", "3 hours"),
        ("--at 3", "--at applies only to .png and .svg"),
        ("--each-step -o a.pdf", "--each-step applies only"),
        ("--subtitles -o a.gif", "--subtitles applies only to .mp4"),
        ("--no-loop", "--no-loop applies only to .gif"),
        ("--at 999 -o a.png", "past the end"),
        ("--at -1 -o a.png", "from 0 up"),
        ("--at 1 --each-step -o a.png", "Choose one"),
        ("--only scann", "Did you mean 'scan'"),
        ("--caption best={rule.__class__}", "no placeholder"),
        ("--sampels 5", "Did you mean '--samples'"),
        ("--title --fps 5", "expected one argument"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(run, arguments, message):
    status, out, error = run("render", "1d", *arguments.split())
    assert (status, out, names_here()) == (2, "", [])
    assert message in error and len(error.splitlines()) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rendr", "'render'"),
        ("render", "Name a scene"),
        ("render gin", "'gini'"),
        ("data pengiuns", "'penguins'"),
        ("explain 1d -o a.mp4", "no option -o"),
        ("lecture", "FILE.toml"),
    ],
)
def test_bad_commands_are_refused(run, arguments, message):
    status, _, error = run(*arguments.split())
    assert status == 2 and message in error


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids such names")
@pytest.mark.parametrize("kind", ["mp4", "gif", "pptx"])
def test_awkward_names_and_values_are_taken_as_they_are(run, kind, tmp_path, monkeypatch):
    name = f"{AWKWARD.replace('/', '')}.{kind}"
    (scratch := tmp_path / "it's 100%d: #1").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    words = ("--title", "-1", "--caption", "best=-a=b", "--label", "x=\x07\udcff")
    status, out, _ = run("render", "1d", *TINY, "--only", "best", *words, "-o", name)
    assert (status, names_here()) == (0, [name, scratch.name])
    assert out == name.replace("\x1b", "\\x1b").replace("\n", "\\n") + "\n"
    assert kind != "mp4" or chapters(name)[0][2] == "-a=b"


def test_help_shows_one_scenes_options(run):
    one_d, grow = (run("render", scene, "--help")[1] for scene in ("1d", "grow"))
    assert "--thresholds" in one_d and "--max-depth" not in one_d and "--subtitles" in one_d
    assert "--max-depth" in grow and "--thresholds" not in grow and "--model" not in grow
    assert "--subtitles" not in run("explain", "1d", "--help")[1]
    lecture = run("lecture", "--help")[1]
    assert "--force" in lecture and "--size" in lecture and "--only" not in lecture


def test_list_data_and_version(run):
    listed = run("list")[1]
    assert all(f"\n  {name} " in listed for name in (*SCENES, "penguins"))
    rows = run("data", "two-clusters", "--samples", "7")[1].splitlines()
    assert (rows[0], len(rows)) == ("x,y", 8)
    assert run("--version") == (0, f"splitviz {splitviz.__version__}\n", "")


def test_explain_gives_the_numbers_steps_and_placeholders(run):
    facts = splitviz.clip("1d").explain()
    assert run("explain", "1d", "--json")[1] == f"{json.dumps(facts)}\n"
    text = run("explain", "1d")[1]
    assert all(step["caption"] in text for step in facts["steps"]) and "{rule}" in text
    assert names_here() == []


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--help", {"numpy", "matplotlib"}),
        ("--version", {"numpy", "matplotlib"}),
        ("render --help", {"numpy", "matplotlib"}),
        ("explain 1d", {"matplotlib", "pptx"}),
    ],
)
def test_quick_commands_import_nothing_heavy(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "splitviz", *arguments.split()]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = set(re.findall(r"\| +(\w+)", log))
    assert "splitviz" in imported and not imported & unwanted


def test_a_reader_that_leaves_early_stops_no_file():
    command = [*SPLITVIZ, "render", "1d", *TINY, "-o", "a.png", "-o", "b.png"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.close()
        assert "Error" not in process.stderr.read()
    assert (process.returncode, names_here()) == (0, ["a.png", "b.png"])


def test_an_interruption_is_said_and_has_its_status(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(splitviz.Clip, "of", interrupt)
    assert run("explain", "1d") == (130, "", "splitviz: interrupted. No unfinished file was kept.\n")
