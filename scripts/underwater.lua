-- Directs the underwater scene: leads the school round the reef, and points the camera at one
-- subject after another as it rides the tour.

local rig = require "rig"
local vec = require "vec"

local camera, tour = scene.camera, scene.tour

-- The school and its hunters circle the middle of the reef.
rig.ride(scene.fish, scene.circuit, {speed = 0.18})
rig.ride(scene.jacks, scene.circuit, {speed = 0.18})

local function school()
  return vec.add({scene.fish:centroid()}, {0, -0.5, 0}) -- Aiming low keeps the floor in view.
end

local function ahead(rise)
  return function() return vec.add({tour:at(camera.travel + 7)}, {0, rise, 0}) end
end

-- Each subject holds the camera until this share of the tour.
local stretches = {
  {ends = 0.24, subject = school},
  {ends = 0.42, subject = ahead(1.5)},  -- Into the kelp, against the light.
  {ends = 0.52, subject = ahead(7)},    -- Up at Snell's window.
  {ends = 0.68, subject = school},
  {ends = 0.84, subject = ahead(-2.2)}, -- Down at the caustics on the sand.
  {ends = 1.00, subject = school},
}

local function subject_now()
  local share = camera.travel / tour:length() % 1
  for _, stretch in ipairs(stretches) do
    if share <= stretch.ends then return stretch.subject() end
  end
end

-- Easing twice makes every pan start and end gently. Both points outlive a reload in `state`.
function on.update(dt)
  local subject, share = subject_now(), 1 - math.exp(-dt / 1.3)
  state.lead = vec.mix(state.lead or subject, subject, share)
  state.aim = vec.mix(state.aim or subject, state.lead, share)
  camera.target = state.aim
end
