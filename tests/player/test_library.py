"""The Lua library in scripts/lib, as an author meets it."""

import numpy as np

from harness import PlayerTest, WindowTest, shown

MODULES = "".join(f'local {name} = require "{name}"; ' for name in (
    "task", "tween", "track", "shots", "rig", "vec", "noise", "blend"))
PRELUDE = MODULES + "local function tick() return math.floor(player.time() * 60 + 0.5) end; "
THINGS = {
    "box": {"type": "model"},
    "lamp": {"type": "light"},
    "fish": {"type": "flock", "count": 10},
    "title": {"type": "text"},
    "line": {"type": "path", "points": [[0, 0, 0], [0, 3, 4]]},
    "ring": {"type": "path", "closed": True,
             "points": [[2, 0, 0], [0, 0, 2], [-2, 0, 0], [0, 0, -2]]},
}
CURVES = ("quad", "cubic", "quart", "sine", "expo", "circ", "back", "elastic", "bounce")
EASINGS = ["linear", "smooth", "hold"] + [
    way + curve for curve in CURVES for way in ("in_", "out_", "in_out_")]


def rotation(heading, pitch, roll):
    """Roll about +x, then pitch raises +x, then heading turns +x toward +z."""
    (ch, cp, cr), (sh, sp, sr) = (f(np.radians([heading, pitch, roll])) for f in (np.cos, np.sin))
    return (np.array([[ch, 0, -sh], [0, 1, 0], [sh, 0, ch]])
            @ np.array([[cp, -sp, 0], [sp, cp, 0], [0, 0, 1]])
            @ np.array([[1, 0, 0], [0, cr, -sr], [0, sr, cr]]))


class LibraryTest(PlayerTest):
    def run_for(self, seconds, code, *arguments, **keys):
        return self.lua(PRELUDE + code, THINGS, "--start", seconds, *arguments, **keys)

    def sample(self, ticks, code, values):
        """The values in each tick from 1, after the motions have run."""
        return self.run_for(ticks / 60, f"""{code}
            require("runner").start({{}}, "watcher", "", function(_, dt)
              if dt > 0 then show({values}) end
            end)""")

    def watch_code(self, code):
        return self.watch(self.scene(THINGS, scripts=[self.script(PRELUDE + code)]))


