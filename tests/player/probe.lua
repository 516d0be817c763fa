-- Lets a test see each load, and run Lua in a playing scene. See Running in harness.py.
-- luacheck: read globals show

local QUESTION = "probe/question"

function on.update(dt)
  if dt == 0 then
    print("loaded")
    return
  end
  local file = io.open(QUESTION)
  if not file then
    return
  end
  local code = file:read("a")
  file:close()
  os.remove(QUESTION)
  local chunk, mistake = load("return " .. code, "=question")
  if not chunk then
    chunk, mistake = load(code, "=question")
  end
  if chunk then
    show("answer", pcall(chunk))
  else
    show("answer", false, mistake)
  end
end
