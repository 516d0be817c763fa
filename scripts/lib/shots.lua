-- Camera shots, with cuts and blends, on the scene's clock.

local blend = require "blend"
local check = require "check"
local runner = require "runner"
local vec = require "vec"

local shots = {}

---@alias Place Vector|string|fun(seconds: number): Vector A point, an object's name, or a function
---of the seconds since the shot began, such as a track.

---@class Shot
---@field at number When it begins, on the scene's clock.
---@field position Place
---@field target Place
---@field fov? number|fun(seconds: number): number
---@field blend? number Seconds to glide in from the shot before. With none it is a cut.
---@field easing? Easing

local SLACK = runner.SLACK
local FIELDS = {"at", "position", "target", "fov", "blend", "easing"}

local function is_place(value)
  return check.is_vector(value, 3) or type(value) == "function"
    or type(value) == "string" and check.has(scene[value], "pose")
end

local function place_at(place, seconds)
  if type(place) == "string" then
    local x, y, z = scene[place]:pose()
    return {x, y, z}
  end
  local point = type(place) == "function" and place(seconds) or place
  if not check.is_vector(point, 3) then error("a shot's function must return {x, y, z}") end
  return point
end

local function view_of(shot, seconds, usual_fov)
  local fov = type(shot.fov) == "function" and shot.fov(seconds) or shot.fov or usual_fov
  return place_at(shot.position, seconds), place_at(shot.target, seconds), fov
end

-- A shot's view as it glides in from the one before, which may itself still be gliding.
local function blended(list, index, time, lap, usual_fov)
  local shot, has_before = list[index], index > 1 or lap > 0
  local seconds, glide = math.max(time - shot.at, 0), has_before and shot.blend or 0
  local position, target, fov = view_of(shot, seconds, usual_fov)
  if seconds < glide then
    if index == 1 then index, time, lap = #list + 1, time + list.loop, lap - 1 end
    local share = blend.easing(shot.easing)(seconds / glide)
    local old_position, old_target, old_fov = blended(list, index - 1, time, lap, usual_fov)
    position, target = vec.mix(old_position, position, share), vec.mix(old_target, target, share)
    fov = old_fov + (fov - old_fov) * share
  end
  return position, target, fov, glide
end

local function direct(list, usual_fov, write)
  local showing
  return function(time)
    local lap = list.loop and (time + SLACK) // list.loop or 0
    time = time - lap * (list.loop or 0)
    local index = 1
    while list[index + 1] and list[index + 1].at <= time + SLACK do index = index + 1 end
    local position, target, fov, glide = blended(list, index, time, lap, usual_fov)
    local camera = scene.camera
    write(camera, "position", position)
    write(camera, "target", target)
    write(camera, "fov", fov)
    if showing ~= index + lap * #list and glide == 0 then camera:cut() end
    showing = index + lap * #list
  end
end

---Gives the camera to a list of shots. Each lasts until the next begins.
---@param list Shot[]|{loop: number?} With `loop`, the list repeats with that period.
---@return Motion
function shots.play(list)
  check.options(list, "the list of shots", {"loop"}, true)
  check.that(#list > 0, list, "the list of shots", "a list of at least one")
  check.number(list.loop or 1, "loop", 1 / 60)
  for i, shot in ipairs(list) do
    local name, wanted = "shot " .. i, "a point, a function, or the name of something that is there"
    check.options(shot, name, FIELDS)
    check.number(shot.at, name .. "'s at", i > 1 and list[i - 1].at or nil)
    check.that(is_place(shot.position), shot.position, name .. "'s position", wanted)
    check.that(is_place(shot.target), shot.target, name .. "'s target", wanted)
    check.number(type(shot.fov) == "function" and 1 or shot.fov or 1, name .. "'s fov", 0.01)
    check.number(shot.blend or 0, name .. "'s blend", 0)
    check.that(blend.easing(shot.easing), shot.easing, name .. "'s easing", blend.EASINGS)
  end
  scene.camera.path, scene.camera.orbit = nil, nil
  local place = check.caller()
  local step = direct(list, scene.camera.fov, runner.writer(place))
  return (runner.start(scene.camera, "position", place, step))
end

return shots
