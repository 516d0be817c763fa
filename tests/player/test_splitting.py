"""A film in numbered frames that is rendered in parts, or resumed."""

import json
import math
import shutil
from fractions import Fraction

from harness import PlayerTest, difference, read_picture
from test_film import GREEN, SLIDE
from test_model import GLOW, QUAD, RED, YELLOW, image

SMALL = ("--size", "32x18", "--quality", "low")


class Parts(PlayerTest):
    def frames(self, folder):
        return {int(path.stem): path.read_bytes() for path in self.folder.glob(f"{folder}/*")}

    def test_the_parts_make_up_the_whole_at_any_rate(self):
        scene = self.scene(GREEN, scripts=[self.script(SLIDE)])
        # 0.7 + 0.1 falls short of 0.8, which at 3.125 frames a second lies between two frames.
        for fps, first, step, count, more in [
                ("23.976", "20.5", "0.125", 4, ()), ("3.125", "0.6", "0.1", 4, ()),
                ("29.97", "16.5", "0.1", 3, ("--shutter", 360, "--samples", 2))]:
            with self.subTest(fps):
                starts = [Fraction(first) + i * Fraction(step) for i in range(count + 1)]
                edges = [math.floor(start * Fraction(fps) + Fraction(1, 2)) for start in starts]
                self.script(f"""function on.update()
                                  local t = math.abs(player.time() - {first} + 0.2)
                                  scene.box.position = {{4 * t, 2, 0}}
                                  scene.box.emission = {{t, 0, 0}}
                                end""")
                common = (scene, *SMALL, "--fps", fps, *more, "--output")
                self.play(*common, f"{fps}/%d.png", "--start", edges[0] / float(fps), "--frames",
                          edges[-1] - edges[0])
                parts = {}
                for i in range(count):
                    self.play(*common, f"{fps}-{i}/%d.png", "--start", float(starts[i]),
                              "--seconds", step)
                    part = self.frames(f"{fps}-{i}")
                    self.assertEqual(sorted(part), list(range(edges[i], edges[i + 1])))
                    parts.update(part)
                self.assertTrue(parts == self.frames(fps))
                self.assertEqual(len(set(parts.values())), len(parts))

    def test_a_frame_shows_its_own_time_whatever_the_start(self):
        scene = self.scene(GREEN, scripts=[self.script(SLIDE)])
        self.play(scene, *SMALL, "--fps", 4, "--start", 0.6, "--output", "%d.png")
        self.play(scene, *SMALL, "--start", 0.5, "--output", "still.png")
        self.assertEqual(difference(read_picture(self.folder / "2.png"),
                                    read_picture(self.folder / "still.png")), 0)

    def test_no_part_goes_past_where_a_script_ends_the_film(self):
        scene = self.scene(scripts=[self.script(
            "function on.update() if player.time() > 0.6 then player.quit() end end")])
        common = (scene, *SMALL, "--fps", 4, "--output")
        self.play(*common, "whole/%d.png", "--seconds", 9)
        for start in (0.75, 1):
            self.play(*common, "parts/%d.png", "--start", start, "--seconds", 0.25)
        self.assertTrue(self.frames("parts") == {3: self.frames("whole")[3]})


class Resuming(PlayerTest):
    def setUp(self):
        super().setUp()
        self.files = {
            "main.lua": "require 'helper'\nfunction on.update() if player.time() > 0.3 then "
                        "scene.a.texture, scene.a.shader = 'late.png', 'late.glsl' end end",
            "helper.lua": "", "quad.obj": QUAD, "quad.mtl": "newmtl paint", "late.png": image(RED),
            "late.glsl": '#include "glow.glsl"', "glow.glsl": GLOW % "vec3(1)",
            "scene.json": json.dumps({"version": 1, "scripts": ["main.lua"], "objects": {
                "a": {"type": "model", "file": "quad.obj"}}})}
        for name, content in self.files.items():
            self.write(f"mine/{name}", content)

    def command(self, *arguments, scene="mine", kind="png"):
        return (scene, *SMALL, "--fps", 4, "--seconds", 1, "--output", f"out/%d.{kind}", *arguments)

    def drawn(self, *arguments, **keys):
        """The numbers of the frames that a resumed run writes."""
        def stamps():
            return {(int(path.stem), path.stat().st_ino, path.stat().st_mtime_ns)
                    for path in self.folder.glob("out/*")}

        before = stamps()
        self.play(*self.command("--resume", *arguments, **keys))
        return sorted(number for number, *_ in stamps() - before)

    def test_a_changed_file_costs_the_frames_that_come_after_its_reading(self):
        self.play(*self.command())
        self.assertEqual(self.drawn(), [])
        for name, content in self.files.items():
            with self.subTest(name):
                self.write(f"mine/{name}", image(YELLOW) if "png" in name else content + "\n\n")
                self.assertEqual(self.drawn(), [2, 3] if "late" in name or "glow" in name
                                 else [0, 1, 2, 3])

    def test_so_does_an_option_that_changes_the_picture(self):
        self.write("run.json", '{"version": 1, "aspect": 1, "events": [], "ticks": 99}')
        given = ["--seconds", 0.2]
        self.drawn(*given)
        for option in ("--seed 2", "--set camera.fov=20", "--set camera.fov=21", "--fps 5",
                       "--samples 2", "--shutter 90", "--script mine/helper.lua",
                       "--replay run.json", "--quality medium"):
            given += option.split()
            self.assertEqual(self.drawn(*given), [0], option)
        self.write("run.json", '{"version": 1, "aspect": 2, "events": [], "ticks": 99}')
        self.assertEqual(self.drawn(*given), [0])

    def test_and_so_does_another_player(self):
        data = self.copy_player()
        self.drawn("--seconds", 0.2)
        for path in (self.player, data / "shaders/lib/math.glsl"):
            with path.open("ab") as file:
                file.write(b"\n")
            self.assertEqual(self.drawn("--seconds", 0.2), [0])

    def test_but_not_a_save_a_move_or_another_split(self):
        for player in [self.start(*self.command("--resume", "--start", i / 4, "--seconds", 0.25,
                                                kind="hdr"), probe=False) for i in range(4)]:
            self.assertEqual(player.wait_exit(), 0)
        self.write("mine/helper.lua", "")
        shutil.move(self.folder / "mine", self.folder / "moved")
        self.assertEqual(self.drawn("--threads", 1, scene=self.folder / "moved", kind="hdr"), [])
        self.assertEqual(self.drawn("--seed", 5, scene="moved", kind="hdr"), [0, 1, 2, 3])

    def test_a_file_first_named_while_the_shutter_is_open(self):
        blur = ("--shutter", 360, "--samples", 8)
        self.drawn(*blur)
        self.write("mine/late.png", image(YELLOW))
        self.assertEqual(self.drawn(*blur), [2, 3])

    def test_a_file_that_a_trusted_script_reads_itself(self):
        self.write("mine/helper.lua", "scene.camera.fov = io.open('fov'):read('n')")
        for fov, drawn in (("20", [0]), ("20", []), ("30", [0])):
            self.write("fov", fov)
            self.assertEqual(self.drawn("--trust", "--seconds", 0.2), drawn)
