"""`clip.animation()` saves and embeds itself on a machine with no ffmpeg of its own."""

import gc
import re
import sys
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import imageio_ffmpeg
import matplotlib
import numpy as np
import pytest
from checks import decode, describe_video
from export_support import (
    COLOURS,
    TINY,
    Swatches,
    chapters,
    colour_name,
    difference,
    ffmpeg,
    frame_times,
    grey,
    names_here,
    picture,
    swatch,
)
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.patches import Rectangle
from PIL import Image

import splitviz
from splitviz.export.animation import FilmAnimation
from splitviz.export.stamp import is_stamped, is_untouched

# What matplotlib 3.10 hears from a newer pyparsing is a UserWarning too, but one that no user is shown.
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "ignore:'\\w+'.* deprecated:DeprecationWarning")
FRAMES, MAGENTA = 26, (255, 0, 255)


@pytest.fixture(autouse=True, scope="module")
def no_earlier_garbage():
    """An animation that another module's test dropped would warn here, where a warning fails."""
    gc.collect()


@pytest.fixture(autouse=True)
def no_system_ffmpeg(monkeypatch):
    monkeypatch.setenv("PATH", "")


def animated(**options):
    return splitviz.clip(Swatches, **{"size": "320x180", "fps": 4} | options).animation()


def saved(name, *arguments, **options):
    animated().save(name, *arguments, **options)
    return Path(name)


def seconds(path):
    return frame_times(path)[-1].sum()


def add_corner(figure):
    corner = Rectangle((0, 0), 0.1, 0.1, transform=figure.transFigure, color="magenta", zorder=1000)
    return figure.add_artist(corner)


def has_corner(frame):
    return np.abs(frame[-4, 4].astype(int) - MAGENTA).max() < 8


def video_in(tag):
    Path("embedded.mp4").write_bytes(b64decode(re.search(r'data:video/mp4;base64,([^"]+)', tag)[1]))
    return decode("embedded.mp4")


def pictures_in(page):
    """The number of frames, and the PNG that starts at each frame which has one."""
    found = re.findall(r'frames\[(\d+)\] = "data:image/png;base64,([^"]+)"', page)
    count = int(re.search(r"new Array\((\d+)\)", page)[1])
    return count, {int(frame): BytesIO(b64decode(content)) for frame, content in found}


@pytest.mark.parametrize("name", ["a.mp4", Path("a.gif"), Path("a.MP4"), "a.GIF"])
def test_save_writes_what_the_command_line_does(run, name):
    splitviz.clip("1d", size="320x180", speed=4).animation(fps=4).save(name)
    assert run("render", "1d", *TINY, "-o", other := f"b{Path(name).suffix}")[0] == 0
    assert Path(name).read_bytes() == Path(other).read_bytes()


def test_a_gif_has_the_usual_size_and_rate_of_one():
    clip = splitviz.clip(Swatches, only="red", speed=3)
    clip.animation().save("a.gif")
    assert Path("a.gif").read_bytes() == clip.save("b.gif").read_bytes()
    clip.animation().save("c.gif", savefig_kwargs={"facecolor": "white"})
    for name in ("a.gif", "c.gif"):
        assert (picture(name).shape, frame_times(name)[1, 0]) == ((540, 960, 3), 0.05)


@pytest.mark.parametrize("name", ["a.mp4", "a.gif", "a.html", "a.pptx"])
def test_every_video_gets_its_frames_from_the_animation(name, monkeypatch):
    clip = splitviz.clip(Swatches, size="160x90", fps=2)
    whole = clip.save(name).read_bytes()
    monkeypatch.setattr(FilmAnimation, "new_frame_seq", lambda _: iter([0]))
    assert clip.save(name).read_bytes() != whole


