"""The physics of the picture under water, against closed forms and invariants."""

import numpy as np

from harness import TINY, PlayerTest, read_light

INDEX = 1.333
SKY = {"type": "sky", "sun_elevation": 70, "clouds": 0}
STILL = {"type": "water", "waves": [], "shafts": 0, "specks": 0}
UNLIT = {**STILL, "color": [0, 0, 0], "deep_color": [0, 0, 0], "adaptation": 0}
SAND = {"type": "terrain", "level": -5, "amplitude": 0, "ripples": 0}
SIDE = 128


class LightTest(PlayerTest):
    def light(self, camera, *arguments, **objects):
        """A square picture in linear light, with nothing added by the lens."""
        camera = {"type": "camera", "bloom": 0, "vignette": 0, **camera}
        self.play(self.scene({"sky": SKY, "camera": camera, **objects}), *TINY, "--size",
                  f"{SIDE}x{SIDE}", "--output", "a.hdr", *arguments)
        return read_light(self.folder / "a.hdr")


class Absorption(LightTest):
    def test_each_color_dies_at_its_own_rate_along_the_eyes_path(self):
        lamp = {"type": "model", "color": [0, 0, 0], "metallic": 1, "emission": [50, 50, 50]}
        near, far = (self.light({"position": [0, -9, 0], "target": [0, -9, -1]}, sea=UNLIT,
                                lamp={**lamp, "position": [0, -9, -away]})[64, 64]
                     for away in (3, 8))
        self.assert_close(np.log(near / far) / 5, np.array([0.3, 0.07, 0.04]) + 0.02, 0.012)

    def test_red_also_dies_first_along_the_suns_path(self):
        shallow, deep = (
            self.light({"position": [0, 1 - depth, 0], "target": [0, -depth, 0.01]}, sea=UNLIT,
                       sand={**SAND, "level": -depth}).mean(axis=(0, 1)) for depth in (3, 8))
        red, green, blue = np.log(shallow / deep) / 5
        self.assertTrue(0 < blue < green < red, (red, green, blue))
        slant = 1 / np.sqrt(1 - (np.cos(np.radians(70)) / INDEX) ** 2)
        self.assert_close(red - blue, (0.3 - 0.04) * slant, 0.02)


class SnellsWindow(LightTest):
    FOV = 120

    def look_up(self, depth, *arguments, **objects):
        """The picture, and each pixel's angle from the zenith."""
        light = self.light({"position": [0, -depth, 0], "target": [1e-4, 0, 0], "fov": self.FOV},
                           *arguments, sea=UNLIT, **objects)
        across = ((np.arange(SIDE) + 0.5) / SIDE * 2 - 1) * np.tan(np.radians(self.FOV / 2))
        return light, np.degrees(np.arctan(np.hypot(*np.meshgrid(across, across))))

    def test_it_is_as_wide_as_the_critical_angle(self):
        for depth, quality in ((1, "low"), (4, "medium")):
            light, angles = self.look_up(depth, "--quality", quality)
            is_lit = light[..., 2] > 0.02 * np.median(light[angles < 40][:, 2])
            self.assertTrue(is_lit[angles < 47].all())
            self.assert_close(angles[is_lit].max(), np.degrees(np.arcsin(1 / INDEX)), 0.7)

    def test_what_stands_above_the_water_appears_where_refraction_puts_it(self):
        depth = 1.5
        for away, height in ((2, 3), (6, 3.5)):
            ball = {"type": "model", "shape": "sphere", "position": [0, height, away],
                    "scale": 0.9, "emission": [500, 0, 0]}
            light, angles = self.look_up(depth, ball=ball)
            # By Fermat's principle, the ray crosses the surface where its time is least.
            crossing = np.linspace(0, away, 10001)
            time = INDEX * np.hypot(crossing, depth) + np.hypot(away - crossing, height)
            expected = np.degrees(np.arctan(crossing[time.argmin()] / depth))
            self.assert_close(angles[light[..., 0] > 100].mean(), expected, 1)


