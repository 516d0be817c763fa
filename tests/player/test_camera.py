"""The camera, and the paths that it rides."""

import numpy as np

from harness import PlayerTest

LOOP = {"type": "path", "closed": True, "points": [[9, 5, 0], [1, 3, 9], [-20, 5, 0], [0, 6, -2]]}
EYE = "function on.update() show(scene.camera:ray(0.5, 0.5)) end"


def natural_spline(points, exponent, samples=20000):
    """Solves for every coefficient at once, which is not how the player does it."""
    knots = np.append(0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1) ** exponent))

    def basis(t):
        return np.column_stack([np.ones_like(t), t, np.abs(t[:, None] - knots) ** 3])

    free_ends = np.column_stack([np.zeros((2, 2)), [np.ones_like(knots), knots]])
    weights = np.linalg.solve(np.vstack([basis(knots), free_ends]),
                              np.vstack([points, np.zeros((2, 3))]))
    return basis(np.linspace(0, knots[-1], samples)) @ weights


class Path(PlayerTest):
    def test_each_kind_of_knots_gives_its_spline(self):
        points = np.array(LOOP["points"], dtype=float)
        for knots, exponent in (("uniform", 0), (None, 0.5), ("chord", 1)):
            curve = natural_spline(points, exponent)
            along = np.append(0, np.cumsum(np.linalg.norm(np.diff(curve, axis=0), axis=1)))
            length, *places = self.lua(
                "show(scene.p:length()) for d = -5, 80 do show(scene.p:at(d)) end",
                {"p": {"type": "path", "points": LOOP["points"], "knots": knots}})
            expected = [np.interp(range(-5, 81), along, axis) for axis in curve.T]
            self.assert_close(length, along[-1], 1e-5 * length)
            self.assert_close(places, np.transpose(expected), 1e-5 * length)


class Camera(PlayerTest):
    def test_it_rides_a_loop_at_constant_speed_facing_forward(self):
        rays = np.array(self.lua(EYE, {"tour": LOOP, "camera": {"path": "tour", "speed": 3}},
                                 "--start", 40))
        steps = np.diff(rays[:, :3], axis=0) * 60 / 3
        self.assert_close(rays[0, :3], LOOP["points"][0])
        self.assert_close(np.linalg.norm(steps, axis=1), 1, 1e-3)
        self.assert_close(steps, rays[1:, 3:], 0.05)

    def test_travel_can_be_set_and_stops_at_an_open_end(self):
        line = {"type": "path", "points": [[0, 0, 0], [10, 0, 0]]}
        places = self.lua("""
            function on.update()
              if player.time() == 1 then scene.camera.travel = 9 end
              if player.time() % 0.5 == 0 then show(scene.camera.position[1]) end
            end""", {"line": line, "camera": {"path": "line", "travel": 2, "speed": 1}},
            "--start", 3)
        self.assert_close(places, [2, 2.5, 9, 9.5, 10, 10, 10], 1e-6)

    def test_rays_fan_out_by_the_field_of_view(self):
        camera = {"position": [1, 2, 3], "target": [1, 2, -7], "fov": 90}
        rays = self.lua("show(scene.camera:ray(0.5, 0)) show(scene.camera:ray(1, 1))",
                        {"camera": camera}, "--size", "200x100")
        self.assert_close(rays, [[1, 2, 3, *np.array([0, 1, -1]) / 2 ** 0.5],
                                 [1, 2, 3, *np.array([2, -1, -1]) / 6 ** 0.5]])

    def test_it_can_look_straight_down_or_at_itself(self):
        (down,) = self.lua(EYE, {"camera": {"position": [0, 9, 0], "target": [0, 0, 0]}})
        self.assert_close(down[3:], [0, -1, 0])
        (lost,) = self.lua(EYE, {"camera": {"target": "camera"}})
        self.assert_close(np.linalg.norm(lost[3:]), 1)

    def test_an_orbit_follows_its_object_and_stays_out_of_the_ground(self):
        rows = np.array(self.lua("""
            function on.update()
              local x = 3 * player.time()
              scene.mark.position = {x, scene.hills:height(x, 0), 0}
              local eye = scene.camera.position
              show(eye[2] - scene.hills:height(eye[1], eye[3]), eye[1] - x, eye[3])
            end""", {"hills": {"type": "terrain", "amplitude": 6, "hill_size": 12},
                     "mark": {"type": "camera", "position": [0, 0, 0]},
                     "camera": {"orbit": "mark", "orbit_pitch": -20, "distance": 6}},
            "--start", 20))
        self.assertGreater(rows[:, 0].min(), 0)
        self.assert_close(np.hypot(rows[:, 1], rows[:, 2]), 6, 1.5)

    def test_one_that_orbits_itself_stays_where_it_is(self):
        eye = self.lua("function on.update() show(scene.camera.position) end",
                       {"camera": {"orbit": "camera", "position": [1, 2, 3]}}, "--start", 1)[-1]
        self.assert_close(eye, [1, 2, 3])

    def test_the_mouse_moves_only_the_camera_that_is_looked_through(self):
        self.write("run.json",
                   '{"version": 1, "aspect": 1, "events": [[2, "wheel", 5]], "ticks": 9}')
        place = {"position": [10, 5, 0], "target": [0, 5, 0]}
        rows = self.lua("function on.update() show(scene.camera:pose(), (scene.other:pose())) end",
                        {"camera": place, "other": {"type": "camera", **place}},
                        "--replay", "run.json")
        self.assertLess(rows[-1][0], 9)
        self.assertEqual(rows[-1][1], 10)
