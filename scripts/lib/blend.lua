-- Easings, and blending between any two values that a parameter can hold.

local check = require "check"

---@alias Easing string|fun(share: number): number
---@alias Blendable number|string|table

local blend = {}

local function bounce_out(t)
  local middle, floor = 0, 0
  if t > 2.5 / 2.75 then middle, floor = 2.625, 63 / 64
  elseif t > 2 / 2.75 then middle, floor = 2.25, 15 / 16
  elseif t > 1 / 2.75 then middle, floor = 1.5, 3 / 4 end
  return (2.75 * t - middle) ^ 2 + floor
end

-- The usual family (Penner 2002), each as it eases in.
local curves = {
  quad = function(t) return t * t end,
  cubic = function(t) return t * t * t end,
  quart = function(t) return t ^ 4 end,
  sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
  expo = function(t) return (1024 ^ t - 1) / 1023 end,
  circ = function(t) return 1 - math.sqrt(1 - t * t) end,
  back = function(t) return t * t * (t + 1.70158 * (t - 1)) end,
  elastic = function(t) return (1024 ^ t - 1) / 1023 * math.cos((1 - t) * 6.5 * math.pi) end,
  bounce = function(t) return 1 - bounce_out(1 - t) end,
}

---@type table<string, fun(share: number): number>
local easings = {
  linear = function(t) return t end,
  smooth = function(t) return t * t * (3 - 2 * t) end,
  hold = function(t) return t < 1 and 0 or 1 end,
}
for name, curve in pairs(curves) do
  easings["in_" .. name] = curve
  easings["out_" .. name] = function(t) return 1 - curve(1 - t) end
  easings["in_out_" .. name] = function(t)
    return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2
  end
end

---What an easing may be, for an error to say.
blend.EASINGS = 'a function, "linear", "smooth", "hold", or in_, out_ or in_out_ with one of '
  .. "quad, cubic, quart, sine, expo, circ, back, elastic and bounce"

---The function for an easing, or nil if there is none. With nil it is "smooth".
---@param easing? Easing
---@return (fun(share: number): number)?
function blend.easing(easing)
  return type(easing) == "function" and easing or easings[easing == nil and "smooth" or easing]
end

-- A "#rrggbb" color as linear light, and any other value as it is.
local function plain(value)
  if type(value) ~= "string" or not value:find("^#%x%x%x%x%x%x$") then return value end
  local color = {}
  for i = 1, 3 do
    local level = tonumber(value:sub(2 * i, 2 * i + 1), 16) / 255
    color[i] = level <= 0.04045 and level / 12.92 or ((level + 0.055) / 1.055) ^ 2.4
  end
  return color
end

local function between_tables(from, to)
  local parts = {}
  for key, value in pairs(to) do
    -- What cannot be blended, such as a name, changes at the end.
    parts[key] = blend.between(from[key], value) or type(from[key]) == type(value)
      and type(value) ~= "table" and function(share) return (share < 1 and from or to)[key] end
    if not parts[key] then return nil end
  end
  if #from ~= #to then return nil end
  return function(share)
    local value = {}
    for key, old in pairs(from) do
      if parts[key] then value[key] = parts[key](share) else value[key] = old end
    end
    return value
  end
end

---A function that gives `from` at 0 and `to` at 1, or nil if the two cannot be blended.
---@param from any
---@param to any
---@param is_angle? boolean Goes the short way round.
---@param low? number With `high`, the range that a number, or each of a list, is kept in.
---@param high? number
---@return (fun(share: number): Blendable)?
function blend.between(from, to, is_angle, low, high)
  local a, b = plain(from), plain(to)
  -- An easing that overshoots must not take a color below black.
  low, high = low or (a ~= from or b ~= to) and 0 or -math.huge, high or math.huge
  if check.is_number(a) and check.is_number(b) then
    local change = is_angle and (b - a + 180) % 360 - 180 or b - a
    return function(share)
      local value = a + change * share
      return value < low and low or value > high and high or value
    end
  end
  if not (check.is_vector(a) and check.is_vector(b, #a)) then
    return type(a) == "table" and type(b) == "table" and between_tables(a, b) or nil
  end
  a, b = {table.unpack(a)}, {table.unpack(b)}
  return function(share)
    local value = {}
    for i = 1, #a do value[i] = math.min(math.max(a[i] + (b[i] - a[i]) * share, low), high) end
    return value
  end
end

---Blends two numbers, two colors, or two tables of those.
---@generic T : Blendable
---@param from T
---@param to T
---@param share number From 0 to 1, and clamped to that.
---@param easing? Easing "linear" unless given.
---@return T
function blend.mix(from, to, share, easing)
  local between, ease = blend.between(from, to), blend.easing(easing or "linear")
  check.that(between, to, "the second value", "a number, list or color like the first")
  check.number(share, "the share")
  check.that(ease, easing, "the easing", blend.EASINGS)
  return between(ease(math.max(0, math.min(1, share))))
end

return blend
