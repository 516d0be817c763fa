"""Every shipped scene against its stored pictures, which `make pictures` renews; and a frame
rendered alone against the same frame of a run."""

import numpy as np

import stored_pictures as stored
from dialect import Embedded
from harness import PlayerTest, read_picture


class PictureTest(PlayerTest):
    def departure(self, name, quality):
        self.play(*stored.arguments(name, quality), "--output", "now.png")
        return stored.departure(read_picture(self.folder / "now.png"),
                                read_picture(stored.path_of(name, quality)))


class Stored(PictureTest):
    def check(self, name, quality):
        self.assertLess(self.departure(name, quality), 1)


class StoredEmbedded(Embedded, Stored):
    pass


class Tolerance(PictureTest):
    def check_missed(self, shader, old, new, names):
        path = self.copy_player() / "shaders" / shader
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))
        for name in names:
            for quality in stored.QUALITIES:
                arguments = stored.arguments(name, quality)
                self.play(name, *arguments[1:], "--output", "now.png")
                self.assertGreater(
                    stored.departure(read_picture(self.folder / "now.png"),
                                     read_picture(stored.path_of(name, quality))), 1.5, name)

    def test_a_missing_shadow_exceeds_it(self):
        self.check_missed("lib/shadow.glsl", "1.0, beyond_shadows(place))", "1.0, 1.0)", ["shader"])

    def test_a_missing_reflection_exceeds_it(self):
        self.check_missed("water/surface.frag",
                          "scene.rgb + sky_mirrored(facet, mirrored) * (1.0 - scene.a)",
                          "sky_mirrored(facet, mirrored)", ["lake"])


class Alone(PlayerTest):
    def check(self, name, quality):
        # The first frame leaves much in the renderer's caches that the second does not need.
        common = (stored.shipped_scenes()[name], "--size", "128x72", "--quality", quality,
                  "--fps", 0.5, *stored.lighter(name))
        self.play(*common, "--frames", 2, "--output", "run/%d.png")
        self.play(*common, "--start", 2, "--threads", 3, "--output", "alone/%d.png")
        np.testing.assert_array_equal(read_picture(self.folder / "alone/1.png"),
                                      read_picture(self.folder / "run/1.png"))


# test_pictures.py has each scene alone at `low`. Each level has shaders of its own to compile, so
# the other two get only the fullest scenes.
OTHER_LEVELS = {"shore": ("medium", "ultra"), "forest-pond": ("medium",), "underwater": ("ultra",)}

for tests, levels, more in ((Stored, stored.QUALITIES, {}), (Alone, ["high"], OTHER_LEVELS)):
    for scene in stored.shipped_scenes():
        for level in (*levels, *more.get(scene, ())):
            setattr(tests, f"test_{scene.replace('-', '_')}_at_{level}",
                    lambda self, name=scene, quality=level: self.check(name, quality))
del tests
