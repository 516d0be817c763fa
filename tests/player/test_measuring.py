"""What the player says of its own speed, and what must not slow it in the midst of play."""

import json
import re

from harness import PLAYER, ROOT, TINY, PlayerTest, shown
from tables import Tables


class Measuring(PlayerTest):
    def stats(self, scene, *arguments):
        self.play(scene, *TINY, "--headless", "--stats", "stats.json", *arguments)
        return json.loads((self.folder / "stats.json").read_text())

    def test_stats_count_a_meshs_triangles_and_its_draw(self):
        def counts(faces):
            self.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + "f 1 2 3\n" * faces)
            stats = self.stats(self.scene({"m": {"type": "model", "file": "m.obj"}}),
                               "--frames", "3")
            return stats["triangles"], stats["draws"]
        (few, draws), (more, as_many) = counts(1), counts(11)
        # Once for its shadow, and once to be seen.
        self.assertEqual((more - few, as_many), (20, draws))

    def test_no_number_compiles_a_shader_unless_it_switches_a_feature_on(self):
        types = Tables(PLAYER).types
        wave = {"wavelength": 3, "amplitude": 0.01, "direction": 0}
        objects = {"terrain": {}, "water": {"ground": "terrain"}, "wind": {}, "sky": {"mist": 1},
                   "camera": {}, "light": {}, "ripples": {"water": "water"}, "roller": {},
                   "grass": {"sway": "wind", "density": 5}, "flock": {"count": 9},
                   "kelp": {"count": 2}, "scatter": {}, "particles": {"preset": "rain", "rate": 9}}
        lines = [f'scale(scene.{name}, "{key}")' for name in objects for key in types[name]
                 if key != "opacity"]
        objects = {name: {"type": name, **params} for name, params in objects.items()}
        objects["pool"] = {"type": "water", "level": -2, "waves": [wave]}
        script = self.script("""
            local function scale(object, key)
              local value = object[key]
              if type(value) ~= "number" or value == 0 then return end
              local whole = math.type(value) == "integer"
              pcall(function() object[key] = whole and math.max(value - 1, 1) or 0.9 * value end)
            end
            function on.update()
              if scene.camera.contrast ~= 1 then return end
              local waves = {}
              for i = 1, 30 do waves[i] = {wavelength = i, amplitude = 0.001, direction = 0} end
              scene.pool.waves = waves
              %s
              show(scene.water.bisections, scene.camera.contrast)
            end""" % " ".join(lines))
        scene = self.scene(objects, scripts=[script])
        self.assertEqual(shown(self.play(scene, "--no-render", "--frames", "3").stdout), [[3, 0.9]])
        self.assertEqual(self.stats(scene, "--frames", "3")["late_shaders"], 0)
        on = self.script("function on.update() scene.m.opacity = 0.5 end")
        scene = self.scene({"m": {"type": "model"}}, scripts=[on])
        self.assertGreater(self.stats(scene, "--frames", "3")["late_shaders"], 0)

    def test_the_benchmark_has_a_row_for_each_shipped_scene(self):
        data = self.copy_player()
        for scene in (data / "scenes").rglob("*.json"):
            scene.unlink()
        for name, objects in (("bare", {}), ("ball", {"m": {"type": "model"}})):
            self.scene(objects, data / f"scenes/{name}.json", description=name)
        table = self.play("--benchmark", "--seconds", "1", "--size", "48x27").stdout
        self.assertRegex(table, r"on \w+.*, at 48x27 and --quality low")
        rows = re.findall(r"^\| (\S+) \| (\d+) \| ([\d.]+) \| ([\d.]+) \| [\d.]+ \| (\d+) \| \w+ ",
                          table, re.MULTILINE)
        self.assertEqual([row[0] for row in rows], ["ball", "bare"])
        for _, frames, median, p99, _ in rows:
            self.assertTrue(int(frames) >= 3 and 0 < float(median) <= float(p99), table)
        self.assertGreater(int(rows[0][4]), int(rows[1][4]))
        self.assertIn("use --stats", self.play("--benchmark", ROOT / "a.json", status=2).stderr)
