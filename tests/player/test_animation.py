"""Clips against closed forms: where nodes are, what a ray meets, and what is drawn."""

import json
import re

import numpy as np

from figures import SQUARE, STAGE, UNLIT, Figure, FigureTest, paint, seen
from harness import ROOT, TINY, read_light, shown

RED = paint((1, 0, 0, 1), doubleSided=True, **UNLIT)


def about_z(degrees):
    return (0, 0, np.sin(np.radians(degrees) / 2), np.cos(np.radians(degrees) / 2))


def slider():
    """In the clip "slide", a square's x is the time, up to 2 s. In "lift", its y is 1."""
    figure = Figure()
    body = figure.square(RED, name="body")
    figure.clip("slide", (body, "translation", [0, 2], [(0, 0, 0), (2, 0, 0)]))
    figure.clip("lift", (body, "translation", [0], [(0, 1, 0)]))
    return figure


def arm():
    """A square whose top is skinned to an elbow, and morphs. Gives its corners at a time too."""
    figure = Figure()
    elbow = figure.node(False, translation=(0, 0.25, 0))
    root = figure.node(children=[elbow])
    shares, stretch = np.array([0, 0, 0.75, 1]), np.array([(0, 0, 0)] * 2 + [(0, 0.8, 0)] * 2)
    binds = np.array([np.eye(4)] * 2)
    binds[1, 3, 1] = -0.25
    skin = figure.add("skins", {"joints": [root, elbow],
                                "inverseBindMatrices": figure.accessor(binds)})
    # A skinned mesh's own place counts for nothing.
    body = figure.square(RED, (5, 0, 0), skin=skin,
                         streams={"JOINTS_0": [(0, 1, 0, 0)] * 4,
                                  "WEIGHTS_0": [(1 - share, share, 0, 0) for share in shares]},
                         primitive={"targets": [{"POSITION": figure.accessor(stretch)}]})
    figure.clip("bend", (elbow, "rotation", [0, 2], [about_z(0), about_z(60)]),
                (root, "translation", [0, 2], [(0, 0, 0), (0, 0, 1)]),
                (body, "weights", [0, 2], [0, 2]))

    def corners(time):
        angle, morphed = np.radians(30 * time), SQUARE + time * stretch
        turn = np.array([[np.cos(angle), np.sin(angle), 0], [-np.sin(angle), np.cos(angle), 0],
                         [0, 0, 1]])
        bent = (morphed - (0, 0.25, 0)) @ turn + (0, 0.25, 0)
        return morphed + shares[:, None] * (bent - morphed) + (0, 0, time / 2)

    return figure, corners


def still(points):
    figure = Figure()
    figure.square(RED, points=points)
    return figure


def redness(picture):
    return np.clip(picture[..., 0] - picture[..., 2], 0, 1)


class ClipTest(FigureTest):
    def trace(self, figure, code="", ticks=90, **parameters):
        """The pose of the node "body" in each tick, after `code` has run with the tick as `n`."""
        return np.array(self.lua(f"""
            local thing, n = scene.thing, -1
            function on.update()
              n = n + 1
              {code}
              show(thing:node("body"))
            end""", {"thing": self.thing(figure, **parameters)}, "--start", ticks / 60))[:ticks]


TIMES = np.arange(90) / 60


class Keys(ClipTest):
    def follow(self, path, *keys):
        figure = Figure()
        figure.clip("go", (figure.square(RED, name="body"), path, *keys))
        return self.trace(figure, animation="go")

    def test_step_keys_hold_and_change_on_time(self):
        found = self.follow("translation", [0.1, 0.3, 0.7, 2], [(x, 0, 0) for x in (1, 2, 3, 4)],
                            "STEP")
        self.assert_close(found[:, 0], 1 + (TIMES >= 0.3) + (TIMES >= 0.7))

    def test_linear_keys_hold_before_the_first(self):
        found = self.follow("translation", [0.5, 1, 2], [(1, 0, 0), (3, 0, 0), (-1, 0, 0)])
        self.assert_close(found[:, 0], np.interp(TIMES, [0.5, 1, 2], [1, 3, -1]), 1e-6)

    def test_cubic_keys_give_a_cubic_exactly(self):
        def keys(t):
            return [(3 * t * t - 2, 0, 0), (t ** 3 - 2 * t, 0, 0), (3 * t * t - 2, 0, 0)]
        found = self.follow("translation", [0, 0.5, 2], keys(0) + keys(0.5) + keys(2),
                            "CUBICSPLINE")
        self.assert_close(found[:, 0], TIMES ** 3 - 2 * TIMES, 1e-6)

    def test_a_turn_takes_the_shorter_way_at_an_even_pace(self):
        found = self.follow("rotation", [0, 2], [about_z(-80), -np.array(about_z(80))])
        self.assert_close(found[:, 4], -80 + 80 * TIMES, 1e-4)

    def test_a_node_goes_with_its_parents_and_its_model(self):
        figure = Figure()
        body = figure.square(RED, (0, 0, 1), name="body", is_root=False)
        figure.clip("go", (figure.node(children=[body]), "scale", [0, 2], [(1, 1, 1), (1, 1, 3)]))
        found = self.trace(figure, animation="go", faces="+z", heading=90, scale=[2, 1, 1],
                           position=[7, 0, 0])
        self.assert_close(found, [(7, 0, 2 + 2 * time, 90, 0, 0) for time in TIMES], 1e-6)


