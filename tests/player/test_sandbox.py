"""What a script may not do without --trust, and the limits that stop a runaway one."""

from harness import PlayerTest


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


class Limits(PlayerTest):
    def test_an_endless_loop_is_stopped_at_its_line(self):
        self.assertRegex(self.lua_error("\nfunction on.update() while true do end end"),
                         r"^test.lua:2: error: .*endless")

    def test_nothing_can_swallow_the_limit(self):
        self.assertIn("endless", self.lua_error("""
            local function spin() while true do end end
            while true do
              pcall(coroutine.wrap(function() while true do xpcall(spin, spin) end end))
            end"""))
        self.assertIn("__gc", self.lua_error("setmetatable({}, {__gc = function() end})"))

    def test_memory_is_limited(self):
        self.assertIn("memory", self.lua_error("local _ = ('x'):rep(1 << 30)"))

    def check_ends(self, call):
        """The call may be refused, or may return."""
        self.assertIn("test.lua:1: error:", self.lua_error(f"{call} error('returned')"))

    def test_a_library_call_cannot_count_for_ever(self):
        self.check_ends("string.rep('', math.maxinteger)")
        self.check_ends("table.move({}, 1, 1 << 60, 1)")

    def test_an_endless_loop_of_costly_calls_is_stopped_too(self):
        self.assertIn("endless", self.lua_error("while true do player.hash() end",
                                                {"fish": {"type": "flock", "count": 20000}}))

    def test_the_limit_starts_anew_in_each_callback(self):
        self.assertEqual(self.lua("function on.update() for _ = 1, 3e7 do end show(1) end", {},
                                  "--frames", 8), [1] * 8)
