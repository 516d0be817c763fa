"""EXR frames, a transparent background, ProRes and sound, as other programs read them."""

import json
import wave
from typing import Any

import numpy as np
from PIL import Image

from exported import Floats, exr_objects, read_exr, run, stacked
from harness import TINY, PlayerTest, difference, read_light
from test_film import GREEN, decode, probe

EYE, RADIUS, FOV = np.array([0, 2, 8]), 2, 40
BALL: dict[str, Any] = {
    "camera": {"position": EYE.tolist(), "target": [0, 2, 0], "fov": FOV},
    "ball": {"type": "model", "shape": "sphere", "position": [0, 2, 0], "scale": 2 * RADIUS}}
PANE = {"type": "model", "position": [4, 2, 0], "scale": [2, 2, 0], "opacity": 0.5}


class Frames(PlayerTest):
    def exr(self, objects: dict[str, Any], *arguments: object) -> dict[str, Floats]:
        self.play(self.scene(objects), *TINY, "--output", "a.exr", *arguments)
        return read_exr(self.folder / "a.exr")

    def test_depth_normals_and_ids_are_those_of_a_ball(self) -> None:
        layers = self.exr(BALL)
        rows, columns = (np.indices((54, 96)) + 0.5 - np.reshape((27, 48), (2, 1, 1)))
        rays = np.stack([columns, -rows, np.full_like(rows, -27 / np.tan(np.radians(FOV / 2)))], -1)
        rays /= -rays[..., 2:]
        squares = (rays ** 2).sum(-1)
        room = 64 - squares * (64 - RADIUS ** 2)
        inside, outside = room > 0.7, room < -0.1
        ahead = (8 - np.sqrt(room[inside])) / squares[inside]
        self.assert_close(layers["Z"][inside], ahead, 0.03)
        self.assert_close(stacked(layers, "XYZ", "Normal.")[inside],
                          (rays[inside] * ahead[:, None] + (0, 0, 8)) / RADIUS, 0.02)
        self.assert_close(layers["IndexOB.X"][inside], exr_objects(self.folder / "a.exr")["ball"])
        self.assertEqual({name: set(layers[name][outside]) for name in layers if name not in "RGB"},
                         {"A": {1}, "Z": {1e10}, "IndexOB.X": {0}, "Normal.X": {0},
                          "Normal.Y": {0}, "Normal.Z": {0}})
        self.play("scene.json", *TINY, "--output", "a.hdr")
        self.assert_close(stacked(layers, "RGB"), read_light(self.folder / "a.hdr"), 0.02)

    def test_water_and_blades_have_normals_in_either_dialect(self) -> None:
        scene = self.scene({"sea": {"type": "water", "waves": []},
                            "land": {"type": "terrain", "amplitude": 0, "slope": [0.2, 0]},
                            "reeds": {"type": "grass", "ground": "land", "density": 60},
                            "camera": {"position": [0, 2, 4], "target": [0, 0, 0]}})
        self.play(scene, *TINY, "--output", "a.exr", env={"EELGRASS_OPENGL": "es"})
        layers, numbers = read_exr(self.folder / "a.exr"), exr_objects(self.folder / "a.exr")
        ups = {name: layers["Normal.Y"][layers["IndexOB.X"] == numbers[name]]
               for name in ("sea", "land", "reeds")}
        self.assert_close([np.median(ups["sea"]), np.median(ups["land"])], [1, 1.04 ** -0.5], 0.003)
        self.assertLess(np.median(ups["reeds"]), 0.8)

    def test_ids_hold_when_objects_come_and_frames_resume(self) -> None:
        script = self.script("function on.update() if not scene.aa then "
                             "scene.aa = {type = 'model', position = {4, 2, 0}} end end")
        frames = (self.scene(BALL, scripts=[script]), *TINY, "--frames", 2, "--output", "%d.exr",
                  "--resume")
        self.play(*frames)
        first, second = (self.folder / f"{i}.exr" for i in range(2))
        self.assertEqual(exr_objects(first)["ball"], exr_objects(second)["ball"])
        self.assertEqual(len(set(read_exr(second)["IndexOB.X"].flat)), 3)
        whole, kept = second.read_bytes(), first.stat().st_ino
        second.write_bytes(whole[:-9])
        self.play(*frames)
        self.assertEqual((second.read_bytes(), first.stat().st_ino), (whole, kept))

    def test_without_its_sky_a_picture_lies_over_the_sky_as_before(self) -> None:
        objects = {**BALL, "pane": PANE, "camera": {**BALL["camera"], "bloom": 0}}
        for arguments in (("--quality", "high"), ("--samples", 4)):
            with self.subTest(arguments):
                whole, sky = (stacked(self.exr(shown, *arguments), "RGB")
                              for shown in (objects, {"camera": objects["camera"]}))
                cut = stacked(self.exr(objects, "--transparent", *arguments), "RGBA")
                self.assertEqual((cut[27, 48, 3], *cut[3, 3]), (1, 0, 0, 0, 0))
                self.assertTrue(0.45 < cut[27, 85, 3] < 0.8)
                self.assertGreater(((cut[:, :70, 3] > 0) & (cut[:, :70, 3] < 1)).sum(), 40)
                self.assertLess(difference(cut[..., :3] + sky * (1 - cut[..., 3:]), whole), 2e-3)

    def test_endless_water_is_no_sky(self) -> None:
        layers = self.exr({"sea": {"type": "water", "level": 9, "waves": []}}, "--transparent")
        self.assert_close(layers["A"], 1, 1e-3)

    def test_a_transparent_png_has_straight_colors(self) -> None:
        scene = self.scene({**GREEN, "camera": {**GREEN["camera"], "roll": 20, "bloom": 0}})
        whole = self.render(scene)
        self.write("same.glsl", "vec3 post(vec3 color, Pixel p) { return color; }")
        for arguments in ((), ("--set", "camera.shader=same.glsl", "--set", "camera.aperture=0.1",
                               "--set", "camera.focus=2")):
            self.render(scene, "--transparent", *arguments)
            cut = np.asarray(Image.open(self.folder / "picture.png"), float)
            edge = (cut[..., 3] > 40) & (cut[..., 3] < 215)
            self.assertEqual((cut[27, 48, 3], cut[2, 2, 3]), (255, 0))
            self.assert_close(cut[27, 48, :3], whole[27, 48], 1)
            self.assertGreater(edge.sum(), 30)
            self.assert_close(np.median(cut[edge][:, :3], 0), whole[27, 48], 12)


