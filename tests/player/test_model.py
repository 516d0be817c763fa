"""Meshes, materials, maps and authored shaders, judged by the pixels that they make."""

import base64
import io
import json
import struct

import numpy as np
from PIL import Image

from exported import Glb
from harness import TINY, PlayerTest, read_picture, wait_for

# The camera faces -z from 4 m and sees 2 m each way from the middle, with the sun behind it.
STAGE = {"camera": {"position": [0, 0, 4], "target": [0, 0, 0], "fov": 53.13, "bloom": 0,
                    "vignette": 0},
         "sky": {"type": "sky", "sun_elevation": 30, "sun_azimuth": 90, "clouds": 0}}
SQUARE = ("--size", "64x64")
QUAD = """mtllib quad.mtl
v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1
usemtl paint\nf 1/1 2/2 3/3 4/4"""
RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
CORNERS = np.kron([[RED, GREEN], [BLUE, YELLOW]], np.ones((8, 8, 1)))
GLOW = """\
    uniform vec3 tint = vec3(0, 0, 1);
    void surface(inout Surface s, Point p) {
      s.color = vec3(0);
      s.emission = %s;
    }"""


def image(pixels, kind="PNG", **options):
    """Encodes rows of pixels, or one color."""
    pixels = np.uint8(pixels)
    file = io.BytesIO()
    Image.fromarray(np.tile(pixels, (8, 8, 1)) if pixels.ndim == 1 else pixels).save(
        file, kind, **options)
    return file.getvalue()


def pixel(picture, x, y):
    return picture[int(32 - 16 * y), int(32 + 16 * x)]


def hue(picture, x=0, y=0):
    """The channels that stand out at a point of the plane z = 0, such as "rg" for yellow."""
    color = pixel(picture, x, y)
    if np.ptp(color) < 0.45 * color.max():
        return ""
    return "".join(name for name, level in zip("rgb", color) if level > 0.75 * color.max())


def corners(picture):
    return [hue(picture, x, y) for y in (0.5, -0.5) for x in (-0.5, 0.5)]


def gltf(binary):
    """The quad with CORNERS on it. It is modelled small and aside, and its node puts it right."""
    points = np.float32([[1, -1, 0], [3, -1, 0], [3, 1, 0], [1, 1, 0]]) / 2
    parts = [points.tobytes(), np.float32([[0, 1], [1, 1], [1, 0], [0, 0]]).tobytes(),
             np.uint16([0, 1, 2, 0, 2, 3]).tobytes(), image(CORNERS)]
    data = b"".join(parts)
    data += bytes(-len(data) % 4)
    buffer = {"byteLength": len(data)}
    if not binary:
        buffer["uri"] = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    text = json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "buffers": [buffer],
        "nodes": [{"mesh": 0, "scale": [2, 2, 2], "translation": [-2, 0, 0]}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0},
                                                "metallicFactor": 0}}],
        "textures": [{"source": 0}],
        "images": [{"bufferView": 3, "mimeType": "image/png"} if binary else {"uri": "a%20b.png"}],
        "bufferViews": [{"buffer": 0, "byteOffset": sum(map(len, parts[:i])),
                         "byteLength": len(part)} for i, part in enumerate(parts)],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3",
                       "min": points.min(0).tolist(), "max": points.max(0).tolist()},
                      {"bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC2"},
                      {"bufferView": 2, "componentType": 5123, "count": 6, "type": "SCALAR"}],
    }).encode()
    if not binary:
        return text
    text += b" " * (-len(text) % 4)
    return (struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
            + text + struct.pack("<I4s", len(data), b"BIN") + data)


class ModelTest(PlayerTest):
    def setUp(self):
        super().setUp()
        self.write("art/quad.obj", QUAD)
        self.material("Kd 1 1 1")

    def material(self, lines):
        self.write("art/quad.mtl", "newmtl paint\n" + lines)

    def stage(self, sky=None, **model):
        return self.scene({**STAGE, "sky": {**STAGE["sky"], **(sky or {})},
                           "thing": {"type": "model", "file": "art/quad.obj", **model}})

    def look(self, sky=None, **model):
        return self.render(self.stage(sky, **model), *SQUARE)


