"""What rides a path or follows a float moves without jumps."""

import json

import numpy as np

from harness import PlayerTest
from test_library import rotation

# Each makes `rider` ride the path `p` at 2 m/s.
RIDERS = {
    "camera": "local rider = scene.camera rider.path, rider.speed = 'p', 2 ",
    "rig": "local rider = scene.box require 'rig'.ride(rider, scene.p, {speed = 2}) ",
}
WATCH = """ require "runner".start({}, "watch", "", function(_, dt)
      if dt > 0 then each_tick(math.floor(player.time() * 60 + 0.5)) show(rider:pose()) end
    end)"""
STEP = 2 / 60
LINE = [[0, 0, 0], [10, 0, 0], [20, 0, 0]]


def circle(count=16, tilt=0.0, first=0):
    """An upright one of radius 3, from its bottom, leaning by `tilt` degrees."""
    angles = 2 * np.pi * (np.arange(count) + first) / count
    rise = 3 - 3 * np.cos(angles)
    return np.column_stack([3 * np.sin(angles), rise * np.cos(np.radians(tilt)),
                            rise * np.sin(np.radians(tilt))]).tolist()


def lua_list(points):
    return json.dumps(points).replace("[", "{").replace("]", "}")


def turns(poses):
    """The angle of the rotation in each tick, in degrees."""
    frames = np.array([rotation(*pose[3:]) for pose in poses])
    cosines = (np.einsum("nij,nij->n", frames[1:], frames[:-1]) - 1) / 2
    return np.degrees(np.arccos(np.clip(cosines, -1, 1)))


class RidingTest(PlayerTest):
    def ride(self, rider, points, seconds, each_tick="", *arguments, closed=False):
        objects = {"p": {"type": "path", "points": points, "closed": closed},
                   "box": {"type": "model"}}
        return np.array(self.lua(f"{rider} local function each_tick(tick) {each_tick} end {WATCH}",
                                 objects, "--start", seconds, *arguments))

    def assert_smooth(self, poses, tolerance):
        self.assert_close(np.linalg.norm(np.diff(poses[:, :3], axis=0), axis=1), STEP, tolerance)


class Edits(RidingTest):
    def test_a_rider_stays_where_it_is(self):
        for name, rider in RIDERS.items():
            for points in (LINE + [[40, 0, 0]], [[-90, 0, 0]] + LINE, LINE[:2],
                           [[3, 0, 0], [4, 0, 0], [50, 0, 0]]):
                with self.subTest(name, points=points):
                    poses = self.ride(rider, LINE, 4, "if tick == 150 then scene.p.points = "
                                      f"{lua_list(points)} end")
                    self.assert_close(poses[:, 0], STEP * np.arange(1, 241), 1e-5)

    def test_it_takes_the_nearest_point_of_a_path_that_has_moved(self):
        for rider in RIDERS.values():
            poses = self.ride(rider, LINE, 3, "if tick == 60 then "
                              "scene.p.points = {{-7, 0, 4}, {30, 0, 4}} end")
            self.assert_close(poses[-1, :3], [6, 0, 4], 1e-5)

    def test_on_a_later_lap_and_from_another_first_point(self):
        for rider in RIDERS.values():
            poses = self.ride(rider, circle(32), 25, "if tick == 1300 then scene.p.points = "
                              f"{lua_list(circle(40, first=13))} end", closed=True)
            self.assert_smooth(poses, 1e-3)

    def test_it_keeps_its_branch_of_a_path_that_meets_itself(self):
        eight = [[6 * np.cos(a), 0, 3 * np.sin(2 * a)] for a in np.arange(12) * np.pi / 6]
        sway = f"""local points = {lua_list(eight)}
            for _, point in ipairs(points) do point[3] = point[3] + math.sin(tick / 50) end
            scene.p.points = points"""
        back = [[0, 0, 0], [4, 0, 0], [0, 0, 0]]
        for rider in RIDERS.values():
            self.assertLess(turns(self.ride(rider, eight, 60, sway, closed=True)).max(), 10)
            poses = self.ride(rider, back, 3.5, "if tick == 180 then scene.p.points = "
                              f"{lua_list([[-9, 0, 0]] + back)} end")
            self.assertTrue(np.all(np.diff(poses[170:, 0]) < 0))

    def test_through_the_panel_and_a_reload(self):
        longer = [[-90, 0, 0]] + LINE
        for rider in RIDERS.values():
            # The second load of the script declares other points.
            reloading = f"if state.loaded then scene.p.points = {lua_list(longer)} end " \
                        "state.loaded = true "
            for events in ([[60, "edit", "p", "points", longer], [60, "settle"]], [[60, "reload"]]):
                self.write("run.json", json.dumps(
                    {"version": 1, "aspect": 1, "ticks": 120, "events": events}))
                poses = self.ride(reloading + rider, LINE, 2, "", "--replay", "run.json")
                self.assert_close(poses[:, 0], STEP * np.arange(1, 121), 1e-5)

    def test_a_script_may_still_say_how_far_along_a_ride_is(self):
        poses = self.ride(RIDERS["rig"], LINE, 1, """if tick == 59 then
            state.rides["box on p from 0"], scene.p.points = 0.5, {{0, 0, 0}, {80, 0, 0}} end""")
        self.assert_close(poses[-1, 0], 40 + STEP, 1e-5)

    def test_a_flock_s_ribbon_stays_where_it_is(self):
        places = self.lua(f"""function on.update()
              if player.time() == 2 then scene.p.points = {lua_list([[-90, 0, 0]] + LINE)} end
              if player.time() ~= 2 then show((scene.p:at(scene.fish.travel))) end
            end""", {"p": {"type": "path", "points": LINE},
                     "fish": {"type": "flock", "count": 5, "path": "p"}}, "--start", 3)
        self.assert_close(np.diff(places), 0, 0.1)


