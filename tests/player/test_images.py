"""WebP, images of a high range, and heightmaps. Pillow and ffmpeg write the files."""

import struct
import subprocess

import numpy as np
from PIL import Image

from harness import TINY, difference, read_light
from test_exports import UPRIGHT, saved
from test_model import CORNERS, GLOW, SQUARE, ModelTest, corners, image, pixel

LIGHT = np.kron([[[40, 2, 2], [0.5, 900, 0.5]], [[0.001, 0.001, 0.002], [3, 3, 3]]],
                np.ones((8, 8, 1)))


def exr(values, *options):
    """Encodes rows of gray, RGB or RGBA."""
    values = np.float32(values)
    height, width = values.shape[:2]
    layout = "grayf32le" if values.ndim == 2 else {3: "gbrpf32le", 4: "gbrapf32le"}[values.shape[2]]
    planes = [values] if values.ndim == 2 else list(values.transpose(2, 0, 1))
    return subprocess.run(
        ["ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", layout, "-s", f"{width}x{height}",
         "-i", "-", *options, "-c:v", "exr", "-f", "image2pipe", "-"],
        input=np.array(planes[1:3] + planes[:1] + planes[3:]).tobytes(), capture_output=True,
        check=True).stdout


def plain_exr(channels, corner=(0, 0), side=None):
    """Squares of floats by their names, unpacked, from `corner` of a picture of `side` pixels."""
    names, (left, top) = sorted(channels), corner
    size = len(channels[names[0]])
    listed = b"".join(name.encode() + struct.pack("<x4i", 2, 0, 1, 1) for name in names) + b"\0"
    head = b"v/1\x01\x02\0\0\0" + b"".join(
        b"%s\0%s\0" % (name, kind) + struct.pack("<i", len(value)) + value
        for name, kind, value in (
            (b"channels", b"chlist", listed), (b"compression", b"compression", b"\0"),
            (b"dataWindow", b"box2i", struct.pack("<4i", *corner, left + size - 1, top + size - 1)),
            (b"displayWindow", b"box2i", struct.pack("<4i", 0, 0, *[(side or size) - 1] * 2)),
            (b"lineOrder", b"lineOrder", b"\0"))) + b"\0"
    rows = [struct.pack("<2i", top + y, 4 * size * len(names))
            + np.float32([channels[name][y] for name in names]).tobytes() for y in range(size)]
    starts = len(head) + 8 * size + len(rows[0]) * np.arange(size)
    return head + starts.astype("<u8").tobytes() + b"".join(rows)


def radiance(light):
    """With runs of one pixel each, which is the least that the format's compression allows."""
    exponent = np.frexp(light.max(axis=2, keepdims=True))[1]
    rgbe = np.uint8(np.concatenate([light * 256 / 2.0 ** exponent, exponent + 128], axis=2))
    height, width = light.shape[:2]
    rows = [struct.pack(">BBH", 2, 2, width) + bytes(b for v in row.T.flat for b in (129, v))
            for row in rgbe]
    header = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n" % (height, width)
    return header + b"".join(rows)


def pgm(samples, white):
    return (b"P5\n# by hand\n%d %d\n%d\n" % (*samples.shape[::-1], white)
            + samples.astype(">u2" if white > 255 else "u1").tobytes())


