"""Ripples, floating, bounds, reflections and the pointer, through the player."""

import math

import numpy as np
from PIL import Image

from harness import PlayerTest, WindowTest, shown

FLAT = {"type": "water", "waves": []}
RIPPLES = {"type": "ripples", "water": "sea", "cell": 0.05, "speed": 1, "damping": 0,
           "smoothing": 0}


class LakeTest(PlayerTest):
    def after(self, seconds, start, end, objects, *arguments):
        """Runs `start` at the load, any each_tick(time) that it defines, and `end` at the end."""
        return self.lua(f"""local function each_tick() end
            {start}
            function on.update()
              each_tick(player.time())
              if player.time() > {seconds} - 1e-6 then {end} end
            end""", {"sea": FLAT, "rings": RIPPLES, **objects}, "--start", seconds, *arguments)


class Ripples(LakeTest):
    def test_a_ring_follows_the_exact_solution_and_adds_to_the_waves(self):
        sea = {"type": "water", "level": 2, "waves": [
            {"wavelength": 5, "amplitude": 0.1, "direction": 0, "steepness": 0}]}
        x, ripple, total = np.transpose(self.after(1.5, "scene.rings:drop(0, 0, 0.3, 0.2)", """
            for x = -2.5, 2.5, 0.13 do
              show(x, scene.rings:height(x, 0), scene.sea:height(x, 0))
            end""", {"sea": sea, "rings": {**RIPPLES, "damping": 0.4}}))
        # The Hankel transform of the drop, with each wavenumber swinging at its own rate.
        k, angles = np.arange(0.01, 30, 0.02), (np.arange(200) + 0.5) * np.pi / 200
        bessel = np.cos(x[:, None, None] * k[:, None] * np.sin(angles)).mean(axis=2)
        exact = bessel @ (0.2 * 0.3**2 / 2 * np.exp(-(0.15 * k)**2) * np.cos(1.5 * k) * k * 0.02)
        self.assert_close(ripple, exact * math.exp(-0.6), 0.001)
        wave = 2 * np.pi / 5
        self.assert_close(total - ripple, 2 + 0.1 * np.cos(wave * x - (9.81 * wave)**0.5 * 1.5))

    def test_rings_run_on_under_a_tide_and_keep_to_the_water(self):
        land = {"type": "terrain", "level": -0.5, "amplitude": 0, "slope": [0.2, 0]}
        stage = {"sea": FLAT, "land": land, "rings": {**RIPPLES, "ground": "land"}}
        still, falling = (np.array(self.after(
            3, f"""scene.rings:drop(0, 0, 0.3, 0.2)
                   function each_tick(t) scene.sea.level = {rate} * t end""",
            "for x = -3.6, 2.4, 0.1 do show(scene.rings:height(x, 0)) end", stage))
            for rate in (0, -0.05))
        self.assertGreater(np.abs(still[:20]).max(), 0.01)
        self.assert_close(falling[:20], still[:20], 0.001)
        self.assertGreater(np.abs(still[55:]).max(), 0.003)
        self.assert_close(falling[55:], 0)

    def test_with_dispersion_a_drop_follows_cauchy_and_poisson(self):
        k, angles = np.arange(0.01, 30, 0.02), (np.arange(200) + 0.5) * np.pi / 200
        r = np.arange(51) / 10
        bessel = np.cos(r[:, None, None] * k[:, None] * np.sin(angles)).mean(axis=2)
        exact = bessel @ (0.2 * 0.4**2 / 2 * np.exp(-(0.2 * k)**2) * np.cos(3 * (9.81 * k)**0.5)
                          * k * 0.02) * math.exp(-0.3)
        rays = self.after(3, "scene.rings:drop(1000, -7, 0.4, 0.2)", """
            for i = 0, 50 do
              show(scene.rings:height(1000 - i / 10, -7),
                   scene.rings:height(1000 + 0.06 * i, -7 + 0.08 * i))
            end""", {"rings": {**RIPPLES, "dispersion": True, "damping": 0.1, "speed": 77}})
        for ray in np.transpose(rays):
            self.assertLess(np.linalg.norm(ray - exact) / np.linalg.norm(exact), 0.15)

    def test_a_hump_focuses_light_as_a_lens_does(self):
        light = self.lua("""
            scene.rings:drop(3, -2, 0.6, 0.03)
            function on.update()
              local map = scene.sea:caustic_map(3, -2, 4.1, 2, 41)
              show(map[20 * 41 + 21], map[1])
            end""", {"sea": {**FLAT, "caustic_depth": 2}, "rings": RIPPLES,
                     "sky": {"type": "sky", "sun_elevation": 90}}, "--headless")
        power = 2 * 0.03 / 0.6**2 * (1 - 1 / 1.333)
        self.assert_close(light[0], [1 / (1 - 2 * power)**2, 1], 0.03)

    def test_calm_water_gives_even_light_on_a_map_of_any_size(self):
        light = self.lua("""
            function on.update()
              show(scene.sea:caustic_map(0, 0, 0.1, 2, 1)[1])
            end""", {"sea": FLAT, "rings": RIPPLES}, "--headless")
        self.assert_close(light, [1], 0.02)

    def test_bad_drops_are_errors_at_their_line(self):
        for arguments in ("0/0, 0, 1, 1", "0, math.huge, 1, 1", "0, 0, -1, 1", "0, 0, 0, 1",
                          "0, 0, 1, 1e30", "0, 0, 5000, 1", "0, 0, 1", "1e300, 0, 1, 1"):
            with self.subTest(arguments):
                self.assertIn("test.lua:2: error:", self.lua_error(
                    f"\nscene.rings:drop({arguments})", {"sea": FLAT, "rings": RIPPLES}))

    def test_the_tile_limit_gives_one_warning(self):
        script = self.script("""
            function on.update()
              for i = 1, 400 do scene.rings:drop(i * 10, player.time() * 600, 0.1, 0.1) end
            end""")
        done = self.play(self.scene({"sea": FLAT, "rings": RIPPLES}, scripts=[script]),
                         "--no-render", "--frames", 6)
        self.assertEqual(done.stderr.count("warning:"), 1, done.stderr)

    def test_bounds_hold_the_water_in(self):
        for bounds in ("rectangle", "ellipse"):
            inside, outside = self.after(4, "scene.rings:drop(5, 1, 0.2, 0.1)", """
                local inside, outside = 0, 0
                for x = 60, 140 do
                  for z = -20, 60 do
                    local height = scene.rings:height(x / 20, z / 20)
                    inside = inside + height / 400
                    if math.abs(x - 100) > 31 or math.abs(z - 20) > 21 then
                      outside = outside + math.abs(height)
                    end
                  end
                end
                show(inside, outside)""", {
                    "sea": {**FLAT, "bounds": bounds, "center": [5, 1], "size": [3, 2]}})[0]
            self.assert_close([inside / (math.pi * 0.2**2 * 0.1), outside], [1, 0], 0.01)

    def test_the_shore_is_where_the_ground_meets_the_water_however_steep(self):
        for core in (0, 0.95):
            land = {"type": "terrain", "amplitude": 0, "level": -3, "landforms": [
                {"x": 1.6, "z": 1.6, "radius": 3 if core else 6, "height": 6, "core": core}]}
            wrong = self.after(0, "scene.rings:drop(1.6, 1.6, 5, 0.1)", """
                local wrong = 0
                for x = -60, 124 do
                  local ground = scene.land:height(x / 20, 1.6)
                  local is_wet = scene.rings:height(x / 20, 1.6) > 1e-6
                  if math.abs(ground) > 0.01 and is_wet ~= (ground < 0) then wrong = wrong + 1 end
                end
                show(wrong)""", {"land": land, "rings": {**RIPPLES, "ground": "land"}})
            self.assertEqual(wrong, [0], f"cells on the wrong side, with a core of {core}")

    def test_bounds_keep_fish_in(self):
        fish = {"type": "flock", "count": 60, "water": "sea", "center": [5, -2, 1], "radius": 9}
        for bounds, order in (("rectangle", np.inf), ("ellipse", 2)):
            places = np.array(self.after(6, "", "for i = 1, 60 do show(scene.fish:member(i)) end", {
                "sea": {**FLAT, "bounds": bounds, "center": [5, 1], "size": [8, 5]}, "fish": fish}))
            reach = np.linalg.norm((places[:, [0, 2]] - [5, 1]) / [4, 2.5], order, axis=1)
            self.assertLess(reach.max(), 1.001, bounds)


