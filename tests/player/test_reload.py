"""What a reload changes, and what carries on through it."""

import copy

from harness import PlayerTest, shown

WAVE = {"wavelength": 9, "amplitude": 0.5, "direction": 0, "steepness": 0}
OBJECTS = {
    "fish": {"type": "flock", "count": 30},
    "sea": {"type": "water", "level": 20, "waves": [WAVE]},
    "weed": {"type": "kelp", "count": 2, "water": "sea", "center": [0, 12, 0]},
    "lawn": {"type": "grass", "recovery": 1e6},
    "tour": {"type": "path", "closed": True, "points": [[9, 0, 0], [0, 0, 9], [-9, 0, 0]]},
    "camera": {"type": "camera", "path": "tour"},
}
# Notes, at each load, which of these differ from the tick before.
WITNESS = """
    local function look()
      return {
        fish = scene.fish and scene.fish.type == "flock" and scene.fish:member(3) or 0,
        kelp = scene.weed:joint(1, 5), sea = scene.sea:height(0, 0), time = player.time(),
        trail = scene.lawn:flattened(50, 50), travel = scene.camera.travel}
    end
    function on.update(dt)
      local now = look()
      if dt == 0 and state.seen then
        state.changed = {}
        for name, value in pairs(now) do
          if math.abs(value - state.seen[name]) > 1e-9 then table.insert(state.changed, name) end
        end
      end
      state.seen = now
    end"""


