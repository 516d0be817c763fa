"""What a scene may read. Each test has a stranger's scene in download/, and dummies in private/."""

import json
import re
import shlex
import shutil
import subprocess

import numpy as np

from harness import (PATIENCE, ROOT, SYSTEM, TINY, PlayerTest, WindowTest, makes_links, posix_only,
                     spelled, wait_for)
from test_model import GLOW, QUAD, RED, gltf, image
from test_panel import CONSOLE_TAB, SLIDER_ROW, PanelTest

SCENE = "download/scene.json"
BOX = {"box": {"type": "model"}}


def with_buffer(uri):
    mesh = json.loads(gltf(False))
    mesh["buffers"][0]["uri"] = uri
    del mesh["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
    return json.dumps(mesh)


def with_image(uri):
    return json.dumps({**json.loads(gltf(False)), "images": [{"uri": uri}]})


class ReachTest(PlayerTest):
    def setUp(self):
        super().setUp()
        self.private = self.folder / "private"
        for name, content in {
                "secret.png": image(RED), "secret.lua": "print('SECRET')", "secret.bin": bytes(999),
                "secret.json": '{"version": 1}', "secret.glsl": GLOW % "vec3(1)",
                "secret.mtl": "newmtl paint", "secret.obj": QUAD.partition("\n")[2]}.items():
            self.write(f"private/{name}", content)
        (self.folder / "download").mkdir()

    def link(self, name, target):
        path = self.folder / name
        path.with_name("new link").symlink_to(target)
        path.with_name("new link").replace(path)

    def textured(self, name, scene=SCENE):
        return self.scene({"box": {"type": "model", "texture": str(name)}}, scene)

    def assert_refused(self, *arguments, folder=None, status=1):
        """The run fails, shows nothing of the file, and names the option that makes it pass."""
        done = self.play(*arguments, status=status)
        self.assertNotIn("SECRET", done.stdout + done.stderr)
        option = shlex.split(re.search("--allow .*", done.stderr)[0])
        self.assertEqual(option, ["--allow", spelled(folder or self.private)])
        self.play(*arguments, *option)
        return done.stderr


class Confined(ReachTest):
    def ways_in(self, to):
        """For each: what it reads, the scene's keys, and the scene's own files."""
        def one(kind, **params):
            return {"objects": {"a": {"type": kind, **params}}}

        later = "function on.update() if player.time() > 0.02 then scene.a.texture = '%s' end end"
        return [
            ("png", one("terrain", heightmap=f"{to}.png"), {}),
            ("png", one("model", normal_map=f"{to}.png"), {}),
            ("png", one("water", reflection="image", environment=f"{to}.png"), {}),
            ("png", {**one("model"), "scripts": ["a.lua"]}, {"a.lua": later % f"{to}.png"}),
            ("obj", one("model", file=f"{to}.obj"), {}),
            ("lua", {"scripts": [f"{to}.lua"]}, {}),
            ("json", {"extends": f"{to}.json"}, {}),
            ("glsl", one("model", shader=f"{to}.glsl"), {}),
            ("glsl", one("model", shader="a.glsl"), {"a.glsl": f'#include "{to}.glsl"'}),
            ("mtl", one("model", file="a.obj"), {"a.obj": QUAD.replace("quad", to)}),
            ("png", one("model", file="quad.obj"),
             {"quad.obj": QUAD, "quad.mtl": f"newmtl paint\nmap_Kd {to}.png"}),
            ("bin", one("model", file="a.gltf"), {"a.gltf": with_buffer(f"{to}.bin")}),
            ("png", one("model", file="a.gltf"), {"a.gltf": with_image(f"{to}.png")})]

    def prepare(self, keys, files):
        for name, content in files.items():
            self.write(f"download/{name}", content)
        mode = (*TINY, "--headless", "--check") if "a.glsl" in files else ("--no-render",)
        return (self.scene(name=SCENE, **keys), *mode, "--start", 0.1)

    def test_every_way_in_by_its_path_and_through_a_link(self):
        self.link("download/linked", "../private")
        for to in ("../private/secret", *["linked/secret"] * (SYSTEM != "windows")):
            for kind, keys, files in self.ways_in(to):
                with self.subTest(keys=keys, files=list(files)):
                    self.assertIn(f"secret.{kind}", self.assert_refused(*self.prepare(keys, files)))

    @makes_links
    def test_a_module_through_a_link(self):
        self.link("download/helper.lua", "../private/secret.lua")
        self.link("download/tween.lua", "../private/secret.lua")
        self.link("download/linked", self.private)
        for name in ("helper", "tween", "linked.secret"):
            self.write("download/a.lua", f"require '{name}'")
            self.assert_refused(self.scene(name=SCENE, scripts=["a.lua"]), "--check")

    @makes_links
    def test_require_passes_over_a_folder_that_is_out_of_reach(self):
        self.link("download/linked", self.private)
        self.write("download/lib/own.lua", "return 'own'")
        scene = self.scene(name=SCENE, scripts=["a.lua"])
        for folder in ("../private", self.private, "linked"):
            start = f"package.path = '{folder}/?.lua;lib/?.lua' "
            with self.subTest(folder):
                self.write("download/a.lua", start + """
                    table.insert(package.searchers, function(name)
                      return name == "made" and function() return "made" end
                    end)
                    print(require "own", type(require "tween"), require "made",
                          package.searchpath("own", package.path),
                          (package.searchpath("secret", package.path)))""")
                self.assertEqual(self.play(scene, "--check").stdout.split(),
                                 ["own", "table", "made", "download/lib/own.lua", "nil"])
                self.write("download/a.lua", start + "require 'secret'")
                self.assertIn("module 'secret' not found", self.assert_refused(scene, "--check"))

    @makes_links
    def test_other_spellings(self):
        self.link("download/root", "/")
        self.link("download/hop", "root" + str(self.private / "secret.png"))
        for name in (self.private / "secret.png", "..\\private\\secret.png", "hop",
                     ".//../download/../private/secret.png",
                     f"root/../..{self.private}/secret.png"):
            with self.subTest(name):
                self.assert_refused(self.textured(name), "--check")
        self.play(self.textured("hop"), "--check", "--trust")

    def test_a_folder_whose_name_only_starts_alike_and_one_that_needs_quotes(self):
        path = self.write("download's $(x)/a.png", image(RED))
        self.assert_refused(self.textured(path), "--check", folder=path.parent)

    @makes_links
    def test_a_long_chain_of_links_leads_nowhere(self):
        self.link("download/0", "../private/secret.png")
        for i in range(60):
            self.link(f"download/{i + 1}", str(i))
        self.assertIn("links", self.play(self.textured("60"), "--check", status=1).stderr)

    @makes_links
    def test_no_message_depends_on_what_a_refused_folder_holds(self):
        self.link("download/linked", "../private")
        self.write("download/own.png", image(RED))
        self.write("private/inner/a", "")
        names = ["../private/secret.png", "../private/secre.png", "../private/SECRET.png",
                 "linked/secre.png", "LINKED/secret.png", "linked", "../private/inner",
                 "../private/inner/../../download/own.png", "linked/inner/../../download/own.png",
                 "../PRIVATE/secret.png"]
        self.write("download/a.lua", "for _, m in ipairs{'linked.secre', 'LINKED.secret'} do "
                   "print(pcall(require, m)) end")
        self.write("download/a.obj", QUAD.replace("quad", "../private/secre"))
        self.write("download/a.glsl", '#include "../private/secre.glsl"')
        around = f"{'../' * 20}{self.private}/secret"

        def messages():
            runs = [self.play(self.textured(name), "--check", status=1) for name in names]
            runs += [self.play(self.scene(name=SCENE, **keys), "--check", *more, status=status)
                     for keys, more, status in [
                         ({"scripts": ["a.lua"]}, (), 0), ({"extends": around}, (), 1),
                         ({"objects": {"a": {"type": "model", "file": "a.obj"}}}, (), 1),
                         ({"objects": {"a": {"type": "model", "shader": "a.glsl"}}},
                          ("--headless", *TINY), 1)]]
            return [run.stdout + run.stderr for run in runs]

        full = messages()
        shutil.rmtree(self.private)
        self.private.mkdir()
        self.assertEqual(full, messages())

    def test_a_recording_is_not_the_user(self):
        secret = str(self.private / "secret.png")
        self.write("download/a.lua", "function on.update() print(scene.box.texture) end")
        scene = self.scene(BOX, SCENE, scripts=["a.lua"])

        def replay(events, **keys):
            self.write("download/run.json", json.dumps(
                {"version": 1, "aspect": 1, "ticks": 3, "events": events, **keys}))
            return (scene, "--no-render", "--replay", "download/run.json")

        self.assert_refused(*replay([], set=[["box", "texture", secret]]), status=2)
        for events in ([[1, "edit", "box", "texture", secret], [1, "settle"]],
                       [[0, "keep", "box", "texture", secret]],
                       [[1, "lua", f"scene.box.texture = '{secret}'"]]):
            self.assertNotIn(secret, self.play(*replay(events)).stdout)
            self.assertIn(secret, self.play(*replay(events), "--allow", "private").stdout)

    @makes_links
    def test_a_link_that_changes_while_the_scene_plays(self):
        self.write("download/own.lua", "print('own')")
        self.link("download/a.lua", "own.lua")
        player = self.start(self.scene(name=SCENE, scripts=["a.lua"]), "--watch", "--no-render",
                            probe=False)
        player.wait_line("own")
        self.link("download/a.lua", "../private/secret.lua")
        player.wait_error("--allow")
        self.link("download/a.lua", "own.lua")
        player.wait_line("own")
        self.assertNotIn("SECRET", player.out)

    def test_a_shipped_scene_brings_no_folder_of_the_users(self):
        self.write("download/a.lua",
                   "scene.box = {type = 'model', texture = '../private/secret.png'}")
        self.assert_refused("pool", "--check", "--script", "download/a.lua")

    def test_the_players_data_is_not_its_whole_checkout(self):
        self.play(self.textured("docs/images/lake.jpg"), "--check", status=1)
        self.assert_refused(self.textured(ROOT / "docs/images/lake.jpg"), "--check",
                            folder=ROOT / "docs/images")


class Admitted(ReachTest):
    def test_the_folders_beside_scenes(self):
        for folder in ("scenes", "scripts", "shaders", "assets", "notes"):
            self.write(f"project/{folder}/deep/a.png", image(RED))
        scene = "project/scenes/act/one.json"
        for folder in ("scenes", "scripts", "shaders", "assets"):
            self.play(self.textured(f"../../{folder}/deep/a.png", scene), "--check")
        self.assert_refused(self.textured("../../notes/deep/a.png", scene), "--check",
                            folder=self.folder / "project/notes/deep")

    @makes_links
    def test_but_not_one_of_those_that_is_a_link(self):
        scene = "project/scenes/act/one.json"
        (self.folder / "project").mkdir()
        self.link("project/assets", "../private")
        self.assert_refused(self.textured("../../assets/secret.png", scene), "--check")

    @makes_links
    def test_links_that_stay_inside_or_that_the_user_goes_through(self):
        self.write("download/art/a.png", image(RED))
        self.link("download/b.png", "../download/art/../art/a.png")
        self.link("private/way", "../download")
        for name in ("b.png", self.private / "way/b.png"):
            self.textured(name)
            for scene in (SCENE, "private/way", "private/../download/scene.json"):
                self.play(scene, "--check")

    def test_a_file_on_the_command_line_brings_its_folder(self):
        scene = self.scene({"box": {"type": "model", "normal_map": "../private/secret.png"},
                            "sign": {"type": "text"}}, SCENE)
        self.play(scene, "--check", "--set", "box.texture=private/secret.png")
        self.play(scene, "--check", "--script", "private/secret.lua")
        self.assert_refused(scene, "--check", "--set", "sign.text=private/secret.png")
        self.assert_refused(scene, "--no-render", "--stats", "private/stats.json")
        self.assertIn("nowhere", self.play(scene, "--allow", "nowhere", status=2).stderr)

    def test_a_mesh_from_another_machine_finds_its_files_beside_it(self):
        self.write("download/quad.obj", QUAD.replace("quad.mtl", "../../art/old.mtl"))
        self.write("download/quad.mtl", "newmtl paint\nmap_Kd /home/author/wood.png")
        self.write("download/textures/wood.png", image(RED))
        self.play(self.scene({"a": {"type": "model", "file": "quad.obj"}}, SCENE), "--check")

    @posix_only("/dev/stdin")
    def test_a_scene_from_a_pipe_has_the_players_data_and_no_folder(self):
        def run(keys):
            return subprocess.run([self.player, "/dev/stdin", "--check"], capture_output=True,
                                  input=json.dumps({"version": 1, **keys}), text=True,
                                  timeout=PATIENCE, check=False)

        self.assertEqual(run({"extends": "pool"}).returncode, 0)
        self.assertIn("--allow", run({"scripts": ["shm/a.lua"]}).stderr)


class Overlay(WindowTest):
    @makes_links
    def test_it_shows_no_line_of_a_file_that_has_gone_out_of_reach(self):
        def shown(secret):
            """How much is written on the overlay, once a.lua leads to a file with this text."""
            self.write("private/a.lua", secret)
            script = self.write("download/a.lua", "function on.key() error('x') end print('ready')")
            player = self.open_window(self.scene(name=SCENE, scripts=["a.lua"]), size="420x330",
                                      probe=False)
            player.wait_line("ready")
            script.with_name("new").symlink_to("../private/a.lua")
            script.with_name("new").replace(script)
            player.wait_error("--allow")
            self.xdotool("key", "w")
            player.wait_error("a.lua:1")
            self.xdotool("key", "F12")  # Its still comes before that frame's overlay.
            player.wait_error("Saved")
            self.xdotool("key", "F12")
            player.wait_error("Saved")
            ink = int(np.count_nonzero(self.screen()[200:330, :420].min(2) > 200))
            player.close()
            return ink

        self.assertEqual(shown("SECRET " * 9), shown(""))


class Panel(PanelTest):
    def setUp(self):
        super().setUp()
        for name in ("typed/a.png", "typed/b.png"):
            self.write(name, image(RED))
        self.write("download/a.lua", """
            function on.update()
              if scene.box.normal_map then print('has', scene.box.normal_map)
              elseif scene.box.texture then scene.box.normal_map = '../typed/b.png' end
            end""")
        self.running = self.open_window(self.scene(BOX, SCENE, scripts=["a.lua"]), size="420x330",
                                        probe=False)
        wait_for(lambda: not self.is_dark(300, 300), "the first frame")
        self.unfold()

    def test_a_file_typed_in_a_field_brings_its_folder(self):
        self.xdotool("type", "box.texture")
        wait_for(lambda: not self.is_dark(340, SLIDER_ROW)
                 and self.screen()[265:290, 16:390].max() < 45, "only the texture's rows")
        self.xdotool("mousemove", 250, SLIDER_ROW, "click", 1)
        self.xdotool("type", "../typed/a.png\r")
        self.running.wait_line("has\t../typed/b.png")

    def test_so_does_one_typed_in_the_console(self):
        self.xdotool("mousemove", *CONSOLE_TAB, "click", 1)
        wait_for(lambda: self.is_dark(300, 206) and not self.is_dark(390, 304), "the console")
        self.xdotool("mousemove", 390, 304, "click", 1)
        self.xdotool("type", "scene.box.texture='typed/a.png'\r")
        self.running.wait_line("has\t../typed/b.png")
