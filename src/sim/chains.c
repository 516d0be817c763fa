#include "sim/chains.h"

#include "base/memory.h"

void chains_create(Chains *chains, int count, int links) {
  int row = chains_padded(count);
  *chains = (Chains){.count = count,
                     .row = row,
                     .links = links,
                     .link_length = NEW(float, row),
                     .ceiling = NEW(float, row)};
  size_t joints = (size_t)row * (size_t)(links + 1);
  for (int axis = 0; axis < 3; axis++) {
    chains->position[axis] = NEW(float, joints);
    chains->previous[axis] = NEW(float, joints);
    chains->velocity[axis] = NEW(float, joints);
    for (int sample = 0; sample < CHAIN_FLOW_SAMPLES; sample++)
      chains->flow[sample][axis] = NEW(float, row);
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
    int i = joint * chains->row + chain;
    const double place[3] = {at.x, at.y, at.z};
    for (int axis = 0; axis < 3; axis++) {
      chains->position[axis][i] = chains->previous[axis][i] = (float)place[axis];
      chains->velocity[axis][i] = 0;
    }
    double rise = clamp((chains->ceiling[chain] - at.y) / length, 0, 1);
    at = vec3_step(at, vec3_toward(heading, degrees(asin(rise))), length);
  }
}

Vec3 chains_joint(const Chains *chains, int chain, int joint, double blend) {
  int i = joint * chains->row + chain;
  float *const *from = chains->previous, *const *to = chains->position;
  return vec3_mix((Vec3){from[0][i], from[1][i], from[2][i]}, (Vec3){to[0][i], to[1][i], to[2][i]},
                  blend);
}
