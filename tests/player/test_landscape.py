"""Terrain, water, kelp and grass, as scripts can measure them."""

import numpy as np

from harness import PlayerTest

SWELL = {"wavelength": 14, "amplitude": 0.7, "direction": 0}


class Terrain(PlayerTest):
    def test_hills_lie_within_the_amplitude_and_normals_match_them(self):
        rows = np.array(self.lua("""
            local g, e = scene.hills, 1e-4
            for _ = 1, 3000 do
              local x, z = 1e5 + 2000 * math.random(), -2000 * math.random()
              show(g:height(x, z) - 0.25 * x + 0.5 * z,
                   (g:height(x - e, z) - g:height(x + e, z)) / (2 * e), 1,
                   (g:height(x, z - e) - g:height(x, z + e)) / (2 * e), g:normal(x, z))
            end""", {"hills": {"type": "terrain", "level": -8, "amplitude": 3,
                               "slope": [0.25, -0.5]}}))
        self.assert_close(rows[:, 0], -8, 3)
        self.assert_close(rows[:, 0].mean(), -8, 0.2)
        self.assertGreater(np.ptp(rows[:, 0]), 3)
        self.assert_close(rows[:, 4:], rows[:, 1:4] / np.linalg.norm(rows[:, 1:4], axis=1)[:, None],
                          1e-5)


class Water(PlayerTest):
    def test_the_surface_is_as_written_after_a_month(self):
        time, k = 30 * 86400, 2 * np.pi / 14
        rest = np.linspace(-9, 9, 40)
        psi = k * rest - np.sqrt(9.81 * k) * time + np.radians(30)
        moved = (rest - 0.7 * np.sin(psi)).tolist()
        code = "".join(f"show(scene.sea:height(5, {z!r}))\n" for z in moved)
        sea = {"type": "water", "level": 2, "waves": [{**SWELL, "direction": -270, "phase": 30}]}
        self.assert_close(self.lua(code, {"sea": sea}, time=time), 2 + 0.7 * np.cos(psi), 1e-6)


class Kelp(PlayerTest):
    def grow(self, waves):
        """By second, strand and joint: x, y, z, and the ground's height there."""
        return np.array(self.lua("""
            function on.update()
              if player.time() % 1 ~= 0 then return end
              local strands = {}
              for strand = 1, 12 do
                strands[strand] = {}
                for i = 1, 9 do
                  local x, y, z = scene.weed:joint(strand, i)
                  strands[strand][i] = {x, y, z, scene.floor:height(x, z)}
                end
              end
              assert(not pcall(scene.weed.joint, scene.weed, 1, 10))
              assert(not pcall(scene.weed.joint, scene.weed, 13, 1))
              show(strands)
            end""", {
            "floor": {"type": "terrain", "level": -6}, "sea": {"type": "water", "waves": waves},
            "weed": {"type": "kelp", "ground": "floor", "water": "sea", "count": 12, "links": 8,
                     "link_length": 0.5, "center": [40, 0, -9], "radius": 3}}, "--start", 10))

    def test_it_sways_with_the_waves_on_fixed_roots_and_links(self):
        joints = self.grow([SWELL])
        roots, tips = joints[:, :, 0], joints[:, :, -1]
        self.assert_close(roots[..., 1], roots[..., 3], 1e-4)
        self.assert_close(np.ptp(roots, axis=0), 0)
        self.assertLessEqual(np.hypot(roots[..., 0] - 40, roots[..., 2] + 9).max(), 3)
        self.assert_close(np.linalg.norm(np.diff(joints[..., :3], axis=2), axis=3), 0.5, 1e-4)
        self.assertGreater(np.ptp(tips[..., 0], axis=0).min(), 0.1)
        self.assertLess(np.ptp(tips[..., 2], axis=0).max(), 0.05)

    def test_it_stands_upright_in_flat_water(self):
        joints = self.grow([])[..., :3]
        self.assert_close(joints[:, :, -1] - joints[:, :, 0] - [0, 4, 0], 0, 1e-4)


class Grass(PlayerTest):
    LAWN = {"lawn": {"type": "grass", "recovery": 4, "tramplers": ["boot"]},
            "boot": {"type": "camera", "position": [500, 0, 0], "crush_radius": 1}}

    def test_a_stamp_falls_off_linearly_and_recovers(self):
        rows = np.array(self.lua("""
            scene.lawn:trample(-7, 3, 4)
            function on.update()
              local row = {}
              for x = -7, -2 do row[#row + 1] = scene.lawn:flattened(x, 3) end
              show(row)
            end""", self.LAWN, "--start", 4.05))
        self.assert_close(rows[0], [1, 0.75, 0.5, 0.25, 0, 0], 0.03)
        self.assertLessEqual(np.diff(rows, axis=0).max(), 0)
        self.assertGreater(rows[180, 0], 0.05)
        self.assert_close(rows[-1], 0)

    def trail(self, moves):
        """`moves` gives the boot's x by tick. Returns the flatness at each metre from 500 on."""
        moves = ", ".join(f"[{tick}] = {x}" for tick, x in moves.items())
        return np.array(self.lua(f"""
            local moves, tick = {{{moves}}}, -1
            function on.update()
              tick = tick + 1
              if moves[tick] then scene.boot.position = {{moves[tick], 0, 0}} end
              if tick < 10 then return end
              for x = 500, 540 do show(scene.lawn:flattened(x, 0)) end
            end""", self.LAWN, "--frames", 11))

    def test_motion_leaves_a_trail_with_no_gaps_however_fast(self):
        self.assertGreater(self.trail({4: 500, 5: 520, 6: 540}).min(), 0.8)

    def test_a_jump_leaves_no_trail(self):
        for tick in (0, 1, 5):
            with self.subTest(tick=tick):
                trail = self.trail({tick: 540})
                self.assertGreater(trail[-1], 0.8)
                self.assert_close(trail[2:-2], 0)
