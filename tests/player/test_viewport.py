"""Selecting and dragging in the picture, with a real pointer."""

import json
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from harness import WindowTest, shown, wait_for

WIDTH, HEIGHT, EYE = 820, 380, np.array([0.0, 14, 12])
SCENE = """\
// A yard.
{"version": 1, "scripts": ["test.lua"], "objects": {
  "sky": {"type": "sky", "clouds": 0},
  "camera": {"type": "camera", "position": [0, 14, 12], "target": [0, 0, 0]},
  %s
}}
"""
YARD = """"land": {"type": "terrain", "amplitude": 0, "color": "#406080", "ripples": 0},
  "box": {"type": "model", "position": [4, 0.5, 3] /* by the gate */, "scale": 1.5},
  "lamp": {"type": "light", "position": [12, 1, 1], "range": 0.1}"""
POND = """"pond": {"type": "water", "wind_speed": 0, "swell": 0, "caustics": "off"},
  "fish": {"type": "flock", "count": 1, "length": 3, "center": [8, -1, 2], "radius": 0.01,
           "min_speed": 0, "max_speed": 0.001}"""
LISTENER = 'function on.pointer(x, y, button, down) if down then show("click", x) end end\n'
TO_SCENE, TO_EDITOR, FREE_VIEW = (662, 25), (715, 25), (590, 71)
DRAW_A_PATH, ADD_ITEMS = (600, 94), (700, 94)


def pixel(point: ArrayLike) -> tuple[int, int]:
    ahead = -EYE / np.linalg.norm(EYE)
    right = np.array([1.0, 0, 0])
    way = np.asarray(point) - EYE
    zoom = HEIGHT / 2 / np.tan(np.radians(25)) / (way @ ahead)
    return (int(WIDTH / 2 + zoom * (way @ right)),
            int(HEIGHT / 2 - zoom * (way @ np.cross(right, ahead))))


