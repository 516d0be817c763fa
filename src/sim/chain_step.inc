/* The chains' kernel, with a chain in each lane.
 *
 * Dynamic follow-the-leader (Müller, Kim and Chentanez 2012). Each joint moves freely, then is put
 * back at one link from the joint below, which is the exact root of its length constraint. Moving
 * only the upper joint would make each infinitely lighter than its leader, so most of the
 * correction is taken back out of the leader's velocity. */
#include "sim/chains.h"
#include "sim/lanes.h"

/* One joint of every chain, as pointers to its row. */
typedef struct JointRow {
  float *position[3], *previous[3], *velocity[3];
} JointRow;

LANES_INLINE JointRow joint_row(const Chains *chains, int joint) {
  JointRow row;
  size_t first = (size_t)joint * (size_t)chains->row;
  for (int axis = 0; axis < 3; axis++) {
    row.position[axis] = chains->position[axis] + first;
    row.previous[axis] = chains->previous[axis] + first;
    row.velocity[axis] = chains->velocity[axis] + first;
  }
  return row;
}

LANES_INLINE void step_joints(const Chains *chains, ChainRules rules, float grip, int joint,
                              int begin, int end) {
  const float float_depth = 0.25F; /* m over which buoyancy ends at the surface. */
  const float rate = 1 / rules.dt, reaction = joint > 1 ? 0.9F * rate : 0;
  const JointRow own = joint_row(chains, joint), leader = joint_row(chains, joint - 1);
  const float *ceiling = chains->ceiling, *link_length = chains->link_length;
  float height = (float)joint / (float)chains->links * (CHAIN_FLOW_SAMPLES - 1);
  int sample = joint == chains->links ? CHAIN_FLOW_SAMPLES - 2 : (int)height;
  const Lanes upper = lanes_of(height - (float)sample);

  for (int at = begin; at < end; at += LANES) {
    Lanes3 position = lanes3_load(own.position, at), velocity = lanes3_load(own.velocity, at),
           below = lanes3_load(leader.position, at), low = lanes3_load(chains->flow[sample], at);
    Lanes3 flow =
        lanes3_step(low, lanes3_sub(lanes3_load(chains->flow[sample + 1], at), low), upper);
    velocity = lanes3_step(velocity, lanes3_sub(flow, velocity), lanes_of(grip));
    velocity.y += (rules.buoyancy * rules.dt) *
                  lanes_clamp((lanes_load(ceiling + at) - position.y) * (1 / float_depth), -4, 1);
    Lanes3 link = lanes3_sub(lanes3_step(position, velocity, lanes_of(rules.dt)), below);
    /* A joint stays above its root. The tiny lean gives a collapsed link a direction, and keeps
     * one that is coming to rest out of the denormal numbers. */
    link = (Lanes3){link.x + 1e-15F, lanes_max(link.y, -below.y) + 1e-9F, link.z + 1e-15F};
    Lanes stretch = lanes_load(link_length + at) / lanes3_length(link);
    Lanes3 placed = lanes3_step(below, link, stretch);
    lanes3_store(leader.velocity, at,
                 lanes3_step(lanes3_load(leader.velocity, at), link, (1 - stretch) * reaction));
    lanes3_store(own.velocity, at, lanes3_scale(lanes3_sub(placed, position), lanes_of(rate)));
    lanes3_store(own.previous, at, position);
    lanes3_store(own.position, at, placed);
  }
}

static LANES_TARGET void step_chains(Chains *chains, const ChainRules *rules, int begin, int end) {
  const float grip = 1 - expf(-rules->drag * rules->dt);
  const Chains local = *chains; /* No store can change a copy, so its pointers stay in registers. */
  end = chains_padded(end);
  for (int joint = 1; joint <= local.links; joint++)
    step_joints(&local, *rules, grip, joint, begin, end);
}
