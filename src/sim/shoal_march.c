#include "sim/shoal_march.h"

#include "base/memory.h"
#include "base/vector.h"

/* In deep-water wavelengths. On land the phase goes on as over this depth, and times the swash. */
static const double LEAST_DEPTH = 1 / 400.0;
static const double DEEP = 0.25;      /* A sill any lower breaks no wave. */
static const double RECOVERY = 25;    /* Wind and diffraction refill a lee over about this far. */
static const double LAND_REACH = 0.2; /* Land takes the energy over about this far. */
static const float LEAST_SHELTER = 0.25F, MOST_FLUX = 2.2F;

double shoal_wavenumber(double deep_k, double depth) {
  double x = greater(deep_k * depth, TAU * LEAST_DEPTH),
         series = 1 + x * (0.6667 + x * (0.3556 + x * (0.1608 + x * (0.0632 + x * 0.0283))));
  return deep_k * sqrt(1 + 1 / (x * series));
}

/* The root of the speed of energy in deep water over that here. */
static float growth_of(double deep_k, double k, double depth) {
  double kd = k * greater(depth, TAU * LEAST_DEPTH / deep_k), tangent = deep_k / k;
  return (float)(1 / sqrt(tangent + kd * (1 - tangent * tangent)));
}

typedef struct Arrival {
  float phase;
  int cell;
} Arrival;

typedef ARRAY(Arrival) Heap;

static void heap_push(Heap *heap, Arrival arrival) {
  ARRAY_PUSH(heap, arrival);
  int at = heap->count - 1;
  for (; at > 0 && heap->items[(at - 1) / 2].phase > arrival.phase; at = (at - 1) / 2)
    heap->items[at] = heap->items[(at - 1) / 2];
  heap->items[at] = arrival;
}

static Arrival heap_pop(Heap *heap) {
  Arrival first = heap->items[0], last = heap->items[--heap->count];
  int at = 0;
  for (int child = 1; child < heap->count; at = child, child = 2 * child + 1) {
    child += child + 1 < heap->count && heap->items[child + 1].phase < heap->items[child].phase;
    if (heap->items[child].phase >= last.phase) break;
    heap->items[at] = heap->items[child];
  }
  heap->items[at] = last;
  return first;
}

typedef struct Front {
  const March *march;
  float *steps; /* The phase that crossing each cell takes. */
  bool *is_fixed, *is_source;
  int *order; /* In which the waves get to the cells. */
} Front;

/* Along x and then z, with -1 past an edge. */
static void find_neighbors(int side, int cell, int neighbors[4]) {
  int x = cell % side, z = cell / side;
  neighbors[0] = x > 0 ? cell - 1 : -1, neighbors[1] = x < side - 1 ? cell + 1 : -1;
  neighbors[2] = z > 0 ? cell - side : -1, neighbors[3] = z < side - 1 ? cell + side : -1;
}

/* The step is the mean of those at both its ends, or the phase would run early on every slope. */
static float arrival_at(const Front *front, int cell) {
  const Shoal *shoals = front->march->shoals;
  int neighbors[4];
  find_neighbors(front->march->side, cell, neighbors);
  float phases[2] = {INFINITY, INFINITY}, steps[2] = {0};
  for (int i = 0; i < 4; i++) {
    int from = neighbors[i];
    if (from < 0 || !front->is_fixed[from] || shoals[from].phase >= phases[i / 2]) continue;
    phases[i / 2] = shoals[from].phase, steps[i / 2] = front->steps[from];
  }
  int first = phases[1] < phases[0];
  float gap = phases[!first] - phases[first], step = (front->steps[cell] + steps[first]) / 2;
  return phases[first] + (gap >= step ? step : (gap + sqrtf(2 * step * step - gap * gap)) / 2);
}

