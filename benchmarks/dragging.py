"""How soon the page shows a dragged value at 1080p, and what its handles cost. It needs Chromium."""

import random
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

import splitviz
from splitviz.export.animation import FilmAnimation
from splitviz.export.footage import Shoot, Take
from splitviz.export.page.lists import addresses
from splitviz.export.page.pieces import pieces
from splitviz.export.page.stops import Handle, handles
from splitviz.export.page.write import write_page
from splitviz.export.progress import no_progress
from splitviz.export.video.reels import STEPPED, Reels

SCENES, JUMPS = ("1d", "overfit", "boost"), 60
# From the pointer's event until the frame of the knob's value is due on the screen.
STOPWATCH = """() => {
    let moved = 0;
    window.waits = [];
    addEventListener("pointermove", event => { moved = event.timeStamp; }, true);
    for (const video of document.querySelectorAll("video")) {
        const watch = () => video.requestVideoFrameCallback((_, { mediaTime, expectedDisplayTime }) => {
            watch();
            const { source, first } = player.step();
            if (video.src === source && first + Math.round(mediaTime * fps) === player.frame()) {
                waits.push(expectedDisplayTime - moved);
            }
        });
        watch();
    }
}"""


def _waits(address: str, handle: Handle) -> list[float]:
    """In milliseconds, for jumps between values picked at random, which is the hardest case."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        box, picks = page.locator("#picture").bounding_box(), random.Random(0)
        assert box
        page.mouse.move(box["x"] + 1, box["y"] + 1)
        page.mouse.down()
        page.wait_for_timeout(1000)
        page.evaluate(STOPWATCH)
        for stop in picks.choices(handle.stops, k=JUMPS):
            page.mouse.move(box["x"] + stop.x * box["width"], box["y"] + stop.y * box["height"])
            page.wait_for_timeout(400)
        return page.evaluate("() => waits")


def table(scenes: Iterable[str]) -> Iterator[list[str]]:
    yield [
        "Scene",
        "Median wait",
        "95% within",
        "Video",
        "With key frames",
        "Rendering",
        "Finding the values",
        "Encoding again",
    ]
    for scene in scenes:
        programme = splitviz.clip(scene).programme()
        with tempfile.TemporaryDirectory() as folder:
            reels = Reels(Shoot(programme, Take.of(programme.presentation), FilmAnimation), Path(folder))
            cues, times = programme.cues(reels.fps, STEPPED), [time.perf_counter()]
            plain = sum(video.stat().st_size for video in reels.steps(no_progress))
            times.append(time.perf_counter())
            if not (found := handles(programme, cues, reels.size)):
                continue
            times.append(time.perf_counter())
            keyed = sum(video.stat().st_size for video in pieces(reels, cues, found, no_progress))
            times.append(time.perf_counter())
            write_page(reels, page := Path(folder, "page.html"), no_progress, with_questions=False)
            handle = max(found, key=lambda handle: len(handle.stops))
            place = next(place for place, cue in enumerate(cues) if cue.frames.start in handle.frames)
            waits = _waits(page.as_uri() + addresses(cues)[place], handle)
        yield [
            f"`{scene}`",
            *(f"{wait:.0f} ms" for wait in np.percentile(waits, [50, 95])),
            *(f"{size / 1e6:.1f} MB" for size in (plain, keyed)),
            *(f"{seconds:.1f} s" for seconds in np.diff(times)),
        ]
