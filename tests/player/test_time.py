"""The clock, and the promise that a run depends on nothing but its files, seed and input."""

import numpy as np

from harness import TINY, PlayerTest, difference, read_picture

CLOCK = "function on.update(dt) show(player.time(), dt) end"
REEF = {
    "sea": {"type": "water"},
    "floor": {"type": "terrain", "level": -8},
    "fish": {"type": "flock", "count": 900, "center": [0, -4, 0], "ground": "floor",
             "water": "sea", "avoid": ["camera"]},
    "weed": {"type": "kelp", "count": 300, "links": 4, "ground": "floor", "water": "sea"},
    "lawn": {"type": "grass", "ground": "floor", "density": 5, "tramplers": ["fish"]},
    "camera": {"orbit": "fish"},
}
HASH = """
    function on.update()
      scene.fish.wander = math.random()
      if player.time() == 1 then show(player.hash()) end
    end"""


class Clock(PlayerTest):
    def test_update_runs_once_with_no_time_then_once_a_tick(self):
        month = 30 * 86400
        self.assertEqual(self.lua(CLOCK, {}, "--start", 2, time=month),
                         [[month + n / 60, 1 / 60 if n else 0] for n in range(121)])

    def test_ticks_run_up_to_the_last_frame(self):
        for arguments, ticks in [("", 0), ("--frames 10", 9), ("--frames 3 --fps 24", 5),
                                 ("--frames 2 --fps 240", 1), ("--seconds 2 --fps 10", 114),
                                 ("--start 0.1 --frames 3 --fps 10", 18), ("--start 0.01", 1)]:
            with self.subTest(arguments):
                self.assertEqual(len(self.lua(CLOCK, {}, *arguments.split())), ticks + 1)


class Repeatability(PlayerTest):
    def hash(self, *arguments, **keys):
        (value,) = self.lua(HASH, REEF, *arguments, **keys)
        return value

    def test_threads_and_frame_rate_change_nothing(self):
        expected = self.hash("--start", 1, "--threads", 1)
        self.assertEqual(self.hash("--start", 1, "--threads", 5), expected)
        for fps in (7, 144):
            self.assertEqual(self.hash("--fps", fps, "--frames", fps + 1), expected)

    def test_drawing_and_quality_change_nothing(self):
        expected = self.hash("--start", 1)
        for quality in ("low", "medium"):
            self.assertEqual(
                self.hash("--headless", "--fps", 1, "--frames", 2, "--quality", quality), expected)

    def test_the_seed_changes_everything(self):
        seeded = self.hash("--start", 1, seed=5)
        self.assertEqual(self.hash("--start", 1, "--seed", 5, seed=6), seeded)
        code = "show(math.random()) show((scene.fish:member(1))) show(scene.floor:height(1, 2))"
        for five, six in zip(self.lua(code, REEF, seed=5), self.lua(code, REEF, seed=6)):
            self.assertNotEqual(five, six)

    def test_an_object_does_not_depend_on_strangers_or_order(self):
        code = "function on.update() if player.time() == 1 then show(scene.fish:member(7)) end end"
        crowded = {"a": {"type": "flock"}, **dict(reversed(REEF.items()))}
        self.assertEqual(self.lua(code, crowded, "--start", 1), self.lua(code, REEF, "--start", 1))

    def test_the_hash_sees_every_kind_of_change(self):
        hashes = self.lua("""
            show(player.hash())
            show(player.hash())
            state.a = {1} show(player.hash())
            state.a[1] = 2 show(player.hash())
            scene.fish.sight = 3 show(player.hash())
            scene.lawn:trample(0, 0, 1) show(player.hash())
            scene.weed = nil show(player.hash())""", REEF)
        self.assertEqual(hashes[0], hashes[1])
        self.assertEqual(len(set(hashes)), len(hashes) - 1)


class Month(PlayerTest):
    """A clock at 30 days, which a float could hold only to a quarter of a second."""

    MONTH = 30 * 86400
    MOVING = {**REEF, "boat": {"type": "model", "water": "sea"},
              "weed": {**REEF["weed"], "count": 3}, "fish": {**REEF["fish"], "count": 30}}

    def test_whatever_follows_the_clock_moves_as_smoothly_as_at_first(self):
        code = """
            local noise, tween = require("noise").new(), require "tween"
            local held = {x = 0}
            tween.to(held, "x", 1, 3)
            function on.update()
              show(scene.sea:height(1, 2), held.x,
                   (scene.sea:velocity(0, -1, 0)), scene.boat.position[2],
                   noise(player.time()), (scene.weed:joint(1, 5)))
            end"""
        early, late = (np.array(self.lua(code, self.MOVING, "--start", 2, time=time))[30:]
                       for time in (0, self.MONTH))
        self.assertEqual((np.diff(late, axis=0) == 0).sum(axis=0).tolist(), [0] * 6)
        jolts = [np.abs(np.diff(rows, 2, axis=0)).max(axis=0) for rows in (early, late)]
        np.testing.assert_array_less(jolts[1], 10 * jolts[0])

    def test_the_picture_changes_in_every_frame_and_by_as_much(self):
        views = {"grass": {"air": {"type": "wind"}, "camera": {"position": [0, 1, 3]},
                           "lawn": {"type": "grass", "density": 20, "sway": "air"}},
                 "sea": {"sea": {"type": "water"}},
                 "seabed": {"sea": {"type": "water", "level": 4}, "floor": {"type": "terrain"}}}
        for name, objects in views.items():
            changes = []
            for time in (0, self.MONTH):
                self.play(self.scene(objects, time=time), *TINY, "--frames", 4, "--output",
                          "%d.png")
                frames = [read_picture(self.folder / f"{i}.png") for i in range(4)]
                changes.append([difference(a, b) for a, b in zip(frames, frames[1:])])
            ratios = np.array(changes[1]) / np.mean(changes[0])
            self.assertTrue(((ratios > 0.25) & (ratios < 4)).all(), (name, changes))
