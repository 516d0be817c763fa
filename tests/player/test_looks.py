"""Lights, text, grading, post-processing and the views for teaching, judged from pictures."""

import numpy as np

from harness import TINY, PlayerTest, difference, read_picture, shown

NIGHT = {"type": "sky", "sun_elevation": -30, "stars": 0, "clouds": 0}
GROUND = {"type": "terrain", "amplitude": 0, "ripples": 0, "color": "#ffffff"}
CAMERA = {"type": "camera", "position": [0, 2, 4], "target": [0, 0, 0], "bloom": 0, "vignette": 0}
LAMP = {"type": "light", "position": [0, 2, 0], "color": "#ff0000", "intensity": 2}


class LooksTest(PlayerTest):
    def picture(self, *arguments, camera=None, **objects):
        return self.render(self.scene({"camera": {**CAMERA, **(camera or {})}, **objects}),
                           *arguments)


class Lights(LooksTest):
    def test_both_kinds_light_everything(self):
        for thing in (GROUND, {"type": "grass", "density": 60, "width": 0.05},
                      {"type": "water", "waves": []}, {"type": "model", "scale": 2},
                      {"type": "flock", "radius": 1, "count": 200}):
            with self.subTest(thing["type"]):
                dark = self.picture(sky=NIGHT, thing=thing)
                for kind in ("point", "spot"):
                    lamp = {**LAMP, "kind": kind, "angle": 150, "intensity": 20}
                    gain = self.picture(sky=NIGHT, thing=thing, lamp=lamp) - dark
                    self.assertGreater((gain[..., 0] - gain[..., 2]).max(), 20, kind)

    def test_the_cone_and_the_range_end_where_geometry_says(self):
        # Seen from 10 m straight above, with 54 pixels to 10 m.
        above = {"position": [0, 10, 0.001], "fov": np.degrees(2 * np.arctan(0.5))}
        dark = self.picture(camera=above, sky=NIGHT, ground=GROUND)

        def pool(**lamp):
            gain = self.picture(camera=above, sky=NIGHT, ground=GROUND, lamp={**LAMP, **lamp})
            rows, columns = np.nonzero((gain - dark)[..., 0] > 8)
            return np.array([columns - 47.5, rows - 26.5]) / 5.4

        self.assert_close(np.hypot(*pool(kind="spot", angle=90, softness=0)).max(), 2, 0.25)
        self.assert_close(np.hypot(*pool(range=4, intensity=500)).max(), np.sqrt(12), 0.3)
        self.assertEqual(pool(range=1.9, intensity=500).size, 0)
        self.assertEqual(pool(kind="spot", pitch=90).size, 0)
        aimed = pool(kind="spot", angle=15, pitch=-45, heading=90, intensity=20)
        self.assert_close(aimed.mean(axis=1), [0, 2], 0.3)

    def test_the_eight_nearest_shine(self):
        far = {f"far{i}": {**LAMP, "position": [100 + i, 2, 0]} for i in range(12)}
        self.assert_close(self.picture(sky=NIGHT, ground=GROUND, **far, lamp=LAMP),
                          self.picture(sky=NIGHT, ground=GROUND, lamp=LAMP), 1)


class Text(LooksTest):
    def ink(self, text="HH", **options):
        """White text on a black picture, from 0 to 1."""
        self.write("black.glsl", "vec3 post(vec3 color, Pixel p) { return vec3(0); }")
        title = {"type": "text", "text": text, "size": 0.2, "place": [0.5, 0.5], **options}
        return self.picture(camera={"shader": "black.glsl", "exposure": -3}, title=title) / 255

    def box(self, *text, **options):
        """Left, right, top and bottom, as shares of the picture."""
        rows, columns = np.nonzero(self.ink(*text, **options)[..., 0] > 0.3)
        return np.array([columns.min() / 96, (columns.max() + 1) / 96,
                         rows.min() / 54, (rows.max() + 1) / 54])

    def test_place_and_align(self):
        for align, weights in (("left", [1, 0]), ("center", [0.5, 0.5]), ("right", [0, 1])):
            box = self.box(place=[0.3, 0.7], align=align)
            self.assert_close([box[:2] @ weights, box[2:].mean()], [0.3, 0.7], 0.03)

    def test_opacity_and_color(self):
        full = self.ink(size=0.8, color="#ff8000", shadow=0)
        self.assert_close(full.max(axis=(0, 1)), [1, 0.5, 0], 0.02)
        half = self.ink(size=0.8, color="#ff8000", shadow=0, opacity=0.5)
        self.assert_close(half, full / 2, 0.02)
        self.assertLess(self.ink(opacity=0).max(), 0.01)

    def test_wrapping_is_a_newline_at_a_space(self):
        wrapped = self.ink("HHH HHH", width=0.4)
        self.assert_close(wrapped, self.ink("HHH\nHHH"), 0.02)
        self.assertGreater(difference(wrapped, self.ink("HHH HHH")), 0.01)

    def test_a_word_too_long_for_a_line_still_fits(self):
        left, right, _, _ = self.box("H" * 12, width=0.4)
        self.assertLessEqual(right - left, 0.42)

    def test_utf8_letters_are_one_glyph_each(self):
        plain, accented = self.box("E", size=0.5), self.box("É", size=0.5)
        self.assert_close(accented[[0, 1, 3]], plain[[0, 1, 3]], 0.02)
        self.assertLess(accented[2], plain[2] - 0.03)
        self.assertGreater(difference(self.ink("Ж", size=0.5), self.ink("Ω", size=0.5)), 0.005)


