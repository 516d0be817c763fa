#include "objects/water/spume.h"

#include "base/random.h"

/* A grid is blocks of sites, of which only those in view are drawn. */
enum { SITES = 8, BLOCKS = 6, MOST_ROCKS = 32, ROCK_BLOCKS = 24, MOST_GRIDS = 5 };
static const int GRIDS[QUALITY_LEVELS] = {2, 4, 5, 5};
static const double FINEST_SPACING[QUALITY_LEVELS] = {2, 1, 0.5, 0.5}; /* m */

void spume_programs(Frame *frame, Programs *programs, const Object *water) {
  const WaterParams *params = water->params;
  if (params->waves.items) return;
  frame_want_lit(frame, programs, SPUME,
                 (ProgramName){"water/spume.vert", "water/spume.frag",
                               .defines = water_shore(frame, water) ? "SURF" : ""});
}

bool spume_shows(const Drawing *drawing) {
  const double least_whitecaps = 0.35, least_deviation = 0.1; /* m */
  const Ocean *ocean = ((const Water *)drawing->object->state)->ocean;
  return ocean && ((const WaterParams *)drawing->object->params)->foam > 0 &&
         (ocean->spectrum.whitecaps > least_whitecaps ||
          (ocean->bed_shape && ocean->deviation > least_deviation));
}

/* The largest obstacles near the eye that stand in the surface. */
static int find_rocks(const Frame *frame, double level, float rocks[MOST_ROCKS][4]) {
  enum { MOST_LOOKED_AT = 128 };
  const double reach = 70; /* m */
  Vec3 eye = frame->view.eye;
  int count = 0;
  ARRAY_EACH (object, &frame->world->objects) {
    if (!(*object)->type->obstacle.balls) continue;
    Ball balls[MOST_LOOKED_AT];
    int found = (*object)->type->obstacle.balls(*object, (Ball){{eye.x, level, eye.z}, reach},
                                                balls, MOST_LOOKED_AT);
    for (const Ball *ball = balls; ball < balls + found && count < MOST_ROCKS; ball++) {
      double over = ball->center.y - level, squared = ball->radius * ball->radius - over * over;
      if (squared > 0)
        put_vec4(rocks[count++],
                 (Vec3){ball->center.x - eye.x, ball->center.z - eye.z, 0.8 * sqrt(squared)},
                 (double)(hash_bytes(0, &ball->center, sizeof ball->center) & 0xFFFFF));
    }
  }
  return count;
}

typedef struct SiteBlock {
  float corner[2], spacing, rank;
  float cell[2], is_rocks, seed;
} SiteBlock;

static int add_grid(const Frame *frame, const Object *water, int rank, SiteBlock *blocks) {
  const double highest_spray = 10; /* m */
  Vec3 eye = frame->view.eye;
  Vec2 range = water->type->water.range(water);
  double spacing = FINEST_SPACING[frame->quality] * exp2(rank), side = SITES * spacing,
         reach = BLOCKS * side / 2;
  int count = 0;
  for (int i = 0; i < (BLOCKS + 1) * (BLOCKS + 1); i++) {
    int column = i % (BLOCKS + 1), row = i / (BLOCKS + 1);
    double x = floor((eye.x - reach) / side) + column, z = floor((eye.z - reach) / side) + row;
    Vec3 low = frame_relative(frame, (Vec3){x * side, range.x, z * side}),
         high = {low.x + side, range.y + highest_spray - eye.y, low.z + side},
         margin = {side / 2, 0, side / 2};
    if (hypot(clamp(0, low.x, high.x), clamp(0, low.z, high.z)) < reach &&
        view_sees_box(&frame->view, vec3_sub(low, margin), vec3_add(high, margin)))
      blocks[count++] = (SiteBlock){{(float)low.x, (float)low.z},
                                    (float)spacing,
                                    (float)rank,
                                    {(float)wrap(x * SITES, 4096), (float)wrap(z * SITES, 4096)},
                                    0,
                                    (float)rank};
  }
  return count;
}

void spume_draw(Frame *frame, const Drawing *drawing) {
  const WaterParams *params = drawing->object->params;
  const Object *shore = water_shore(frame, drawing->object);
  Geometry *quads = &((Waters *)drawing->shared)->spume;
  const Program *program = frame_use(frame, &drawing->programs, SPUME);
  if (!program) return;
  if (!quads->array) geometry_create_quads(quads, SITES * SITES, 2);

  /* The coarsest is the furthest, so it goes first. */
  SiteBlock blocks[MOST_GRIDS * (BLOCKS + 1) * (BLOCKS + 1) + ROCK_BLOCKS];
  float rocks[MOST_ROCKS][4] = {0};
  int count = 0;
  for (int rank = GRIDS[frame->quality] - 1; rank >= 0; rank--)
    count += add_grid(frame, drawing->object, rank, blocks + count);
  bool has_rocks = shore && frame->view.submerged < 1 && find_rocks(frame, params->level, rocks);
  for (int i = 0; has_rocks && i < ROCK_BLOCKS * GRIDS[frame->quality] / MOST_GRIDS; i++)
    blocks[count++] = (SiteBlock){.is_rocks = 1, .seed = (float)i};

  frame_borrow(frame, program, drawing->object);
  if (shore) frame_borrow(frame, program, shore);
  program_number(program, "u_water", ((const WaterDrawing *)drawing->state)->index);
  program_vec2(program, "u_spume", params->foam, params->weather.wind_speed);
  program_floats(program, "u_rocks", 4 * MOST_ROCKS, rocks[0]);
  geometry_draw(quads, frame->state, count, blocks->corner);
}
