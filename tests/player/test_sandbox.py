"""What a script may not do without --trust, and the limits that stop a runaway one."""

from harness import PlayerTest, shown


class Sandbox(PlayerTest):
    def test_the_outside_needs_trust(self):
        for name in ("io", "os", "debug", "dofile", "loadfile", "require 'io'", "_G.os",
                     "assert(load('return io'))()"):
            with self.subTest(name):
                self.assertIn("--trust", self.lua_error(f"local _ = {name}"))
        self.lua("io.open('made.txt', 'w'):write(type(os.time())):close()", {}, "--trust")
        self.assertEqual((self.folder / "made.txt").read_text(), "number")

    def test_bytecode_needs_trust(self):
        self.lua("io.open('b.lua', 'wb'):write(string.dump(load('print(1)'))):close()", {},
                 "--trust")
        self.assertIn("--trust", self.lua_error("require 'b'"))
        escaped = "".join(f"\\{byte}" for byte in (self.folder / "b.lua").read_bytes())
        code = f"show(load('{escaped}', 'b', 'b') ~= nil)"
        self.assertEqual(self.lua(code) + self.lua(code, {}, "--trust"), [False, True])

    def test_require_stays_under_the_scripts_folder(self):
        self.write("outside.lua", "print('read')")
        for name in ("../outside", self.folder / "outside"):
            script = self.script(f"require '{name}'", "inner/main.lua")
            done = self.play(self.scene(scripts=[script]), "--check", status=1)
            self.assertEqual(done.stdout, "")


SPIN = "local function spin() while true do end end "
CLOSING = "local _ <close> = setmetatable({}, {__close = spin}) "
LONG = "local s = ('a'):rep(1e5) "
LIST = "local t = {} for i = 1, 1e5 do t[i] = '' end "
# Each would run for minutes or for ever, were it not counted.
RUNAWAYS = [
    SPIN + "while true do pcall(coroutine.wrap(function() while 1 do xpcall(spin, spin) end end)) "
    "end",
    SPIN + "return pcall(spin)",
    SPIN + CLOSING,
    SPIN + CLOSING + "spin()",
    SPIN + "coroutine.wrap(function() " + CLOSING + "spin() end)()",
    SPIN + "local co = coroutine.create(function() " + CLOSING + "coroutine.yield() end) "
    "coroutine.resume(co) coroutine.close(co)",
    SPIN + "error(setmetatable({}, {__tostring = spin}))",
    SPIN + "table.sort({1, 2, 3}, spin)",
    "local function grow(n) for _ = 1, n > 0 and 9 or 0 do coroutine.wrap(grow)(n - 1) end end "
    "grow(40)",
    *(f"local s, p = ('a'):rep(40), ('a*'):rep(40) .. 'b' {call}"
      for call in ("s:find(p)", "s:match(p)", "s:gsub(p, '')", "s:gmatch(p)()",
                   "pcall(s.find, s, p)")),
    "local s = ('a'):rep(60) s:find(('a?'):rep(60) .. s .. 'b')",
    LONG + "s:rep(20):find(s:rep(10) .. 'b', 1, true)",
    "local s = ('('):rep(1e6) s:find('%b()')",
    LONG + "s:gsub('', ('%0'):rep(1e5))",
    "string.rep('', math.maxinteger)",
    "table.move({}, 1, 1 << 60, 1)",
    *(f"local t = setmetatable({{}}, {{__len = function() return 1 << 60 end}}) table.{call}"
      for call in ("insert(t, 1, 0)", "remove(t, 1)", "concat(t)")),
    "table.concat(setmetatable({}, {__index = table.concat, __len = function() return 0 end}), "
    "'', 1, 1 << 60)",
    "load(math.random)",
    *(LONG + f"while true do {call} end"
      for call in ("utf8.len(s)", "s:byte(1, -1)", "tonumber(s)", "load(s)", "s:upper()")),
    *(LIST + f"while true do {call} end"
      for call in ("table.unpack(t)", "table.concat(t)", "table.insert(t, 1, table.remove(t))",
                   "collectgarbage()", "pairs(t)", "table.sort(t)")),
    *("local t = {} for _ = 1, 1900 do t = setmetatable({}, {__index = t}) end _ = " + call
      for call in ("table.move(t, 1, 9e5, 1, {})", "table.unpack(t, 1, 9e5)",
                   "string.gsub(('a'):rep(1e5), '.', t)")),
    "for i = 1, 1e9 do pcall(require, 'm' .. i) end",
    "scene.f = {type = 'flock', count = 20000} while true do player.hash() end",
    "scene.k = {type = 'kelp', count = 300} "
    "for i = 1, 1e9 do scene.k.links = 20 + i % 2 scene.k:joint(1, 1) end",
]
FEW = ("--limit", "instructions=2")


