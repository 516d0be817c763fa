"""What scripts can ask of the world, the levers that they can pull, and their own controls."""

import numpy as np

from harness import PlayerTest
from test_library import rotation

SLOPE = {"type": "terrain", "amplitude": 0, "level": -2, "slope": [0.3, -0.2]}
FLAT = {"type": "water", "waves": [], "level": 1}


def listed(numbers):
    return ", ".join(repr(float(number)) for number in numbers)


class Cast(PlayerTest):
    def cast(self, objects, *rays):
        return self.lua("\n".join(f"show(player.cast({listed(ray)}))" for ray in rays), objects)

    def compare(self, thing, solve, tolerance=1e-4):
        """Aims rays of any length from all round at places near the origin."""
        random = np.random.default_rng(1)
        origins = random.normal(size=(150, 3))
        origins *= 8 / np.linalg.norm(origins, axis=1, keepdims=True)
        ways = random.uniform(-1.2, 1.2, (150, 3)) - origins
        hits = 0
        for origin, way, hit in zip(origins, ways, self.cast(
                {"thing": thing}, *np.hstack([origins, ways])), strict=True):
            way = way / np.linalg.norm(way)
            distance = solve(origin, way)
            if distance is None or not 0 < distance < 2000:
                self.assertFalse(hit, (origin, way))
            else:
                hits += 1
                self.assertTrue(hit, (origin, way))
                self.assert_close(hit[1:], [*(origin + distance * way), distance], tolerance)
        self.assertGreater(hits, 15)

    def test_sloping_ground(self):
        for x, z in ((0.3, -0.2), (9, 4)):
            up = np.array([-x, 1, -z])
            self.compare({**SLOPE, "slope": [x, z]}, lambda o, d: (-2 - o @ up) / (d @ up), 1e-3)

    def test_a_steep_hill_is_not_stepped_over(self):
        hill = {"type": "terrain", "amplitude": 0, "landforms": [{"radius": 5, "height": 20}]}
        hits = self.cast({"hill": hill}, *([-x, 16, 0, 1, 0, 0] for x in range(20, 40)))
        self.assertEqual([hit and hit[0] for hit in hits], ["hill"] * 20)

    def test_flat_and_bounded_water(self):
        for bounds, norm in (("none", None), ("rectangle", np.inf), ("ellipse", 2)):
            def solve(origin, way):
                distance = (1 - origin[1]) / way[1]
                place = ((origin + distance * way)[::2] - [0.5, 0]) / [2, 1]
                return distance if not norm or np.linalg.norm(place, norm) < 1 else None

            self.compare({**FLAT, "bounds": bounds, "center": [0.5, 0], "size": [4, 2]}, solve,
                         1e-3)

    def test_a_turned_and_stretched_box(self):
        back, half = rotation(70, 20, -35).T, np.array([1.5, 0.5, 1])

        def solve(origin, way):
            ends = (np.array([-half, half]) - back @ (origin - [0.2, 0, 0])) / (back @ way)
            enter = ends.min(axis=0).max()
            return enter if enter < ends.max(axis=0).min() else None

        self.compare({"type": "model", "position": [0.2, 0, 0], "scale": [3, 1, 2], "heading": 70,
                      "pitch": 20, "roll": -35}, solve)

    def test_a_sphere(self):
        ball = {"type": "model", "shape": "sphere", "scale": 4, "position": [0, 1, 0]}
        *hits, miss = self.cast({"ball": ball}, *([x, 1.1, 9, 0, 0, -1] for x in (0, 1, 1.7, 2.05)))
        self.assert_close([hit[3] for hit in hits], np.sqrt(3.99 - np.square([0, 1, 1.7])), 0.03)
        self.assertFalse(miss)

    def test_a_roller(self):
        barrel = {"type": "roller", "radius": 1, "position": [3, 2, 0]}
        top, side, miss = self.cast({"barrel": barrel}, [3, 9, 0, 0, -1, 0], [9, 2, 0, -1, 0, 0],
                                    [4.2, 9, 0, 0, -1, 0])
        self.assert_close([top[2], side[1]], [3, 4], 0.06)
        self.assertFalse(miss)

    def test_the_nearest_within_range_wins(self):
        objects = {"ground": SLOPE, "box": {"type": "model", "position": [0, 3, 0]}, "sea": FLAT}
        for order in (objects, dict(reversed(objects.items()))):
            hits = self.cast(order, *([0, y, 0, 0, -5, 0, reach] for y, reach in (
                (9, 99), (2, 99), (0, 99), (9, 5.6), (9, 5.4), (2, 0.9), (-3, 99))))
            self.assertEqual([hit[0] if hit else None for hit in hits],
                             ["box", "sea", "ground", "box", None, None, None])

    def test_a_model_is_hit_where_it_was_just_put(self):
        hit, = self.lua("""scene.box = {type = "model"}; scene.box.position = {5, 0, 0}
            show(player.cast(0, 0, 0, 1, 0, 0))""")
        self.assert_close(hit[1:], [4.5, 0, 0, 4.5], 1e-6)

    def test_wrong_arguments(self):
        for wrong in ("", "0, 0, 0, 0, 0, 0", "0, 0, 0 / 0, 1, 0, 0", "0, 0, 0, 1, 0, 0, -1",
                      "{0, 0, 0}, {1, 0, 0}"):
            with self.subTest(wrong):
                self.assertRegex(self.lua_error(f"\nplayer.cast({wrong})"), r"^test\.lua:2:")


