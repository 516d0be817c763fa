"""Meshes from Lua, lists of instances, and vertex functions. Each is compared with the same picture
made in an older way."""

import numpy as np

from harness import TINY, PlayerTest, difference, read_picture, shown
from test_docs import code

CAMERA = {"type": "camera", "position": [-6, 4, 1], "target": [0, 0.5, 0]}
FLOOR = {"type": "model", "scale": [30, 0.1, 30], "position": [0, -0.05, 0]}
STAGE = {"camera": CAMERA, "floor": FLOOR, "sky": {"type": "sky", "clouds": 0}}
POINTS = [[-1, 0, -1], [1, 0, -1], [1, 0, 1], [-1, 0, 1], [0, 2, 0]]
FACES = [[1, 2, 3, 4], [2, 1, 5], [3, 2, 5], [4, 3, 5], [1, 4, 5]]
PYRAMID = {"points": POINTS, "faces": FACES}
PLACE = {"x": 0, "z": 0, "size": 3}
TRIANGLE = "points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}"


class Comparing(PlayerTest):
    def picture(self, objects, *arguments, script=None):
        scripts = [self.script(script)] if script else []
        return self.render(self.scene({**STAGE, **objects}, scripts=scripts), *arguments)

    def assert_alike(self, first, second):
        """They differ far less than either does from the empty stage."""
        self.assertLess(difference(first, second), 0.05 * difference(first, self.picture({})))


class Meshes(Comparing):
    def test_a_mesh_is_drawn_as_the_same_obj_is(self):
        normals = [[x, 0.5, z] for x, _, z in POINTS]
        self.write("pyramid.obj", "\n".join(
            [f"{key} {x} {y} {z}" for key, rows in (("v", POINTS), ("vn", normals))
             for x, y, z in rows] + ["f " + " ".join(f"{i}//{i}" for i in face) for face in FACES]))
        for thing in ({"type": "model"}, {"type": "scatter", "density": 0.1},
                      {"type": "flock", "count": 9, "length": 1, "center": [0, 2, 0], "radius": 2}):
            with self.subTest(thing):
                self.assert_alike(
                    self.picture({"it": {**thing, "mesh": {**PYRAMID, "normals": normals}}}),
                    self.picture({"it": {**thing, "file": "pyramid.obj"}}))

    def test_normals_are_worked_out_and_colors_tint(self):
        mesh = {"points": [[0, 0, 0], [0, 0, 2], [2, 2, 2], [2, 2, 0]], "faces": [[1, 2, 3, 4]]}
        self.assert_alike(
            self.picture({"it": {"type": "model", "mesh": {**mesh, "colors": ["#c02010"] * 4}}}),
            self.picture({"it": {"type": "model", "color": "#c02010",
                                 "mesh": {**mesh, "normals": [[-1, 1, 0]] * 4}}}))

    def test_a_ray_meets_the_mesh_that_was_last_given(self):
        heights = self.lua("""
            local height = 0
            function on.update()
              if height > 0 then show((select(3, player.cast(0.2, 9, 0.2, 0, -1, 0)))) end
              height = height + 1
              scene.it.mesh = {points = {{0, height, 0}, {1, height, 0}, {0, height, 1}},
                               faces = {{1, 2, 3}}}
            end""", {"it": {"type": "model"}}, "--frames", 4)
        self.assert_close(heights[:2], [1, 2])

    def test_a_concave_quad_keeps_its_notch_whichever_corner_comes_first(self):
        points = [[-2, 0, 0], [0, 0, 1], [2, 0, 0], [0, 0, 3]]
        for first in range(4):
            mesh = {"points": points, "faces": [[(first + i) % 4 + 1 for i in range(4)]]}
            (hits,) = self.lua("""
                local function hits(z) return player.cast(0.1, 9, z, 0, -1, 0) ~= nil end
                show(hits(0.5), hits(2))""", {"it": {"type": "model", "mesh": mesh}})
            self.assertEqual(hits, [False, True])

    def test_a_fault_is_an_error_at_the_scripts_line(self):
        for lists, message in (
                (TRIANGLE + ", faces = {{1, 2, 3}, {1, 2, 4}}", 'item 2 of "faces".*1 to 3'),
                (TRIANGLE + ", faces = {{0, 1, 2}}", "from 1 to 3"),
                (TRIANGLE + ", faces = {{1, 2, 2.5}}", "indices"),
                (TRIANGLE + ", faces = {{1, 2}}", "three or four"),
                ("points = {{0, 0/0, 0}}, faces = {{1, 1, 1}}", 'item 1 of "points".*finite'),
                ("points = {{0, 1/0, 0}}, faces = {{1, 1, 1}}", "finite"),
                (TRIANGLE + ", faces = {{1, 2, 3}}, uvs = {{0, 0}}", "each of the 3 points"),
                (TRIANGLE + ", faces = {{1, 2, 3}}, colors = {1, 2, 3}", '"colors"'),
                (TRIANGLE + ", face = {}", '"faces"'), (TRIANGLE, "needs"),
                ("points = many, faces = {{1, 1, 1}}", "limit of 100000")):
            script = f"""local many = {{}}; for i = 1, 100001 do many[i] = 0 end
                scene.it.mesh = {{{lists}}}"""
            self.assertRegex(self.lua_error(script, {"it": {"type": "model"}}),
                             f"test.lua:2.*{message}")


