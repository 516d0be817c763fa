"""--output a.glb, against Khronos's validator and against what the player draws."""

import json
from typing import Any

import numpy as np

from exported import Glb, exr_objects, gltf_errors, read_exr
from figures import SQUARE, UNLIT, Figure, FigureTest, paint
from harness import ROOT, TINY

DEER = str(ROOT / "assets/deer/deer.glb")
NEAR = {"type": "flock", "count": 3, "length": 1.1, "radius": 1, "max_speed": 1, "min_speed": 0.5}
PARADE: dict[str, Any] = {
    "camera": {"position": [1, 4, 9], "target": [0, 2, 0], "roll": 8, "fov": 45},
    "land": {"type": "terrain", "amplitude": 0.6, "hill_size": 9},
    "box": {"type": "model", "position": [3, 1.5, 1], "scale": [1, 2, 0.5], "roll": 20},
    "barrel": {"type": "roller", "ground": "land", "position": [0, 0, 3], "throttle": 0.4},
    "deer": {"type": "model", "file": DEER, "animation": "walk", "position": [-3, 0.5, 2]},
    "fish": {**NEAR, "center": [-1, 4, 2], "count": 6},
    "birds": {**NEAR, "look": "bird", "center": [1, 4, 0], "length": 0.8, "count": 6},
    "moths": {**NEAR, "look": "butterfly", "center": [1, 2, 2], "length": 0.4},
    "herd": {**NEAR, "file": DEER, "animation": "walk", "center": [0, 4, -1], "length": 2},
    "lamp": {"type": "light", "kind": "spot"}}
MOTION = """function on.update()
  scene.box.heading = 200 * player.time()
  scene.camera.position = {1 + player.time(), 4, 9}
end"""


