-- show(...) prints its arguments as one line of JSON, with every digit, for harness.py to read.

local function escape(character)
  return ("\\u%04x"):format(character:byte())
end

local function encode(value)
  if type(value) == "table" then
    local parts, is_list = {}, true
    for key, item in pairs(value) do
      is_list = is_list and key == #parts + 1
      parts[#parts + 1] = (is_list and "" or encode(tostring(key)) .. ":") .. encode(item)
    end
    return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
  elseif value == nil then
    return "null"
  elseif math.type(value) == "float" then
    return value ~= value and "NaN" or (("%.16e"):format(value):gsub("inf", "Infinity"))
  elseif type(value) == "number" or type(value) == "boolean" then
    return tostring(value)
  end
  return '"' .. tostring(value):gsub('[%c"\\]', escape) .. '"'
end

return function(...)
  local values = table.pack(...)
  for i = 1, values.n do
    values[i] = encode(values[i])
  end
  print("show [" .. table.concat(values, ",") .. "]")
end
