"""The deer of the examples."""

import numpy as np

from harness import PlayerTest, shown


class Deer(PlayerTest):
    def follow(self, expressions, seconds):
        """The values in every tick."""
        script = self.script(f"""
            local deer = scene.deer
            function on.update() show({expressions}) end""")
        done = self.play("deer", "--no-render", "--script", script, "--seconds", seconds)
        return shown(done.stdout)

    def test_each_hoof_stays_put_while_it_is_flat_on_the_ground(self):
        hooves = [f"{side}_{leg}_hoof" for side in ("left", "right") for leg in ("fore", "hind")]
        ticks = self.follow(", ".join(f'{{deer:node("{name}")}}' for name in hooves), 4)
        for name, places in zip(hooves, np.array(ticks)[:, :, :3].swapaxes(0, 1)):
            speeds = 60 * np.linalg.norm(np.diff(places, axis=0), axis=1)
            self.assertGreater(np.mean(speeds < 0.05), 0.35, name)
            self.assertGreater(speeds.max(), 2, name)

    def test_it_leaves_a_trail_and_stops_to_graze(self):
        ticks = self.follow('deer.animation, select(2, deer:node("head")), deer.position, '
                            "scene.meadow:flattened(deer.position[1], deer.position[3])", 18)
        walking, grazing = ticks[300], ticks[-1]
        self.assertEqual([walking[0], grazing[0]], ["walk", "graze"])
        self.assertLess(grazing[1], walking[1] - 0.6)
        self.assertEqual(grazing[2], ticks[-60][2])
        self.assertGreater(walking[3], 0.8)
