/* The order in which a sky's parts are drawn, and what it publishes. */
#include "objects/sky/clouds.h"
#include "objects/sky/shafts.h"
#include "render/sharing.h"
#include "world/bake.h"

typedef struct SkyBlock {
#include "shaders/blocks/sky.glsl"
} SkyBlock;

enum { BOLT_VECTORS = 2 };

static void clear(void *shared) {
  SkyDrawing *kept = shared;
  Texture *textures[] = {&kept->air, &kept->panorama, &kept->billows, &kept->no_clouds};
  for (int i = 0; i < COUNT_OF(textures); i++) texture_free(textures[i]);
  block_free(&kept->block);
  geometry_free(&kept->quad);
  ARRAY_FREE(&kept->bolt);
  ARRAY_FREE(&kept->bolt_instances);
}

static bool has_image(const Object *object) {
  return ((const SkyParams *)object->params)->image.name != NULL;
}

static void features(Frame *frame, const Object *object) {
  if (frame_define(frame, NULL, "SKY") == 1 && has_image(object))
    frame_define(frame, NULL, "PANORAMA");
}

static void programs(Frame *frame, const Object *object, Programs *list) {
  static const char *const looks[] = {
      [SKY_DAY] = "", [SKY_NIGHT] = "NIGHT", [SKY_SUBMERGED] = "SUBMERGED"};
  for (int look = 0; look < COUNT_OF(looks); look++)
    frame_want_lit(frame, list, look,
                   (ProgramName){"sky/sky.vert", "sky/sky.frag", .defines = looks[look]});
  if (!has_image(object)) clouds_programs(frame, list);
  shafts_programs(frame, list);
  frame_want_lit(frame, list, BOLT,
                 (ProgramName){.vertex = "sky/bolt.vert", .fragment = "sky/bolt.frag"});
}

static Vec3 key(const Object *object) { return sky_key(object->params, object->assets); }

static const Texture *air_texture(SkyDrawing *kept) {
  bool is_stale =
      texture_fit(&kept->air, (TextureShape){SKY_COLUMNS, SKY_ROWS, .format = TEXELS_RGBA16F});
  for (int row = 0; row < SKY_ROWS; row++) {
    double root = row / (SKY_ROWS - 1.0);
    for (int column = 0; column < SKY_COLUMNS; column++) {
      float *texel = kept->air_texels[row][column], now[3];
      put_vec3(now, sky_light_of_air(&kept->light, get_vec3(kept->daylight.sky[row][column]),
                                     root * root));
      is_stale |= texel[0] != now[0] || texel[1] != now[1] || texel[2] != now[2];
      memcpy(texel, now, sizeof now);
    }
  }
  if (is_stale)
    texture_write(&kept->air, (TexelBox){.width = SKY_COLUMNS, .height = SKY_ROWS},
                  kept->air_texels);
  return &kept->air;
}

static const Texture *panorama_texture(SkyDrawing *kept, const Panorama *panorama) {
  TextureShape shape = {PANORAMA_COLUMNS, PANORAMA_ROWS, .format = TEXELS_RGBA16F, .mipmaps = true};
  if (texture_fit(&kept->panorama, shape) || kept->panorama_hash != panorama->image->hash) {
    kept->panorama_hash = panorama->image->hash;
    texture_set_reading(&kept->panorama, (TextureReading){.down = EDGE_CLAMPS});
    texture_write(&kept->panorama, (TexelBox){.width = shape.width, .height = shape.height},
                  panorama->sunless);
    texture_make_mipmaps(&kept->panorama);
  }
  return &kept->panorama;
}

static void describe_air(SkyBlock *block, const SkyDrawing *kept, const SkyParams *params) {
  block->night = (float)kept->daylight.night;
  block->key_sign = (float)kept->daylight.key_sign;
  block->cloud_cover = (float)params->clouds;
  block->stars = (float)params->stars;
}

