"""The materials of glTF and OBJ, against the light that their rules call for."""

import numpy as np

from figures import SQUARE, UNLIT, UVS, Figure, FigureTest, paint, seen
from test_model import QUAD, image

RED, GREEN, BLUE, BLACK = (1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 1, 1), (0, 0, 0, 1)
RED_THEN_BLUE = [[(255, 0, 0), (0, 0, 255)]]
NEAREST, CLAMP, MIRROR = 9728, 33071, 33648
BACKWARD = (0, 2, 1, 0, 3, 2)


def backed(color=GREEN):
    """A figure with an unlit wall behind it."""
    figure = Figure()
    figure.square(paint(color, **UNLIT), (0, 0, -0.1), 6 * SQUARE)
    return figure


class MaterialTest(FigureTest):
    def assert_colors(self, picture, places, colors, tolerance=0.03):
        self.assert_close([seen(picture, *place) for place in places],
                          [color[:3] for color in colors], tolerance)


class Maps(MaterialTest):
    def test_vertex_colors_multiply_the_material_and_unlit_is_as_written(self):
        figure = Figure()
        figure.square(paint((1, 0.5, 1, 1), **UNLIT), streams={"COLOR_0": [(0.8, 0.6, 0)] * 4})
        self.assert_colors(self.shoot(figure), [(0, 0)], [(0.8, 0.3, 0)])

    def test_each_wrap_mode_and_the_nearest_filter(self):
        figure = Figure()
        for y, wrap in ((1, 10497), (0, CLAMP), (-1, MIRROR)):
            texture = figure.texture(RED_THEN_BLUE, wrapS=wrap, magFilter=NEAREST)
            figure.square(paint(maps={"baseColorTexture": texture}, **UNLIT), (0, y, 0),
                          SQUARE * (4, 1, 1), streams={"TEXCOORD_0": 2 * UVS})
        picture = self.shoot(figure)
        for y, colors in ((1, (RED, BLUE, RED, BLUE)), (0, (RED, BLUE, BLUE, BLUE)),
                          (-1, (RED, BLUE, BLUE, RED))):
            self.assert_colors(picture, [(x, y) for x in (-1.1, -0.1, 0.9, 1.1)], colors)

    def test_each_map_has_its_own_coordinates_and_transform(self):
        figure = Figure()
        turned = {"KHR_texture_transform": {"rotation": np.pi / 2}}
        color = {**figure.texture([[(255, 0, 0), (0, 0, 0)]], magFilter=NEAREST), "texCoord": 1}
        glow = {**figure.texture([[(0, 0, 0), (0, 255, 0)]], magFilter=NEAREST),
                "extensions": turned}
        strong = {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}
        figure.square(paint(maps={"baseColorTexture": color}, emissiveTexture=glow,
                            emissiveFactor=(1, 1, 1), extensions=strong),
                      points=2 * SQUARE, streams={"TEXCOORD_1": 1 - UVS})
        picture = self.shoot(figure)
        lights = np.array([seen(picture, x, y) for y in (0.5, -0.5) for x in (-0.5, 0.5)])
        self.assertEqual(list(lights[:, 0] > 0.4), [False, True, False, True])
        self.assert_close(lights[:, 1], [0, 0, 4, 4], 0.15)

    def test_a_material_may_leave_out_the_first_set_of_uvs_and_lights_are_never_required(self):
        figure = Figure()
        glow, shade = (figure.texture([[(0, 0, 0), (0, 255, 0)]], magFilter=NEAREST) for _ in "ab")
        figure.square(paint(emissiveTexture={**glow, "texCoord": 2}, emissiveFactor=(1, 1, 1),
                            occlusionTexture={**shade, "texCoord": 1}),
                      streams={"TEXCOORD_1": UVS, "TEXCOORD_2": 1 - UVS})
        for key in ("extensionsUsed", "extensionsRequired"):
            figure.json[key] = ["KHR_lights_punctual"]
        errors = self.play(self.scene({"thing": self.thing(figure)}), "--check").stderr
        self.assertIn("drawn without", errors)
        self.assertNotIn("left out", errors)

    def test_normal_scale_and_occlusion_strength(self):
        figure = Figure()
        tilted, dark = figure.texture([[(128, 20, 195)]]), figure.texture([[(0, 255, 255)]])
        for x, strength in ((-1, 0), (0, 0.5), (1, 1)):
            figure.square(paint(normalTexture={**tilted, "scale": strength}), (x, 1, 0))
            figure.square(paint(occlusionTexture={**dark, "strength": strength}), (x, 0, 0))
        figure.square(paint(), (0, -1, 0))
        picture = self.shoot(figure)
        plain = seen(picture, 0, -1)[2]
        bumped, shaded = ([seen(picture, x, y)[2] for x in (-1, 0, 1)] for y in (1, 0))
        self.assert_close([bumped[0], shaded[0]], plain, 0.03)
        self.assertTrue(bumped[0] - 0.1 > bumped[1] > bumped[2] + 0.1, bumped)
        self.assertLess(shaded[2], plain - 0.08)
        self.assert_close(shaded[1], (shaded[0] + shaded[2]) / 2, 0.02)

    def test_a_specular_map_gives_the_metal_and_the_paint_that_it_describes(self):
        figure = Figure()
        for x, diffuse, specular, twin in ((-1, BLACK, (255, 188, 0), (1, 0.5, 0, 1)),
                                           (1, BLUE, (56, 56, 56), BLUE)):
            figure.square({"extensions": {"KHR_materials_pbrSpecularGlossiness": {
                "diffuseFactor": diffuse,
                "specularGlossinessTexture": figure.texture([[(*specular, 51)]])}}}, (x, 0.5, 0))
            figure.square(paint(twin, {"metallicFactor": int(x < 0), "roughnessFactor": 0.8}),
                          (x, -0.5, 0))
        picture = self.shoot(figure)
        self.assert_colors(picture, [(-1, 0.1), (1, 0.1)],
                           [seen(picture, -1, -0.1), seen(picture, 1, -0.1)])


