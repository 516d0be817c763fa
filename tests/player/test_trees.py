"""Woods: where their trees stand, and what is seen of them."""

import numpy as np

from harness import TINY, PlayerTest, difference, read_picture

LAND = {"type": "terrain", "amplitude": 6, "hill_size": 60}
# Leaves of a color that nothing else has.
RED = {"type": "trees", "ground": "land", "sway": "wind", "color": [1, 0, 0], "lean": 0}
STAGE = {"sky": {"type": "sky", "clouds": 0, "sun_elevation": 50, "fog_distance": 1e5},
         "wind": {"type": "wind", "speed": 0},
         "land": {"type": "terrain", "amplitude": 0, "color": "#808080", "ripples": 0}}
LONE = {**RED, "density": 0, "placed": [{"x": 0, "z": 0, "size": 10}]}


def redness(picture):
    return picture[..., 0] > 1.6 * picture[..., 1] + 10


class Tide(PlayerTest):
    def test_trees_and_kelp_stay_put_under_a_tide_but_not_under_a_jump(self):
        objects = {"land": LAND, "sea": {"type": "water", "waves": []},
                   "wood": {"type": "trees", "ground": "land", "water": "sea"},
                   "kelp": {"type": "kelp", "ground": "land", "water": "sea", "radius": 60}}
        before, flooded, jumped = self.lua("""
            local function census()
              local roots = {}
              for i = 1, 20 do roots[i] = {scene.kelp:joint(i, 1)} end
              show(#scene.wood:near(0, 0, 100), roots)
            end
            on.update = coroutine.wrap(function()
              census()
              for i = 1, 50 do scene.sea.level = i / 25; coroutine.yield() end
              census()
              scene.sea.level = 2.1
              census()
              player.quit()
            end)""", objects, "--seconds", 2)
        self.assertEqual(flooded, before)
        self.assertLess(jumped[0], before[0])
        self.assertNotEqual(jumped[1], before[1])


class Layout(PlayerTest):
    def trees(self, x=0, **wood):
        """Rows of x, y, z, height, and the ground's height there."""
        objects = {"land": LAND, "wood": {"type": "trees", "ground": "land", **wood},
                   "pond": {"type": "water", "level": 1, "bounds": "ellipse", "size": [160, 160]}}
        return np.array(self.lua(f"""
            local trees = scene.wood:near({x}, 0, 150)
            for i = 1, #trees, 4 do
              local x, y, z, height = table.unpack(trees, i, i + 3)
              show(x, y, z, height, scene.land:height(x, z))
            end""", objects)).reshape(-1, 5)

    def test_density_and_size_hold_and_trees_stand_on_the_ground(self):
        for x in (0, -5000):
            trees = self.trees(x, density=0.02, size=[4, 9])
            self.assert_close(len(trees) / (np.pi * 150 ** 2), 0.02, 0.0005)
            self.assertTrue(4 <= trees[:, 3].min() < 4.5 and 8.5 < trees[:, 3].max() <= 9)
            self.assert_close(trees[:, 1], trees[:, 4], 1e-3)

    def test_limits_keep_exactly_the_trees_that_meet_them(self):
        every = self.trees()
        x, y, z = every[:, :3].T
        circle, inside = [{"x": 30, "z": -20, "radius": 70}], np.hypot(x - 30, z + 20) < 70
        for limit, kept in (({"heights": [-1, 2]}, (y >= -1) & (y <= 2)),
                            ({"patches": circle}, inside), ({"clearings": circle}, ~inside),
                            ({"water": "pond"}, (y >= 1.3) | (np.hypot(x, z) >= 80.3))):
            with self.subTest(limit):
                self.assertTrue(50 < kept.sum() < len(every) - 50)
                np.testing.assert_array_equal(self.trees(**limit), every[kept])

    def test_a_placed_tree_ignores_the_limits(self):
        (tree,) = self.trees(patches=[], placed=[{"x": 3, "z": -4, "size": 30}])
        self.assert_close(tree[:4], [3, tree[4], -4, 30], 1e-5)

    def test_too_wide_a_question_is_refused(self):
        self.assertIn("ask for less",
                      self.lua_error("scene.wood:near(0, 0, 1e5)", {"wood": {"type": "trees"}}))


