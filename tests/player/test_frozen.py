"""The frozen scene of version 1, which every later release must play as it stands."""

from frozen_scene import SCENE, lacking
from harness import TINY, PlayerTest, read_picture
from tables import Tables


class Frozen(PlayerTest):
    def test_it_plays_and_draws_with_no_complaint(self):
        done = self.play(SCENE, *TINY, "--output", "picture.png", "--start", 9)
        self.assertEqual((done.stdout, done.stderr), ("played\n", ""))
        self.assertGreater(read_picture(self.folder / "picture.png").std(), 5)

    def test_it_uses_every_type_parameter_choice_and_method(self):
        self.assertEqual(lacking(Tables(self.player)), [], "`make freeze` adds these")
