-- Tweens: take a parameter, or a table's field, from its present value to another over some time.

local blend = require "blend"
local check = require "check"
local runner = require "runner"

local tween = {}

local SLACK = runner.SLACK

local function starter(is_angle)
  return function(owner, key, to, seconds, easing)
    check.field(owner, key)
    local fit, low, high = runner.limits(owner, key)
    local from, ease = owner[key], blend.easing(easing)
    check.that(blend.between(from, from), from, ('the present value of "%s"'):format(key),
      "set to a number, list or color first")
    check.that(not is_angle or check.is_number(from), from, "the present angle", "a number")
    local between = blend.between(fit(from), fit(to), is_angle, low, high)
    check.that(between, to, "the end value", "a number, list or color like the present one")
    check.within(to, "the end value", low, high)
    check.number(seconds, "the seconds", 0)
    check.that(ease, easing, "the easing", blend.EASINGS)

    local place, start = check.caller(), player.time()
    local write, finish = runner.writer(place), start + seconds - SLACK
    local is_count = type(owner) == "userdata" and math.type(from) == "integer"
    local last = is_angle and between(1) or to
    -- Names that a table of uniforms leaves out keep their values.
    if type(to) == "table" and #to == 0 then last = between(1) end
    if is_count then
      local exact = between
      between, last = function(share) return fit(exact(share)) end, fit(last)
    end
    return (runner.start(owner, key, place, function(time)
      if time < finish then
        write(owner, key, between(ease((time - start) / seconds)))
      else
        write(owner, key, last)
        return true
      end
    end))
  end
end

---Tweens a number, a color, or a table of those. It takes over from any motion of the same key.
---@type fun(owner: any, key: string, to: Blendable, seconds: number, easing?: Easing): Motion
tween.to = starter(false)

---The same for degrees, going the short way round.
---@type fun(owner: any, key: string, to: number, seconds: number, easing?: Easing): Motion
tween.angle = starter(true)

return tween
