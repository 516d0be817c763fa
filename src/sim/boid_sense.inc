/* The first half of the flock's kernel: what each member sees of its neighbours.
 *
 * Members next to each other in the sorted order have nearly the same cells round them, so a group
 * of up to eight shares one list of candidates. With a candidate in each lane, those are sifted to
 * the ones within reach of the group's box. Then, with a member in each lane, each adds up its own
 * neighbours in the order of that list. Nothing is ever summed across lanes. */
#include "sim/boids.h"
#include "sim/lanes.h"

/* Past these numbers candidates are sampled at even steps, which keeps a crush linear. */
enum {
  MOST_SIFTED = 1024,
  MOST_SUMMED = 144,
  MORE_SUMMED_BY_NEIGHBOR = 5,
  MOST_SUMMED_AT_ALL = 768
};

typedef struct Candidates {
  uint32_t index[MOST_SIFTED + BOID_GROUP * (BOID_GRID_RUNS + 2)];
  uint32_t count;
  uint32_t sifted_stride, stride; /* The sampling before the list, and in it. */
} Candidates;

/* The same in every lane. */
typedef struct GroupBox {
  Lanes3 low, high;
  Lanes reach;
} GroupBox;

/* In lanes, because WebAssembly's lesser of two single floats is a branch. */
LANES_INLINE GroupBox box_of(const Boids *boids, int first, int last) {
  float *const *field = boids->before.field;
  Lanes far = lanes_of(INFINITY), reach = {0};
  Lanes3 low = {far, far, far}, high = {-far, -far, -far};
  for (int i = first; i <= last; i++) {
    Lanes3 at = {lanes_of(field[BOID_X][i]), lanes_of(field[BOID_Y][i]),
                 lanes_of(field[BOID_Z][i])};
    low = (Lanes3){lanes_min(low.x, at.x), lanes_min(low.y, at.y), lanes_min(low.z, at.z)};
    high = (Lanes3){lanes_max(high.x, at.x), lanes_max(high.y, at.y), lanes_max(high.z, at.z)};
    reach = lanes_max(reach, lanes_of(field[BOID_REACH][i]));
  }
  return (GroupBox){low, high, lanes_min(reach, lanes_of(boids->grid.cell))};
}

/* Rounding is monotonic, so a candidate's distance from the box never comes out as more than its
 * distance from a member, and no neighbour is lost. */
LANES_INLINE void sift(const Boids *boids, GroupBox box, const BoidRun *runs, int run_count,
                       uint32_t stride, Candidates *list) {
  const float *x = boids->before.field[BOID_X], *y = boids->before.field[BOID_Y],
              *z = boids->before.field[BOID_Z];
  const Lanes3 low = box.low, high = box.high;
  const Lanes reach2 = box.reach * box.reach;
  uint32_t *out = list->index, skip = stride > 1 ? boids->steps / 2 % stride * BOID_GROUP : 0;
  for (int run = 0; run < run_count; run++) {
    uint32_t end = runs[run].end, chunk = runs[run].begin + skip;
    for (; chunk < end; chunk += stride * BOID_GROUP) {
      for (uint32_t j = chunk; j - chunk < BOID_GROUP; j += LANES) {
        Lanes3 at = {lanes_load(x + j), lanes_load(y + j), lanes_load(z + j)};
        Lanes3 off = {at.x - lanes_min(lanes_max(at.x, low.x), high.x),
                      at.y - lanes_min(lanes_max(at.y, low.y), high.y),
                      at.z - lanes_min(lanes_max(at.z, low.z), high.z)};
        Mask index = lanes_rank() + (int32_t)j;
        out =
            lanes_append_indices(out, j, (lanes3_dot(off, off) < reach2) & (index < (int32_t)end));
      }
    }
    skip = stride > 1 ? (chunk - end) / BOID_GROUP * BOID_GROUP : 0;
  }
  list->count = (uint32_t)(out - list->index);
}

LANES_INLINE void list_candidates(const Boids *boids, const BoidRules *rules, int first, int last,
                                  Candidates *list) {
  const BoidGrid *grid = &boids->grid;
  BoidRun runs[BOID_GRID_RUNS];
  int run_count =
      boid_grid_runs(grid, boid_grid_slot(grid, first), boid_grid_slot(grid, last), runs);
  uint32_t total = 0, most = MOST_SUMMED + MORE_SUMMED_BY_NEIGHBOR * (uint32_t)rules->neighbors;
  for (int run = 0; run < run_count; run++) total += runs[run].end - runs[run].begin;
  most = most < MOST_SUMMED_AT_ALL ? most : MOST_SUMMED_AT_ALL;
  GroupBox box = box_of(boids, first, last);
  list->sifted_stride = total / MOST_SIFTED + 1;
  /* The usual case gets code of its own. */
  if (list->sifted_stride == 1)
    sift(boids, box, runs, run_count, 1, list);
  else
    sift(boids, box, runs, run_count, list->sifted_stride, list);
  list->stride = list->count > most ? 2 * list->count / most + 1 : 1;
}

