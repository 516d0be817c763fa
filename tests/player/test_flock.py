"""How a flock behaves, measured from its members."""

import numpy as np

from harness import PlayerTest

NO_RULES = {"separation": 0, "alignment": 0, "cohesion": 0, "wander": 0}
MEMBERS = """
    local function members()
      local all = {}
      for i = 1, scene.fish.count do all[i] = {scene.fish:member(i)} end
      return all
    end
    """


def distances(members):
    apart = np.linalg.norm(members[:, None, :3] - members[None, :, :3], axis=2)
    return np.sort(apart + np.diag([np.inf] * len(members)), axis=1)


class Flock(PlayerTest):
    def history(self, seconds, others=None, **params):
        """By second, by member: x, y, z, vx, vy, vz."""
        return np.array(self.lua(
            MEMBERS + "function on.update() if player.time() % 1 == 0 then show(members()) end end",
            {"fish": {"type": "flock", "count": 300, **params}, **(others or {})},
            "--start", seconds))

    def test_members_start_evenly_through_the_ball_headed_every_way(self):
        center = [1e5, -20, 7]
        (members,) = self.history(0, count=4000, center=center, radius=30)
        volume = np.sort((np.linalg.norm(members[:, :3] - center, axis=1) / 30) ** 3)
        self.assert_close(volume, np.linspace(0, 1, 4000), 0.04)
        self.assert_close(members[:, :3].mean(axis=0), center, 1)
        headings = members[:, 3:] / np.linalg.norm(members[:, 3:], axis=1, keepdims=True)
        self.assert_close(headings.mean(axis=0), 0, 0.05)

    def test_members_come_home_and_keep_their_speed_limits(self):
        history = self.history(30, radius=5, min_speed=1, max_speed=1.5)
        self.assertLess(np.linalg.norm(history[..., :3], axis=2).max(), 10)
        self.assert_close(np.linalg.norm(history[..., 3:], axis=2), 1.25, 0.25 + 1e-5)

    def test_each_rule_does_its_own_job(self):
        def end(**rule):
            return self.history(12, radius=5, **{**NO_RULES, **rule})[-1]

        def agreement(members):
            apart = np.linalg.norm(members[:, None, :3] - members[None, :, :3], axis=2)
            headings = members[:, 3:] / np.linalg.norm(members[:, 3:], axis=1, keepdims=True)
            return (headings * headings[np.argsort(apart, axis=1)[:, 1]]).sum(axis=1).mean()

        free = end()
        self.assertGreater(agreement(end(alignment=1)), agreement(free) + 0.4)
        self.assertLess(distances(end(cohesion=1))[:, 20].mean(),
                        0.85 * distances(free)[:, 20].mean())
        self.assertGreater(distances(end(separation=1, spacing=1.2))[:, 0].mean(),
                           1.15 * distances(free)[:, 0].mean())

    def test_with_no_weights_members_ignore_each_other(self):
        few, many = (self.history(3, count=count, radius=2, **NO_RULES)[-1] for count in (5, 400))
        self.assert_close(many[:5], few, 1e-4)

    def test_members_are_never_under_the_ground_nor_over_the_water(self):
        margins = self.lua("""
            function on.update()
              local least = math.huge
              for i = 1, scene.fish.count do
                local x, y, z = scene.fish:member(i)
                least = math.min(least, y - scene.floor:height(x, z), scene.sea:height(x, z) - y)
              end
              show(least)
              if player.time() == 2 then scene.floor.level = -2.5 end
            end""", {
            "fish": {"type": "flock", "count": 150, "max_speed": 9, "ground": "floor",
                     "water": "sea"},
            "floor": {"type": "terrain", "level": -4, "hill_size": 5},
            "sea": {"type": "water", "waves": [{"wavelength": 7, "amplitude": 0.8, "direction": 9}]}
        }, "--start", 4)
        self.assertGreaterEqual(min(margins), -1e-5)

    def test_members_keep_to_their_altitude(self):
        heights = self.history(15, {"floor": {"type": "terrain", "level": -3, "amplitude": 0}},
                               ground="floor", altitude=[2, 4])[10:, :, 1] + 3
        self.assertGreater(((heights > 1.5) & (heights < 4.5)).mean(), 0.95)

    def test_few_come_near_what_they_avoid(self):
        def near(avoid):
            history = self.history(15, {"camera": {"position": [0, 0, 0]}}, radius=4, cohesion=0,
                                   alignment=0, avoid=avoid, avoid_radius=4)
            return (np.linalg.norm(history[4:, :, :3], axis=2) < 2).sum()

        self.assertLess(near(["camera"]), 0.1 * near([]))

    def test_members_keep_out_of_scattered_rocks_even_when_those_move(self):
        def least_gap(avoid):
            return min(self.lua("""
                function on.update()
                  local rocks, least = scene.rocks:near(0, 0, 9), math.huge
                  for i = 1, scene.fish.count do
                    local x, y, z = scene.fish:member(i)
                    for r = 1, #rocks, 4 do
                      local dx, dy, dz = x - rocks[r], y - rocks[r + 1], z - rocks[r + 2]
                      least = math.min(least, math.sqrt(dx^2 + dy^2 + dz^2) - rocks[r + 3])
                    end
                  end
                  show(least)
                  if player.time() == 2 then scene.rocks.density = 0.1 end
                end""", {
                "floor": {"type": "terrain"},
                "rocks": {"type": "scatter", "ground": "floor", "density": 0.15, "size": [2, 4],
                          "coverage": 1},
                "fish": {"type": "flock", "count": 40, "radius": 4, "ground": "floor",
                         "altitude": [0.2, 1], "avoid": avoid}}, "--start", 4))

        self.assertGreater(least_gap(["rocks"]), 0)
        self.assertLess(least_gap([]), -0.2)

    def test_the_flock_goes_after_what_it_follows(self):
        members = self.history(40, {"camera": {"position": [25, 3, 0]}}, radius=3,
                               follow="camera")[-1]
        self.assertLess(np.linalg.norm(members[:, :3].mean(axis=0) - [25, 3, 0]), 5)

    def test_a_new_count_adds_or_drops_the_last_members(self):
        before, fewer, more = self.lua(MEMBERS + """
            function on.update()
              if player.time() < 1 then return end
              for _, count in ipairs({50, 20, 700}) do
                scene.fish.count = count
                show(members())
              end
            end""", {"fish": {"type": "flock", "count": 50}}, "--start", 1)
        self.assertEqual((fewer, more[:20], len(more)), (before[:20], before[:20], 700))

    def test_the_ends_of_the_ranges_stay_finite(self):
        for params in ({"count": 0}, {"radius": 0}, {"radius": 5000}, {"sight": 0, "spacing": 0},
                       {"min_speed": 0, "max_speed": 0}, {"min_speed": 1000, "max_speed": 1000},
                       {"separation": 1000, "cohesion": 1000, "spacing": 1e6, "radius": 0.1}):
            with self.subTest(params):
                self.assertTrue(np.isfinite(self.history(2, **params)).all())