class Scripts(ClipTest):
    def test_a_clip_loops_on_the_scenes_clock_whenever_it_is_chosen(self):
        found = self.trace(slider(), 'if n == 30 then thing.animation = "slide" end', 150)[:, 0]
        self.assert_close(found, [0 if n < 30 else n / 60 % 2 for n in range(150)], 1e-6)

    def test_a_new_speed_carries_on_from_the_same_pose(self):
        found = self.trace(slider(), "if n == 60 then thing.animation_speed = -0.5 end",
                           animation="slide")
        self.assert_close(found[:, 0], np.where(TIMES < 1, TIMES, 1.5 - TIMES / 2), 1e-6)

    def test_the_time_is_read_and_set(self):
        code = """if n == 30 then thing.animation, thing.animation_time = "slide", 0 end
                  if n == 60 then thing.animation_time = thing.animation_time + 0.25 end"""
        self.assert_close(self.trace(slider(), code)[:, 0],
                          np.maximum(TIMES - 0.5, 0) + 0.25 * (TIMES >= 1), 1e-6)

    def test_a_clip_that_does_not_loop_starts_when_chosen_and_holds(self):
        found = self.trace(slider(), 'if n == 30 then thing.animation = "slide" end',
                           animation_loops=False, animation_speed=4)
        self.assert_close(found[:, 0], np.clip(4 * (TIMES - 0.5), 0, 2), 1e-6)

    def test_a_fade_mixes_both_clips_and_can_be_interrupted(self):
        code = """if n == 30 then thing.animation = "lift" end
                  if n == 45 then thing.animation = nil end"""
        found = self.trace(slider(), code, animation="slide", animation_fade=0.5)
        lifted, rested = (t * t * (3 - 2 * t) for t in (np.clip(2 * (TIMES - start), 0, 1)
                                                        for start in (0.5, 0.75)))
        self.assert_close(found[:, 0], TIMES * (1 - lifted) * (1 - rested), 1e-6)
        self.assert_close(found[:, 1], lifted * (1 - rested), 1e-6)

    def test_a_star_plays_every_clip_each_in_its_own_loop(self):
        figure = slider()
        figure.json["animations"].pop()
        figure.clip("tip", (0, "rotation", [0, 0.5], [about_z(0), about_z(40)]))
        found = self.trace(figure, animation="*")
        self.assert_close(found[:, [0, 4]], np.c_[TIMES, 80 * (TIMES % 0.5)], 1e-4)

    def test_with_a_period_each_of_a_stars_clips_plays_a_whole_number_of_times(self):
        figure = slider()
        figure.json["animations"].pop()
        figure.clip("tip", (0, "rotation", [0, 0.7], [about_z(0), about_z(40)]))
        poses = np.array(self.lua('function on.update() show(scene.thing:node("body")) end',
                                  {"thing": self.thing(figure, animation="*")},
                                  "--period", 2, "--start", 4.1))
        self.assertGreater(np.ptp(poses[:, 4]), 35)
        self.assert_close(poses[121:159], poses[1:39], 1e-4)

    def test_a_reload_keeps_the_pose(self):
        objects = {"thing": self.thing(slider(), animation="slide")}
        running = self.watch(self.scene(objects))
        running.ticks(3)
        held = running.ask('scene.thing.animation_speed = 0; return (scene.thing:node("body"))')
        self.scene({**objects, "other": {"type": "model"}})
        running.reloaded()
        self.assertEqual(running.ask('(scene.thing:node("body"))'), held)

    def test_things_attach_to_a_node(self):
        found = self.lua("""
            require("rig").attach(scene.hat, scene.thing, {node = "body", offset = {0, 1, 0}})
            show(scene.thing:duration("slide"))
            function on.update() show(scene.hat.position) end""",
                         {"thing": self.thing(slider(), animation="slide"),
                          "hat": {"type": "model"}}, "--start", 0.5)
        self.assertEqual(found[0], 2)
        self.assert_close(found[-1], (0.5, 1, 0), 1.01 / 60)

    def test_wrong_names_are_refused_with_a_suggestion(self):
        objects = {"thing": self.thing(slider()), "fish": {"type": "flock", "count": 1}}
        for code, words in (
                ('scene.thing.animation = "slid"', 'has "slide", "lift"); did you mean "slide"'),
                ('scene.thing:duration("lifts")', 'did you mean "lift"'),
                ('scene.thing:node("bdy")', 'no node "bdy"; did you mean "body"'),
                ("scene.thing:node()", 'needs a string for "name"'),
                ('scene.fish.animation = "swim"', 'no clip "swim" (it has none)')):
            with self.subTest(code):
                self.assertRegex(self.lua_error(code, objects), r"test\.lua:1.*" + re.escape(words))

    def test_the_manuals_fox(self):
        figure = Figure()
        head = figure.square(RED, name="Head")
        for name in ("Walk", "Run"):
            figure.clip(name, (head, "translation", [0, 1], [(0, 0, 0), (0, 1, 0)]))
        self.write("fox.glb", figure.text())
        fox, code = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/models.md").read_text(), re.S)
        code += 'require("task").every(4, function() show(fox.animation) end)'
        self.assertEqual(self.lua(code, json.loads("{" + fox + "}"), "--start", 9)[-2:],
                         ["Walk", "Run"])


