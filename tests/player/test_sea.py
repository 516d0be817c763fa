"""The generated sea, as scripts and pictures meet it."""

import numpy as np

from harness import TINY, PlayerTest, difference, read_picture

G = 9.81
GALE = {"type": "water", "wind_speed": 18, "fetch": 1e5, "swell": 1.5, "swell_period": 12}
BEACH = {"land": {"type": "terrain", "amplitude": 0, "slope": [0.04, 0]},
         "sea": {"type": "water", "ground": "land", "swell": 1.2, "swell_period": 8}}


class SeaTest(PlayerTest):
    def gauges(self, objects, places, seconds, every=1, each_tick="", **keys):
        """Heights, by time and then by place."""
        asked = ", ".join(f"scene.sea:height({x}, {z})" for x, z in places)
        return np.array(self.lua(f"""
            local tick = 0
            function on.update()
              {each_tick}
              if tick % {every} == 0 then show({{{asked}}}) end
              tick = tick + 1
            end""", objects, "--seconds", str(seconds), **keys))


def scattered(count, spread, middle=(0, 0)):
    return np.random.default_rng(1).uniform(-spread, spread, (count, 2)) + middle


class Spectrum(SeaTest):
    def test_its_height_and_period_grow_with_the_wind_and_the_fetch(self):
        for wind, fetch in ((5, 1500), (12, 2e4), (7, 1e8), (30, 3e5)):
            age = min(G * fetch / wind ** 2, 23000)
            height, period = 0.0016 * wind ** 2 / G * age ** 0.5, 0.286 * wind / G * age ** (1 / 3)
            every = round(period * 10)
            sea = {"type": "water", "wind_speed": wind, "fetch": fetch, "swell": 0}
            heights = self.gauges({"sea": sea}, scattered(60, 1e5), every * 90 / 60, every)
            power = (np.abs(np.fft.rfft(heights, axis=0)) ** 2).sum(axis=1) ** 4
            peak = np.average(np.fft.rfftfreq(len(heights), every / 60), weights=power)
            with self.subTest(wind=wind, fetch=fetch):
                self.assert_close([4 * heights.std() / height, peak * period], 1, 0.1)
                self.assert_close(heights.mean() / height, 0, 0.02)

    def test_a_swell_has_its_own_height_and_way_and_the_speed_of_deep_water(self):
        sea = {"type": "water", "wind_speed": 0, "swell": 2, "swell_period": 9,
               "swell_direction": -110}
        places = (scattered(30, 1e5)[:, None] + [[0, 0], [3, 0], [0, 3]]).reshape(-1, 2)
        heights = self.gauges({"sea": sea}, places, 45, 6).reshape(-1, 30, 3)
        rising = np.gradient(heights.mean(axis=2), 0.1, axis=0)
        slopes = (heights[..., 1:] - heights[..., :1]) / 3
        slowness = -(slopes * rising[..., None]).sum(axis=(0, 1)) / (rising ** 2).sum()
        self.assert_close(8 ** 0.5 * heights.std(), 2, 0.25)
        self.assert_close(np.degrees(np.arctan2(slowness[1], slowness[0])), -110, 5)
        self.assert_close(np.hypot(*slowness) * G * 9 / (2 * np.pi), 1, 0.1)

    def test_no_tile_repeats(self):
        sea = {"type": "water", "wind_speed": 11, "fetch": 8000, "swell": 0}
        places = scattered(200, 3000)
        here = self.gauges({"sea": sea}, places, 0.02)[0]
        for shift in ((350, 0), (0, 350), (1750, 1750), (140, 70)):
            there = self.gauges({"sea": sea}, places + shift, 0.02)[0]
            self.assertLess(np.corrcoef(here, there)[0, 1], 0.3, shift)

    def test_the_water_rises_as_fast_as_its_surface_and_is_stiller_below(self):
        for objects, middle in (({"sea": {**GALE, "choppiness": 0}}, 1e7), (BEACH, -90)):
            asked = "".join(f"""show(scene.sea:height({x}, {z}), select(2, scene.sea:velocity(
                {x}, 0, {z})), (scene.sea:velocity({x}, -60, {z})))
                """ for x, z in scattered(5, 10, (middle, 0)))
            rows = np.array(self.lua(f"function on.update() {asked} end", objects,
                                     "--seconds", "12")).reshape(-1, 5, 3)
            rising = np.gradient(rows[..., 0], 1 / 60, axis=0)
            self.assertLess((rising - rows[..., 1]).std(), 0.2 * rising.std())
            self.assertLess(rows[..., 2].std(), 0.1 * rising.std())


