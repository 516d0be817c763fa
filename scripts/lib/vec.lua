-- Vectors as plain lists, {x, y, z}, which is how parameters hold them. Results are new lists.

local check = require "check"

---@alias Vector number[]

local vec = {}

local function pair(name, combine)
  return function(a, b)
    check.vector(a, name .. "'s first argument")
    check.vector(b, name .. "'s second argument")
    return combine(a[1], a[2], a[3], b[1], b[2], b[3])
  end
end

local function length(x, y, z) return math.sqrt(x * x + y * y + z * z) end

---@type fun(a: Vector, b: Vector): Vector
vec.add = pair("vec.add", function(x, y, z, u, v, w) return {x + u, y + v, z + w} end)

---@type fun(a: Vector, b: Vector): Vector
vec.sub = pair("vec.sub", function(x, y, z, u, v, w) return {x - u, y - v, z - w} end)

---@type fun(a: Vector, b: Vector): number
vec.dot = pair("vec.dot", function(x, y, z, u, v, w) return x * u + y * v + z * w end)

---@type fun(a: Vector, b: Vector): Vector
vec.cross = pair("vec.cross", function(x, y, z, u, v, w)
  return {y * w - z * v, z * u - x * w, x * v - y * u}
end)

---@type fun(a: Vector, b: Vector): number
vec.distance = pair("vec.distance", function(x, y, z, u, v, w)
  return length(x - u, y - v, z - w)
end)

---@param a Vector
---@param factor number
---@return Vector
function vec.scale(a, factor)
  check.vector(a, "the vector")
  check.number(factor, "the factor")
  return {a[1] * factor, a[2] * factor, a[3] * factor}
end

---@param a Vector
---@return number
function vec.length(a)
  check.vector(a, "the vector")
  return length(a[1], a[2], a[3])
end

---Of length 1, or 0 if `a` is.
---@param a Vector
---@return Vector
function vec.unit(a)
  check.vector(a, "the vector")
  local size = length(a[1], a[2], a[3])
  return vec.scale(a, size > 0 and 1 / size or 0)
end

---From `a` at a share of 0 to `b` at 1.
---@param a Vector
---@param b Vector
---@param share number
---@return Vector
function vec.mix(a, b, share)
  check.vector(a, "the first vector")
  check.vector(b, "the second vector")
  check.number(share, "the share")
  return vec.add(vec.scale(a, 1 - share), vec.scale(b, share))
end

local function turn(x, y, degrees)
  local cosine, sine = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  return x * cosine - y * sine, x * sine + y * cosine
end

---Turns it as a model is turned: roll about +x, then pitch, then heading.
---@param a Vector
---@param heading number
---@param pitch? number
---@param roll? number
---@return Vector
function vec.rotate(a, heading, pitch, roll)
  check.vector(a, "the vector")
  check.number(heading, "the heading")
  check.number(pitch or 0, "the pitch")
  check.number(roll or 0, "the roll")
  local x, y, z = a[1], turn(a[2], a[3], roll or 0)
  x, y = turn(x, y, pitch or 0)
  x, z = turn(x, z, heading)
  return {x, y, z}
end

---The unit vector with this heading and pitch.
---@param heading number
---@param pitch? number
---@return Vector
function vec.toward(heading, pitch)
  check.number(heading, "the heading")
  check.number(pitch or 0, "the pitch")
  return vec.rotate({1, 0, 0}, heading, pitch)
end

---@param a Vector
---@return number heading, number pitch
function vec.angles(a)
  check.vector(a, "the vector")
  return math.deg(math.atan(a[3], a[1])), math.deg(math.atan(a[2], length(a[1], 0, a[3])))
end

return vec