class Caustics(LightTest):
    SEA = {"type": "water", "swell": 0, "caustic_depth": 5, "shafts": 0, "specks": 0,
           "color": [0, 0, 0], "deep_color": [0, 0, 0]}
    DOWN = {"position": [0, -1, 0], "target": [0, -5, 0.01], "fov": 110}

    def test_they_move_light_about_and_add_none(self):
        for quality in ("low", "medium"):
            even, moved = (self.light(self.DOWN, "--quality", quality, sand=SAND,
                                      sea={**self.SEA, "caustics": mode})[..., 1]
                           for mode in ("off", "full"))
            self.assert_close((moved / even).mean(), 1, 0.05)  # The brightest knots are capped.
            self.assertGreater((moved / even).std(), 0.15)

    def test_a_shadow_cuts_them(self):
        raft = {"type": "model", "position": [0, -0.7, 0], "scale": [30, 0.1, 30]}
        even, moved = (self.light(self.DOWN, sand=SAND, raft=raft,
                                  sea={**self.SEA, "caustics": mode})[32:96, 32:96]
                       for mode in ("off", "full"))
        self.assert_close(moved / even, 1, 0.02)


class EveryHour(PlayerTest):
    def test_no_pixel_is_black_or_blown_from_above_below_or_at_the_surface(self):
        # Bloom would spread one NaN or infinity over the picture.
        script = self.script("""
            local suns, heights = {-90, -12, -3, 0, 2, 30, 90}, {2, 0.01, 0, -0.01, -1.5}
            function on.update()
              local frame = math.floor(player.time() * 20 + 0.5)
              local y = scene.sea:height(8, 0) + heights[frame % #heights + 1]
              scene.sky.sun_elevation = suns[frame // #heights % #suns + 1]
              scene.camera.position = {8, y, 0}
              scene.camera.target = {0, y + ({0, 8, -8})[frame % 3 + 1], 0}
              scene.camera:cut()
            end""")
        scene = self.scene({
            "sky": {"type": "sky"},
            "land": {"type": "terrain", "slope": [-0.4, 0], "amplitude": 0.2},
            "sea": {"type": "water", "ground": "land", "swell": 0.2},
            "rocks": {"type": "scatter", "ground": "land", "density": 0.2, "size": [0.5, 1]},
            "fish": {"type": "flock", "count": 30, "center": [6, -1, 0], "radius": 1,
                     "water": "sea"}}, scripts=[script])
        for quality, caustics in (("low", "full"), ("medium", "off")):
            self.play(scene, "--size", "48x27", "--quality", quality, "--start", 0.05, "--fps", 20,
                      "--frames", 35, "--set", f"sea.caustics={caustics}", "--output", "%d.hdr")
            for frame in range(1, 36):
                brightest = read_light(self.folder / f"{frame}.hdr").max(axis=2)
                self.assertGreater(brightest.min(), 1e-4, (quality, frame))
                self.assertLess(brightest.mean(), 30, (quality, frame))


class Surf(LightTest):
    def test_foam_lies_only_over_the_shallows_and_only_with_a_ground(self):
        above = {"position": [10, 20, 0], "target": [10, 0, -0.001], "fov": 53.13}  # x is 0 to 20.
        land = {"type": "terrain", "slope": [-0.1, 0], "amplitude": 0, "color": "#202020"}
        plain, surf = (self.light(above, land=land, sky={**SKY, "sun_elevation": 25},
                                  sea={**STILL, **more})
                       for more in ({}, {"ground": "land", "surf": 0.8}))
        depths = np.nonzero((surf - plain)[..., 0] > 0.1)[1] * 2 / SIDE
        self.assertGreater(depths.size, 200)
        self.assertTrue(0.3 < depths.max() < 1.1, depths.max())