class Looks(PlayerTest):
    def frames(self, objects, steps, *arguments):
        """A picture after each line of Lua."""
        functions = "".join(f"function() {step} end,\n" for step in steps)
        script = self.script(f"local steps = {{{functions}}}\n"
                             "function on.update() table.remove(steps, 1)() end")
        self.play(self.scene({**STAGE, **objects}, scripts=[script]), *TINY, *arguments,
                  "--frames", len(steps), "--fps", 60, "--output", "%d.png")
        return [read_picture(self.folder / f"{i}.png") for i in range(len(steps))]

    def test_each_species_has_its_height_and_its_spread(self):
        camera = {"type": "camera", "position": [0, 5, 100], "target": [0, 5, 0], "bloom": 0,
                  "fov": np.degrees(2 * np.arctan(0.08))}  # 16 m, in 160 pixels.
        spreads = {"broadleaf": 0.8, "conifer": 0.4, "palm": 0.72, "shrub": 1.35}
        pictures = self.frames({"wood": LONE, "camera": camera},
                               [f"scene.wood.species = '{name}'" for name in spreads],
                               "--size", "240x160")
        for (name, spread), picture in zip(spreads.items(), pictures):
            with self.subTest(name):
                rows, columns = np.nonzero(redness(picture))
                self.assert_close((130 - rows.min()) / 100, 1, 0.15)
                self.assert_close(np.ptp(columns) / 100 / spread, 1.1, 0.35)

    def test_a_tree_keeps_its_cover_from_mesh_to_impostor(self):
        distances = 14 * 1.12 ** np.arange(16)
        camera = {"type": "camera", "target": [0, 5, 0], "bloom": 0}
        pictures = self.frames({"wood": LONE, "camera": camera},
                               [f"scene.camera.position = {{0, 5, {away}}}" for away in distances],
                               "--size", "200x200")
        areas = np.array([redness(picture).sum() for picture in pictures]) * distances ** 2
        self.assertLess(np.abs(areas[1:] / areas[:-1] - 1).max(), 0.15)
        self.assertLess(areas.max() / areas.min(), 1.4)

    def test_shadows_fall_away_from_the_sun_within_the_maps_and_beyond_them(self):
        for height in (12, 300):
            camera = {"type": "camera", "position": [0, height, 0.001], "target": [0, 0, 0],
                      "fov": np.degrees(2 * np.arctan(12 / height))}
            east, west = self.frames(
                {"wood": {**LONE, "placed": [{"x": 0, "z": 0, "size": 7}]}, "camera": camera},
                [f"scene.sky.sun_elevation = 35; scene.sky.sun_azimuth = {azimuth}"
                 for azimuth in (0, 180)])
            left, right = np.s_[24:30, 29:35, 1], np.s_[24:30, 61:67, 1]
            self.assertLess(east[left].mean(), west[left].mean() - 8, height)
            self.assertLess(west[right].mean(), east[right].mean() - 8, height)

    def test_a_wood_shows_on_the_skyline_and_in_the_water(self):
        land = {**STAGE["land"], "level": -2,
                "landforms": [{"x": 3000, "radius": 1200, "height": 500}]}
        camera = {"type": "camera", "position": [0, 2, 0], "target": [100, 2, 0], "fov": 25}
        objects = {"land": land, "wood": {**RED, "water": "lake"}, "camera": camera,
                   "lake": {"type": "water", "wind_speed": 0, "swell": 0, "detail": 0}}
        wooded, bare = self.frames(objects, ["", "scene.wood.density = 0"], "--size", "320x180")
        self.assertGreater(redness(wooded[40:80, 130:190]).mean(), 0.6)
        self.assertGreater(redness(wooded[100:120, 130:190]).mean(), 0.3)
        self.assertFalse(redness(bare).any())

    def test_the_wind_bends_a_tree_its_own_way_and_a_frame_stands_alone(self):
        camera = {"type": "camera", "position": [0, 5, 18], "target": [0, 5, 0], "bloom": 0}
        wind = {"type": "wind", "speed": 0, "direction": 0}
        objects = {"wood": LONE, "wind": wind, "camera": camera}
        calm, later, east, west = self.frames(
            objects, ["", "", "scene.wind.speed = 20", "scene.wind.direction = 180"])
        middles = [np.nonzero(redness(picture))[1].mean() for picture in (west, calm, east)]
        self.assertEqual(difference(calm, later), 0)
        self.assertGreater(np.diff(middles).min(), 0.5)
        scene = self.scene({**STAGE, **objects, "wood": RED, "wind": {"type": "wind"}})
        np.testing.assert_array_equal(self.render(scene, "--fps", 2, "--frames", 3),
                                      self.render(scene, "--fps", 2, "--start", 1))
