-- Tweens: take a parameter, or a table's field, from its present value to another over some time.

local blend = require "blend"
local check = require "check"
local runner = require "runner"

local tween = {}

local SLACK = 1e-6 -- Seconds: sums of ticks are not exact.

local function starter(is_angle)
  return function(owner, key, to, seconds, easing)
    check.field(owner, key)
    local from, ease = owner[key], blend.easing(easing)
    check.that(blend.between(from, from), from, "the present value", "a number, list or color")
    local between = blend.between(from, to, is_angle)
    check.that(between, to, "the end value", "a number, list or color like the present one")
    check.number(seconds, "the seconds", 0)
    check.that(ease, easing, "the easing", blend.EASINGS)

    local is_count = type(owner) == "userdata" and math.type(from) == "integer"
    local start = player.time()
    local finish = start + seconds - SLACK
    local last = is_angle and between(1) or to
    return (runner.start(owner, key, check.caller(), function(time)
      if time >= finish then
        owner[key] = last
        return true
      end
      local value = between(ease((time - start) / seconds))
      owner[key] = is_count and (value + 0.5) // 1 or value
    end))
  end
end

---Tweens a number, a list of numbers or a color. It takes over from any motion of the same key.
---@type fun(owner: any, key: string, to: Blendable, seconds: number, easing?: Easing): Motion
tween.to = starter(false)

---The same for degrees, going the short way round.
---@type fun(owner: any, key: string, to: number, seconds: number, easing?: Easing): Motion
tween.angle = starter(true)

return tween
