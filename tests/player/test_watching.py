"""Which saves the player notices, and that a broken one changes nothing."""

import json
import os

from harness import PlayerTest, difference, read_picture, wait_for


def with_fov(fov):
    return json.dumps({"version": 1, "objects": {"camera": {"fov": fov}}})


class Saving(PlayerTest):
    def setUp(self):
        super().setUp()
        self.path = self.write("scene.json", with_fov(10))
        self.running = self.watch("scene.json")

    def expect(self, fov):
        self.running.until(f"scene.camera.fov == {fov}")

    def test_in_place_again_and_again_at_the_same_size(self):
        for fov in range(11, 30):
            self.path.write_text(with_fov(fov))
            self.expect(fov)

    def test_by_rename(self):
        self.path.rename(self.folder / "scene.json~")
        self.write("scene.json", with_fov(11))
        self.expect(11)

    def test_by_delete_and_create(self):
        self.path.unlink()
        self.running.wait_error("scene.json")
        self.expect(10)
        self.path.write_text(with_fov(11))
        self.expect(11)

    def test_through_a_symbolic_link(self):
        first, second = self.write("a/real.json", with_fov(11)), self.write("b.json", with_fov(13))
        self.path.unlink()
        self.path.symlink_to(first)
        self.expect(11)
        self.write("a/real.json", with_fov(12))
        self.expect(12)
        self.path.unlink()
        self.path.symlink_to(second)
        self.expect(13)

    def test_with_the_same_or_an_older_time(self):
        for fov, time in ((11, self.path.stat().st_mtime_ns), (12, 0)):
            with self.path.open("r+") as file:
                file.write(with_fov(fov))
            os.utime(self.path, ns=(time, time))
            self.expect(fov)

    def test_in_several_writes(self):
        with self.path.open("wb", buffering=0) as file:
            file.write(with_fov(11)[:20].encode())
            self.running.wait_error("scene.json:1:")
            self.expect(10)
            file.write(with_fov(11)[20:].encode())
        self.expect(11)

    def test_only_a_save_reloads_and_only_once(self):
        self.write("unrelated.lua", "")
        self.write("scene.json", with_fov(11))
        self.expect(11)
        self.running.ticks(20)
        self.assertEqual(self.running.out.count("loaded"), 2)


class Dependencies(PlayerTest):
    def test_the_base_its_script_and_a_module(self):
        self.write("lib/size.lua", "return 1")
        self.write("lib/main.lua", "state.size = require 'size'")
        self.scene(name="lib/base.json", scripts=["main.lua"])
        player = self.watch(self.scene(extends="lib/base.json"))
        self.write("lib/size.lua", "return 2")
        player.until("state.size == 2")
        self.write("lib/main.lua", "state.size = 10 * require 'size'")
        player.until("state.size == 20")
        self.scene({"camera": {"fov": 9}}, "lib/base.json")
        player.until("scene.camera.fov == 9")
        self.write("lib/main.lua", "error('no longer part of the scene')")
        player.ticks(20)
        self.assertEqual(player.out.count("loaded"), 4)

    def test_a_module_that_a_callback_requires(self):
        self.write("late.lua", "return 1")
        self.write("main.lua", "function on.update(dt) state.n = dt > 0 and require 'late' end")
        player = self.watch(self.scene(scripts=["main.lua"]))
        for n in (1, 2, 3):
            player.until(f"state.n == {n}")
            self.write("late.lua", f"return {n + 1}")

    def test_files_that_are_named_before_they_exist(self):
        player = self.watch(self.scene(extends="new/base.json"), loads=False)
        player.wait_error("base.json")
        self.scene(name="new/base.json", scripts=["main.lua"])
        player.wait_error("main.lua")
        self.write("new/main.lua", "state.word = require 'word'")
        player.wait_error("module 'word' not found")
        self.write("new/word.lua", "return 'here'")
        player.reloaded()
        self.assertEqual(player.ask("state.word"), "here")


class BrokenSaves(PlayerTest):
    def test_nothing_of_a_failed_load_takes_effect(self):
        good = "state.list = {1} function on.update() state.alive = player.time() end"
        self.write("main.lua", good)
        objects = {"fish": {"type": "flock", "count": 5}, "lawn": {"type": "grass"}}
        player = self.watch(self.scene(objects, scripts=["main.lua"]))
        harm = "state.list[1] = 2 scene.fish.count = 6 scene.lawn:trample(0, 0, 5)\n"
        for ending in ("local = ", "error('no')", "while true do end", "scene.fish.min_speed = 99",
                       "scene.weed = {type = 'kelp', ground = 'gone'}"):
            with self.subTest(ending):
                self.write("main.lua", harm + ending)
                player.wait_error("main.lua:2: error:")
                self.assertEqual(
                    player.ask("state.list[1], scene.fish.count, scene.lawn:flattened(0, 0), "
                               "scene.weed, state.alive == player.time()"), [1, 5, 0, None, True])
        self.assertEqual(player.out.count("loaded"), 1)
        self.write("main.lua", harm)
        player.until("scene.fish.count == 6")

    def test_a_failing_callback_is_reported_once_and_rests_until_a_reload(self):
        code = "function on.update() state.n = (state.n or 0) + 1 error('no') end"
        self.write("main.lua", code)
        player = self.watch(self.scene(scripts=["main.lua"]))
        for runs in (1, 2):
            player.wait_error("main.lua:1: error:")
            player.ticks(10)
            self.assertEqual(player.ask("state.n"), runs)
            self.assertEqual(sum("error:" in line for line in player.err), runs)
            self.write("main.lua", code)


class Shaders(PlayerTest):
    def test_an_edit_shows_and_a_mistake_names_the_included_file(self):
        shaders = self.copy_player() / "shaders"
        output = self.folder / "live.png"
        player = self.watch(self.scene(), "--output", output)
        wait_for(output.exists, "the first picture")
        before = read_picture(output)

        tone = shaders / "post/tone.frag"
        original = tone.read_text()
        self.write(tone, '#include "paint.glsl"\n' + original)
        player.wait_error(f"{tone}:1: error:")
        self.write(shaders / "post/paint.glsl", "\n\nfloat broken() { return nothing; }\n")
        player.wait_error(f"{shaders}/post/paint.glsl:3: error:")
        player.ticks(2)
        self.assertEqual((player.out.count("loaded"), difference(read_picture(output), before)),
                         (1, 0))

        self.write(shaders / "post/paint.glsl", "const vec4 PAINT = vec4(1, 0, 1, 1);\n")
        self.write(tone, '#include "paint.glsl"\nout vec4 painted;\n'
                         "uniform sampler2D u_light; uniform sampler2D u_bloom; "
                         "uniform vec4 u_lens;"
                         "uniform sampler2D u_volume; uniform vec2 u_grade; uniform vec3 u_tint;\n"
                         "void main() { painted = PAINT; }\n")
        wait_for(lambda: difference(read_picture(output), [255, 0, 255]) < 2, "magenta")
        self.write(shaders / "post/paint.glsl", "const vec4 PAINT = vec4(0, 1, 0, 1);\n")
        wait_for(lambda: difference(read_picture(output), [0, 255, 0]) < 2, "green")

    def test_without_watching_a_mistake_is_status_1(self):
        path = self.copy_player() / "shaders/lib/math.glsl"
        self.write(path, "\nfloat broken() { return nothing; }\n" + path.read_text())
        done = self.play(self.scene(), "--size", "16x9", "--output", "a.png", status=1)
        self.assertIn(f"{path}:2: error:", done.stderr)
        self.assertFalse((self.folder / "a.png").exists())