class Instances(Comparing):
    def test_instances_are_drawn_as_models_are(self):
        placed = [{"position": [0, 1, -2], "heading": 30, "pitch": 20, "color": "#2040e0"},
                  {"position": [1, 1, 2], "roll": 40, "scale": [0.5, 1, 0.3]}]
        models = {f"m{i}": {"type": "model", "mesh": PYRAMID, **each}
                  for i, each in enumerate(placed)}
        self.assert_alike(
            self.picture({"all": {"type": "instances", "mesh": PYRAMID, "placed": placed}}),
            self.picture(models))

    def test_frames_between_ticks_show_a_motion_but_not_a_jump(self):
        box = {"it": {"type": "instances", "placed": [{}]}}
        script = """function on.update()
            local tick = math.floor(player.time() * 60 + 0.5)
            if %s then scene.it:place {{position = {0, 1, 2 * tick - 7}}} end
        end"""
        for condition, z in (("true", 0), ("tick == 4", 1)):
            self.assert_alike(self.picture(box, "--start", 3.5 / 60, script=script % condition),
                              self.picture({"it": {"type": "model", "position": [0, 1, z]}}))

    def test_a_bad_list_is_refused_and_changes_nothing(self):
        for given, message in (("{{}, {position = {0, 0/0, 0}}}", "item 2.*finite"),
                               ("{{postion = 1}}", '"position"'), ("{{1, 2, 3}}", "names as keys"),
                               ("{5}", "item 1 must be a table"), ("5", "needs a list"),
                               ("{position = {0, 0, 0}}", "list of tables"),
                               ("{{color = 'red'}}", "color"), ("many", "limit of 100000")):
            (fault, count), = self.lua(f"""local many = {{}}; for i = 1, 100001 do many[i] = 0 end
                local _, fault = pcall(function() scene.it:place({given}) end)
                show(fault, scene.it:count())""", {"it": {"type": "instances", "placed": [{}]}})
            self.assertRegex(fault, f"test.lua:2.*{message}")
            self.assertEqual(count, 1)

    def test_a_list_counts_as_the_objects_memory(self):
        script = "local list = {}; for i = 1, 50000 do list[i] = {} end; scene.it:place(list)"
        self.assertIn("object_memory", self.lua_error(
            script, {"it": {"type": "instances"}}, "--limit", "object_memory=4"))

    def test_a_reload_keeps_a_scripts_list_until_placed_is_edited(self):
        running = self.watch(self.scene({"it": {"type": "instances", "placed": [{}]}}))
        running.ask("scene.it:place {{}, {}, {}}")
        for edit, count in (({"placed": [{}], "opacity": 0.5}, 3), ({"placed": [{}, {}]}, 2)):
            self.scene({"it": {"type": "instances", **edit}})
            running.reloaded()
            self.assertEqual(running.ask("scene.it:count()"), count)

    def test_the_docs_scripts(self):
        script = self.script("".join(code("docs/making.md", "lua")) + """
            local update = on.update
            function on.update() update(); show(scene.fleet:count()) end""")
        done = self.play(self.scene(scripts=[script]), "--no-render", "--frames", 2)
        self.assertEqual(shown(done.stdout)[0], 500)


