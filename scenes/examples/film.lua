-- Everything here is a function of the clock, so a save in mid-film carries on from that moment.

local shots = require "shots"
local track = require "track"

local LENGTH = 20

shots.play {
  loop = LENGTH,
  { -- A slow push in over the sand.
    at = 0, target = {-4, -4.6, -1},
    position = track.new {{0, {11, -5.4, 4}}, {8, {8, -5.3, 2.8}, "linear"}},
  },
  { -- Cut to the kelp, and rise along it.
    at = 7, fov = 62, target = track.new {{0, {-11, -4.5, -1}}, {8, {-10, -1, -1}}},
    position = track.new {{0, {-3.5, -5.6, 3}}, {8, {-4.2, -4.2, 2.5}, "linear"}},
  },
  {at = 13, blend = 3, position = {-2, -5.3, 7}, target = "fish", fov = 46}, -- Glide to the school.
}

track.play(scene.title, "opacity", {loop = LENGTH, {0.5, 0}, {2, 1}, {5, 1}, {6.5, 0}})
track.play(scene.caption, "text", {
  loop = LENGTH,
  {0, ""}, {8, "Kelp grows toward the light…"}, {12.5, ""}, {15, "…and the school keeps watch."},
})
track.play(scene.camera, "exposure", {loop = LENGTH, {0, -3}, {1.2, 0}, {18.5, 0}, {LENGTH, -6}})
