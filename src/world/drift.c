#include "world/drift.h"

#include "base/period.h"

static double lap_of(double period, double time) {
  return round((time - period_time(period, time)) / period);
}

/* As if it had always had its present velocity. */
static Vec3 origin_in(const Drift *drift, int laps) {
  return vec3_step(drift->travel, drift->velocity,
                   laps * drift->period - period_time(drift->period, drift->time));
}

void drift_sync(Drift *drift, const World *world, Vec3 velocity) {
  if (drift->period == world->period && vec3_length(drift->travel) > 0) return;
  drift->period = world->period, drift->time = world->time, drift->velocity = velocity;
  for (int i = 0; i < COUNT_OF(drift->origins); i++) drift->origins[i] = origin_in(drift, i - 1);
}

void drift_step(Drift *drift, const World *world, Vec3 velocity) {
  double before = drift->time;
  drift->step = vec3_scale(velocity, TICK_SECONDS);
  drift->travel = vec3_add(drift->travel, drift->step);
  drift->time = world->time, drift->velocity = velocity;
  if (drift->period == 0 || lap_of(drift->period, before) == lap_of(drift->period, drift->time))
    return;
  drift->origins[0] = drift->origins[1], drift->origins[1] = drift->origins[2];
  drift->origins[2] = origin_in(drift, 1);
}

static Vec3 origin_of(const Drift *drift, double laps) {
  double kept = clamp(laps, -1, 1);
  return vec3_step(drift->origins[(int)kept + 1], drift->velocity, (laps - kept) * drift->period);
}

Drifted drift_before(const Drift *drift, double ticks) {
  if (drift->period == 0) return (Drifted){.travel = vec3_step(drift->travel, drift->step, -ticks)};
  double time = drift->time - ticks * TICK_SECONDS,
         laps = lap_of(drift->period, time) - lap_of(drift->period, drift->time);
  Vec3 origin = origin_of(drift, laps);
  return (Drifted){
      vec3_sub(vec3_step(drift->travel, drift->velocity, -ticks * TICK_SECONDS), origin),
      vec3_sub(origin_of(drift, laps + 1), origin),
      smoothstep(0, drift->period, period_time(drift->period, time))};
}

Vec2 drifted_weights(Drifted drifted, double size) {
  const double alike_within = 0.35; /* Of a feature. */
  double apart = vec3_length(drifted.echo) / (alike_within * size), share = drifted.share,
         gain = 1 / sqrt(1 - 2 * share * (1 - share) * (1 - exp(-apart * apart)));
  return (Vec2){gain * (1 - share), gain * share};
}
