"""What a script sees of the scene, and how its mistakes are reported."""

from harness import PlayerTest, shown

FISH = {"fish": {"type": "flock", "count": 5}, "floor": {"type": "terrain", "level": -9}}


class Objects(PlayerTest):
    def test_parameters_read_back_and_nil_restores_the_default(self):
        rows = self.lua("""
            scene.fish.count = 12.0
            scene.fish.sight = 0.1
            scene.camera.fov = 20
            scene.camera.fov = nil
            show(math.type(scene.fish.count), scene.fish.count, scene.fish.sight, scene.camera.fov)
            show(scene.fish.ground, scene.nothing, scene.fish.type)""", FISH)
        self.assertEqual(rows, [["integer", 12, 0.1, 50], [None, None, "flock"]])

    def test_a_refused_write_is_an_ordinary_error_and_changes_nothing(self):
        self.assertEqual(self.lua("""
            local loop = {} loop[1] = loop
            for _, value in ipairs({-1, 1.5, 0 / 0, math.huge, "7", true, {}, loop, print}) do
              assert(not pcall(function() scene.fish.count = value end), tostring(value))
            end
            assert(not pcall(function() scene.fish = {type = "flock", count = -1} end))
            show(scene.fish.count)""", FISH), [5])

    def test_what_is_read_is_a_snapshot(self):
        before, after, size, unpacked, message = self.lua("""
            local given = {1, 2, 3}
            scene.camera.position = given
            given[1] = 9
            local before = scene.camera.position
            scene.camera.position = {4, 5, 6}
            scene.fish.center = scene.camera.position
            scene.sea = {type = "water", waves = {{wavelength = 9, amplitude = 1, direction = 0}}}
            assert(not pcall(function() scene.sea.waves[1].amplitude = 0 end))
            assert(not pcall(table.insert, scene.fish.avoid, "camera"))
            show(before, scene.fish.center, #before, {table.unpack(before)},
                 select(2, pcall(function() before[2] = 0 end)))""", FISH)[0]
        self.assertEqual([before, after, size, unpacked], [[1, 2, 3], [4, 5, 6], 3, [1, 2, 3]])
        self.assertIn("whole value", message)

    def test_objects_are_made_copied_replaced_and_removed(self):
        self.assertEqual(self.lua("""
            local copy, old = {}, scene.fish
            for key, value in pairs(scene.fish) do copy[key] = value end
            scene.twin = copy
            scene.fish = {type = "flock", radius = 1}
            scene.floor = nil
            show(scene.twin.count, scene.fish.count ~= 5, scene.floor,
                 (pcall(function() return old.count end)))""", FISH), [[5, True, None, False]])

    def test_everything_plays_on_when_what_it_names_is_removed(self):
        named = {"ground": "floor", "water": "sea"}
        objects = {
            "floor": {"type": "terrain", "level": -5}, "sea": {"type": "water"},
            "tour": {"type": "path", "points": [[0, -2, 9], [9, -2, 0]]},
            "lead": {"type": "flock", "count": 1}, "weed": {"type": "kelp", "count": 2, **named},
            "fish": {"type": "flock", "count": 9, "follow": "lead", "avoid": ["lead"], **named},
            "lawn": {"type": "grass", "ground": "floor", "sway": "sea", "tramplers": ["lead"],
                     "density": 5},
            "camera": {"path": "tour", "target": "lead"}}
        self.assertEqual(self.lua("""
            local doomed = {"lead", "tour", "sea", "floor", "sky", "camera"}
            function on.update(dt)
              if dt == 0 then return end
              scene[table.remove(doomed, 1) or "nothing"] = nil
              scene.fish.count = scene.fish.count + 1
              if scene.fish.count == 16 then show(scene.camera.fov, scene.sky.type) end
            end""", objects, "--headless", "--frames", 8), [[50, "sky"]])

    def test_a_name_means_none_once_its_object_goes_even_in_the_same_callback(self):
        self.lua("""
            function on.update()
              scene.fish.ground = "floor"
              scene.floor = nil
            end""", FISH)

    def test_a_rule_waits_for_the_callback_to_end_and_blames_the_last_write(self):
        self.assertEqual(self.lua("""
            function on.update()
              scene.fish.min_speed = 5
              scene.fish.max_speed = 6
              show(scene.fish.min_speed)
            end""", FISH), [5])
        self.assertRegex(self.lua_error("""
            function on.update()
              scene.fish.min_speed = 5
              scene.fish.max_speed = 4
              scene.fish.sight = 1
            end""", FISH), r"^test.lua:4: error: .*max_speed")