/* The candidates that are within reach in any lane. Finding them first makes two short loops of one
 * long one, and spares the second loop more than half of its rounds. */
typedef struct Neighbors {
  uint32_t count, index[MOST_SUMMED_AT_ALL];
  Lanes distance2[MOST_SUMMED_AT_ALL];
} Neighbors;

LANES_INLINE void find_neighbors(const Boids *boids, const Candidates *list, Lanes3 position,
                                 Lanes reach2, Neighbors *found) {
  const float *x = boids->before.field[BOID_X], *y = boids->before.field[BOID_Y],
              *z = boids->before.field[BOID_Z];
  const size_t stride = list->stride, end = list->count;
  size_t count = 0;
  for (size_t i = stride > 1 ? boids->steps / 2 / list->sifted_stride % stride : 0; i < end;
       i += stride) {
    uint32_t j = found->index[count] = list->index[i];
    Lanes3 away = {position.x - x[j], position.y - y[j], position.z - z[j]};
    Lanes distance2 = found->distance2[count] = lanes3_dot(away, away);
    count += lanes_mask_bits(distance2 < reach2) != 0;
  }
  found->count = (uint32_t)count;
}

/* `sees_all` says that no reach is past the sight, and is a constant at each call. */
LANES_INLINE void sum_lanes(const Boids *boids, const BoidRules *rules, const Candidates *list,
                            bool sees_all, int at, BoidSums *sums, int sums_at) {
  float *const *field = boids->before.field;
  const float *x = field[BOID_X], *y = field[BOID_Y], *z = field[BOID_Z];
  const float *vx = field[BOID_VX], *vy = field[BOID_VY], *vz = field[BOID_VZ];
  Lanes3 position = lanes3_load(&field[BOID_X], at), velocity = {0}, push = {0};
  Lanes reach = lanes_min(lanes_load(field[BOID_REACH] + at), lanes_of(boids->grid.cell));
  const Mask reach_key = lanes_positive_key(reach * reach);
  const float sight2 = rules->sight * rules->sight, spacing2 = rules->spacing * rules->spacing;
  const float softness = 0.02F * spacing2 + 1e-12F;
  Mask near = {0}, seen = {0};
  Neighbors found;
  find_neighbors(boids, list, position, reach * reach, &found);

#pragma GCC unroll 2
  for (int round = 0; round <= LANES_ARE_SCARCE; round++) {
    for (size_t i = 0; i < found.count; i++) {
      uint32_t j = found.index[i];
      Lanes distance2 = found.distance2[i];
      Mask is_near = reach_key > lanes_positive_key(distance2),
           is_seen = sees_all ? is_near : is_near & (distance2 < sight2);
      if (round == 0) {
        near -= is_near;
        if (!sees_all) seen -= is_seen;
        velocity.x += lanes_where(is_seen, lanes_of(vx[j]));
        velocity.y += lanes_where(is_seen, lanes_of(vy[j]));
        velocity.z += lanes_where(is_seen, lanes_of(vz[j]));
      }
      if (round < LANES_ARE_SCARCE) continue;
      /* The push grows as 1 / distance, and is 0 at the spacing. */
      Lanes crowding = lanes_where(is_near, lanes_max(spacing2 - distance2, lanes_of(0))) /
                       (distance2 + softness);
      push = lanes3_step(push, (Lanes3){position.x - x[j], position.y - y[j], position.z - z[j]},
                         crowding);
    }
  }
  lanes_store(sums->near + sums_at,
              __builtin_convertvector(near, Lanes) * (float)(list->stride * list->sifted_stride));
  lanes_store(sums->seen + sums_at, __builtin_convertvector(sees_all ? near : seen, Lanes));
  lanes3_store((float *[]){sums->velocity[0], sums->velocity[1], sums->velocity[2]}, sums_at,
               velocity);
  lanes3_store((float *[]){sums->push[0], sums->push[1], sums->push[2]}, sums_at, push);
}

/* Lanes past the end of a group write sums that the next group then replaces. */
static LANES_TARGET void sense(const Boids *boids, const BoidRules *rules, int begin, int end,
                               BoidSums *sums) {
  const BoidGrid *grid = &boids->grid;
  Candidates list;
  for (int first = begin, last; first < end; first = last + 1) {
    uint32_t slot = boid_grid_slot(grid, first);
    last = (first + BOID_GROUP < end ? first + BOID_GROUP : end) - 1;
    while (boid_grid_slot(grid, last) - slot >= BOID_GRID_SPAN) last--;
    list_candidates(boids, rules, first, last, &list);
    for (int at = first; at <= last; at += LANES) {
      if (grid->cell <= rules->sight)
        sum_lanes(boids, rules, &list, true, at, sums, at - begin);
      else
        sum_lanes(boids, rules, &list, false, at, sums, at - begin);
    }
  }
}