class VertexFunctions(Comparing):
    def moved(self, thing, body, *arguments, before="", **others):
        self.write("own.glsl", f"{before}\nvoid vertex(inout Vertex v, Place p) {{ {body} }}\n")
        return self.picture({"it": {**thing, "shader": "own.glsl"}, **others}, *arguments)

    def test_shape_normals_and_shadow_follow_even_from_out_of_sight(self):
        ball = {"type": "model", "shape": "sphere"}
        self.assert_alike(
            self.moved({**ball, "position": [0, 1, 500], "uniforms": {"back": 500}},
                       "v.position *= vec3(1, 0.5, 4); v.offset.z = -back;",
                       before="uniform float back = 1.0;"),
            self.picture({"it": {**ball, "position": [0, 1, 0], "scale": [1, 0.5, 4]}}))

    def test_it_moves_each_kind_of_copy(self):
        flock = {"type": "flock", "count": 5, "length": 1.5, "center": [0, 2, 0], "radius": 1}
        rocks, empty = {"type": "scatter", "density": 0, "placed": [PLACE]}, self.picture({})
        for thing in (rocks, {**rocks, "mesh": PYRAMID}, flock,
                      {**flock, "mesh": PYRAMID}, {"type": "instances", "placed": [{"scale": 2}]}):
            with self.subTest(thing):
                # All of it, and so its shadow, goes into one point.
                gone = self.moved(thing, "v.offset = p.origin - p.position;")
                self.assertLess(difference(gone, empty),
                                0.05 * difference(self.picture({"it": thing}), empty))

    def test_copies_are_brought_in_from_out_of_sight(self):
        def rocks(z):
            return {"type": "scatter", "density": 0, "placed": [{**PLACE, "z": PLACE["z"] + z}]}

        def boxes(z):
            return {"type": "instances", "placed": [{"position": [0, 1, z]}]}

        def fish(z):
            return {"type": "flock", "count": 5, "length": 1.5, "center": [0, 2, z], "radius": 1}
        empty = self.picture({})
        for thing, z in ((rocks, 10), (boxes, 500), (fish, 500)):
            with self.subTest(thing.__name__):
                here = difference(self.picture({"it": thing(0)}), empty)
                self.assertLess(difference(self.picture({"it": thing(z)}), empty), 0.1 * here)
                brought = self.moved(thing(z), f"v.offset.z = -{z}.0;")
                # It has the coarse mesh of something that far off.
                self.assertGreater(difference(brought, empty), 0.3 * here)

    def test_the_wind_and_the_flow_are_those_that_a_script_reads(self):
        wave = {"wavelength": 40, "amplitude": 0.8, "direction": 70, "phase": 50}
        flows = {"air": {"type": "wind", "speed": 1.5, "direction": 80, "gust_size": 50},
                 "sea": {"type": "water", "level": -1.5, "waves": [wave], "current": [0, -0.5],
                         "caustics": "off"}}
        wind, flow = self.lua(
            "show(scene.air:velocity(0, 1, 0)); show(scene.sea:velocity(3, -3, 2))", flows)
        box = {"type": "model", "position": [0, 1, 0], "color": "#ff0000"}
        place = (np.array(box["position"]) + wind + flow).tolist()
        moved = self.moved(box, "v.offset = p.wind + flow_at(vec3(3, -3, 2));", **flows)
        there, here = (self.picture({**flows, "it": {**box, "position": at}})
                       for at in (place, box["position"]))
        self.assertLess(difference(moved, there), 0.15 * difference(here, there))

    def test_each_stage_gets_only_its_own_functions_on_both_dialects(self):
        shared = """
            uniform float lift = 1.0;
            float both(float x);
            float sharp(float x) { if (x < -9.0) discard; return 0.0 * fwidth(x); }
            float calm(vec3 at) {
            #if 1
              return 0.0 * wind_at(at).x;
            #endif
            }
            #define CALM(at) calm(at)
            float both(float x) { return x * lift; }
            void surface(inout Surface s, Point p) { s.color *= both(p.data.x) + sharp(p.uv.x); }"""
        box = {"type": "model", "scale": 2}
        body = "v.offset.y = both(1.0) + CALM(p.position); v.data.x = 0.5; v.color = vec3(1, 0, 0);"
        expected = self.picture({"it": {**box, "position": [0, 1, 0], "color": [0.5, 0, 0]}})
        self.assert_alike(self.moved(box, body, before=shared), expected)
        scene = self.scene({**STAGE, "it": {**box, "shader": "own.glsl"}})
        self.play(scene, *TINY, "--output", "es.png", env={"EELGRASS_OPENGL": "es"})
        self.assert_alike(read_picture(self.folder / "es.png"), expected)

    def test_a_mistake_is_reported_once_at_its_line(self):
        self.write("own.glsl", "void vertex(inout Vertex v, Place p) {\n  v.offset = nonsense;\n}")
        for kind in ("model", "flock"):
            scene = self.scene({"it": {"type": kind, "shader": "own.glsl"}})
            errors = self.play(scene, "--headless", "--size", "16x9", status=1).stderr
            self.assertEqual(errors.count("`nonsense'"), 1, errors)
            self.assertIn("own.glsl:2", errors)

    def test_a_shaders_own_vertex_function_is_left_alone(self):
        self.write("own.glsl", """
            struct Vertex { vec3 at; };
            void vertex(inout Vertex v) { v.at = vec3(1, 0, 0); }
            void surface(inout Surface s, Point p) { Vertex v; vertex(v); s.color = v.at; }""")
        box = {"type": "model", "scale": 2}
        self.assert_alike(self.picture({"it": {**box, "shader": "own.glsl"}}),
                          self.picture({"it": {**box, "color": "#ff0000"}}))
