-- Directs the underwater scene: leads the school round the reef, and points the camera at one
-- subject after another as it rides the tour.

local camera, tour = scene.camera, scene.tour

local function ease(from, to, share)
  local result = {}
  for axis = 1, 3 do
    result[axis] = from[axis] + (to[axis] - from[axis]) * share
  end
  return result
end

-- The middle of a flock, from a few of its members.
local function middle_of(flock)
  local samples = flock and math.min(flock.count, 16) or 0
  local middle = {0, -4, 0}
  for i = 1, samples do
    middle = ease(middle, {flock:member(i)}, 1 / i)
  end
  return middle
end

local function school()
  local middle = middle_of(scene.fish)
  middle[2] = middle[2] - 0.5 -- Aiming low keeps the floor in the picture.
  return middle
end

local function ahead(rise)
  return function()
    local x, y, z = tour:at(camera.travel + 7)
    return {x, y + rise, z}
  end
end

-- Each subject holds the camera until this share of the tour.
local stretches = {
  {ends = 0.24, subject = school},
  {ends = 0.42, subject = ahead(1.5)}, -- Into the kelp, against the light.
  {ends = 0.52, subject = ahead(7)},   -- Up at Snell's window.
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

function on.update(dt)
  -- The school and its hunters circle the middle of the reef.
  local turn = player.time() / 14
  local home = {2.5 * math.cos(turn), -4.3, 2.5 * math.sin(turn)}
  if scene.fish then scene.fish.center = home end
  if scene.jacks then scene.jacks.center = home end

  -- Easing twice makes every pan start and end gently. Both points outlive a reload in `state`.
  local subject, share = subject_now(), 1 - math.exp(-dt / 1.3)
  state.lead = ease(state.lead or subject, subject, share)
  state.aim = ease(state.aim or subject, state.lead, share)
  camera.target = state.aim
end