class Materials(ModelTest):
    def test_textures_are_upright_in_every_image_format(self):
        for kind in ("PNG", "JPEG", "TGA", "BMP"):
            with self.subTest(kind):
                self.write(f"art/a b.{kind}", image(CORNERS, kind))
                self.material(f"map_Kd a b.{kind}")
                self.assertEqual(corners(self.look()), ["r", "g", "b", "rg"])

    def test_an_mtl_in_another_folder_has_its_textures_beside_it_in_a_pack_too(self):
        self.write("art/quad.obj", QUAD.replace("quad.mtl", "paints/one.mtl"))
        self.write("art/paints/one.mtl", "newmtl paint\nmap_Kd maps/a.png")
        self.write("art/paints/maps/a.png", image(CORNERS))
        self.assertEqual(corners(self.look()), ["r", "g", "b", "rg"])
        self.play("scene.json", "--pack", "sent.zip")
        self.assertEqual(corners(self.render("sent.zip", *SQUARE)), ["r", "g", "b", "rg"])

    def test_an_mtl_has_both_ends_of_roughness_and_the_strength_of_its_bumps(self):
        def exported(lines):
            self.material(lines)
            self.play(self.stage(), "--no-render", "--output", "out.glb")
            (material,) = Glb(self.folder / "out.glb").json["materials"]
            return material

        self.write("art/a.png", image(CORNERS))
        for lines, roughness in (("Ns 0.000000", 1), ("Ns 250", 0.5), ("Ns 250\nPr 0", 0)):
            self.assert_close(exported(lines)["pbrMetallicRoughness"]["roughnessFactor"], roughness)
        self.assert_close(exported("map_Bump -bm 0.25 a.png")["normalTexture"]["scale"], 0.25)

    def test_gltf_and_glb_place_their_nodes_and_textures(self):
        self.write("art/a b.png", image(CORNERS))
        for name in ("art/quad.glb", "art/quad.gltf"):
            with self.subTest(name):
                self.write(name, gltf(name.endswith("glb")))
                self.assertEqual(corners(self.look(file=name)), ["r", "g", "b", "rg"])

    def test_color_multiplies_the_material_and_clear_texels_are_cut_out(self):
        self.material("Kd 1 1 0")
        self.assertEqual(hue(self.look(color=[0, 1, 1])), "g")
        self.write("holes.png", image(np.kron([[(*RED, 255), (*RED, 0)]], np.ones((8, 8, 1)))))
        self.assertEqual(corners(self.look(texture="holes.png")), ["r", "", "r", ""])

    def test_a_normal_map_tilts_toward_the_light_with_green_up(self):
        tilts = {"right": (218, 128, 218), "left": (37, 128, 218), "up": (128, 218, 218),
                 "down": (128, 37, 218)}
        self.write("tilts.png", image(np.kron(np.reshape(list(tilts.values()), (2, 2, 3)),
                                              np.ones((8, 8, 1)))))
        picture = self.look({"sun_azimuth": 40, "sun_elevation": 40}, normal_map="tilts.png",
                            color="#808080")
        right, left, up, down = (pixel(picture, x, y)[0] for y in (0.5, -0.5) for x in (-0.5, 0.5))
        self.assertGreater(right, left + 25)
        self.assertGreater(up, down + 25)

    def test_roughness_is_green_and_metalness_is_blue(self):
        self.write("art/green.png", image(GREEN))
        self.write("art/blue.png", image(BLUE))
        self.write("finish.glsl", GLOW % "vec3(s.roughness, s.metallic, 0)")
        self.assertEqual(hue(self.look(shader="finish.glsl", roughness_map="art/green.png",
                                       metallic_map="art/green.png")), "r")
        self.material("map_Pr blue.png\nmap_Pm blue.png")
        self.assertEqual(hue(self.look(shader="finish.glsl")), "g")

    def test_heading_pitch_roll_and_scale_compose_as_documented(self):
        def turn(degrees, start, end):
            matrix, angle = np.eye(3), np.radians(degrees)
            matrix[[start, end], [start, end]] = np.cos(angle)
            matrix[end, start], matrix[start, end] = np.sin(angle), -np.sin(angle)
            return matrix

        # The shader is green where the mesh's own point lands where the matrix says it should.
        axes = turn(35, 0, 2) @ turn(20, 0, 1) @ turn(50, 1, 2) @ np.diag([2, 1.5, 1])
        numbers = ", ".join(map(str, axes.T.flatten()))
        self.write("check.glsl", GLOW % (
            f"distance(mat3({numbers}) * p.local + vec3(0.2, 0.1, -0.3), p.position) < 0.01"
            " ? vec3(0, 1, 0) : vec3(1, 0, 0)"))
        picture = self.look(file=None, shader="check.glsl", heading=35, pitch=20, roll=50,
                            scale=[2, 1.5, 1], position=[0.2, 0.1, -0.3])
        self.assertEqual(hue(picture), "g")


