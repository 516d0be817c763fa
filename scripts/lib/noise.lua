-- Smooth randomness: gradient noise (Perlin 2002) in one, two or three dimensions.

local check = require "check"

local noise = {}

-- The slope at a corner of the lattice, dotted with the way from there.
local function corner(seed, i, j, k, x, y, z)
  local bits = seed + i * 0x9E3779B97F4A7C15 + j * 0xC2B2AE3D27D4EB4F + k * 0x165667B19E3779F9
  bits = (bits ~ bits >> 31) * 0xBF58476D1CE4E5B9
  bits = (bits ~ bits >> 29) * 0x94D049BB133111EB
  return ((bits >> 54) * x + (bits >> 44 & 1023) * y + (bits >> 34 & 1023) * z) / 511.5 - x - y - z
end

local function fade(t) return t * t * t * (t * (t * 6 - 15) + 10) end

local function perlin(seed, x, y, z)
  local i, j, k = math.floor(x), math.floor(y), math.floor(z)
  x, y, z = x - i, y - j, z - k
  local u, v, w, sum = fade(x), fade(y), fade(z), 0
  for bits = 0, 7 do
    local a, b, c = bits & 1, bits >> 1 & 1, bits >> 2
    local weight = (a == 1 and u or 1 - u) * (b == 1 and v or 1 - v) * (c == 1 and w or 1 - w)
    sum = sum + weight * corner(seed, i + a, j + b, k + c, x - a, y - b, z - c)
  end
  return sum
end

---A noise between -1 and 1, with features about 1 apart. The scene's seed and `number` decide it.
---@param number? integer Tells one noise from another; 0 unless given.
---@param octaves? integer Layers, each half the size and strength of the last; 1 unless given.
---@return fun(x: number, y?: number, z?: number): number
function noise.new(number, octaves)
  local whole, layers = math.tointeger(number or 0), math.tointeger(octaves or 1)
  check.that(whole, number, "the noise's number", "a whole number")
  check.that(layers and layers >= 1 and layers <= 12, octaves, "the octaves", "from 1 to 12")
  local seed = (player.seed() * 0x2545F4914F6CDD1D + whole) * 0x5851F42D4C957F2D
  return function(x, y, z)
    y, z = y or 0, z or 0
    for _, value in ipairs {x or false, y, z} do
      check.that(check.is_number(value) and math.abs(value) < 1e12, value, "a place", "a number")
    end
    local sum = 0
    for layer = 0, layers - 1 do
      -- The shifts keep whole numbers off the lattice, where noise is 0.
      local scale = 1 << layer
      sum = sum + perlin(seed + layer, x * scale + 0.37, y * scale + 0.21, z * scale + 0.13) / scale
    end
    return 2 * sum / math.sqrt(1 + 4 * sum * sum)
  end
end

return noise