class Flocks(PlayerTest):
    def test_near_centroid_and_heading_against_every_member(self):
        balls = [(0, 0, 0, 2), (3, 1, -2, 3.5), (0, 0, 0, 1e5), (99, 0, 0, 1), (1, 1, 1, 0)]
        code = """local fish, ticks = scene.fish, 0
            local function report()
              local members = {}
              for i = 1, fish.count do members[i] = {fish:member(i)} end
              show(members, {fish:centroid()}, {fish:heading()}, {fish:pose()}, %s)
            end
            report()
            function on.update()
              ticks = ticks + 1
              if ticks == 30 then
                report(); fish.count = 100; report(); fish.count = 500; report()
              end
            end""" % ", ".join(f"fish:near{ball}" for ball in balls)
        rows = self.lua(code, {"fish": {"type": "flock", "count": 300, "radius": 4}}, "--start", 1)
        self.assertEqual(len(rows), 4)
        for members, centroid, angles, pose, *found in rows:
            places, velocities = np.hsplit(np.array(members), 2)
            self.assert_close(centroid, places.mean(axis=0), 1e-4)
            self.assert_close(pose[:3], centroid, 1e-4)
            mean = velocities.mean(axis=0)
            self.assert_close(rotation(*angles, 0)[:, 0], mean / np.linalg.norm(mean), 1e-4)
            for (*center, radius), indices in zip(balls, found):
                inside = np.linalg.norm(places - center, axis=1) <= radius
                self.assertEqual(indices, (np.flatnonzero(inside) + 1).tolist())

    def test_an_empty_flock_gives_numbers(self):
        near, *numbers = self.lua(
            "local f = scene.fish; show(f:near(0, 0, 0, 9)); show(f:centroid()); show(f:heading())",
            {"fish": {"type": "flock", "count": 0}})
        self.assertEqual(near, [])
        self.assertTrue(np.isfinite(np.concatenate(numbers)).all())

    def test_attract_and_scare_act_within_their_radius_and_time(self):
        def distances(call):
            return np.linalg.norm(self.lua(call + """
                function on.update()
                  if player.time() < 2.99 then return end
                  for i = 1, 200 do show({scene.fish:member(i)}) end
                end""", {"fish": {"type": "flock", "count": 200, "radius": 6}}, "--start", 3
            ) @ np.eye(6, 3), axis=1)

        usual = distances("")
        self.assertLess(distances("scene.fish:attract(0, 0, 0, 20, 3)").mean(), 0.7 * usual.mean())
        scared = distances("scene.fish:scare(0, 0, 0, 20, 3)")
        self.assertGreater(scared.mean(), 1.3 * usual.mean())
        brief = distances("scene.fish:scare(0, 0, 0, 20, 0)")
        self.assertNotEqual(brief.tolist(), usual.tolist())
        self.assertLess(brief.mean(), 0.7 * scared.mean())
        for lever in ("attract", "scare"):
            self.assert_close(distances(f"scene.fish:{lever}(90, 0, 0, 20, 3)"), usual)


