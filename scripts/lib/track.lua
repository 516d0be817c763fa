-- Keyframe tracks: a value as a function of time. They remember nothing, so a reload in the middle
-- of one carries on from the same moment.

local blend = require "blend"
local check = require "check"
local runner = require "runner"

local track = {}

---@class Keys: {[integer]: any[]} Each is {time, value}, with the easing that leads to it third.
---@field loop? number Repeats with this period, in seconds.
---@field angle? boolean The values are degrees, and go the short way round.

local SLACK = runner.SLACK

-- Each span between two keys, or else nil, the faulty value, its name and what was wanted.
local function spans_of(keys, fit, low, high)
  if #keys == 0 then return nil, keys, "the keys", "a list of at least one {time, value}" end
  if keys.loop ~= nil and not (check.is_number(keys.loop) and keys.loop > 0) then
    return nil, keys.loop, "loop", "a number of seconds over 0"
  end
  if keys.angle ~= nil and type(keys.angle) ~= "boolean" then
    return nil, keys.angle, "angle", "true or false"
  end
  local spans = {}
  for i, key in ipairs(keys) do
    local name, before = "key " .. i, keys[i - 1] or key
    if type(key) ~= "table" or not check.is_number(key[1]) or key[2] == nil then
      return nil, key, name, "{time, value}"
    end
    for field in pairs(key) do
      if type(field) == "string" then return nil, field, name, "{time, value, easing}, unnamed" end
    end
    if key[1] < before[1] then return nil, key[1], name .. "'s time", "in rising order" end
    local ease = blend.easing(key[3])
    local between = blend.between(fit(before[2]), fit(key[2]), keys.angle, low, high)
    if not ease then return nil, key[3], name .. "'s easing", blend.EASINGS end
    if not between and (type(key[2]) == "table" or type(key[2]) ~= type(before[2])) then
      return nil, key[2], name .. "'s value", "of the same kind as the one before"
    end
    spans[i] = {from = before[1], to = key[1], value = key[2], ease = ease, between = between}
  end
  return spans
end

local function value_at(spans, loop, time)
  if loop then time = (time + SLACK) % loop - SLACK end
  local low, high = 1, #spans -- The last key that has been reached, or else the first.
  while low < high do
    local middle = (low + high + 1) // 2
    if spans[middle].to <= time + SLACK then low = middle else high = middle - 1 end
  end
  local ahead = spans[low + 1]
  if not ahead or not ahead.between or time <= ahead.from then return spans[low].value end
  return ahead.between(ahead.ease((time - ahead.from) / (ahead.to - ahead.from)))
end

---A function of time. Numbers, lists and colors blend; other values change at their key.
---@param keys Keys
---@return fun(time?: number): any # At the scene's clock unless given a time.
function track.new(keys)
  check.options(keys, "the keys", {"loop", "angle"}, true)
  local spans, faulty, name, wanted = spans_of(keys, function(value) return value end)
  check.that(spans, faulty, name, wanted)
  return function(time)
    check.number(time or 0, "the time")
    return value_at(spans, keys.loop, time or player.time())
  end
end

---Drives a parameter, or a table's field, by keys on the scene's clock.
---@param owner any
---@param key string
---@param keys Keys
---@return Motion
function track.play(owner, key, keys)
  check.field(owner, key)
  check.options(keys, "the keys", {"loop", "angle"}, true)
  local fit, low, high = runner.limits(owner, key)
  local spans, faulty, name, wanted = spans_of(keys, fit, low, high)
  check.that(spans, faulty, name, wanted)
  for i, span in ipairs(spans) do check.within(span.value, "key " .. i .. "'s value", low, high) end
  local place = check.caller()
  local write = runner.writer(place)
  local is_count = type(owner) == "userdata" and math.type(owner[key]) == "integer"
  return (runner.start(owner, key, place, function(time)
    local value = value_at(spans, keys.loop, time)
    if is_count then value = fit(value) end
    write(owner, key, value)
  end))
end

return track
