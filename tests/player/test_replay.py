"""--record and --replay, and the time bar that rests on them."""

import json

from harness import HERE, PlayerTest, difference, posix_only, read_picture, shown, wait_for
from test_panel import CONSOLE_TAB, RESET, SCENE, PanelTest

TRACE = """
    function on.update(dt)
      if dt > 0 then show("at", math.floor(player.time() * 60 + 0.5), player.hash(),
                          scene.camera:ray(1, 0)) end
    end
    """
COUNTER = """
    state.presses = state.presses or 0
    function on.key(name, down) if down then state.presses = state.presses + 1 end end
    """
TIME_BAR, LOOP, TAKE_OVER, LOOP_ENDS = (200, 68), (25, 91), (110, 91), ((215, 91), (340, 91))


def trace(lines):
    return [row[1:] for row in shown("\n".join(lines)) if row[0] == "at"]


class Replay(PlayerTest):
    def recording(self, events, ticks=30, **keys):
        return self.write("run.json", json.dumps(
            {"version": 1, "aspect": 2, "events": events, "ticks": ticks, **keys}, indent=1)).name

    def test_events_arrive_at_their_ticks_and_the_run_ends_with_them(self):
        run = self.recording([
            [2, "key", "w", True], [3, "edit", "air", "speed", 9], [3, "settle"],
            [4, "lua", "scene.air.direction = 7"], [4, "lua", "a mistake"],
            [4, "edit", "gone", "speed", 1], [4, "restore", "air", "speed", "fast"],
            [4, "key", "w", False], [5, "reset", "air", "speed"], [5, "settle"]], ticks=7)
        code = """function on.update(dt)
                    if dt > 0 then show(player.down("w"), scene.air.speed, scene.air.direction) end
                  end"""
        air = {"air": {"type": "wind", "speed": 1, "direction": 0}}
        expected = ([[False, 1, 0]] * 2 + [[True, 1, 0], [True, 9, 0], [False, 9, 7]]
                    + [[False, 1, 7]] * 2)
        for fps in (60, 25, 144):
            self.assertEqual(self.lua(code, air, "--replay", run, "--fps", fps), expected)
        self.assertEqual(self.lua(code, air, "--replay", run, "--frames", 4), expected[:3])
        self.assertEqual(len(self.lua(code, air, "--replay", run, "--seconds", 1)), 59)

    def test_amendments_of_version_2_add_rename_and_delete(self):
        air = {"type": "wind", "speed": 1}
        run = self.recording([
            [0, "amended", [{"object": "air", "to": air}]],
            [1, "amend", [{"object": "air", "name": "gale"},
                          {"object": "gale", "parameter": "speed", "from": 1, "to": 9}]],
            [2, "amend", [{"object": "gale", "from": air}]],
            [3, "amend", [{"object": "gale", "from": {**air, "speed": 9}}]]], ticks=4, version=2)
        code = """function on.update(dt)
                    if dt > 0 then show(scene.air ~= nil, scene.gale and scene.gale.speed or 0) end
                  end"""
        self.assertEqual(self.lua(code, {}, "--replay", run),
                         [[True, 0], [False, 9], [False, 9], [False, 0]])

    def test_rays_follow_the_recorded_picture_not_the_rendered_one(self):
        rows = self.lua("""function on.update()
                             local _, _, _, x, y = scene.camera:ray(1, 0) show(x / y)
                           end""", {"camera": {"target": [0, 2, 0]}}, "--size", "10x90",
                        "--replay", self.recording([[1, "aspect", 0.5]], ticks=2))
        self.assert_close(rows, [2, 2, 0.5])

    def test_the_seed_and_overrides_come_back_unless_given_again(self):
        code = "show(player.seed(), scene.camera.fov, scene.camera.roll)"
        self.lua(code, {}, "--record", "a/run.json", "--seed", -5, "--set", "camera.fov=20",
                 "--set", "camera.roll=3")
        self.assertEqual(self.lua(code, {}, "--replay", "a/run.json"), [[-5, 20, 3]])
        self.assertEqual(self.lua(code, {}, "--replay", "a/run.json", "--seed", 1, "--set",
                                  "camera.fov=30"), [[1, 30, 3]])
        run = self.recording([], set=[["gone", "count", 1]])
        self.assertRegex(self.play("scene.json", "--no-render", "--replay", run, status=2).stderr,
                         '"gone".*\nrun.json: .*"set"')

    def test_the_period_comes_back_unless_given_again(self):
        scene = self.scene({"wind": {"type": "wind"}})
        self.play(scene, "--no-render", "--frames", 9, "--period", 7, "--record", "run.json")
        self.assertEqual(self.play(scene, "--no-render", "--replay", "run.json").stderr, "")
        self.assertIn("differs", self.play(scene, "--no-render", "--replay", "run.json",
                                           "--period", 8).stderr)

    def test_changed_files_get_one_warning_with_the_first_tick_that_differs(self):
        scene = self.scene({"fish": {"type": "flock", "count": 9}}, scripts=[self.script("")])
        self.play(scene, "--no-render", "--seconds", 3, "--record", "run.json")
        self.script("-- Only a comment.")
        self.assertEqual(self.play(scene, "--no-render", "--replay", "run.json").stderr, "")
        for change in ("scene.fish.wander = 3", "state.mark = 1"):
            self.script(f"function on.update() if player.time() > 136.5 / 60 then {change} end end")
            self.assertRegex(self.play(scene, "--no-render", "--replay", "run.json").stderr,
                             r"\Arun.json: warning: .* tick 137 .*\n\Z")

    def test_a_damaged_recording_is_refused_with_its_place(self):
        scene = self.scene()
        for events, keys, words in [
                ([], {"version": 3}, "newer"), ([], {"version": "1"}, "version 1"),
                ([], {"ticks": -1}, "ticks"), ([], {"aspect": 0}, "width"), ([], {"x": 1}, '"x"'),
                ([], {"set": [["a", 1, 2]]}, "a name"), ([], {"seed": 0.5}, "seed"),
                ([], {"period": -1}, "a period"),
                ([[1, "key", "hyper", True]], {}, "hyper"), ([[1, "key", "w"]], {}, "4 items"),
                ([[1, "jump"]], {}, "jump"), ([[31, "settle"]], {}, "31"), ([3], {}, "a list"),
                ([[2, "settle"], [1, "settle"]], {}, "order"), ([[1, "move", 0, 1e9]], {}, "1e6"),
                ([[1, "keep", "a", "b", 1]], {}, "order"), ([[0, "check", "xyzw"]], {}, "digits"),
                ([[1, "check", "0000"]], {}, "go on"), ([[0, "lua", 1]], {}, "Lua"),
                ([[0, "amend", [{"object": "a", "name": "no good"}]]], {}, "amendments"),
                ([[0, "amend", [{"object": "a", "to": 1}]]], {}, "amendments"),
                ([[0, "settle"], [0, "amended", []]], {}, "order")]:
            with self.subTest(words):
                done = self.play(scene, "--no-render", "--replay", self.recording(events, **keys),
                                 status=1)
                self.assertRegex(done.stderr, rf"\Arun.json:\d+:\d+: error: .*{words}.*\n\Z")
        whole = (self.folder / self.recording([[1, "settle"]])).read_text()
        for text, words in (("", "empty"), (whole[:-9], "damaged"), ('{"version": 1}', "--record")):
            self.write("run.json", text)
            self.assertIn(words, self.play(scene, "--replay", "run.json", status=1).stderr)

    def test_a_scene_that_does_not_load_spares_an_earlier_recording(self):
        self.write("run.json", "mine")
        self.play(self.scene({"camera": {"fov": -1}}), "--no-render", "--record", "run.json",
                  status=1)
        self.assertEqual((self.folder / "run.json").read_text(), "mine")

    def test_a_recording_never_replaces_the_scene(self):
        scene = self.scene()
        self.assertIn("scene", self.play(scene, "--no-render", "--record", scene, status=1).stderr)
        self.play(scene, "--check")

    @posix_only("a limit on the size of files")
    def test_a_full_disk_is_an_error_and_leaves_what_fitted(self):
        scene = self.scene()
        done = self.play(scene, "--no-render", "--seconds", 60, "--record", "run.json", status=1,
                         largest_file=2000)
        self.assertIn("run.json: error:", done.stderr)
        self.assertGreater(json.loads((self.folder / "run.json").read_text())["ticks"], 300)
        self.assertEqual(self.play(scene, "--no-render", "--replay", "run.json").stderr, "")

    def test_a_recording_of_version_1_still_plays(self):
        """Its checks may disagree, because a corrected simulation is no break."""
        frozen = HERE.parent / "frozen/recording-1"
        done = self.play(frozen / "scene.json", "--no-render", "--replay", frozen / "run.json")
        self.assertEqual(done.stdout, (frozen / "heard.txt").read_text())
        self.assertRegex(done.stderr, r"\A(.*warning: the run first differs.*\n)?\Z")


