#include "world/cast.h"

static double clearance(Heights heights, Ray ray, double distance) {
  Vec3 at = vec3_step(ray.origin, ray.direction, distance);
  return at.y - heights.at(heights.context, at.x, at.z);
}

/* Marches until the ray is on the surface's other side, and then bisects. */
double cast_at_heights(Heights heights, Ray ray, double range, double *work) {
  const double steepest = 2;
  double approach = fabs(ray.direction.y) + steepest * hypot(ray.direction.x, ray.direction.z);
  double near = 0, gap = clearance(heights, ray, 0), side = gap < 0 ? -1 : 1;
  while (near < range) {
    /* Landforms may be steeper than that, so no step is long beside the way already come. */
    double step = fmin(side * gap / approach, fmax(0.5, 0.02 * near));
    double far = fmin(near + fmax(step, fmax(0.05, 0.002 * near)), range);
    gap = clearance(heights, ray, far);
    ++*work;
    if (side * gap > 0) {
      near = far;
      continue;
    }
    while (far - near > 1e-7 * (1 + far))
      *(side * clearance(heights, ray, (near + far) / 2) > 0 ? &near : &far) = (near + far) / 2;
    return far;
  }
  return INFINITY;
}

static double height_of(const void *context, double x, double z) {
  const Object *object = context;
  return object->type->ground.at ? ground_height(object, x, z, 0)
                                 : object->type->water.height(object, x, z, object->world->time);
}

static double march(const Object *object, Ray ray, Hit *hit) {
  double distance = cast_at_heights((Heights){height_of, object}, ray, hit->distance, &hit->work);
  if (isinf(distance) || !object->type->water.inside) return distance;
  Vec3 at = vec3_step(ray.origin, ray.direction, distance);
  return object->type->water.inside(object, at.x, at.z) < 0 ? INFINITY : distance;
}

Hit world_cast(World *world, Ray ray, double range) {
  Hit hit = {.distance = range};
  ARRAY_EACH (each, &world->objects) {
    Object *object = *each;
    const ObjectType *type = object->type;
    if (!type->ground.at && !type->water.height && !type->body.hit) continue;
    object_ready(world, object);
    double distance =
        type->body.hit ? type->body.hit(object, ray, &hit.work) : march(object, ray, &hit);
    if (distance < hit.distance) hit.object = object, hit.distance = distance;
  }
  /* These are last, since their work grows with the range that is left. */
  ARRAY_EACH (each, &world->objects) {
    if (!(*each)->type->obstacle.hit) continue;
    object_ready(world, *each);
    double distance = (*each)->type->obstacle.hit(*each, ray, hit.distance, &hit.work);
    if (distance < hit.distance) hit.object = *each, hit.distance = distance;
  }
  return hit;
}
