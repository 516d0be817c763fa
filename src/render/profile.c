#include "render/profile.h"

#include "gpu/device.h"
#include "platform/clock.h"

Cost cost_now(void) { return (Cost){clock_seconds(), clock_processor_seconds()}; }

Cost cost_since(Cost start) {
  Cost now = cost_now();
  return (Cost){now.wall - start.wall, now.processor - start.processor};
}

void profile_begin(Profile *profile, bool on) {
  if (on) device_finish();
  *profile = (Profile){.on = on, .since = on ? cost_now() : (Cost){0}};
}

static void charge(Costs *costs, int stage, Cost cost) {
  costs->stages[stage].wall += cost.wall;
  costs->stages[stage].processor += cost.processor;
}

Account profile_switch(Profile *profile, Account next) {
  Account settled = profile->account;
  profile->account = next;
  if (!profile->on) return settled;
  device_finish();
  Cost cost = cost_since(profile->since);
  charge(&profile->total, settled.stage, cost);
  if (settled.object) charge(settled.object, settled.stage, cost);
  profile->since = cost_now();
  return settled;
}

void profile_end(Profile *profile) {
  profile_switch(profile, (Account){0});
  profile->on = false;
}