/* The harmonics take in whatever the mist and lightning have added to the ambient light. */
static void describe_panorama(SkyBlock *block, const SkyLight *light, const Object *object) {
  const SkyParams *params = object->params;
  const Panorama *panorama = object->assets;
  Vec3 middle = vec3_toward(params->image_azimuth, 0),
       added =
           vec3_step(light->ambient, panorama_ambient(panorama, VEC3_UP), -params->image_strength);
  block->image_middle[0] = (float)middle.x, block->image_middle[1] = (float)middle.z;
  block->image_strength = (float)params->image_strength;
  for (int i = 0; i < HARMONICS; i++)
    put_vec3(block->harmonics[i],
             vec3_step(vec3_scale(panorama->harmonics[i], params->image_strength), added, i == 0));
}

static void describe_mist(SkyBlock *block, Frame *frame, const SkyLight *light,
                          const SkyParams *params) {
  Vec3 sunlight = vec3_scale(sky_tinted(light->key, params->mist_color), params->shafts);
  block->mist = (float)light->mist;
  block->mist_eye = (float)light->mist_eye;
  block->mist_thinning = (float)(1 / params->mist_height);
  block->shaft_reach = (float)shafts_reach(frame->quality);
  put_color(block->mist_color, params->mist_color);
  put_vec3(block->mist_sunlight, sunlight);
  frame->has_lit_air = light->mist > 0 && vec3_length(sunlight) > 0;
}

static void describe(Frame *frame, Drawing *const *drawings, int count) {
  (void)count;
  const Object *object = drawings[0]->object;
  const SkyParams *params = object->params;
  SkyDrawing *kept = drawings[0]->shared;
  const SkyLight *light = &kept->light;
  Vec3 sun = vec3_toward(params->sun_azimuth, params->sun_elevation),
       offset = clouds_offset(frame, object->state);
  kept->shown = drawings[0];
  if (!has_image(object)) atmosphere_follow(&kept->memo, sun.y, params->haze, &kept->daylight);
  kept->light = sky_light(object, &kept->daylight, frame->view.eye, frame->time);
  Vec3 daylight = vec3_step(light->ambient, light->key, light->toward.y);
  frame->key = (KeyLight){light->toward, light->toward, {daylight.x, daylight.y, daylight.z}};

  SkyBlock block = {.fog = (float)(1 / params->fog_distance),
                    .overcast = (float)light->overcast,
                    .cloud_offset = {(float)offset.x, (float)offset.z}};
  Drifted drifted = drift_before(&((const Sky *)object->state)->drift, 1 - frame->blend);
  put_vec4(block.cloud_echo, drifted.echo, drifted.share);
  put_vec3(block.sun, sun);
  put_vec3(block.key, light->toward);
  put_vec3(block.key_color, light->key);
  put_vec3(block.disc_color, light->disc);
  put_vec3(block.ambient, light->ambient);
  put_vec3(block.cloud_light, light->on_clouds);
  describe_mist(&block, frame, light, params);
  if (has_image(object))
    describe_panorama(&block, light, object);
  else
    describe_air(&block, kept, params);
  frame_publish_block(frame, NULL, "SkyBlock", &kept->block, &block, sizeof block);
  frame_publish_texture(frame, NULL, "u_sky",
                        has_image(object) ? panorama_texture(kept, object->assets)
                                          : air_texture(kept));
}

static bool is_shown(const Drawing *drawing) {
  return ((const SkyDrawing *)drawing->shared)->shown == drawing;
}

static void prepare(Frame *frame, Drawing *drawing) {
  const Panorama *panorama = drawing->object->assets;
  if (!is_shown(drawing)) return;
  if (panorama->image)
    ((SkyDrawing *)drawing->shared)->backdrop = frame_image(frame, panorama->image);
  else
    clouds_prepare(frame, drawing);
}

static void draw(Frame *frame, Drawing *drawing) {
  const SkyDrawing *kept = drawing->shared;
  int look = isfinite(frame->sight)     ? SKY_SUBMERGED
             : kept->daylight.night > 0 ? SKY_NIGHT
                                        : SKY_DAY;
  const Program *program = is_shown(drawing) ? frame_use(frame, &drawing->programs, look) : NULL;
  if (!program) return;
  program_texture(program, "u_backdrop", kept->backdrop);
  frame_cover_screen(frame, frame->state);
}

