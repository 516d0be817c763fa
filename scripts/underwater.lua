-- Directs the underwater scene: steers the shark, and points the camera at one subject after
-- another as it rides the tour.

local blend = require "blend"
local vec = require "vec"

local camera, tour, shark = scene.camera, scene.tour, scene.shark

local USUAL_FOV = camera.fov
local HUNT = 26    -- Seconds from one of the shark's runs to the next.
local CIRCLE = 4.4 -- How far from the ball it circles in between, in metres.

local function middle_of(flock, rise)
  return function() return vec.add({flock:centroid()}, {0, rise, 0}) end
end

-- The shark swims for its `center`: a point ahead on its circle, or the ball's far side.
local function steer_shark()
  local ball = scene.fish.center
  local bearing = vec.angles(vec.sub({shark:centroid()}, ball))
  local lead = player.time() % HUNT > 0.7 * HUNT and 180 or 50
  shark.center = vec.add(ball, vec.scale(vec.toward(bearing + lead, 0), CIRCLE))
end

local function ahead(rise)
  return function() return vec.add({tour:at(camera.travel + 7)}, {0, rise, 0}) end
end

local function fixed(point)
  return function() return point end
end

-- Each subject holds the camera until this share of the tour.
local stretches = {
  {ends = 0.08, subject = middle_of(scene.fish, -0.9)}, -- The ball, with the floor in view.
  {ends = 0.27, subject = fixed {2.4, -5.6, 4.6}},      -- The reef, with the ball behind.
  {ends = 0.38, subject = middle_of(shark, -0.3)},
  {ends = 0.55, subject = fixed {-11, -4, -5}},       -- Into the kelp, against the light.
  {ends = 0.68, subject = fixed {-2.5, 0.5, -1}, fov = 92}, -- Up past the ball, at Snell's window.
  {ends = 0.78, subject = middle_of(scene.fish, -0.3)},
  {ends = 0.88, subject = ahead(-2.6)},                 -- Down at the caustics on the sand.
  {ends = 1.00, subject = middle_of(scene.fish, -0.9)},
}

local function stretch_now()
  local share = camera.travel / tour:length() % 1
  for _, stretch in ipairs(stretches) do
    if share <= stretch.ends then return stretch end
  end
end

-- Easing twice starts and ends every pan and zoom gently. Both stages outlive a reload in `state`.
function on.update(dt)
  steer_shark()
  local stretch, share = stretch_now(), 1 - math.exp(-dt / 1.3)
  local wanted = {target = stretch.subject(), zoom = stretch.fov or USUAL_FOV}
  state.lead, state.aim = state.lead or {}, state.aim or {}
  for name, value in pairs(wanted) do
    state.lead[name] = blend.mix(state.lead[name] or value, value, share, "linear")
    state.aim[name] = blend.mix(state.aim[name] or value, state.lead[name], share, "linear")
  end
  camera.target, camera.fov = state.aim.target, state.aim.zoom
end