class Limits(PlayerTest):
    def test_an_endless_loop_is_stopped_at_its_line(self):
        self.assertRegex(self.lua_error("\nfunction on.update() while true do end end"),
                         r"^test.lua:2: error: .*endless.* 200 million.*--limit instructions=400")

    def test_every_kind_of_runaway_is_stopped_by_counting(self):
        for code in RUNAWAYS:
            with self.subTest(code):
                self.assertRegex(self.lua_error(code, {}, *FEW),
                                 r"^test.lua:1: error: .*--limit instructions")

    def test_instructions_that_hide_their_work_are_stopped_too(self):
        code = "local a, b = ('a'):rep(1e7), ('a'):rep(1e7) while a == b do end"
        self.assertRegex(self.lua_error(code), r"^test.lua:1: error: .*endless")

    def test_a_cycle_of_calls_is_refused_when_it_is_made(self):
        for code in ("local t = {} setmetatable(t, {__call = t})",
                     "local t = {} t.__call = t setmetatable(t, t)",
                     "local a = {} setmetatable(a, {__call = setmetatable({}, {__call = a})})",
                     "local t = print for _ = 1, 200 do t = setmetatable({}, {__call = t}) end"):
            with self.subTest(code):
                self.assertRegex(self.lua_error(code), r"^test.lua:1: error: __call .* 100 tables")
        self.assertEqual(self.lua("""
            local t = function(...) return select("#", ...) end
            for _ = 1, 100 do t = setmetatable({}, {__call = t}) end
            show(t())"""), [100])

    def test_a_cycle_of_calls_that_is_assigned_later_is_stopped(self):
        late = "local t = setmetatable({}, {}) getmetatable(t).__call = t "
        deep = "local function down(n) return n > 0 and 1 + down(n - 1) or 0 end down(150000) "
        for code in (late + "t()", deep + late + "t()", late + "while true do pcall(t) end",
                     "local _ = ('x'):rep(2e7) " + late + "t()",
                     "getmetatable('').__call = '' local s = '' s()"):
            with self.subTest(code):
                self.assertRegex(self.lua_error(code), r"^test.lua.*: error: .*own __call")

    def test_deep_recursion_is_not_taken_for_one(self):
        self.lua("""
            local kept = {}
            for i = 1, 2e5 do kept[i] = {} end
            local function down(n) return n > 0 and 1 + down(n - 1) or 0 end
            for _ = 1, 100 do down(50000) end""")

    def test_a_length_cannot_change_its_answer(self):
        self.assertEqual(self.lua("""
            local asked = 0
            local t = setmetatable({}, {__len = function()
              asked = asked + 1
              return asked == 1 and 0 or 1 << 60
            end})
            table.insert(t, 1, 7)
            show(asked, t[1])"""), [[1, 7]])

    def test_a_stopped_coroutine_cannot_be_closed_later(self):
        running = self.start(self.scene(scripts=[
            self.script(SPIN + "local co = coroutine.create(function() " + CLOSING + "spin() end) "
                        "state.co = co function on.update() coroutine.resume(co) end"),
            self.script("function on.update() show((coroutine.close(state.co))) player.quit() end",
                        "next.lua")]), "--watch", "--no-render", *FEW, probe=False)
        self.assertEqual(running.wait_exit(), 0)
        self.assertEqual(shown("\n".join(running.out)), [False])

    def test_closing_cannot_overflow_the_stack(self):
        self.assertEqual(self.lua("""
            local last
            for _ = 1, 30000 do
              local inner = last
              last = coroutine.create(function()
                local _ <close> = setmetatable({}, {__close = function()
                  assert(not inner or coroutine.close(inner))
                end})
                coroutine.yield()
              end)
              coroutine.resume(last)
            end
            show((coroutine.close(last)))"""), [False])

    def test_finalizers_are_refused(self):
        self.assertIn("__gc", self.lua_error("setmetatable({}, {__gc = function() end})"))
        self.assertEqual(self.lua("""
            local meta = {}
            setmetatable({}, meta)
            meta.__gc = function() show("ran") end
            collectgarbage()"""), [])

    def test_memory_is_limited(self):
        self.assertIn("512 MiB; raise it with --limit script_memory=",
                      self.lua_error("local _ = ('x'):rep(1 << 30)"))

    def test_a_value_that_is_small_only_in_lua_is_refused(self):
        code = "local s, t = ('x'):rep(1e6), {} for i = 1, 1e5 do t[i] = s end scene.camera.fov = t"
        self.assertIn("object_memory", self.lua_error(code, {}, "--limit", "object_memory=30"))

    def test_the_limit_starts_anew_in_each_callback(self):
        self.assertEqual(self.lua("function on.update() for _ = 1, 1.5e6 do end show(1) end", {},
                                  "--frames", 8, *FEW), [1] * 8)

    def test_honest_work_on_long_text_is_not_stopped(self):
        self.assertEqual(self.lua("""
            local text, words = ("  tide, 12.5 ; eel grass \\n"):rep(20000), 0
            for line in text:gmatch("(.-)\\n") do
              for _ in line:match("^%s*(.-)%s*$"):gmatch("%a+") do words = words + 1 end
            end
            show(words, select(2, text:gsub("%d+%.%d+", "<%0>")), text:find("kelp", 1, true))"""),
                         [[60000, 20000, None]])


