"""The roller, the orbiting camera, the drawn terrain, and the grass field that uses them."""

import math

import numpy as np
from PIL import Image

from harness import PlayerTest, WindowTest, shown


def ramp(slope, **barrel):
    return {"land": {"type": "terrain", "amplitude": 0, "slope": slope},
            "barrel": {"type": "roller", "ground": "land", **barrel}}


class Roller(PlayerTest):
    def roll(self, objects, throttle, steer, seconds):
        """Returns the position, speed and heading at the end."""
        return self.lua(f"""
            scene.barrel:drive({throttle}, {steer})
            function on.update()
              local barrel = scene.barrel
              if player.time() > {seconds} - 1e-6 then
                show(barrel.position, barrel.speed, barrel.heading)
              end
            end""", objects, "--start", seconds)[0]

    def test_on_a_ramp_it_follows_the_exact_solution(self):
        for slope, heading, throttle, friction in (
                ([0, 0], 0, 1, 0.5), ([0.2, 0], 0, 0, 0.5), ([0.3, -0.4], 130, -0.5, 2),
                ([0, 0.5], 0, 1, 0.5), ([0, 0.1], 450, 1, 0)):
            ahead = np.array([math.cos(math.radians(heading)), math.sin(math.radians(heading))])
            angle = math.atan(ahead @ slope)
            push = 2 * throttle - 7.5 * math.sin(angle)
            speed = push * (1 - math.exp(-3 * friction)) / friction if friction else 3 * push
            way = (3 * push - speed) / friction if friction else 4.5 * push
            place = ahead * way * math.cos(angle)
            height = place @ slope + 0.42 * math.hypot(1, *slope)
            objects = ramp(slope, heading=heading, friction=friction, position=[0, 50, 0])
            position, found, _ = self.roll(objects, throttle, 0, 3)
            self.assert_close([*position, found], [place[0], height, place[1], speed], 1e-3)

    def test_full_steer_draws_a_circle_in_four_seconds(self):
        position, _, heading = self.roll(ramp([0, 0], speed=3, friction=0), 0, 1, 1)
        self.assert_close([*position, heading], [6 / math.pi, 0.42, 6 / math.pi, 90], 1e-3)

    def test_it_can_climb_every_slope_of_the_grass_field(self):
        done = self.play("grass-field", "--no-render", "--script", self.script("""
            local lowest = 1
            for _ = 1, 100000 do
              local _, y = scene.land:normal(math.random() * 2e4 - 1e4, math.random() * 2e4 - 1e4)
              lowest = math.min(lowest, y)
            end
            show(math.sqrt(1 - lowest ^ 2), scene.barrel.acceleration / scene.barrel.gravity)"""))
        steepest, climbable = shown(done.stdout)[0]
        self.assertTrue(0.1 < steepest < climbable, (steepest, climbable))

    def test_the_orbiting_camera_stays_out_of_the_ground(self):
        objects = {"land": {"type": "terrain", "amplitude": 6, "hill_size": 7},
                   "barrel": {"type": "roller", "ground": "land", "acceleration": 9},
                   "camera": {"orbit": "barrel"}}
        least = self.lua("""
            local least = math.huge
            function on.update()
              local time = player.time()
              scene.barrel:drive(1, math.sin(time))
              scene.camera.orbit_heading = 70 * time
              scene.camera.orbit_pitch = 60 * math.sin(time * 1.7) - 25
              scene.camera.distance = 6.1 + 6 * math.sin(time * 0.6)
              local x, y, z = scene.camera:ray(0.5, 0.5)
              least = math.min(least, y - scene.land:height(x, z))
              if time > 29.99 then show(least) end
            end""", objects, "--start", 30)[0]
        self.assert_close(least, 0.35, 1e-6)