class Weather(SeaTest):
    def test_it_can_change_with_every_tick_and_the_surface_never_jumps(self):
        change = """
            local sea, t = scene.sea, player.time()
            sea.wind_speed, sea.fetch, sea.wind_direction = 8 + t / 2, 2e4 + 2e3 * t, 4 * t
            sea.swell_period, sea.swell_direction = 7 + t / 5, -3 * t"""
        for objects, middle in (({"sea": GALE}, (5e5, -3e5)), (BEACH, (-120, 9e4))):
            heights = self.gauges(objects, scattered(6, 15, middle), 20, each_tick=change)[1:]
            self.assertGreater(heights.std(), 0.3)
            self.assertLess(np.abs(np.diff(heights, 2, axis=0)).max(), 0.03)

    def test_a_tide_keeps_the_surfs_period_and_height_and_ends_as_a_sea_at_that_level(self):
        places = scattered(6, 12, (-45, 0))
        tide = "scene.sea.level = math.min(player.time() / 40, 1)"
        high = {**BEACH, "sea": {**BEACH["sea"], "level": 1}}
        rising = self.gauges(BEACH, places, 70, each_tick=tide)[1:]
        fixed = self.gauges(high, places, 70)[1:]
        waves = rising - np.minimum(np.arange(1, len(rising) + 1) / 2400, 1)[:, None]
        self.assertLess(np.abs(np.diff(rising, 2, axis=0)).max(), 0.03)
        self.assert_close(waves[:2400].std() / fixed[:2400].std(), 1, 0.2)
        self.assertLess((rising - fixed)[-600:].std(), 0.25 * fixed[-600:].std())

    def test_a_large_change_shows_at_once(self):
        before, after = self.lua("""
            function on.update()
              if player.time() < 0.99 then return end
              show(scene.sea:height(3, 4))
              scene.sea.wind_speed, scene.sea.swell = 0, 0
              show(scene.sea:height(3, 4))
              player.quit()
            end""", {"sea": GALE}, "--seconds", "2")
        self.assertNotEqual(before, 0)
        self.assertEqual(after, 0)

    def test_no_weather_or_bed_gives_a_number_that_is_not_finite(self):
        cliff = {"landforms": [{"x": 0, "z": 0, "radius": 8, "height": 900, "core": 0.99}]}
        for land in ({"level": -40, **cliff}, {"level": -0.001}, {"level": 0}, {"level": -1e5}):
            objects = {**BEACH, "land": {"type": "terrain", "amplitude": 0, **land}}
            values = self.lua("""
                for _, weather in ipairs {{0, 0, 0, 1}, {60, 0, 30, 1}, {60, 1e9, 30, 28}} do
                  local sea = scene.sea
                  sea.wind_speed, sea.fetch, sea.swell, sea.swell_period = table.unpack(weather)
                  for x = -12, 12, 0.5 do show(sea:height(x, 1), sea:velocity(x, -0.1, 1)) end
                end""", objects)
            self.assertLess(np.abs(values).max(), 200, land)

    def test_the_surf_follows_a_ground_that_is_edited(self):
        places = scattered(4, 10, (-30, 0))
        steeper = {**BEACH, "land": {**BEACH["land"], "slope": [0.07, 0.01]}}
        edit = "if tick == 20 then scene.land.slope = {0.07, 0.01} end"
        edited = self.gauges(BEACH, places, 1, each_tick=edit)
        fresh = self.gauges(steeper, places, 1)
        self.assertGreater(np.abs(edited - fresh)[:20].max(), 0.05)
        self.assert_close(edited[20:], fresh[20:])

    def test_waves_and_surf_repeat_in_a_scenes_period(self):
        written = {"type": "water", "waves": [{"wavelength": 9, "amplitude": 0.2, "direction": 0}]}
        for objects in ({"sea": GALE}, BEACH, {"sea": written}):
            heights = self.gauges(objects, scattered(6, 50, (-50, 0)), 27, 6, period=12.7)
            self.assertGreater(np.abs(heights[:127] - heights[60:187]).max(), 0.05)
            self.assert_close(heights[:127], heights[127:254], 1e-4)

    def test_a_period_shorter_than_the_waves_is_refused_with_the_least(self):
        error = self.play(self.scene({"sea": GALE}, period=5), "--check", status=1).stderr
        self.assertIn('too short for "sea", which needs at least 12 s', error)


