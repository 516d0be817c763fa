-- Tasks: functions that read from top to bottom and wait as they go, on the scene's clock.

local check = require "check"
local report = require "eelgrass.report"
local runner = require "runner"

local task = {}

---@class Task
---@field done boolean
---@field package thread thread
---@field package place string
---@field package ready? fun(): any Whether its wait is over.
---@field package children Task[]
---@field package parent? Task
local Task = {}
Task.__index = Task

local SLACK = runner.SLACK

local tasks = {}
local running ---@type Task?

---Stops it at its wait, with the tasks that it is waiting for in `all` or `any`.
function Task:cancel()
  check.that(getmetatable(self) == Task, self, "cancel's subject", "a task; use a colon")
  self.done = true
  for _, child in ipairs(self.children) do child:cancel() end
end

-- An error that names no line of its own is blamed on the line that started the task.
local function placed(self, problem)
  return (tostring(problem):find("^.-:%d+: ") and "" or self.place) .. tostring(problem)
end

local function resume(self, ...)
  local outer = running
  running, self.ready = self, nil
  local ran, result = coroutine.resume(self.thread, ...)
  running = outer
  if not ran or coroutine.status(self.thread) == "dead" then self.done = true end
  if ran then return end
  error(placed(self, result), 0)
end

local function start(place, body, ...)
  local thread = coroutine.create(body)
  local self = setmetatable({done = false, thread = thread, place = place, children = {}}, Task)
  tasks[#tasks + 1] = self
  resume(self, ...)
  return self
end

local function check_in_task()
  if not running or running.thread ~= coroutine.running() then
    error("only a task can wait; put this inside task.run(function() ... end)", 3)
  end
end

local function pause(ready)
  running.ready = ready
  coroutine.yield()
end

local function pause_until(time)
  pause(function() return player.time() >= time - SLACK end)
end

---Runs `body` now, as far as its first wait. Further arguments are passed to it.
---@param body function
---@return Task
function task.run(body, ...)
  check.func(body, "the task")
  return (start(check.caller(), body, ...))
end

---Waits for some seconds, or with none until the next tick.
---@param seconds? number
function task.wait(seconds)
  check_in_task()
  check.number(seconds or 0, "the seconds", 0)
  pause_until(player.time() + math.max(seconds or 0, 1 / 60))
end

---Waits until `condition` returns something true, and returns that.
---@generic T
---@param condition fun(): T
---@return T
function task.wait_until(condition)
  check_in_task()
  check.func(condition, "the condition")
  local result = condition()
  if not result then
    pause(function()
      result = condition()
      return result
    end)
  end
  return result
end

---Waits for tasks, tweens or any other motions to end.
---@param ... {done: boolean}
function task.wait_for(...)
  check_in_task()
  local others = table.pack(...)
  for i = 1, math.max(others.n, 1) do
    check.that(type(others[i]) == "table" and type(others[i].done) == "boolean", others[i],
      "what to wait for", "a task or a tween")
  end
  local function over()
    for _, other in ipairs(others) do
      if not other.done then return false end
    end
    return true
  end
  if not over() then pause(over) end
end

local key_waits = {}
local PLAYERS_KEYS = {
  escape = 1, f1 = 1, f2 = 1, f5 = 1, f6 = 1, f7 = 1, f10 = 1, f11 = 1, f12 = 1,
}

---Waits for a key to go down, or with no name for any key. Returns its name.
---@param name? KeyName
---@return KeyName
function task.wait_key(name)
  check_in_task()
  check.that(name == nil or pcall(player.down, name), name, "the key", 'a name such as "space"')
  check.that(not PLAYERS_KEYS[name], name, "the key", "one that the player does not keep")
  -- A wait that is cancelled again and again, with nobody at the keys, must not pile up.
  for i = #key_waits, 1, -1 do
    if key_waits[i].task.done then table.remove(key_waits, i) end
  end
  local wait = {name = name, task = running}
  key_waits[#key_waits + 1] = wait
  pause(function() return wait.pressed end)
  return wait.pressed
end

---Starts a task that calls `body` every so many seconds, from then on, until it is cancelled.
---@param seconds number
---@param body fun(count: integer) It may wait, which delays the next call if it overruns.
---@return Task
function task.every(seconds, body)
  check.number(seconds, "the seconds", 1 / 60)
  check.func(body, "what to repeat")
  return (start(check.caller(), function()
    local due, count = player.time(), 0
    while true do
      due, count = math.max(due + seconds, player.time()), count + 1
      pause_until(due)
      body(count)
    end
  end))
end

local function together(wait_for_all)
  return function(...)
    check_in_task()
    local bodies, parent, place = table.pack(...), running, check.caller()
    check.that(bodies.n > 0, nil, "the first argument", "a function")
    for i = 1, bodies.n do check.func(bodies[i], "each argument") end
    local first
    for i, body in ipairs(bodies) do
      if parent.done or first then break end
      parent.children[i] = start(place, function()
        body()
        if wait_for_all or first then return end
        first = i
        for _, child in ipairs(parent.children) do child:cancel() end
      end)
      parent.children[i].parent = parent
    end
    if parent.done then parent:cancel() end
    local function over()
      local left = false
      for _, child in ipairs(parent.children) do left = left or not child.done end
      return not left
    end
    if parent.done or not over() then pause(over) end
    parent.children = {}
    return first
  end
end

---Runs functions side by side, and waits until all have ended.
---@type fun(...: function)
task.all = together(true)

---Runs functions side by side until one ends, cancels the rest, and returns that one's number.
---@type fun(...: function): integer
task.any = together(false)

function on.key(name, down)
  for i = down and #key_waits or 0, 1, -1 do
    if (key_waits[i].name or name) == name then table.remove(key_waits, i).pressed = name end
  end
end

local function go_on(self)
  if self.ready and not self.ready() then return false end
  resume(self)
  return true
end

-- Tells whether its wait was over. Every script's tasks share one callback, so one that fails ends
-- alone, but for those that it shares a `task.all` or a `task.any` with.
local function try(self)
  local ran, result = pcall(go_on, self)
  if ran then return result end
  report(placed(self, result))
  while self.parent do self = self.parent end
  self:cancel()
  return true
end

function runner.after_motions(dt)
  if dt == 0 then return end
  -- A task that ends may free one that was passed over, which then goes on in the same tick.
  local resumed = {}
  repeat
    local ended = false
    for i = 1, #tasks do
      local each = tasks[i]
      if not each.done and not resumed[each] and try(each) then
        resumed[each] = true
        ended = ended or each.done
      end
    end
  until not ended
  for i = #tasks, 1, -1 do
    if tasks[i].done then table.remove(tasks, i) end
  end
end

return task
