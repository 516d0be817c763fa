/* One number for the whole simulation, by which two runs are compared. */
#include "base/random.h"
#include "param/json.h"
#include "world/world.h"

static uint64_t hash_param(const Param *param, const Value *value, uint64_t hash) {
  uint64_t with = value_hash(value, hash);
  if (!param->is_added) return with;
  Value initial = json_constant(param->initial);
  bool is_default = value_hash(&initial, hash) == with;
  value_free(&initial);
  return is_default ? hash : with;
}

uint64_t world_hash(World *world) {
  uint64_t hash = hash_number(world->seed, world->time);
  if (world->period > 0) hash = hash_number(hash, world->period);
  ARRAY_EACH (each, &world->objects) {
    Object *object = *each;
    object_ready(world, object);
    hash = hash_string(hash_string(hash, object->name), object->type->name);
    for (int i = 0; i < object->type->params.count; i++)
      hash = hash_param(&object->type->params.rows[i], object_read(object, i), hash);
    if (object->type->hash) hash = object->type->hash(object->state, hash);
  }
  return hash;
}