class Fish(SeaTest):
    def test_a_school_rides_the_swell(self):
        fish = {"type": "flock", "count": 300, "center": [0, -6, 0], "radius": 2, "water": "sea",
                "min_speed": 0.05, "max_speed": 0.1}
        sea = {"type": "water", "wind_speed": 0, "swell": 1.5, "swell_period": 8, "current": [2, 0]}
        rows = np.array(self.lua("""
            function on.update()
              local x, y, z = scene.fish:centroid()
              show(x, y, z, scene.sea:velocity(x, y, z))
            end""", {"sea": sea, "fish": fish}, "--seconds", "16"))
        moving, waves = np.gradient(rows[:, :3], 1 / 60, axis=0), rows[:, 3:] - [2, 0, 0]
        self.assertLess(np.sqrt(((moving - waves) ** 2).mean()), 0.3 * waves.std())


class Drawing(SeaTest):
    def check_surface(self, objects, x, z, above, fov, width=64, height=64):
        """A post shader writes how far each pixel is, as seen from straight above."""
        self.write("far.glsl", f"""vec3 post(vec3 color, Pixel p) {{
            return vec3(({above}.0 - distance_at(p.uv)) / 8.0 + 0.5); }}""")
        camera = {"type": "camera", "position": [x, above, z], "fov": fov,
                  "target": [x, 0, z - 1e-7 * above], "shader": "far.glsl"}
        scene = {**objects, "sea": {**objects["sea"], "fineness": 4, "foam": 0}}
        self.play(self.scene({**scene, "camera": camera}), *TINY, "--start", "2", "--size",
                  f"{width}x{height}", "--quality", "ultra", "--output", "a.png")
        step = round((width * height / 120) ** 0.5)
        columns, rows = (grid.ravel() for grid in np.meshgrid(np.arange(2, width, step),
                                                              np.arange(2, height, step)))
        drawn = (read_picture(self.folder / "a.png")[rows, columns, 0] / 255 - 0.5) * 8
        rays = (np.stack([2 * columns + 1 - width, 2 * rows + 1 - height], axis=-1) / height
                * np.tan(np.radians(fov / 2)))
        told = self.gauges(scene, rays * (above - drawn)[:, None] + (x, z), 2)[-1]
        self.assertGreater(told.std(), 0.15)
        self.assertLess(np.sqrt(((drawn - told) ** 2).mean()), 0.2 * told.std())

    def test_the_surface_is_drawn_where_height_says(self):
        for view in (({"sea": GALE}, 3e6, -7e5, 20, 60), ({"sea": GALE}, 0, 0, 2000, 1),
                     (BEACH, -55, 400, 40, 70)):
            with self.subTest(view=view):
                self.check_surface(*view)

    def test_so_is_the_surf_all_along_three_kilometres_of_uneven_coast(self):
        coast = {"land": {"type": "terrain", "amplitude": 2, "hill_size": 60, "octaves": 2,
                          "slope": [0, 0.04]},
                 "sea": {**BEACH["sea"], "swell_direction": 70, "wind_speed": 0}}
        self.check_surface(coast, 0, -140, 3000, 0.46, 2000, 16)

    def test_whitecaps_come_with_the_wind_and_a_pond_has_no_foam_at_its_edge(self):
        def foam_in(objects, above):
            camera = {"type": "camera", "position": [0, above, 0.1], "target": [0, 0, 0]}
            scene = self.scene({**objects, "camera": camera})
            return difference(self.render(scene), self.render(scene, "--set", "sea.foam=0"))
        pond = {**BEACH, "sea": {"type": "water", "wind_speed": 0.5, "swell": 0.01}}
        self.assertEqual(foam_in(pond, 3), 0)
        self.assertEqual(foam_in({"sea": {**GALE, "wind_speed": 4}}, 80), 0)
        self.assertGreater(foam_in({"sea": {**GALE, "wind_speed": 25}}, 80), 1)
