"""The checksum in each format: the file stays valid, and any change shows."""

import hashlib
import struct
import tracemalloc
import zlib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from export_support import KINDS, ffmpeg, frame_times, write
from PIL import Image, ImageSequence

from splitviz.export.stamp import BLANK, is_untouched, seal

LABEL = b"splitviz-sha256:"


def decoded_frames(path):
    listing = ffmpeg(path, "-xerror", "-map", "0:v", "-fps_mode", "passthrough", "-f", "framecrc")
    return sum(not line.startswith("#") for line in listing.splitlines())


def test_an_mp4_is_whole_boxes_with_its_index_first():
    path, boxes = write("mp4"), []
    rest = path.read_bytes()
    while rest:
        length, name = struct.unpack_from(">I4s", rest)
        assert 8 <= length <= len(rest)
        boxes.append(name)
        last, rest = rest[8:length], rest[length:]
    assert boxes.index(b"moov") < boxes.index(b"mdat")
    assert boxes[-1] == b"free" and last.startswith(LABEL)
    assert decoded_frames(path) == 13


def gif_blocks(content):
    """Each block's kind, up to the trailer, which must be the last byte."""
    kinds, at = [], 13 + 3 * 2 ** (content[10] % 8 + 1)
    while content[at:] != b";":
        if content[at] == 0x21:
            kinds.append({0xF9: "delay", 0xFE: "comment", 0xFF: "loop"}[content[at + 1]])
            at += 2
        else:
            assert content[at] == 0x2C and content[at + 9] < 0x80  # a picture, with no colours of its own
            kinds.append("picture")
            at += 11
        while content[at]:
            at += 1 + content[at]
        at += 1
    return kinds


@pytest.mark.parametrize(("loop", "opening"), [(True, ["loop", "comment"]), (False, ["comment"])])
def test_a_gif_gains_a_comment_and_no_frame(loop, opening):
    path = write("gif", loop=loop)
    with Image.open(path) as image:
        assert image.info["comment"].startswith(LABEL)
        count = len([frame.convert("RGB") for frame in ImageSequence.Iterator(image)])
    assert gif_blocks(path.read_bytes()) == opening + ["delay", "picture"] * count
    assert decoded_frames(path) == len(frame_times(path)) == count


def test_a_png_is_whole_chunks_with_true_crcs():
    path, chunks = write("png"), []
    rest = path.read_bytes()[8:]
    while rest:
        end = 8 + int.from_bytes(rest[:4])
        assert rest[end : end + 4] == zlib.crc32(rest[4:end]).to_bytes(4)
        chunks.append(rest[4:8])
        rest = rest[end + 4 :]
    assert chunks[-2:] == [b"tEXt", b"IEND"]
    with Image.open(path) as image:
        image.verify()
    with Image.open(path) as image:
        assert image.text["Comment"].startswith(LABEL.decode())


def test_an_svg_is_well_formed():
    [*_, (_, comment)] = ElementTree.iterparse(write("svg"), ["comment"])
    assert comment.text.strip().startswith(LABEL.decode())


@pytest.mark.parametrize("kind", KINDS)
def test_any_change_counts_as_an_edit(kind):
    path = write(kind)
    original = path.read_bytes()
    assert is_untouched(path)
    size, stamp = len(original), original.rindex(LABEL)
    changed = [original + b"\n", original + b"\0" * 300, original * 2, original[:-1], original[: size // 2]]
    for at in {*range(8), *range(0, size, size // 40), *range(stamp - 20, min(stamp + 100, size)), size - 1}:
        changed.append(original[:at] + bytes([original[at] ^ 1]) + original[at + 1 :])
    for content in changed:
        path.write_bytes(content)
        assert not is_untouched(path)


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        ("pptx", b"PK\x05\x06" + bytes(16) + b"\x50\x00", b""),
        ("pdf", b"%PDF-1.4\ntrailer\n<< >>\n% ", b"\nstartxref\n9\n%%EOF\n"),
        ("html", b"<!doctype html>" + b" " * 2_500_000 + b"</html>\n<!-- ", b" -->\n"),
        ("vtt", b"WEBVTT\n\nNOTE ", b"\n"),
    ],
    ids=["pptx", "pdf", "html", "vtt"],
)
def test_a_file_stamped_by_the_first_release_is_still_ours(kind, before, after):
    digest = hashlib.sha256(before + LABEL + after).hexdigest().encode()
    Path(f"a.{kind}").write_bytes(old := before + LABEL + digest + after)
    assert write(kind).read_bytes() != old


@pytest.mark.parametrize("stamp_at", ["start", "end"])
def test_a_large_file_is_never_held_in_memory(stamp_at):
    path, body = Path("large"), bytes(20_000_000)
    path.write_bytes(b"GIF89a" + BLANK.encode() + body if stamp_at == "start" else body + BLANK.encode())
    tracemalloc.start()
    try:
        seal(path)
        assert is_untouched(path)
        assert tracemalloc.get_traced_memory()[1] < 4_000_000
    finally:
        tracemalloc.stop()
