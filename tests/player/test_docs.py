"""The code in the documentation, run as it is written."""

import json
import re
import shlex

from harness import ROOT, TINY, PlayerTest, difference, read_picture, shown

EXAMPLES = sorted((ROOT / "scenes/examples").glob("*.json"))


def blocks(page):
    """The mark, language and text of each fenced block."""
    return re.findall(r"^(?:<!-- (\S+) -->\n)?```(\w+)\n(.*?)^```", (ROOT / page).read_text(),
                      re.M | re.S)


def code(page, language):
    return [text for _, kind, text in blocks(page) if kind == language]


class Docs(PlayerTest):
    def test_the_guide_from_start_to_end(self):
        scene, script = self.folder / "myscene/scene.json", self.folder / "myscene/main.lua"
        marks, pictures = [], []
        for mark, language, text in blocks("docs/guide.md"):
            if language == "sh":
                for line in text.splitlines():
                    program, *arguments = shlex.split(line, comments=True)
                    self.assertEqual(program, "build/player")
                    self.play(*arguments, *(() if "--new" in arguments else (*TINY, "--headless")))
                continue
            if mark == "island":
                island = self.scene(json.loads("{" + text + "}"), extends="isle/scene.json")
                self.assertEqual(self.play(island, "--no-render", "--start", 0.5).stderr, "")
                continue
            if mark == "objects":
                scene.write_text(scene.read_text().replace('"objects": {', '"objects": {' + text))
            elif mark == "main.lua":
                script.write_text((script.read_text() if mark in marks else "") + text)
            else:
                self.write(f"myscene/{mark}", text)
            marks.append(mark)
            pictures.append(self.render("myscene", "--start", 0.5))
        self.assertEqual(marks, ["objects", "main.lua", "stripes.glsl", "main.lua"])
        self.assertEqual([difference(a, b) > 0 for a, b in zip(pictures, pictures[1:])],
                         [True, False, True])
        self.assertGreater(read_picture(self.folder / "still.png").std(), 5)
        self.assertEqual(len(list(self.folder.glob("frames/*.png"))), 3)

    def test_the_readmes_scene(self):
        text, = code("README.md", "json")
        self.assertGreater(self.render(self.write("reef.json", text)).std(), 5)

    def test_lua_blocks(self):
        texts = code("docs/library.md", "lua") + code("docs/scripts.md", "lua")
        self.assertGreaterEqual(len(texts), 4)
        for text in texts:
            with self.subTest(text):
                self.write("main.lua", text)
                scene = self.scene({"fish": {"type": "flock"}}, scripts=["main.lua"])
                seconds = 1 if "fish" in text else 15
                self.assertEqual(self.play(scene, "--no-render", "--start", seconds).stderr, "")

    def test_the_lands_blocks_load_together(self):
        whole, *more = code("docs/land.md", "json")
        objects = json.loads(whole)["objects"] | json.loads("{" + ",".join(more) + "}")
        script = "show(#scene.wood:near(0, 0, 44), #scene.lilies:near(20, 0, 30) > 0)"
        self.assertEqual(self.lua(script, objects), [[0, True]])

    def test_the_boat_sails_and_leaves_a_wake(self):
        (objects,), (helm,) = code("docs/boats.md", "json"), code("docs/boats.md", "lua")
        self.write("helm.lua", helm)
        probe = self.script("""function on.update()
            if player.time() > 4.99 then show(scene.boat.position[1], scene.wake:height(8, 1)) end
          end""")
        scene = self.scene(json.loads("{" + objects + "}"), scripts=["helm.lua", probe])
        (x, height), = shown(self.play(scene, "--no-render", "--start", 5).stdout)
        self.assertTrue(x > 16 and abs(height) > 0.001, (x, height))

    def test_the_controls_block(self):
        text, = code("docs/scripts.md", "json")
        self.assertEqual(self.lua("show(scene.weather.rain, scene.weather.mood)",
                                  json.loads("{" + text + "}")), [[0.6, "calm"]])

    def test_shader_blocks_change_the_picture(self):
        scene = self.scene({"ball": {"type": "model", "shape": "sphere", "scale": 4}})
        plain = self.render(scene)
        for name, text in zip(("ball", "ball", "camera"), code("docs/shaders.md", "glsl"),
                              strict=True):
            self.write("own.glsl", text)
            shaded = self.render(scene, "--set", f"{name}.shader=own.glsl")
            self.assertGreater(difference(plain, shaded), 0.05, name)

    def test_examples_are_short_and_listed(self):
        page = (ROOT / "docs/examples.md").read_text()
        self.assertGreaterEqual(len(EXAMPLES), 8)
        self.assertEqual(sorted(re.findall(r"\*\*(\w+)\*\*:", page)), [e.stem for e in EXAMPLES])
        for example in EXAMPLES:
            files = [example] + [example.with_name(name) for name in
                                 re.findall(r'"(\w+\.lua)"', example.read_text())]
            self.assertLess(sum(len(f.read_text().splitlines()) for f in files), 60, example)
            self.assertIn(f"(images/{example.stem}.jpg)", page)

    def test_pictures_that_pages_show_are_there(self):
        self.assertEqual([
            name for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
            for name in re.findall(r"!\[.*?\]\((.*?)\)", page.read_text())
            if not (page.parent / name).is_file()], [])

    def test_the_player_alone_lists_every_shipped_scene(self):
        names = [path.stem for path in (*ROOT.glob("scenes/*.json"), *EXAMPLES)]
        names.remove("scene.schema")
        self.assertCountEqual(re.findall(r"^  (\S+) +\S", self.play().stdout, re.M), names)