class Grading(LooksTest):
    def test_each_control_does_what_it_says(self):
        def graded(**camera):
            return self.picture(camera=camera, ground={**GROUND, "color": "#806040"})

        plain = graded()
        self.assertGreater((graded(exposure=1) - plain).min(), 0)
        self.assert_close(graded(exposure=1, tint=[0.5, 0.5, 0.5]), plain, 2)
        self.assertLessEqual(np.ptp(graded(saturation=0), axis=2).max(), 1)
        self.assertGreater(np.ptp(graded(saturation=2), axis=2).mean(),
                           1.3 * np.ptp(plain, axis=2).mean())
        self.assertLess(graded(contrast=0).std(), 1)
        self.assertGreater(graded(contrast=2).std(), 1.3 * plain.std())
        red, green, _ = (graded(tint="#ff4040") - plain).mean(axis=(0, 1))
        self.assertLess(green, red - 30)


class Post(LooksTest):
    def post(self, body, *arguments, head="", uniforms=None):
        self.write("post.glsl", f"{head}\nvec3 post(vec3 color, Pixel p) {{\n{body}\n}}\n")
        return self.picture(*arguments, ground=GROUND,
                            camera={"shader": "post.glsl", "uniforms": uniforms or {}})

    def test_color_and_picture_are_the_finished_picture(self):
        plain = self.picture(ground=GROUND)
        self.assert_close(self.post("return 1.0 - color;"), 255 - plain, 2)
        self.assert_close(self.post("return picture(1.0 - p.uv);"), plain[::-1, ::-1], 2)

    def test_place_size_and_time(self):
        picture = self.post("return vec3(p.uv * p.size / 255.0, p.time);", "--start", 0.4)
        rows, columns = np.mgrid[:54, :96] + 0.5
        self.assert_close(picture, np.dstack([columns, rows, 0 * rows + 102]), 1.1)

    def test_uniforms_of_each_kind(self):
        head = "uniform float a, kept = 0.2; uniform vec2 b; uniform bool c; uniform int d;"
        picture = self.post("return vec3(a + kept, b.y, c ? float(d) / 10.0 : 0.0);", head=head,
                            uniforms={"a": 0.2, "b": [0, 0.8], "c": True, "d": 6})
        self.assert_close(picture.mean(axis=(0, 1)), [102, 204, 153], 1)

    def test_a_color_uniform_is_linear(self):
        picture = self.post("return to_srgb(ink);", head="uniform vec3 ink;",
                            uniforms={"ink": "#804020"})
        self.assert_close(picture.mean(axis=(0, 1)), [128, 64, 32], 1)

    def test_mistakes_name_their_file_and_line(self):
        self.write("part.glsl", "\nfloat broken() { return missing; }\n")
        scene = self.scene({"camera": {**CAMERA, "shader": "post.glsl"}})
        for text, place in (
                ("vec3 post(vec3 color, Pixel p) {\n\n  return missing;\n}\n", r"post\.glsl:3:"),
                ('#include "part.glsl"\nvec3 post(vec3 c, Pixel p) { return c; }\n',
                 r"part\.glsl:2:"), ("float other() { return 1.0; }\n", r"post\.glsl.*post")):
            with self.subTest(text):
                self.write("post.glsl", text)
                self.assertRegex(self.play(scene, *TINY, "--headless", status=1).stderr, place)


class TeachingViews(LooksTest):
    SEA = {"type": "water", "level": 3, "caustic_depth": 3, "caustics": "single", "specks": 0,
           "waves": [{"wavelength": 3, "amplitude": 0.05, "direction": 20}]}

    def view(self, objects, *sets):
        """The picture, and where every fish is."""
        script = self.script("""if scene.rings then scene.rings:drop(0, 0, 0.3, 0.05) end
            function on.update()
              for i = 1, scene.fish.count do show(scene.fish:member(i)) end
            end""")
        fish = {"type": "flock", "count": 40, "radius": 1, "center": [0, 1, 0]}
        scene = self.scene({"camera": CAMERA, "fish": fish, **objects}, scripts=[script])
        done = self.play(scene, *TINY, "--start", 0.2, "--output", "view.png",
                         *(word for each in sets for word in ("--set", each)))
        return read_picture(self.folder / "view.png"), shown(done.stdout)

    def check(self, objects, *settings):
        plain, members = self.view(objects)
        for setting in settings:
            with self.subTest(setting):
                picture, after = self.view(objects, setting)
                self.assertGreater((np.abs(picture - plain).max(axis=2) > 10).sum(), 3)
                self.assertEqual(after, members)

    def test_flocks_and_paths(self):
        self.check({"way": {"type": "path", "points": [[-2, 0, 0], [2, 1, 0]]}},
                   "fish.show_grid=true", "fish.show_member=7", "way.show_marks=0.5")

    def test_a_member_that_is_not_there_shows_nothing(self):
        self.assert_close(self.view({}, "fish.show_member=41")[0], self.view({})[0])

    def test_water(self):
        self.check({"sea": self.SEA, "ground": GROUND}, "sea.show_rays=true",
                   "sea.show_residual=true")

    def test_the_residual_turns_from_red_to_blue_with_more_steps(self):
        def redness(bisections, steps):
            picture, _ = self.view(
                {"sea": {**self.SEA, "show_residual": True}, "ground": GROUND},
                f"sea.bisections={bisections}", f"sea.newton_steps={steps}")
            return (picture[40:, :, 0] - picture[40:, :, 2]).mean()

        self.assertLess(redness(12, 0), redness(0, 0) - 20)
        self.assertLess(redness(0, 4), redness(0, 0) - 20)

    def test_ripples(self):
        self.check({"sea": {"type": "water", "waves": []},
                    "rings": {"type": "ripples", "water": "sea"}}, "rings.show_tiles=true")

    def test_grass(self):
        self.check({"lawn": {"type": "grass", "density": 60, "width": 0.05}},
                   "lawn.show_detail=true")
