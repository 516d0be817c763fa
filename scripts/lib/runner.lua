-- The list of things that the library moves each tick: tweens, tracks, shots and rigs.

local check = require "check"
local report = require "eelgrass.report"

local runner = {}

---Seconds by which a moment may be missed, since sums of ticks are not exact.
runner.SLACK = 1e-6

---@class Motion Something that runs each tick until it ends or is cancelled.
---@field done boolean
---@field package step fun(time: number, dt: number): boolean? Returns true when it has ended.
---@field package place string
---@field package owner table|userdata
---@field package key string
local Motion = {}
Motion.__index = Motion

---Stops it where it is.
function Motion:cancel()
  check.that(getmetatable(self) == Motion, self, "cancel's subject", "a motion; use a colon")
  self.done = true
end

local motions = {}
local reached, kept = 0, 0 -- In this tick: the motion being stepped, and how many go on.
local holders = {} -- By owner, then by key: the motion that has it.

---Starts a motion, in place of any other that holds the same key of the same owner.
---@param owner table|userdata
---@param key string
---@param place string From check.caller.
---@param step fun(time: number, dt: number): boolean?
---@return Motion
function runner.start(owner, key, place, step)
  local motion = setmetatable({done = false, step = step, place = place, owner = owner, key = key},
    Motion)
  local held = holders[owner] or {}
  if held[key] then held[key].done = true end
  holders[owner], held[key] = held, motion
  motions[#motions + 1] = motion
  return motion
end

local writers = {}

---A function that assigns owner[key] from what Lua takes to be the author's own line, so that an
---error, a pin's warning and the panel's Save all name that line rather than the library.
---@param place string From check.caller.
---@return fun(owner: any, key: string, value: any)
function runner.writer(place)
  if not writers[place] then
    local file, line = place:match("^(.*):(%d+): $")
    local code = "return function(owner, key, value) owner[key] = value end"
    local lines = ("\n"):rep(tonumber(line or 1) - 1)
    writers[place] = assert(load(lines .. code, "@" .. (file or "motion")))()
  end
  return writers[place]
end

---What a motion must know of the value that it moves.
---@param owner any
---@param key string
---@return fun(value: any): any fit Makes a value of the kind that is wanted there.
---@return number? low, number? high
function runner.limits(owner, key)
  if type(owner) ~= "userdata" then return function(value) return value end end
  local is_count, is_scale = math.type(owner[key]) == "integer", key == "scale"
  return function(value)
    if not check.is_number(value) then return value end
    return is_count and (value + 0.5) // 1 or is_scale and {value, value, value} or value
  end, player.range(owner, key)
end

---Set by `task`, so that a task sees a motion end in the tick that it does.
---@type fun(dt: number)?
runner.after_motions = nil

local function finish(motion)
  motion.done = true
  local held = holders[motion.owner]
  if not held or held[motion.key] ~= motion then return end
  held[motion.key] = nil
  if not next(held) then holders[motion.owner] = nil end
end

-- Starts after `reached`, so that it can carry on past a motion that has failed.
local function step_all(time, dt, count)
  for i = reached + 1, count do
    local motion = motions[i]
    reached = i
    if motion.done or motion.step(time, dt) then
      finish(motion)
    else
      kept = kept + 1
      motions[kept] = motion
    end
  end
end

-- Every script's motions share this callback, so one that fails ends alone.
function on.update(dt)
  local count = #motions
  reached, kept = 0, 0
  repeat
    local ran, problem = pcall(step_all, player.time(), dt, count)
    if not ran then
      finish(motions[reached])
      -- A fault inside the library is that of the line that started the motion.
      local in_library = tostring(problem):find("scripts/lib/[%w_]+%.lua:%d+: ")
      report(in_library and motions[reached].place .. check.without_place(problem)
        or tostring(problem))
    end
  until ran
  -- Closing the gap from beyond the list's end also keeps any that were started meanwhile.
  table.move(motions, count + 1, #motions + count - kept, kept + 1)
  if runner.after_motions then runner.after_motions(dt) end
end

return runner
