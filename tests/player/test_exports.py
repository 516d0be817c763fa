"""Images as tools save them, and meshes as Blender exports them."""

import base64
import io
import json
import struct
import subprocess
import zlib

import numpy as np
from PIL import Image, ImageOps

from harness import difference
from test_model import (CORNERS, GLOW, QUAD, RED, SQUARE, STAGE, ModelTest, corners, gltf, hue,
                        image, pixel)

UPRIGHT = ["r", "g", "b", "rg"]


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def deep_png(samples):
    """Sixteen bits a channel, which Pillow writes only for gray."""
    def chunk(tag, body):
        return struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body))

    height, width, channels = samples.shape
    header = struct.pack(">IIBBBBB", width, height, 16, {1: 0, 2: 4, 3: 2, 4: 6}[channels], 0, 0, 0)
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in samples)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows))
            + chunk(b"IEND", b""))


class Images(ModelTest):
    def tiles(self, files):
        """Shows up to 16 images unlit, in one picture, and returns a 16 x 16 part for each."""
        self.write("flat.glsl", "void surface(inout Surface s, Point p) {"
                   "s.emission = s.color; s.color = vec3(0); s.roughness = 1.0; }")
        scene, thing = dict(STAGE), {"type": "model", "file": "art/quad.obj", "scale": 0.5}
        for i, content in enumerate(files):
            scene[f"m{i}"] = {**thing, "position": [i % 4 - 1.5, 1.5 - i // 4, 0],
                              "shader": "flat.glsl", "texture": self.write(f"t{i}", content).name}
        picture = self.render(self.scene(scene), *SQUARE)
        return [picture[i // 4 * 16:, i % 4 * 16:][:16, :16] for i in range(len(files))]

    def check_alike(self, reference, forms):
        """Compares the middles of the four quarters."""
        first, *others = (tile[4::7, 4::7] for tile in self.tiles([reference, *forms.values()]))
        self.assertGreater(np.ptp(first), 100)
        for name, tile in zip(forms, others):
            self.assertLess(difference(tile, first), 6, name)

    def test_every_form_of_a_color_image_looks_the_same(self):
        plain = Image.fromarray(np.uint8(CORNERS * 0.8 + 20)).resize((64, 64), Image.NEAREST)
        deep = np.asarray(plain, dtype=int) * 257
        interlaced = subprocess.run(
            "ffmpeg -v error -i - -flags +ildct -c:v png -f image2pipe -".split(),
            input=saved(plain, "PNG"), capture_output=True, check=True).stdout
        self.assertEqual(interlaced[28], 1)
        self.check_alike(saved(plain, "PNG"), {
            "paletted": saved(plain.quantize(), "PNG"),
            "2-bit": saved(plain.quantize(4), "PNG", bits=2),
            "16-bit": deep_png(deep),
            "16-bit with alpha": deep_png(np.dstack([deep, np.full((64, 64), 65535)])),
            "interlaced": interlaced,
            "progressive": saved(plain, "JPEG", progressive=True, quality=95),
            "CMYK": saved(plain.convert("CMYK"), "JPEG", quality=95),
            "packed TGA": saved(plain.convert("RGBA"), "TGA", rle=True, orientation=1),
            "paletted BMP": saved(plain.quantize(), "BMP"),
            "32-bit BMP": saved(plain.convert("RGBA"), "BMP"),
            "GIF": saved(plain, "GIF"),
            "odd sides": saved(plain.resize((37, 61), Image.NEAREST), "PNG"),
        })

    def test_every_form_of_a_gray_image_looks_the_same(self):
        plain = Image.fromarray(np.uint8(np.kron([[0, 90], [170, 255]], np.ones((16, 16)))))
        deep = np.asarray(plain, dtype=int)[..., None] * 257
        self.check_alike(saved(plain.convert("RGB"), "PNG"), {
            "gray": saved(plain, "PNG"), "with alpha": saved(plain.convert("LA"), "PNG"),
            "16-bit": deep_png(deep), "JPEG": saved(plain, "JPEG"), "TGA": saved(plain, "TGA")})

    def test_a_photo_is_turned_as_its_exif_says(self):
        stored = Image.fromarray(np.uint8(CORNERS)).resize((64, 32), Image.NEAREST)
        files = []
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif[0x112] = orientation
            files.append(saved(stored, "JPEG", exif=exif, quality=95, subsampling=0))
            files.append(saved(ImageOps.exif_transpose(Image.open(io.BytesIO(files[-1]))), "PNG"))
        tiles = self.tiles(files)
        for ours, pillows in zip(tiles[::2], tiles[1::2]):
            self.assertLess(difference(ours[4::7, 4::7], pillows[4::7, 4::7]), 6)

    def test_an_image_wider_than_the_gpu_takes_is_shrunk(self):
        self.write("wide.png", saved(
            Image.fromarray(np.uint8(CORNERS)).resize((33000, 16), Image.NEAREST), "PNG"))
        self.write("sharp.glsl", GLOW % "textureLod(u_color_map, p.uv, 0.0).rgb")
        scene = self.stage(texture="wide.png", shader="sharp.glsl")
        self.assertIn("33000x16, over the limit of 16384 pixels a side; raise it with --limit ima",
                      self.play(scene, "--check", status=1).stderr)
        self.assertEqual(corners(self.render(scene, *SQUARE, "--limit", "image_side=33000")),
                         UPRIGHT)

    def test_one_pixel_and_a_palette_with_a_clear_color(self):
        self.write("dot.png", image([[RED]]))
        self.assertEqual(hue(self.look(texture="dot.png")), "r")
        paletted = Image.fromarray(np.uint8(CORNERS)).quantize(4)
        self.write("clear.png", saved(paletted, "PNG", transparency=paletted.getpixel((0, 0))))
        self.assertEqual(corners(self.look(texture="clear.png")), ["", *UPRIGHT[1:]])

    def test_a_format_that_cannot_be_read_is_named(self):
        for kind in ("TIFF", "DDS"):
            self.write("a.png", image(CORNERS, kind))
            self.assertIn(f"is {kind}; save it as PNG",
                          self.play(self.stage(texture="a.png"), "--check", status=1).stderr)


class Meshes(ModelTest):
    def edited(self, **keys):
        """The textured quad as a .gltf, with some of its top-level keys replaced."""
        if not (self.folder / "art/a b.png").exists():
            self.write("art/a b.png", image(CORNERS))
        self.write("art/quad.gltf", json.dumps({**json.loads(gltf(False)), **keys}))
        return "art/quad.gltf"

    def test_a_concave_ngon_with_no_normals_or_uvs_among_lines_and_points(self):
        self.write("art/ell.obj", """
            o Ell\nv -1 -1 0\nv 1 -1 0\nv 1 0 0\nv 0 0 0\nv 0 1 0\nv -1 1 0\nv 1 1 0
            s off\nf 3 4 5 6 1 2\nl 1 7\np 7""".replace("    ", ""))
        self.assertEqual(corners(self.look(file="art/ell.obj", color="#ff0000")),
                         ["r", "", "r", "r"])

    def test_without_normals_a_gentle_edge_is_smooth_and_a_sharp_one_is_not(self):
        self.write("facing.glsl", GLOW % "s.normal.z > 0.99 ? vec3(0, 1, 0) : vec3(1, 0, 0)")
        for depth, expected in ((0.3, "g"), (1, "r")):
            self.write("art/roof.obj", "".join(f"v {x} {y} {-abs(x) * depth}\n" for y in (-1, 1)
                                               for x in (-1, 0, 1)) + "f 1 2 5 4\nf 2 3 6 5")
            self.assertEqual(hue(self.look(file="art/roof.obj", shader="facing.glsl")), expected)

    def test_several_materials_and_faces_with_and_without_normals(self):
        self.write("art/my parts.mtl", "newmtl Red paint\r\nKd 1 0 0\r\nnewmtl B.001\r\nKd 0 0 1")
        self.write("art/two.obj", "\ufeffmtllib my parts.mtl\r\n" + "".join(
            f"v {x} {y} 0\r\n" for y in (-1, 0, 1) for x in (-1, 0, 1)) + "vn 0 0 1\r\n"
            "usemtl Red paint\r\nf 1//1 2//1 5//1 4//1\r\nf 2 3 6 5\r\n"
            "usemtl B.001\r\nf -6 -4 -1 -3")
        picture = self.look(file="art/two.obj")
        self.assertEqual(corners(picture), ["b", "b", "r", "r"])
        self.assert_close(pixel(picture, -0.5, -0.5), pixel(picture, 0.5, -0.5), 6)

    def test_a_map_is_found_however_its_path_was_written(self):
        self.write("art/textures/a b.png", image(CORNERS))
        for line in ("textures\\a b.png", "-s 1 1 1 -o 0 0 0 textures/a b.png",
                     "C:\\\\Users\\\\me\\\\a b.png", "/home/me/art/a b.png"):
            with self.subTest(line):
                self.material(f"map_Kd {line}")
                self.assertEqual(corners(self.look()), UPRIGHT)

    def test_nodes_nest_turn_mirror_and_share_a_mesh(self):
        half = 0.5 ** 0.5
        quad = {"mesh": 0, "translation": [-1, 0, 0]}
        picture = self.look(file=self.edited(scenes=[{"nodes": [0, 2]}], nodes=[
            {"children": [1], "translation": [-1, 0, 0], "rotation": [0, 0, half, half]}, quad,
            {"children": [3], "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1]}, quad]))
        for middle, expected in ((-1, ["g", "rg", "r", "b"]), (1, ["g", "r", "rg", "b"])):
            self.assertEqual([hue(picture, middle + x, y) for y in (0.25, -0.25)
                              for x in (-0.25, 0.25)], expected)

    def test_a_gltf_with_no_material_is_not_metal(self):
        self.write("finish.glsl", GLOW % "vec3(s.metallic, 1.0 - s.metallic, 0)")
        bare = self.edited(materials=[], textures=[], images=[], meshes=[
            {"primitives": [{"attributes": {"POSITION": 0}, "indices": 2}]}])
        self.assertEqual(hue(self.look(file=bare, shader="finish.glsl")), "g")

    def test_alpha_counts_only_where_the_material_says(self):
        clear = image(np.dstack([CORNERS, np.zeros((16, 16))]))
        self.write("art/a b.png", clear)
        paint = json.loads(gltf(False))["materials"][0]
        for uri in ("a%20b.png", "data:image/png;base64," + base64.b64encode(clear).decode()):
            for mode, expected in (("OPAQUE", UPRIGHT), ("MASK", [""] * 4)):
                name = self.edited(materials=[{**paint, "alphaMode": mode}], images=[{"uri": uri}])
                self.assertEqual(corners(self.look(file=name)), expected, mode)

    def test_a_mapping_node_and_a_second_uv_set(self):
        def painted(**texture):
            return [{"pbrMetallicRoughness": {"metallicFactor": 0,
                                              "baseColorTexture": {"index": 0, **texture}}}]

        mapping = {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [0.5, 1]}}
        name = self.edited(extensionsUsed=list(mapping), materials=painted(extensions=mapping))
        self.assertEqual(corners(self.look(file=name)), ["g", "g", "rg", "rg"])

        whole = json.loads(gltf(False))
        whole["accessors"].append({**whole["accessors"][1], "bufferView": 0})
        whole["meshes"][0]["primitives"][0]["attributes"].update(TEXCOORD_0=3, TEXCOORD_1=1)
        name = self.edited(**{**whole, "materials": painted(texCoord=1)})
        self.assertEqual(corners(self.look(file=name)), UPRIGHT)

    def test_endless_nodes_and_a_damaged_skin_are_refused(self):
        skinned = json.loads(gltf(False))["meshes"]
        skinned[0]["primitives"][0]["attributes"].update(JOINTS_0=1, WEIGHTS_0=1)
        for keys in ({"nodes": [*({"children": [i + 1]} for i in range(100000)), {"mesh": 0}]},
                     {"nodes": [*({"children": [i + 1] * 2} for i in range(40)), {"mesh": 0}]},
                     {"nodes": [{"mesh": 0, "skin": 0}], "skins": [{"joints": [0]}],
                      "meshes": skinned}):
            self.assertIn("quad.gltf: error:", self.play(
                self.stage(file=self.edited(**keys)), "--check", "--limit", "asset_memory=50",
                status=1).stderr)

    def test_what_is_left_out_gets_one_warning(self):
        self.write("art/a.obj", QUAD.replace("paint", "pant") + "\nusemtl pint\nf 1 2 3")
        for file, name in ((self.edited(extensionsUsed=["XYZ_new"] * 2), "XYZ_new"),
                           ("art/a.obj", "pant")):
            scene = self.scene({key: {"type": "model", "file": file} for key in "ab"})
            errors = self.play(scene, "--check").stderr
            self.assertEqual((errors.count("warning:"), errors.count(name)), (1, 1), errors)

    def test_ngons_count_toward_the_limit_on_triangles(self):
        self.write("art/a.obj", QUAD + ("\nf " + "1 2 3 4 " * 7000) * 40)
        self.assertIn("1 million triangles; raise it with --limit triangles=2", self.play(
            self.stage(file="art/a.obj"), "--check", "--limit", "triangles=1", status=1).stderr)
