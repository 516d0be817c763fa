#include "sim/boids.h"

#include "base/memory.h"
#include "base/random.h"

#define LANES 4
#define LANES_TARGET
#include "sim/lanes.h"

enum { COHESION_PERIOD = 6 /* steps */, SORT_BLOCK = 8192 };

void boids_free(Boids *boids) {
  for (int f = 0; f < BOID_FIELDS; f++) free(boids->now.field[f]), free(boids->before.field[f]);
  free(boids->id);
  free(boids->index_of);
  boid_grid_free(&boids->grid);
  boid_cohesion_free(&boids->cohesion);
  *boids = (Boids){0};
}

/* Every array here has four-byte items. The kernel reads the padding, so it is zeroed. */
static void *grow(void *old, int count, int capacity) {
  void *grown = NEW(float, capacity + BOID_GROUP);
  if (count) memcpy(grown, old, (size_t)count * sizeof(float));
  free(old);
  return grown;
}

void boids_reserve(Boids *boids, int count) {
  if (count <= boids->capacity) return;
  /* Exact for a flock that is made at once, and with room for one that grows bit by bit. */
  int roomy = boids->capacity + boids->capacity / 16 + BOID_BLOCK;
  boids->capacity = count > roomy ? count : roomy;
  for (int f = 0; f < BOID_FIELDS; f++)
    boids->now.field[f] = grow(boids->now.field[f], boids->count, boids->capacity);
  for (int f = 0; f < BOID_TWINS; f++)
    boids->before.field[f] = grow(boids->before.field[f], boids->count, boids->capacity);
  boids->id = grow(boids->id, boids->count, boids->capacity);
  boids->index_of = grow(boids->index_of, boids->count, boids->capacity);
}

void boids_add(Boids *boids, Vec3 position, Vec3 velocity, float reach) {
  boids_reserve(boids, boids->count + 1);
  boids->is_sorted = false;
  uint32_t id = (uint32_t)boids->count++;
  const float member[BOID_FIELDS] = {
      (float)position.x,    (float)position.y,
      (float)position.z,    (float)velocity.x,
      (float)velocity.y,    (float)velocity.z,
      [BOID_REACH] = reach, [BOID_STROKE] = (float)(hash_mix(id) % 1024) / 1024};
  for (int f = 0; f < BOID_FIELDS; f++) boids->now.field[f][id] = member[f];
  for (int f = 0; f < BOID_TWINS; f++) boids->before.field[f][id] = member[f];
  boids->id[id] = boids->index_of[id] = id;
}

void boids_truncate(Boids *boids, int count) {
  uint32_t kept = 0;
  for (int i = 0; i < boids->count; i++) {
    uint32_t id = boids->id[i];
    if (id >= (uint32_t)count) continue;
    for (int f = 0; f < BOID_FIELDS; f++) boids->now.field[f][kept] = boids->now.field[f][i];
    for (int f = 0; f < BOID_TWINS; f++) boids->before.field[f][kept] = boids->before.field[f][i];
    boids->id[kept] = id;
    boids->index_of[id] = kept++;
  }
  boids->is_sorted &= boids->count == (int)kept;
  boids->count = (int)kept;
}

typedef struct Gathering {
  const uint32_t *order;
  float *const *from, *const *to;
  int fields;
} Gathering;

static void gather(void *context, int begin, int end) {
  const Gathering *gathering = context;
  const uint32_t *order = gathering->order;
  int f = 0;
  /* Three fields share the reading of each index. */
  for (; f + 3 <= gathering->fields; f += 3) {
    float *const *from = gathering->from + f, *const *to = gathering->to + f;
    const float *a = from[0], *b = from[1], *c = from[2];
    float *restrict x = to[0], *restrict y = to[1], *restrict z = to[2];
    for (int i = begin; i < end; i++) x[i] = a[order[i]], y[i] = b[order[i]], z[i] = c[order[i]];
  }
  for (; f < gathering->fields; f++)
    for (int i = begin; i < end; i++) gathering->to[f][i] = gathering->from[f][order[i]];
}

