#include "objects/sky/clouds.h"

#include "render/sharing.h"
#include "sim/billows.h"

/* How many of the picture's pixels a ray stands for, each way; how far the blur reaches, in rays;
 * and the map's width, as a share of the picture's height. */
static const struct {
  double coarseness, blur, map_share;
} LEVELS[QUALITY_LEVELS] = {
    {3.25, 0.45, 0.25}, {2.5, 0.45, 0.5}, {2, 0.25, 0.8}, {1.25, 0.25, 1.2}};

static void want_march(Frame *frame, Programs *programs, int slot, const char *word) {
  char defines[32];
  snprintf(defines, sizeof defines, "QUALITY=%d %s", (int)frame->quality, word);
  frame_want_plain(frame, programs, slot,
                   (ProgramName){"sky/clouds.vert", "sky/clouds.frag", .defines = defines});
}

void clouds_programs(Frame *frame, Programs *programs) {
  want_march(frame, programs, CLOUDS_IN_VIEW, "");
  frame_want_plain(frame, programs, CLOUDS_BLURRED,
                   (ProgramName){.fragment = "sky/clouds_blur.frag"});
  if (frame_defined(frame, NULL, "WATER"))
    want_march(frame, programs, CLOUDS_ALL_ROUND, "ALL_ROUND");
}

Vec3 clouds_offset(const Frame *frame, const Sky *sky) {
  Vec3 drift = drift_before(&sky->drift, 1 - frame->blend).travel;
  return (Vec3){remainder(frame->view.eye.x - drift.x, CLOUD_TILE), remainder(drift.y, CLOUD_TILE),
                remainder(frame->view.eye.z - drift.z, CLOUD_TILE)};
}

/* Each layer has its own slice in red and the next in green, so one read serves for both. */
static void upload_billows(Texture *texture) {
  enum { SLICE = BILLOW_SIDE * BILLOW_SIDE };
  TextureShape shape = {BILLOW_SIDE, BILLOW_SIDE, BILLOW_SIDE, .format = TEXELS_RGBA8,
                        .repeats = true};
  if (!texture_fit(texture, shape)) return;
  uint8_t *cells = NEW(uint8_t, BILLOW_CELLS), texels[SLICE][4] = {{0}};
  billows_fill(cells);
  for (int layer = 0; layer < BILLOW_SIDE; layer++) {
    for (int i = 0; i < SLICE; i++) {
      texels[i][0] = cells[layer * SLICE + i];
      texels[i][1] = cells[(layer + 1) % BILLOW_SIDE * SLICE + i];
    }
    texture_write(texture, (TexelBox){0, 0, layer, BILLOW_SIDE, BILLOW_SIDE}, texels);
  }
  free(cells);
}

static const Texture *blur(Frame *frame, const Drawing *drawing, const Texture *grainy) {
  const RenderTarget *target =
      frame_target(frame, "soft clouds", 0, (TargetShape){.color = grainy->shape});
  const Program *program = target ? frame_use(frame, &drawing->programs, CLOUDS_BLURRED) : NULL;
  if (!program) return grainy;
  target_use(target);
  if (grainy->shape.repeats) texture_set_reading(grainy, (TextureReading){.down = EDGE_CLAMPS});
  program_texture(program, "u_source", grainy);
  program_number(program, "u_reach", LEVELS[frame->quality].blur);
  frame_cover_screen(frame, (DrawState){0});
  return &target->colors[0];
}

static const Texture *march(Frame *frame, const Drawing *drawing, int slot, TextureShape shape) {
  SkyDrawing *kept = drawing->shared;
  const SkyLight *light = &kept->light;
  shape.format = TEXELS_RGBA16F;
  const RenderTarget *target = frame_target(frame, "clouds", slot, (TargetShape){.color = shape});
  upload_billows(&kept->billows);
  const Program *program = target ? frame_use(frame, &drawing->programs, slot) : NULL;
  if (!program) return &kept->no_clouds;
  target_use(target);
  target_clear(target, ATTACHMENT_COLOR, NULL);
  program_texture(program, "u_billows", &kept->billows);
  program_number(program, "u_risen", clouds_offset(frame, drawing->object->state).y);
  program_vec3(program, "u_gloom", light->gloom);
  program_color(program, "u_skylight", kept->daylight.ambient);
  program_vec4(program, "u_flash", light->flash_place.x, light->flash_place.y, light->flash_place.z,
               light->flash_level);
  frame_cover_screen(frame, (DrawState){0});
  return slot == CLOUDS_IN_VIEW ? blur(frame, drawing, &target->colors[0]) : &target->colors[0];
}

static const Texture *no_clouds(SkyDrawing *kept) {
  if (texture_fit(&kept->no_clouds, (TextureShape){1, 1, .format = TEXELS_RGBA8}))
    texture_write_image(&kept->no_clouds, 0, (const uint8_t[4]){0}, 0);
  return &kept->no_clouds;
}

void clouds_prepare_whole(Frame *frame, Drawing *drawing) {
  SkyDrawing *kept = drawing->shared;
  kept->backdrop = no_clouds(kept);
  if (((const SkyParams *)drawing->object->params)->clouds == 0) return;
  want_march(frame, &drawing->programs, CLOUDS_IN_VIEW, "WHOLE_SKY");
  kept->backdrop = march(frame, drawing, CLOUDS_IN_VIEW,
                         (TextureShape){frame->view.width, frame->view.height, .repeats = true});
}

void clouds_prepare(Frame *frame, const Drawing *drawing) {
  const int narrowest_map = 64, widest_map = 2048;
  SkyDrawing *kept = drawing->shared;
  const Texture *map = kept->backdrop = no_clouds(kept);
  bool has_clouds = ((const SkyParams *)drawing->object->params)->clouds > 0;
  double coarseness = LEVELS[frame->quality].coarseness;
  if (has_clouds && !isfinite(frame->sight))
    kept->backdrop = march(frame, drawing, CLOUDS_IN_VIEW,
                           (TextureShape){.width = (int)ceil(frame->view.width / coarseness),
                                          .height = (int)ceil(frame->view.height / coarseness)});
  int width = clamp_int((int)(LEVELS[frame->quality].map_share * frame->view.height), narrowest_map,
                        widest_map);
  if (has_clouds && frame_defined(frame, NULL, "WATER"))
    map =
        march(frame, drawing, CLOUDS_ALL_ROUND, (TextureShape){width, width / 5, .repeats = true});
  frame_publish_texture(frame, NULL, "u_sky_map", map);
}