class Gltf(FigureTest):
    def export(self, scene: str, *arguments: object) -> Glb:
        self.assertEqual(self.play(scene, "--output", "a.glb", *arguments).stderr, "")
        self.assertEqual(gltf_errors(self.folder / "a.glb"), [])
        return Glb(self.folder / "a.glb")

    def test_it_lines_up_with_the_picture(self) -> None:
        scene = self.scene(PARADE, scripts=[self.script(MOTION)])
        common = ("--size", "240x135", "--fps", 24, "--start", 0.25, "--frames", 18, "--trust")
        glb = self.export(scene, *common)
        self.play(scene, *TINY, *common, "--output", "a.exr")
        layers, numbers = read_exr(self.folder / "a.exr"), exr_objects(self.folder / "a.exr")
        names = [name for name in PARADE if name not in ("camera", "lamp")]
        depths = np.array([glb.depths(
            [index for index, node in enumerate(glb.nodes)
             if node["name"].split()[0] == name and "mesh" in node], 17 / 24, 240, 135)
            for name in names])
        for index, name in enumerate(names):
            with self.subTest(name):
                drawn = layers["IndexOB.X"] == numbers[name]
                exported = (depths.argmin(0) == index) & np.isfinite(depths[index])
                self.assertGreater(drawn.sum(), 40)
                self.assertGreater((drawn & exported).sum() / (drawn | exported).sum(),
                                   0.75 if PARADE[name]["type"] == "flock" else 0.97)
                self.assertLess(np.median(np.abs(depths[index] - layers["Z"])[drawn]), 0.05)

    def test_shipped_scenes_are_valid(self) -> None:
        for name in sorted(path.stem for path in ROOT.glob("scenes/*.json")):
            if name != "scene.schema":
                with self.subTest(name):
                    self.assertTrue(self.export(name, "--frames", 2).json["meshes"])

    def test_what_comes_and_goes_has_no_size_meanwhile(self) -> None:
        script = self.script("""function on.update()
          local tick = math.floor(60 * player.time() + 0.5)
          scene.camera.fov = 40 + tick
          if tick == 3 then scene.late = {type = 'model', position = {1, 2, 3}} end
          if tick == 6 then scene.late = nil; scene.fish.count = 1 end
        end""")
        glb = self.export(self.scene({"fish": {"type": "flock", "count": 2}}, scripts=[script]),
                          "--frames", 9)

        def presence(name: str) -> list[bool]:
            return [glb.value(glb.named(name)[0], "scale", i / 60).any() for i in range(9)]

        self.assertEqual(presence("late"), [3 <= i < 6 for i in range(9)])
        self.assertEqual(presence("fish 2"), [i < 6 for i in range(9)])
        self.assertTrue(all(presence("fish 1")))
        self.assert_close(glb.value(None, "pointer", 8 / 60), np.radians(48), 1e-6)

    def test_a_replay_that_reloads_has_one_camera_and_can_be_baked(self) -> None:
        box = {"object": "box", "to": {"type": "model"}}
        gone = {"object": "box", "from": box["to"]}
        events = [[2, "amend", [box]], [4, "amend", [gone]], [6, "amend", [box]]]
        self.write("take.json", json.dumps({"version": 2, "aspect": 1, "events": events,
                                            "ticks": 8}))
        scene = self.scene({"air": {"type": "wind"}, "cart": {"type": "model"}})
        glb = self.export(scene, "--replay", "take.json")
        self.assertEqual([len(glb.named(name)) for name in ("camera", "cart", "box")], [1, 1, 2])
        maps = [("--replay", "take.json", "--output", "a.png"),
                ("--frames", 9, "--output", "b.png")]
        for each in maps:
            self.play(scene, "--bake", "air.gusts", "--size", "8x8", *each)
        self.assertEqual((self.folder / "a.png").read_bytes(), (self.folder / "b.png").read_bytes())

    def test_materials_and_morphs_come_along(self) -> None:
        figure = Figure()
        image = figure.texture([[[255, 0, 0, 255], [0, 255, 0, 0]]], wrapS=33071)
        image["extensions"] = {"KHR_texture_transform": {"rotation": 0.5, "scale": [2, 3]}}
        figure.square(paint(maps={"baseColorTexture": image}, alphaMode="MASK",
                            normalTexture=figure.texture([[[99, 128, 255]]])))
        figure.square(paint(**UNLIT), indices=(0, 1), primitive={"mode": 1})
        node = figure.square(paint(emissiveFactor=[1, 0.5, 0]),
                             primitive={"targets": [{"POSITION": figure.accessor(SQUARE)}]})
        figure.clip("grow", (node, "weights", [0, 1], [0, 1]))
        thing = self.thing(figure, animation="grow", emission=[3, 0, 0], texture_scale=2,
                           color=[1, 0.5, 1], opacity=0.5)
        glb = self.export(self.scene({"thing": thing}), "--frames", 31)
        self.assert_close(glb.triangles(glb.named("thing mesh")[0], 0.5).max(), 0.75, 1e-6)
        painted, = (each["pbrMetallicRoughness"] for each in glb.json["materials"]
                    if "baseColorTexture" in each["pbrMetallicRoughness"])
        self.assertEqual(painted["baseColorFactor"], [1, 0.5, 1, 0.5])
        moved = painted["baseColorTexture"]["extensions"]["KHR_texture_transform"]
        self.assert_close([moved["rotation"], *moved["scale"]], [0.5, 4, 6], 1e-6)
        self.assertIn('"emissiveStrength": 4', json.dumps(glb.json["materials"]))

    def test_an_empty_scene_and_a_flat_model_are_valid(self) -> None:
        self.assertEqual(len(self.export(self.scene()).json["cameras"]), 1)
        self.export(self.scene({"flat": {"type": "model", "scale": [1, 0, 1]},
                                "none": {"type": "flock", "count": 0}}), "--frames", 2)

    def test_too_much_is_refused_with_what_would_fit(self) -> None:
        scene = self.scene({"fish": {"type": "flock", "count": 60000}})
        self.write("a.glb", "earlier")
        late = ("--output", "a.glb", "--start", 1e8)
        self.assertIn("--set fish.count=50000 would fit", self.play(scene, *late, status=1).stderr)
        said = self.play(scene, *late, "--set", "fish.count=9000", "--seconds", 600, status=1)
        self.assertRegex(said.stderr, r"fish.count=8\d\d would fit, and so would --seconds 54 ")
        said = self.play(self.scene(), *late, "--seconds", 1e9, status=1)
        self.assertIn("would fit", said.stderr)
        self.assertEqual((self.folder / "a.glb").read_text(), "earlier")

    def test_it_replaces_nothing_that_it_reads_and_nothing_when_it_fails(self) -> None:
        self.play(self.scene({"box": {"type": "model"}}), "--output", "a.glb")
        earlier = (self.folder / "a.glb").read_bytes()
        scene = self.scene({"box": {"type": "model", "file": "a.glb"}})
        self.assertIn("reads this file", self.play(scene, "--output", "a.glb", status=1).stderr)
        scene = self.scene(scripts=[self.script("function on.update() error('no') end")])
        self.play(scene, "--output", "a.glb", "--frames", 3, status=1)
        self.play(self.scene({"land": {"type": "terrain"}}), "--output", "a.glb", status=1,
                  largest_file=50000)
        self.assertEqual((self.folder / "a.glb").read_bytes(), earlier)
        self.assertEqual(list(self.folder.glob("*.part")), [])
