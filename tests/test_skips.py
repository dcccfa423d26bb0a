"""A skip fails the run in CI, and stays a skip for everyone else."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SKIPPING_TESTS = """
@pytest.mark.skipif(True, reason="no screen")
def test_marked(): pass

def test_called(): pytest.skip("no font")

@pytest.fixture(scope="module")
def toolkit(): pytest.importorskip("absent_toolkit")

def test_with_fixture(toolkit): pass
"""
SKIPPING_MODULE = 'pytest.skip("no browser", allow_module_level=True)'
IMPORTING_MODULE = 'pytest.importorskip("absent_library")'
TESTS_THAT_RUN = """
def test_passing(): pass

@pytest.mark.xfail
def test_known_fault(): assert False
"""

alone_and_in_workers = pytest.mark.parametrize("workers", [0, 2])


def run_suite(workers, in_ci, **modules):
    """Run these modules under this suite's conftest. Returns the exit status and the lines printed."""
    shutil.copy(Path(__file__).with_name("conftest.py"), "conftest.py")
    for name, source in {"test_running": TESTS_THAT_RUN, **modules}.items():
        Path(f"{name}.py").write_text(f"import pytest\n{source}\n")
    environment = {name: value for name, value in os.environ.items() if name != "SPLITVIZ_FAIL_ON_SKIP"}
    if in_ci:
        environment["SPLITVIZ_FAIL_ON_SKIP"] = "1"
    command = [sys.executable, "-m", "pytest", "-q", "--color=no", "-n", str(workers)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    return done.returncode, done.stdout.splitlines()


def is_named(test, reason, lines):
    return any(line.startswith(f"{test} may not skip") and reason in line for line in lines)


@alone_and_in_workers
def test_in_ci_a_skipped_test_fails_with_its_name_and_reason(workers):
    status, lines = run_suite(workers, in_ci=True, test_some=SKIPPING_TESTS)
    assert status == pytest.ExitCode.TESTS_FAILED
    assert is_named("test_some.py::test_marked", "no screen", lines)
    assert is_named("test_some.py::test_called", "no font", lines)
    assert is_named("test_some.py::test_with_fixture", "absent_toolkit", lines)
    assert lines[-1].startswith("1 failed, 1 passed, 1 xfailed, 2 errors")


@alone_and_in_workers
def test_in_ci_a_skipped_module_fails_with_its_name_and_reason(workers):
    status, lines = run_suite(workers, in_ci=True, test_page=SKIPPING_MODULE, test_table=IMPORTING_MODULE)
    assert status in (pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.INTERRUPTED)
    assert is_named("test_page.py", "no browser", lines)
    assert is_named("test_table.py", "absent_library", lines)


def test_outside_ci_skips_stay_skips():
    status, lines = run_suite(2, in_ci=False, test_some=SKIPPING_TESTS, test_page=SKIPPING_MODULE)
    assert status == pytest.ExitCode.OK
    assert lines[-1].startswith("1 passed, 4 skipped, 1 xfailed")