class Tasks(LibraryTest):
    def test_waits_end_on_the_exact_tick(self):
        for start in (0, 86400):
            self.assertEqual(self.run_for(3, """local first = tick()
                task.run(function(a, b)
                  show(a + b)
                  for _, seconds in ipairs {0.5, 0, 0.1, 0.02, 1} do
                    task.wait(seconds); show(tick() - first)
                  end
                  task.wait(); show(tick() - first)
                end, 3, 4)
                show("after")""", time=start), [7, "after", 30, 31, 37, 39, 99, 100])

    def test_every_does_not_drift(self):
        rows = self.run_for(5, "task.every(0.025, function(n) show(n, tick()) end)")
        self.assertEqual(rows, [[n, (3 * n + 1) // 2] for n in range(1, 201)])

    def test_every_tick_and_overruns(self):
        self.assertEqual(self.run_for(1, "task.every(1 / 60, function() show(tick()) end)"),
                         list(range(1, 61)))
        self.assertEqual(self.run_for(2, """local again
            again = task.every(0.1, function(n)
              show(tick())
              if n == 1 then task.wait(0.5) elseif n == 4 then again:cancel() end
            end)"""), [6, 37, 42, 48])

    def test_all_waits_for_the_last_and_any_for_the_first(self):
        self.assertEqual(self.run_for(3, """
            local function after(seconds)
              return function() task.wait(seconds); show("ended", tick()) end
            end
            task.run(function()
              task.all(after(0.5), after(0.25)); show("all", tick())
              show("any", task.any(after(1), after(0.1), after(0.2)), tick())
              show("at once", task.any(after(0.1), function() end), tick())
            end)"""), [["ended", 15], ["ended", 30], ["all", 30], ["ended", 36], ["any", 2, 36],
                       ["at once", 2, 36]])

    def test_any_cancels_the_rest_as_soon_as_one_ends(self):
        self.assertEqual(self.run_for(1, """task.run(function()
              task.any(function() task.wait(0.1); show("first") end,
                       function() task.wait(0.1); show("second") end)
            end)"""), ["first"])

    def test_cancel_reaches_nested_tasks_and_frees_waiters(self):
        self.assertEqual(self.run_for(1, """
            local outer = task.run(function()
              task.all(function() task.any(function() task.wait(0.5); show("inner") end) end)
              show("outer")
            end)
            task.run(function() task.wait_for(outer); show("freed", tick()) end)
            task.run(function() task.wait(0.25); outer:cancel(); show(outer.done) end)
            """), [True, ["freed", 15]])

    def test_a_task_cancelled_by_its_first_child_leaves_no_others_running(self):
        self.assertEqual(self.run_for(1, """local outer
            outer = task.run(function()
              task.wait()
              task.all(function() outer:cancel() end, function() task.wait(0.1); show("ran") end)
            end)"""), [])

    def test_wait_until_returns_the_value(self):
        self.assertEqual(self.run_for(1, """task.run(function()
              show(task.wait_until(function() return "now" end), tick())
              show(task.wait_until(function() return tick() >= 9 and "later" end), tick())
            end)"""), [["now", 0], ["later", 9]])

    def test_errors_name_the_authors_line(self):
        for fault in ("error('x')", "local _ = nil + 1", "scene.fish.count = -1", "task.wait('x')",
                      "task.all(function() task.wait(); error('x') end)",
                      "task.wait_until(function() return tick() > 20 and error('x') end)"):
            with self.subTest(fault):
                code = PRELUDE + f"task.run(function()\ntask.wait(0.1)\n{fault}\nend)"
                self.assertRegex(self.lua_error(code, THINGS, "--start", 1), r"^test\.lua:3:")


class Failures(LibraryTest):
    def test_a_task_or_a_motion_that_fails_ends_alone(self):
        scene = self.scene(THINGS, scripts=[self.script(PRELUDE + """
            task.run(function() task.wait(0.05) error("first") end)
            tween.to(scene.lamp, "position", {1, 1, 1}, 9)
            task.run(function() task.wait_until(function() return tick() > 5 and {} + 1 end) end)
            task.run(function()
              task.all(function() task.wait(0.1) error("third") end,
                       function() task.wait(0.2) show("sibling") end)
              show("parent")
            end)
            task.run(function()
              task.wait(0.1)
              scene.lamp = nil
              task.wait_for(tween.to(scene.box, "heading", 90, 0.2))
              show(scene.box.heading)
              player.quit()
            end)""")])
        running = self.start(scene, "--watch", "--no-render", probe=False)
        self.assertEqual(running.wait_exit(), 0)
        self.assertEqual(shown("\n".join(running.out)), [90])
        self.assertEqual(sorted(line.split(" error")[0] for line in running.err),
                         ["test.lua:2:", "test.lua:3:", "test.lua:4:", "test.lua:6:"])
        self.play(scene, "--no-render", "--start", 1, status=1)


class Unattended(LibraryTest):
    def test_waiting_for_a_key_that_never_comes_takes_no_more_memory(self):
        early, late = self.run_for(30, """
            task.run(function()
              for i = 1, 1500 do
                task.any(task.wait_key, task.wait)
                if i == 100 or i == 1500 then collectgarbage() show(collectgarbage("count")) end
              end
            end)""")
        self.assertLess(late, early + 20)


class Keys(WindowTest):
    def test_wait_key_takes_its_own_key_or_any(self):
        player = self.open_window(self.scene(scripts=[self.script(MODULES + """
            task.run(function() show(task.wait_key("j")); show(task.wait_key()) end)
            task.run(function() task.wait_key("k"); show("cancelled") end):cancel()""")]))
        self.xdotool("key", "k", "key", "j")
        player.wait_line('show ["j"]')
        self.xdotool("key", "l")
        player.wait_line('show ["l"]')
        self.assertEqual(shown("\n".join(player.out)), ["j", "l"])


class Tweens(LibraryTest):
    def test_numbers_vectors_colors_angles_and_counts(self):
        rows = self.sample(12, """
            local box = scene.box
            box.color, box.heading, state.x = "#000000", 350, 0
            tween.to(state, "x", 1, 1 / 6)
            tween.to(scene.box, "position", {10, -20, 30}, 1 / 6, "linear")
            tween.to(scene.box, "color", "#ff8000", 1 / 6, "linear")
            tween.angle(scene.box, "heading", 10, 1 / 6, "linear")
            local last = tween.to(scene.fish, "count", 23, 1 / 6, "linear")
            """, "state.x, box.position, box.color, box.heading, scene.fish.count, last.done")
        self.assertEqual(len(rows), 12)
        for tick, (x, position, color, heading, count, done) in enumerate(rows, 1):
            t = min(tick / 10, 1)
            self.assert_close(x, 3 * t**2 - 2 * t**3)
            self.assert_close(position, [10 * t, -20 * t, 30 * t])
            if t < 1:
                self.assert_close(color, [t, 0.21586 * t, 0], 1e-5)
            else:
                self.assertEqual(color, "#ff8000")
            self.assert_close(heading, 350 + 20 * t)
            self.assertLessEqual(abs(count - (10 + 13 * t)), 0.5001)
            self.assertEqual(done, tick >= 10)

    def test_every_easing_runs_from_0_to_1(self):
        rows = self.run_for(0, "for name in ('%s'):gmatch('%%S+') do local row = {} " % " ".join(
            EASINGS) + "for i = 0, 1000 do row[i + 1] = blend.mix(0, 1, i / 1000, name) end "
            "show(row) end")
        curves = dict(zip(EASINGS, map(np.array, rows), strict=True))
        t = np.linspace(0, 1, 1001)
        for name, curve in curves.items():
            with self.subTest(name):
                self.assert_close(curve[[0, -1]], [0, 1])
                self.assertEqual(np.abs(np.diff(curve)).max() > 0.05, name == "hold")
        for name, expected in {"in_quad": t**2, "out_cubic": 1 - (1 - t)**3, "in_quart": t**4,
                               "in_out_sine": (1 - np.cos(np.pi * t)) / 2,
                               "out_circ": np.sqrt(1 - (1 - t)**2)}.items():
            self.assert_close(curves[name], expected)
        self.assert_close(curves["out_back"].max(), 1.1, 1e-3)

    def test_a_color_never_overshoots_below_black(self):
        for to in ('"#000000"', "{0, 0, 0}"):
            with self.subTest(to):
                rows = self.sample(29, f'tween.to(scene.box, "color", {to}, 0.5, "out_back")',
                                   "scene.box.color")
                self.assertEqual(np.min(rows), 0)

    def test_nor_does_one_that_is_written_as_a_list(self):
        for call in ('tween.to(scene.box, "emission", {1, 1, 1}, 0.5, "in_back")',
                     'track.play(scene.box, "emission", {{0, {0, 0, 0}}, '
                     '{0.5, {1, 1, 1}, "in_back"}})'):
            with self.subTest(call):
                rows = self.sample(30, call, "scene.box.emission")
                self.assertEqual([np.min(rows), np.max(rows)], [0, 1])

    def test_takeover_and_cancel(self):
        self.assert_close(self.run_for(2, """task.run(function()
              local value = {x = 0, y = 0}
              local old = tween.to(value, "x", 60, 1, "linear")
              local other = tween.to(value, "y", 60, 1, "linear")
              task.wait(0.5)
              local from = value.x
              task.wait_for(tween.to(value, "x", -5, 0.1))
              show(old.done and 1 or 0); show(other.done and 1 or 0)
              other:cancel()
              local y = value.y
              task.wait(1)
              show(value.x); show(value.y - y); show(math.abs(from - 29.5))
            end)"""), [1, 0, -5, 0, 0.5])

    def test_a_fault_later_on_is_that_of_the_line_that_started_it(self):
        for call in ('tween.to(scene.sky, "clouds", 7, 0.5)',
                     'track.play(scene.sky, "clouds", {{0, 0}, {0.5, 7}})',
                     'track.play(scene.fish, "count", {{0, "many"}})',
                     "rig.ride(scene.box, scene.line); scene.line = nil",
                     "rig.attach(scene.box, scene.lamp); scene.lamp = nil",
                     "shots.play {{at = 0, position = function() end, target = 'box'}}"):
            with self.subTest(call):
                error = self.lua_error(PRELUDE + f"\n{call}\n", THINGS, "--start", 1)
                self.assertRegex(error, r"^test\.lua:2:")


class Tracks(LibraryTest):
    def test_against_interpolation(self):
        rows = self.run_for(0, """
            local once = track.new {{1, 2}, {2, 6, "linear"}, {4, -2, "linear"}}
            local again = track.new {loop = 5, {1, 2}, {2, 6, "linear"}, {4, -2, "linear"}}
            for i = -30, 60 do show(i / 4, once(i / 4), again(i / 4)) end""")
        t, once, again = np.transpose(rows)
        self.assert_close(once, np.interp(t, [1, 2, 4], [2, 6, -2]))
        self.assert_close(again, np.interp(t % 5, [1, 2, 4], [2, 6, -2]))

    def test_holds_strings_booleans_steps_and_angles(self):
        rows = self.run_for(0, """
            for _, keys in ipairs {{{0, 1}, {2, 5, "hold"}}, {{0, "a"}, {2, "b"}},
                {{0, false}, {2, true}}, {{0, 1}, {2, 1}, {2, 9}}} do
              local at = track.new(keys)
              show(at(-1), at(1.99), at(2), at(3))
            end
            show(track.new {angle = true, {0, 350}, {2, 10, "linear"}}(1) % 360)""")
        self.assertEqual(rows, [
            [1, 1, 5, 5], ["a", "a", "b", "b"], [False, False, True, True], [1, 1, 9, 9], 0])

    def test_a_caption_changes_on_its_tick_in_every_lap(self):
        rows = self.sample(120, 'track.play(scene.title, "text", {loop = 0.2, {0, "a"}, '
                                '{0.1, "b"}})', "scene.title.text")
        self.assertEqual(rows, ["ab"[tick // 6 % 2] for tick in range(1, 121)])

    def test_a_reload_carries_on_from_the_same_moment(self):
        code = """track.play(scene.box, "heading", {{0, 0}, {1e4, 1e4, "linear"}})
            scene.line.points = {{0, 0, 0}, {1e4, 0, 0}}
            rig.ride(scene.lamp, scene.line)
            shots.play {{at = 0, position = function(t) return {t, 0, 9} end, target = "box"}}"""
        player = self.watch_code(code)
        player.ticks(20)
        self.script(PRELUDE + code + " -- Saved.")
        player.reloaded()
        time, *values = player.ask(
            "player.time(), scene.box.heading, scene.lamp.position[1], scene.camera.position[1]")
        self.assert_close(values, [time] * 3, 1.01 / 60)


class Shots(LibraryTest):
    def test_cuts_blends_and_loops(self):
        rows = self.sample(119, """shots.play {loop = 1,
              {at = 0, position = {0, 0, 9}, target = "lamp", fov = 30},
              {at = 0.25, position = function(t) return {t, 5, 9} end, target = {1, 1, 1}},
              {at = 0.5, blend = 0.25, easing = "linear", position = {8, 1, 9},
               target = {3, 3, 3}, fov = 70}}
            """, "scene.camera.position, scene.camera.target, scene.camera.fov")
        self.assertEqual(len(rows), 119)
        for tick, (position, target, fov) in enumerate(rows, 1):
            t = tick % 60 / 60
            share = np.clip((t - 0.5) / 0.25, 0, 1)
            expected = [0, 0, 9, 0, 2, 0, 30] if t < 0.25 else (
                (1 - share) * np.array([t - 0.25, 5, 9, 1, 1, 1, 50])
                + share * np.array([8, 1, 9, 3, 3, 3, 70]))
            self.assert_close([*position, *target, fov], expected)

    def test_a_blend_that_interrupts_a_blend_does_not_jump(self):
        rows = self.sample(120, """shots.play {
              {at = 0, position = {0, 0, 9}, target = "box"},
              {at = 0.1, blend = 1, position = {10, 0, 9}, target = "box"},
              {at = 0.5, blend = 1, position = {20, 0, 9}, target = "box"}}
            """, "scene.camera.position[1]")
        self.assertLess(np.abs(np.diff(rows)).max(), 1)

    def test_no_frame_falls_between_the_two_sides_of_a_cut(self):
        self.write("post.glsl", """vec3 post(vec3 color, Pixel p) {
            return vec3(distance_at(vec2(0.5)) / 25.5); }""")
        script = self.script(MODULES + """shots.play {
            {at = 0, position = function(t) return {0, 0, 5.5 + t} end, target = "box"},
            {at = 0.5, position = {0, 0, 20.5}, target = "box"}}""")
        scene = self.scene({"box": {"type": "model", "scale": [9, 9, 1]},
                            "camera": {"type": "camera", "shader": "post.glsl"}}, scripts=[script])
        metres = self.render(scene, "--start", 29.5 / 60).mean() / 10
        self.assertLess(min(abs(metres - 5.5), abs(metres - 20)), 0.3, metres)


class Rigs(LibraryTest):
    def test_an_open_ride_faces_along_and_ends(self):
        for options, start, speed in (("speed = 6", 0, 6), ("speed = -6, start = 4", 4, -6)):
            rows = self.sample(60, f"local ride = rig.ride(scene.box, scene.line, {{{options}}})",
                               "ride.done, scene.box:pose()")
            for tick, (_, *pose) in enumerate(rows, 1):
                way = np.clip(start + speed * tick / 60, 0, 5)
                self.assert_close(pose[:3], [0, 0.6 * way, 0.8 * way], 1e-6)
                self.assert_close(rotation(*pose[3:])[:, 0], [0, speed / 10, speed / 7.5], 1e-6)
            self.assertEqual([rows[35][0], rows[-1][0]], [False, True])

    def test_a_closed_ride_laps_for_ever(self):
        rows = self.sample(120, "local ride = rig.ride(scene.fish, scene.ring, {speed = 20})",
                           "ride.done, scene.fish.center, {scene.ring:at(20 * player.time())}")
        done, centers, expected = zip(*rows)
        self.assertFalse(any(done))
        self.assert_close(centers, expected, 1e-6)

    def test_a_second_ride_begins_at_its_start(self):
        self.assert_close(self.run_for(3, """task.run(function()
              local ride = rig.ride(scene.box, scene.line, {start = 0})
              task.wait(2); ride:cancel(); task.wait(0.1)
              rig.ride(scene.box, scene.line, {start = 0})
              task.wait(0.1); show(vec.length(scene.box.position))
            end)"""), [0.1], 0.02)

    def test_a_finished_ride_stays_finished_through_a_reload(self):
        player = self.watch_code("rig.ride(scene.box, scene.line, {speed = 600})")
        player.until("scene.box.position[3] > 3.999")
        self.script(PRELUDE + "rig.ride(scene.box, scene.line, {speed = 0.001})")
        player.reloaded()
        self.assert_close(player.ask("scene.box.position"), [0, 3, 4], 1e-6)

    def test_attach_against_a_rotation_matrix(self):
        for turn in (True, False):
            pose, = self.sample(1, f"""
                scene.boat = {{type = "model", position = {{1, 2, 3}}, heading = 70, pitch = 20,
                               roll = -35}}
                rig.attach(scene.box, scene.boat, {{offset = {{3, 1, 2}}, heading = 5, pitch = -9,
                                                    turn = {str(turn).lower()}}})
                """, "scene.box:pose()")
            offset = (rotation(70, 20, -35) if turn else np.eye(3)) @ [3, 1, 2]
            self.assert_close(pose, [*(offset + [1, 2, 3]), *np.multiply([75, 11, -35], turn)])

    def test_an_offset_from_the_camera_is_ahead_up_and_right(self):
        position, = self.sample(1, """
            scene.camera.position, scene.camera.target = {0, 0, 9}, {0, 0, 0}
            rig.attach(scene.lamp, scene.camera, {offset = {3, 1, 2}})""", "scene.lamp.position")
        self.assert_close(position, [2, 1, 6])


class Mathematics(LibraryTest):
    def test_vec_against_numpy(self):
        a, b = np.array([1, -2, 3.5]), np.array([-4, 0.5, 2])
        size = np.linalg.norm(a)
        cases = {
            "add(a, b)": a + b, "sub(a, b)": a - b, "dot(a, b)": a @ b, "scale(a, 3)": 3 * a,
            "cross(a, b)": np.cross(a, b), "distance(a, b)": np.linalg.norm(a - b),
            "length(a)": size, "unit(a)": a / size, "unit {0, 0, 0}": [0, 0, 0],
            "mix(a, b, 0.25)": a + (b - a) / 4, "toward(vec.angles(a))": a / size,
            "rotate(a, 70, 20, -35)": rotation(70, 20, -35) @ a, "toward(90)": [0, 0, 1]}
        rows = self.run_for(0, "local a, b = {1, -2, 3.5}, {-4, 0.5, 2}; " + " ".join(
            f"show(vec.{call})" for call in cases))
        for row, expected in zip(rows, cases.values(), strict=True):
            self.assert_close(row, expected)

    def test_noise_is_bounded_smooth_and_seeded(self):
        def series(number, seed, octaves=1, place="i / 50"):
            return np.array(self.run_for(0, f"""local at = noise.new({number}, {octaves})
                for i = -2000, 2000 do show(at({place})) end""", seed=seed))

        first = series(1, 1)
        self.assertEqual(first.tolist(), series(1, 1).tolist())
        for other in (series(2, 1), series(1, 2), series(1, 1, place="0, i / 50"),
                      series(1, 1, place="0, 0, i / 50")):
            self.assertLess(abs(np.corrcoef(first, other)[0, 1]), 0.4)
            self.assertLess(np.abs(np.diff(other, 2)).max(), 0.02)
        for values in (first, series(1, 1, 4), series(1, 1, place="i")):
            self.assertTrue(-1 <= values.min() < -0.4 and 0.4 < values.max() <= 1)
            self.assertLess(abs(values.mean()), 0.15)


class WrongArguments(LibraryTest):
    # A right call of each function. Each argument in turn is replaced by wrong ones.
    CALLS = {
        "task.run": ["print"], "task.every": ["1", "print"], "task.wait": ["1"],
        "task.wait_key": ['"a"'], "task.wait_until": ["print"], "task.wait_for": ["motion"],
        "task.all": ["print", "print"], "task.any": ["print", "print"],
        "tween.to": ["scene.box", '"heading"', "1", "1", '"linear"'],
        "tween.angle": ["scene.box", '"heading"', "1", "1", '"linear"'],
        "track.new": ["{{0, 1}}"], "track.new {{0, 1}}": ["1"],
        "track.play": ["scene.box", '"heading"', "{{0, 1}}"], "shots.play": ["{}"],
        "rig.ride": ["scene.box", "scene.line", "{}"],
        "rig.attach": ["scene.box", "scene.lamp", "{}"],
        "blend.mix": ["0", "1", "0.5", '"linear"'], "noise.new": ["1", "2"],
        "noise.new()": ["1", "2", "3"], "motion.cancel": ["motion"], "job.cancel": ["job"],
        **{f"vec.{name}": ["v", "v"] for name in ("add", "sub", "dot", "cross", "distance")},
        **{f"vec.{name}": ["v"] for name in ("length", "unit", "angles")},
        "vec.scale": ["v", "2"], "vec.mix": ["v", "v", "1"], "vec.toward": ["1", "2"],
        "vec.rotate": ["v", "1", "2", "3"],
    }

    def assert_refused(self, calls):
        code = PRELUDE + 'local v, job = {1, 2, 3}, task.run(function() end); '
        code += 'local motion = tween.to({x = 0}, "x", 1, 1)\n' + "\n".join(
            f"task.run(function() show({line}, select(2, pcall(function() {call}; end))) end)"
            for line, call in enumerate(calls, 2))
        errors = dict(row for row in self.lua(code, THINGS) if isinstance(row, list))
        for line, call in enumerate(calls, 2):
            with self.subTest(call):
                self.assertRegex(errors.get(line, "accepted"),
                                 rf"test\.lua:{line}: .*(must be|has no|expected|unknown)")

    def test_every_argument_of_every_function(self):
        self.assert_refused([
            f"{name}({', '.join([*right[:i], wrong, *right[i + 1:]])})"
            for name, right in self.CALLS.items() for i in range(len(right))
            for wrong in ('"wrong"', "true", "0 / 0", "scene.title")])

    def test_the_list_above_is_whole(self):
        names = self.run_for(0, """for module, functions in pairs {task = task, tween = tween,
            track = track, shots = shots, rig = rig, vec = vec, noise = noise} do
              for name in pairs(functions) do show(module .. "." .. name) end
            end""")
        self.assertEqual(set(names) - set(self.CALLS), set())

    def test_wrong_values_and_options(self):
        shot = "shots.play {{at = 0, position = v, target = v, %s}}"
        self.assert_refused([
            "task.wait(-1)", "task.every(0, print)", "task.all()", "task.any(print, nil)",
            "task.wait_key('f10')",
            "tween.to(scene.box, 'position', {1, 2}, 1)", "tween.to(scene.box, 'color', '#12', 1)",
            "tween.to({}, 'x', 1, 1)", "tween.to(scene.box, 'heading', 1, -1)",
            "tween.angle(scene.box, 'position', v, 1)",
            "track.new {}", "track.new {1, 2}", "track.new {{1, 0}, {0, 0}}", "track.new {{0}}",
            "track.new {{0, 1}, {1, v}}", "track.new {loop = 0, {0, 1}}",
            "track.new {lop = 1, {0, 1}}", "track.new {{0, 1}, {1, 2, 'soft'}}",
            "track.new {angle = 'no', {0, 1}}", "track.new {{0, 1}, {1, 2, easing = 'linear'}}",
            "shots.play {}", "shots.play {7}", "shots.play {{at = 0, position = v}}",
            *(shot % wrong for wrong in ("fov = 'x'", "blend = -1", "easing = 3", "zoom = 2")),
            *(f"rig.ride(scene.box, scene.line, {{{wrong}}})"
              for wrong in ("speed = 'x'", "start = v", "sped = 1", "face = 'no'", "2")),
            *(f"rig.attach(scene.box, scene.lamp, {{{wrong}}})"
              for wrong in ("offset = 1", "heading = v", "pitch = v", "turn = 0", "0, 1, 0")),
            "rig.attach(scene.box, scene.box)", "noise.new(0.5)", "noise.new(1, 0)",
            "noise.new()()", "vec.length {1, 2}"])

    def test_waiting_outside_a_task(self):
        for call in ("wait()", "wait_key()", "wait_until(print)", "all(print)", "any(print)"):
            self.assertRegex(self.lua_error(f"{MODULES}\ntask.{call}"), r"^test\.lua:2:.*task\.run")
