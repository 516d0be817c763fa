"""A scene's `period`, --fade and --loop, and the memory of long exports."""

import os
import subprocess
from typing import Any

import numpy as np

from exported import read_exr
from harness import ROOT, TINY, PlayerTest, difference, environment, read_picture
from test_film import GREEN, SLIDE, decode

CLEAR = {"type": "sky", "clouds": 0}
LAND = {"land": {"type": "terrain"}, "wind": {"type": "wind", "speed": 7}}
MOVING: dict[str, dict[str, Any]] = {
    "clouds and mist": {"sky": {"cloud_speed": 90, "mist": 0.1},
                        "camera": {"position": [0, 2, 0], "target": [5, 5, 0]}},
    "plants": {**LAND, "sky": CLEAR, "camera": {"position": [0, 3, 6], "target": [0, 1, 0]},
               "grass": {"type": "grass", "ground": "land", "sway": "wind", "density": 40},
               "wood": {"type": "trees", "ground": "land", "sway": "wind"}},
    "particles": {**LAND, "sky": CLEAR, "camera": {"position": [0, 3, 6], "target": [0, 1, 0]},
                  "rain": {"type": "particles", "preset": "rain"},
                  "puffs": {"type": "particles", "position": [-2, 2, 0], "rate": 17.3,
                            "size": [0.3, 0.3], "drag": 0.2, "gravity": 0, "life": [1, 4]}},
    "specks and a clip": {"sky": CLEAR, "camera": {"position": [0, -2, 4], "target": [0, -2, 0]},
                          "sea": {"type": "water", "waves": [], "specks": 20, "current": [0.5, 0]},
                          "deer": {"type": "model", "file": str(ROOT / "assets/deer/deer.glb"),
                                   "position": [0, -3, 0], "animation": "walk"}}}


class Period(PlayerTest):
    def test_what_runs_by_the_clock_repeats_from_the_first_frame(self) -> None:
        for name, objects in MOVING.items():
            with self.subTest(name):
                self.play(self.scene(objects, period=2.5, time=0.7), *TINY, "--trust", "--fps", 2.8,
                          "--frames", 10, "--output", "%d.png")
                frames = [read_picture(self.folder / f"{i}.png") for i in range(10)]
                self.assertGreater(difference(frames[0], frames[2]), 0.1)
                for first, again in zip(frames, frames[7:]):
                    self.assertLess(difference(first, again), 0.01)

    def test_gusts_keep_their_speed_and_contrast_and_have_no_seam(self) -> None:
        script = """function on.update()
          local row = {}
          for x = 1, 144 do row[x] = scene.wind:velocity(x / 2, 0, 0) end
          show(row)
        end"""
        wind = {"wind": {"type": "wind", "speed": 6, "direction": 0}}
        speeds, endless = (np.array(self.lua(script, wind, "--seconds", 9, period=period))
                           for period in (4, 0))
        self.assert_close(speeds[:240], speeds[240:480], 1e-9)
        self.assertLess(np.abs(speeds[5:, 1:] - speeds[:-5, :-1]).max(), 0.6)
        self.assertGreater(np.abs(speeds[5:] - speeds[:-5]).max(), 1.2)
        self.assert_close(speeds.std(1) / endless.std(), 1, 0.3)


class Fade(PlayerTest):
    def setUp(self) -> None:
        super().setUp()
        self.sliding = (self.scene(GREEN, scripts=[self.script(SLIDE)]), *TINY, "--fps", 5)

    def test_the_start_is_what_would_have_followed_the_end(self) -> None:
        self.play(*self.sliding, "--frames", 8, "--output", "plain/%d.exr")
        self.play(*self.sliding, "--seconds", 1, "--fade", 0.6, "--output", "faded/%d.exr")
        plain, faded = ([read_exr(path) for path in sorted(self.folder.glob(f"{name}/*"))]
                        for name in ("plain", "faded"))
        self.assertEqual(len(faded), 5)
        for i, share in enumerate((5 / 32, 1 / 2, 27 / 32, 1, 1)):
            later = plain[min(i + 5, 7)]
            self.assert_close(faded[i]["G"], share * plain[i]["G"] + (1 - share) * later["G"], 2e-3)
            self.assert_close(faded[i]["Z"], (plain[i] if share > 0.5 else later)["Z"])

    def test_a_video_has_the_same_frames_from_the_fades_end(self) -> None:
        for name in ("%d.png", "a.mov"):
            self.play(*self.sliding, "--loop", 1.2, "--fade", 0.4, "--output", name)
        frames = decode(self.folder / "a.mov")
        self.assertEqual(len(frames), 6)
        for i, frame in enumerate(frames):
            picture = read_picture(self.folder / f"{(i + 2) % 6}.png")
            self.assertLess(difference(frame, picture), 2.5)

    def test_what_repeats_is_left_as_it_is(self) -> None:
        for folder, fade in (("a", 0), ("b", 1)):
            self.play(self.scene(MOVING["clouds and mist"]), *TINY, "--fps", 2, "--loop", 2,
                      "--fade", fade, "--output", folder + "/%d.png")
        self.assertLess(difference(*(read_picture(self.folder / f"{f}/0.png") for f in "ab")), 0.01)

    def test_what_cannot_loop_is_refused(self) -> None:
        for arguments, said in (("--loop 4 --seconds 4 --output a.gif", "cannot go with --seconds"),
                                ("--loop 4 --output a.png", "a video or numbered frames"),
                                ("--loop 4", "needs --output"),
                                ("--fade 1 --output %d.png", "needs a length"),
                                ("--fade 3 --seconds 2 --output a.gif", "at most 2")):
            self.assertIn(said, self.play(*self.sliding, *arguments.split(), status=2).stderr)
        self.write("a.gif", "earlier")
        self.script("function on.update() if player.time() > 1 then player.quit() end end")
        done = self.play(*self.sliding, "--loop", 2, "--output", "a.gif", status=1)
        self.assertIn("make the film shorter", done.stderr)
        self.assertEqual([path.read_text() for path in self.folder.glob("a.gif*")], ["earlier"])


class Memory(PlayerTest):
    def peak(self, *arguments: object) -> int:
        """In bytes. A sanitizer is told not to hold on to what is freed."""
        options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
        with subprocess.Popen([str(each) for each in (self.player, *arguments)], cwd=self.folder,
                              env=environment(ASAN_OPTIONS=options)) as process:
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        return usage.ru_maxrss * 1024

    def test_it_grows_by_no_more_than_the_file(self) -> None:
        scene = self.scene({"sky": CLEAR, "wind": {"type": "wind"},
                            "fish": {"type": "flock", "count": 500, "center": [0, 900, 0]}})
        for name, frames, arguments in (
                ("a.glb", 900, ()),
                ("a.png", 256, ("--bake", "wind.gusts", "--size", "128x128",
                                "--sheet", 4, "--period", 4)),
                ("%d.exr", 40, (*TINY, "--size", "192x108", "--fade", "FADE"))):
            with self.subTest(name):
                _, short, long = (  # The first run fills the driver's cache of shaders.
                    self.peak(scene, "--output", name, "--frames", count,
                              *(count / 60 if each == "FADE" else each for each in arguments))
                    for count in (4, 4, frames))
                size = 0 if "%" in name else (self.folder / name).stat().st_size
                self.assertLess(long - short, 1.25 * size + 6e6)
