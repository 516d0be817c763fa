"""Runs cmocka programs and tests/player/test_*.py side by side, and adds up the results.

Usage: run_tests.py [--jobs N] [--only TEXT] PROGRAM...
"""

import argparse
import concurrent.futures
import os
import re
import subprocess
import sys
import time
import unittest
from pathlib import Path

PLAYER_TESTS = Path(__file__).resolve().parents[1] / "player"
LONGEST_PROGRAM = 300  # Seconds; only so that a deadlock ends.


def player_tests(suite=None):
    if suite is None:
        suite = unittest.TestLoader().discover(str(PLAYER_TESTS))
    for item in suite:
        yield from player_tests(item) if isinstance(item, unittest.TestSuite) else [item]


# Each of these two returns how many tests passed, how many failed, and why.

def run_program(path):
    try:
        done = subprocess.run([path], stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              errors="replace", timeout=LONGEST_PROGRAM, check=False)
    except subprocess.TimeoutExpired:
        return 0, 1, "It never ended."
    passed = len(re.findall(r"^\[ +OK \]", done.stdout, re.M))
    if done.returncode == 0 and passed > 0:
        return passed, 0, ""
    return passed, max(done.stdout.count("[ RUN ") - passed, 1), done.stdout


def run_player_test(name):
    result = unittest.TestResult()
    unittest.TestSuite(test for test in player_tests() if test.id() == name).run(result)
    problems = [f"{test}\n{text}" for test, text in result.errors + result.failures]
    problems += [f"Skipped, which counts as failed: {reason}" for _, reason in result.skipped]
    passed = result.testsRun == 1 and result.wasSuccessful() and not problems
    return int(passed), int(not passed), "\n".join(problems)


def timed(function, name):
    start = time.monotonic()
    return (*function(name), time.monotonic() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=min(len(os.sched_getaffinity(0)), 8))
    parser.add_argument("--only", default="", help="a regular expression to find in tests' names")
    parser.add_argument("programs", nargs="*")
    options = parser.parse_args()

    work = [(run_program, path) for path in options.programs]
    work += [(run_player_test, test.id()) for test in player_tests()]
    passed = failed = 0
    failures = []
    with concurrent.futures.ProcessPoolExecutor(options.jobs) as pool:
        names = {pool.submit(timed, function, name): name for function, name in work
                 if re.search(options.only, name)}
        for future in concurrent.futures.as_completed(names):
            good, bad, why, seconds = future.result()
            print(f"{'FAIL' if bad else 'ok':4} {seconds:5.1f} s  {names[future]}", flush=True)
            passed, failed = passed + good, failed + bad
            if bad:
                failures.append(f"\n==== {names[future]}\n{why}")
    print(*failures, f"{passed} passed, {failed} failed", sep="\n")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
