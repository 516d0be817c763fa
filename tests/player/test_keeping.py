"""No output costs the user a file: an input, another output, an earlier take or a finished film."""

import json
import os
import shutil
import signal
import subprocess

from harness import STOP, TINY, PlayerTest, makes_links, posix_only, read_picture, wait_for
from test_film import probe
from test_model import GLOW, GREEN, QUAD, RED, image
from test_panel import SCENE
from test_reach import with_buffer
from test_replay import COUNTER, TAKE_OVER, TIME_BAR, Recorded

TAKE = '{"version": 1, "aspect": 1.5, "events": [[1, "key", "w", true]], "ticks": 3}'


class KeepingTest(PlayerTest):
    def contents(self):
        return {str(path.relative_to(self.folder)): path.is_file() and path.read_bytes()
                for path in self.folder.rglob("*")}

    def assert_spares_all(self, *arguments, says="reads this file"):
        before = self.contents()
        self.assertIn(says, self.play(*arguments, status=1).stderr)
        self.assertEqual(self.contents(), before)

    def later(self, code):
        """A scene that runs `code` in its tenth tick."""
        self.write("main.lua", "function on.update() if math.abs(player.time() * 60 - 10) < 0.5 "
                   f"then {code} end end")
        return self.scene({"box": {"type": "model"}}, scripts=["main.lua"])


class Inputs(KeepingTest):
    FILES = {"main.lua": "require 'helper'", "helper.lua": "", "extra.lua": "", "take.json": TAKE,
             "a.glsl": '#include "b.glsl"', "b.glsl": GLOW % "vec3(1)", "quad.obj": QUAD,
             "quad.mtl": "newmtl paint\nmap_Kd wood7.png", "wood7.png": image(RED),
             "a.gltf": with_buffer("a.bin"), "a.bin": bytes(999), "hills.gif": image(RED, "GIF")}

    def setUp(self):
        super().setUp()
        for name, content in self.FILES.items():
            self.write(name, content)
        self.scene({"a": {"type": "model", "file": "quad.obj", "shader": "a.glsl"},
                    "b": {"type": "model", "file": "a.gltf"},
                    "land": {"type": "terrain", "heightmap": "hills.gif"}}, "base.json",
                   scripts=["main.lua"])
        self.run_it = (self.scene(extends="base.json"), "--script", "extra.lua", "--replay",
                       "take.json")

    def test_each_file_that_the_run_reads(self):
        for name in (*self.FILES, "base.json", "scene.json"):
            for option in ("--record", "--stats"):
                with self.subTest(option, name=name):
                    self.assert_spares_all(*self.run_it, "--no-render", option, name)

    @makes_links
    def test_stills_frames_and_videos_by_any_spelling(self):
        (self.folder / "soft.png").symlink_to("wood7.png")
        (self.folder / "here").symlink_to(".")
        os.link(self.folder / "wood7.png", self.folder / "hard0.png")
        for name in ("wood7.png", "soft.png", "hard0.png", "here/./wood7.png", "hard%d.png",
                     "wood%d.png", "hills.gif"):
            with self.subTest(name):
                self.assert_spares_all(*self.run_it, *TINY, "--fps", 25, "--frames", 9, "--output",
                                       name)
        self.assert_spares_all(*self.run_it, *TINY, "--watch", "--output", "wood7.png")
        self.play(*self.run_it, *TINY, "--frames", 2, "--output", "wood%d.png")

    def test_a_scene_too_broken_to_name_its_files(self):
        self.write("scene.json", '{"version": 1, "extends": "base.json"')
        self.assert_spares_all(*self.run_it, "--no-render", "--stats", "main.lua", says="error")

    def test_a_font(self):
        found = subprocess.run(["fc-match", "-f", "%{file}"], capture_output=True, check=True)
        shutil.copy(found.stdout.decode(), self.folder / "font.ttf")
        self.assert_spares_all(*self.run_it, "--no-render", "--stats", "font.ttf", says="font")

    @makes_links
    def test_two_outputs(self):
        (self.folder / "link.json").symlink_to("new.json")
        for pair in ("--record new.json --stats ./new.json", "--record link.json --stats new.json",
                     "--output new.png --stats new.png", "--output new.gif --record new.gif",
                     "--output %03d.png --record 001.png", "--output 5%%.png --stats 5%.png"):
            with self.subTest(pair):
                self.assert_spares_all(*self.run_it, *TINY, "--headless", *pair.split(),
                                       says="writes this file too")