@pytest.mark.parametrize("options", [{}, {"savefig_kwargs": {"facecolor": "black"}}])
@pytest.mark.parametrize("name", ["a.mp4", "a.gif"])
def test_only_force_replaces_someones_own_file(name, options):
    animation, path = animated(speed=4), Path(name)
    path.write_text("my own")
    with pytest.raises(splitviz.InputError, match="force=True"):
        animation.save(path, **options)
    assert path.read_text() == "my own"
    animation.save(path, force=True, **options)
    first = path.read_bytes()
    animation.save(path, **options)
    assert is_untouched(path) and path.read_bytes() == first
    assert colour_name(decode(path)[-1]) == "blue"


def test_an_input_is_never_replaced():
    Path("rows.csv").write_text(rows := "x,y\n" + "".join(f"{n / 7},{n * n / 3}\n" for n in range(20)))
    Path("a.mp4").hardlink_to("rows.csv")
    with pytest.raises(splitviz.InputError, match="would replace an input"):
        splitviz.clip("1d", data="rows.csv", draft=True).animation().save("a.mp4", force=True)
    assert Path("rows.csv").read_text() == rows


@pytest.mark.parametrize("options", [{}, {"bitrate": 100}])
def test_an_interrupted_save_leaves_the_earlier_file(options):
    def interrupt(frame, _):
        if frame == 5:
            raise KeyboardInterrupt

    before = saved("a.mp4").read_bytes()
    with pytest.raises(KeyboardInterrupt):
        animated(theme="dark").save("a.mp4", progress_callback=interrupt, **options)
    assert (Path("a.mp4").read_bytes(), names_here()) == (before, ["a.mp4"])


def test_stale_subtitles_are_named():
    splitviz.clip(Swatches, size="160x90", fps=2).save("a.mp4", subtitles=True)
    with pytest.warns(UserWarning, match="a.vtt is from an earlier run"):
        saved("a.mp4")


@pytest.mark.parametrize("fps", [8, 2.5, 30000 / 1001])
def test_fps_plays_the_same_frames_at_another_rate(fps):
    usual, path = decode(saved("usual.mp4")), saved("a.mp4", None, fps)
    np.testing.assert_allclose(frame_times(path), [(frame / fps, 1 / fps) for frame in range(FRAMES)])
    assert list(map(grey, decode(path))) == pytest.approx(list(map(grey, usual)), abs=2)
    assert [start for start, *_ in chapters(path)] == pytest.approx([0, 6 / fps, 12 / fps], abs=0.001)
    assert seconds(saved("a.gif", fps=fps)) == pytest.approx(FRAMES / fps, abs=0.02)


@pytest.mark.parametrize(
    ("name", "dpi", "shape"),
    [("a.mp4", 150, (210, 374)), ("a.gif", 64, (90, 160)), ("a.gif", "figure", (180, 320))],
)
def test_dpi_scales_the_picture(name, dpi, shape):
    frames = decode(saved(name, dpi=dpi))
    assert (frames.shape[1:3], colour_name(frames[-1])) == (shape, "blue")


def test_an_odd_size_is_trimmed_for_an_mp4():
    assert video_in(animated(size="321x181").to_html5_video()).shape == (FRAMES, 180, 320, 3)


@pytest.mark.parametrize("options", [{"fps": 0}, {"fps": "fast"}, {"dpi": -1}, {"dpi": float("nan")}])
def test_a_bad_number_is_refused(options):
    with pytest.raises(splitviz.InputError, match="takes a number"):
        saved("a.mp4", **options)
    assert names_here() == []


def test_an_unknown_argument_is_refused():
    with pytest.raises(TypeError, match="colour"):
        saved("a.mp4", colour="red")


@pytest.mark.parametrize(("name", "options"), [("a.mp4", {}), ("a.gif", {}), ("a.mp4", {"bitrate": 100})])
def test_progress_is_told_of_every_frame(name, options):
    told = []
    saved(name, progress_callback=lambda *numbers: told.append(numbers), **options)
    assert told == [(frame, FRAMES) for frame in range(FRAMES)]