class Poses(FigureTest):
    def test_a_ray_meets_the_skin_where_it_is_now(self):
        figure, corners = arm()
        points = corners(1.5)
        inside = 0.98 * points + 0.02 * points.mean(0)
        outside = 1.02 * points - 0.02 * points.mean(0)
        casts = "\n".join(f"show(({{player.cast({x}, {y}, 5, 0, 0, -1)}})[4] or -1)"
                          for x, y, _ in (*inside, *outside))
        found = self.lua(casts, {"thing": self.thing(figure, animation="bend", animation_time=1.5)})
        self.assert_close(found, [0.75] * 4 + [-1] * 4, 1e-6)

    def test_skins_and_morphs_are_drawn_as_computed_with_their_shadows(self):
        figure, corners = arm()
        wall = {"type": "model", "scale": [9, 9, 0.1], "position": [0, 0, -0.5]}
        pictures = [self.light({"wall": wall, "thing": thing}, "--start", 3.5)
                    for thing in (self.thing(still(corners(1.5)), "a.gltf"),
                                  self.thing(figure, animation="bend"),
                                  self.thing(still(SQUARE), "b.gltf"), self.thing(figure))]
        self.assertGreater(np.abs(pictures[0] - pictures[2]).mean(), 0.02)
        self.assertLess(np.abs(pictures[0] - pictures[1]).mean(), 2e-4)
        self.assertLess(np.abs(pictures[2] - pictures[3]).mean(), 2e-4)

    def test_a_clip_brings_a_mesh_into_view(self):
        picture = self.shoot(slider(), animation="slide", animation_time=1.9, scale=4,
                             position=[-7.6, 0, 0])
        self.assert_close(seen(picture), (1, 0, 0), 0.03)