class NamedLater(KeepingTest):
    def test_what_is_written_at_the_end(self):
        self.write("late.png", image(RED))
        scene = self.later("scene.box.texture = 'late.png'")
        self.assert_spares_all(scene, "--no-render", "--frames", 11, "--stats", "late.png")
        self.assert_spares_all(scene, *TINY, "--frames", 11, "--output", "late.png")

    def test_a_frame_that_was_replaced_before_it_was_named_is_put_back(self):
        for number in range(3):
            self.write(f"out/{number}.png", image(RED))
        done = self.play(self.later("scene.box.texture = 'out/1.png'"), *TINY, "--fps", 30,
                         "--frames", 9, "--output", "out/%d.png", status=1)
        self.assertIn("put back", done.stderr)
        self.assertEqual([(self.folder / f"out/{i}.png").read_bytes() == image(RED)
                          for i in range(3)], [False, True, False])
        self.assertEqual(list(self.folder.glob("out/*.part")), [])

    def test_so_is_a_module_that_the_recording_replaced(self):
        module = self.write("late.lua", "return 1")
        self.play(self.later("require 'late'"), "--no-render", "--frames", 20, "--record",
                  "late.lua", status=1)
        self.assertEqual(module.read_text(), "return 1")
        self.assertEqual(json.loads((self.folder / "late-2.lua").read_text())["ticks"], 10)

    def test_and_a_texture_that_an_edit_names_under_watch(self):
        texture = self.write("a.png", image(GREEN))
        player = self.watch(self.scene(), "--output", "a.png")
        wait_for(lambda: texture.read_bytes() != image(GREEN), "the first picture")
        self.scene({"box": {"type": "model", "texture": "a.png"}})
        player.wait_error("put back")
        player.process.send_signal(STOP)
        self.assertEqual((player.wait_exit(), texture.read_bytes()), (1, image(GREEN)))


class Takes(KeepingTest):
    def test_each_earlier_take_gets_a_free_number(self):
        self.write("take-1.json", "mine")
        for frames, kept in ((2, None), (3, "take-3.json"), (4, "take-4.json")):
            done = self.play(self.scene(), "--no-render", "--frames", frames, "--record",
                             "take.json", "--stats", "take-2.json")
            self.assertIn(kept, done.stderr) if kept else self.assertEqual(done.stderr, "")
        files = self.contents()
        self.assertEqual([json.loads(files[f"take{n}.json"])["ticks"] for n in ("-3", "-4", "")],
                         [1, 2, 3])
        self.assertEqual(files["take-1.json"], b"mine")