class Faces(MaterialTest):
    def test_a_back_shows_only_if_double_sided_under_mirrored_nodes_too(self):
        figure = backed()
        for y, scale in ((1, (1, 1, 1)), (-1, (-1, 1, 1))):
            figure.square(paint(RED, **UNLIT), (-1, y, 0), scale=scale)
            figure.square(paint(RED, **UNLIT), (0, y, 0), indices=BACKWARD, scale=scale)
            figure.square(paint(RED, doubleSided=True, **UNLIT), (1, y, 0), indices=BACKWARD,
                          scale=scale)
        self.assert_colors(self.shoot(figure), [(x, y) for y in (1, -1) for x in (-1, 0, 1)],
                           [RED, GREEN, RED] * 2)

    def test_a_mirror_shows_the_same_side(self):
        figure = Figure()
        figure.square(paint(RED, **UNLIT), (0, 0.6, 0))
        figure.square(paint(BLUE, **UNLIT), (0, 0.6, 0.01), indices=BACKWARD)
        picture = self.light({"thing": self.thing(figure, position=[0, -0.5, 0]),
                              "pond": {"type": "water", "level": -0.5, "waves": [],
                                       "reflection": "mirror"}})
        red, _, blue = seen(picture, 0, -1.1)
        self.assertGreater(red, 2 * blue + 0.1)

    def test_lines_and_points(self):
        figure = backed(BLACK)
        figure.square(paint(RED), (0, 1, 0), indices=(0, 1), primitive={"mode": 1})
        figure.square(paint(BLUE), (0, -1, 0), indices=(0, 1, 2, 3), primitive={"mode": 0})
        light = self.shoot(figure)
        light -= seen(light)
        self.assert_close(light[30:42].sum((0, 1))[0], 24, 3)
        self.assert_close(light[54:].sum((0, 1))[2], 4, 1.5)