class Flows(PlayerTest):
    def test_wind_is_steady_or_gusts_about_its_speed(self):
        code = "for i = 1, 2000 do show(scene.air:velocity(i * 3.7, 1, i % 50 * 9.1)) end"
        air = {"type": "wind", "speed": 6, "direction": 120}
        steady = 6 * rotation(120, 0, 0)[:, 0]
        self.assert_close(self.lua(code, {"air": {**air, "gustiness": 0}}), [steady] * 2000, 1e-5)
        gusts = np.array(self.lua(code, {"air": air}))
        self.assert_close(gusts.mean(axis=0), steady, 0.6)
        self.assertGreater(gusts[:, 2].std(), 0.3)

    def test_water_moves_in_circles_that_shrink_with_depth(self):
        sea = {"type": "water", "current": [0.3, -0.1],
               "waves": [{"wavelength": 20, "amplitude": 0.01, "direction": 90}]}
        rows = np.array(self.lua("""for z = 0, 19 do for y = -9, 0, 3 do
            show(y, z, scene.sea:velocity(2, y, z)) end end""", {"sea": sea}, time=2))
        k = 2 * np.pi / 20
        omega = np.sqrt(9.81 * k)
        speed, phase = 0.01 * omega * np.exp(k * rows[:, 0]), k * rows[:, 1] - 2 * omega
        self.assert_close(rows[:, 2:].T, [0.3 + 0 * speed, speed * np.sin(phase),
                                          speed * np.cos(phase) - 0.1], 3e-4)

    def test_a_tangent_is_the_slope_of_at(self):
        for closed in (False, True):
            rows = np.array(self.lua("""local path = scene.path
                for i = 1, 49 do
                  local s = path:length() * i / 50
                  show({path:tangent(s)}, {path:at(s - 1e-3)}, {path:at(s + 1e-3)})
                end""", {"path": {"type": "path", "closed": closed,
                                  "points": [[0, 0, 0], [4, 1, 0], [5, 3, 6], [-2, 0, 3]]}}))
            self.assert_close(rows[:, 0], (rows[:, 2] - rows[:, 1]) / 2e-3, 1e-3)

    def test_poses(self):
        place = {"position": [1, 2, 3]}
        box, lamp, camera, boat, barrel = self.lua("""function on.update(dt)
              if dt == 0 then return end
              for name in ("box lamp camera boat barrel"):gmatch("%a+") do
                show(scene[name]:pose())
              end
            end""", {
            "ground": {**SLOPE, "slope": [0.5, 0]}, "sea": FLAT,
            "box": {"type": "model", **place, "heading": 10, "pitch": 20, "roll": 30},
            "lamp": {"type": "light", **place, "heading": 40, "pitch": -50},
            "camera": {"type": "camera", **place, "target": [1, 3, 4], "roll": 7},
            "boat": {"type": "model", **place, "water": "sea", "draft": 0.25},
            "barrel": {"type": "roller", "ground": "ground", "gravity": 0, "heading": 90},
        }, "--start", 1 / 60)
        self.assert_close([box, lamp, camera, boat], [
            [1, 2, 3, 10, 20, 30], [1, 2, 3, 40, -50, 0], [1, 2, 3, 90, 45, 7],
            [1, 0.75, 3, 0, 0, 0]], 1e-5)
        self.assert_close(rotation(*barrel[3:])[:, 2] @ [-0.5, 1, 0], 0, 1e-4)


KNOBS = {"type": "controls", "parameters": {
    "rain": {"default": 0.2}, "boats": {"default": 3, "min": 1, "max": 9, "whole": True},
    "lit": {"default": True}, "glow": {"default": "#ff0000"}, "spot": {"default": [1, -2, 3]},
    "word": {"default": "héllo"}, "mood": {"default": "calm", "choices": ["calm", "wild"]}}}
DEFAULTS = {"rain": 0.2, "boats": 3, "lit": True, "glow": "#ff0000", "spot": [1, -2, 3],
            "word": "héllo", "mood": "calm"}
READ = "show({%s})" % ", ".join(f"{name} = scene.knobs.{name}" for name in DEFAULTS)