class FastRipples(LakeTest):
    def test_speed_has_a_limit_in_cells(self):
        self.lua("", {"rings": {"type": "ripples", "cell": 0.005, "speed": 10}})
        self.lua("", {"rings": {"type": "ripples", "speed": 100}})
        self.assertRegex(self.lua_error("scene.rings.speed = 100", {
            "rings": {"type": "ripples", "cell": 0.005}}), r"^test.lua:1: .* 2000 cells a second")


class Floating(LakeTest):
    def test_models_and_rollers_ride_a_swell(self):
        sea = {"type": "water", "level": 3, "waves": [
            {"wavelength": 200, "amplitude": 1, "direction": 0}]}
        for kind in ("model", "roller"):
            gaps = self.after(8, """
                function each_tick() show(scene.thing.position[2] - scene.sea:height(4, 0)) end""",
                              "", {"sea": sea, "thing": {"type": kind, "water": "sea", "draft": 0.2,
                                                         "position": [4, 30, 0]}})
            self.assert_close(gaps, -0.2, 0.06)

    def test_small_floats_keep_to_steep_waves(self):
        sea = {"type": "water", "waves": [{"wavelength": 8, "amplitude": 0.9, "direction": 0}]}
        for thing, move in (({"type": "model", "shape": "sphere", "scale": 0.1}, ""),
                            ({"type": "roller", "radius": 0.05}, ""),
                            ({"type": "model", "scale": 0.1}, "it.position = {-6 * time, 0, 0}")):
            gaps = self.after(4, f"""local it = scene.thing
                function each_tick(time)
                  {move}
                  local x, y, z = it:pose()
                  show(y - scene.sea:height(x, z))
                end""", "", {"sea": sea, "thing": {**thing, "water": "sea", "wake": 0}})
            self.assert_close(gaps, 0, 0.02)

    def test_only_what_moves_leaves_a_wake(self):
        for kind in ("model", "roller"):
            for speed in (0, 2):
                wake = self.after(
                    1, f"function each_tick(time) scene.thing.position = {{{speed} * time, 0, 0}} "
                    "end", "for x = -1, 2, 0.1 do show(scene.rings:height(x, 0.3)) end",
                    {"thing": {"type": kind, "water": "sea"}})
                self.assertEqual(np.abs(wake).max() > 0.003, speed > 0, (kind, speed))

    def test_with_dispersion_foam_shows_in_its_track(self):
        objects = {"sea": {**FLAT, "caustics": "off"},
                   "thing": {"type": "model", "water": "sea", "scale": [4, 1, 2], "wake": 0.1},
                   "camera": {"position": [-6, 9, 0.01], "target": [-6, 0, 0], "fov": 20}}
        helm = self.script(
            "function on.update() scene.thing.position = {6 * player.time() - 12, 0, 0} end")
        none, some = (self.render(self.scene({**objects, "rings": {
            **RIPPLES, "cell": 0.15, "dispersion": True, "foam_life": life}}, scripts=[helm]),
            "--start", 2)[20:34].mean() for life in (0, 24))
        self.assertGreater(some, none + 20)

    def test_a_mast_leans_with_the_surface(self):
        # At the origin the surface rises toward +x by 0.3, so an upright leans toward -x.
        sea = {"type": "water", "waves": [{"wavelength": 20 * math.pi, "amplitude": 3,
                                           "direction": 0, "phase": -90, "steepness": 0}]}
        for heading in (0, 110):
            picture = self.render(self.scene({
                "sea": sea, "camera": {"position": [0, 2, 20], "target": [0, 2, 0], "bloom": 0},
                "mast": {"type": "model", "water": "sea", "scale": [0.6, 18, 0.6],
                         "heading": heading, "emission": [3, 0, 0], "color": "#000000"}}))
            rows, columns = np.nonzero(picture[:26, :, 0] > picture[:26, :, 2] + 60)
            self.assert_close(np.polyfit(rows, columns, 1)[0], 0.3, 0.05)


