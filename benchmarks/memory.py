"""Peak memory of the command and all its children, on a clip and on one ten times as long."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec

import psutil

import splitviz


def _own_bytes(process: psutil.Process) -> int:
    """For an instant, a new process is still its parent, whose memory it only shares."""
    parent = process.parent()
    return 0 if parent and process.cmdline() == parent.cmdline() else process.memory_info().rss


def peak_megabytes(*arguments: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "splitviz", "render", *arguments]
        cold, quiet = os.environ | {"SPLITVIZ_CACHE": folder}, subprocess.DEVNULL
        process, peak = psutil.Popen(command, cwd=folder, env=cold, stdout=quiet, stderr=quiet), 0
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(map(_own_bytes, (process, *process.children(recursive=True)))))
            time.sleep(0.05)
    if process.returncode:
        raise RuntimeError(f"{' '.join(command)} failed")
    return peak / 1e6


def _said(times: int) -> list[str]:
    """`1d`, with each step's narration so many times over."""
    steps = splitviz.clip("1d").explain()["steps"]
    texts = (f"--say={step['name']}={' '.join([step['narration']] * times)}" for step in steps)
    return ["1d", "-o", "clip.mp4", "--narrate", *texts]


def table(jobs: int) -> Iterator[list[str]]:
    yield ["Peak memory", "Default clip", "Ten times as long", "Change"]
    pairs = {}
    for scene, kind in (("1d", "mp4"), ("1d", "gif"), ("forest", "mp4")):
        usual = [scene, "-o", f"clip.{kind}"]
        pairs[f"`{scene}`, {kind}"] = usual, [*usual, "--speed", "0.1"]
    if find_spec("piper"):
        pairs["`1d`, narrated"] = _said(1), _said(10)
    for name, pair in pairs.items():
        short, long = (peak_megabytes(*options, "--jobs", str(jobs)) for options in pair)
        yield [name, f"{short:.0f} MB", f"{long:.0f} MB", f"{long / short - 1:+.0%}"]