class Loops(RidingTest):
    def test_a_rider_goes_over_the_top_upside_down(self):
        for rider in RIDERS.values():
            poses = self.ride(rider, circle(), 20, closed=True)
            ups = np.array([rotation(*pose[3:])[:, 1] for pose in poses])
            self.assert_close(ups, ([0, 3, 0] - poses[:, :3]) / 3, 0.01)

    def test_no_loop_makes_it_spin(self):
        watching = RIDERS["camera"] + "rider.target = {0, 3, 0} "
        for rider in (*RIDERS.values(), watching, RIDERS["rig"].replace("2", "-2")):
            for tilt, first in ((0, 4), (0, 8), (0.5, 0), (4, 0), (15, 0)):
                with self.subTest(rider, tilt=tilt, first=first):
                    poses = self.ride(rider, circle(16, tilt, first), 12, closed=True)
                    self.assertLess(turns(poses).max(), 4)

    def test_it_rolls_upright_after_half_a_loop(self):
        for rider in RIDERS.values():
            poses = self.ride(rider, circle()[:9] + [[-x, 6, 0] for x in range(1, 30)], 14)
            self.assertLess(turns(poses).max(), 4)
            self.assertEqual([np.abs(poses[:, 5]).max() > 179, poses[-1, 5]], [True, 0])

    def test_it_stays_level_on_a_steep_path(self):
        for rider in RIDERS.values():
            self.assertFalse(self.ride(rider, circle(16, 25), 10, closed=True)[:, 5].any())

    def test_a_frame_between_two_ticks_at_the_vertical(self):
        """The red box is above the line of sight, and stays so as heading and roll turn over."""
        quarter = 3 * np.pi / 2
        scene = self.scene({
            "p": {"type": "path", "points": circle(), "closed": True},
            "box": {"type": "model", "position": [0, 15, 0], "scale": 2, "emission": [9, 0, 0]},
            "camera": {"path": "p", "speed": 2, "travel": quarter - 10.5 * STEP, "bloom": 0}})
        for ticks in (10, 10.3, 10.5, 11):
            picture = self.render(scene, "--start", ticks / 60)
            rows, columns = np.nonzero(picture[..., 0] > picture[..., 2] + 60)
            self.assert_close([rows.mean(), columns.mean()], [11, 47.5], 2)


class Orbits(PlayerTest):
    def gaps(self, amplitude, **camera):
        return np.array(self.lua("""function on.update()
              local x, y, z = scene.camera:pose()
              show(y - scene.sea:height(x, z), y)
            end""", {"sea": {"type": "water", "waves": [
            {"wavelength": 30, "amplitude": amplitude, "direction": 20}]},
            "boat": {"type": "model", "water": "sea"},
            "camera": {"orbit": "boat", "distance": 14, **camera}}, "--start", 10))

    def test_it_stays_over_the_waves(self):
        for pitch in (14, 0, -1):
            self.assertGreater(self.gaps(3, orbit_pitch=pitch)[:, 0].min(), 0.349)

    def test_its_pitch_may_take_it_under_or_near_the_surface(self):
        self.assertLess(self.gaps(1, orbit_pitch=-20)[:, 0].max(), -1)
        self.assert_close(self.gaps(1e-9, orbit_pitch=0, orbit_height=0.1)[:, 1], 0.1, 1e-6)


class LongPaths(PlayerTest):
    def test_a_million_points_fit_in_the_usual_memory(self):
        """At a sixteenth of both, which is quicker."""
        points = [[i, i % 7, 0] for i in range(1000000 // 16)]
        memory = ("--limit", "object_memory=64")
        self.lua("", {"p": {"type": "path", "points": points}}, *memory)
        self.lua(f"""local points = {{}}
            for i = 1, {len(points)} do points[i] = {{i, i % 7, 0}} end
            scene.p = {{type = "path", points = points}}""", {}, *memory)
