"""Scene files: what is accepted, how mistakes are reported, and `extends`."""

import re

from harness import PlayerTest, shown


class Mistakes(PlayerTest):
    def check(self, text, *expected):
        """Each ^ in the text marks where one error must point, and `expected` what it must say."""
        places = []
        for number, line in enumerate(text.split("\n"), 1):
            places += [(number, mark.start() + 1 - i) for i, mark in
                       enumerate(re.finditer(r"\^", line))]
        self.write("bad.json", text.replace("^", "").encode())
        stderr = self.play("bad.json", "--check", status=1).stderr
        errors = re.findall(r"^bad.json:(\d+):(\d+): error: (.*)", stderr, re.M)
        self.assertEqual([(int(line), int(column)) for line, column, _ in errors], places, stderr)
        for (_, _, message), pattern in zip(errors, expected, strict=True):
            self.assertRegex(message, pattern)

    def test_all_are_found_in_one_run(self):
        self.check("""{"version": 1, ^"sead": 2,
            "objects": {
              "floor": {"type": "terrain", "level": ^"deep"},
              "fish": {"type": "flock", ^"cuont": 5,
                "radius": ^-1,
                "look": ^"firefli",
                "ground": ^"flor",
                "water": ^"floor",
                "avoid": ["camera", ^"camra"],
                "sight": ^1e999,
                "neighbors": ^2.5,
                "color": ^"#12345",
                "center": [0, ^"up", 0]},
              "sea": {"type": "water", "waves": [
                {"wavelength": 5, "amplitude": 0.1, "direction": 0, ^"phaze": 1}]},
              "weed": {"type": ^"klep"},
              ^"2nd": {"type": "wind"},
              ^"tour": {"type": "path"},
              "breeze": {"type": "wind", "speed": 1, ^"speed": 2}},
            "scripts": [^"gone.lua"]}""",
                   '"seed"', "level.*number", '"count"', "radius.*0", '"firefly"', '"floor"',
                   "water.*terrain", '"camera"', "sight", "whole", "#rrggbb", "center", '"phase"',
                   '"kelp"', "2nd", "points", "repeated", "gone.lua")

    def test_a_type_whose_name_is_a_plural_is_called_an_object(self):
        self.check("""{"version": 1, "objects": {"a": {"type": "instances", ^"sise": 1}}}""",
                   "^an instances object has no parameter")

    def test_rules_that_span_values(self):
        self.check("""{"version": 1, "objects": {
            "fish": {"type": "flock", "max_speed": 1, "min_speed": ^2},
            "tour": {"type": "path", "points": [[0, 0, 0], [1, 0, 0]]},
            "dot": {"type": "path", "points": ^[[1, 1, 1], [1, 1, 1]]},
            "camera": {"type": "camera", "path": "tour", "orbit": ^"fish"},
            "lawn": {"type": "grass", "tramplers": [^"tour"]},
            "sea": {"type": "water",
                    "waves": ^[{"wavelength": 6, "amplitude": 1, "direction": 0}]}}}""",
                   "min_speed.*max_speed", "different", "not both", "position", "loop")

    def test_the_outline_is_checked(self):
        self.check("^[]", "object")
        self.check("^{}", "version")
        self.check('{"version": ^2, "novelty": 1}', "newer")
        self.check('{"version": 1, "objects": ^[], "scripts": ^"a.lua"}', "objects", "list")
        self.check('{"version": 1, ^"sea": {"type": "water"}}', 'inside "objects"')
        self.check('{"version": 1, "objects": {^"camera": {"type": "wind"}}}', "view")
        self.check('{"version": 1, "description": "é🐟" ^"seed": 1}', "','")
        self.check('{"version": 1, "extends": ^"bad.json"}', "circle")
        self.check('{"version": 1, "extends": ^"gone.json"}', "gone.json")

    def test_a_scene_too_big_for_memory_is_refused(self):
        scene = self.scene({f"f{i}": {"type": "flock", "count": 4000000} for i in range(9)})
        self.assertIn("limit", self.play(scene, "--check", status=1).stderr)


