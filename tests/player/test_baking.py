"""--bake: maps that tile and loop, against counted photons, closed forms and the scene itself."""

import json
from typing import Any

import numpy as np

from exported import Floats, read_map
from harness import TINY, PlayerTest, read_light
from test_caustics import CELLS, CENTER, SIZE, TIME, count_photons

# These fit the square of test_caustics, and first bring light to a focus about 2 m down.
TILING = [{"wavelength": SIZE / np.hypot(x, z), "direction": np.degrees(np.arctan2(z, x)),
           "amplitude": amplitude, "phase": 40 * x, "steepness": 0.7}
          for x, z, amplitude in ((2, 1, 0.035), (-1, 3, 0.025), (3, -2, 0.012))]
LOOSE = [{"wavelength": 2.1, "amplitude": 0.05, "direction": 17},
         {"wavelength": 1.3, "amplitude": 0.03, "direction": 101}]
GALE = {"type": "water", "wind_speed": 16, "fetch": 20000, "swell": 0}


class Baking(PlayerTest):
    def bake(self, objects: dict[str, Any], name: str, *arguments: object, output: str = "a.exr",
             **keys: object) -> tuple[Floats, dict[str, Any]]:
        self.play(self.scene(objects, **keys), *TINY, "--size", "64x64", "--bake", name,
                  "--output", output, *arguments)
        notes = json.loads((self.folder / f"{output}.json").read_text())
        return read_map(self.folder / output, notes), notes

    def caustics(self, depth: float, name: str = "sea.caustics", output: str = "a.exr") -> Floats:
        objects = {"sea": {"type": "water", "waves": TILING, "caustic_depth": depth},
                   "sky": {"sun_elevation": 55, "sun_azimuth": 200}}
        return self.bake(objects, name, "--size", f"{CELLS}x{CELLS}", "--square",
                         f"{CENTER[0]},{CENTER[1]},{SIZE}", output=output, time=TIME)[0]

    def test_caustics_are_counted_photons_where_rays_cross(self) -> None:
        photons = count_photons(6, 55, 200, 1400, TILING)
        self.assertGreater(photons.std(), 0.5)
        for output in ("a.exr", "a.png"):
            light = self.caustics(6, output=output)[..., 0]
            self.assertLess(np.sqrt(np.mean((light - photons) ** 2)), 0.03)
            self.assert_close(light.mean(), 1, 1e-3)

    def test_blue_lands_nearer_to_the_sun_than_red(self) -> None:
        color = self.caustics(3, "sea.color_caustics")
        self.assert_close(color[..., 1], self.caustics(3)[..., 0])
        self.assert_close(color.mean((0, 1)), 1, 1e-4)
        along = np.fft.fft2(color, axes=(0, 1))[1, 2]  # The first wave.
        tangents = np.tan(np.arcsin(np.cos(np.radians(55)) / np.array([1.330, 1.339])))
        shift = 3 * (tangents[0] - tangents[1]) * np.array([np.cos(np.radians(200)),
                                                            np.sin(np.radians(200))])
        self.assert_close(np.angle(along[0] / along[2]), 2 * np.pi / SIZE * shift @ (2, 1), 0.01)

    def test_a_png_keeps_the_mean_of_light_that_is_over_its_range(self) -> None:
        focused = [{"wavelength": 7, "amplitude": 0.25, "direction": way} for way in (0, 90)]
        objects = {"sea": {"type": "water", "waves": focused, "caustic_depth": 20},
                   "sky": {"sun_elevation": 90}}
        whole, notes = self.bake(objects, "sea.caustics")
        self.assertLess(np.minimum(whole, notes["range"][1]).mean(), 0.98)
        self.assert_close(self.bake(objects, "sea.caustics", output="a.png")[0].mean(), 1, 2e-3)

    def test_every_map_tiles_and_loops(self) -> None:
        objects = {"sea": GALE, "pool": {"type": "water", "waves": LOOSE}, "wind": {"type": "wind"}}
        for name in ("sea.caustics", "sea.displacement", "sea.normals", "sea.foam",
                     "pool.caustics", "pool.displacement", "wind.gusts"):
            with self.subTest(name):
                sheet, notes = self.bake(objects, name, "--size", "192x192", "--fps", 0.25,
                                         "--frames", 3, "--sheet", 3, "--start", 1, period=8)
                first, between, again = np.split(sheet, 3, 1)
                self.assertGreater(np.abs(first - between).mean(), 0.1 * first.std((0, 1)).max())
                self.assert_close(first, again, 1e-3)
                self.assertTrue(notes["tiles"])
                for rows in (first, first.swapaxes(0, 1)):
                    steps = np.abs(rows - np.roll(rows, 1, 0)).mean((1, 2))
                    self.assertLess(steps[0], 1.2 * steps[1:].max())

    def test_written_waves_have_their_closed_form(self) -> None:
        wave = {"wavelength": 4, "amplitude": 0.6, "direction": 90}
        pool = {"sea": {"type": "water", "waves": [wave]}}
        moved, notes = self.bake(pool, "sea.displacement", output="a.png")
        self.assert_close(notes["side"], 4)
        phase = 2 * np.pi * ((np.arange(64) + 0.5) / 64 - 0.5)
        self.assert_close(moved[:, 9].T / 0.6, [0 * phase, np.cos(phase), -np.sin(phase)], 1e-4)
        steep = 0.6 * np.pi / 2
        normals = np.stack([0 * phase, -steep * np.sin(phase), 1 - steep * np.cos(phase)], 1)
        self.assert_close(self.bake(pool, "sea.normals", output="a.png")[0][:, 9],
                          normals / np.linalg.norm(normals, axis=1, keepdims=True), 1e-4)
        foam = self.bake(pool, "sea.foam")[0][:, 9, 0]
        self.assert_close((foam[31], foam[0]), (0.8, 0), 1e-6)

    def test_a_generated_sea_has_its_height_and_the_normals_of_its_displacement(self) -> None:
        moved, notes = self.bake({"sea": GALE}, "sea.displacement", "--size", "256x256")
        self.assert_close(4 * moved[..., 1].std(), 0.0016 * 16 * np.sqrt(20000 / 9.81), 0.15)
        self.assertLess(np.abs(moved).max(), notes["range"][1])
        fine = ("--size", "768x768", "--square", 70)
        moved = self.bake({"sea": GALE}, "sea.displacement", *fine)[0]
        along_z, along_x = np.gradient(moved, 70 / 768, axis=(0, 1))
        normals = np.cross(along_z + (0, 0, 1), along_x + (1, 0, 0))[..., [0, 2, 1]] * (1, -1, 1)
        normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
        self.assertLess((self.bake({"sea": GALE}, "sea.normals", *fine)[0] - normals).std(),
                        0.2 * normals[..., :2].std())
        self.assertEqual(self.bake({"sea": {**GALE, "wind_speed": 2}}, "sea.foam")[0].max(), 0)

    def test_heights_and_gusts_are_what_scripts_get(self) -> None:
        objects = {"land": {"type": "terrain", "amplitude": 9}, "wind": {"type": "wind"}}
        heights, notes = self.bake(objects, "land.heights", "--square", "100,-40,128",
                                   output="a.png")
        gusts = self.bake(objects, "wind.gusts")[0]
        (height, x, _, z), = self.lua("show(scene.land:height(100 - 64 + 21, -40 - 64 + 7), "
                                      "scene.wind:velocity(72 * (10.5 / 64 - 0.5), 0, "
                                      "72 * (3.5 / 64 - 0.5)))", objects)
        self.assert_close([heights[3, 10, 0], gusts[3, 10, 0]], [height, np.hypot(x, z)], 1e-3)
        self.assert_close([heights.min(), heights.max()], notes["range"])
        self.assertEqual((notes["center"], notes["side"], notes["tiles"]), ([100, -40], 128, False))

    def test_a_baked_sky_is_the_sky_as_its_image(self) -> None:
        camera = {"position": [0, 2, 0], "target": [4, 4, 3], "fov": 80, "bloom": 0}
        self.bake({"camera": camera, "sky": {"sun_azimuth": 100}}, "sky.panorama", "--size",
                  "512x256")
        pictures = []
        for sky in ({"sun_azimuth": 100}, {"image": "a.exr"},
                    {"image": "a.exr", "image_azimuth": 20}):
            self.play(self.scene({"camera": camera, "sky": sky}), *TINY, "--size", "320x180",
                      "--output", "a.hdr")
            pictures.append(np.minimum(read_light(self.folder / "a.hdr"), 1))
        same, turned = (np.abs(pictures[0] - other).mean() for other in pictures[1:])
        self.assertLess(same, 0.3 * turned)

    def test_a_sheet_is_the_frames_of_one_period(self) -> None:
        objects, size = {"wind": {"type": "wind"}}, ("--size", "16x8", "--fps", 2.5)
        sheet, notes = self.bake(objects, "wind.gusts", *size, "--sheet", 3, output="a.png",
                                 period=2)
        self.assertEqual([notes[key] for key in ("frames", "columns", "rows", "fps", "loops")],
                         [5, 3, 2, 2.5, True])
        frames = (self.scene(objects), "--bake", "wind.gusts", *size, "--loop", 2,
                  "--output", "f/gust-%02d.png", "--resume")
        self.play(*frames)
        notes = json.loads((self.folder / "f/gust.png.json").read_text())
        self.assert_close(sheet[8:, 16:32], read_map(self.folder / "f/gust-04.png", notes))
        self.assert_close(sheet[8:, 32:], 0)
        written = (self.folder / "f/gust-04.png").stat().st_ino
        self.play(*frames)
        self.assertEqual((self.folder / "f/gust-04.png").stat().st_ino, written)
        self.assertEqual(json.loads((self.folder / "f/gust.png.json").read_text()), notes)

    def test_refusals_come_before_any_work_and_say_what_would_do(self) -> None:
        scene = self.scene({"sea": {"type": "water"}, "wind": {"type": "wind"}})
        for arguments, said in (
                ("sea.caustic", "(it has caustics, color_caustics, displacement, normals, foam)"),
                ("see.foam", "sea.foam, sky.panorama, wind.gusts"),
                ("camera.foam", '"camera" has no maps'),
                ("sea", "NAME.MAP"),
                ("sea.foam --sheet --frames 600", "512 frames of this size would fit, or all of "
                                                  "them at --size 256x256"),
                ("sea.foam --sheet 64 --frames 64", "--sheet 8 would fit"),
                ("sea.foam --square 100", "14, 70, 350 or 1750 m"),
                ("sea.foam --square 1,2", "X,Z,SIDE"),
                ("sea.foam --loop 0.5", "needs at least"),
                ("sea.foam --transparent", "for pictures"),
                ("sea.foam --output a.mp4", ".png or .exr"),
                ("wind.gusts --square 9", "extent of its own")):
            with self.subTest(arguments):
                done = self.play(scene, "--start", 1e8, "--output", "a.png", "--bake",
                                 *arguments.split(), status=2)
                self.assertIn(said, done.stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], [scene])

    def test_it_replaces_nothing_that_it_reads_and_nothing_when_it_fails(self) -> None:
        land = {"land": {"type": "terrain"}}
        self.bake(land, "land.heights", output="a.png")
        earlier = {path: path.read_bytes() for path in self.folder.glob("a.*")}
        baking = ("--bake", "land.heights", "--size", "8x8", "--output")
        self.play(self.scene(land), *baking, "a.png", "--set", "land.heightmap=a.png", status=1)
        self.play(self.scene(land, name="b.png.json"), *baking, "b.png", status=1)
        script = "function on.update() if player.time() > 0 then scene.land = nil end end"
        scene = self.scene(land, scripts=[self.script(script)])
        self.assertIn("is gone", self.play(scene, *baking, "a.png", "--sheet", "--frames", 4,
                                           status=1).stderr)
        self.assertEqual({path: path.read_bytes() for path in self.folder.glob("a.*")}, earlier)
        self.assertIn("objects", (self.folder / "b.png.json").read_text())
