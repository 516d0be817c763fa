"""Nothing that a script can see depends on an address, the clock or the collector's pace."""

import json
import subprocess

from harness import PlayerTest, shown

RUNS = 5
KEYS = """
    local function values(...)
      local list = {}
      for _, value in ... do list[#list + 1] = value end
      return list
    end
    """
# Names come and go, which makes the sizes of Lua's tables differ from run to run.
CHURN = """
    local churned = 0
    local function churn()
      for _ = 1, 20 do
        local names = {}
        for _ = 1, 15 do
          churned = churned + 1
          names["k" .. churned], names["k" .. churned - math.random(9)] = {}, nil
        end
      end
    end
    """


class Repeating(PlayerTest):
    def each_run(self, code, *arguments):
        first, *others = [self.lua(code, {}, *arguments) for _ in range(RUNS)]
        for other in others:
            self.assertEqual(other, first)
        return first

    def test_keys_come_in_the_order_of_their_making(self):
        for make in ("{}", "function() return i end", "coroutine.create(print)",
                     "coroutine.wrap(print)"):
            for count in (5, 200):
                with self.subTest(make, count=count):
                    rows = self.lua(KEYS + f"""
                        local made, t = {{}}, {{}}
                        for i = 1, {count} do made[i] = {make} collectgarbage() end
                        for i = {count}, 1, -1 do t[made[i]] = i end
                        show(values(pairs(t))) show(values(next, t))""")
                    self.assertEqual(rows, [list(range(1, count + 1))] * 2)

    def test_kinds_of_keys_have_their_order(self):
        self.assertEqual(self.lua(KEYS + """
            scene.b, scene.a = {type = "wind"}, {type = "wind"}
            local t = {[{}] = 11, [scene.b] = 10, [scene.a] = 9, [true] = 8, [false] = 7, b = 6,
                       a = 5, [math.huge] = 4, [2] = 3, [0.5] = 2, [-1] = 1}
            show(values(pairs(t))) show(values(next, t))"""), [list(range(1, 12))] * 2)

    def test_lua_s_own_functions_are_keys_too(self):
        self.each_run(KEYS + """
            local t = {}
            for _, library in ipairs {math, string, player} do
              for name, value in pairs(library) do t[value] = name end
            end
            show(values(pairs(t)))""")

    def test_the_order_outlives_a_reload(self):
        code = """
            if not state.set then
              local made = {}
              for i = 1, 50 do made[i] = {} end
              state.set = {}
              for i = 1, 50 do state.set[made[i]], state["k" .. i] = i, made[i] end
            else
              state.set[{}] = 51
            end
            local list = {}
            for _, i in pairs(state.set) do list[#list + 1] = i end
            show(list)"""
        self.write("run.json", json.dumps(
            {"version": 1, "aspect": 1, "ticks": 2, "events": [[1, "reload"]]}))
        self.assertEqual(self.lua(code, {}, "--replay", "run.json"),
                         [list(range(1, 51)), list(range(1, 52))])

    def test_a_reload_gives_a_list_with_holes_one_length(self):
        self.write("run.json", json.dumps(
            {"version": 1, "aspect": 1, "ticks": 2, "events": [[1, "reload"]]}))
        self.each_run("""
            if not state[1] then
              for i = 1, 200 do
                local t = {}
                for j = 1, 12 do t["k" .. i .. j] = 1 end
                for j = 9, 1, -1 do t[j] = math.random() < 0.7 or nil end
                state[i] = t
              end
            end
            local lengths = {}
            for i, t in ipairs(state) do lengths[i] = #t end
            show(lengths)""", "--replay", "run.json")

    def test_no_address_is_shown(self):
        rows = self.each_run("""
            local t, named = {}, setmetatable({}, {__name = "Thing"})
            show(tostring(t), tostring(t) ~= tostring({}), ("%s"):format(t), ("%p"):format(t))
            show(tostring(named), tostring(print), tostring(coroutine.running()),
                 ("%%p %-12p|%p %p %5s"):format(named, "text", 1, scene.camera))
            show(select(2, pcall(function() return scene.camera[t] end)))
            math.a, math.b, string.c = math.floor, math.floor, math.floor
            show(select(2, pcall(math.floor)), select(2, pcall(math.atan)))""")
        address = rows[0][3]
        self.assertEqual(rows[0][:3], [f"table: {address}", True, f"table: {address}"])
        self.assertRegex(rows[1][3], r"^%p 0x\w+ +\|0x\w+ \(null\) scene.camera$")
        self.assertRegex(rows[1][0], "^Thing: 0x")

    def test_weak_tables_empty_at_the_same_ticks_recorded_or_not(self):
        code = CHURN + """
            local weak, meta = {}, {}
            setmetatable(weak, meta)
            meta.__mode = "k"
            state.list = {}
            function on.update()
              churn()
              weak[{}], state.list[#state.list + 1] = true, {}
              local count = 0
              for _ in pairs(weak) do count = count + 1 end
              show(count)
            end"""
        counts = self.each_run(code, "--start", 8)
        self.assertLess(max(counts), 300)
        self.assertEqual(self.lua(code, {}, "--start", 8, "--record", "run.json"), counts)

    def test_the_count_of_memory_repeats_and_follows_what_is_kept(self):
        code = CHURN + "function on.update() churn() show(collectgarbage('count')) end"
        self.assertEqual(self.each_run(code, "--start", 2),
                         self.lua(code, {}, "--start", 2, "--record", "run.json"))
        before, during, after = self.lua("""
            show(collectgarbage("count"))
            state.text = ("x"):rep(1 << 20)
            show(collectgarbage("count"))
            state.text = nil
            collectgarbage()
            show(collectgarbage("count"))""")
        self.assert_close([during - before, after - before], [1024, 0], 8)

    def test_garbage_does_not_pile_up_beside_a_weak_table(self):
        self.lua("""
            local _ = setmetatable({}, {__mode = "v"})
            local source = {}
            for i = 1, 1e5 do source[i] = i end
            for _ = 1, 100 do table.move(source, 1, 1e5, 1, {}) end""",
                 {}, "--limit", "script_memory=64", "--limit", "instructions=45")


