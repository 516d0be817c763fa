"""Scenes that are unlike the shipped ones: many waters and lights, great heights, and glass."""

import math
import random

import numpy as np
from PIL import Image

from dialect import Embedded
from harness import PlayerTest, difference, read_light

CLEAR = {"type": "sky", "clouds": 0, "fog_distance": 1e6}
NIGHT = {**CLEAR, "sun_elevation": -30}
FLAT = {"type": "terrain", "amplitude": 0, "ripples": 0}
WIDTH, HEIGHT, FOV = 128, 72, 50


def camera(position, target, **more):
    return {"type": "camera", "position": position, "target": target, "fov": FOV, "bloom": 0,
            "vignette": 0, **more}


def from_above(height, x=0, z=0):
    return camera([x, height, z + 1e-4 * height], [x, 0, z])


def under(picture, height, x, z, reach=1):
    """The mean color round a point of the ground, in a picture from from_above(height)."""
    scale = HEIGHT / 2 / (height * math.tan(math.radians(FOV / 2)))
    row, column = int(HEIGHT / 2 + z * scale), int(WIDTH / 2 + x * scale)
    return picture[row - reach:row + reach + 1, column - reach:column + reach + 1].mean(axis=(0, 1))


def middle(picture):
    return picture[HEIGHT // 2 - 2:HEIGHT // 2 + 2, WIDTH // 2 - 2:WIDTH // 2 + 2].mean(axis=(0, 1))


class DrawingTest(PlayerTest):
    def light(self, objects, *arguments, quality="low", lua=None):
        """The picture as linear light."""
        scripts = [self.write("main.lua", lua).name] if lua else []
        done = self.play(self.scene({"sky": CLEAR, **objects}, scripts=scripts), "--size",
                         f"{WIDTH}x{HEIGHT}", "--quality", quality, "--output", "a.hdr", *arguments)
        self.warnings = done.stderr
        return read_light(self.folder / "a.hdr")

    def assert_alike(self, actual, expected, share):
        np.testing.assert_allclose(actual, expected, rtol=share, atol=0.01 * np.max(expected))


class Waters(DrawingTest):
    POND = {"type": "water", "bounds": "ellipse", "size": [10, 10], "swell": 0}
    BASINS = {**FLAT, "level": 0.3, "landforms": [
        {"kind": "basin", "x": x, "radius": 5, "height": 3, "core": 0.6} for x in (-6, 6)]}

    def test_a_post_is_dry_in_a_trough_and_wet_in_a_crest(self):
        def post(phase, height, quality):
            waves = [{"wavelength": 80, "amplitude": 4, "direction": 0, "phase": phase}]
            sea = {"sea": {"type": "water", "waves": waves, "foam": 0}} if phase is not None else {}
            return middle(self.light({**sea, "post": {"type": "model", "scale": [1, 7, 1]},
                                      "camera": camera([0, height, 3], [0, height, 0])},
                                     quality=quality))

        for quality in ("low", "high"):
            self.assert_alike(post(180, -2.6, quality), post(None, -2.6, quality), 0.04)
            red, green, _ = post(0, 2, quality)
            self.assertLess(red, 0.6 * green)

    def test_each_of_two_ponds_looks_as_it_does_alone(self):
        ponds = {"left": {**self.POND, "center": [-6, 0], "absorption": [1, 0.1, 0.1]},
                 "right": {**self.POND, "center": [6, 0], "level": -0.4, "wind_speed": 2,
                           "absorption": [0.1, 0.1, 1]}}
        posts = {f"post{x}": {"type": "model", "position": [x, 1, -4], "scale": [1, 6, 1],
                              "emission": [4, 0, 4]} for x in (0, 12)}
        for post in posts.values():
            post["position"][0] -= 6
        stage = {"land": self.BASINS, **posts, "camera": camera([-0.1, 9, 13], [0, 0, 0])}
        both, neither = self.light({**stage, **ponds}), self.light(stage)
        for name, half in (("left", np.s_[:, :WIDTH // 2]), ("right", np.s_[:, WIDTH // 2:])):
            alone = self.light({**stage, name: ponds[name]})[half]
            self.assertLess(difference(both[half], alone), 0.02 * difference(neither[half], alone))

    def test_too_many_waters_in_view_are_not_left_out_in_silence(self):
        def puddles(count):
            return {"camera": from_above(30), **{
                f"w{i}": {**self.POND, "size": [1, 1], "center": [i % 9 * 2 - 8, i // 9 * 2 - 8],
                          "waves": [], "caustics": "off", "reflection": "cube"}
                for i in range(count)}}

        self.light(puddles(64))
        self.assertEqual(self.warnings, "")
        self.light(puddles(65))
        self.assertIn("over 64 waters", self.warnings)

    def test_every_ripples_of_a_water_is_drawn(self):
        stage = {"land": {**FLAT, "level": -3}, "sea": {"type": "water", "waves": []},
                 "camera": camera([0, 4, 6], [0, 0, 0]),
                 **{name: {"type": "ripples", "water": "sea"} for name in "abc"}}

        def after(lua):
            return self.light(stage, "--start", 1, lua=lua)

        whole = after("scene.a:drop(0, 0, 0.4, 0.3)")
        shared = after("scene.b:drop(0, 0, 0.4, 0.1) scene.c:drop(0, 0, 0.4, 0.2)")
        self.assertLess(difference(whole, shared), 0.1 * difference(whole, after(None)))

    def test_a_tank_dims_what_is_behind_it_by_its_width(self):
        wall = {"type": "model", "position": [0, 1, -4], "scale": [9, 9, 1], "color": "#000000",
                "emission": [5, 5, 5]}
        stage = {"sky": NIGHT, "land": FLAT, "wall": wall, "camera": camera([0, 1, 8], [0, 1, 0])}
        absorption = np.array([0.5, 0.2, 0.05])
        for bounds in ("rectangle", "ellipse"):
            tank = {"type": "water", "bounds": bounds, "size": [3, 3], "level": 2, "waves": [],
                    "absorption": absorption.tolist(), "turbidity": 0}
            picture = self.light({**stage, "tank": tank})
            # A square-on face reflects 2%.
            self.assert_alike(middle(picture), 5 * 0.98 * np.exp(-3 * absorption), 0.04)
            self.assert_alike(picture[10, WIDTH // 2], [5, 5, 5], 0.02)

    def test_from_inside_a_tank_the_water_ends_at_its_side(self):
        picture = self.light({
            "sky": NIGHT, "camera": camera([0, 0, 0], [0, 0, -1]),
            "wall": {"type": "model", "position": [0, 0, -30], "scale": [30, 9, 1],
                     "color": "#000000", "emission": [5, 5, 5]},
            "tank": {"type": "water", "bounds": "rectangle", "size": [2, 2], "level": 2,
                     "waves": [], "absorption": [1, 1, 1], "turbidity": 0, "specks": 0,
                     "shafts": 0}})
        self.assert_alike(middle(picture), [5 / math.e] * 3, 0.04)

    def test_a_lens_at_the_waterline_sees_the_top_of_the_surface(self):
        def seen(emission):
            return self.light({
                "sea": {"type": "water", "waves": []},
                "camera": camera([0, 0.06, 0], [0, 0.06, -9]),
                "sign": {"type": "model", "position": [0, 6, -20], "scale": [9, 10, 1],
                         "emission": emission}})[HEIGHT // 2 + 8, WIDTH // 2, 0]

        self.assertGreater(seen([9, 0, 0]), seen([0, 0, 0]) + 2)


class Fog(DrawingTest):
    def test_nothing_at_a_waterline_or_on_the_horizon_shows_through_thick_fog(self):
        sky = {**CLEAR, "fog_distance": 4}
        view = camera([0, 3, 0], [0, 0, -60], fov=8)
        stage = {"land": {**FLAT, "level": -0.3}, "sea": {"type": "water", "swell": 0.4},
                 "reeds": {"type": "grass", "ground": "land", "height": 1.3, "density": 20},
                 "post": {"type": "model", "position": [0, 0, -45], "color": "#000000"}}
        for quality in ("low", "high"):
            fog = self.light({"sky": sky, "camera": view}, quality=quality)[0].mean(axis=0)
            picture = self.light({"sky": sky, "camera": view, **stage}, quality=quality)
            self.assert_alike(picture[:HEIGHT * 2 // 3], np.full((48, WIDTH, 3), fog), 0.02)


class Heights(DrawingTest):
    def test_a_lagoon_has_no_foam_and_no_dry_land_from_any_height(self):
        for height, quality in ((150, "high"), (2000, "high"), (20000, "low")):
            picture = self.light({"sea": {"type": "water", "swell": 0.2},
                                  "land": {"type": "terrain", "level": -3, "amplitude": 1},
                                  "camera": camera([0, height, height], [0, 0, 0], fov=30)},
                                 quality=quality)
            self.assertLess((picture[..., 0] / picture[..., 1]).max(), 0.6, height)

    def test_an_island_keeps_its_color_and_its_outline_from_far_away(self):
        def island(distance):
            picture = self.light({
                "sea": {"type": "water"},
                "land": {**FLAT, "level": -3, "landforms": [{"radius": 600, "height": 25}]},
                "camera": camera([0, 0.6 * distance, 0.8 * distance], [0, 0, 0],
                                 fov=math.degrees(900 / distance))})
            return picture[..., 0] > 0.8 * picture[..., 1]

        near = island(4000)
        self.assertTrue(0.1 < near.mean() < 0.5)
        self.assertLess((island(30000) != near).mean(), 0.05)

    def test_depth_tells_centimetres_apart_both_near_and_far(self):
        def pane(z, size, emission):
            return {"type": "model", "position": [0, 0, z], "scale": [size, size, 1e-3],
                    "color": "#000000", "emission": emission}

        # The one in front is drawn first, so a tie would show the other.
        for distance, gap in ((0.03, 0.003), (5000, 0.05)):
            red, green, _ = middle(self.light({
                "a": pane(-distance, distance / 4, [0, 3, 0]),
                "b": pane(-distance - gap, distance, [3, 0, 0]),
                "camera": camera([0, 0, 0], [0, 0, -1])}))
            self.assertGreater(green, 5 * red, distance)


class Lamps(DrawingTest):
    def test_hundreds_light_the_ground_as_their_sum_says(self):
        dice = random.Random(5)
        lamps = [([dice.uniform(-16, 16), dice.uniform(0.5, 1.5), dice.uniform(-9, 9)],
                  60 if i % 60 == 0 else dice.uniform(1, 3), dice.uniform(0.5, 2))
                 for i in range(300)]
        floor = {"type": "model", "position": [0, -0.5, 0], "scale": [99, 1, 99], "roughness": 1}
        stage = {"sky": NIGHT, "floor": floor, "camera": from_above(20)}
        lit = self.light({**stage, **{
            f"lamp{i}": {"type": "light", "position": position, "range": reach, "color": "#ffffff",
                         "intensity": intensity}
            for i, (position, reach, intensity) in enumerate(lamps)}})

        step = 40 * math.tan(math.radians(FOV / 2)) / HEIGHT
        z, x = (np.indices((HEIGHT, WIDTH)) + 0.5 - [[[HEIGHT / 2]], [[WIDTH / 2]]]) * step
        expected = self.light(stage)[..., 1]
        for (lamp_x, height, lamp_z), reach, intensity in lamps:
            away = np.sqrt((x - lamp_x) ** 2 + height ** 2 + (z - lamp_z) ** 2)
            fade = np.clip(1 - (away / reach) ** 4, 0, 1) ** 2
            expected += intensity * fade / (away ** 2 + 0.15 ** 2) * height / away
        self.assert_alike(lit[..., 1], expected, 0.06)


class Grass(DrawingTest):
    def test_every_grass_colors_its_ground_from_afar(self):
        places = range(-100, 101, 40)
        picture = self.light({"land": FLAT, "camera": from_above(200), **{
            f"g{i}": {"type": "grass", "ground": "land", "color": "#0000ff", "dryness": 0,
                      "patches": [{"x": x, "z": 0, "radius": 15}]} for i, x in enumerate(places)}})
        for x in places:
            red, _, blue = under(picture, 200, x, 0)
            self.assertGreater(blue, 3 * red, x)

    def test_the_trail_of_any_grass_shows_from_afar(self):
        stage = {"land": FLAT, "lawn": {"type": "grass", "ground": "land"},
                 "first": {"type": "grass", "ground": "land", "patches": []}}
        for away in (100, 600, 1500):
            view = {"camera": camera([0, away, away], [0, 0, 0], fov=2500 / away)}
            upright = self.light({**stage, **view})
            change = self.light({**stage, **view}, lua="scene.lawn:trample(0, 0, 12)") / upright
            self.assertGreater(middle(change)[1], 1.2, away)
            self.assertTrue((change[:, :WIDTH // 4] == 1).all())


class Glass(DrawingTest):
    @staticmethod
    def glowing(z, emission, opacity=1, scale=(4, 4, 0.01), **more):
        return {"type": "model", "position": [0, 0, z], "scale": scale, "color": "#000000",
                "roughness": 1, "emission": emission, "opacity": opacity, **more}

    def seen(self, objects, eye=(0, 0, 6), **options):
        return middle(self.light({"sky": NIGHT, "camera": camera(eye, [0, 0, 0]), **objects},
                                 **options))

    def test_panes_are_laid_over_one_another_from_the_back_whatever_their_names(self):
        panes = [self.glowing(-1, [8, 0, 0]), self.glowing(0, [0, 8, 0], 0.5),
                 self.glowing(1, [0, 0, 8], 0.25)]
        for names, quality in (("abc", "low"), ("cba", "high")):
            self.assert_alike(self.seen(dict(zip(names, panes)), quality=quality), [3, 3, 2], 0.03)

    def test_one_can_be_inside_another(self):
        # Each face of the outer box hides a half.
        self.assert_alike(self.seen({"inner": self.glowing(0.2, [8, 0, 0], 0.5, 0.7),
                                     "outer": self.glowing(0, [0, 8, 0], 0.75, 2)}),
                          [2, 5, 0], 0.03)

    def test_a_shader_sets_alpha_and_is_solid_where_that_is_1(self):
        self.write("fade.glsl", "void surface(inout Surface s, Point p) {"
                                "  s.alpha *= p.local.x < 0.1 ? 0.5 : 2.0; }")
        stage = {"sky": NIGHT, "wall": self.glowing(-1, [8, 0, 0], scale=[9, 9, 1]),
                 "camera": camera([0, 0, 6], [0, 0, 0]),
                 "pane": self.glowing(0, [0, 8, 0], 0.5, shader="fade.glsl")}
        picture = self.light(stage)
        self.assert_alike(middle(picture), [6, 2, 0], 0.03)
        self.assert_alike(picture[HEIGHT // 2, WIDTH // 2 + 15], [0, 8, 0], 0.03)

    def test_it_is_half_way_between_solid_and_gone_in_fog_and_in_water(self):
        sea = {"sea": {"type": "water", "waves": [], "foam": 0, "specks": 0, "shafts": 0,
                       "caustics": "off"}, "land": {**FLAT, "level": -3}}
        for height, eye, target in ((1, [0, 3, 4], 1), (-1, [0, 3, 4], -1),
                                    (-1.5, [0, -1, 4], -1.5), (1.2, [0, -2, 0.1], 1.2),
                                    (1, [0, 1, 5], -1)):
            def ball(opacity):
                return middle(self.light({
                    "sky": {**CLEAR, "fog_distance": 12}, **sea,
                    "ball": {"type": "model", "shape": "sphere", "position": [0, height, 0],
                             "color": "#000000", "roughness": 1, "emission": [9, 0, 0],
                             "opacity": opacity},
                    "camera": camera(eye, [0, target, 0])}))[0]

            gone, half, solid = ball(0), ball(0.5), ball(1)
            with self.subTest(height=height, eye=eye):
                self.assertGreater(solid, 1.5 * gone)
                self.assertAlmostEqual((half - gone) / (solid - gone), 0.5, delta=0.06)

    def test_its_shadow_takes_its_share_of_the_sun(self):
        def ground(opacity):
            return under(self.light({
                "sky": {**CLEAR, "sun_elevation": 45, "sun_azimuth": 0}, "land": FLAT,
                "roof": {"type": "model", "position": [3, 3, 0], "scale": [2, 0.1, 2],
                         "opacity": opacity}, "camera": from_above(9)}), 9, 0, 0, reach=3)[1]

        lit, part, dark = ground(0), ground(0.3), ground(1)
        self.assertLess(dark, 0.5 * lit)
        self.assertAlmostEqual((lit - part) / (lit - dark), 0.3, delta=0.03)

    def test_the_pieces_of_a_scatter_are_sorted_among_other_things(self):
        self.write("gem.obj", "v 1 0 0\nv 0 0 -1\nv -1 0 0\nv 0 0 1\nv 0 1 0\nv 0 -1 0\n" + "".join(
            f"f {i} {i % 4 + 1} 5\nf {i % 4 + 1} {i} 6\n" for i in range(1, 5)))
        gems = {"type": "scatter", "file": "gem.obj", "density": 0, "color": "#000000",
                "emission": [8, 0, 0], "opacity": 0.5, "roughness": 1, "stretch": 0, "sink": 0.5,
                "placed": [{"x": 0, "z": z, "size": 2} for z in (-3, 3)]}
        self.assert_alike(self.seen({"gems": gems, "pane": self.glowing(0, [0, 8, 0], 0.5)},
                                    eye=(0, 0, 9)), [5, 2, 0], 0.05)


class CutOuts(DrawingTest):
    def test_leaves_and_a_fine_net_keep_their_cover_at_any_distance(self):
        leaves = np.random.default_rng(1).random((64, 64)) < 0.27
        net = np.indices((64, 64))[0] % 4 == 0
        for holes in (leaves, net):
            alpha = np.kron(holes, np.ones((4, 4))) * 255
            Image.fromarray(np.dstack([np.full((256, 256, 3), 255), alpha]).astype(np.uint8)).save(
                self.folder / "holes.png")
            for repeats in (1, 6, 200):
                picture = self.light({
                    "sky": NIGHT, "camera": camera([0, 0, 2], [0, 0, 0]),
                    "card": {"type": "model", "file": self.card(), "texture": "holes.png",
                             "texture_scale": repeats, "emission": [10, 0, 0]}})
                self.assertAlmostEqual((picture[..., 0] > 5).mean(), holes.mean(), delta=0.04)

    def card(self):
        return self.write("card.obj", "v -2 -1 0\nv 2 -1 0\nv 2 1 0\nv -2 1 0\nvt 0 0\nvt 1 0\n"
                                      "vt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n").name


class Occlusion(DrawingTest):
    def test_it_darkens_only_what_is_near_a_contact_from_medium_up(self):
        overcast = {**CLEAR, "clouds": 1, "sun_elevation": 90}
        box = {"box": {"type": "model", "position": [0, 1, -1], "scale": 2}}
        for floor in ({"land": FLAT}, {"sea": {"type": "water", "waves": [], "foam": 0,
                                               "reflection": "cube", "absorption": [9, 9, 9]}}):
            stage = {"sky": overcast, **floor, "camera": camera([0, 3, 3], [0, 0, 0])}
            shares = {}
            for quality in ("low", "medium", "high"):
                change = (self.light({**stage, **box}, quality=quality)
                          / self.light(stage, quality=quality))[..., 1]
                shares[quality] = change[HEIGHT // 2 + 2, WIDTH // 2 - 4:WIDTH // 2 + 4].mean()
                self.assertAlmostEqual(change[-4:].mean(), 1, delta=0.01)
            self.assertLess(max(shares["medium"], shares["high"]), 0.85 * shares["low"], floor)


class Uniforms(DrawingTest):
    def post(self, head, test, uniforms):
        self.write("post.glsl",
                   f"{head}\nvec3 post(vec3 color, Pixel p) {{ return vec3({test}); }}")
        return self.render(self.scene({"camera": {"shader": "post.glsl", "uniforms": uniforms}}))

    def test_whole_numbers_arrive_exactly(self):
        picture = self.post(
            "uniform uint seed; uniform int big; uniform ivec3 cell; uniform uvec2 pair;"
            "uniform bvec2 flags; uniform mat2 turn;",
            "seed == 4000000001u && big == -16777217 && cell == ivec3(-1, 2, 3) &&"
            "pair == uvec2(7, 9) && flags == bvec2(false, true) && turn[1][0] == 3.0",
            {"seed": 4000000001, "big": -16777217, "cell": [-1, 2, 3], "pair": [7, 9],
             "flags": [0, 1], "turn": [1, 2, 3, 4]})
        self.assertEqual(picture.min(), 255)

    def test_an_author_may_use_everyday_names(self):
        names = ("sky water waters view sun lights lamps shadows ground flow cover wind alpha "
                 "opacity depth light time level layer").split()
        self.write("own.glsl", f"uniform float {', '.join(names)};"
                   "void surface(inout Surface s, Point p) {"
                   f" s.emission.r = {'+'.join(names)}; }}")
        picture = self.light({"sky": NIGHT, "sea": {"type": "water", "level": -9},
                              "lamp": {"type": "light", "intensity": 0},
                              "box": {"type": "model", "shader": "own.glsl", "color": "#000000",
                                      "uniforms": dict.fromkeys(names, 1)},
                              "camera": camera([0, 0, 3], [0, 0, 0])})
        self.assertAlmostEqual(middle(picture)[0], len(names), delta=0.2)


class Strictness(PlayerTest):
    def test_setting_a_uniform_that_no_source_declares_ends_a_strict_player(self):
        path = self.copy_player() / "shaders/post/tone.frag"
        path.write_text(path.read_text().replace("u_tint", "u_hue"))
        done = self.play(self.scene(), "--size", "16x9", "--headless", status=-6,
                         env={"EELGRASS_STRICT_GL": "1"})
        self.assertIn('declares "u_tint"', done.stderr)

    def test_so_does_a_message_from_the_driver(self):
        # The player sets this flag of its own as a boolean.
        self.write("flag.glsl", "uniform float eelgrassValuex; uniform vec3 eelgrassIsSetx;"
                   "vec3 post(vec3 color, Pixel p) { return eelgrassValuex * eelgrassIsSetx; }")
        done = self.play(self.scene({"camera": {"shader": "flag.glsl", "uniforms": {"x": 1}}}),
                         "--size", "16x9", "--headless", status=-6, env={"EELGRASS_STRICT_GL": "1"})
        self.assertIn("misuse of OpenGL", done.stderr)

    def test_a_sampler_that_would_spoil_the_draw_is_named(self):
        for declared, used in (("samplerCube odd[2]", "odd[1]"), ("sampler3D odd", "odd")):
            self.write("odd.glsl", f"uniform {declared}; vec3 post(vec3 color, Pixel p) {{"
                       f"return texture({used}, color).rgb; }}")
            done = self.play(self.scene({"camera": {"shader": "odd.glsl"}}), "--size", "16x9",
                             "--headless", status=1)
            self.assertRegex(done.stderr, r'odd\.glsl.*no texture for "odd"')


for tests in DrawingTest.__subclasses__():
    twin = tests.__name__ + "Embedded"
    globals()[twin] = type(twin, (Embedded, tests), {})
del tests
