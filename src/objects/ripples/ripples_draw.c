/* A window of the table, as a texture of heights and slopes for shaders/water/waves.glsl. Only this
 * window follows the camera. */
#include "objects/ripples/ripples.h"
#include "render/lines.h"

static const int WINDOW[QUALITY_LEVELS] = {5, 12, 16, 32}; /* Tiles a side. */

#define SLOPES ((ProgramName){.fragment = "water/ripple_slopes.frag"})
#define SPRAY ((ProgramName){.vertex = "water/spray.vert", .fragment = "water/speck.frag"})

typedef struct RipplesDrawing {
  Geometry spray;
  RenderTarget heights, slopes;
  Vec2 corner; /* The world position of the first texel's centre. */
  bool calm;
} RipplesDrawing;

static void clear(void *state) {
  target_free(&((RipplesDrawing *)state)->heights);
  target_free(&((RipplesDrawing *)state)->slopes);
  geometry_free(&((RipplesDrawing *)state)->spray);
}

static void warm(Frame *frame, const Object *object) {
  (void)object;
  frame_plain_program(frame, SLOPES);
  frame_program(frame, SPRAY);
}

/* Between ticks, heights are run back along their speeds, as far as that can be trusted. */
static void upload(const Frame *frame, const Ripples *table, const RippleTile *tile,
                   const Texture *texture, int column, int row) {
  float texels[RIPPLE_SIDE][RIPPLE_SIDE],
      back = (float)((1 - frame->blend) * fmin(table->substeps, 2));
  for (int z = 0; z < RIPPLE_SIDE; z++)
    for (int x = 0; x < RIPPLE_SIDE; x++)
      texels[z][x] = tile->heights[table->current][z + 1][x + 1] - back * tile->speeds[z][x];
  texture_write(texture, column * RIPPLE_SIDE, row * RIPPLE_SIDE, 0, RIPPLE_SIDE, RIPPLE_SIDE, 1,
                GL_FLOAT, texels);
}

static double prepare_ripples(Frame *frame, Drawing *drawing, Vec3 from, Vec3 toward) {
  const Ripples *table = &((const RipplesState *)drawing->object->state)->table;
  RipplesDrawing *kept = drawing->state;
  int window = WINDOW[frame->quality];
  double cell = ((const RipplesParams *)drawing->object->params)->cell, size = RIPPLE_SIDE * cell;
  Vec3 center = view_focus(from, toward, window * size);
  int64_t first_x = (int64_t)round(center.x / size - window / 2.0),
          first_z = (int64_t)round(center.z / size - window / 2.0);
  kept->corner = (Vec2){(double)first_x * size, (double)first_z * size};

  TextureShape shape = {.width = window * RIPPLE_SIDE,
                        .height = window * RIPPLE_SIDE,
                        .format = GL_R32F,
                        .nearest = true};
  frame_fit(frame, &kept->heights, (TargetShape){.color = shape});
  frame_fit(frame, &kept->slopes,
            (TargetShape){.color = {.width = shape.width,
                                    .height = shape.height,
                                    .format = GL_RGBA16F,
                                    .mipmaps = true,
                                    .one_level = frame->quality == QUALITY_LOW}});
  target_use(&kept->heights);
  target_clear(0, 0, 0, 0);
  bool was_calm = kept->calm;
  kept->calm = true;
  ARRAY_EACH (tile, &table->tiles) {
    int64_t column = (*tile)->x - first_x, row = (*tile)->z - first_z;
    if (column < 0 || column >= window || row < 0 || row >= window) continue;
    upload(frame, table, *tile, &kept->heights.color, (int)column, (int)row);
    kept->calm = false;
  }
  const Program *program = was_calm && kept->calm ? NULL : frame_plain_program(frame, SLOPES);
  if (program) {
    target_use(&kept->slopes);
    program_texture(program, "u_heights", &kept->heights.color);
    program_number(program, "u_cell", cell);
    frame_cover_screen(frame);
    texture_make_mipmaps(&kept->slopes.color);
  }
  return cell;
}

static void bind_ripples(const Drawing *drawing, const Program *program, Vec2 origin) {
  const RipplesDrawing *kept = drawing->state;
  double cell = ((const RipplesParams *)drawing->object->params)->cell,
         extent = cell * kept->slopes.shape.color.width;
  program_texture(program, "u_ripples", &kept->slopes.color);
  program_vec4(program, "u_ripple_place", (origin.x - kept->corner.x + cell / 2) / extent,
               (origin.y - kept->corner.y + cell / 2) / extent, 1 / extent, cell);
}

static void draw_spray(Frame *frame, Drawing *drawing, double level) {
  enum { DROPS = 2400 };
  const double lifetime = 2; /* Seconds, for a radius of 1 m. */
  const RipplesState *state = drawing->object->state;
  float instances[MOST_SPLASHES][2][4];
  int count = 0;
  for (const Splash *splash = state->splashes; splash < state->splashes + MOST_SPLASHES; splash++) {
    double age = frame->time - splash->time;
    if (age < 0 || age >= lifetime * sqrt(splash->radius)) continue;
    put_vec4(instances[count][0], frame_relative(frame, (Vec3){splash->x, level, splash->z}),
             splash->radius);
    put_vec4(instances[count++][1], (Vec3){age, (double)(splash - state->splashes), 0}, 0);
  }
  if (count == 0 || !frame_program(frame, SPRAY)) return;
  Geometry *spray = &((RipplesDrawing *)drawing->state)->spray;
  if (!spray->array) geometry_create_quads(spray, DROPS, 2);
  geometry_draw(spray, count, instances[0][0]);
}

static void draw(Frame *frame, Drawing *drawing) {
  const RipplesParams *params = drawing->object->params;
  const Object *water = world_follow(frame->world, params->water, ROLE_WATER);
  double size = RIPPLE_SIDE * params->cell, level = water ? water->type->water.level(water) : 0;
  if (frame->pass == PASS_BLEND) draw_spray(frame, drawing, level);
  if (frame->pass != PASS_PREPARE || !params->show_tiles) return;
  ARRAY_EACH (tile, &((const RipplesState *)drawing->object->state)->table.tiles) {
    Vec3 low = {(double)(*tile)->x * size, level, (double)(*tile)->z * size};
    lines_add_box(frame, low, vec3_add(low, (Vec3){size, 0, size}), LINE_YELLOW);
  }
}

const DrawType ripples_draw_type = {.type = &ripples_type,
                                    .state_size = sizeof(RipplesDrawing),
                                    .clear = clear,
                                    .warm = warm,
                                    .draw = draw,
                                    .prepare_ripples = prepare_ripples,
                                    .bind_ripples = bind_ripples};