class Controls(PlayerTest):
    def test_kinds_and_set(self):
        self.assertEqual(self.lua(READ, {"knobs": KNOBS}), [DEFAULTS])
        sets = ("rain=1", "boats=9", "lit=false", "glow=#00ff00", "spot=[4,5,6]", "word=x",
                "mood=wild")
        self.assertEqual(
            self.lua(READ, {"knobs": KNOBS}, *(a for s in sets for a in ("--set", "knobs." + s))),
            [dict(zip(DEFAULTS, (1, 9, False, "#00ff00", [4, 5, 6], "x", "wild")))])

    def test_wrong_values_from_the_file_the_command_line_and_lua(self):
        for name, value in (("rain", 1.5), ("rain", "wet"), ("boats", 2.5), ("boats", 0),
                            ("lit", 1), ("glow", "red"), ("spot", 1), ("mood", "odd"), ("rian", 0)):
            with self.subTest(name=name, value=value):
                scene = self.scene({"knobs": {**KNOBS, name: value}})
                line = (self.folder / scene).read_text().count("\n") - 2
                self.assertRegex(self.play(scene, "--check", status=1).stderr,
                                 rf"^scene\.json:{line}:\d+: error: .*{name}")
                self.assertIn(name, self.play(self.scene({"knobs": KNOBS}), "--check", "--set",
                                              f"knobs.{name}={value}", status=2).stderr)
                self.assertRegex(self.lua_error(f"\nscene.knobs.{name} = {value!r}",
                                                {"knobs": KNOBS}), rf"^test\.lua:2:.*{name}")

    def test_wrong_declarations_are_located(self):
        for wrong in ('"a": {}', '"a": 3', '"a": {"default": 5, "max": 2}',
                      '"a": {"default": 1, "min": 2, "max": 0}', '"a": {"default": [1, 2]}',
                      '"a": {"default": 0, "mx": 1}', '"a": {"default": 0.5, "whole": true}',
                      '"a": {"default": "x", "choices": ["y"]}', '"a": {"default": null}',
                      '"a": {"default": "x", "choices": [1]}', '"type": {"default": 0}',
                      '"a": {"default": "x", "choices": []}', '"name": {"default": 0}',
                      '"parameters": {"default": 0}', '"a.b": {"default": 0}',
                      '"a": {"default": 0}, "a": {"default": 1}'):
            with self.subTest(wrong):
                self.write("s.json", '{"version": 1, "objects": {"knobs": {"type": "controls",\n'
                                     '"parameters": {\n%s\n}}}}' % wrong)
                self.assertRegex(self.play("s.json", "--check", status=1).stderr,
                                 r"^s\.json:3:\d+: error: ")

    def test_extends_sets_values(self):
        base = self.scene({"knobs": {**KNOBS, "boats": 4}}, "base.json")
        self.assertEqual(self.lua(READ, {"knobs": {"rain": 0.9}}, extends=base),
                         [{**DEFAULTS, "rain": 0.9, "boats": 4}])

    def test_made_set_and_reset_from_lua(self):
        self.assertEqual(self.lua("""
            scene.own = {type = "controls", parameters = {a = {default = 2, max = 5}}, a = 4}
            show(scene.own.a); scene.own.a = 5; show(scene.own.a)
            scene.own.a = nil; show(scene.own.a)
            scene.own = {type = "controls", parameters = {a = {default = "new"}}}
            show(scene.own.a)"""), [4, 5, 2, "new"])

    def test_reload_takes_values_and_declarations(self):
        player = self.watch(self.scene({"knobs": KNOBS}))
        self.scene({"knobs": {**KNOBS, "mood": "wild"}})
        player.reloaded()
        self.assertEqual(player.ask("scene.knobs.mood"), "wild")
        self.scene({"knobs": {"type": "controls", "parameters": {"mood": {"default": [7, 8, 9]}}}})
        player.reloaded()
        self.scene({"knobs": {**KNOBS, "rain": 2}})
        player.wait_error("rain")
        self.assertEqual(player.ask("scene.knobs.mood"), [7, 8, 9])
        self.assertFalse(player.ask("(pcall(function() return scene.knobs.rain end))"))
