"""Peak memory of the command and all its children, on a clip and on one ten times as long."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress

import psutil


def peak_megabytes(*arguments: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "splitviz", "render", *arguments]
        process, peak = (
            psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL),
            0,
        )
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(
                    peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
                )
            time.sleep(0.05)
    if process.returncode:
        raise RuntimeError(f"{' '.join(command)} failed")
    return peak / 1e6


def table(jobs: int) -> Iterator[list[str]]:
    yield ["Peak memory", "Default clip", "Ten times as long", "Change"]
    for scene, kind in (("1d", "mp4"), ("1d", "gif"), ("forest", "mp4")):
        options = scene, "-o", f"clip.{kind}", "--jobs", str(jobs)
        short, long = peak_megabytes(*options), peak_megabytes(*options, "--speed", "0.1")
        yield [f"`{scene}`, {kind}", f"{short:.0f} MB", f"{long:.0f} MB", f"{long / short - 1:+.0%}"]
