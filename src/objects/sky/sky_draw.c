#include "objects/sky/sky.h"
#include "render/frame.h"
#include "render/sharing.h"
#include "sim/atmosphere.h"

/* The clouds' pattern repeats over this many metres: CLOUD_TILE in shaders/lib/sky.glsl. */
static const double CLOUD_TILE = 16384;

typedef enum SkyLook { SKY_DAY, SKY_NIGHT, SKY_SUBMERGED, SKY_LOOKS } SkyLook;

typedef struct SkyBlock {
#include "shaders/blocks/sky.glsl"
} SkyBlock;

/* Only the first sky is drawn. */
typedef struct SkyDrawing {
  const Drawing *shown;
  Daylight daylight;
  double sun_height, haze; /* What it was worked out for. */
  Texture texture;
  Block block;
} SkyDrawing;

static void clear(void *shared) {
  texture_free(&((SkyDrawing *)shared)->texture);
  block_free(&((SkyDrawing *)shared)->block);
}

static void programs(Frame *frame, const Object *object, Programs *list) {
  (void)object;
  static const char *const defines[SKY_LOOKS] = {"", "NIGHT", "SUBMERGED"};
  for (int look = 0; look < SKY_LOOKS; look++)
    frame_want_lit(frame, list, look,
                   (ProgramName){"sky/sky.vert", "sky/sky.frag", .defines = defines[look]});
}

/* The key light stays just over the horizon while its last glow fades. */
static Vec3 raised_key(const SkyParams *params) {
  Vec3 sun = vec3_toward(params->sun_azimuth, params->sun_elevation),
       toward = vec3_scale(sun, atmosphere_key_sign(sun.y));
  toward.y = fmax(toward.y, 0.015);
  return toward;
}

static Vec3 key(const Object *object) { return vec3_unit(raised_key(object->params), VEC3_UP); }

static void update_air(SkyDrawing *kept, double sun_height, double haze) {
  bool is_new =
      texture_fit(&kept->texture, (TextureShape){SKY_COLUMNS, SKY_ROWS, .format = TEXELS_RGBA16F});
  if (!is_new && kept->sun_height == sun_height && kept->haze == haze) return;
  atmosphere_light(kept->sun_height = sun_height, kept->haze = haze, &kept->daylight);
  float texels[SKY_ROWS][SKY_COLUMNS][4] = {{{0}}};
  for (int row = 0; row < SKY_ROWS; row++)
    for (int column = 0; column < SKY_COLUMNS; column++)
      memcpy(texels[row][column], kept->daylight.sky[row][column], sizeof(float[3]));
  texture_write(&kept->texture, (TexelBox){.width = SKY_COLUMNS, .height = SKY_ROWS}, texels);
}

static void describe(Frame *frame, Drawing *const *drawings, int count) {
  (void)count;
  const SkyParams *params = drawings[0]->object->params;
  const Sky *sky = drawings[0]->object->state;
  SkyDrawing *kept = drawings[0]->shared;
  const Daylight *light = &kept->daylight;
  Vec3 sun = vec3_toward(params->sun_azimuth, params->sun_elevation),
       over = vec3_sub(frame->view.eye, vec3_step(sky->drift, sky->drift_step, frame->blend - 1));
  kept->shown = drawings[0];
  update_air(kept, sun.y, params->haze);

  /* Under a closed sky most of the sun's light arrives as ambient light instead. */
  double overcast = 0.9 * smoothstep(0.65, 0.95, params->clouds);
  Vec3 direct = {light->key.r, light->key.g, light->key.b},
       ambient = vec3_step((Vec3){light->ambient.r, light->ambient.g, light->ambient.b}, direct,
                           0.6 * overcast * raised_key(params).y);
  direct = vec3_scale(direct, 1 - overcast);
  Vec3 daylight = vec3_step(ambient, direct, frame->key.toward.y);
  frame->key.daylight = (Color){daylight.x, daylight.y, daylight.z};

  SkyBlock block = {
      .night = (float)light->night,
      .cloud_cover = (float)params->clouds,
      .stars = (float)params->stars,
      .key_sign = (float)light->key_sign,
      .fog = (float)(1 / params->fog_distance),
      .cloud_offset = {(float)remainder(over.x, CLOUD_TILE), (float)remainder(over.z, CLOUD_TILE)}};
  put_vec3(block.sun, sun);
  put_vec3(block.key, frame->key.toward);
  put_vec3(block.key_color, direct);
  put_vec3(block.ambient, ambient);
  put_color(block.cloud_light, light->cloud_key);
  frame_publish_block(frame, NULL, "SkyBlock", &kept->block, &block, sizeof block);
  frame_publish_texture(frame, NULL, "u_sky", &kept->texture);
}

static void draw(Frame *frame, Drawing *drawing) {
  const SkyDrawing *kept = drawing->shared;
  SkyLook look = isfinite(frame->sight)     ? SKY_SUBMERGED
                 : kept->daylight.night > 0 ? SKY_NIGHT
                                            : SKY_DAY;
  if (kept->shown == drawing && frame_use(frame, &drawing->programs, (int)look))
    frame_cover_screen(frame, frame->state);
}

const DrawType sky_draw_type = {.type = &sky_type,
                                .shared_size = sizeof(SkyDrawing),
                                .clear_shared = clear,
                                .key = key,
                                .programs = programs,
                                .describe = describe,
                                .phases = {[PHASE_SKY] = draw}};
