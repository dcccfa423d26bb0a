"""The preview's clock, and its window on a virtual screen."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from export_support import SPLITVIZ, Swatches, colour_name, grey, needs
from PIL import ImageGrab

import splitviz
from splitviz.cli.preview import Playhead

SCENE = "from export_support import Swatches\nclass Mine(Swatches): pass\n"
on_a_screen = needs("Xvfb", "xdotool")


def test_the_playhead_follows_the_clock_and_rests_between_steps():
    timeline, clock = splitviz.clip(Swatches).film.timeline, [100.0]
    head = Playhead(timeline, lambda: clock[0])

    def after(action, seconds):
        action()
        clock[0] += seconds
        return head.seconds, head.playing

    assert after(head.toggle, 2) == (2, True)
    assert after(head.toggle, 9) == (2, False)
    assert after(head.next, 9) == (3, False) and head.moment == timeline.end_of("green")
    assert after(head.next, 0.25) == (3.25, True)
    assert after(head.next, 0) == (6.5, False)
    assert after(head.next, 1) == (6.5, False)
    assert [after(head.previous, 1)[0] for _ in range(4)] == [3, 1.5, 0, 0]
    assert after(head.toggle, 99) == (6.5, False)
    assert after(head.toggle, 1) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_suggests_the_page():
    hidden = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    done = subprocess.run([*SPLITVIZ, "preview", "1d"], env=hidden, capture_output=True, text=True)
    assert done.returncode == 1 and "-o x.html" in done.stderr and "Traceback" not in done.stderr


@pytest.fixture(scope="module")
def display():
    pytest.importorskip("tkinter")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "640x420x24",
        "-dpi",
        "96",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@contextmanager
def previewing(display, source=SCENE):
    Path("mine.py").write_text(source)
    environment = os.environ | {"DISPLAY": display, "PYTHONPATH": str(Path(__file__).parents[1] / "support")}
    command = [*SPLITVIZ, "preview", "mine.py", "--size", "640x360", "--speed", "2"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_to_see(display, name, level):
    for _ in range(600):
        shown = np.array(ImageGrab.grab((0, 0, 640, 360), xdisplay=display))
        if colour_name(shown) == name and grey(shown) in level:
            return
        time.sleep(0.05)
    pytest.fail(f"the window shows {colour_name(shown)} at {grey(shown)}, not {name} at {level}")


@on_a_screen
def test_the_window_plays_and_obeys_keys_buttons_and_the_slider(display):
    def do(words):
        subprocess.run(["xdotool", *words.split()], env=os.environ | {"DISPLAY": display}, check=True)

    with previewing(display) as process:
        wait_to_see(display, "blue", [240])
        do("mousemove 300 100 key Left")
        wait_to_see(display, "green", [160])
        do("key Home Next")
        wait_to_see(display, "red", [80])
        do("mousemove 235 388 click 1")  # the Next button
        wait_to_see(display, "green", [160])
        do("mousemove 299 388 click 1")  # early on the slider
        wait_to_see(display, "red", range(10, 70))
        do("mousemove 300 100 key space")
        wait_to_see(display, "blue", [240])
        do("key q")
        assert process.wait(60) == 0 and len(process.stderr.readlines()) == 1


@on_a_screen
def test_ctrl_c_closes_the_window(display):
    with previewing(display) as process:
        wait_to_see(display, "blue", range(160, 241))
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130 and "Traceback" not in process.stderr.read()


@on_a_screen
def test_a_fault_in_a_frame_closes_the_window_and_names_its_line(display):
    source = SCENE.replace(" pass", "\n    def painter(self, page):\n        return lambda pen, now: 1 / 0")
    with previewing(display, source) as process:
        assert process.wait(60) == 2 and "mine.py, line 4: ZeroDivisionError" in process.stderr.read()
