"""How what floats answers the waves, against linear theory and bounds that must hold."""

import math

import numpy as np

from harness import PlayerTest

SHIP = {"type": "model", "water": "sea", "scale": [30, 4, 7]}
BARREL = {"type": "model", "water": "sea", "scale": 0.6}


def sea_of(*waves):
    return {"type": "water", "waves": [
        {"wavelength": length, "amplitude": amplitude, "direction": direction, "steepness": 0}
        for length, amplitude, direction in waves]}


class Floating(PlayerTest):
    def ride(self, sea: dict, thing: dict, seconds: float, steer: str = "") -> np.ndarray:
        """Its height, pitch and roll, the water's height and its slam, at each tick."""
        return np.transpose(self.lua(f"""local it = scene.thing
            function on.update()
              local time = player.time()
              {steer}
              local x, y, z, _, pitch, roll = it:pose()
              show(y, pitch, roll, scene.sea:height(x, z), (it:slam()))
            end""", {"sea": sea, "thing": thing}, "--start", seconds))

    def test_a_ship_ignores_the_chop_that_tosses_a_barrel(self):
        for length in (3, 4.3, 6):
            sea = sea_of((length, 0.2, 20))
            ship, barrel = (self.ride(sea, thing, 20)[:3, 600:].std(axis=1)
                            for thing in (SHIP, BARREL))
            self.assertGreater(barrel[0], 0.12, length)
            self.assertGreater(barrel[1], 5, length)
            np.testing.assert_array_less(ship, barrel / 25, str(length))

    def test_a_ship_follows_a_long_swell_and_lags_it(self):
        length, amplitude = 300, 4
        k = 2 * math.pi / length
        height, pitch, roll, water, _ = self.ride(sea_of((length, amplitude, 0)), SHIP, 60)[:, 900:]
        time = np.arange(len(water)) / 60 * math.sqrt(9.81 * k)
        basis = np.transpose([np.cos(time), np.sin(time)])
        heave, tilt, wave = (complex(*np.linalg.lstsq(basis, each, rcond=None)[0])
                             for each in (height, np.radians(pitch), water))
        self.assert_close(abs(heave / wave), 1, 0.15)
        # The slope of a wave that runs toward +x is a quarter of a turn behind its height.
        answer = tilt / (1j * k * wave)
        self.assert_close(abs(answer), 1, 0.15)
        self.assertTrue(0.1 < np.angle(answer) < 0.8, answer)
        self.assert_close(roll, 0, 1e-3)

    def test_a_boat_that_is_steered_heaves_pitches_rolls_and_slams(self):
        boat = {**SHIP, "scale": [8, 1.6, 2.6]}
        steer = """it.position = {20 * math.sin(time / 5), 0, 20 - 20 * math.cos(time / 5)}
                   it.heading = math.deg(time / 5)"""
        height, pitch, roll, water, slam = self.ride(sea_of((25, 1, 180)), boat, 32, steer)
        self.assertGreater(min(height.std() / 0.4, pitch.std() / 3, roll.std() / 3), 1)
        self.assertGreater(np.abs(height - water).max(), 0.15)
        self.assertLess(np.abs(np.diff(pitch)).max() * 60, 45, "degrees a second")
        self.assertGreater(slam.max(), 1)
        self.assertEqual(self.ride(sea_of(), boat, 2, steer)[4].max(), 0)

    def test_nothing_is_thrown_clear_of_the_wildest_sea(self):
        sea = sea_of((180, 10, 0), (40, 3, 70), (9, 0.7, 200))
        for scale in ([0.05] * 3, [0.6] * 3, [8, 1.6, 2.6], [1, 9, 0.02], [100, 10, 15]):
            height, pitch, roll, water, _ = self.ride(
                sea, {**SHIP, "scale": scale}, 20, "it.position = {-12 * time, 0, 0}")
            self.assertLess(np.abs(height - water).max(), 0.3 + 0.2 * max(scale), scale)
            self.assertLess(np.abs([pitch, roll]).max(), 70, scale)

    def test_a_jump_or_an_edit_does_not_throw_it(self):
        for edit in ("it.position = {500, 0, 0}", "scene.sea.level = 7", "it.scale = 2"):
            height, _, _, water, slam = self.ride(
                sea_of((1000, 1, 0)), BARREL, 3, f"if time >= 1 then {edit} end")
            self.assert_close(height[62:], water[62:], 0.05)
            self.assertLess(slam.max(), 0.5, edit)