class Reload(PlayerTest):
    def begin(self, code="", *arguments):
        self.objects = copy.deepcopy(OBJECTS)
        self.keys = {"scripts": [self.script(code, "main.lua"), self.script(WITNESS, "look.lua")]}
        self.running = self.watch(self.scene(self.objects, **self.keys), "--start", 1, *arguments)
        self.ask = self.running.ask
        self.ask("scene.lawn:trample(50, 50, 2)")

    def reloaded(self):
        """Returns the names of what the reload made jump."""
        self.running.reloaded()
        return self.ask("state.changed")

    def edit(self, **changes):
        """Merges parameters into objects. None removes an object, and a `type` replaces one."""
        for name, params in changes.items():
            if params is None:
                del self.objects[name]
            else:
                self.objects[name] = {**({} if "type" in params else self.objects[name]), **params}
        self.running.ticks(1)  # So that the witness has seen what was last asked.
        self.scene(self.objects, **self.keys)
        return self.reloaded()

    def edit_script(self, code):
        self.running.ticks(1)
        self.script(code, "main.lua")
        return self.reloaded()

    def test_running_state_carries_on_through_edits(self):
        self.begin()
        self.assertEqual(self.edit(), [])
        self.assertEqual(self.edit(fish={"count": 60, "radius": 3}, camera={"speed": 9},
                                   lawn={"height": 2}, weed={"drag": 1}, air={"type": "wind"}), [])
        self.assertEqual(self.ask("scene.fish.count, scene.air.speed"), [60, 4])

    def test_an_edited_wavelength_keeps_its_phase(self):
        self.begin()
        for wavelength in (5, 31):
            self.assertEqual(self.edit(sea={"waves": [{**WAVE, "wavelength": wavelength}]}), [])
            self.assertEqual(self.ask("scene.sea.waves[1].wavelength"), wavelength)

    def test_only_what_cannot_show_an_edit_starts_afresh(self):
        self.begin()
        self.assertEqual(self.edit(weed={"links": 9}), ["kelp"])
        self.assertEqual(self.edit(camera={"travel": 20}), ["travel"])
        self.assertEqual(self.edit(fish={"type": "wind"}), ["fish"])
        self.assertEqual(self.edit(fish=OBJECTS["fish"]), ["fish"])
        self.keys["seed"] = 99
        changed = set(self.edit())
        self.assertLessEqual({"fish", "kelp"}, changed)
        self.assertFalse({"time", "travel"} & changed)

    def test_top_level_actions_happen_once_and_go_with_their_line(self):
        self.begin("scene.lawn:trample(0, 0, 3)")
        self.assertEqual(self.edit_script("-- Moved.\nscene.lawn:trample(0, 0, 3)"), [])
        self.assertEqual(self.edit_script("scene.lawn:trample(9, 0, 3)"), ["trail"])
        self.assert_close(self.ask("scene.lawn:flattened(0, 0), scene.lawn:flattened(9, 0)"),
                          [0, 1], 0.05)

    def test_top_level_code_needs_no_guard_and_a_deleted_line_loses_its_effect(self):
        code = """
            scene.fish.count = scene.fish.count + 1
            scene.air = {type = "wind"}
            scene.tour = nil"""
        self.begin(code)
        self.assertEqual(self.edit_script(code), [])
        self.assertEqual(self.ask("scene.fish.count, scene.air.type, scene.tour"),
                         [31, "wind", None])
        self.edit_script("")
        self.assertEqual(self.ask("scene.fish.count, scene.air, scene.tour.type"),
                         [30, None, "path"])

    def test_what_callbacks_did_stays_until_that_value_is_edited(self):
        self.begin()
        self.ask("scene.fish.count = 7 scene.fish.sight = 5 scene.tour = nil "
                 "scene.dusk = {type = 'sky', sun_elevation = 3}")
        for _ in range(2):
            self.assertEqual(self.edit(fish={"count": 30, "radius": 2}), [])
            self.assertEqual(self.ask("scene.fish.count, scene.tour, scene.dusk.sun_elevation, "
                                      "scene.sky"), [7, None, 3, None])
        self.edit(fish={"count": 31})
        self.assertEqual(self.ask("scene.fish.count, scene.fish.sight"), [31, 5])

    def test_an_object_that_a_callback_replaced_carries_on(self):
        self.begin("scene.lawn:trample(0, 0, 3)")
        self.ask("scene.fish = {type = 'flock', count = 4} "
                 "scene.lawn = {type = 'grass', recovery = 1e6} scene.lawn:trample(50, 50, 2)")
        for _ in range(2):
            self.assertEqual(self.edit(), [])
            self.assertEqual(self.ask("scene.fish.count"), 4)

    def test_a_clash_with_a_callbacks_value_costs_only_that_value(self):
        self.begin()
        self.ask("scene.fish.min_speed = 2 scene.fish.count = 77 scene.fish.center = {5, 5, 5}")
        self.edit(fish={"max_speed": 1})
        self.assertEqual(self.ask("scene.fish.max_speed, scene.fish.count, scene.fish.center"),
                         [1, 77, [5, 5, 5]])

    def test_an_object_can_be_deleted_while_a_callbacks_value_names_it(self):
        self.begin()
        self.edit(lead={"type": "flock", "count": 1})
        self.ask("scene.fish.follow = 'lead' scene.more = {type = 'flock', follow = 'lead'}")
        self.assertEqual(self.edit(lead=None), [])
        self.assertEqual(self.ask("scene.lead, scene.more.type"), [None, "flock"])

    def test_a_pin_outlasts_edits(self):
        self.begin("", "--set", "fish.count=9", "--set", "camera.travel=4")
        self.assertEqual(self.edit(fish={"count": 50}), [])
        self.assertEqual(self.ask("scene.fish.count = 51 return scene.fish.count"), 9)

    def test_state_keeps_plain_data_and_the_rest_starts_anew(self):
        self.begin("local n = 0 function on.update(dt) n = n + 1 if dt == 0 then show(n) end end")
        self.ask("local t = {1, 2.0, 'a\\0b', false, [0.5] = math.mininteger} t.self = t "
                 "state.t, state.same, state.place, state.f = t, t, scene.fish.center, print")
        self.edit()
        self.assertEqual(
            self.ask("local t = state.t return math.type(t[1]), math.type(t[2]), t[3], t[4], "
                     "t[0.5], t.self == state.same, state.place, state.f"),
            ["integer", "float", "a\0b", False, -2 ** 63, True, [0, 0, 0], None])
        self.running.wait_error("warning:")
        self.assertEqual([n for n in shown("\n".join(self.running.out)) if isinstance(n, int)],
                         [1, 1])