class Driving(WindowTest):
    def test_the_keys_drive_the_shipped_scene(self):
        player = self.open_window("grass-field", "--set", "meadow.density=0", "--set",
                                  "meadow.flowers=0", "--set", "meadow.seed_heads=0", size="64x48")
        for key, throttle, steer in (("w", 1, 0), ("Down", -1, 0), ("Up", 1, 0), ("s", -1, 0),
                                     ("d", 0, 1), ("Left", 0, -1), ("Right", 0, 1), ("a", 0, -1)):
            self.xdotool("keydown", key)
            player.until(f"scene.barrel.throttle == {throttle} and scene.barrel.steer == {steer}")
            self.xdotool("keyup", key)
        player.until("scene.barrel.throttle == 0 and scene.barrel.steer == 0")
        for flocking in ("false", "true"):
            self.xdotool("key", "f")
            player.until(f"scene.fireflies.flocking == {flocking}")


class Terrain(PlayerTest):
    def test_what_is_drawn_is_where_height_says_with_no_cracks(self):
        # Each column's skyline is found by marching rays over height().
        script = self.script("""
            local x, _, z = table.unpack(scene.camera.position)
            local y = scene.land:height(x, z) + 7
            scene.camera.position, scene.camera.target = {x, y, z}, {x + 10, y, z + 3}
            for column = 0, 159 do
              local _, _, _, dx, _, dz = scene.camera:ray((column + 0.5) / 160, 0.5)
              local ahead, highest, way = (10 * dx + 3 * dz) / math.sqrt(109), -math.huge, 1
              while way < 600 do
                local rise = scene.land:height(x + dx * way, z + dz * way) - y
                highest, way = math.max(highest, rise / (way * ahead)), way * 1.02
              end
              show(45 - 45 * highest / math.tan(math.rad(25)))
            end""")
        for far in (0, 1e5):
            land = {"type": "terrain", "amplitude": 8, "hill_size": 30, "color": "#ff0000",
                    "rock_color": "#ff0000", "landforms": [
                        {"x": far + 120, "z": -far + side, "radius": 90, "height": 30}
                        for side in (-70, 30, 140)]}
            scene = self.scene({"land": land, "camera": {"position": [far, 0, -far], "bloom": 0},
                                "sky": {"type": "sky", "fog_distance": 1e9, "clouds": 0}},
                               scripts=[script])
            picture = self.render(scene, "--size", "160x90")
            skyline = np.array(shown(self.play(scene, "--no-render", "--size", "160x90").stdout))
            under = np.arange(90)[:, None] + 0.5 - skyline
            is_land = picture[..., 0] > 1.5 * picture[..., 2]
            self.assertGreater(np.ptp(skyline), 5)
            self.assertEqual(np.argwhere((is_land != (under > 0)) & (abs(under) > 2)).tolist(), [])

    def heights(self, points, **terrain):
        code = "".join(f"show(scene.land:height({x}, {z}))\n" for x, z in points)
        return self.lua(code, {"land": {"type": "terrain", "amplitude": 0, "level": 1, **terrain}})

    def test_landforms_apply_in_order(self):
        forms = [{"x": 50, "height": 4}, {"kind": "basin", "z": 50, "height": 3},
                 {"height": 9}, {"kind": "flat", "height": 2, "radius": 5}, {"radius": 0}]
        self.assert_close(
            self.heights([(50, 0), (55, 0), (60, 0), (0, 50), (1.9, 50), (0, 0), (0, 2.9), (5, 0)],
                         landforms=forms), [5, 3, 1, -2, -2, 3, 3, 5.5])

    def test_heightmaps_keep_their_depth_and_direction(self):
        # A spline reproduces a plane exactly. The 16-bit steps are too small for 8 bits to hold.
        rows, columns = np.mgrid[:10, :20]
        for kind, white in ((np.uint8, 255), (np.uint16, 65535)):
            Image.fromarray(kind(3 * columns + 7 * rows)).save(self.folder / "map.png")
            found = self.heights([(100, -50), (107, -53), (1e4, 1e4), (-1e4, -1e4)],
                                 heightmap="map.png", heightmap_center=[100, -50],
                                 heightmap_size=[40, 10], heightmap_height=white)
            self.assert_close(found, [1 + 3 * x + 7 * z
                                      for x, z in ((9.5, 4.5), (13, 1.5), (19, 9), (0, 0))], 1e-6)