class Next(PlayerTest):
    # Prints only what Lua's manual fixes, whatever the order.
    TRAVERSALS = """
        local seed = 1
        local function random(most) seed = seed * 48271 % 2147483647 return seed % most + 1 end
        local function visit(t, each)
          local seen, count, key = {}, 0, next(t)
          while key do
            assert(not seen[key], "twice")
            seen[key], count = true, count + t[key]
            each(key)
            key = next(t, key)
          end
          return count
        end
        local function nothing() end
        for _, size in ipairs {6, 20, 300} do
          local t = {}
          for _ = 1, 400 do
            for _ = 1, random(size) do
              local n = random(size)
              t[n % 2 == 0 and n or "k" .. n] = random(4) > 1 and n or nil
            end
            local way, every = random(6), random(3)
            if way == 1 then print(next(t) == nil) end
            if way == 2 then print(visit(t, nothing)) end
            if way == 3 and next(t) then next(t, (next(t))) end
            if way > 3 then
              print(visit(t, function(key)
                if t[key] % every == 0 then t[key] = nil end
                if way == 5 then next(t) end
                if way == 6 and size < 100 then visit(t, nothing) end
              end))
            end
          end
        end"""

    def test_traversals_visit_what_lua_s_own_do(self):
        script = self.write("walk.lua", self.TRAVERSALS)
        stock = subprocess.run(["lua5.4", script], capture_output=True, text=True, check=True)
        self.assertEqual(self.play(self.scene(scripts=["walk.lua"]), "--check").stdout,
                         stock.stdout)

    def test_the_work_is_near_linear(self):
        self.assertEqual(self.lua("""
            local t, count = {}, 0
            for i = 1, 20000 do t["k" .. i] = i end
            for _ in next, t do count = count + (next(t) and 1) end
            for i = 1, 20000 do t[-i] = next(t) and i end
            while next(t) do t[next(t)], count = nil, count + 1 end
            show(count)""", {}, "--limit", "instructions=10"), [60000])

    def test_a_later_traversal_is_sorted_again(self):
        self.assertEqual(self.lua("""
            local t = {}
            for i = 1, 50 do t[i] = true end
            for _ in next, t do end
            t[0] = true
            show((next(t)))"""), [0])

    def test_what_pairs_gives_works_as_next(self):
        self.assertEqual(self.lua("""
            local step, t = pairs {a = 1, b = 2}
            show(step(t)) show(step(t)) show(step(t, "a")) show(step {c = 3})"""),
                         [["a", 1], ["a", 1], ["b", 2], ["c", 3]])


class GrowingState(PlayerTest):
    TRAIL = """
        state.trail = {}
        function on.update()
          local tick = math.floor(player.time() * 60 + 0.5)
          table.insert(state.trail, {tick, 0, 0})
          %s
        end"""

    def run_trail(self, code, *arguments):
        return self.play(self.scene(scripts=[self.script(self.TRAIL % code)]), "--no-render",
                         *arguments)

    def test_a_difference_is_noticed(self):
        self.run_trail("", "--seconds", 10, "--record", "run.json")
        self.assertEqual(self.run_trail("", "--replay", "run.json").stderr, "")
        for change, ticks in (("state.mark = 1", "500"), ("scene.camera.fov = 9", "500"),
                              ("state.trail[7][2] = 1", "50[0-4]")):
            done = self.run_trail(f"if tick == 500 then {change} end", "--replay", "run.json")
            self.assertRegex(done.stderr, f"differs .* tick {ticks} ")

    def test_checks_that_are_all_of_player_hash_replay(self):
        digits = "".join(each[-4:] for each in shown(
            self.run_trail("show(player.hash())", "--start", 5).stdout))
        self.run_trail("", "--start", 5, "--record", "run.json")
        events = json.loads((self.folder / "run.json").read_text())["events"]
        recorded = "".join(event[2] for event in events)
        self.assertEqual(recorded[:400], digits[:400])
        self.assertNotEqual(recorded, digits)
        self.write("whole.json", json.dumps(
            {"version": 1, "aspect": 1, "ticks": 300, "events": [[0, "check", digits]]}))
        self.assertEqual(self.run_trail("", "--replay", "whole.json").stderr, "")
