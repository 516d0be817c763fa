"""The shore scene's story, and that each thing keeps to its own side of the waterline."""

import numpy as np

from harness import ROOT, PlayerTest, shown


class Shore(PlayerTest):
    def test_its_file_is_short(self):
        self.assertLess(len((ROOT / "scenes/shore.json").read_text().splitlines()), 100)

    def test_the_barrel_and_the_camera_go_to_sea_and_come_home(self):
        probe = self.script("""
            local task = require "task"
            local function clearances(x, y, z)
              return y - scene.land:height(x, z), y - scene.sea:height(x, z)
            end
            task.every(1, function(second)
              local lowest, highest = math.huge, -math.huge
              for i = 1, scene.fish.count, 7 do
                local over_land, over_sea = clearances(scene.fish:member(i))
                lowest, highest = math.min(lowest, over_land), math.max(highest, over_sea)
              end
              local eye_over_land, eye_over_sea = clearances(table.unpack(scene.camera.position))
              show(second, lowest, highest, eye_over_land, eye_over_sea,
                   clearances(table.unpack(scene.barrel.position)))
            end)""")
        rows = np.array(shown(self.play("shore", "--script", probe, "--no-render", "--start", 135,
                                        "--set", "fish.count=70").stdout))
        time, fish_low, fish_high, eye_land, eye_sea, barrel_land, barrel_sea = rows.T
        self.assertTrue(fish_low.min() > 0 > fish_high.max())
        self.assertGreater(eye_land.min(), 0.3)
        self.assertTrue(eye_sea.min() < -1 and (abs(eye_sea) < 0.05).sum() >= 4)
        at_sea, at_home = (time > 20) & (time < 60), (time < 4) | (time > 127)
        self.assertTrue((abs(barrel_sea[at_sea]) < 0.3).all() and barrel_land[at_sea].min() > 1)
        self.assertTrue(barrel_sea[at_home].min() > 1.5 and barrel_land[at_home].max() < 0.5)

    def test_kelp_takes_root_only_under_water(self):
        roots = self.lua("for i = 1, 60 do show(scene.kelp:joint(i, 1)) end", {
            "land": {"type": "terrain", "slope": [-0.5, 0], "amplitude": 0},
            "sea": {"type": "water"},
            "kelp": {"type": "kelp", "ground": "land", "water": "sea", "count": 60}})
        self.assertLess(np.array(roots)[:, 1].max(), -0.5)

    def test_a_splash_dents_the_water_and_its_spray_comes_down_again(self):
        objects = {"sky": {"type": "sky", "sun_elevation": 20, "clouds": 0},
                   "sea": {"type": "water", "waves": []},
                   "ripples": {"type": "ripples", "water": "sea"},
                   "camera": {"type": "camera", "position": [0, 0.4, 4], "target": [0, 0.4, 0]}}
        splash = "scene.ripples:splash(0, 0, 0.6)\n"
        self.assertLess(self.lua(splash + "show(scene.sea:height(0, 0))", objects)[0], -0.2)
        sky = self.render(self.scene(objects))[:22]
        scene = self.scene(objects, scripts=[self.script(splash)])
        flying, fallen = (self.render(scene, "--start", time)[:22] - sky for time in (0.4, 1.3))
        self.assertGreater(flying.max(), 25)
        self.assertLess(fallen.max(), 4)
