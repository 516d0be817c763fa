"""The check for circles among the files of src/ finds each kind, and nothing else."""

import subprocess
import sys

from harness import ROOT, PlayerTest

CHAIN = {"a.h": "void a(void);", "a.c": '#include "a.h"\n#include "b.h"\nvoid a(void) { b(); }',
         "b.h": "void b(void);", "b_posix.c": '#include "b.h"\nvoid c(void); void b(void) { c(); }',
         "c.c": "void c(void) {}"}


class Circles(PlayerTest):
    def check(self, changes):
        for name, code in {**CHAIN, **changes}.items():
            self.write(f"src/{name}", code + "\n")
        for path in self.folder.glob("src/*.c"):
            subprocess.run(["cc", "-c", path, "-o", f"{path}.o"], check=True)
        done = subprocess.run(
            [sys.executable, "-B", ROOT / "tests/tools/lint_circles.py", "src", "src"],
            cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stderr), (int(bool(done.stdout)), ""))
        return done.stdout

    def test_a_chain_passes(self):
        self.assertEqual(self.check({}), "")

    def test_a_circle_of_includes(self):
        self.assertIn("b uses a (a.h)", self.check({"b.h": '#include "a.h"\nvoid b(void);'}))

    def test_a_circle_that_only_calls_close(self):
        found = self.check({"c.c": "void a(void); void c(void) { a(); }"})
        for step in ("a uses b", "b uses c (c)", "c uses a (a)"):
            self.assertIn(step, found)
