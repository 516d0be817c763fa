#include "objects/flock/obstacles.h"

#include "base/random.h"

static int cell_of(const Obstacles *obstacles, double from_corner) {
  return (int)clamp(from_corner / obstacles->cell, 0, OBSTACLE_CELLS - 1);
}

static int slot_of(const Obstacles *obstacles, const Ball *ball) {
  return cell_of(obstacles, ball->center.z - obstacles->corner.y) * OBSTACLE_CELLS +
         cell_of(obstacles, ball->center.x - obstacles->corner.x);
}

static void fit_grid(Obstacles *obstacles) {
  Vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
  obstacles->largest = 0, obstacles->top = -INFINITY;
  for (const Ball *ball = obstacles->found; ball < obstacles->found + obstacles->count; ball++) {
    low = (Vec2){fmin(low.x, ball->center.x), fmin(low.y, ball->center.z)};
    high = (Vec2){fmax(high.x, ball->center.x), fmax(high.y, ball->center.z)};
    obstacles->largest = fmax(obstacles->largest, ball->radius);
    obstacles->top = fmax(obstacles->top, ball->center.y + ball->radius);
  }
  obstacles->corner = low;
  obstacles->cell = fmax(fmax(high.x - low.x, high.y - low.y) / OBSTACLE_CELLS,
                         fmax(obstacles->largest / 2, 1e-3));
}

/* Counting two places on, and placing one place on, leaves each cell's start in its own. */
static void sort_by_cell(Obstacles *obstacles) {
  int *start = obstacles->start;
  memset(start, 0, sizeof obstacles->start);
  for (int i = 0; i < obstacles->count; i++) start[slot_of(obstacles, &obstacles->found[i]) + 2]++;
  for (int slot = 1; slot < COUNT_OF(obstacles->start); slot++) start[slot] += start[slot - 1];
  for (int i = 0; i < obstacles->count; i++)
    obstacles->balls[start[slot_of(obstacles, &obstacles->found[i]) + 1]++] = obstacles->found[i];
}

static bool covers(Ball covered, Ball needed) {
  const double loosest = 3; /* In radii. */
  return vec3_distance(covered.center, needed.center) + needed.radius <= covered.radius &&
         covered.radius <= loosest * needed.radius;
}

static void fetch(Obstacles *obstacles, World *world, RefList names, int sources) {
  if (sources && !obstacles->found) {
    obstacles->found = NEW(Ball, MOST_OBSTACLE_BALLS);
    obstacles->balls = NEW(Ball, MOST_OBSTACLE_BALLS);
  }
  obstacles->count = 0;
  for (int i = 0; i < names.count && sources; i++) {
    const Object *object = world_follow(world, names.items[i], ROLE_OBSTACLE);
    /* Each gets a share of the room, so that pebbles cannot crowd out the boulders named next. */
    if (object)
      obstacles->count += object->type->obstacle.balls(
          object, obstacles->covered, obstacles->found + obstacles->count,
          (MOST_OBSTACLE_BALLS - obstacles->count) / sources--);
  }
  obstacles->hash = hash_bytes(0, obstacles->found, (size_t)obstacles->count * sizeof(Ball));
  if (obstacles->count == 0) return;
  fit_grid(obstacles);
  sort_by_cell(obstacles);
}

void obstacles_gather(Obstacles *obstacles, World *world, RefList names, Ball within) {
  const double roaming = 1.4; /* How much more it takes than it needs, so as to ask seldom. */
  int sources = 0;
  uint64_t layout = 0;
  for (int i = 0; i < names.count; i++) {
    const Object *object = world_follow(world, names.items[i], ROLE_OBSTACLE);
    if (object) sources++, layout = hash_add(layout, object->type->obstacle.layout(object));
  }
  if (layout == obstacles->layout && covers(obstacles->covered, within)) return;
  obstacles->layout = layout;
  obstacles->covered = (Ball){within.center, roaming * within.radius};
  fetch(obstacles, world, names, sources);
}

static void replace_furthest(const Ball **near, int count, const Ball *ball, Vec3 from) {
  double furthest = ball_distance(ball, from);
  const Ball **place = NULL;
  for (int i = 0; i < count; i++)
    if (ball_distance(near[i], from) > furthest)
      furthest = ball_distance(near[i], from), place = &near[i];
  if (place) *place = ball;
}

int obstacles_near(const Obstacles *obstacles, Ball within, const Ball **near, int most) {
  if (obstacles->count == 0 || within.center.y - within.radius > obstacles->top) return 0;
  double x = within.center.x - obstacles->corner.x, z = within.center.z - obstacles->corner.y,
         reach = within.radius + obstacles->largest;
  int first = cell_of(obstacles, x - reach), last = cell_of(obstacles, x + reach), count = 0;
  for (int row = cell_of(obstacles, z - reach); row <= cell_of(obstacles, z + reach); row++) {
    const int *start = &obstacles->start[(size_t)row * OBSTACLE_CELLS];
    for (int i = start[first]; i < start[last + 1]; i++) {
      const Ball *ball = &obstacles->balls[i];
      Vec3 away = vec3_sub(within.center, ball->center);
      double touching = within.radius + ball->radius;
      if (vec3_dot(away, away) > touching * touching) continue;
      if (count < most)
        near[count++] = ball;
      else
        replace_furthest(near, count, ball, within.center);
    }
  }
  return count;
}

void obstacles_free(Obstacles *obstacles) {
  free(obstacles->found);
  free(obstacles->balls);
  *obstacles = (Obstacles){0};
}