class Recorded(PanelTest):
    def open(self, code="", scene=SCENE, *arguments):
        return super().open(code, scene, "--script", self.script(TRACE, "trace.lua"), *arguments)

    def assert_replays(self, player, first=0):
        """Kills the player, and compares what it played from line `first` on with a replay."""
        player.process.kill()
        player.wait_exit()
        played = trace(player.out[first:])
        done = self.play("scene.json", "--script", "trace.lua", "--no-render", "--threads", 1,
                         "--replay", "run.json")
        self.assertNotIn("differs", done.stderr)
        replayed = trace(done.stdout.splitlines())
        self.assertEqual(replayed[:len(played)], played)
        self.assertIn(len(replayed) - len(played), (0, 1))

    def type_into(self, place, text):
        self.xdotool("mousemove", *place, "keydown", "ctrl", "click", 1, "keyup", "ctrl")
        self.xdotool("type", f"{text}\r")


class Recording(Recorded):
    def test_every_kind_of_input_survives_a_crash_and_replays_bit_for_bit(self):
        player = self.open(COUNTER, SCENE, "--record", "run.json")
        self.xdotool("key", "w", "mousemove", 100, 200, "mousedown", 1, "mousemove", 180, 230,
                     "mouseup", 1, "click", 4, "mousemove", 415, 327)
        player.until("state.presses == 1")
        player.ticks(90)  # The panel takes one event a frame, and these are not for it.
        self.search("air.speed")
        speed = self.drag(250, 300)
        self.xdotool("mousemove", *RESET, "click", 1)
        player.until("scene.air.speed == 3")
        self.xdotool("key", "ctrl+z")
        player.until(f"scene.air.speed == {speed}")
        self.xdotool("key", "ctrl+z")
        player.until("scene.air.speed == 3")
        self.xdotool("mousemove", *CONSOLE_TAB, "click", 1)
        wait_for(lambda: self.is_dark(300, 206) and not self.is_dark(390, 304), "the console")
        self.xdotool("mousemove", 390, 304, "click", 1)
        self.xdotool("type", "scene.air.direction=math.random(99)+100\r")
        player.until("scene.air.direction > 100")
        self.path.touch()
        player.reloaded()
        self.xdotool("windowsize", self.window, 200, 100)
        wait_for(lambda: '"aspect", 2]' in (self.folder / "run.json").read_text(), "the resize")
        player.ticks(3)
        self.assert_replays(player)
        self.assertEqual(
            {event[1] for event in json.loads((self.folder / "run.json").read_text())["events"]},
            set("key button move wheel edit reset restore settle lua reload aspect check".split()))

    def test_a_restart_begins_a_new_take_with_the_tuning_and_the_held_keys(self):
        player = self.open(COUNTER, SCENE, "--record", "run.json")
        self.xdotool("keydown", "w")
        player.until('player.down("w")')
        self.search("air.speed")
        speed = self.drag(250, 300)
        self.xdotool("key", "F5")
        player.reloaded()
        first = player.read["out"]
        self.assertEqual(player.ask('scene.air.speed, player.down("w")'), [speed, True])
        self.assert_replays(player, first)

    def test_a_window_replays_without_the_users_keys_and_stops_at_the_end(self):
        self.write("run.json", json.dumps({"version": 1, "aspect": 1, "ticks": 10**6,
                                           "events": [[1, "key", "a", True]]}))
        player = self.open(COUNTER, SCENE, "--replay", "run.json")
        self.xdotool("key", "w")
        self.unfold()
        self.assertEqual(player.ask('state.presses, player.down("a")'), [1, True])
        self.xdotool("mousemove", *TAKE_OVER, "click", 1)
        player.until('not player.down("a")')
        player.close()

        self.write("run.json", json.dumps({"version": 1, "aspect": 1, "ticks": 9, "events": []}))
        done = self.play("scene.json", "--script", "trace.lua", "--size", "32x18", "--replay",
                         "run.json", env={"DISPLAY": self.display})
        self.assertEqual(len(trace(done.stdout.splitlines())), 9)


