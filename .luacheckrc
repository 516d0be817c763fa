std = "lua54"
max_line_length = 100
globals = {"scene", "state", "on"}
read_globals = {"player"}

-- The editor's definitions are generated. They declare the globals, and functions with no bodies.
files["scripts/lib/*.d.lua"] = {
  globals = {"player"},
  unused = false,
  max_line_length = false,
  ignore = {"241"}, -- A class's table is written to, and never read.
}
