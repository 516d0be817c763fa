#include "objects/water/generated.h"

#include "base/random.h"

static double bed_height(const void *ground, double x, double z) {
  return ground_height(ground, x, z, 0);
}

static Vec2 bed_range(const void *ground, double x, double z, double reach) {
  return ((const Object *)ground)->type->ground.range(ground, x, z, reach);
}

Seabed generated_seabed(const Object *water) {
  const WaterParams *params = water->params;
  const Object *ground = ((const Water *)water->state)->ocean->bed_shape
                             ? world_find(water->world, params->ground.name)
                             : NULL;
  return (Seabed){ground && ground->type->ground.at ? ground : NULL, bed_height, bed_range,
                  params->level};
}

void generated_sync(Object *object, World *world) {
  const WaterParams *params = object->params;
  Water *water = object->state;
  if (water->ocean &&
      (water->ocean->surf.period != world->period || water->ocean->surf.seed != object->seed)) {
    ocean_destroy(water->ocean);
    water->ocean = NULL;
  }
  bool is_new = !water->ocean;
  if (is_new) water->ocean = ocean_create(object->seed, world->period);

  Spectrum spectrum = spectrum_of(params->weather);
  Wave waves[CHOP_WAVES];
  chop_generate(object->seed, &spectrum, waves);
  water->sea.count = 0;
  sea_set(&water->sea, waves, CHOP_WAVES, world->time, world->period);
  chop_set(&water->chop, &water->sea);

  const Object *ground = world_follow(world, params->ground, ROLE_GROUND);
  ocean_set(water->ocean, &spectrum,
            ground ? hash_number(ground->type->ground.shape(ground), water->settled_level) | 1 : 0,
            params->level, world->time, is_new || world->loading);
}

double generated_height(const Object *object, double x, double z, double time) {
  const Water *water = object->state;
  Seabed bed = generated_seabed(object);
  return ocean_height(water->ocean, &bed, (Vec2){x, z}, time,
                      chop_height(&water->chop, x, z, time));
}

void generated_add_flows(const Object *object, double time, const FlowBatch *batch) {
  const Ocean *ocean = ((const Water *)object->state)->ocean;
  Seabed bed = generated_seabed(object);
  Vec3 origin = vec3_step(batch->origin, VEC3_UP, -bed.level);
  for (int i = 0; i < batch->count; i++) {
    Vec3 flow = ocean_flow(
        ocean, &bed, vec3_add(origin, (Vec3){batch->at[0][i], batch->at[1][i], batch->at[2][i]}),
        time);
    batch->flow[0][i] += (float)flow.x, batch->flow[1][i] += (float)flow.y;
    batch->flow[2][i] += (float)flow.z;
  }
}
