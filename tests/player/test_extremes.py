"""Every number that a type accepts can be played and drawn. Most telling under the sanitizers."""

import json

from harness import PlayerTest

# Each type's object names whatever it can, so that the extreme value reaches the others too.
OBJECTS = {
    "sky": {"type": "sky"},
    "camera": {"type": "camera", "orbit": "roller"},
    "water": {"type": "water", "level": 3},
    "terrain": {"type": "terrain"},
    "wind": {"type": "wind"},
    "flock": {"type": "flock", "count": 20, "ground": "terrain", "water": "water",
              "avoid": ["roller"], "follow": "roller"},
    "kelp": {"type": "kelp", "count": 2, "links": 3, "ground": "terrain", "water": "water"},
    "grass": {"type": "grass", "density": 1, "ground": "terrain", "sway": "wind",
              "tramplers": ["roller", "flock"]},
    "roller": {"type": "roller", "ground": "terrain"},
    "model": {"type": "model"},
}
# The greatest of these only costs time.
AMOUNTS = {"count", "density", "flowers", "seed_heads"}
SWEEP = """
    local function finite(...)
      for _, x in ipairs({...}) do
        if not (math.abs(x) < math.huge) then return false end
      end
      return true
    end
    on.update = coroutine.wrap(function()
      for _, case in ipairs(require "cases") do
        local name, key, value = table.unpack(case)
        local old = scene[name][key]
        scene[name][key] = value
        coroutine.yield()
        coroutine.yield()
        show(name, key, value, finite(scene.camera:ray(0, 0)) and finite(scene.kelp:joint(1, 2))
          and finite(scene.flock:member(1)) and finite(table.unpack(scene.roller.position))
          and finite(scene.water:height(1, 1), scene.grass:flattened(0, 0)))
        scene[name][key] = old
      end
      player.quit()
    end)"""


def find_types(node):
    """Yields each type's name and parameters, wherever the schema keeps them."""
    if isinstance(node, dict):
        name = node.get("properties", {}).get("type", {}).get("const")
        if name and len(node["properties"]) > 1:
            yield name, node["properties"]
        node = list(node.values())
    for child in node if isinstance(node, list) else []:
        yield from find_types(child)


class Extremes(PlayerTest):
    def sweep(self, *arguments):
        cases = [(name, key, row[end])
                 for name, rows in find_types(json.loads(self.play("--schema").stdout))
                 for key, row in rows.items() for end in ("minimum", "maximum")
                 if name in OBJECTS and end in row and key not in AMOUNTS | {"min_speed"}
                 and (key, end) != ("max_speed", "minimum")]
        self.assertGreater(len(cases), 100)
        self.write("cases.lua", "return {%s}" % ",".join("{%r, %r, %r}" % case for case in cases))
        rows = self.lua(SWEEP, OBJECTS, "--frames", 9999, "--fps", 30, *arguments)
        self.assertEqual(len(rows), len(cases))
        self.assertEqual([row for row in rows if not row[-1]], [])

    def test_the_ends_of_every_range_simulate(self):
        self.sweep()

    def test_the_ends_of_every_range_draw(self):
        self.sweep("--headless", "--size", "16x9")