static void draw_shafts(Frame *frame, Drawing *drawing) {
  if (is_shown(drawing) && !isfinite(frame->sight)) shafts_draw(frame, drawing);
}

static void defer_bolts(Frame *frame, Drawing *drawing) {
  const Sky *sky = drawing->object->state;
  if (!is_shown(drawing) || frame->view.layer == LAYER_BEHIND_WATER) return;
  if (isfinite(frame->sight) && !frame->view.is_second) return;
  for (int i = 0; i < sky_strikes_kept(sky); i++)
    if (lightning_flash(&sky->strikes[i], frame->time) > 0)
      frame_defer(frame, drawing, vec3_distance(sky->strikes[i].point, frame->view.eye), i);
}

static void draw_bolts(Frame *frame, Drawing *drawing, const Deferred *run, int count) {
  SkyDrawing *kept = drawing->shared;
  const Program *program = frame_use(frame, &drawing->programs, BOLT);
  if (!program) return;
  geometry_fit_grid(&kept->quad, 1, 1, BOLT_VECTORS);
  for (const Deferred *each = run; each < run + count; each++) {
    const Strike *strike = &((const Sky *)drawing->object->state)->strikes[each->item];
    Vec3 foot = frame_relative(frame, strike->point);
    lightning_bolt(strike, &kept->bolt);
    kept->bolt_instances.count = 0;
    ARRAY_EACH (piece, &kept->bolt) {
      float instance[4 * BOLT_VECTORS];
      put_vec4(instance, vec3_add(foot, piece->from), piece->strength);
      put_vec4(instance + 4, vec3_add(foot, piece->to), piece->to.y / BOLT_HEIGHT);
      for (int i = 0; i < COUNT_OF(instance); i++) ARRAY_PUSH(&kept->bolt_instances, instance[i]);
    }
    program_number(program, "u_flash", lightning_flash(strike, frame->time));
    geometry_draw(&kept->quad, frame->state, kept->bolt.count, kept->bolt_instances.items);
  }
}

/* Built plain, the sky knows of no water, so a camera under one still gets it. */
static bool bake(Frame *frame, Drawing *drawing, Bake *map) {
  const Panorama *panorama = drawing->object->assets;
  SkyDrawing *kept = drawing->shared;
  describe(frame, &drawing, 1);
  if (panorama->image)
    kept->backdrop = frame_image(frame, panorama->image);
  else
    clouds_prepare_whole(frame, drawing);
  frame_want_plain(
      frame, &drawing->programs, WHOLE_SKY,
      (ProgramName){"sky/sky.vert", "sky/sky.frag",
                    .defines = panorama->image ? "WHOLE_SKY PANORAMA" : "WHOLE_SKY NIGHT"});
  const RenderTarget *target =
      frame_target(frame, "whole sky", 0,
                   (TargetShape){.color = {map->width, map->height, .format = TEXELS_RGBA16F}});
  const Program *program = target ? frame_use(frame, &drawing->programs, WHOLE_SKY) : NULL;
  if (!program) return false;
  target_use(target);
  program_texture(program, "u_backdrop", kept->backdrop);
  frame_cover_screen(frame, (DrawState){0});
  size_t count = (size_t)map->width * (size_t)map->height;
  float(*texels)[4] = memory_new(count, sizeof *texels);
  target_read(target, texels);
  for (size_t i = 0; i < count; i++) memcpy(map->texels + 3 * i, texels[i], sizeof(float[3]));
  free(texels);
  return true;
}

const DrawType sky_draw_type = {.type = &sky_type,
                                .shared_size = sizeof(SkyDrawing),
                                .clear_shared = clear,
                                .key = key,
                                .features = features,
                                .programs = programs,
                                .describe = describe,
                                .phases = {[PHASE_PREPARE] = prepare,
                                           [PHASE_SKY] = draw,
                                           [PHASE_AIR] = draw_shafts,
                                           [PHASE_TRANSPARENT] = defer_bolts},
                                .draw_deferred = draw_bolts,
                                .bake = IF_EXPORTS(bake)};
