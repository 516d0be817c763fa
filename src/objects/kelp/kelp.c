#include "objects/kelp/kelp.h"

#include "base/random.h"

static const Param PARAMS[] = {
    PARAM(KelpParams, ground, .initial = "null", .roles = ROLE_GROUND,
          .doc = "The ground that it is rooted on. With none, roots are at the center's height."),
    PARAM(KelpParams, water, .initial = "null", .roles = ROLE_WATER, .joins = JOINS_WITHIN,
          .doc = "The water that sways it. Roots keep to the part of the grove that it covers. "
                 "Strands that reach the surface "
                 "trail along it."),
    PARAM(KelpParams, count, .initial = "40", .min = 0, .max = 100000, .slider_max = 500,
          .lays_out = true, .doc = "How many strands there are."),
    PARAM(KelpParams, center, .handle = HANDLE_PLACE, .initial = "[0, 0, 0]", ANY_POSITION,
          .doc = "The middle of the grove."),
    PARAM(KelpParams, radius, .handle = HANDLE_RADIUS, .initial = "5", .min = 0, .max = 1e6,
          .slider_max = 40, .unit = "m", .doc = "How far from the center strands are rooted."),
    PARAM(KelpParams, links, .initial = "16", .min = 1, .max = 500, .slider_max = 50,
          .lays_out = true, .group = "Strands", .doc = "How many links each strand has."),
    PARAM(KelpParams, link_length, .initial = "0.35", .min = 0.001, .max = 100, .slider_max = 1,
          .unit = "m", .doc = "The length of a link."),
    PARAM(KelpParams, length_variation, .initial = "0", .min = 0, .max = 0.95,
          .doc = "Shortens each strand's links by a random share, up to this."),
    PARAM(KelpParams, buoyancy, .initial = "1.1", .min = 0, .max = 100, .slider_max = 5,
          .unit = "m/s²", .doc = "How hard strands pull upward."),
    PARAM(KelpParams, drag, .initial = "2.5", .min = 0, .max = 100, .slider_max = 10, .unit = "1/s",
          .doc = "How quickly strands take up the water's motion."),
    PARAM(KelpParams, color, .initial = "\"#55601c\"", .group = "Leaves",
          .doc = "The color of the lower leaves."),
    PARAM(KelpParams, tip_color, .initial = "\"#b08a28\"", .doc = "The color of the upper leaves."),
    PARAM(KelpParams, leaf_length, .initial = "0.8", .min = 0, .max = 100, .slider_max = 2,
          .unit = "m", .doc = "The length of a leaf."),
    PARAM(KelpParams, leaf_width, .initial = "0.12", .min = 0, .max = 10, .slider_max = 0.5,
          .unit = "m", .doc = "The width of a leaf."),
    PARAM(KelpParams, leaf_spacing, .initial = "0.11", .min = 0.01, .max = 100, .slider_max = 1,
          .unit = "m", .doc = "The distance between leaves along a strand, which has at most 400."),
};

static size_t footprint(const void *fields) {
  const KelpParams *params = fields;
  return (size_t)params->count * (size_t)(params->links + 3) * 16 * sizeof(float);
}

static void clear(void *state) {
  Kelp *kelp = state;
  chains_free(&kelp->chains);
  free(kelp->roots);
}

/* With links of another length, a strand keeps its shape. */
static void resize_strand(Chains *chains, int strand, float link_length) {
  float scale = link_length / chains->link_length[strand];
  for (int joint = 1; scale != 1 && joint <= chains->links; joint++) {
    for (int axis = 0; axis < 3; axis++) {
      chains->position[axis][joint * chains->row + strand] *= scale;
      chains->previous[axis][joint * chains->row + strand] *= scale;
    }
  }
}

/* Even over the part of the grove that is under water, if that is not too small a part to find. */
static Vec3 find_root(const KelpParams *params, const Object *ground, const Object *water,
                      Random *random) {
  const double shallowest = 0.5; /* m */
  for (int tries = 1;; tries++) {
    double heading = random_between(random, 0, 360);
    Vec3 root = vec3_step(params->center, vec3_toward(heading, 0),
                          params->radius * sqrt(random_unit(random)));
    root.y = ground_height(ground, root.x, root.z, root.y);
    if (!water || tries == 48 ||
        (root.y < water->type->water.settled_level(water) - shallowest &&
         water->type->water.inside(water, root.x, root.z) > 0))
      return root;
  }
}

static void sync(Object *object, World *world) {
  const KelpParams *params = object->params;
  Kelp *kelp = object->state;
  Chains *chains = &kelp->chains;
  const Object *ground = world_follow(world, params->ground, ROLE_GROUND),
               *water = world_follow(world, params->water, ROLE_WATER);
  double surface = water ? water->type->water.level(water) : 1e30;
  if (!object->is_built) {
    chains_create(chains, params->count, params->links);
    kelp->roots = NEW(Vec3, params->count);
  }
  for (int strand = 0; strand < params->count; strand++) {
    Random random = {hash_add(object->seed, (uint64_t)strand)};
    Vec3 root = find_root(params, ground, water, &random);
    kelp->roots[strand] = root;

    float link_length =
        (float)(params->link_length * (1 - params->length_variation * random_unit(&random)));
    if (object->is_built) resize_strand(chains, strand, link_length);
    chains->link_length[strand] = link_length;
    chains->ceiling[strand] = (float)(surface - root.y);
    if (!object->is_built) chains_stand(chains, strand, random_between(&random, 0, 360));
  }
}

