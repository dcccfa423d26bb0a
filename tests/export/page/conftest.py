import shutil
from pathlib import Path

import pytest
from page_support import CHAPTERS, write_lecture, written
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    # Each new context would load the address bar's own pages, which takes longer than most tests.
    quiet.append("--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@pytest.fixture
def visit(browser):
    """Open a file offline, or a test's own server. Afterwards, check that nothing was raised or asked for."""
    contexts, faults = [], []

    def visit(place, fragment="", size=(800, 540), touch=False, before="", wait_until="load"):
        is_served = str(place).startswith("http:")
        address = place if is_served else Path(place).absolute().as_uri()
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(offline=not is_served, viewport=viewport, has_touch=touch))
        page, own = contexts[-1].new_page(), ("file:", "blob:", "data:", address)
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent))
        if not is_served:  # a test may drop the line
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.add_init_script(before)
        page.goto(address + fragment, wait_until=wait_until)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def swatches(tmp_path_factory):
    return written(path=tmp_path_factory.mktemp("page") / "swatches.html")


@pytest.fixture(scope="session")
def lecture(tmp_path_factory):
    return write_lecture(tmp_path_factory.mktemp("page") / "lecture.html", CHAPTERS)
