/* A tick of kelp, against the same model written as a plain loop. Built without the vectoriser. */
#include "objects/kelp/kelp.h"

#include "bench.h"
#include "objects/water/water.h"

enum { STRANDS = 2000, LINKS = 20, ROUND = 5 /* ticks */, ROUNDS = 24 };

typedef struct Joint {
  float at[3], previous[3], velocity[3];
} Joint;

typedef struct Strand {
  float root[3], link_length, ceiling, flow[CHAIN_FLOW_SAMPLES][3];
  Joint joints[LINKS + 1];
} Strand;

typedef struct Grove {
  Session session;
  const KelpParams *params;
  Kelp *kelp;
  const Object *water;
  Strand *strands;
  int ticks; /* That the plain loop has made. */
} Grove;

static void find_flows(const Grove *grove, Strand *strand, const float *phases) {
  const Sea *sea = &((const Water *)grove->water->state)->sea;
  Vec2 current = ((const WaterParams *)grove->water->params)->current;
  for (int sample = 0; sample < CHAIN_FLOW_SAMPLES; sample++) {
    const float *at = strand->joints[LINKS * sample / (CHAIN_FLOW_SAMPLES - 1)].at;
    float x = strand->root[0] + at[0], y = strand->root[1] + at[1], z = strand->root[2] + at[2];
    float flow[3] = {(float)current.x, 0, (float)current.y};
    for (int i = 0; i < sea->count; i++) {
      const WaveTerm *term = &sea->terms[i];
      float k = (float)term->k, dx = (float)term->dx, dz = (float)term->dz,
            depth = k * (y < 0 ? y : 0);
      if (depth < -5) continue;
      float speed = (float)(term->amplitude * term->omega) * expf(depth),
            phase = k * (dx * x + dz * z) + phases[i];
      float level = speed * cosf(phase);
      flow[0] += level * dx, flow[1] += speed * sinf(phase), flow[2] += level * dz;
    }
    memcpy(strand->flow[sample], flow, sizeof flow);
  }
}

static void step_strand(Strand *strand, float buoyancy, float grip) {
  const float dt = (float)TICK_SECONDS, rate = 1 / dt;
  for (int j = 1; j <= LINKS; j++) {
    Joint *joint = &strand->joints[j], *below = joint - 1;
    float height = (float)j * ((CHAIN_FLOW_SAMPLES - 1.0F) / LINKS), link[3];
    int sample = j == LINKS ? CHAIN_FLOW_SAMPLES - 2 : (int)height;
    const float *low = strand->flow[sample], *high = strand->flow[sample + 1];
    float submerged = (strand->ceiling - joint->at[1]) * 4;
    submerged = submerged > 1 ? 1 : submerged < -4 ? -4 : submerged;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
      float flow = low[axis] + (high[axis] - low[axis]) * (height - (float)sample);
      float speed = joint->velocity[axis] + (flow - joint->velocity[axis]) * grip;
      if (axis == 1) speed += buoyancy * submerged * dt;
      link[axis] = joint->at[axis] + speed * dt - below->at[axis];
    }
    if (link[1] < -below->at[1]) link[1] = -below->at[1];
    float stretch =
        strand->link_length / sqrtf(link[0] * link[0] + link[1] * link[1] + link[2] * link[2]);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
      float placed = below->at[axis] + link[axis] * stretch;
      below->velocity[axis] -= 0.9F * link[axis] * (stretch - 1) * rate;
      joint->velocity[axis] = (placed - joint->at[axis]) * rate;
      joint->previous[axis] = joint->at[axis];
      joint->at[axis] = placed;
    }
  }
}

static void step_plainly(Grove *grove, const float *phases) {
  float grip = 1 - expf((float)(-grove->params->drag * TICK_SECONDS));
  for (Strand *strand = grove->strands; strand < grove->strands + STRANDS; strand++) {
    int turn = grove->ticks - 1 + (int)(strand - grove->strands) / STRANDS_PER_JOB;
    if (phases && (grove->ticks == 1 || turn % FLOW_PERIOD == 0)) find_flows(grove, strand, phases);
    step_strand(strand, (float)grove->params->buoyancy, grip);
  }
}

static void run_plain_ticks(void *context) {
  Grove *grove = context;
  const Sea *sea = &((const Water *)grove->water->state)->sea;
  for (int tick = 0; tick < ROUND; tick++) {
    float phases[MOST_WAVES] = {0};
    grove->ticks++;
    for (int i = 0; i < sea->count; i++)
      phases[i] = (float)wrap(wave_phase(&sea->terms[i], 0, 0, grove->ticks * TICK_SECONDS), TAU);
    step_plainly(grove, phases);
  }
}

static void run_plain_links(void *grove) {
  for (int tick = 0; tick < ROUND; tick++) step_plainly(grove, NULL);
}

static void run_ticks(void *context) {
  for (int tick = 0; tick < ROUND; tick++) session_tick(&((Grove *)context)->session);
}

static void run_links(void *context) {
  Grove *grove = context;
  ChainRules rules = {(float)grove->params->buoyancy, (float)grove->params->drag,
                      (float)TICK_SECONDS};
  for (int tick = 0; tick < ROUND; tick++)
    kernels_fastest()->step_chains(&grove->kelp->chains, &rules, 0, STRANDS);
}

static void put(float to[3], Vec3 from) {
  to[0] = (float)from.x, to[1] = (float)from.y, to[2] = (float)from.z;
}

static void race(Grove *grove, const char *work, void (*ours)(void *), void (*plain)(void *)) {
  Times times = bench_race((Work){ours, grove}, (Work){plain, grove}, ROUNDS, bench_thread_seconds);
  int agreeing = 0;
  for (int i = 0; i < STRANDS; i++) {
    const float *tip = grove->strands[i].joints[LINKS].at;
    agreeing += vec3_distance(chains_joint(&grove->kelp->chains, i, LINKS, 1),
                              (Vec3){tip[0], tip[1], tip[2]}) < 5e-3;
  }
  bench_require(agreeing == STRANDS, "the kelp and the plain loop agree to 5 mm");
  bench_ratio(work, times.ours / ROUND, "a scalar loop", times.theirs / ROUND, 4);
}

void bench_kelp(Bench *bench) {
  Grove grove = {.strands = NEW(Strand, STRANDS)};
  Options options;
  bench_open(bench, &grove.session, &options,
             (const char *[]){"tests/bench/grove.json", "--threads", "1", NULL});
  if (!session_load(&grove.session, LOAD_RESTART)) exit(1);
  const Object *kelp = world_find(grove.session.world, "kelp");
  grove.params = kelp->params, grove.kelp = kelp->state,
  grove.water = world_find(grove.session.world, "sea");
  const Chains *chains = &grove.kelp->chains;
  for (int i = 0; i < STRANDS; i++) {
    Strand *strand = &grove.strands[i];
    put(strand->root, grove.kelp->roots[i]);
    strand->link_length = chains->link_length[i], strand->ceiling = chains->ceiling[i];
    for (int j = 0; j <= LINKS; j++) put(strand->joints[j].at, chains_joint(chains, i, j, 1));
  }
  race(&grove, "Kelp, 2,000 strands of 20 links under 20 waves, one thread: a tick", run_ticks,
       run_plain_ticks);
  race(&grove, "The same kelp: its links alone", run_links, run_plain_links);
  bench_close(&grove.session, &options);
  free(grove.strands);
}