@pytest.mark.parametrize("options", [{}, {"bitrate": 100}])
@pytest.mark.parametrize("tags", [{"title": "Mine", "artist": "Zoë"}, {"subject": "Trees", "comment": "Hi"}])
def test_metadata_is_in_the_mp4(tags, options):
    path = saved("a.mp4", metadata=tags, **options)
    assert {f"{name}={value}" for name, value in tags.items()} <= set(
        ffmpeg(path, "-f", "ffmetadata").split()
    )
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


def test_encoder_arguments_reach_the_bundled_ffmpeg():
    assert "Video: mpeg4" in describe_video(saved("a.mp4", codec="mpeg4"))
    assert "yuv444p" in describe_video(saved("a.mp4", extra_args=["-pix_fmt", "yuv444p"]))
    assert b"bitrate=123" in saved("a.mp4", bitrate=123).read_bytes()
    frames = decode("a.mp4")
    assert len(frames) == FRAMES and np.abs(swatch(frames[-1]) - COLOURS["blue"]).max() <= 3
    assert b"NETSCAPE" not in saved("a.gif", extra_args=["-loop", "-1"]).read_bytes()
    assert is_untouched(Path("a.gif")) and len(decode("a.gif")) == FRAMES


def test_an_argument_that_ffmpeg_refuses_leaves_no_file():
    with pytest.raises(splitviz.SplitvizError, match="the encoder failed"):
        saved("a.mp4", codec="absent")
    assert names_here() == []


@pytest.mark.parametrize("options", [{"codec": "h264"}, {"bitrate": 100}, {"metadata": {"title": "Mine"}}])
def test_what_a_gif_cannot_hold_is_named(options):
    with pytest.warns(UserWarning, match=f"A GIF has no {next(iter(options))}"):
        path = saved("a.gif", **options)
    assert path.read_bytes() == saved("b.gif").read_bytes()


def test_a_gif_too_quick_for_a_browser_is_slowed():
    with pytest.warns(UserWarning, match="50 fps at most"):
        assert seconds(saved("a.gif", fps=100)) == pytest.approx(FRAMES / 50)


@pytest.mark.parametrize("name", ["a.mp4", "a.gif"])
def test_savefig_kwargs_take_effect(name):
    assert has_corner(decode(saved(name, savefig_kwargs={"facecolor": "magenta"}))[-1])


