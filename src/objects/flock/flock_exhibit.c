/* Members for other programs, which cannot run the vertex shaders of shaders/flock. This turns each
 * as those do, and keeps some poses of its stroke as morph targets. */
#include "objects/flock/flock_exhibit.h"

#include "base/period.h"
#include "base/random.h"
#include "objects/flock/member.h"
#include "objects/flock/member_poses.h"

static double cycle(const Exhibit *exhibit, double hertz) {
  return wrap(
      exhibit->time * period_hertz(period_of_shaders(exhibit->object->world->period), hertz), 1);
}

static double beating(const Exhibit *exhibit, const Member *member, double spells_a_second) {
  double glide = ((const FlockParams *)exhibit->object->params)->glide,
         spell = fabs(2 * wrap(cycle(exhibit, spells_a_second * (0.7 + 0.6 * member->quirks[0])) +
                                   member->quirks[1],
                               1) -
                      1);
  return fmax(smoothstep(-0.1, 0.1, spell - mix(-0.1, 1.1, glide)),
              smoothstep(0.12, 0.3, member->heading[1]) * clamp(5 * (1 - glide), 0, 1));
}

static double whim(const Exhibit *exhibit, double hertz, double quirk) {
  return sin(TAU * (cycle(exhibit, hertz * (0.75 + 0.5 * quirk)) + 7 * quirk));
}

/* How a member is held, and how strongly it makes its stroke, from 0 to 1. */
typedef struct Bearing {
  Vec3 forward, offset; /* The offset is in its own lengths and axes. */
  double lean, stature, strength;
} Bearing;

static Bearing bearing_of(const Exhibit *exhibit, const Member *member) {
  const double gravity = 9.81;
  const FlockParams *params = exhibit->object->params;
  double first = member->quirks[0], second = member->quirks[1];
  Bearing bearing = {
      get_vec3(member->heading),
      .lean = clamp(member->bank * 0.27, -0.55, 0.55) + 0.25 * (second - 0.5), mix(0.8, 1.2, first),
      exhibit->clips.count ? 1 : fmin((0.65 + 0.7 * member->effort) / FULL_EFFORT, 1)};
  if (flock_is_modeled(params) || look_swims(params->look) || params->look == LOOK_FIREFLY)
    return bearing;
  bearing.stature = mix(1, bearing.stature, 0.5);
  if (params->look == LOOK_BIRD) {
    bearing.strength = beating(exhibit, member, 0.16);
    bearing.lean =
        clamp(member->bank * member->effort * params->max_speed / gravity * 1.5, -1.3, 1.3) +
        0.2 * (second - 0.5);
    return bearing;
  }
  bearing.strength = beating(exhibit, member, 0.6);
  bearing.forward.y =
      0.3 * bearing.forward.y + 0.3 + 0.15 * bearing.strength * sin(TAU * member->stroke);
  bearing.forward = vec3_unit(bearing.forward, VEC3_UP);
  bearing.offset = (Vec3){0, 1.6 * whim(exhibit, 1.3, first) + 0.7 * whim(exhibit, 2.9, second),
                          1.2 * whim(exhibit, 0.9, second)};
  bearing.lean = 0.35 * whim(exhibit, 1.1, first);
  return bearing;
}

static Copy member_copy(const Exhibit *exhibit, int id) {
  const FlockParams *params = exhibit->object->params;
  const Flock *flock = exhibit->object->state;
  int index = (int)flock->boids.index_of[id];
  Member members[MEMBERS_AT_ONCE];
  members_at(exhibit->object, exhibit->blend, (Vec3){0}, index, index + 1, members);
  Member member = members[0];
  Bearing bearing = bearing_of(exhibit, &member);
  Vec3 right = vec3_unit(vec3_cross(bearing.forward, VEC3_UP), (Vec3){0, 0, 1}),
       forward = vec3_unit(bearing.forward, (Vec3){1, 0, 0}),
       up = vec3_unit(vec3_step(vec3_cross(right, forward), right, bearing.lean), VEC3_UP);
  int poses = exhibit->poses == SWIMMING_POSES ? STROKE_POSES : exhibit->poses;
  double size = params->look == LOOK_FIREFLY ? 1 : params->length * bearing.stature,
         steps = wrap(member.stroke, 1) * poses;
  Copy copy = {.place = {vec3_scale(forward, size), vec3_scale(up, size),
                         vec3_scale(vec3_cross(forward, up), size),
                         vec3_add(flock->anchor, get_vec3(member.position))}};
  copy.place.origin = affine_point(copy.place, bearing.offset);
  for (int i = 0; poses && i < 2; i++)
    copy.weights[((int)steps + i) % poses] =
        bearing.strength * (1 - fabs(steps - floor(steps) - i));
  double curl = clamp(member.bank * 0.09 / FULL_CURL, -1, 1);
  if (exhibit->poses == SWIMMING_POSES) copy.weights[STROKE_POSES + (curl < 0)] = fabs(curl);
  return copy;
}

static void build(const Exhibit *exhibit, Mesh *mesh) {
  member_poses_build(mesh, exhibit->object->params, exhibit->model ? exhibit->model->mesh : NULL,
                     exhibit->clips.count ? exhibit->clips.layers[0].clip : NO_CLIP,
                     exhibit->poses);
}

void flock_exhibit(Exhibit *exhibit, int clip) {
  const FlockParams *params = exhibit->object->params;
  bool is_stiff = params->look == LOOK_FIREFLY || (flock_is_modeled(params) && params->flex == 0);
  exhibit->model = flock_is_modeled(params) ? exhibit->object->assets : NULL;
  exhibit->clips = (ClipMix){{{.clip = clip}}, clip != NO_CLIP};
  exhibit->poses = clip != NO_CLIP                                        ? MOST_POSES
                   : is_stiff                                             ? 0
                   : flock_is_modeled(params) || look_swims(params->look) ? SWIMMING_POSES
                                                                          : STROKE_POSES;
  exhibit->build = build;
  exhibit->shape =
      hash_bytes(params->look, (int[]){clip, exhibit->poses, (int)params->faces}, sizeof(int[3]));
  exhibit->member = member_copy;
  exhibit->members = ((const Flock *)exhibit->object->state)->boids.count;
}
