"""Every parameter of every type, at its least and its greatest, gives finite state and a frame
that OpenGL takes.

The cases and the questions come from the tables. Most telling under the sanitizers.
"""

import json
import os
import re
from unittest import mock

from harness import PlayerTest
from tables import Tables
from test_model import RED, image

# Each object is named after its type, and names whatever it can, so that an extreme value reaches
# the others too. A type that is not listed stands there with its defaults.
STAGE = {
    "camera": {"orbit": "roller"},
    "water": {"level": 3, "bounds": "ellipse", "size": [60, 60]},
    "ripples": {"water": "water"},
    "path": {"points": [[0, 1, 0], [4, 2, 0], [0, 1, 4]], "show_marks": 1},
    "flock": {"count": 20, "ground": "terrain", "water": "water", "avoid": ["roller", "scatter"],
              "follow": "roller", "path": "path"},
    "kelp": {"count": 2, "links": 3, "ground": "terrain", "water": "water"},
    "grass": {"density": 1, "ground": "terrain", "sway": "wind", "tramplers": ["roller", "model"]},
    "roller": {"ground": "terrain", "speed": 1},
    "model": {"water": "water"},
    "scatter": {"ground": "terrain", "density": 0.01},
    "trees": {"species": "palm", "ground": "terrain", "sway": "wind",  # The quickest to grow.
              "patches": [{"x": 0, "z": 0, "radius": 15}]},
    "instances": {"placed": [{"position": [1, 1, 1]}]},
    "text": {"text": "Ag"},
}
# What else a case needs, so as not to break a rule that spans parameters.
COMPANIONS = {("flock", "min_speed"): lambda value: {"max_speed": max(value, 1)},
              ("water", "reflection"): lambda value: {
                  "environment": "*.png" if value == "cube" else "px.png"},
              ("particles", "rate"): lambda value: {"life": [1, 1]},
              ("flock", "max_speed"): lambda value: {"min_speed": 0}}
# A record's fields while one of them is at an end. Any other that has no default is 1.
RECORDS = {"waves": {"wavelength": 10, "amplitude": 0.1, "steepness": 0}}
# The greatest of these only costs time, minutes of it, so a great many stand in.
SIMULATED_AMOUNTS = {("flock", "count"): 20000}
DRAWN_AMOUNTS = {("flock", "count"): 2000, ("kelp", "count"): 200, ("particles", "rate"): 2000}
# Surf takes long to make, so only the cases that can shape it have any.
SHAPES_SURF = re.compile(r"terrain (?!\w*color|ripples)|water (level|wind|fetch|swell|surf|chop)")
CASES_PER_RUN = 25  # Some compile every shader anew, and a run must end within its patience.
SWEEP = """
    local stage, cases, questions = table.unpack(require "cases")
    local function finite(value)
      if type(value) == "number" then return math.abs(value) < math.huge end
      for _, item in pairs(type(value) == "table" and value or {}) do
        if not finite(item) then return false end
      end
      return true
    end
    local function first_fault()
      for name, object in pairs(scene) do
        for key, value in pairs(object) do
          if not finite(value) then return name .. "." .. key end
        end
        -- An index of 1 may be refused, where a count is 0.
        for _, method in ipairs(questions[object.type] or {}) do
          if not finite({pcall(object[method], object, 1, 1, 1, 1, 1)}) then
            return name .. ":" .. method
          end
        end
      end
    end
    on.update = coroutine.wrap(function()
      for i, case in ipairs(cases) do
        for name, description in pairs(stage) do scene[name] = description end
        if scene.ripples then scene.ripples:drop(0, 0, 0.5, 0.1) end
        if scene.terrain and scene.water and case.has_surf then scene.water.ground = "terrain" end
        for key, value in pairs(case.values) do scene[case.name][key] = value end
        coroutine.yield()
        coroutine.yield()
        show(i, first_fault() or false)
      end
      player.quit()
    end)"""


