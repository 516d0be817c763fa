"""Captions that need shaping or run from right to left, against Pillow's layout through Raqm."""

import subprocess

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from harness import PlayerTest

WIDTH, HEIGHT, SIZE = 640, 160, 32
HEBREW = "שלום עולם"


def cropped(ink):
    rows, columns = np.nonzero(ink > 0.3)
    return ink[rows.min():rows.max() + 1, columns.min():columns.max() + 1]


def reference(text, family, **options):
    """Drawn large and shrunk, so that hinting moves nothing."""
    path = subprocess.check_output(["fc-match", "-f", "%{file}", family], text=True)
    page = Image.new("L", (8 * WIDTH, 8 * HEIGHT))
    font = ImageFont.truetype(path, 8 * SIZE, layout_engine=ImageFont.Layout.RAQM)
    ImageDraw.Draw(page).text((8 * SIZE, 16 * SIZE), text, 255, font, "ls", **options)
    return np.asarray(page.reduce(8)) / 255


def mismatch(a, b):
    """The greatest difference anywhere, after a slight blur, where the two fit best."""
    def soft(ink, x, y):
        page = Image.new("L", (WIDTH, HEIGHT))
        page.paste(Image.fromarray(np.uint8(255 * cropped(ink))), (x, y))
        return np.asarray(page.filter(ImageFilter.GaussianBlur(1))) / 255

    fixed = soft(a, 4, 4)
    return min(np.abs(fixed - soft(b, x, y)).max() for x in (3, 4, 5) for y in (3, 4, 5))


class Captions(PlayerTest):
    def caption(self, text, **options):
        self.write("black.glsl", "vec3 post(vec3 color, Pixel p) { return vec3(0); }")
        return self.scene({
            "camera": {"shader": "black.glsl"},
            "title": {"type": "text", "text": text, "font": "DejaVu Sans", "size": SIZE / HEIGHT,
                      "place": [0.5, 0.5], "shadow": 0, **options}})

    def ink(self, text, **options):
        scene = self.caption(text, **options)
        return self.render(scene, "--size", f"{WIDTH}x{HEIGHT}")[..., 0] / 255

    def assert_alike(self, ink, expected):
        self.assertLess(mismatch(ink, expected), 0.3)

    def test_letters_join_and_directions_mix(self):
        for text in ("السَّلَامُ عَلَيْكُمْ، لا بأس", "בְּרֵאשִׁית (12.5%) ok, כן!",
                     "He said: مرحبا 2024 بكم (يا) there."):
            with self.subTest(text):
                self.assert_alike(self.ink(text), reference(text, "DejaVu Sans"))

    def test_devanagari_forms_its_conjuncts_in_a_font_that_has_them(self):
        text = "हिन्दी क्षत्रिय कर्म श्री, द्वि।"
        self.assert_alike(self.ink(text, font="DejaVu Sans,Lohit Devanagari"),
                          reference(text, "Lohit Devanagari"))

    def test_latin_is_kerned_and_has_no_ligatures(self):
        text = "AVATAR office, Toffee"
        self.assert_alike(self.ink(text), reference(text, "DejaVu Sans", features=["-liga"]))

    def test_a_wrapped_paragraph_starts_on_the_first_line_and_keeps_its_direction(self):
        ink = self.ink(f"{HEBREW} word טוב!", width=0.3)
        self.assert_alike(ink[:HEIGHT // 2], reference(HEBREW, "DejaVu Sans"))
        self.assert_alike(ink[HEIGHT // 2:], reference("word טוב!", "DejaVu Sans", direction="rtl"))

    def test_align_names_a_side_of_the_picture_in_either_direction(self):
        for align, side in (("left", 0), ("right", -1)):
            ink = self.ink(f"{HEBREW} עולם", width=0.3, align=align)
            for line in (ink[:HEIGHT // 2], ink[HEIGHT // 2:]):
                self.assert_close(np.nonzero(line.max(axis=0) > 0.3)[0][side], WIDTH / 2, 8)

    def test_a_word_is_divided_only_between_syllables(self):
        self.assert_close(self.ink("क्षिन्दी", width=0.01), self.ink("क्षि\nन्दी"), 0.02)

    def test_a_tab_is_a_space_and_a_mistyped_style_gives_the_usual_font(self):
        expected = self.ink("Depth 12 m")
        self.assert_close(self.ink("Depth\t12\x7f m"), expected)
        self.assert_close(self.ink("Depth 12 m", font="Nothing:weight=Hevy"), expected)

    def test_a_long_line_of_a_poster_is_whole(self):
        scene = self.caption("H" + " " * 400 + "H", size=1)
        columns = np.nonzero(self.render(scene, "--size", "6000x40")[..., 0].max(axis=0) > 128)[0]
        self.assertGreater(np.ptp(columns), 5000)
        self.assert_close((columns[0] + columns[-1]) / 2, 3000, 4)

    def test_a_character_that_no_font_has_gets_one_warning(self):
        for text, warnings in (("a\U0010fffe", 1), ("a\u200f\u2066b\u2069\ufe0f", 0)):
            done = self.play(self.caption(text), "--size", "64x36", "--output", "%d.png",
                             "--frames", 2)
            self.assertEqual(done.stderr.count("no font has the character"), warnings, done.stderr)
