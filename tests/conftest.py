"""What `make test` adds to pytest: the cmocka programs as tests, --only, and no skipping."""

import os
import re
import subprocess
from pathlib import Path

import pytest

LONGEST_PROGRAM = 300  # Seconds; only so that a deadlock ends.


def pytest_addoption(parser):
    parser.addoption("--only", default="", help="a regular expression to find in tests' names")
    parser.addoption("--programs", default="build/tests/unit",
                     help="the folder of the programs that are built from tests/unit")


class Program(pytest.Item):
    def runtest(self):
        done = subprocess.run(
            [Path(self.config.getoption("programs")) / self.name], stdout=subprocess.PIPE,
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


def pytest_collection_modifyitems(config, items):
    """A test goes by the name that pytest prints, and also by `test_film.Videos.test_name`."""
    only = re.compile(config.getoption("only"))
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