static void march_phases(const Front *front) {
  const March *march = front->march;
  Heap heap = {0};
  for (int cell = 0; cell < march->side * march->side; cell++) {
    front->is_source[cell] = isfinite(march->shoals[cell].phase);
    if (front->is_source[cell]) heap_push(&heap, (Arrival){march->shoals[cell].phase, cell});
  }
  for (int fixed = 0; heap.count;) {
    int cell = heap_pop(&heap).cell, neighbors[4];
    if (front->is_fixed[cell]) continue;
    front->is_fixed[cell] = true, front->order[fixed++] = cell;
    find_neighbors(march->side, cell, neighbors);
    for (const int *next = neighbors; next < neighbors + 4; next++) {
      if (*next < 0 || front->is_fixed[*next]) continue;
      float phase = arrival_at(front, *next);
      if (phase >= march->shoals[*next].phase) continue;
      heap_push(&heap, (Arrival){march->shoals[*next].phase = phase, *next});
    }
  }
  ARRAY_FREE(&heap);
}

/* What flows out of a cell is what flows in, so the flux thins where rays spread. For now `shelter`
 * holds that flux, over its value far out. */
static void carry_energy(const Front *front) {
  const March *march = front->march;
  Shoal *shoals = march->shoals;
  const double wavelength = TAU / march->deep_k;
  const float deep = (float)(DEEP * wavelength), highest = (float)(wavelength / 50),
              recovery = (float)-expm1(-march->cell / (RECOVERY * wavelength)),
              past_land = (float)exp(-march->cell / (LAND_REACH * wavelength));
  for (const int *cell = front->order;
       cell < front->order + (size_t)march->side * (size_t)march->side; cell++) {
    Shoal *here = &shoals[*cell];
    if (front->is_source[*cell]) {
      here->shelter *= here->shelter, here->sill = fminf(here->sill, deep);
      continue;
    }
    int neighbors[4];
    find_neighbors(march->side, *cell, neighbors);
    float in = 1e-9F, out = 0, flux = 0, sill = 0;
    bool is_on_edge = false;
    for (const int *other = neighbors; other < neighbors + 4; other++) {
      is_on_edge |= *other < 0;
      if (*other < 0) continue;
      float cosine = 2 * (here->phase - shoals[*other].phase) /
                     (front->steps[*cell] + front->steps[*other]),
            depth = march->depths[*other];
      out -= cosine < 0 ? cosine : 0;
      if (cosine <= 0) continue;
      in += cosine;
      flux += cosine * shoals[*other].shelter * (depth > 0 ? 1 : past_land);
      sill += cosine * (float)clamp(depth, -highest, greater(shoals[*other].sill, -highest));
    }
    flux /= is_on_edge ? in : (float)clamp(out, in / 1.2F, in * 2);
    here->shelter = (float)lesser(flux, MOST_FLUX), here->sill = sill / in;
    if (march->depths[*cell] <= 0) continue;
    here->shelter += (1 - here->shelter) * recovery;
    here->sill += (float)greater(lesser(march->depths[*cell], deep) - here->sill, 0) * recovery;
  }
}

/* Rays leave sharp lines where they cross and where they pass land. Waves do not. */
static void soften(const March *march, float *spare) {
  const int side = march->side, reach = 2;
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < side * side; i++) spare[i] = march->shoals[i].shelter;
    int stride = pass ? side : 1;
    for (int i = 0; i < side * side; i++) {
      int place = pass ? i / side : i % side;
      float sum = 0;
      for (int off = -reach; off <= reach; off++)
        sum += spare[i + (clamp_int(place + off, 0, side - 1) - place) * stride];
      march->shoals[i].shelter = sum / (float)(2 * reach + 1);
    }
  }
}

void shoal_march(const March *march) {
  int count = march->side * march->side;
  Front front = {march, NEW(float, count), NEW(bool, count), NEW(bool, count), NEW(int, count)};
  for (int cell = 0; cell < count; cell++) {
    double k = shoal_wavenumber(march->deep_k, march->depths[cell]);
    front.steps[cell] = (float)(k * march->cell);
    march->shoals[cell].growth = growth_of(march->deep_k, k, march->depths[cell]);
  }
  march_phases(&front);
  carry_energy(&front);
  soften(march, front.steps);
  for (int cell = 0; cell < count; cell++) {
    Shoal *shoal = &march->shoals[cell];
    float depth = march->depths[cell];
    shoal->shelter = sqrtf(shoal->shelter + LEAST_SHELTER * LEAST_SHELTER * (1 - shoal->shelter));
    if (depth > 0) shoal->sill = (float)greater(shoal->sill, LEAST_SHELTER * depth);
  }
  free(front.steps), free(front.is_fixed), free(front.is_source), free(front.order);
}
