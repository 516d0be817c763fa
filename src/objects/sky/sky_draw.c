#include "objects/sky/sky.h"
#include "render/frame.h"
#include "sim/atmosphere.h"

/* The clouds' pattern repeats over this many metres: CLOUD_TILE in shaders/lib/sky.glsl. */
static const double CLOUD_TILE = 16384;

typedef enum SkyLook { SKY_DAY, SKY_NIGHT, SKY_SUBMERGED, SKY_LOOKS } SkyLook;

typedef struct SkyDrawing {
  Daylight daylight;
  double sun_height, haze; /* What it was worked out for. */
  Texture texture;
} SkyDrawing;

static void clear(void *state) { texture_free(&((SkyDrawing *)state)->texture); }

static const Program *sky_program(Frame *frame, SkyLook look) {
  static const char *const defines[SKY_LOOKS] = {"", "NIGHT", "SUBMERGED"};
  return frame_program(frame, (ProgramName){.vertex = "sky/sky.vert",
                                            .fragment = "sky/sky.frag",
                                            .defines = defines[look]});
}

static void warm(Frame *frame, const Object *object) {
  (void)object;
  for (SkyLook look = 0; look < SKY_LOOKS; look++) sky_program(frame, look);
}

static void describe(Frame *frame, Drawing *drawing) {
  if (frame->sky) return;
  frame->sky = drawing->object;
  const SkyParams *params = drawing->object->params;
  const Sky *sky = drawing->object->state;
  SkyDrawing *kept = drawing->state;
  const Daylight *light = &kept->daylight;
  Vec3 sun = vec3_toward(params->sun_azimuth, params->sun_elevation);
  bool is_new =
      texture_fit(&kept->texture,
                  (TextureShape){.width = SKY_COLUMNS, .height = SKY_ROWS, .format = GL_RGBA16F});
  if (is_new || kept->sun_height != sun.y || kept->haze != params->haze) {
    atmosphere_light(kept->sun_height = sun.y, kept->haze = params->haze, &kept->daylight);
    texture_write(&kept->texture, 0, 0, 0, SKY_COLUMNS, SKY_ROWS, 3, GL_FLOAT, light->sky);
  }
  texture_bind(&kept->texture, UNIT_SKY);

  /* The key light stays just over the horizon while its last glow fades. */
  Vec3 key = vec3_scale(sun, light->key_sign),
       over = vec3_sub(frame->view.eye, vec3_step(sky->drift, sky->drift_step, frame->blend - 1));
  key.y = fmax(key.y, 0.015);
  FrameBlock *block = &frame->block;
  put_vec4(block->sun, sun, light->night);
  put_vec4(block->key, vec3_unit(key, VEC3_UP), params->clouds);
  /* Under a closed sky most of the sun's light arrives as ambient light instead. */
  double overcast = 0.9 * smoothstep(0.65, 0.95, params->clouds), spread = 0.6 * overcast * key.y;
  Color direct = light->key, ambient = light->ambient;
  put_color(block->key_color, (Color){direct.r * (1 - overcast), direct.g * (1 - overcast),
                                      direct.b * (1 - overcast)});
  put_color(block->cloud_light, light->cloud_key);
  put_color(block->ambient, (Color){ambient.r + direct.r * spread, ambient.g + direct.g * spread,
                                    ambient.b + direct.b * spread});
  block->stars = (float)params->stars;
  block->key_sign = (float)light->key_sign;
  block->fog = (float)(1 / params->fog_distance);
  block->cloud_offset[0] = (float)remainder(over.x, CLOUD_TILE);
  block->cloud_offset[1] = (float)remainder(over.z, CLOUD_TILE);
}

static void draw(Frame *frame, Drawing *drawing) {
  SkyLook look = frame->block.eye_under == 1 ? SKY_SUBMERGED
                 : frame->block.night > 0    ? SKY_NIGHT
                                             : SKY_DAY;
  if (frame->pass == PASS_SKY && frame->sky == drawing->object && sky_program(frame, look))
    frame_cover_screen(frame);
}

const DrawType sky_draw_type = {.type = &sky_type,
                                .state_size = sizeof(SkyDrawing),
                                .clear = clear,
                                .warm = warm,
                                .describe = describe,
                                .draw = draw};
