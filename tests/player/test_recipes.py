"""Each recipe of docs/exports.md, run as it is written but for its size and its rate."""

import json
import shlex

from exported import gltf_errors, read_exr, read_map, run
from harness import ROOT, TINY, PlayerTest
from test_docs import code
from test_film import decode

RECIPES = [shlex.split(line) for block in code("docs/exports.md", "sh")
           for line in block.splitlines()]


class Recipes(PlayerTest):
    def test_each_makes_what_it_says(self) -> None:
        run("ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=9", self.folder / "music.wav")
        self.assertGreaterEqual(len(RECIPES), 15)
        for program, *arguments in RECIPES:
            with self.subTest(arguments):
                self.assertEqual(program, "eelgrass")
                before = set(self.folder.rglob("*.*"))
                self.assertEqual(self.play(*arguments, *TINY, "--fps", 0.25).stderr, "")
                made = sorted(set(self.folder.rglob("*.*")) - before)
                notes = [json.loads(path.read_text()) for path in made if path.suffix == ".json"]
                first = next(path for path in made if path.suffix != ".json")
                if "--bake" in arguments:
                    self.assertEqual(notes[0]["loops"], "sky.panorama" not in arguments)
                    self.assertGreater(read_map(first, notes[0]).std(), 0)
                elif first.suffix == ".glb":
                    self.assertEqual(gltf_errors(first), [])
                elif first.suffix == ".exr":
                    self.assertGreater(read_exr(first)["Z"].std(), 0)
                else:
                    self.assertGreater(decode(first).std(), 5)

    def test_every_shipped_scene_takes_their_period(self) -> None:
        for path in sorted(ROOT.glob("scenes/**/*.json")):
            if path.parent.name in ("scenes", "examples") and path.stem != "scene.schema":
                done = self.play(path, "--no-render", "--period", 12, "--start", 0.1)
                self.assertEqual(done.stderr, "")
