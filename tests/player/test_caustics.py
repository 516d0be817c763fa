"""The caustic shaders, against photons that are traced one by one and counted."""

import numpy as np

from harness import PlayerTest

INDEX, SUN_WIDTH = 1.333, np.radians(0.53)
CENTER, SIZE, CELLS, TIME = (3.0, -2.0), 3.0, 48, 1.25
# The shorter of these first brings light to a focus about 3 m down.
WAVES = [{"wavelength": 1.5, "amplitude": 0.03, "direction": 20, "phase": 10, "steepness": 1},
         {"wavelength": 1.0, "amplitude": 0.03, "direction": 125, "phase": 0, "steepness": 0.5}]


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def refract(rays, normals):
    cosine = -(rays * normals).sum(axis=-1, keepdims=True)
    return rays / INDEX + normals * (cosine / INDEX - np.sqrt(1 - (1 - cosine ** 2) / INDEX ** 2))


def count_photons(depth, elevation, azimuth, side=1000, tiling=None):
    """Light by row (z) and column (x), relative to flat water, under WAVES or else under waves
    that repeat over the square."""
    random = np.random.default_rng(1)
    up, round_ = np.radians(elevation), np.radians(azimuth)
    sun = np.array([np.cos(up) * np.cos(round_), np.sin(up), np.cos(up) * np.sin(round_)])
    flat = refract(-sun, np.array([0.0, 1, 0]))
    span = SIZE if tiling else SIZE + 1 + 0.25 * depth
    rest = (np.indices((side, side)).reshape(2, -1).T + 0.5) / side - 0.5
    rest = rest * span + CENTER + flat[[0, 2]] * depth / flat[1]

    place = np.insert(rest, 1, 0, axis=1)
    along_u, along_v = (np.tile(axis, (len(rest), 1)) for axis in ([1.0, 0, 0], [0, 0, 1.0]))
    for wave in tiling or WAVES:
        k, angle = 2 * np.pi / wave["wavelength"], np.radians(wave["direction"])
        d = np.array([np.cos(angle), np.sin(angle)])
        psi = k * rest @ d - np.sqrt(9.81 * k) * TIME + np.radians(wave["phase"])
        back = -wave["steepness"] * wave["amplitude"] * np.array([d[0], 0, d[1]])
        rise = np.array([0, wave["amplitude"], 0])
        place += np.outer(np.sin(psi), back) + np.outer(np.cos(psi), rise)
        turn = k * (np.outer(np.cos(psi), back) - np.outer(np.sin(psi), rise))
        along_u += turn * d[0]
        along_v += turn * d[1]
    facets = np.cross(along_v, along_u)

    aside = unit(np.cross(sun, random.normal(size=place.shape)))
    rays = -unit(sun + aside * SUN_WIDTH / 2 * np.sqrt(random.random((len(place), 1))))
    bent = refract(rays, unit(facets))
    landed = place + bent * ((-depth - place[:, 1]) / bent[:, 1])[:, None]
    within = landed[:, [2, 0]] - CENTER[::-1] + SIZE / 2
    light, _, _ = np.histogram2d(*(within % SIZE if tiling else within).T, CELLS, [[0, SIZE]] * 2,
                                 weights=facets @ sun / sun[1])
    return light * (span / side) ** 2 / (SIZE / CELLS) ** 2


class Caustics(PlayerTest):
    def light(self, method, depth, elevation=90, azimuth=0, waves=WAVES):
        (cells,) = self.lua(
            f"show(scene.sea:caustic_map({CENTER[0]}, {CENTER[1]}, {SIZE}, {depth}, {CELLS}))",
            {"sea": {"type": "water", "level": 4, "waves": waves, "caustics": method},
             "sky": {"sun_elevation": elevation, "sun_azimuth": azimuth}}, "--headless", time=TIME)
        return np.reshape(cells, (CELLS, CELLS))

    def compare(self, method, *sun_and_depth):
        expected, light = count_photons(*sun_and_depth), self.light(method, *sun_and_depth)
        self.assertGreater(expected.std(), 0.2)
        self.assertLess((light - expected).std(), 0.2 * expected.std())
        self.assert_close(light.mean(), expected.mean(), 0.02)

    def test_one_ray_is_right_above_the_focus(self):
        self.compare("single", 1.2, 55, 200)

    def test_every_ray_is_right_above_the_focus(self):
        self.compare("full", 1.2, 55, 200)

    def test_every_ray_is_right_where_rays_cross(self):
        self.compare("full", 6, 75, 40)

    def test_light_is_conserved_over_whole_wavelengths(self):
        waves = [{"wavelength": SIZE / 2, "amplitude": 0.05, "direction": 0},
                 {"wavelength": SIZE / 3, "amplitude": 0.02, "direction": 90}]
        for method, depth in (("single", 1), ("full", 1), ("full", 9)):
            light = self.light(method, depth, 60, 30, waves)
            self.assert_close(light.mean(), 1, 0.02)
            self.assertGreater(light.std(), 0.1)

    def test_flat_water_lights_evenly(self):
        for method in ("single", "full"):
            self.assert_close(self.light(method, 5, 40, waves=[]), 1, 0.01)

    def test_it_says_that_it_needs_opengl(self):
        self.assertIn("--headless", self.lua_error("scene.sea:caustic_map(0, 0, 1, 1, 4)",
                                                   {"sea": {"type": "water"}}))