class Accepted(PlayerTest):
    def test_files_as_editors_save_them(self):
        script = self.script("show(scene.camera.fov)")
        text = ('// é\r\n{"$schema": "x", "version": 1, /* 🐟 */ "description": "a // b",\r\n'
                '"objects": {"camera": {"type": "camera", "fov": 33,},},}\r\n')
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            self.write("a.json", ("\ufeff" + text).encode(encoding))
            self.write("b.lua", "\ufeffprint('é')\r\n".encode(encoding))
            done = self.play("a.json", "--check", "--script", script, "--script", "b.lua")
            self.assertEqual((shown(done.stdout), done.stdout[-2:]), ([33], "é\n"))

    def test_a_camera_and_a_sky_are_always_there(self):
        code = "for name, object in pairs(scene) do show(name, object.type) end"
        self.assertEqual(self.lua(code), [["camera", "camera"], ["sky", "sky"]])
        self.assertEqual(self.lua(code, {"dusk": {"type": "sky"}}),
                         [["camera", "camera"], ["dusk", "sky"]])

    def test_a_file_may_name_what_a_script_makes(self):
        self.assertEqual(self.lua('scene.floor = {type = "terrain"} show(scene.fish.ground)',
                                  {"fish": {"type": "flock", "ground": "floor"}}), ["floor"])

    def test_files_are_found_beside_the_scene_and_then_in_the_data_folder(self):
        data = self.copy_player()
        self.write(data / "scripts/which.lua", "print('shipped')")
        self.write("scripts/which.lua", "print('working folder')")
        scene = self.scene(name="my scène/a.json", scripts=["scripts/which.lua"])
        self.assertEqual(self.play(scene, "--check").stdout, "shipped\n")
        self.write("my scène/scripts/which.lua", "print('beside')")
        self.assertEqual(self.play(scene, "--check").stdout, "beside\n")


class Extends(PlayerTest):
    def setUp(self):
        super().setUp()
        self.write("base/base.lua", "print('base')")
        self.scene({"fish": {"type": "flock", "count": 5, "radius": 3, "sight": 9},
                    "sea": {"type": "water"}}, "base/root.json", time=100, scripts=["base.lua"])
        self.scene({"fish": {"radius": 4}}, "base/middle.json", extends="root.json")

    def test_objects_merge_by_name_and_parameter(self):
        self.assertEqual(
            self.lua("local f = scene.fish show(f.count, f.radius, f.sight, scene.sea, "
                     "player.time())", {"fish": {"count": 6}, "sea": None},
                     extends="base/middle.json"), [[6, 4, 9, None, 100]])

    def test_scripts_are_inherited_or_replaced(self):
        for keys, output in (({}, "base\n"), ({"scripts": []}, "")):
            scene = self.scene(extends="base/middle.json", **keys)
            self.assertEqual(self.play(scene, "--check").stdout, output)

    def test_a_mistake_is_blamed_on_its_own_file(self):
        self.scene({"fish": {"radius": -4}}, "base/middle.json", extends="root.json")
        scene = self.scene({"fish": {"count": 1}}, extends="base/middle.json")
        self.assertRegex(self.play(scene, "--check", status=1).stderr, r"^base/middle.json:5:14: ")


class Removing(PlayerTest):
    def setUp(self):
        super().setUp()
        self.scene({"land": {"type": "terrain"}, "wood": {"type": "trees", "ground": "land"},
                    "ball": {"type": "model"}}, "base.json")
        self.script("show(scene.wood ~= nil)")

    def outcome(self, objects, base="base.json", status=0):
        done = self.play(self.scene(objects, extends=base, scripts=["test.lua"]), "--check",
                         status=status)
        return shown(done.stdout), done.stderr

    def test_a_ground_takes_with_it_what_the_base_put_on_it(self):
        has_wood, said = self.outcome({"land": None})
        self.assertEqual(has_wood, [False])
        self.assertRegex(said, r'\Ascene.json:4:3: warning: "wood" is removed with "land".*\n\Z')

    def test_what_the_file_speaks_of_stays(self):
        self.assertEqual(self.outcome({"land": None, "wood": {"ground": None}}), ([True], ""))
        self.assertIn('no object "land"',
                      self.outcome({"land": None, "wood": {"autumn": 1}}, status=1)[1])

    def test_so_does_all_if_a_later_file_puts_the_ground_back(self):
        self.scene({"land": None}, "middle.json", extends="base.json")
        self.assertEqual(self.outcome({"land": {"type": "terrain"}}, "middle.json"), ([True], ""))
