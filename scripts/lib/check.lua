-- Checks of the library's arguments. Each raises its error at the line that called the library.

local check = {}

local function describe(value)
  return type(value) == "string" and ("%q"):format(value)
    or check.is_vector(value) and ("a list of %d numbers"):format(#value)
    or type(value) == "table" and "a table" or tostring(value)
end

-- The stack here: fail, a check, the library's function, and the author's line.
local function fail(name, wanted, value)
  error(("%s must be %s, not %s"):format(name, wanted, describe(value)), 4)
end

---@param value any
---@return boolean
function check.is_number(value)
  return type(value) == "number" and value - value == 0
end

---@param value any
---@param count? integer How many numbers; any from 1 up unless given.
---@return boolean
function check.is_vector(value, count)
  if type(value) ~= "table" or #value == 0 or #value ~= (count or #value) then return false end
  for i = 1, #value do
    if not check.is_number(value[i]) then return false end
  end
  return true
end

---@param holds any
---@param value any
---@param name string
---@param wanted string
function check.that(holds, value, name, wanted)
  if not holds then fail(name, wanted, value) end
end

---@param value any
---@param name string
---@param least? number
function check.number(value, name, least)
  if not check.is_number(value) or (least and value < least) then
    fail(name, least and ("a number of %g or more"):format(least) or "a number", value)
  end
end

---@param value any
---@param name string
function check.vector(value, name)
  if not check.is_vector(value, 3) then fail(name, "three numbers, {x, y, z}", value) end
end

---@param value any
---@param name string
function check.func(value, name)
  if type(value) ~= "function" then fail(name, "a function", value) end
end

---True, false or nil.
---@param value any
---@param name string
function check.flag(value, name)
  if value ~= nil and type(value) ~= "boolean" then fail(name, "true or false", value) end
end

---Whether an object has a parameter or a method.
---@param object any
---@param member any
---@return boolean
function check.has(object, member)
  return type(object) == "userdata" and pcall(function() return object[member] end)
end

---A number, or a list of them, that a parameter's range allows. Other values pass.
---@param value any
---@param name string
---@param low? number
---@param high? number
function check.within(value, name, low, high)
  local numbers = check.is_vector(value) and value or check.is_number(value) and {value} or {}
  for i = 1, low and #numbers or 0 do
    if numbers[i] < low or numbers[i] > high then
      fail(name, ("from %g to %g"):format(low, high), numbers[i])
    end
  end
end

---An object that has the method.
---@param value any
---@param name string
---@param method string
---@param wanted string
function check.object(value, name, method, wanted)
  if not check.has(value, method) then fail(name, wanted, value) end
end

---An object's parameter, or a table's field.
---@param owner any
---@param key any
function check.field(owner, key)
  if type(owner) ~= "table" and type(owner) ~= "userdata" then
    fail("the owner", "an object, such as scene.sky, or a table", owner)
  end
  if type(key) ~= "string" then fail("the parameter", "a name in quotes", key) end
  local readable, problem = pcall(function() return owner[key] end)
  if not readable then error(check.without_place(problem), 3) end
end

---A table of named values, with no name that is not in `allowed`.
---@param value any
---@param name string
---@param allowed string[]
---@param is_list? boolean It may have numbered items too.
function check.options(value, name, allowed, is_list)
  if type(value) ~= "table" then fail(name, "a table", value) end
  if not is_list and #value > 0 then fail("each value in " .. name, "named", value[1]) end
  local listed = table.concat(allowed, ", ")
  for key in pairs(value) do
    if type(key) == "string" and not (", " .. listed .. ","):find(", " .. key .. ",", 1, true) then
      fail("each name in " .. name, "one of " .. listed, key)
    end
  end
end

---@param message any
---@return string
function check.without_place(message)
  return (tostring(message):gsub("^.-:%d+: ", ""))
end

---The "file:line: " that called the library, to blame for what goes wrong later.
---@return string
function check.caller()
  return (select(2, pcall(error, "", 4)))
end

return check