class Surface(PlayerTest):
    def paint(self, name, color):
        Image.new("RGB", (8, 8), color).save(self.folder / name)

    def view(self, sea, target, **objects):
        """Looks from 1 m over the origin, and returns the color in the middle of the picture."""
        return self.render(self.scene({
            "sea": {**FLAT, "color": "#000000", "deep_color": "#000000", **sea},
            "sky": {"type": "sky", "sun_elevation": 80, "clouds": 0},
            "camera": {"position": [0, 1, 0], "target": target, "fov": 10, "bloom": 0},
            **objects}))[27, 48]

    def test_each_face_of_a_cube_is_reflected_from_its_own_side(self):
        for face, target in (("px", [6, 0, 0]), ("nx", [-6, 0, 0]), ("pz", [0, 0, 6]),
                             ("nz", [0, 0, -6]), ("py", [0.6, 0, 0])):
            for each in ("px", "nx", "py", "ny", "pz", "nz"):
                self.paint(f"{each}.png", "red" if each == face else "lime")
            with self.subTest(face):
                red, green, _ = self.view({"reflection": "cube", "environment": "*.png"}, target)
                self.assertGreater(red, green)

    def test_an_image_is_reflected(self):
        self.paint("red.png", "red")
        red, green, _ = self.view({"reflection": "image", "environment": "red.png"}, [6, 0, 0])
        self.assertGreater(red, green + 40)

    def test_only_the_mirror_shows_an_object_and_where_geometry_says(self):
        ball = {"type": "model", "shape": "sphere", "position": [18, 2, 0.4], "scale": 1,
                "emission": [4, 0, 0]}
        for reflection, target, seen in (("mirror", [6, 0, 0.25], True),
                                         ("cube", [6, 0, 0.25], False),
                                         ("mirror", [6, 0, -0.25], False)):
            red, _, blue = self.view({"reflection": reflection}, target, ball=ball)
            self.assertEqual(red > blue + 30, seen, (reflection, target))

    def test_a_reflection_is_lit_on_the_same_side_as_its_object(self):
        ball = {"type": "model", "shape": "sphere", "position": [18, 2, 0.4], "scale": 1,
                "color": "#ff0000", "roughness": 1}
        for target in ([18, 2, 0.75], [6, 0, 0.25]):
            lit, shaded = (
                self.view({}, target, ball=ball, sky={"type": "sky", "sun_elevation": 25,
                                                      "sun_azimuth": azimuth, "clouds": 0})[0]
                for azimuth in (120, 300))
            self.assertGreater(lit, shaded + 30, target)

    def pixels_that_are_not_sea(self, position, target, roll, first_row):
        """The sea is green in itself and in all that it reflects, and the sky is blue."""
        self.paint("lime.png", "lime")
        sea = {"type": "water", "reflection": "image", "environment": "lime.png", "foam": 0,
               "color": "#00ff00", "deep_color": "#00ff00", "turbidity": 5, "caustics": "off",
               "waves": [{"wavelength": 9, "amplitude": 0.5, "direction": 20, "phase": 180}]}
        water = self.render(self.scene({
            "sea": sea, "sky": {"type": "sky", "sun_elevation": 25, "sun_azimuth": 180,
                                "fog_distance": 1e9, "clouds": 0},
            "camera": {"position": position, "target": target, "roll": roll, "bloom": 0},
        }))[first_row:]
        is_glitter = (water[..., 0] > 190) & (water[..., 0] >= water[..., 2])
        return np.count_nonzero((water[..., 1] < 1.2 * water[..., 2]) & ~is_glitter)

    def test_the_surface_has_no_gaps(self):
        for view in (([0, 3, 0], [0, 0, 0], 0, 0), ([0, 3, 0], [3, 0, 1], 70, 0),
                     ([0, 0, 0], [5, 0, 0], 0, 33), ([0, 1000, 0], [0, 0, 0], 0, 0),
                     ([0, 1000, 0], [9, 1000, 0], 0, 29),
                     ([1e5, 2, 1e5], [1e5 + 9, 2, 1e5], 0, 29)):
            self.assertEqual(self.pixels_that_are_not_sea(*view), 0, view)

    def test_from_a_trough_the_sky_does_not_show_through_a_murky_crest(self):
        self.assertEqual(self.pixels_that_are_not_sea([0, 0, 0], [5, 0, 0], 0, 28), 0)


