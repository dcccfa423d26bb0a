import gc
import os

import pytest

from splitviz.cli.main import main

pytest.register_assert_rewrite("checks", "claims")
gc.set_threshold(50_000)  # the default spends much of the suite's time on objects that are still in use
# Before numpy is imported. Each core has a worker of its own, so more threads would only spin.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every subprocess compiles the package anew


def pytest_collection_finish():
    gc.freeze()  # the libraries and the tests themselves stay to the end


def fail_if_skipped(report):
    """CI installs all that the tests need, so a skip there is a test that has silently stopped running."""
    is_expected_failure = hasattr(report, "wasxfail")  # pytest files these as skipped too
    if os.environ.get("SPLITVIZ_FAIL_ON_SKIP") == "1" and report.skipped and not is_expected_failure:
        _file, _line, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"{report.nodeid} may not skip under SPLITVIZ_FAIL_ON_SKIP=1. {reason}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """Tests share their speech, and leave the user's cache alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPLITVIZ_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def run(capsys):
    """Run the command line in this process. Returns the exit status, standard output and standard error."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run