static void swap_fields(float **a, float **b, int fields) {
  for (int f = 0; f < fields; f++) {
    float *held = a[f];
    a[f] = b[f], b[f] = held;
  }
}

static void sort_fields(const Boids *boids, float *const *from, float *const *to, int fields,
                        Jobs *jobs) {
  jobs_run(jobs, boids->count, SORT_BLOCK, gather,
           &(Gathering){boids->grid.order, from, to, fields});
  for (int f = 0; f < fields; f++) memset(to[f] + boids->count, 0, BOID_GROUP * sizeof(float));
}

void boids_sort(Boids *boids, float cell, Jobs *jobs) {
  float **now = boids->now.field;
  boid_grid_build(&boids->grid, &now[BOID_X], boids->count, cell, jobs);
  sort_fields(boids, now, boids->before.field, BOID_TWINS, jobs);
  /* That frees the twins' arrays for the other fields to be sorted into. */
  for (int first = BOID_TWINS; first < BOID_FIELDS; first += BOID_TWINS) {
    int fields = clamp_int(BOID_FIELDS - first, 0, BOID_TWINS);
    sort_fields(boids, now + first, now, fields, jobs);
    swap_fields(now + first, now, fields);
  }
  uint32_t *id = boids->index_of, *index_of = boids->id;
  for (int i = 0; i < boids->count; i++) id[i] = boids->id[boids->grid.order[i]];
  for (int i = 0; i < boids->count; i++) index_of[id[i]] = (uint32_t)i;
  boids->id = id, boids->index_of = index_of;
  boids->is_sorted = true;
}

static double typical_reach(const Boids *boids) {
  int stride = boids->count / 512 + 1, samples = 0;
  double sum = 0;
  for (int id = 0; id < boids->count; id += stride, samples++)
    sum += boids->now.field[BOID_REACH][boids->index_of[id]];
  return sum / samples;
}

/* A cell is somewhat wider than the typical reach, which leaves reach room to grow. It changes in
 * steps, because while it holds still the members stay nearly sorted. */
static float cell_size(const BoidRules *rules, double reach) {
  const double room = 1.25, steps_per_octave = 6, smallest = 1e-3;
  double stepped =
      exp2(ceil(log2(fmax(reach * room, smallest)) * steps_per_octave) / steps_per_octave);
  return (float)fmax(fmin(stepped, fmaxf(rules->sight, rules->spacing)), smallest);
}

typedef struct Step {
  Boids *boids;
  const BoidRules *rules;
  const Kernels *kernels;
  bool cohere;
} Step;

static void step_block(void *context, int begin, int end) {
  const Step *step = context;
  Boids *boids = step->boids;
  if (step->cohere)
    boid_cohesion_pull(&boids->cohesion, &boids->before.field[BOID_X],
                       &boids->now.field[BOID_PULL_X], begin, end);
  if ((boids->steps + (uint32_t)begin / BOID_BLOCK) % 2 == 0) {
    BoidSums sums = {0};
    step->kernels->sense(boids, step->rules, begin, end, &sums);
    step->kernels->steer(boids, step->rules, begin, end, &sums);
  } else {
    step->kernels->steer(boids, step->rules, begin, end, NULL);
  }
  if (step->rules->confine) step->rules->confine(step->rules->context, boids, begin, end);
}

void boids_step(Boids *boids, const BoidRules *rules, const Kernels *kernels, Jobs *jobs) {
  if (boids->count == 0) return;
  double reach = typical_reach(boids);
  if (boids->steps % 2 == 0 || !boids->is_sorted)
    boids_sort(boids, cell_size(rules, reach), jobs);
  else
    swap_fields(boids->now.field, boids->before.field, BOID_TWINS);

  /* In a step that has no sort. */
  Step step = {boids, rules, kernels, rules->cohesion > 0 && boids->steps % COHESION_PERIOD == 1};
  if (step.cohere) {
    /* `neighbors` members fill a ball of 4.19 reach³, and a pull draws on about 6 coarse cells. */
    double cell = reach * cbrt(4.19 / 6 * rules->school / rules->neighbors);
    boid_cohesion_build(&boids->cohesion, &boids->before.field[BOID_X], boids->count,
                        (float)fmax(cell, 1e-3));
  }
  jobs_run(jobs, boids->count, BOID_BLOCK, step_block, &step);
  boids->steps++;
}

