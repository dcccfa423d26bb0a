"""Drawing in several processes gives the same frames, and leaves none of them behind."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from export_support import SPLITVIZ, Swatches, names_here

import splitviz


def frames(clip, jobs):
    changes = clip.animation(size=(480, 270), fps=2).changes(jobs)
    return {index: pixels.copy() for index, pixels in changes}


@pytest.mark.parametrize(
    "options", [{"scene": "forest", "trees": 4}, {"scene": "gini", "font": "DejaVu Serif"}]
)
def test_workers_draw_the_same_frames(options):
    clip = splitviz.clip(options.pop("scene"), speed=2, **options)
    alone, shared = frames(clip, 1), frames(clip, 3)
    assert list(alone) == list(shared)
    assert all(np.array_equal(alone[index], shared[index]) for index in alone)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("kind", ["mp4", "gif"])
def test_the_file_is_the_same_for_any_number_of_jobs(kind):
    clip = splitviz.clip(Swatches, size="320x180", fps=10)
    assert clip.save(f"one.{kind}").read_bytes() == clip.save(f"two.{kind}", jobs=2).read_bytes()


def test_an_unguarded_script_runs_once():
    Path("script.py").write_text(
        'import splitviz\nprint("ran")\nsplitviz.clip("1d", speed=50, draft=True).save("a.mp4")'
    )
    assert (
        subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=True).stdout
        == "ran\n"
    )


def is_worker(child):
    try:
        return "--multiprocessing-fork" in child.cmdline()
    except psutil.NoSuchProcess:  # a short-lived child ended after it was listed
        return False


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("victim", "status", "message"), [("group", 130, "interrupted"), ("worker", 1, "drawing process stopped")]
)
def test_a_stopped_render_ends_its_workers(victim, status, message):
    with psutil.Popen(
        [*SPLITVIZ, "render", "1d", "--size", "320x180", "--speed", "0.05", "--jobs", "2", "-o", "a.mp4"],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    ) as process:
        workers = []
        while len(workers) < 2 or sum(workers[-1].cpu_times()[:2]) < 0.1:
            assert process.poll() is None
            time.sleep(0.05)
            children = process.children()
            workers = list(filter(is_worker, children))
        os.killpg(process.pid, signal.SIGINT) if victim == "group" else workers[0].kill()
        error = process.stderr.read()
    assert (process.returncode, error.count("\n"), names_here()) == (status, 1, [])
    assert message in error
    assert not any(map(psutil.Process.is_running, workers))
    assert not psutil.wait_procs(children, timeout=20)[1]  # multiprocessing's own tracker ends by itself