def lua_text(value):
    if isinstance(value, dict):
        return "{%s}" % ", ".join(f"[{key!r}] = {lua_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        return "{%s}" % ", ".join(map(lua_text, value))
    return json.dumps(value)


def ends(row, key):
    """Yields the values at the ends of what a row of the schema allows."""
    kinds = row.get("type", [])
    for option in row.get("anyOf", []):
        yield from ends(option, key)
    if row.get("$ref", "").endswith("color"):
        yield from ([0, 0, 0], [1000, 1000, 1000])
    yield from row.get("enum", [])
    yield from (False, True) if "boolean" in kinds else ()
    yield from (row[end] for end in ("minimum", "maximum") if end in row)
    items = row.get("items", {})
    if "minimum" in items:
        low, high, count = items["minimum"], items["maximum"], row["minItems"]
        yield from ([low] * count, [high] * count, [low] + [high] * (count - 1))
    elif "items" in items:
        yield list(ends(items, key))
    elif "properties" in items:
        usual = {**dict.fromkeys(items.get("required", []), 1), **RECORDS.get(key, {})}
        yield from ([], [usual] * row["maxItems"])
        yield from ([{**usual, field: value}] for field, about in items["properties"].items()
                    for value in ends(about, field))


def with_what_it_names(name, stage):
    """The part of the stage that an object needs, so that its pictures are quick to draw."""
    part, waiting = {}, [name, "terrain"]
    while waiting:
        name = waiting.pop()
        if name not in part:
            part[name] = stage[name]
            waiting += set(re.findall(r"\w+", str(list(stage[name].values())))) & set(stage)
    return part


class Extremes(PlayerTest):
    def setUp(self):
        super().setUp()
        tables = Tables(self.player)
        self.types = tables.types
        self.stage = {name: {"type": name, **STAGE.get(name, {})} for name in self.types}
        self.questions = {name: [method.name for method in methods
                                 if method.results and method.name != "caustic_map"]
                          for name, methods in tables.methods.items()}
        self.assertIn("member", self.questions["flock"])
        for face in ("px", "nx", "py", "ny", "pz", "nz"):
            self.write(f"{face}.png", image(RED))

    def sweep(self, name, stage, amounts, *arguments):
        """Returns how many cases there were."""
        cases = []
        for key, row in self.types[name].items():
            for value in ends(row, key):
                value = min(value, amounts[name, key]) if (name, key) in amounts else value
                companions = COMPANIONS.get((name, key), lambda _: {})(value)
                cases.append({"name": name, "values": {key: value, **companions},
                              "has_surf": bool(SHAPES_SURF.match(f"{name} {key}"))})
        for start in range(0, len(cases), CASES_PER_RUN):
            some = cases[start:start + CASES_PER_RUN]
            self.write("cases.lua", "return " + lua_text([stage, some, self.questions]))
            with self.subTest(name, start=start):
                faults = self.lua(SWEEP, stage, "--frames", 9999, "--fps", 30, *arguments)
                self.assertEqual(len(faults), len(some))
                self.assertEqual([(some[i - 1], fault) for i, fault in faults if fault], [])
        return len(cases)

    # Nothing looks at the pixels, so Mesa checks each call and shader and then draws nothing.
    @mock.patch.dict(os.environ, GALLIUM_NOOP="1")
    def draw(self, names):
        for name in names:
            self.sweep(name, with_what_it_names(name, self.stage), DRAWN_AMOUNTS, "--headless",
                       "--size", "16x9")

    def test_the_ends_of_every_range_simulate(self):
        self.assertGreater(
            sum(self.sweep(name, self.stage, SIMULATED_AMOUNTS) for name in self.types), 500)

    def test_the_ends_of_half_the_types_ranges_draw(self):
        self.draw(list(self.types)[::2])

    def test_the_ends_of_the_other_half_draw(self):
        self.draw(list(self.types)[1::2])