class Flocks(FigureTest):
    def flock(self, figure, **parameters):
        return {**self.thing(figure), "type": "flock", "count": 1, "radius": 0, "length": 1,
                "min_speed": 0, "max_speed": 0, **parameters}

    def test_faces_turns_a_mesh_to_swim_nose_first(self):
        dart = np.float32([[-1, -0.4, 0.1], [1, 0, 0], [-1, 0.4, -0.3], [-1, 0.3, 0.4]])
        pictures = []
        for faces in ("+x", "+z", "-x", "-z"):
            pictures.append(redness(self.light(
                {"fish": self.flock(still(dart), faces=faces, length=2),
                 "thing": self.thing(still(dart), faces=faces, position=[0, 1.5, 0])})))
            dart = dart[:, [2, 1, 0]] * (-1, 1, 1)
        self.assertGreater(pictures[0][30:].sum(), 100)
        for picture in pictures[1:]:
            self.assertLess(np.abs(picture - pictures[0]).sum(), 2)

    def lifter(self, **parameters):
        """Its clip raises a small tetrahedron by 2 m in 2 s, over two points that are 1 m apart."""
        figure = Figure()
        figure.square(paint((0, 0, 0, 1)), points=SQUARE * (1, 0, 0))
        corners = np.float32([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]) / 8
        body = figure.square(RED, points=corners, indices=(0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3))
        figure.clip("rise", (body, "translation", [0, 2], [(0, -1, 0), (0, 1, 0)]))
        return self.flock(figure, animation="rise", **parameters)

    def heights(self, flock, code, fps):
        """In pixels, for each frame of 2 s. Returns what the script showed too."""
        scene = self.scene({**STAGE, "fish": flock}, scripts=[self.script(code)])
        done = self.play(scene, *TINY, "--size", "96x96", "--seconds", 2, "--fps", fps, "--output",
                         "frames/%02d.hdr")
        rows = [redness(read_light(path)).sum(1) for path in sorted(self.folder.glob("frames/*"))]
        return np.array([-np.average(range(96), weights=row) for row in rows]), shown(done.stdout)

    def test_a_member_plays_its_clip_faster_when_it_hurries(self):
        fastest = 0.02
        heights, speeds = self.heights(self.lifter(max_speed=fastest, turn_rate=0), """
            function on.update()
              local x, y, z, vx, vy, vz = scene.fish:member(1)
              if player.time() > 1 then scene.fish:scare(x - vx, y - vy, z - vz, 5, 0) end
              show(math.sqrt(vx * vx + vy * vy + vz * vz))
            end""", 6)
        paces = 0.3 + 0.7 * np.array(speeds[:110]) / (0.4 * fastest)
        self.assertGreater(paces[-1], 1.3 * paces[50])
        rises, loops = np.diff(heights), paces.reshape(-1, 10).sum(1) / 120
        whole = np.median(rises / loops)
        self.assertTrue(30 < whole < 60, whole)
        self.assert_close((rises / whole - loops + 0.5) % 1, 0.5, 0.03)

    def test_each_member_has_its_own_phase(self):
        one, many = (redness(self.light({"fish": self.lifter(count=count)})).max(1).sum()
                     for count in (1, 12))
        self.assertGreater(many, 3 * one)

    def test_clear_members_show_what_is_behind_them(self):
        glass = Figure()
        glass.square(paint((1, 0, 0, 0.5), alphaMode="BLEND", **UNLIT),
                     points=np.float32([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]),
                     indices=(0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2))
        behind = seen(self.light({}))
        self.assert_close(seen(self.light({"fish": self.flock(glass, length=2)})),
                          (behind + (1, 0, 0)) / 2, 0.04)


class Detail(FigureTest):
    def test_far_copies_have_fewer_triangles(self):
        side = 33
        x, y = np.meshgrid(*[np.linspace(-0.5, 0.5, side)] * 2)
        cells = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
        figure = Figure()
        figure.square(paint((0, 0, 0, 1), doubleSided=True, **UNLIT),
                      points=np.dstack([x, np.cos(9 * x) * np.cos(9 * y) / 4, y]).reshape(-1, 3),
                      indices=(cells + (0, 1, side + 1, 0, side + 1, side)).ravel(),
                      streams={"TEXCOORD_0": np.dstack([x, y]).reshape(-1, 2),
                               "NORMAL": [(0, 1, 0)] * side ** 2})
        self.write("count.glsl", """void surface(inout Surface s, Point p) {
                                      s.emission = vec3(gl_PrimitiveID, 0, 0) / 100.0;
                                    }""")
        most = []
        for size in (3.5, 0.35):
            light = self.light({"camera": {**STAGE["camera"], "position": [0, 6, 6]},
                                "copies": {**self.thing(figure), "type": "scatter", "density": 0,
                                           "placed": [{"x": 0, "z": 0, "size": size}],
                                           "shader": "count.glsl"}})
            most.append(100 * light[..., 0].max())
        self.assertGreater(most[0], 2 * most[1])
        self.assertGreater(most[1], 10)