def test_another_animation_of_the_figure_plays_along():
    animation = animated()
    corner = add_corner(animation._fig)
    blinking = FuncAnimation(animation._fig, lambda frame: corner.set_visible(frame % 2 == 1), FRAMES)
    animation.save("a.mp4", extra_anim=[blinking])
    assert list(map(has_corner, decode("a.mp4"))) == [False, True] * (FRAMES // 2)
    with pytest.warns(UserWarning, match="another figure"):
        saved("b.mp4", extra_anim=[blinking])


def test_an_artist_of_the_users_is_in_every_output():
    animation = animated(speed=4)
    add_corner(animation._fig)
    for name in ("a.mp4", "a.gif"):
        animation.save(name)
        assert all(map(has_corner, decode(name)))
    assert all(map(has_corner, video_in(animation.to_html5_video())))
    assert has_corner(picture(pictures_in(animation.to_jshtml())[1][0]))


@pytest.mark.parametrize(
    ("name", "writer"), [("a.gif", "pillow"), ("a.gif", PillowWriter(fps=4)), ("a.webp", None)]
)
def test_a_named_writer_or_another_suffix_is_matplotlibs_own(name, writer):
    Path(name).write_text("my own")
    with Image.open(saved(name, writer)) as image:
        image.seek(image.n_frames - 1)
        assert (image.size, colour_name(np.array(image.convert("RGB")))) == ((320, 180), "blue")
    assert not is_stamped(Path(name))


def test_a_named_ffmpeg_is_found_as_matplotlib_finds_it():
    animation = animated()
    with pytest.raises(ValueError, match="unknown file extension"):
        animation.save("a.mp4", writer="ffmpeg")
    with matplotlib.rc_context({"animation.ffmpeg_path": imageio_ffmpeg.get_ffmpeg_exe()}):
        animation.save("a.mp4", writer="ffmpeg", dpi=150)
    assert decode("a.mp4").shape == (FRAMES, 210, 374, 3) and not is_stamped(Path("a.mp4"))
    animation.save("b.mp4")
    assert Path("b.mp4").read_bytes() == saved("c.mp4").read_bytes()


@pytest.mark.parametrize("options", [{}, {"bitrate": 100}])
def test_the_users_settings_neither_matter_nor_change(options):
    theirs = {"animation.writer": "pillow", "animation.codec": "mpeg4", "animation.ffmpeg_args": ["-an"]}
    with matplotlib.rc_context(theirs | {"savefig.dpi": 30, "savefig.facecolor": "red"}):
        before = dict(matplotlib.rcParams.copy())
        path = saved("a.mp4", **options)
        assert dict(matplotlib.rcParams.copy()) == before
    assert path.read_bytes() == saved("b.mp4", **options).read_bytes()


def test_an_unused_animation_goes_without_a_warning(monkeypatch):
    complaints = []
    monkeypatch.setattr(sys, "unraisablehook", complaints.append)
    animated()
    gc.collect()
    assert complaints == []


def test_html5_video_is_the_mp4_if_it_fits():
    animation = animated()
    with pytest.warns(UserWarning, match="embed_limit"):
        assert animation.to_html5_video(embed_limit=0.001) == "Video too large to embed."
    tag = animation.to_html5_video()
    assert tag.startswith('<video width="320" height="180" controls')
    assert np.array_equal(video_in(tag), decode(saved("a.mp4")))


def test_jshtml_holds_each_new_frame_once():
    animation = animated()
    page = animation.to_jshtml(fps=8, default_mode="once")
    count, pictures = pictures_in(page)
    drawn = {frame: pixels[..., :3].copy() for frame, pixels, _ in animation.changes()}
    assert (count, list(pictures)) == (FRAMES, list(drawn)) and len(drawn) < FRAMES
    assert all(difference(picture(pictures[frame]), drawn[frame]) < 0.1 for frame in drawn)
    assert "slider_id, 125," in page and re.findall(r'value="(\w+)"[^>]*checked>', page) == ["once"]


def test_jshtml_over_the_limit_keeps_the_end_of_every_step():
    animation = animated(fps=20)
    _, whole = pictures_in(animation.to_jshtml())
    half = sum(len(content.getvalue()) for content in whole.values()) / 2 / 2**20
    with (
        matplotlib.rc_context({"animation.embed_limit": half}),
        pytest.warns(UserWarning, match="one frame in"),
    ):
        count, pictures = pictures_in(animation.to_jshtml())
    ends = [picture(pictures[max(frame for frame in pictures if frame < end)]) for end in (30, 60, 130)]
    assert (count, list(map(grey, ends))) == (130, [80, 160, 240]) and len(pictures) < len(whole) / 2
    with matplotlib.rc_context({"animation.embed_limit": 0.001}), pytest.warns(UserWarning, match="Not even"):
        assert animation.to_jshtml() == "Animation too large to embed."


@pytest.mark.thorough
def test_the_default_clip_fits_in_the_player_to_its_last_frame():
    clip = splitviz.clip("1d")
    count, pictures = pictures_in(clip.animation().to_jshtml())
    assert count == clip.film.timeline.frame_count(30)
    assert difference(picture(pictures[max(pictures)]), picture(clip.save("a.png", size="960x540"))) < 0.2


@pytest.mark.parametrize(("form", "content"), [("html5", "data:video/mp4"), ("jshtml", "data:image/png")])
def test_a_notebook_shows_the_form_that_rcparams_name(form, content):
    animation = animated()
    assert animation._repr_html_() is None
    with matplotlib.rc_context({"animation.html": form}):
        assert content in animation._repr_html_()
