"""The check of src/'s layers finds each kind of fault."""

import subprocess
import sys

from harness import ROOT, PlayerTest


class Layers(PlayerTest):
    def test_each_fault_is_found_and_nothing_else(self):
        allowed = {"base/a.h": "<stdio.h>", "gpu/gl.h": "<glad/gl.h>",
                   "platform/disk_posix.c": "<unistd.h>",
                   "script/internal.h": "<lua.h>", "objects/fish/fish.h": '"base/a.h"',
                   "gpu/device.h": "<stdio.h>", "objects/fish/mesh.h": '"gpu/device.h"',
                   "objects/fish/fish_draw.c": '"objects/fish/mesh.h"'}
        faults = {"base/up.c": '"gpu/gl.h"', "base/around.c": '"../gpu/gl.h"',
                  "io/file.c": "<unistd.h>", "io/file_posix.c": "<sys/stat.h>",
                  "platform/jobs.c": "<pthread.h>", "render/gl.c": '"gpu/gl.h"',
                  "scene/lua.c": "<lua.h>", "app/lua.c": '"script/internal.h"',
                  "objects/kelp/kelp.c": '"objects/fish/fish.h"',
                  "objects/fish/fish.c": '"objects/fish/mesh.h"', "misc/a.c": "<stdio.h>"}
        for name, header in {**allowed, **faults}.items():
            self.write(f"src/{name}", f"#include {header}\n")
        done = subprocess.run([sys.executable, ROOT / "tests/tools/lint_layers.py", "src"],
                              cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 1)
        self.assertCountEqual([line.split(":")[0] for line in done.stdout.splitlines()],
                              [f"src/{name}" for name in faults])
