-- Directs the lake: the boat's course, the pointer's rings and wakes, and a shower that comes and goes.

local lake, ripples, land = scene.lake, scene.ripples, scene.land

local BOAT_SPEED = 1.05   -- m/s; faster than the ripples, so that its wake is a V.
local SHOWER_PERIOD = 70  -- Seconds from one shower to the next.
local DOWNPOUR = 30       -- Drops a second at its height.
local BOUNCE_TICKS = 13   -- Between the bounces of one drop.

-- Where a point of the picture falls on the lake, or nil if it is on land or in the sky.
local function on_water(x, y)
  local eye_x, eye_y, eye_z, dx, dy, dz = scene.camera:ray(x, y)
  local distance = (lake.level - eye_y) / dy
  if not (distance > 0 and distance < 300) then return nil end
  local place = {x = eye_x + dx * distance, z = eye_z + dz * distance}
  return land:height(place.x, place.z) < lake.level and place or nil
end

-- A drop bounces a few times, each time less, which is what sends out a train of rings.
state.splashes = state.splashes or {}

local function splash(x, z, radius, depth)
  table.insert(state.splashes, {x = x, z = z, radius = radius, depth = depth, age = 0})
end

local function bounce_splashes()
  for i = #state.splashes, 1, -1 do
    local drop = state.splashes[i]
    local bounces, ticks_since = drop.age // BOUNCE_TICKS, drop.age % BOUNCE_TICKS
    if ticks_since == 0 then
      ripples:drop(drop.x, drop.z, drop.radius, -drop.depth * (-0.8) ^ bounces)
    end
    drop.age = drop.age + 1
    if bounces == 4 then table.remove(state.splashes, i) end
  end
end

local finger -- Where a drag on the water has got to.

-- Returning true keeps the drag from the camera. One that starts on land or sky still turns it.
function on.pointer(x, y, button, down)
  if button ~= "left" then return end
  finger = down and on_water(x, y) or nil
  if finger then
    splash(finger.x, finger.z, 0.14, 0.13)
    return true
  end
end

-- A row of small dents, close enough together to leave one wake however fast the pointer goes.
function on.move(x, y)
  local to = finger and on_water(x, y)
  if not to then return end
  local dx, dz = to.x - finger.x, to.z - finger.z
  local dents = math.min(math.floor(math.sqrt(dx * dx + dz * dz) / 0.08), 200)
  for i = 1, dents do
    ripples:drop(finger.x + dx * i / dents, finger.z + dz * i / dents, 0.12, -0.02)
  end
  if dents > 0 then finger = to end
end

local function sail(time)
  local x, _, z = scene.course:at(BOAT_SPEED * time)
  local ahead_x, _, ahead_z = scene.course:at(BOAT_SPEED * time + 0.3)
  scene.boat.position = {x, 0, z}
  scene.boat.heading = math.deg(math.atan(ahead_z - z, ahead_x - x))
  scene.boat.roll = 5 + 2 * math.sin(time * 0.9)
end

-- `strength` runs from 0, when only a fish breaks the surface now and then, to 1.
local function rain(strength, dt)
  state.drops_due = (state.drops_due or 0) + (0.9 + DOWNPOUR * strength) * dt
  while state.drops_due >= 1 do
    state.drops_due = state.drops_due - 1
    local x, z = 2 + 15 * math.random() ^ 1.4, 13 * math.random() - 5
    splash(x, z, 0.08, 0.08 - 0.035 * strength)
  end
  scene.sky.clouds = 0.5 + 0.4 * strength
  scene.sky.fog_distance = 1400 / (1 + 3 * strength)
end

function on.update(dt)
  local time = player.time()
  sail(time)
  rain(math.max(0, -math.sin(2 * math.pi * time / SHOWER_PERIOD)) ^ 2, dt)
  if dt > 0 then bounce_splashes() end
  scene.barrel:drive(0.05, 0.12) -- It drifts in a small circle.
end