class Textures(ModelTest):
    def light(self, scene, *arguments):
        self.play(scene, *TINY, "--output", "light.hdr", *arguments)
        return read_light(self.folder / "light.hdr")

    def test_webp_is_drawn_as_the_same_picture_in_png(self):
        pixels = np.dstack([CORNERS, np.full((16, 16), 255)])
        pixels[:8, :8, 3] = 0
        self.write("a.png", image(pixels))
        self.write("exact.webp", image(pixels, "WebP", lossless=True, exact=True))
        self.write("lossy.webp", image(pixels, "WebP", quality=90))
        for name in ("exact.webp", "lossy.webp"):
            self.assertEqual(corners(self.look(texture=name)), ["", *UPRIGHT[1:]], name)
        self.assert_close(*(pixel(self.look(texture=name), 0.5, -0.5)
                            for name in ("a.png", "exact.webp")))

    def test_a_high_range_reaches_the_shader_whole(self):
        self.write("glow.glsl", GLOW % "textureLod(u_color_map, p.uv, 0.0).rgb * 0.5")
        self.write("white.png", image((255, 255, 255)))

        def glow(name):
            light = self.light(self.stage(texture=name, shader="glow.glsl", roughness=1,
                                          metallic=1), *SQUARE)
            return np.array([[pixel(light, x, y).max() for x in (-0.5, 0.5)] for y in (0.5, -0.5)])

        white = glow("white.png")
        for name, data in (("a.hdr", radiance(LIGHT)), ("float.exr", exr(LIGHT)),
                           ("half.exr", exr(LIGHT, "-format", "half", "-compression", "zip16")),
                           ("gray.exr", exr(LIGHT.max(axis=2), "-compression", "rle"))):
            self.write(name, data)
            np.testing.assert_allclose(glow(name) / white, [[40, 900], [0.002, 3]], 0.03, 0.005,
                                       err_msg=name)

    def test_an_exr_has_its_colors_its_holes_and_no_harm_in_odd_numbers(self):
        pixels = np.dstack([CORNERS / 255, np.ones((16, 16))])
        pixels[:8, :8] = 0
        pixels[:8, 8:, 0], pixels[8:, :8, 1] = np.nan, -5
        self.write("a.exr", exr(pixels))
        self.assertEqual(corners(self.look(texture="a.exr")), ["", *UPRIGHT[1:]])

    def test_water_reflects_a_high_range(self):
        for reflection, environment in (("image", "px.hdr"), ("cube", "*.hdr")):
            seen = []
            for red in (10, 30, 2.0 ** 40):
                for face in ("px", "nx", "py", "ny", "pz", "nz"):
                    self.write(f"{face}.hdr", radiance(np.full((8, 8, 3), [red, 0.0, 0.0])))
                seen.append(self.light(self.scene({
                    "camera": {"position": [0, 2, 0], "target": [6, 0, 0]},
                    "sea": {"type": "water", "waves": [], "reflection": reflection,
                            "environment": environment}}))[27, 48, 0])
            self.assert_close(seen[1] / seen[0], 3, 0.3)
            self.assertGreater(seen[2], 100 * seen[1])

    def test_a_damaged_file_is_named(self):
        noise = np.random.default_rng(1).uniform(0.1, 1, (32, 32, 3))
        still = Image.fromarray(np.uint8(255 * noise))
        whole = {"a.webp": saved(still, "WebP"), "a.hdr": radiance(noise), "a.exr": exr(noise),
                 "a.pgm": pgm(65535 * noise[..., 0], 65535)}
        jpeg = saved(still, "JPEG")
        table = jpeg.index(b"\xff\xc4")
        zipped = exr(LIGHT, "-compression", "zip16")
        cases = [(name, data[:len(data) * 2 // 3], "") for name, data in whole.items()] + [
            ("a.exr", whole["a.exr"][:40], "cut off"),
            ("a.jpg", jpeg[:table + 5] + b"\xff" * 16 + jpeg[table + 21:], "is damaged"),
            ("a.jpg", jpeg.replace(b"\xff\xc4", b"\xff\xfe"), "is damaged"),
            ("a.exr", zipped.replace(b"chlist\0\x37", b"chlist\0\x36"), ""),
            ("a.exr", zipped[:-30] + bytes(30), "is damaged"),
            ("a.webp", whole["a.webp"][:12] + bytes(99), "is damaged"),
            ("a.webp", saved(still, "WebP", save_all=True, append_images=[still.rotate(90)]),
             "is animated"),
            ("a.pgm", b"P5 4 four 255 ", "header is damaged"),
            ("a.pgm", b"P2 2 1 9 3 10 ", "the pixel at 1, 0 is not from 0 to 9")]
        for name, data, words in cases:
            self.write(name, data)
            self.assertRegex(self.play(self.stage(texture=name), "--check", status=1).stderr,
                             f"{name}: error: the .*image.*{words}")

    def test_limits_are_checked_from_the_header_alone(self):
        def claiming(side):
            small = exr(LIGHT)
            at = small.index(b"dataWindow\0box2i\0") + 29
            return {"a.exr": small[:at] + struct.pack("<ii", side - 1, side - 1) + small[at + 8:],
                    "a.hdr": radiance(LIGHT).replace(b"16 +X 16", b"%d +X %d" % (side, side))}

        webp = image(np.zeros((1, 3000, 3)), "WebP")
        for files, limit, words in (
                ({**claiming(70000), "a.pgm": b"P5 70000 70000 255 "}, (), "70000x70000, over"),
                (claiming(16000), (), "raise it with --limit asset_memory"),
                ({"a.webp": webp}, ("--limit", "image_side=2000"), "3000x1, over")):
            for name, data in files.items():
                self.write(name, data)
                self.assertIn(words, self.play(self.stage(texture=name), "--check", *limit,
                                               status=1).stderr)


class Heightmaps(ModelTest):
    def land(self, name, side, white):
        """A meter for each pixel, with the first at 0, 0."""
        return {"land": {"type": "terrain", "amplitude": 0, "heightmap": name,
                         "heightmap_size": [side, side], "heightmap_height": white,
                         "heightmap_center": [(side - 1) / 2] * 2}}

    def heights(self, name, data, side, white):
        """At the middle of each pixel."""
        self.write(name, data)
        return np.array(self.lua(f"""
            for z = 0, {side - 1} do
              local row = {{}}
              for x = 0, {side - 1} do row[x + 1] = scene.land:height(x, z) end
              show(row)
            end""", self.land(name, side, white)))

    def test_every_format_gives_the_heights_that_it_holds(self):
        rows, columns = np.mgrid[:6, :6]
        deep, coarse = 300 + 3 * columns + 70 * rows, 3 * columns + 7 * rows
        fine = -2.5 + columns + 1e-4 * rows
        for name, data, white, expected in (
                ("a.pgm", pgm(deep, 65535), 65535, deep), ("ten.pgm", pgm(deep, 1023), 1023, deep),
                ("text.pgm", b"P2 6 6 999 " + " ".join(map(str, deep.flat)).encode(), 999, deep),
                ("a.r16", deep.astype("<u2").tobytes(), 65535, deep),
                ("a.RAW", deep.astype("<u2").tobytes(), 65535, deep),
                ("eight.raw", np.uint8(coarse).tobytes(), 255, coarse),
                ("a.webp", image(coarse, "WebP", lossless=True), 255, coarse),
                ("gray.exr", exr(fine), 1, fine),
                ("color.exr", exr(np.dstack([fine] * 3)), 1, fine)):
            with self.subTest(name):
                self.assert_close(self.heights(name, data, 6, white)[1:-1, 1:-1],
                                  expected[1:-1, 1:-1], 1e-6 * white)

    def test_the_finished_picture_is_chosen_among_an_exrs_layers(self):
        for main, *others in (("View.Combined", "View.Combined_rim", "Image"), ("Image", "AO"),
                              ("Composite.Combined", "A.Combined", "View.Combined")):
            channels = {f"{layer}.{name}": np.full((4, 4), 0.75 if layer == main else 0.25)
                        for layer in (main, *others) for name in "RGB"}
            with self.subTest(main):
                self.assert_close(self.heights("a.exr", plain_exr(channels), 4, 1)[1, 1], 0.75)

    def test_a_cropped_exr_keeps_its_place_in_its_picture(self):
        patch, whole = np.arange(1, 10).reshape(3, 3) / 16, np.zeros((8, 8))
        whole[2:5, 4:7] = patch
        found = self.heights("a.exr", plain_exr({"Y": patch}, (4, 2), 8), 8, 1)
        self.assert_close(found, self.heights("b.exr", exr(whole), 8, 1))

    def test_heights_outside_black_and_white_are_drawn(self):
        def picture(**land):
            return self.render(self.scene({
                "land": {"type": "terrain", "amplitude": 0, "ripples": 0, **land},
                "camera": {"position": [0, -20, 0], "target": [0, -30, 1], "fov": 90}}))

        self.write("a.exr", exr(np.full((64, 64), -3)))
        sunken = picture(heightmap="a.exr")
        self.assertLess(difference(sunken, picture(level=-30)), 0.5)
        self.assertGreater(difference(sunken, picture()), 5)

    def test_a_map_that_cannot_be_heights_is_named(self):
        for name, data, words in (("a.r16", bytes(24), "24 bytes are not a square"),
                                  ("a.r16", bytes(25), "25 bytes are not a square"),
                                  ("a.raw", b"", "0 bytes are not a square"),
                                  ("a.exr", exr([[0, np.nan]]), "the pixel at 1, 0 is nan")):
            self.write(name, data)
            self.assertIn(f"{name}: error: {words}",
                          self.play(self.scene(self.land(name, 4, 1)), "--check", status=1).stderr)

    def test_eight_bits_show_no_terraces(self):
        z, x = np.mgrid[:160, :160]
        for name, true in (("slope", 20 + x / 23 + z / 61),
                           ("hills", 100 + 4 * np.sin(x / 30) * np.cos(z / 40)),
                           ("steep", 128 + 60 * np.sin(x / 40 + z / 70))):
            with self.subTest(name):
                found = self.heights("a.png", image(np.round(true)), 160, 255)
                self.assertLess(np.abs(found - np.round(true)).max(), 1)
                errors = np.hypot(*np.gradient(found - true))[8:-8, 8:-8]
                self.assertLess(np.sqrt(np.mean(errors ** 2)), 0.02)

    def test_eight_bits_keep_their_cliffs_and_level_ground(self):
        steps = np.repeat([[0, 128, 255]], 20, axis=1).repeat(60, axis=0)
        self.assert_close(self.heights("a.png", image(steps), 60, 255),
                          self.heights("b.pgm", pgm(steps * 257, 65535), 60, 255), 1e-3)
