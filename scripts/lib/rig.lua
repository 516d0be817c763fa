-- Rigs: send an object along a path, or fix it to another. They work on anything with a position,
-- and on a flock they move its center.

local check = require "check"
local kept = require "eelgrass.kept" () -- Outlives a reload, as `state` does.
local runner = require "runner"
local vec = require "vec"

local rig = {}

local BODY = "an object with a position"

local begun = {} -- The rides that were started since the last load.

local function position_key(object) return object.type == "flock" and "center" or "position" end

-- A function that turns the object, as far as it has angles to set.
local function turner(object, write, ...)
  local keys = {}
  for i, key in ipairs {...} do
    keys[i] = check.has(object, key) and type(object[key]) == "number" and key
  end
  return function(...)
    for i, key in ipairs(keys) do
      if key then write(object, key, (select(i, ...))) end
    end
  end
end

-- The share of the path that moves a rider least from where it last was.
local function keep_place(path, last)
  local length = path:length()
  local x, y, z = path:at(last.share * length)
  if length == last.length and x == last.x and y == last.y and z == last.z then
    return last.share
  end
  local from_start = last.share * last.length
  return path:nearest(last.x, last.y, last.z, from_start, last.length - from_start) / length
end

---@class Ride
---@field speed? number m/s, 1 unless given. It may be changed while the ride goes on.
---@field start? number Metres along the path.
---@field ground? any A terrain. The path's heights are then heights over it.
---@field face? boolean Turns the object along the path, unless false.

---Moves an object along a path. On an open path the motion is done at its end. How far it has got
---is kept in `state.rides`, as a share of the path, so it carries on after a reload. If the path is
---reshaped, it carries on from the nearest point.
---@param object any
---@param path any
---@param ride? Ride
---@return Motion
function rig.ride(object, path, ride)
  ride = ride or {}
  check.object(object, "the rider", "pose", BODY)
  check.object(path, "the path", "tangent", "a path, such as scene.tour")
  check.options(ride, "the ride's options", {"speed", "start", "face", "ground"})
  if ride.ground ~= nil then check.object(ride.ground, "ground", "normal", "a terrain") end
  check.number(ride.speed or 1, "speed")
  check.number(ride.start or 0, "start")
  check.flag(ride.face, "face")

  state.rides, kept.rides = state.rides or {}, kept.rides or {}
  local id = ("%s on %s from %g"):format(object.name, path.name, ride.start or 0)
  -- Only the first such ride after a load carries on.
  if begun[id] then state.rides[id] = nil end
  begun[id] = true
  local last = kept.rides[id] or {roll = 0}
  kept.rides[id] = last
  local key, place = position_key(object), check.caller()
  local write = runner.writer(place)
  local turn = turner(object, write, "heading", "pitch")
  local rolls = check.has(object, "pitch") and check.has(object, "roll")
  return (runner.start(object, key, place, function(_, dt)
    local speed, length = ride.speed or 1, path:length()
    local from = state.rides[id] or (ride.start or 0) / length
    local goes_on = state.rides[id] and from == last.share
    if goes_on then from = keep_place(path, last) end
    local share = from + speed * dt / length
    local ended = not path.closed and (speed > 0 and share >= 1 or speed < 0 and share <= 0)
    share = path.closed and share % 1 or math.max(0, math.min(1, share))
    state.rides[id] = share
    local x, y, z = path:at(share * length)
    write(object, key, {x, y + (ride.ground and ride.ground:height(x, z) or 0), z})
    last.share, last.length, last.x, last.y, last.z = share, length, x, y, z
    if ride.face ~= false then
      turn(vec.angles(vec.scale({path:tangent(share * length)}, speed < 0 and -1 or 1)))
      -- A loop's roll is added to the object's own.
      local roll = rolls and goes_on
        and path:roll(from * length, from * length + speed * dt, last.roll, dt) or 0
      if roll ~= last.roll then write(object, "roll", object.roll - last.roll + roll) end
      last.roll = roll
    end
    return ended
  end))
end

---@class Attachment
---@field node? string A node of the parent's mesh, to follow in place of the parent itself.
---@field offset? Vector In the parent's own axes: ahead, up and to the right.
---@field turn? boolean False ignores the parent's angles, and takes the offset in the world's axes.
---@field heading? number Added to the parent's.
---@field pitch? number Added to the parent's.

---Keeps `child` on `parent`. Rigs run in the order that they were made, so attach a parent first.
---@param child any
---@param parent any
---@param attachment? Attachment
---@return Motion
function rig.attach(child, parent, attachment)
  local how = attachment or {}
  check.object(child, "the child", "pose", BODY)
  check.object(parent, "the parent", "pose", BODY)
  check.that(child ~= parent, parent, "the parent", "another object than the child")
  check.options(how, "the attachment's options", {"offset", "turn", "heading", "pitch", "node"})
  check.that(how.node == nil or type(how.node) == "string", how.node, "node", "a node's name")
  if how.node then check.object(parent, "the parent", "node", "a model, to have nodes") end
  check.vector(how.offset or {0, 0, 0}, "offset")
  check.flag(how.turn, "turn")
  check.number(how.heading or 0, "heading")
  check.number(how.pitch or 0, "pitch")

  local key, place = position_key(child), check.caller()
  local write = runner.writer(place)
  local turn = turner(child, write, "heading", "pitch", "roll")
  return (runner.start(child, key, place, function()
    local x, y, z, heading, pitch, roll = parent[how.node and "node" or "pose"](parent, how.node)
    local offset = how.offset or {0, 0, 0}
    if how.turn ~= false then
      offset = vec.rotate(offset, heading, pitch, roll)
      turn(heading + (how.heading or 0), pitch + (how.pitch or 0), roll)
    end
    write(child, key, vec.add({x, y, z}, offset))
  end))
end

return rig
