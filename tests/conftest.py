"""What `make test` adds to pytest: the cmocka programs as tests, --only, the choice of tests for a
player that is built for another system, and no skipping."""

import os
import re
import subprocess
from pathlib import Path

import pytest

import wine

LONGEST_PROGRAM = 900  # Seconds; only so that a deadlock ends.
SYSTEM = os.environ.get("EELGRASS_SYSTEM", "native")
RUNNERS = {"windows": ["wine"], "aarch64": ["qemu-aarch64"]}
# The files that each other system runs. The rest would try the same shaders on the same driver.
ELSEWHERE = {
    "windows": r"unit/|player/test_(captions|command_line|desktop|exports|frozen|images|"
               r"keeping|limits|lua|modules|panel|publishing|reach|reload|repeating|replay|"
               r"same_run|sandbox|saved_files|scene_file|watching|window|windows)\.py",
    # qemu would take minutes to start the driver for the first three, and to run the last two.
    "aarch64": r"unit/test_(?!shortcuts|steady_writes|ids|edit_runs|dispersion)|"
               r"player/test_same_run"}


def pytest_addoption(parser):
    parser.addoption("--only", default="", help="a regular expression to find in tests' names")
    parser.addoption("--programs", default="build/tests/unit",
                     help="the folder of the programs that are built from tests/unit")


def pytest_sessionstart(session):
    worker = getattr(session.config, "workerinput", None)
    if SYSTEM == "windows" and worker:
        prefix = Path(os.environ["EELGRASS_WINE"], worker["workerid"])
        session.config.add_cleanup(wine.start(prefix))


class Program(pytest.Item):
    def runtest(self):
        program = Path(self.config.getoption("programs")) / self.name
        done = subprocess.run(
            [*RUNNERS.get(SYSTEM, []), program.with_suffix(".exe" * (SYSTEM == "windows"))],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, errors="replace", timeout=LONGEST_PROGRAM, check=False)
        results = set(re.findall(r"^\[ +(OK|SKIPPED) +\]", done.stdout, re.M))
        if os.geteuid() != 0:
            results.discard("SKIPPED")  # Some cases need a file that only root can make.
        if done.returncode != 0 or results != {"OK"}:
            pytest.fail(f"{done.stdout}Its exit status was {done.returncode}.", pytrace=False)

    def reportinfo(self):
        return self.path, 0, self.name


class ProgramSource(pytest.File):
    def collect(self):
        yield Program.from_parent(self, name=self.path.stem)


def pytest_collect_file(file_path, parent):
    if file_path.match("unit/test_*.c"):
        return ProgramSource.from_parent(parent, path=file_path)
    return None


def is_for_this_system(item):
    only_on = item.get_closest_marker("only_on")
    return ((not only_on or SYSTEM in only_on.args)
            and re.match(ELSEWHERE.get(SYSTEM, ""), item.nodeid)
            and not (SYSTEM == "windows" and item.get_closest_marker("posix_only")))


def pytest_collection_modifyitems(config, items):
    """A test goes by the name that pytest prints, and also by `test_film.Videos.test_name`."""
    only = re.compile(config.getoption("only"))
    items[:] = filter(is_for_this_system, items)
    items[:] = [item for item in items if only.search(item.nodeid) or
                only.search(".".join([item.path.stem, *item.nodeid.split("::")[1:]]))]


def fail_if_skipped(report):
    if report.skipped:
        report.outcome = "failed"
        report.longrepr = f"Skipped, which counts as failed: {report.longrepr}"
        vars(report).pop("wasxfail", None)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    fail_if_skipped((yield).get_result())


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_make_collect_report():
    fail_if_skipped((yield).get_result())