class Shaders(ModelTest):
    def test_uniforms_come_from_json_and_lua_and_stay_with_their_object(self):
        self.write("glow.glsl", GLOW % "tint")
        places = [[x, y, 0] for y in (0.5, -0.5) for x in (-0.5, 0.5)]
        things = {name: {"type": "model", "file": "art/quad.obj", "shader": "glow.glsl",
                         "scale": 0.4, "position": place} for name, place in zip("abcd", places)}
        things["a"]["uniforms"] = {"tint": "#ff0000"}
        script = self.script("function on.update() scene.c.uniforms = {tint = {0, 1, 0}} end")
        picture = self.render(self.scene({**STAGE, **things}, scripts=[script]), *SQUARE,
                              "--frames", 2)
        self.assertEqual(corners(picture), ["r", "b", "g", "b"])

    def test_uniforms_of_each_type(self):
        self.write("all.glsl", "uniform int n; uniform bool b; uniform float f; uniform vec2 v;\n"
                   + GLOW % "vec3(0, n == 3 && b && f == 0.5 && v == vec2(1, 2), 0)")
        picture = self.look(shader="all.glsl", uniforms={"n": 3, "b": True, "f": 0.5, "v": [1, 2]})
        self.assertEqual(hue(picture), "g")

    def test_check_compiles_them_when_it_has_opengl(self):
        self.write("bad.glsl", GLOW % "nothing")
        scene = self.stage(shader="bad.glsl")
        self.play(scene, "--check")
        self.assertIn("bad.glsl:4:",
                      self.play(scene, "--check", "--headless", *TINY, status=1).stderr)

    def test_mistakes_name_the_file_and_line(self):
        def errors(**model):
            return self.play(self.stage(shader="art/bad.glsl", **model), *SQUARE, "--quality",
                             "low", "--headless", status=1).stderr

        self.write("art/bad.glsl", GLOW % "nothing")
        self.assertIn("art/bad.glsl:4:", errors())
        self.write("art/part.glsl", "\nfloat broken() { return nothing; }\n")
        self.write("art/bad.glsl", '#include "part.glsl"\n' + GLOW % "tint")
        self.assertIn("art/part.glsl:2:", errors())
        self.write("art/bad.glsl", "void surfase(inout Surface s, Point p) {}\n")
        self.assertIn("art/bad.glsl", errors())
        self.write("art/bad.glsl", GLOW % "tint")
        self.assertRegex(errors(uniforms={"tint": 1}), r"scene.json:\d+:.*tint")


class BadAssets(ModelTest):
    def refused(self, name, **model):
        self.assertIn(name, self.play(self.stage(**model), "--check", status=1).stderr)

    def test_missing_files_are_named(self):
        for param in ("file", "texture", "normal_map", "roughness_map", "metallic_map", "shader"):
            self.refused("gone.obj", **{param: "gone.obj"})
        self.material("map_Kd gone.png")
        self.refused("gone.png")
        (self.folder / "art/quad.mtl").unlink()
        self.refused("quad.mtl")

    def test_cut_off_images_are_named(self):
        noise = np.random.default_rng(1).integers(0, 256, (24, 24, 3))
        for kind, options in (("PNG", {}), ("JPEG", {}), ("JPEG", {"progressive": True}),
                              ("TGA", {}), ("TGA", {"rle": True}), ("BMP", {})):
            whole = image(noise, kind, **options)
            self.write("cut.img", whole)
            self.play(self.stage(texture="cut.img"), "--check")
            for size in (0, 10, 100, len(whole) // 2, len(whole) - 40):
                with self.subTest(kind, size=size, **options):
                    self.write("cut.img", whole[:size])
                    self.refused("cut.img", texture="cut.img")

    def test_damaged_meshes_are_named(self):
        for name, content in (("a.glb", gltf(True)[:-60]), ("b.gltf", gltf(False)[:300]),
                              ("c.obj", ""), ("d.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"),
                              ("e.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")):
            with self.subTest(name):
                self.write(name, content)
                self.refused(name, file=name)


class Reloading(ModelTest):
    def test_materials_textures_and_meshes_follow_their_files(self):
        output = self.folder / "live.png"

        def expect(*hues):
            wait_for(lambda: output.exists() and corners(read_picture(output)) == list(hues),
                     lambda: f"{hues} {player.err}")

        self.material("Kd 1 0 0")
        player = self.watch(self.stage(), "--output", output, *SQUARE)
        expect(*"rrrr")
        self.material("map_Kd paint.png")
        player.wait_error("paint.png")
        self.write("art/paint.png", image(GREEN))
        expect(*"gggg")
        self.write("art/paint.png", image(BLUE)[:40])
        player.wait_error("paint.png")
        self.write("art/paint.png", image(CORNERS))
        expect("r", "g", "b", "rg")
        self.write("art/quad.obj", QUAD.replace("1/1 2/2 3/3 4/4", "1/2 2/1 3/4 4/3"))
        expect("g", "r", "rg", "b")