void boids_place(Boids *boids, int id, Vec3 position) {
  const float place[3] = {(float)position.x, (float)position.y, (float)position.z};
  for (int axis = 0; axis < 3; axis++)
    boids->now.field[BOID_X + axis][boids->index_of[id]] =
        boids->before.field[BOID_X + axis][boids->index_of[id]] = place[axis];
  boids->now.field[BOID_LEEWAY][boids->index_of[id]] = 0;
}

void boids_shift(Boids *boids, Vec3 offset) {
  const float shift[3] = {(float)offset.x, (float)offset.y, (float)offset.z};
  for (int i = 0; i < boids->count; i++) {
    for (int axis = 0; axis < 3; axis++) {
      boids->now.field[BOID_X + axis][i] += shift[axis];
      boids->before.field[BOID_X + axis][i] += shift[axis];
    }
  }
}

void boids_clear(Boids *boids, BoidField first, BoidField last) {
  for (BoidField f = first; f <= last && boids->count; f++)
    memset(boids->now.field[f], 0, (size_t)boids->count * sizeof(float));
}

/* The mean, the least and the greatest, of BOID_GROUP interleaved parts at first. */
static Vec3 summarize_field(const float *values, int count) {
  typedef double Sums __attribute__((vector_size(8 * LANES)));
  enum { VECTORS = BOID_GROUP / LANES };
  Sums sum[VECTORS] = {0};
  Lanes low[VECTORS], high[VECTORS];
  for (int k = 0; k < VECTORS; k++) low[k] = high[k] = lanes_of(values[0]);
  int i = 0;
  for (; i + BOID_GROUP <= count; i += BOID_GROUP) {
    for (int k = 0; k < VECTORS; k++) {
      Lanes some = lanes_load(&values[i + k * LANES]);
      sum[k] += __builtin_convertvector(some, Sums);
      low[k] = lanes_min(low[k], some), high[k] = lanes_max(high[k], some);
    }
  }
  Vec3 all = {0, values[0], values[0]};
  for (; i < count; i++)
    all = (Vec3){all.x + values[i], lesser(all.y, values[i]), greater(all.z, values[i])};
  for (int k = 0; k < BOID_GROUP; k++)
    all = (Vec3){all.x + sum[k / LANES][k % LANES], lesser(all.y, low[k / LANES][k % LANES]),
                 greater(all.z, high[k / LANES][k % LANES])};
  return (Vec3){all.x / count, all.y, all.z};
}

typedef struct Summing {
  const Boids *boids;
  Vec3 *of;
} Summing;

static void summarize_fields(void *context, int begin, int end) {
  const Summing *summing = context;
  for (int f = begin; f < end; f++)
    summing->of[f] = summarize_field(summing->boids->now.field[f], summing->boids->count);
}

BoidSummary boids_summarize(const Boids *boids, Jobs *jobs) {
  if (boids->count == 0) return (BoidSummary){0};
  Vec3 of[BOID_VZ + 1] = {0};
  jobs_run(boids->count > SORT_BLOCK ? jobs : NULL, COUNT_OF(of), 1, summarize_fields,
           &(Summing){boids, of});
  return (BoidSummary){{of[BOID_X].x, of[BOID_Y].x, of[BOID_Z].x},
                       {of[BOID_VX].x, of[BOID_VY].x, of[BOID_VZ].x},
                       {of[BOID_X].y, of[BOID_Y].y, of[BOID_Z].y},
                       {of[BOID_X].z, of[BOID_Y].z, of[BOID_Z].z}};
}

double boids_station(int id) { return (uint32_t)id * BOID_STATION_STEP * 0x1p-32; }

uint64_t boids_hash(const Boids *boids, uint64_t hash) {
  size_t bytes = (size_t)boids->count * sizeof(float);
  for (int f = 0; f < BOID_FIELDS; f++) hash = hash_bytes(hash, boids->now.field[f], bytes);
  return hash_bytes(hash_add(hash, boids->steps), boids->id, bytes);
}
