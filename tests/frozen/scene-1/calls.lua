-- Every method with the number of its results, and every choice. `make freeze` adds to the end.
local function call(name, method, results, ...)
  assert(select("#", scene[name][method](scene[name], ...)) == results, name .. ":" .. method)
end

-- Rules that span parameters are checked only afterwards, when the value is back as it was.
local function choose(name, key, choice, field)
  local object = scene[name]
  local old, value = object[key], choice
  if field then
    value = {{}}
    for each, given in pairs(old[1]) do value[1][each] = given end
    value[1][field] = choice
  end
  object[key] = value
  object[key] = old
end

call("camera", "pose", 6)
call("camera", "ray", 6, 1, 1)
call("camera", "cut", 0)
call("light", "pose", 6)
choose("light", "kind", "point")
choose("light", "kind", "spot")
call("path", "length", 1)
call("path", "at", 3, 1)
call("path", "tangent", 3, 1)
choose("path", "knots", "uniform")
choose("path", "knots", "centripetal")
choose("path", "knots", "chord")
call("water", "velocity", 3, 1, 1, 1)
call("water", "height", 1, 1, 1)
call("water", "caustic_map", 1, 1, 1, 1, 1, 1)
choose("water", "bounds", "none")
choose("water", "bounds", "rectangle")
choose("water", "bounds", "ellipse")
choose("water", "caustics", "full")
choose("water", "caustics", "single")
choose("water", "caustics", "off")
choose("water", "reflection", "mirror")
choose("water", "reflection", "cube")
choose("water", "reflection", "image")
call("ripples", "drop", 0, 1, 1, 1, 1)
call("ripples", "splash", 0, 1, 1, 1)
call("ripples", "height", 1, 1, 1)
call("wind", "velocity", 3, 1, 1, 1)
call("model", "pose", 6)
choose("model", "shape", "box")
choose("model", "shape", "sphere")
call("roller", "pose", 6)
call("roller", "drive", 0, 1, 1)
call("scatter", "near", 1, 1, 1, 1)
call("flock", "member", 6, 1)
call("flock", "place", 0, 1, 1, 1, 1)
call("flock", "near", 1, 1, 1, 1, 1)
call("flock", "centroid", 3)
call("flock", "heading", 2)
call("flock", "attract", 0, 1, 1, 1, 1, 1)
call("flock", "scare", 0, 1, 1, 1, 1, 1)
call("flock", "pose", 6)
choose("flock", "look", "fish")
choose("flock", "look", "firefly")
call("kelp", "joint", 3, 1, 1)
call("grass", "trample", 0, 1, 1, 1)
call("grass", "flattened", 1, 1, 1)
call("terrain", "height", 1, 1, 1)
call("terrain", "normal", 3, 1, 1)
choose("terrain", "landforms", "hill", "kind")
choose("terrain", "landforms", "basin", "kind")
choose("terrain", "landforms", "flat", "kind")
choose("text", "align", "left")
choose("text", "align", "center")
choose("text", "align", "right")
call("path", "nearest", 1, 1, 1, 1, 1, 1)
call("path", "roll", 1, 1, 1, 1, 1)
