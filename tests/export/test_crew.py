"""Workers make the very video that one process would, and none of them is left behind."""

import errno
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import matplotlib
import numpy as np
import psutil
import pytest
from checks import moments
from export_support import SPLITVIZ, Swatches, names_here
from matplotlib.font_manager import FontEntry, fontManager
from mixed_models import fitted, mixed_table
from sweeps import only

import splitviz
from splitviz.base import ffmpeg, processes
from splitviz.export.video import crew, parcel
from splitviz.export.video.stretches import Stretch
from splitviz.lesson.builtin import SCENES
from splitviz.lesson.projector import Projector
from splitviz.stage import fonts

FEW = {"forest": {"trees": 4}, "boost": {"trees": 4}, "permute": {"trees": 4}}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.mark.parametrize("scene", only(["1d", "grow", "forest"], SCENES))
def test_a_film_draws_the_same_after_its_journey(scene):
    assert_travels(splitviz.clip(scene, language="de", theme="dark", **FEW.get(scene, {})).film)


def test_so_does_that_of_a_fitted_pipeline():
    table = mixed_table(80)
    model, _ = fitted("rf", "stays", table, trees=3)
    assert_travels(splitviz.clip("predict", model=model, data=table, y="stays").film)


def assert_travels(film):
    assert parcel.pack(film, Path("a.film"))
    here, there = (Projector(each, (1920, 1080)) for each in (film, parcel.unpack(Path("a.film"))))
    sampled = (moments(each.film.timeline, shares=(0.5, 1), changes=()) for each in (here, there))
    for now, then in zip(*sampled, strict=True):
        assert there.marks(then) == here.marks(now)


def test_what_cannot_travel_stays(monkeypatch):
    assert not parcel.pack(splitviz.clip(Swatches).film, Path("a.film"))
    film = splitviz.clip("1d").film
    monkeypatch.setitem(vars(film.scene), "held", threading.Lock())
    assert not parcel.pack(film, Path("a.film"))
    monkeypatch.setitem(vars(film.scene), "held", np.zeros((500, 500), order="F"))
    assert parcel.pack(film, Path("a.film"))
    monkeypatch.setattr(parcel, "_MOST_BYTES", 1_000_000)
    assert not parcel.pack(film, Path("a.film"))
    assert names_here() == []


@pytest.fixture(scope="module")
def clip():
    """Two stretches, in a language and a font that a worker must get from us."""
    serif = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSerif.ttf")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            fontManager, "ttflist", [*fontManager.ttflist, FontEntry(str(serif), name="Added Serif")]
        )
        fonts._installed.cache_clear()
        options = {"size": "160x90", "only": ["best", "result"], "speed": 0.9}
        yield splitviz.clip("1d", language="es", font="Added Serif", **options)
    fonts._installed.cache_clear()


@pytest.fixture(scope="module")
def alone(clip, tmp_path_factory):
    return clip.save(tmp_path_factory.mktemp("alone") / "a.mp4", jobs=1).read_bytes()


@pytest.fixture
def done_here(monkeypatch):
    """The stretches that this process encodes. It starts only once a worker has taken one."""
    done, taken, encode, hand_out = [], threading.Event(), Stretch.encode, crew._taken

    def noting(tasks):
        task = hand_out(tasks)
        if threading.current_thread() is not threading.main_thread():
            taken.set()
        return task

    def after_a_worker(stretch, *rest):
        assert taken.wait(120)
        done.append(stretch.frames)
        encode(stretch, *rest)

    monkeypatch.setattr(crew, "_taken", noting)
    monkeypatch.setattr(Stretch, "encode", after_a_worker)
    return done


def workers_of(process):
    def is_worker(child):
        try:
            return "splitviz.export.worker" in child.cmdline()
        except psutil.Error:  # a short-lived child ended after it was listed
            return False

    return list(filter(is_worker, process.children()))


@pytest.fixture(autouse=True)
def share_any_work(monkeypatch):
    monkeypatch.setattr(crew, "_FRAMES_A_JOB", 1)


def test_a_worker_writes_the_same_bytes_whatever_is_in_the_folder(clip, alone, done_here):
    Path("numpy.py").write_text("raise SystemExit")
    assert clip.save("a.mp4", jobs=2).read_bytes() == alone
    assert len(done_here) == 1
    assert not workers_of(psutil.Process())


def test_what_a_worker_fails_at_is_done_here(clip, alone, done_here, monkeypatch):
    monkeypatch.setattr(crew, "pack", lambda _, path: path.write_text("damaged"))
    assert clip.save("a.mp4", jobs=2).read_bytes() == alone
    assert len(done_here) == 2


@pytest.mark.parametrize("python", ["", None])
def test_with_no_python_to_start_all_is_done_here(clip, alone, python, monkeypatch):
    monkeypatch.setattr(sys, "executable", python)
    assert clip.save("a.mp4", jobs=2).read_bytes() == alone


def test_an_unguarded_script_runs_once():
    Path("script.py").write_text(
        'import splitviz\nprint("ran")\n'
        'splitviz.clip("1d", size="160x90", only=["data"], speed=0.2).save("a.mp4", jobs=2)'
    )
    ran = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=True)
    assert (ran.stdout, ran.stderr) == ("ran\n", "")


@posix_only
@pytest.mark.parametrize(("stop", "status", "lines"), [("SIGINT", 130, 1), ("SIGKILL", -9, 0)])
def test_a_stopped_render_ends_its_workers_and_their_encoders(stop, status, lines, tmp_path_factory):
    with psutil.Popen(
        [*SPLITVIZ, "render", "1d", "--size", "320x180", "--speed", "0.05", "--jobs", "2", "-o", "a.mp4"],
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(tmp_path_factory.mktemp("scratch"))},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    ) as process:
        while not any(worker.children() for worker in workers_of(process)):
            assert process.poll() is None
            time.sleep(0.02)
        family = process.children(recursive=True)
        os.killpg(process.pid, getattr(signal, stop))
        error = process.stderr.read()
    assert (process.returncode, error.count("\n")) == (status, lines)
    assert not Path("a.mp4").exists()
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in still_there(family))


def still_there(family):
    """An orphan stays listed, as a zombie, where nothing adopts it."""
    for _ in range(400):
        _, left = psutil.wait_procs(family, timeout=0.05)
        if all(each.status() == psutil.STATUS_ZOMBIE for each in left):
            break
    return left


def test_on_windows_a_child_gets_a_hidden_console_that_ctrl_c_does_not_reach(monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", lambda _, **options: options)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        options = processes.start_apart(["worker"])
    assert options == {"creationflags": 0x08000000}  # CREATE_NO_WINDOW


def test_on_windows_an_encoder_that_has_gone_is_an_invalid_argument(monkeypatch):
    class WindowsPipe:
        def __init__(self, pipe):
            self.fileno, self.close, self._pipe = pipe.fileno, pipe.close, pipe

        def write(self, content):
            try:
                self._pipe.write(content)
            except BrokenPipeError:
                raise OSError(errno.EINVAL, "Invalid argument") from None

    def start(*arguments, **options):
        process = processes.start_apart(*arguments, **options)
        process.stdin = WindowsPipe(process.stdin)
        return process

    monkeypatch.setattr(ffmpeg, "start_apart", start)
    with pytest.raises(splitviz.SplitvizError, match="the encoder failed"):
        ffmpeg.run_ffmpeg(Path(), ["-no-such-option"], [bytes(1 << 20)] * 8)
    assert str(ffmpeg.encoder_failure(2**32 - errno.ENOSPC, "")) == ffmpeg.DISK_FULL
