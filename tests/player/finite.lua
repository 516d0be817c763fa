-- Returns a function that looks at all of a scene's state that a script can reach. It raises an
-- error at the first number that is not finite, or else says how many it has seen.

local seen = 0

local function check(what, ...)
  for _, value in ipairs {...} do
    if type(value) == "table" then
      for _, item in pairs(value) do check(what, item) end
    elseif type(value) == "number" then
      assert(math.abs(value) < math.huge, what .. " is not finite")
      seen = seen + 1
    end
  end
end

local function over_the_ground(object, method)
  local x, _, z = scene.camera:pose()
  for i = 0, 41 * 41 - 1 do
    check(object.name, object[method](object, x + i % 41 - 20, z + i // 41 - 20))
  end
end

local function posed(object) check(object.name, object:pose()) end
local function heights(object) over_the_ground(object, "height") end

local by_type = {camera = posed, roller = posed, model = posed, water = heights, ripples = heights}

function by_type.grass(grass) over_the_ground(grass, "flattened") end
function by_type.wind(wind) check(wind.name, wind:velocity(0, 0, 0)) end

function by_type.flock(flock)
  for i = 1, flock.count do check(flock.name, flock:member(i)) end
end

function by_type.kelp(kelp)
  for strand = 1, kelp.count do
    for joint = 1, kelp.links + 1 do check(kelp.name, kelp:joint(strand, joint)) end
  end
end

return function()
  seen = 0
  check("state", state)
  for name, object in pairs(scene) do
    for key, value in pairs(object) do check(name .. "." .. key, value) end
    if by_type[object.type] then by_type[object.type](object) end
  end
  return seen
end
