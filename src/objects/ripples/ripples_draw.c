/* The spray of splashes, and the view of the tiles. The ripples themselves are part of their
 * water's surface. */
#include "objects/ripples/ripples.h"
#include "render/lines.h"

enum { DROPS = 2400 };
static const double LIFETIME = 2; /* Seconds, for a splash with a radius of 1 m. */

static void clear(void *state) { geometry_free(state); }

static void programs(Frame *frame, const Object *object, Programs *list) {
  (void)object;
  frame_want_lit(frame, list, 0,
                 (ProgramName){.vertex = "water/spray.vert", .fragment = "water/speck.frag"});
}

static double level_of(const Frame *frame, const Object *object) {
  const Object *water =
      frame_find(frame, ((const RipplesParams *)object->params)->water, ROLE_WATER);
  return water ? water->type->water.level(water) : 0;
}

static Vec3 place_of(const Frame *frame, const Object *object, const Splash *splash) {
  return frame_relative(frame, (Vec3){splash->x, level_of(frame, object), splash->z});
}

static void defer_spray(Frame *frame, Drawing *drawing) {
  const Splash *splashes = ((const RipplesState *)drawing->object->state)->splashes;
  for (int i = 0; frame->view.layer != LAYER_BEHIND_WATER && i < MOST_SPLASHES; i++) {
    double age = frame->time - splashes[i].time;
    if (age >= 0 && age < LIFETIME * sqrt(splashes[i].radius))
      frame_defer(frame, drawing, vec3_length(place_of(frame, drawing->object, &splashes[i])), i);
  }
}

static void draw_spray(Frame *frame, Drawing *drawing, const Deferred *run, int count) {
  float instances[MOST_SPLASHES][2][4];
  for (int i = 0; i < count; i++) {
    const Splash *splash = &((const RipplesState *)drawing->object->state)->splashes[run[i].item];
    put_vec4(instances[i][0], place_of(frame, drawing->object, splash), splash->radius);
    put_vec4(instances[i][1], (Vec3){frame->time - splash->time, run[i].item, 0}, 0);
  }
  Geometry *spray = drawing->state;
  if (!frame_use(frame, &drawing->programs, 0)) return;
  if (!spray->array) geometry_create_quads(spray, DROPS, 2);
  geometry_draw(spray, frame->state, count, instances[0][0]);
}

static void outline_tiles(Frame *frame, Drawing *drawing) {
  const RipplesParams *params = drawing->object->params;
  double size = RIPPLE_SIDE * params->cell;
  if (!params->show_tiles) return;
  ARRAY_EACH (tile, &((const RipplesState *)drawing->object->state)->table.tiles) {
    Vec3 low = {(double)(*tile)->x * size, level_of(frame, drawing->object),
                (double)(*tile)->z * size};
    lines_add_box(frame, low, vec3_add(low, (Vec3){size, 0, size}), LINE_YELLOW);
  }
}

const DrawType ripples_draw_type = {
    .type = &ripples_type,
    .state_size = sizeof(Geometry),
    .clear = clear,
    .programs = programs,
    .phases = {[PHASE_PREPARE] = outline_tiles, [PHASE_TRANSPARENT] = defer_spray},
    .draw_deferred = draw_spray};
