"""A slow line, a file that is cut short, and a browser that cannot decode it."""

from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue
from threading import Thread

import pytest
from export_support import colour_name
from page_support import assert_on_step, assert_rests_on, hurry, on_screen, pieces, written
from playwright.sync_api import expect
from sound_support import Spoken, record, tone

LOADING, MISSING = "This step is still loading.", "This step did not arrive."
CUT_SHORT, UNPLAYABLE = "The file was cut short", "This browser cannot play the video"
READ_SO_FAR = "length => document.body?.lastElementChild?.textContent.length === length"


def middle_of_piece(path, place):
    """Of the first piece that is the same as this one."""
    encoded = b64encode(pieces(path)[place])
    return path.read_bytes().index(encoded) + len(encoded) // 2


@pytest.fixture
def line(lecture):
    """An address for the lecture, and a way to send it up to some byte. None drops the line."""
    content, ends = lecture.read_bytes(), Queue()

    class Gated(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            sent = 0
            while sent < len(content) and (end := ends.get()):
                self.wfile.write(content[sent:end])
                sent = end

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Gated) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}/", ends.put
        ends.put(None)
        server.shutdown()


def test_each_step_plays_as_it_arrives(visit, lecture, line):
    address, send_to = line
    send_to(middle_of_piece(lecture, 0))
    page = visit(address, wait_until="commit")
    expect(page.get_by_role("heading", name="Week 5")).to_be_visible()
    expect(page.get_by_role("link", name="Part 8")).to_be_visible()
    assert colour_name(on_screen(page)) == "red"
    hurry(page)
    send_to(middle_of_piece(lecture, 2))
    page.keyboard.press("PageDown")
    assert_rests_on(page, "green")
    page.keyboard.press("PageDown")
    expect(page.get_by_text(LOADING)).to_be_visible()
    send_to(lecture.stat().st_size)
    assert_rests_on(page, "blue")
    page.wait_for_load_state()
    assert page.locator("#notice p:visible, #cut-short:visible").count() == 0
    assert page.locator("script[type='video/mp4']").count() == 0  # or the video would be held twice


def test_a_line_that_drops_says_so(visit, lecture, line):
    address, send_to = line
    send_to(middle_of_piece(lecture, 2))
    by_hand = "window.setInterval = look => { window.look = look; };"
    page = visit(address, "#/part-4", wait_until="commit", before=by_hand)
    for more in (0, 100):  # a piece that is still growing is no cause for alarm
        send_to(middle_of_piece(lecture, 2) + more)
        page.wait_for_function(READ_SO_FAR, arg=len(b64encode(pieces(lecture)[2])) // 2 + more)
        page.evaluate("() => look()")
        expect(page.get_by_text(LOADING)).to_be_visible()
    send_to(None)
    page.evaluate("() => look()")
    expect(page.get_by_text("Loading has stopped.")).to_be_visible()


def test_a_file_that_is_cut_short_plays_what_it_has(visit, swatches):
    Path("a.html").write_bytes(swatches.read_bytes()[: middle_of_piece(swatches, 2)])
    page = visit("a.html", "#/green")
    expect(page.get_by_text(CUT_SHORT)).to_be_visible()
    assert_rests_on(page, "green")
    page.keyboard.press("PageDown")
    expect(page.get_by_text(MISSING)).to_be_visible()
    assert page.locator(".playing").count() == 0


@pytest.mark.parametrize("lack", ["declared", "found out", "with sound"])
def test_without_a_decoder_there_is_a_message_and_the_transcript(visit, swatches, lack):
    if lack == "with sound":
        record("takes/red.wav", tone(1))
    path = written(Spoken, recordings="takes") if lack == "with sound" else swatches
    content = path.read_bytes()
    for piece in [] if lack == "declared" else pieces(path):
        unknown = piece.replace(b"avc1", b"none").replace(b"avcC", b"none")
        content = content.replace(b64encode(piece), b64encode(unknown))
    Path("b.html").write_bytes(content)
    denial = "HTMLMediaElement.prototype.canPlayType = () => '';"
    page = visit("b.html", before=denial if lack == "declared" else "")
    expect(page.get_by_text(UNPLAYABLE)).to_be_visible()
    expect(page.get_by_text("Now blue.")).to_be_visible()
    for key in ("PageDown", "PageDown", "Space"):
        page.keyboard.press(key)
    assert_on_step(page, 1)
    assert page.locator(".playing").count() == 0