typedef struct Sway {
  const KelpParams *params;
  Kelp *kelp;
  const Kernels *kernels;
  const Object *water;
  double time;
} Sway;

/* Where one joint of some strands is, from the grove's center. The padding is on the center. */
static void find_joints(const Sway *sway, int joint, int begin, int end, float *const at[3]) {
  const Chains *chains = &sway->kelp->chains;
  for (int strand = begin; strand < chains_padded(end); strand++) {
    int i = joint * chains->row + strand;
    Vec3 root =
        strand < end ? vec3_sub(sway->kelp->roots[strand], sway->params->center) : (Vec3){0};
    at[0][strand - begin] = (float)root.x + chains->position[0][i];
    at[1][strand - begin] = (float)root.y + chains->position[1][i];
    at[2][strand - begin] = (float)root.z + chains->position[2][i];
  }
}

/* One batch holds each sample of each strand. With no water, nothing flows. */
static void find_flows(const Sway *sway, int begin, int end) {
  Chains *chains = &sway->kelp->chains;
  const int row = chains_padded(end) - begin;
  float at[3][CHAIN_FLOW_SAMPLES * STRANDS_PER_JOB], flow[3][CHAIN_FLOW_SAMPLES * STRANDS_PER_JOB];
  for (int sample = 0, first = 0; sample < CHAIN_FLOW_SAMPLES; sample++, first += row)
    find_joints(sway, chains->links * sample / (CHAIN_FLOW_SAMPLES - 1), begin, end,
                (float *[]){at[0] + first, at[1] + first, at[2] + first});
  if (sway->water)
    sway->water->type->water.flows(sway->water, sway->time,
                                   &(FlowBatch){sway->params->center,
                                                {at[0], at[1], at[2]},
                                                {flow[0], flow[1], flow[2]},
                                                CHAIN_FLOW_SAMPLES * row});
  else
    memset(flow, 0, sizeof flow);
  for (int sample = 0, first = 0; sample < CHAIN_FLOW_SAMPLES; sample++, first += row)
    for (int axis = 0; axis < 3; axis++)
      memcpy(chains->flow[sample][axis] + begin, flow[axis] + first, (size_t)row * sizeof(float));
}

static void step_strands(void *context, int begin, int end) {
  const Sway *sway = context;
  Chains *chains = &sway->kelp->chains;
  if (sway->kelp->steps == 0 ||
      (sway->kelp->steps + (uint32_t)begin / STRANDS_PER_JOB) % FLOW_PERIOD == 0)
    find_flows(sway, begin, end);
  sway->kernels->step_chains(
      chains,
      &(ChainRules){(float)sway->params->buoyancy, (float)sway->params->drag, (float)TICK_SECONDS},
      begin, end);
}

static void step(Object *object, World *world) {
  const KelpParams *params = object->params;
  const Object *water = world_follow(world, params->water, ROLE_WATER);
  Sway sway = {params, object->state, kernels_fastest(), water, world->time};
  jobs_run(world->host->jobs, params->count, STRANDS_PER_JOB, step_strands, &sway);
  sway.kelp->steps++;
}

static uint64_t hash(const void *state, uint64_t seed) {
  const Chains *chains = &((const Kelp *)state)->chains;
  size_t bytes = (size_t)chains->row * (size_t)(chains->links + 1) * sizeof(float);
  for (int axis = 0; axis < 3; axis++)
    seed =
        hash_bytes(hash_bytes(seed, chains->position[axis], bytes), chains->velocity[axis], bytes);
  return seed;
}

static bool call_joint(MethodCall *call) {
  const Kelp *kelp = call->object->state;
  int strand = (int)call->arguments[0] - 1, joint = (int)call->arguments[1] - 1;
  if (strand >= kelp->chains.count || joint > kelp->chains.links)
    return report_error(call->report, NOWHERE,
                        "there is no joint %d of strand %d; \"%s\" has %d strands of %d joints",
                        joint + 1, strand + 1, call->object->name, kelp->chains.count,
                        kelp->chains.links + 1);
  return method_return(
      call, 0, vec3_add(kelp->roots[strand], chains_joint(&kelp->chains, strand, joint, 1)));
}

static const Method KELP_METHODS[] = {
    {"joint", "A joint's position. Joint 1 is the root, and links + 1 the tip.", call_joint,
     .arguments = {{"strand", 1, 1e9, true}, {"i", 1, 1e9, true}}, .results = {"x", "y", "z"}},
};

const ObjectType kelp_type = {
    .name = "kelp",
    .doc = "A grove of leafy strands, each a chain of links that keep their length.",
    .params = PARAM_TABLE(KelpParams, PARAMS),
    METHODS(KELP_METHODS),
    .state_size = sizeof(Kelp),
    .seeded = true,
    .footprint = footprint,
    .sync = sync,
    .step = step,
    .clear = clear,
    .hash = hash,
};
