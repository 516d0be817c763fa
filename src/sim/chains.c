#include "sim/chains.h"

#include "base/memory.h"

#ifdef __clang__
#define INDEPENDENT_ITERATIONS _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT_ITERATIONS _Pragma("GCC ivdep")
#endif

void chains_create(Chains *chains, int count, int links) {
  *chains = (Chains){.count = count,
                     .links = links,
                     .link_length = NEW(float, count),
                     .ceiling = NEW(float, count)};
  size_t joints = (size_t)count * (size_t)(links + 1);
  for (int axis = 0; axis < 3; axis++) {
    chains->position[axis] = NEW(float, joints);
    chains->previous[axis] = NEW(float, joints);
    chains->velocity[axis] = NEW(float, joints);
    for (int sample = 0; sample < CHAIN_FLOW_SAMPLES; sample++)
      chains->flow[sample][axis] = NEW(float, count);
  }
}

void chains_free(Chains *chains) {
  for (int axis = 0; axis < 3; axis++) {
    free(chains->position[axis]);
    free(chains->previous[axis]);
    free(chains->velocity[axis]);
    for (int sample = 0; sample < CHAIN_FLOW_SAMPLES; sample++) free(chains->flow[sample][axis]);
  }
  free(chains->link_length);
  free(chains->ceiling);
  *chains = (Chains){0};
}

void chains_stand(Chains *chains, int chain, double heading) {
  double length = chains->link_length[chain];
  Vec3 at = {0};
  for (int joint = 0; joint <= chains->links; joint++) {
    int i = joint * chains->count + chain;
    const double place[3] = {at.x, at.y, at.z};
    for (int axis = 0; axis < 3; axis++) {
      chains->position[axis][i] = chains->previous[axis][i] = (float)place[axis];
      chains->velocity[axis][i] = 0;
    }
    double rise = clamp((chains->ceiling[chain] - at.y) / length, 0, 1);
    at = vec3_step(at, vec3_toward(heading, degrees(asin(rise))), length);
  }
}

/* Dynamic follow-the-leader (Müller, Kim and Chentanez 2012). Each joint moves freely, then is put
 * back at one link from the joint below, which is the exact root of its length constraint. Moving
 * only the upper joint would make each infinitely lighter than its leader, so most of the
 * correction is taken back out of the leader's velocity. */
void chains_step(Chains *chains, int begin, int end, float buoyancy, float drag, float dt) {
  const float reaction = 0.9F, float_depth = 0.25F /* m over which buoyancy ends at the surface */;
  const float grip = 1 - expf(-drag * dt), rate = 1 / dt;
  float *const *p = chains->position, *const *v = chains->velocity;
  const int row = chains->count;

  for (int joint = 1; joint <= chains->links; joint++) {
    float height = (float)joint / (float)chains->links * (CHAIN_FLOW_SAMPLES - 1);
    int sample = joint == chains->links ? CHAIN_FLOW_SAMPLES - 2 : (int)height;
    float *const *low = chains->flow[sample], *const *high = chains->flow[sample + 1];
    float upper = height - (float)sample;
    INDEPENDENT_ITERATIONS
    for (int chain = begin; chain < end; chain++) {
      int i = joint * row + chain;
      float submerged = (chains->ceiling[chain] - p[1][i]) * (1 / float_depth);
      submerged = submerged > 1 ? 1 : submerged;
      submerged = submerged < -4 ? -4 : submerged;

      float link[3];
      for (int axis = 0; axis < 3; axis++) {
        float flow = low[axis][chain] + (high[axis][chain] - low[axis][chain]) * upper;
        float speed =
            v[axis][i] + (flow - v[axis][i]) * grip + (axis == 1 ? buoyancy * submerged * dt : 0);
        link[axis] = p[axis][i] + speed * dt - p[axis][i - row];
      }
      /* A joint stays above its root; the tiny lift also gives a collapsed link a direction. */
      link[1] = (link[1] > -p[1][i - row] ? link[1] : -p[1][i - row]) + 1e-9F;
      float stretch = chains->link_length[chain] /
                      sqrtf(link[0] * link[0] + link[1] * link[1] + link[2] * link[2] + 1e-30F);
      for (int axis = 0; axis < 3; axis++) {
        float placed = p[axis][i - row] + link[axis] * stretch;
        v[axis][i - row] -= joint > 1 ? reaction * link[axis] * (stretch - 1) * rate : 0;
        v[axis][i] = (placed - p[axis][i]) * rate;
        chains->previous[axis][i] = p[axis][i];
        p[axis][i] = placed;
      }
    }
  }
}

Vec3 chains_joint(const Chains *chains, int chain, int joint, double blend) {
  int i = joint * chains->count + chain;
  float *const *from = chains->previous, *const *to = chains->position;
  return vec3_mix((Vec3){from[0][i], from[1][i], from[2][i]}, (Vec3){to[0][i], to[1][i], to[2][i]},
                  blend);
}