class Viewport(WindowTest):
    def open(self, objects: str, code: str = "") -> Any:
        self.path = self.write("scene.json", SCENE % objects)
        self.script(code)
        self.running = self.open_window("scene.json", size=f"{WIDTH}x{HEIGHT}")
        self.wait_lit(TO_SCENE if code else TO_EDITOR)
        return self.running

    def orange(self, at: tuple[int, int], reach: int) -> int:
        part = self.screen()[at[1] - reach:at[1] + reach, at[0] - reach:at[0] + reach]
        return int(((part[..., 0] > 245) & (part[..., 1] < 200) & (part[..., 2] < 90)).sum())

    def wait_lit(self, button: tuple[int, int]) -> None:
        wait_for(lambda: self.orange(button, 9) > 100, f"the button at {button} to light up")

    def click(self, at: tuple[int, int]) -> None:
        self.xdotool("mousemove", *at, "click", 1)

    def hold(self, start: ArrayLike, end: ArrayLike) -> None:
        self.xdotool("mousemove", *pixel(start), "mousedown", 1, "mousemove", *pixel(end))

    def wait_near(self, expression: str, point: ArrayLike) -> NDArray[np.float64]:
        def ask() -> NDArray[np.float64]:
            return np.array(self.running.ask(expression), dtype=float)

        wait_for(lambda: ask().shape == np.shape(point) and np.allclose(ask(), point, atol=0.2),
                 lambda: f"{expression} to be {point}, not {ask()}")
        return ask()

    def save(self) -> str:
        self.xdotool("key", "ctrl+s")
        self.running.wait_error("Saved")
        return str(self.path.read_text())

    def test_a_click_outlines_and_a_drag_is_one_step_that_saves_as_if_typed(self) -> None:
        player = self.open(YARD)
        side = pixel([3.6, 1.25, 2.25])
        self.assertEqual(self.orange(side, 6), 0)
        self.click(pixel([3.6, 1.25, 3]))
        wait_for(lambda: self.orange(side, 6) > 6, "the outline")

        self.hold([4, 0.5, 3], [7, 0.5, 1])
        self.wait_near("scene.box.position", [7, 0.5, 1])
        self.xdotool("key", "Escape", "mouseup", 1)
        player.until("scene.box.position[1] == 4")

        self.hold([4, 0.5, 3], [6, 0.5, 5])
        self.wait_near("scene.box.position", [6, 0.5, 5])
        self.xdotool("mousemove", *pixel([8, 0.5, 2]), "mouseup", 1)
        self.wait_near("scene.box.position", [8, 0.5, 2])
        self.xdotool("key", "ctrl+z")
        player.until("scene.box.position[1] == 4 and scene.box.position[3] == 3")

        # The lamp is dragged by its icon, with no click first, and Ctrl snaps it.
        self.xdotool("keydown", "ctrl")
        self.hold([12, 1, 1], [8.8, 1, 4.2])
        self.xdotool("mouseup", 1, "keyup", "ctrl")
        self.assertEqual(self.save(), SCENE % YARD.replace("[12, 1, 1]", "[9, 1, 4]"))

    def test_a_script_has_clicks_until_the_switch_and_a_fish_is_picked_under_water(self) -> None:
        player = self.open(POND, LISTENER)
        fish = pixel([8, -1, 2])
        self.click(fish)
        player.wait_line('"click"')
        self.click(TO_EDITOR)
        self.wait_lit(TO_EDITOR)
        self.click(fish)
        self.xdotool("key", "Delete")
        player.until("scene.fish == nil")
        self.click(fish)
        self.xdotool("key", "Delete")
        player.until("scene.pond == nil")
        self.xdotool("key", "ctrl+e")
        self.click((780, 300))
        player.wait_line('"click"')
        heard = [row[1] * WIDTH for row in shown("\n".join(player.out)) if row[0] == "click"]
        np.testing.assert_allclose(heard, [fish[0], 780], atol=1)

    def has_preview(self) -> bool:
        """Its frame is a white line, 40 points over the picture's foot."""
        return bool((self.screen()[HEIGHT - 40, 410:WIDTH].min(axis=1) > 250).sum() > WIDTH // 5)

    def test_a_path_is_drawn_and_its_points_are_added_dragged_and_deleted(self) -> None:
        player = self.open(YARD)
        self.click(DRAW_A_PATH)
        self.wait_lit(DRAW_A_PATH)
        for foot in ([2, 0, 1], [9, 0, 1]):
            self.click(pixel(foot))
        player.until("scene.path ~= nil")
        self.assertFalse(self.has_preview())
        self.xdotool("key", "Return")
        first, last = self.wait_near("scene.path.points", [[2, 2, 1], [9, 2, 1]])

        self.hold([5, 2, 1], [3, 2, 6])
        self.wait_near("scene.path.points", [first, [3, 2, 6], last])
        wait_for(self.has_preview, "the view from the point")
        # Neither may take the point from under the hand.
        self.xdotool("key", "Delete", "key", "ctrl+z", "mousemove", *pixel([3, 2, 5]))
        self.wait_near("scene.path.points", [first, [3, 2, 5], last])
        self.xdotool("mousemove", *pixel([3, 2, 6]), "mouseup", 1)
        self.click(pixel(first))
        self.xdotool("key", "Delete")
        self.wait_near("scene.path.points", [[3, 2, 6], last])
        self.xdotool("key", "ctrl+z")
        points = self.wait_near("scene.path.points", [first, [3, 2, 6], last])
        np.testing.assert_array_equal(points, points.round(2))
        saved = self.save().removeprefix("// A yard.").replace("/* by the gate */", "")
        self.assertEqual(json.loads(saved)["objects"]["path"],
                         {"type": "path", "points": points.tolist()})

    def test_a_landform_goes_where_it_is_clicked_in_a_view_that_the_mouse_has_moved(self) -> None:
        player = self.open(YARD)
        pivot = pixel([9, 0, 4])
        self.click(pixel([12, 0, 5]))
        self.xdotool("mousemove", *pivot, "mousedown", 3, "mousemove_relative", 60, 20,
                     "mouseup", 3, "mousemove", *pivot, "click", "--repeat", 3, "--delay", 0, 4,
                     "mousedown", 2, "mousemove_relative", "--", -90, -40, "mouseup", 2)
        self.wait_lit(FREE_VIEW)
        self.click(ADD_ITEMS)
        self.wait_lit(ADD_ITEMS)
        self.click((pivot[0] - 90, pivot[1] - 40))
        player.until("#scene.land.landforms == 1")
        self.wait_near("{scene.land.landforms[1].x, scene.land.landforms[1].z}", [9, 4])
        self.assertEqual(player.ask("{scene.camera:pose()}")[:3], EYE.tolist())