class TimeBar(Recorded):
    def test_going_back_replays_the_same_run_and_keeps_the_tuning(self):
        player = self.open(COUNTER, SCENE, "--record", "run.json")
        self.xdotool("key", "w")
        player.until("state.presses == 1")
        pressed = player.ask("player.time()")
        self.search("air.speed")
        speed = self.drag(250, 300)
        before = trace(player.out)
        self.type_into(TIME_BAR, f"{pressed:.3f}")
        player.reloaded()
        first = player.read["out"]
        player.until(f"player.time() > {pressed}")
        again, count = trace(player.out[first:]), round(pressed * 60)
        self.assertEqual(again[:count], before[:count])
        self.assertNotEqual(again[count], before[count])
        self.assertEqual(player.ask("scene.air.speed"), speed)
        self.xdotool("mousemove", 415, 327, "click", 3)
        wait_for(lambda: '"right", false' in (self.folder / "run.json").read_text(), "the click")
        self.assert_replays(player, first)

    def test_a_value_that_the_file_has_taken_back_is_not_replayed(self):
        player = self.open(
            "function on.update() state.fast = state.fast or scene.air.speed > 3 end")
        self.search("air.speed")
        self.drag(250, 300)
        self.write("scene.json", SCENE.replace("3.00", "2"))
        player.reloaded()
        now = player.ask("player.time()")
        self.type_into(TIME_BAR, f"{now:.3f}")
        player.reloaded()
        player.until(f"player.time() > {now}")
        self.assertEqual(player.ask("scene.air.speed, state.fast"), [2, False])

    def test_a_cancelled_seek_goes_back_to_where_it_left(self):
        player = self.open()
        self.unfold()
        player.ask("state.mark = 7")
        self.type_into(TIME_BAR, 10**8)
        player.reloaded()
        self.assertIsNone(player.ask("state.mark"))
        wait_for(lambda: not self.is_dark(300, 300) and self.is_dark(320, 176), "the progress")
        self.xdotool("key", "Escape")
        player.until("state.mark == 7")

    def test_a_loop_goes_round_with_each_save(self):
        player = self.open()
        self.unfold()
        self.xdotool("key", "F6")
        self.type_into(LOOP_ENDS[1], 0.5)
        self.type_into(LOOP_ENDS[0], 0.25)
        self.xdotool("mousemove", *LOOP, "click", 1, "key", "F6")
        player.reloaded()
        self.write("scene.json", SCENE.replace("3.00", "-1"))
        player.wait_error("scene.json:3:")
        player.until("player.time() > 1")
        self.write("scene.json", SCENE.replace("3.00", "5"))
        player.until("player.time() < 0.5 and scene.air.speed == 5")


class Film(Recorded):
    def test_a_replay_draws_what_the_window_drew(self):
        player = self.open("", SCENE, "--record", "run.json")
        self.xdotool("mousemove", 100, 200, "mousedown", 1, "mousemove", 300, 150, "mouseup", 1)
        player.until("select(4, scene.camera:ray(0.5, 0.5)) > 0.5")
        self.xdotool("key", "F6", "key", "F12")
        player.wait_error("Saved")
        player.close()
        still = read_picture(self.folder / "eelgrass-0001.png")
        replayed = self.render("scene.json", "--size", "420x330", "--replay", "run.json")
        self.assertLess(difference(still, replayed), 0.01)
        self.assertGreater(difference(still, self.render("scene.json", "--size", "420x330")), 3)
