-- For soak.py. Once a minute, checks the scene and prints the resident memory in KiB.

local count_finite = dofile("tests/player/finite.lua")

local function resident()
  local file <close> = assert(io.open("/proc/self/status"))
  return file:read("a"):match("VmRSS:%s*(%d+)")
end

function on.update()
  if player.time() % 60 == 0 then print("soak", count_finite(), resident()) end
end