class Language(PlayerTest):
    def test_scripts_share_only_scene_and_state(self):
        other = self.script("""
            show(state.word, (pcall(function() return mine end)), on.update == nil)
            function on.update() show("second") end""", "other.lua")
        rows = self.lua("""
            mine, state.word = 1, "hello"
            function on.update() show("first") end""", {}, "--script", other)
        self.assertEqual(rows, [["hello", False, True], "first", "second"])

    def test_require_looks_beside_the_script_then_in_the_library_and_runs_once(self):
        data = self.copy_player()
        for name in ("near", "far"):
            self.write(data / f"scripts/lib/{name}.lua", "return {'library'}")
        self.write("code/near.lua", "return {'beside'}")
        self.write("code/deep/er.lua", "return {'nested'}")
        script = self.script("""
            show(require("near")[1], require("far")[1], require("deep.er")[1],
                 require("near") == require("near"))""", "code/main.lua")
        self.assertEqual(shown(self.play(self.scene(scripts=[script]), "--check").stdout),
                         [["beside", "library", "nested", True]])

    def test_pairs_and_sort_are_the_same_in_every_run(self):
        code = """
            local keys, items = {}, {}
            for i = 1, 300 do keys["k" .. i], keys[i / 4], items[i] = i, i, {i % 7, i} end
            for key in pairs(keys) do keys[key] = nil show(key) end
            table.sort(items, function(a, b) return a[1] < b[1] end)
            show(items)"""
        *keys, items = first = self.lua(code)
        self.assertEqual(len(set(keys)), 600)
        self.assertEqual([item[0] for item in items], sorted(i % 7 for i in range(1, 301)))
        self.assertEqual(self.lua(code), first)

    def test_coroutines_outlive_a_tick(self):
        self.assertEqual(self.lua("""
            on.update = coroutine.wrap(function()
              for fov = 10, 90 do
                scene.camera.fov = fov
                show(scene.camera.fov)
                xpcall(coroutine.yield, error)
              end
            end)""", {}, "--frames", 3), [10, 11, 12])


class Mistakes(PlayerTest):
    def test_each_gets_its_line_and_a_hint(self):
        self.write("selfish.lua", "require 'selfish'")
        for code, hint in [
                ("speed = 1 print(sped)", '"speed"'), ("print(fish)", "scene.fish"),
                ("function on.updat() end", '"update"'), ("on.update = 3", "function"),
                ("scene.fish.cuont = 1", '"count"'), ("scene.floor:hieght(0, 0)", '"height"'),
                ("scene.floor.height(0, 0)", "colon"), ("scene.floor:height(0)", '"z"'),
                ("scene.floor:height(0 / 0, 0)", '"x"'), ("scene.fish:member(0)", "1"),
                ("scene.fish:member(6)", "5"), ("scene.fish.ground = 'flor'", '"floor"'),
                ("scene.a = {type = 'flok'}", '"flock"'), ("scene.a = {type = 'path'}", "points"),
                ("scene.a = {type = 'kelp', ground = 'flor'}", '"floor"'), ("scene.a = 1", "table"),
                ("scene['a b'] = {type = 'wind'}", "letters"), ("player.tiem()", '"time"'),
                ("player.down('spcae')", '"space"'), ("require 'gone'", "gone.lua"),
                ("state = 5", "fields"), ("local = 1", "expected"), ("error({})", ""),
                ("local function f() return 1 + f() end f()", "overflow")]:
            with self.subTest(code):
                first = self.lua_error("\n\n" + code, FISH).splitlines()[0]
                self.assertRegex(first, r"^test.lua:3: error: ")
                self.assertIn(hint, first)
        self.assertRegex(self.lua_error("require 'selfish'"), r"^selfish.lua:1: error: .*itself")

    def test_an_error_has_its_whole_path_and_a_traceback(self):
        folder = "a-folder-whose-name-is-longer-than-lua-keeps-of-a-chunk-name-" * 2
        self.write(f"{folder}/helper.lua", "return function()\n  return nil + 1\nend")
        script = self.script("""
            local helper = require "helper"
            function on.update(dt)
              if dt > 0 then helper() end
            end""", f"{folder}/main.lua")
        done = self.play(self.scene(scripts=[script]), "--no-render", "--frames", 9, status=1)
        self.assertRegex(done.stderr, rf"^{folder}/helper.lua:2: error: .*arithmetic")
        self.assertRegex(done.stderr, r"(?s)traceback.*/main.lua:4:")
        self.assertEqual(done.stderr.count("error:"), 1)
