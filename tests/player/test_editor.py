"""The editor's list and inspector, worked with a real pointer and real keys."""

import json

import x11
from harness import WindowTest, wait_for

SCENE = """\
{
  "version": 1,
  "scripts": ["test.lua"],
  "objects": {
    // A breeze.
    "air": {"type": "wind", "speed": 3.00},
    "lawn": {"type": "grass", "density": 0, "sway": "air"} // Bare.
  }
}
"""
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
UNDO, REDO, SAVE, ADD, SEARCH = (184, 44), (230, 44), (282, 44), (372, 182), (150, 182)
# With four objects, the list has two rows.
AIR, LAWN = (100, 208), (100, 227)
NAME, UNDER_NAME = (100, 252), (60, 275)


class EditorTest(WindowTest):
    def open(self, code: str = "", *arguments: str) -> None:
        self.path = self.write("scene.json", SCENE)
        self.script(code)
        self.running = self.open_window("scene.json", *arguments, size="420x400")
        wait_for(lambda: self.screen()[380:383, 10:13].max() > 45, "the first frame")
        self.xdotool("key", "ctrl+f")
        wait_for(lambda: self.screen()[380:383, 10:13].max() < 45, "the panel to unfold")
        self.running.ticks(45)  # The search takes the focus a few frames later.

    def click(self, at: tuple[int, int]) -> None:
        self.xdotool("mousemove", *at, "click", 1)

    def ink(self, tone: str, top: int, bottom: int) -> int:
        """How many pixels of text are red, or yellow, between two rows."""
        red, green, blue = self.screen()[top:bottom, 12:404].transpose(2, 0, 1)
        is_warm = (red > 150) & (blue < 0.55 * red)
        return int((is_warm & ((green < 0.6 * red) == (tone == "red"))).sum())

    def saved(self) -> str:
        self.click(SAVE)
        self.running.wait_error("Saved")
        return str(self.path.read_text())

    def has(self, name: str) -> None:
        self.running.until(f"scene.{name} ~= nil")

    def lacks(self, name: str) -> None:
        self.running.until(f"scene.{name} == nil")


class Objects(EditorTest):
    def test_add_undo_redo_save_and_undo_again(self) -> None:
        self.open()
        self.click(ADD)
        self.xdotool("type", "light\r")
        self.has("light")
        self.xdotool("key", "ctrl+z")
        self.lacks("light")
        self.xdotool("key", "ctrl+shift+z")
        self.has("light")
        self.assertRegex(self.saved(), r'"air"}, // Bare\.\n    "light": {"type": "light", '
                                       r'"position": \[(-?\d+(\.\d)?(, )?){3}\]}\n  }')
        self.click(UNDO)
        self.lacks("light")
        self.assertEqual(self.saved(), SCENE)
        self.click(REDO)
        self.has("light")

    def test_a_bad_name_is_explained_and_a_good_one_is_followed(self) -> None:
        self.open()
        self.click(AIR)
        self.click(NAME)
        self.xdotool("type", "lawn")
        wait_for(lambda: self.ink("red", 264, 284) > 50, "the refusal")
        self.xdotool("key", "Return")
        self.running.ticks(30)
        self.assertEqual(self.running.ask("scene.lawn.sway"), "air")
        self.click(NAME)
        self.xdotool("type", "gale\r")
        self.has("gale")
        wait_for(lambda: self.ink("red", 264, 284) == 0, "the refusal to go")
        self.assertEqual(self.saved(), SCENE.replace('"air"', '"gale"'))

    def test_a_delete_asks_first_if_anything_names_the_object(self) -> None:
        self.open()
        self.click(AIR)
        wait_for(lambda: self.screen()[246:258, 350:395].max() > 150, "the inspector")
        self.xdotool("key", "Delete")
        wait_for(lambda: self.ink("yellow", 286, 306) > 50, "the question")
        self.has("air")
        self.click(UNDER_NAME)
        self.lacks("air")
        self.assertEqual(self.saved(), SCENE.replace(', "sway": "air"', "").replace(
            '    "air": {"type": "wind", "speed": 3.00},\n', ""))
        self.click(UNDO)
        self.has("air")
        self.assertEqual(self.saved(), SCENE)

    def test_a_copy_is_recorded_restarted_and_replayed(self) -> None:
        self.open("function on.update() if scene.lawn2 and not state.seen then\n"
                  "state.seen = true show('seen', player.time()) end end", "--record", "run.json")
        self.click(LAWN)
        wait_for(lambda: self.screen()[246:258, 350:395].max() > 150, "the inspector")
        self.xdotool("key", "ctrl+d")
        seen = self.running.wait_line('"seen"')
        self.running.ticks(3)
        self.xdotool("key", "F5")
        self.running.wait_line('"seen"')
        self.xdotool("key", "ctrl+z")
        self.lacks("lawn2")
        self.running.close()
        for take, first in ("run-1.json", "amend"), ("run.json", "amended"):
            recording = json.loads((self.folder / take).read_text())
            self.assertEqual(recording["version"], 2)
            self.assertEqual([e[1] for e in recording["events"] if "amend" in e[1]][0], first)
        self.assertIn(seen, self.play("scene.json", "--no-render", "--replay", "run-1.json").stdout)

    def test_typed_text_counts_without_enter(self) -> None:
        self.open('scene.sign = {type = "text", text = "Old"}')
        self.xdotool("type", "sign.text")
        self.running.ticks(20)
        self.click((250, 231))
        self.xdotool("key", "ctrl+a", "type", "New")
        self.click(SEARCH)
        self.running.until('scene.sign.text == "New"')


class Files(EditorTest):
    def test_a_dropped_model_is_added_and_another_is_chosen_from_the_list(self) -> None:
        self.write("a.obj", TRIANGLE)
        self.write("b.obj", TRIANGLE)
        self.open()
        x11.drop(self.display, self.window, self.folder / "b.obj")
        self.running.until("scene.b and scene.b.file == 'b.obj'")
        self.click(SEARCH)
        self.xdotool("type", "b.file mesh materials")
        wait_for(lambda: self.screen()[242:290, 16:390].max() < 45, "one row")
        self.click((370, 229))
        # The list opens upward, and its length depends on the player's own models.
        wait_for(lambda: self.screen()[198:212, 300:340].max() < 45, "the list")
        is_lit = self.screen()[:220, 330, 1] > 60
        chosen = int(is_lit.nonzero()[0][-1])
        self.click((200, chosen - 28))
        self.running.until("scene.b.file == 'a.obj'")
        self.assertIn('"b": {"type": "model", "file": "a.obj", "position": [', self.saved())
