"""--publish, with a page of the test's own in place of what `make web` builds."""

import json
import os
import re
from html.parser import HTMLParser

from harness import TINY, difference, makes_links, posix_only, read_picture
from packing import BOX, PackTest

PAGE = ('<title>{{title}}</title><meta content="{{description}}"><img src=\'{{still}}\'>'
        "<style>{{other}}</style>")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.parts = []
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs):
        self.parts.append((tag, *(value for _, value in attrs)))

    def handle_data(self, data):
        self.parts.append(data)


class Publishing(PackTest):
    def setUp(self):
        super().setUp()
        self.data = self.copy_player()
        self.site = self.folder / "site"
        self.write("copy/web/site/index.html", PAGE)
        self.write("copy/web/site/site.js", "// {{title}}")

    def publish(self, scene, *arguments, status=0):
        return self.play(scene, "--publish", "site", *TINY, *arguments, status=status).stderr

    def files(self):
        return {str(path.relative_to(self.site)): path.read_bytes()
                for path in self.site.rglob("*") if path.is_file()}

    def test_what_a_site_has(self):
        self.images("reef/wood.png")
        self.write("copy/fonts/Added.ttf", "letters")
        self.write("reef/main.lua", """
            function on.update() scene.box.scale = 1 + player.time() end
            function on.key() scene.box.file = "assets/coral/coral.obj" end""")
        scene = self.scene({**BOX, "box": {**BOX["box"], "texture": "wood.png"},
                            "boat": {"type": "model", "file": "assets/boat/boat.obj"}},
                           "reef/scene.json", scripts=["main.lua"], description="A reef.")
        self.publish(scene, "--start", 1)
        files = self.files()
        about = json.loads(files["site.json"])
        data = about.pop("data")
        self.assertEqual(about, {"title": "reef", "description": "A reef.", "still": "still.jpg",
                                 "pack": "scene.zip", "quality": "low"})
        self.assertEqual({name for name in data if not name.startswith("fonts/")}, {
            "assets/boat/boat.obj", "assets/boat/boat.mtl", "assets/boat/color.jpg",
            "assets/coral/coral.obj", "assets/coral/coral.mtl", "assets/coral/coral.png"})
        self.assertIn("fonts/Added.ttf", data)
        for name, size in data.items():
            self.assertEqual(files.pop(f"data/{name}"), (self.data / name).read_bytes())
            self.assertEqual(size, (self.data / name).stat().st_size)
        self.assertEqual(set(files), {"index.html", "site.js", "site.json", "scene.zip",
                                      "still.jpg", ".eelgrass-site"})
        self.assertEqual(files["site.js"], b"// {{title}}")
        self.assertEqual(set(self.unzip("site/scene.zip")), {"scene.json", "main.lua", "wood.png"})
        still = read_picture(self.site / "still.jpg")
        self.assertLess(difference(still, self.render("site/scene.zip", "--start", 1)), 3)
        self.assertGreater(difference(still, self.render("site/scene.zip")), 5)

    @posix_only("Windows allows no < in a file's name")
    def test_the_authors_text_stays_text(self):
        title, description = "<b>&amp;{{still}}é", "\"'></title><script>{{title}}\\\n"
        self.publish(self.scene(name=f"{title}.json", description=description))
        self.assertEqual(Page(self.site / "index.html").parts, [
            ("title",), title, ("meta", description), ("img", "still.jpg"), ("style",),
            "{{other}}"])
        about = json.loads(self.files()["site.json"])
        self.assertEqual((about["title"], about["description"]), (title, description))

    def test_only_its_own_files_are_replaced_or_removed(self):
        self.write("site/CNAME", "mine")
        self.publish(self.scene({"boat": {"type": "model", "file": "assets/boat/boat.obj"}}))
        first = self.files()
        self.publish(self.scene(BOX))
        second = self.files()
        self.assertNotEqual(first["scene.zip"], second["scene.zip"])
        self.assertEqual(second["CNAME"], b"mine")
        self.assertFalse((self.site / "data/assets").exists())
        self.assertIn("may not replace it", self.publish("site/scene.zip", status=1))
        self.write("site/index.html", "edited")
        self.assertIn("index.html: error: this file has been changed",
                      self.publish(self.scene(), status=1))
        self.assertEqual(self.files(), {**second, "index.html": b"edited"})

    @makes_links
    def test_a_file_or_a_link_in_the_way_stops_everything(self):
        self.write("site/still.jpg", "a photograph")
        os.symlink("../elsewhere", self.site / "site.js")
        errors = self.publish(self.scene(), status=1)
        for name in ("still.jpg", "site.js"):
            self.assertIn(f"site/{name}: error: this is in the way", errors)
        self.assertEqual(self.files(), {"still.jpg": b"a photograph"})
        self.assertFalse((self.folder / "elsewhere").exists())

    def test_a_record_cannot_remove_what_is_outside(self):
        self.publish(self.scene())
        self.write("kept.js", self.files()["site.js"])
        record = self.site / ".eelgrass-site"
        line = next(line for line in record.read_text().splitlines() if line.endswith(" site.js"))
        record.write_text(record.read_text() + line.replace("site.js", "../kept.js") + "\n")
        self.publish(self.scene())
        self.assertTrue((self.folder / "kept.js").exists())

    def test_without_make_web(self):
        (self.data / "web/site/index.html").unlink()
        self.assertIn("run `make web`", self.publish(self.scene(), status=1))
        self.assertFalse(self.site.exists())

    def test_shaders_are_checked_as_a_browser_would(self):
        self.write("part.glsl", "\nfloat half_of(int n) { return n * 0.5; }\n")
        self.write("now.glsl", '#include "part.glsl"\n'
                   "void surface(inout Surface s, Point p) { s.color.r = half_of(1); }")
        self.write("later.glsl", """\
            uniform float fine = 1;
            struct A { float x; }; struct B { A a; }; struct C { B b; }; struct D { C c; };
            struct E { D d; };
            float webgl_x, two__lines;
            vec3 post(vec3 color, Pixel p) {
              A a = A(0.0), other = A(1.0);
              A chosen = p.time > 1.0 ? a : other;
              float list[2] = float[](0.0, 1.0), part = p.time > 1.0 ? a.x : list[0];
              float item = p.time > 1.0 ? list[1] : fine;
              float whole[2] = p.time > 1.0 ? list : list;
              return color * chosen.x * part * item * whole[0];
            }""")
        self.write("main.lua", "function on.key() scene.camera.shader = 'later.glsl' end")
        scene = self.scene({"box": {"type": "model", "shader": "now.glsl"}}, scripts=["main.lua"])
        self.play(scene, "--check", "--headless", "--set", "camera.shader=later.glsl")
        errors = self.publish(scene, status=1)
        places = [line.partition(": error:")[0] for line in errors.splitlines() if "error:" in line]
        self.assertEqual(set(places), {"part.glsl:2", *(f"later.glsl:{n}" for n in (3, 4, 7, 10))})
        self.assertIn("GLSL ES 3.00", errors)
        self.assertFalse(self.site.exists())

    def test_a_vertex_function_is_checked_too(self):
        start = "void vertex(inout Vertex v, Place p) {\n"
        self.write("whole.glsl", start + "v.position.y *= 2; }")
        self.write("name.glsl", start + "float a__b = 1.0; v.offset.x = a__b; }\n"
                   "void surface(inout Surface s, Point p) { s.color = p.data.rgb; }")
        self.write("main.lua", "function on.key() scene.fish.shader = 'name.glsl' end")
        scene = self.scene({"fish": {"type": "flock", "count": 1, "shader": "whole.glsl"}},
                           scripts=["main.lua"])
        errors = self.publish(scene, status=1)
        places = [line.partition(": error:")[0] for line in errors.splitlines() if "error:" in line]
        self.assertEqual(set(places), {"whole.glsl:2", "name.glsl:2"})
        self.assertNotIn("warning", self.publish("jellyfish", "--seconds", 0))

    def test_what_a_driver_forgives_and_a_browser_does_not(self):
        self.write("a.glsl", """\
            struct A { float x; };
            void nothing() {};
            const float LIST[1] = float[](1.0);;
            #define textureCube texture
            vec3 post(vec3 color, Pixel p) {
              for (;;) { nothing(); break; };
              nothing(), nothing();
              p.time > 1.0 ? nothing() : nothing();
            #if __VERSION__ < 300
              color = texture2D(u_picture, p.uv).rgb;
            #endif
              return textureCube(u_picture, p.uv).rgb + texture2D(u_picture, p.uv).rgb;
            }""")
        errors = self.publish(self.scene({"camera": {"shader": "a.glsl"}}), status=1)
        self.assertEqual(re.findall(r"a.glsl:(\d+): error", errors), ["2", "3", "7", "8", "12"])
        self.assertEqual(re.findall(r"a.glsl:(\d+): warning", errors), ["10"])

    def test_the_shipped_shaders_and_initializers_pass(self):
        self.assertNotIn("warning", self.publish("shader", "--seconds", 0))
        self.write("a.glsl", "uniform float a = 1; vec3 post(vec3 c, Pixel p) { return c * a; }")
        self.assertNotIn("warning", self.publish(self.scene({"camera": {"shader": "a.glsl"}})))
