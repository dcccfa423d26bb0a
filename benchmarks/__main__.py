"""Every speed and memory figure, as ratios measured in one run: `python -m benchmarks [PART...]`."""

import argparse
import os
import platform

from benchmarks import commands, dragging, fitting, listening, memory, models, rendering, scoring
from splitviz.export.video.crew import usual_jobs
from splitviz.lesson.builtin import SCENES

PARTS = ("release", "render", "memory", "fit", "scale", "models", "start", "score")
ON_REQUEST = ("course", "listen", "drag")  # they need a voice, PyTorch and Chromium


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"any of {', '.join(PARTS)} (default: all), or {', '.join(ON_REQUEST)}",
    )
    parser.add_argument(
        "--scene", action="append", choices=SCENES, help="render just this one; repeat for more"
    )
    parser.add_argument(
        "--jobs", type=int, default=usual_jobs(), help="for render and memory (default: one a core)"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - {*PARTS, *ON_REQUEST}:
        parser.error(f"there is no part {unknown.pop()}")
    print(
        f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, "
        f"Python {platform.python_version()}"
    )
    tables = {
        "release": commands.against_the_first_release,
        "course": commands.narrated_course,
        "render": lambda: rendering.table(arguments.scene or SCENES, arguments.jobs),
        "memory": lambda: memory.table(arguments.jobs),
        "fit": fitting.against_scikit_learn,
        "scale": fitting.scaling,
        "models": models.table,
        "start": fitting.start_up,
        "score": scoring.table,
        "listen": listening.table,
        "drag": lambda: dragging.table(arguments.scene or dragging.SCENES),
    }
    for part in arguments.parts or PARTS:
        print()
        for index, row in enumerate(tables[part]()):
            print("|", " | ".join(row), "|" + ("" if index else "\n|" + "---|" * len(row)), flush=True)


if __name__ == "__main__":
    main()