class LikeLua(PlayerTest):
    """The guarded functions keep to Lua's manual."""

    def test_errors_name_the_function(self):
        for call in ("string.rep()", "string.find('a')", "table.insert(1, 2, 3)", "xpcall(print)",
                     "setmetatable(1, {})", "coroutine.wrap()", "string.gmatch()"):
            with self.subTest(call):
                name = call.split("(")[0].split(".")[-1]
                self.assertRegex(self.lua_error(call), f"bad argument #. to '{name}'")

    def test_coroutines_yield_fail_and_close(self):
        self.assertEqual(self.lua("""
            local step = coroutine.wrap(function(a)
              local _ <close> = setmetatable({}, {__close = function() show("closed") end})
              error({xpcall(coroutine.yield, print, a + 1)})
            end)
            show(step(1))
            show(select(2, pcall(step, 5)))
            show(coroutine.wrap(function(...) return ... end)(1, 2))"""),
                         [2, "closed", [True, 5], [1, 2]])

    def test_pairs_may_yield(self):
        self.assertEqual(self.lua("""
            local t = setmetatable({}, {__pairs = function() return ipairs{coroutine.yield()} end})
            local step = coroutine.wrap(function() for _, item in pairs(t) do show(item) end end)
            step() step(7)"""), [7])

    def test_lists_with_metamethods_work(self):
        self.assertEqual(self.lua("""
            local data = {"a", "b"}
            local list = setmetatable({}, {__index = data, __newindex = data,
                                           __len = function() return #data end})
            table.insert(list, 1, "c")
            show(table.remove(list, 2), table.concat(list), table.unpack(list))"""),
                         [["a", "cb", "c", "b"]])