class Pointer(WindowTest):
    def test_a_script_hears_the_pointer_and_can_keep_it_from_the_camera(self):
        script = self.script("""
            function on.pointer(x, y, button, down) show("pointer", down) return state.keep end
            function on.move(x, y) state.at = {x, y} end
            function on.wheel(notches) show("wheel", notches) return state.keep end""")
        player = self.open_window(self.scene(
            {"box": {"type": "model"}, "camera": {"orbit": "box"}}, scripts=[script]),
            size="200x100")
        for keep in (True, False):
            player.ask(f"state.keep = {str(keep).lower()}")
            self.xdotool("mousemove", 50, 70, "mousedown", 1)
            player.wait_line('"pointer",true')
            self.xdotool("mousemove", 150, 80)
            player.until("state.at[1] > 0.7")
            self.assert_close(player.ask("state.at"), [0.75, 0.8], 0.011)
            self.xdotool("mouseup", 1, "click", 4)
            self.assertEqual(shown(player.wait_line('"wheel"')), [["wheel", 1]])
            player.ticks(2)
            heading, distance = player.ask("scene.camera.orbit_heading, scene.camera.distance")
            self.assertEqual([heading == 20, distance == 6], [keep, keep])

    def test_a_click_on_the_lake_drops_a_ring_under_the_pointer(self):
        # This runs after the scene's own script has had the click, before anything can spread.
        script = self.script("""
            scene.meadow, scene.reeds, scene.fish = nil, nil, nil
            function on.pointer(x, y, _, down)
              local eye_x, eye_y, eye_z, dx, dy, dz = scene.camera:ray(x, y)
              show("ring", scene.ripples:height(eye_x - dx * eye_y / dy, eye_z - dz * eye_y / dy))
            end""")
        player = self.open_window("lake", "--script", script, "--set", 'lake.caustics="off"',
                                  size="96x64")
        self.xdotool("mousemove", 48, 44, "mousedown", 1)
        self.assertLess(shown(player.wait_line('"ring"'))[0][1], -0.05)