class Alpha(MaterialTest):
    def test_the_three_modes(self):
        figure = backed()
        ramp = figure.texture([[(255, 0, 0, alpha) for alpha in range(4, 256, 8)]], wrapS=CLAMP)
        for y, mode in ((1, "OPAQUE"), (0, "MASK"), (-1, "BLEND")):
            figure.square(paint((1, 1, 1, 0.5), {"baseColorTexture": ramp}, alphaMode=mode,
                                alphaCutoff=0.125, **UNLIT), (0, y, 0), SQUARE * (4, 1, 1))
        self.assert_colors(self.shoot(figure), [(-1.5, 1), (-1.1, 0), (-0.9, 0), (0, -1), (1, -1)],
                           [RED, GREEN, RED, (0.25, 0.75, 0), (0.375, 0.625, 0)])

    def test_a_cut_out_covers_as_much_from_afar(self):
        figure = backed()
        alpha = np.where(np.random.default_rng(1).random((256, 256)) < 0.3, 70, 30)
        leaves = figure.texture(np.dstack([alpha * 0 + 255, alpha * 0, alpha * 0, alpha]))
        figure.square(paint(maps={"baseColorTexture": leaves}, alphaMode="MASK", alphaCutoff=0.2,
                            **UNLIT), points=2 * SQUARE)
        self.assert_close(self.shoot(figure)[28:68, 28:68, 0].mean(), 0.3, 0.04)

    def test_blended_parts_are_sorted_among_those_of_other_objects(self):
        outer, inner = backed(BLACK), Figure()
        for figure, color, z in ((outer, (1, 0, 0, 0.5), 0.6), (outer, (0, 0, 1, 0.5), 0.2),
                                 (inner, (0, 1, 0, 0.5), 0.4)):
            figure.square(paint(color, alphaMode="BLEND", **UNLIT), (0, 0, z))
        picture = self.light({"outer": self.thing(outer), "inner": self.thing(inner, "b.gltf")})
        self.assert_colors(picture, [(0, 0)], [(0.5, 0.25, 0.125)])

    def test_glass_tints_what_is_behind_it_and_keeps_its_highlight(self):
        figure = backed((0.5, 0.5, 0.5, 1))
        clear = {"KHR_materials_transmission": {"transmissionFactor": 1}}
        for x, color in ((-1.3, (1, 1, 1, 1)), (1.3, (1, 0.5, 0, 1))):
            figure.square(paint(color, {"roughnessFactor": 0.1}, extensions=clear), (x, 0, 0))
        half = np.radians(15) / 2  # It faces half way from the eye to the sun.
        figure.square(paint(maps={"roughnessFactor": 0.2}, extensions=clear), (0, 0, 0.3),
                      rotation=(-np.sin(half), 0, 0, np.cos(half)))
        picture = self.shoot(figure)
        self.assert_colors(picture, [(-1.3, 0), (1.3, 0)], [(0.5, 0.5, 0.5), (0.5, 0.26, 0.02)],
                           0.04)
        self.assertGreater(seen(picture).min(), 2)

    def test_an_objs_dissolve_and_its_map(self):
        self.write("quad.obj", QUAD)
        self.write("holes.png", image(np.kron([[(0, 0, 0), (255, 255, 255)]], np.ones((8, 8, 1)))))
        self.write("quad.mtl", "newmtl paint\nKd 0 0 0\nKe 4 0 0\nd 0.5\nmap_d holes.png")
        picture = self.light({"wall": self.thing(backed()),
                              "thing": {"type": "model", "file": "quad.obj"}})
        self.assert_colors(picture, [(-0.5, 0), (0.5, 0)], [GREEN, (2, 0.5, 0)], 0.08)
