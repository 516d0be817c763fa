"""Tweens and tracks against a parameter's own range and kind, and whose line they write from."""

from harness import PlayerTest

THINGS = {"box": {"type": "model"}, "caption": {"type": "text"},
          "land": {"type": "terrain", "amplitude": 0, "slope": [0.5, 0]},
          "line": {"type": "path", "points": [[0, 1, 0], [10, 1, 0]]},
          "fish": {"type": "flock", "count": 5}}


class Motions(PlayerTest):
    def after(self, seconds, code, probe):
        return self.lua(f"""
            local rig, task, tween = require "rig", require "task", require "tween"
            {code}
            task.run(function() task.wait({seconds}) show({probe}) end)""",
                        THINGS, "--start", seconds)[0]

    def test_an_easing_that_overshoots_stops_at_the_range(self):
        self.assertEqual(self.after(0.6, "tween.to(scene.caption, 'opacity', 0, 1, 'out_back')",
                                    "scene.caption.opacity"), 0)

    def test_uniforms_blend_by_name_and_keep_the_rest(self):
        self.assert_close(self.after(0.5, """
            scene.box.uniforms = {a = 0, b = 7}
            tween.to(scene.box, "uniforms", {a = 4}, 1, "linear")""",
                                     "scene.box.uniforms.a, scene.box.uniforms.b"), [2, 7])

    def test_one_scale_becomes_three(self):
        self.assert_close(self.after(0.5, "tween.to(scene.box, 'scale', {1, 3, 1}, 1, 'linear')",
                                     "table.unpack(scene.box.scale)"), [1, 2, 1])

    def test_a_ride_can_follow_the_ground(self):
        self.assert_close(self.after(2, "rig.ride(scene.box, scene.line, {ground = scene.land})",
                                     "table.unpack(scene.box.position)"), [2, 2, 0], 1e-6)

    def test_a_task_goes_on_in_the_tick_that_its_last_tween_ends(self):
        self.assert_close(self.after(3, """task.run(function()
            task.wait_for(tween.to(scene.box, "roll", 9, 1), tween.to(scene.box, "pitch", 9, 2))
            state.ended = player.time()
            end)""", "state.ended"), 2)

    def test_a_pin_warns_at_the_line_that_started_the_motion(self):
        script = self.script("\nrequire('track').play(scene.sky, 'haze', {{0, 2}})")
        done = self.play(self.scene(scripts=[script]), "--no-render", "--set", "sky.haze=3")
        self.assertRegex(done.stderr, r"^test\.lua:2: warning: sky\.haze is pinned")

    def test_a_placed_member_is_there_and_the_others_stay(self):
        before, after = self.lua("""
            show({scene.fish:member(2)})
            scene.fish:place(3, 1, 2, 3)
            show({scene.fish:member(2)})
            assert(select(3, scene.fish:member(3)) == 3)""", THINGS)
        self.assertEqual(before, after)
