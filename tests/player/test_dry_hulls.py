"""An open boat is dry inside, and the water round it is as it was."""

import numpy as np

from harness import PlayerTest

# Whatever is under this water, however little, is green.
SEA = {"type": "water", "waves": [], "color": "#00ff00", "deep_color": "#00ff00", "turbidity": 100,
       "foam": 0, "caustics": "off", "reflection": "cube"}
SKY = {"type": "sky", "sun_elevation": 80, "clouds": 0}
ABOVE = {"position": [0, 9, 0.01], "target": [0, 0, 0], "fov": 25, "bloom": 0}


def bowl(rings: list[tuple[float, float]], shifts: tuple[float, ...] = (0,)) -> str:
    """An OBJ of one skin, with a copy at each shift in z. A ring is a height and a size, and is
    pointed toward +x and square toward -x."""
    plan = [(-1.5, -0.5), (-0.5, -0.7), (0.5, -0.6), (1.2, -0.35), (1.8, 0)]
    plan += [(x, -z) for x, z in plan[-2::-1]]
    count, lines = len(plan), []
    for shift in shifts:
        for row, (y, size) in enumerate(rings):
            lines += [f"v {x * size} {y} {z * size + shift}" for x, z in plan]
            lines += [f"f {-i - 1} {-((i + 1) % count) - 1} "
                      f"{-((i + 1) % count) - 1 - count} {-i - 1 - count}"
                      for i in range(count if row else 0)]
    return "\n".join(lines) + "\n"


BOAT = [(-0.4, 0), (-0.39, 0.5), (-0.25, 0.8), (0.05, 0.95), (0.4, 1)]


class DryHulls(PlayerTest):
    def red(self, mesh: str, camera: dict = ABOVE, is_afloat: bool = True,
            **boat: object) -> np.ndarray:
        """Which pixels show the boat with no water in the way."""
        self.write("boat.obj", mesh)
        objects = {"sky": SKY, "camera": camera, "boat": {
            "type": "model", "file": "boat.obj", "color": "#ff0000", "roughness": 1, **boat}}
        if is_afloat:
            objects.update(sea=SEA, boat={**objects["boat"], "water": "sea"})
        picture = self.render(self.scene(objects))
        return picture[..., 0] > 1.5 * picture[..., 1]

    def assert_dry(self, mesh: str, camera: dict = ABOVE, **boat: object) -> None:
        ashore, afloat = (self.red(mesh, camera, each, **boat) for each in (False, True))
        self.assertGreater(ashore.sum(), 300)
        self.assertLess((ashore != afloat).sum(), 0.03 * ashore.sum())

    def test_however_it_is_turned_and_scaled(self):
        self.assert_dry(bowl(BOAT))
        self.assert_dry(bowl(BOAT), heading=35, roll=8, scale=[0.7, 2, 1.3], faces="+z")

    def test_twin_hulls_have_water_between_them(self):
        self.assert_dry(bowl(BOAT, (-1, 1)))

    def test_an_eye_under_the_waterline_is_in_the_air(self):
        self.assert_dry(bowl(BOAT), {"position": [-0.6, -0.15, 0], "target": [1, -0.3, 0]})

    def test_the_outside_is_wet(self):
        below = {"position": [0, -1.5, 0.01], "target": [0, 0, 0], "bloom": 0}
        self.assertGreater(self.red(bowl(BOAT), below, False).sum(), 300)
        self.assertEqual(self.red(bowl(BOAT), below).sum(), 0)

    def test_a_wreck_and_a_ring_have_water_in_them(self):
        self.assertEqual(self.red(bowl(BOAT), draft=0.45).sum(), 0)
        self.write("bed.obj", "v -9 -.2 -9\nv -9 -.2 9\nv 9 -.2 9\nv 9 -.2 -9\nf 1 2 3 4\n")
        self.write("ring.obj", bowl(BOAT[2:]))
        middle = self.render(self.scene({
            "sky": SKY, "camera": ABOVE, "sea": SEA,
            "bed": {"type": "model", "file": "bed.obj", "color": "#ff0000"},
            "ring": {"type": "model", "file": "ring.obj", "water": "sea"}}))[27, 48]
        self.assertGreater(middle[1], middle[0])

    def test_the_sloop_s_cockpit(self):
        camera = {**ABOVE, "position": [-1.7, 1.9, 0.15], "target": [-1.7, 0, 0.16], "fov": 12}
        sloop = {"type": "model", "file": "assets/sloop/sloop.glb", "water": "sea", "draft": 0.5}
        picture = self.render(
            self.scene({"sky": SKY, "camera": camera, "sea": SEA, "boat": sloop}))
        self.assertGreater((picture[..., 0] > picture[..., 1]).mean(), 0.95)
