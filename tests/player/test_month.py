"""A clock at 30 days: the simulation is as finite, and as smooth, as at the start."""

import math

import numpy as np

from harness import HERE, ROOT, PlayerTest

MONTH = 30 * 86400


class Month(PlayerTest):
    def test_the_shipped_scenes_play_on(self):
        self.write("finite.lua", (HERE / "finite.lua").read_bytes())
        shipped = [path.stem for path in (ROOT / "scenes").glob("*.json") if "." not in path.stem]
        self.assertTrue(shipped)
        for scene in shipped:
            with self.subTest(scene):
                (seen,) = self.lua(f"""
                    local count_finite = require "finite"
                    function on.update()
                      if player.time() == {MONTH} + 2 then show(count_finite()) end
                    end""", {}, "--start", 2, extends=scene, time=MONTH)
                self.assertGreater(seen, 1000)

    def test_a_sea_that_repeats_moves_things_just_as_it_did(self):
        period = 4  # Seconds, of which a month has a whole number.
        wave = {"wavelength": 9.81 * period ** 2 / math.tau, "amplitude": 0.6, "direction": 30}
        objects = {
            "sea": {"type": "water", "waves": [wave]},
            "kelp": {"type": "kelp", "water": "sea", "count": 3, "center": [0, -5, 0]},
            "buoy": {"type": "model", "water": "sea"},
            "barrel": {"type": "roller", "water": "sea", "speed": 1},
            "fish": {"type": "flock", "count": 1, "water": "sea", "center": [0, -1, 0],
                     "radius": 0.5},
        }
        first, later = (np.array(self.lua("""
            function on.update()
              show({scene.kelp:joint(2, 17)}, {scene.buoy:pose()}, {scene.barrel:pose()},
                   {scene.fish:member(1)})
            end""", objects, "--start", 3, time=time), dtype=object) for time in (0, MONTH))
        for column in range(first.shape[1]):
            expected = np.array(first[:, column].tolist())
            self.assertGreater(np.ptp(expected, axis=0).max(), 0.2)
            self.assert_close(later[:, column].tolist(), expected, 1e-3)

    def test_a_ribbon_is_the_same_a_month_of_laps_later(self):
        def ribbon(laps):
            return self.lua(f"""
                scene.fish = {{type = "flock", count = 1, path = "way", radius = 0.5,
                              travel = {laps} * scene.way:length()}}
                function on.update() show(scene.fish:member(1)) end""", {
                "way": {"type": "path", "closed": True,
                        "points": [[9, 0, 0], [0, 1, 9], [-9, 0, 0]]}}, "--start", 3)

        self.assert_close(ribbon(100000), ribbon(0), 1e-3)