class Videos(PlayerTest):
    def tone(self, name: str, seconds: float) -> None:
        with wave.open(str(self.folder / name), "wb") as file:
            file.setparams((1, 2, 44100, 0, "NONE", ""))
            times = np.arange(seconds * 44100) / 44100
            file.writeframes((16000 * np.sin(2 * np.pi * 440 * times)).astype("<i2").tobytes())

    def test_prores_has_the_pictures_colors_and_its_alpha(self) -> None:
        scene, size = self.scene(GREEN), ("--size", "95x53")
        self.play(scene, *TINY, *size, "--frames", 3, "--output", "a.mov")
        stream = probe(self.folder / "a.mov")
        self.assertEqual([stream[key] for key in ("codec_name", "profile", "nb_read_frames")],
                         ["prores", "HQ", "3"])
        self.assertLess(difference(decode(self.folder / "a.mov")[0, :, :95],
                                   self.render(scene, *size)), 2.5)
        for name, decoder in (("a.mov", "prores"), ("a.webm", "libvpx-vp9")):
            self.play(scene, *TINY, "--frames", 2, "--transparent", "--output", name)
            raw = run("ffmpeg", "-v", "error", "-c:v", decoder, "-i", self.folder / name, "-f",
                      "rawvideo", "-pix_fmt", "rgba", "-")
            alpha = np.frombuffer(raw, np.uint8).reshape(2, 54, 96, 4)[1, ..., 3]
            self.assert_close([alpha[2, 2], alpha[27, 48]], [0, 255], 2)

    def test_prores_has_steps_finer_than_eight_bits_even_in_a_fade(self) -> None:
        self.write("ramp.glsl", "vec3 post(vec3 c, Pixel p) { return vec3(0.5 + p.uv.x / 255.0); }")
        self.play(self.scene({"camera": {"shader": "ramp.glsl"}}), *TINY, "--fps", 4, "--loop", 1,
                  "--output", "a.mov")
        raw = run("ffmpeg", "-v", "error", "-i", self.folder / "a.mov", "-f", "rawvideo",
                  "-pix_fmt", "yuv422p10le", "-")
        rows = np.frombuffer(raw, "<u2").reshape(4, 2, 54, 96)[:, 0, 27]
        wanted = 64 + 876 * (0.5 + (np.arange(96) + 0.5) / 96 / 255)
        self.assertLess(np.abs(rows - wanted).max(), 1.3)

    def test_a_sound_is_cut_or_padded_to_the_film(self) -> None:
        self.tone("-long: 100%.wav", 5)
        self.tone("short.wav", 0.5)
        for name, sound in (("a.mp4", "-long: 100%.wav"), ("a.webm", "-long: 100%.wav"),
                            ("a.mov", "short.wav")):
            with self.subTest(name):
                self.play(self.scene(GREEN), *TINY, "--fps", 5, "--seconds", 1, "--sound", sound,
                          "--output", name)
                video, _ = json.loads(run("ffprobe", "-v", "error", "-count_frames", "-of", "json",
                                          "-show_streams", self.folder / name))["streams"]
                self.assertEqual(video["nb_read_frames"], "5")
                heard = np.frombuffer(run("ffmpeg", "-v", "error", "-i", self.folder / name, "-f",
                                          "f32le", "-ar", 8000, "-"), "<f4")
                self.assert_close(len(heard) / 8000, 1, 0.03)
                self.assertEqual(np.abs(np.fft.rfft(heard, 8000)).argmax(), 440)
                self.assertEqual(heard[5000:7000].std() > 0.1, sound != "short.wav")

    def test_a_bad_sound_is_refused_before_any_frame(self) -> None:
        self.write("a.mp4", "earlier")
        self.write("words.wav", "no sound")
        endless = (self.scene(GREEN), *TINY, "--seconds", 1e6, "--output")
        for sound, said in (("none.wav", "none of this name"), ("words.wav", "take a sound"),
                            ("a.mp4", "reads this file")):
            self.assertIn(said, self.play(*endless, "a.mp4", "--sound", sound, status=1).stderr)
        self.assertIn(".mov", self.play(*endless, "a.gif", "--sound", "words.wav", status=2).stderr)
        self.assertIn(".png", self.play(*endless, "a.mp4", "--transparent", status=2).stderr)
        self.assertEqual((self.folder / "a.mp4").read_text(), "earlier")
