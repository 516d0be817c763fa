#include "objects/water/spume.h"

#include "base/random.h"

enum { SITES = 48, MOST_ROCKS = 24, MOST_GRIDS = 5 };
static const int GRIDS[QUALITY_LEVELS] = {3, 4, 5, 5};
static const double FINEST_SPACING[QUALITY_LEVELS] = {2, 1, 0.5, 0.5}; /* m */

void spume_programs(Frame *frame, Programs *programs, const Object *water) {
  const WaterParams *params = water->params;
  if (params->waves.items) return;
  frame_want_lit(frame, programs, SPUME,
                 (ProgramName){"water/spume.vert", "water/spume.frag",
                               .defines = water_shore(frame, water) ? "OCEAN SURF" : "OCEAN"});
}

bool spume_shows(const Drawing *drawing) {
  const double least_whitecaps = 0.35, least_deviation = 0.05; /* m */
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

void spume_draw(Frame *frame, const Drawing *drawing) {
  const WaterParams *params = drawing->object->params;
  const Object *shore = water_shore(frame, drawing->object);
  Geometry *quads = &((Waters *)drawing->shared)->spume;
  const Program *program = frame_use(frame, &drawing->programs, SPUME);
  if (!program) return;
  if (!quads->array) geometry_create_quads(quads, SITES * SITES, 2);

  /* The coarsest is the furthest, so it goes first. */
  float grids[MOST_GRIDS + 1][2][4] = {0}, rocks[MOST_ROCKS][4] = {0};
  Vec3 eye = frame->view.eye;
  int count = 0;
  for (int rank = GRIDS[frame->quality] - 1; rank >= 0; rank--, count++) {
    double spacing = FINEST_SPACING[frame->quality] * exp2(rank),
           x = round(eye.x / spacing) - SITES / 2.0, z = round(eye.z / spacing) - SITES / 2.0;
    put_vec4(grids[count][0], (Vec3){x * spacing - eye.x, z * spacing - eye.z, spacing}, rank);
    put_vec4(grids[count][1], (Vec3){wrap(x, 4096), wrap(z, 4096), 0}, rank);
  }
  if (shore && frame->view.submerged < 1 && find_rocks(frame, params->level, rocks))
    grids[count++][1][2] = 1;

  frame_borrow(frame, program, drawing->object);
  if (shore) frame_borrow(frame, program, shore);
  program_number(program, "u_water", ((const WaterDrawing *)drawing->state)->index);
  program_vec2(program, "u_spume", params->foam, params->weather.wind_speed);
  program_floats(program, "u_rocks", 4 * MOST_ROCKS, rocks[0]);
  geometry_draw(quads, frame->state, count, grids[0][0]);
}