class TakesInAWindow(Recorded):
    def keys(self, name):
        events = json.loads((self.folder / name).read_text())["events"]
        return [event[2] for event in events if event[1] == "key" and event[3]]

    def test_a_restart_keeps_the_take(self):
        player = self.open(COUNTER, SCENE, "--record", "run.json")
        self.xdotool("key", "w")
        player.until("state.presses == 1")
        self.xdotool("key", "F5")
        player.wait_error("run-1.json")
        player.close()
        self.assertEqual((self.keys("run-1.json"), self.keys("run.json")), (["w"], []))

    def label_of(self, x, y):
        """How bright a button's letters are."""
        return self.screen()[y - 6:y + 6, x - 20:x + 20].min(axis=2).max()

    def test_going_back_loses_nothing_and_taking_over_keeps_the_end(self):
        player = self.open(COUNTER, SCENE, "--record", "run.json")
        player.ticks(9)
        self.xdotool("key", "w")
        player.until("state.presses == 1")
        self.xdotool("key", "F6")
        self.unfold()
        self.type_into(TIME_BAR, 0.05)
        player.reloaded()
        wait_for(lambda: self.is_dark(10, 300) and self.is_dark(300, 300), "the seek to end")
        self.assertEqual(list(self.folder.glob("run-*")), [])
        # The panel takes a few frames over a click, and the scene must not play on meanwhile.
        wait_for(lambda: self.label_of(*TAKE_OVER) > 210, "the button to be offered")
        self.xdotool("mousemove", *TAKE_OVER, "click", 1)
        wait_for(lambda: self.label_of(*TAKE_OVER) < 200, "the button to have done its work")
        self.xdotool("key", "F6")
        player.wait_error("run-1.json")
        player.close()
        self.assertEqual((self.keys("run-1.json"), self.keys("run.json")), (["w"], []))

    def test_a_window_does_not_play_on_with_an_output_that_the_scene_reads(self):
        script = self.write("main.lua", "-- Mine.")
        self.play(self.scene(scripts=["main.lua"]), *TINY, "--record", script, status=1,
                  env={"DISPLAY": self.display})
        self.assertEqual(script.read_text(), "-- Mine.")

    def test_a_still_leaves_the_name_of_a_later_output_free(self):
        player = self.open("", SCENE, "--stats", "eelgrass-0001.png")
        self.xdotool("key", "F12")
        player.wait_error("Saved eelgrass-0002.png")


@posix_only("ffmpeg, and signals")
class Interrupted(KeepingTest):
    def under_way(self, *arguments):
        self.write("main.lua", "function on.update() if player.time() > 0.2 and not state.said "
                   "then state.said = true print('under way') end end")
        player = self.start(self.scene(scripts=["main.lua"]), *TINY, "--fps", 25, *arguments,
                            probe=False)
        player.wait_line("under way")
        return player

    def stop(self, player, how=signal.SIGINT):
        player.process.send_signal(how)
        return player.wait_exit()

    def test_a_fragment_gets_a_name_of_its_own(self):
        for kind, number in (("mp4", 1), ("mp4", 2), ("gif", 1)):
            film = self.write(f"out/a.{kind}", "finished")
            player = self.under_way("--seconds", 9999, "--output", film)
            self.assertEqual((self.stop(player), film.read_text()), (130, "finished"))
            fragment = film.with_name(f"a-part-{number}.{kind}")
            self.assertIn(fragment.name, player.err[-1])
            self.assertGreaterEqual(int(probe(fragment)["nb_read_frames"]), 5)
        self.assertEqual(len(list(self.folder.glob("out/*"))), 5)

    def test_a_still_is_not_replaced_by_an_earlier_moment(self):
        still = self.write("a.png", "finished")
        for arguments in (("--seconds", 9999, "--stats", "s.json"), ("--start", 1e8, "--watch")):
            self.stop(self.under_way(*arguments, "--output", still))
            self.assertEqual(still.read_text(), "finished")

    def test_a_later_run_clears_a_killed_ones_files_and_no_others(self):
        def names():
            return {path.name for path in self.folder.glob("out/*")}

        mine = {self.write(f"out/{name}", "mine").name for name in ("a.gif.12.part", "a.gif.part")}
        live = self.under_way("--seconds", 9999, "--output", "out/live.gif")
        drafts = names() - mine
        self.stop(self.under_way("--seconds", 9999, "--output", "out/a.gif"), signal.SIGKILL)
        self.assertEqual((len(drafts), len(names() - mine)), (3, 6))
        self.write("out/0.png", image(RED))
        self.stop(self.under_way("--seconds", 9999, "--output", "out/%d.png"), signal.SIGKILL)
        self.assertTrue(any(name.startswith(".replaced") for name in names()))
        self.play(self.scene(), *TINY, "--output", "out/0.png")
        self.assertEqual({name for name in names() if not name.endswith(".png")}, mine | drafts)
        self.assertEqual(self.stop(live), 130)
        self.assertGreaterEqual(int(probe(self.folder / "out/live.gif")["nb_read_frames"]), 5)
        self.assertEqual(read_picture(self.folder / "out/0.png").shape, (54, 96, 3))
