#include "render/post.h"

#include "render/authored.h"
#include "render/internal.h"
#include "render/targets.h"

typedef enum Wetness { DRY, SUNK, HALF_SUNK, WETNESSES } Wetness;
/* There is a TONE for each wetness, and then again with smooth edges. */
enum { SHRINK, GROW, SMOOTH, LINEAR, AUTHORED, TONE };
enum { MOST_BLOOM_LEVELS = 9 };

void post_programs(Frame *frame, Programs *programs) {
  static const char *const parts[WETNESSES] = {"", "VOLUME", "VOLUME WATERLINE"};
  const char *matte = frame->shot.no_sky ? "NO_SKY" : "";
  char defines[64];
  if (frame->lens.shader) {
    frame_want_plain(
        frame, programs, AUTHORED,
        (ProgramName){.fragment = "post/authored.frag",
                      .defines = matte,
                      .authored = frame->lens.shader,
                      .reminder =
                          "note: a camera's shader defines vec3 post(vec3 color, Pixel p)"});
    authored_check(frame, programs->items[AUTHORED], world_view(frame->world),
                   &frame->lens.uniforms);
  }
  frame_want_plain(frame, programs, SHRINK, (ProgramName){.fragment = "post/bloom.frag"});
  frame_want_plain(frame, programs, GROW,
                   (ProgramName){.fragment = "post/bloom.frag", .defines = "GROW"});
  snprintf(defines, sizeof defines, "LINEAR VOLUME WATERLINE %s", matte);
  frame_want_plain(frame, programs, LINEAR,
                   (ProgramName){.fragment = "post/tone.frag", .defines = defines});
  bool can_smooth = targets_samples(frame->quality) == 1;
  if (can_smooth)
    frame_want_plain(frame, programs, SMOOTH,
                     (ProgramName){.fragment = "post/smooth_edges.frag", .defines = matte});
  for (int i = 0; i < WETNESSES * (1 + can_smooth); i++) {
    snprintf(defines, sizeof defines, "%s %s %s", matte, parts[i % WETNESSES],
             i >= WETNESSES ? "JAGGED" : "");
    frame_want_plain(frame, programs, TONE + i,
                     (ProgramName){.fragment = "post/tone.frag", .defines = defines});
  }
}

static void filter(Frame *frame, const Programs *programs, int slot, const Texture *from,
                   const RenderTarget *to) {
  const Program *program = frame_use(frame, programs, slot);
  if (!program) return;
  target_use(to);
  program_texture(program, "u_source", from);
  if (slot == SMOOTH) program_texels(program, "u_texels", from);
  program_vec2(program, "u_texel", 1.0 / from->shape.width, 1.0 / from->shape.height);
  frame_cover_screen(frame, (DrawState){.blend = slot == GROW ? BLEND_OVER : BLEND_NONE});
}

/* Halves the picture down to a few rows and blends each size back into the next larger, which gives
 * a glow with a tight core and a wide skirt (Jimenez 2014), the same at any picture size. */
static const Texture *spread_light(Frame *frame, const Programs *programs) {
  const int fewest_rows = 12;
  const RenderTarget *levels[MOST_BLOOM_LEVELS];
  int count = 0;
  for (const Texture *from = frame->light;
       count == 0 || (count < MOST_BLOOM_LEVELS && from->shape.height > fewest_rows); count++) {
    int divisor = count == 0 && frame->quality == QUALITY_LOW ? 4 : 2;
    levels[count] =
        frame_target(frame, "bloom", count,
                     (TargetShape){.color = {(from->shape.width + divisor - 1) / divisor,
                                             (from->shape.height + divisor - 1) / divisor,
                                             .format = TEXELS_RGBA16F}});
    if (!levels[count]) return NULL;
    filter(frame, programs, SHRINK, from, levels[count]);
    from = &levels[count]->colors[0];
  }
  for (int level = count - 1; level > 0; level--)
    filter(frame, programs, GROW, &levels[level]->colors[0], levels[level - 1]);
  return &levels[0]->colors[0];
}

static bool tone(Frame *frame, const Program *program, const Texture *bloom,
                 const RenderTarget *to) {
  const Lens *lens = &frame->lens;
  if (!program || !to) return false;
  target_use(to);
  program_texels(program, "u_light", frame->light);
  program_texture(program, "u_bloom", bloom);
  program_texture(program, "u_volume", frame->volume_light);
  program_vec4(program, "u_lens", exp2(lens->exposure), lens->bloom, lens->vignette,
               frame->volume_light != NULL);
  program_vec4(program, "u_grade", lens->contrast, lens->saturation, !frame->shot.is_deep, 0);
  program_color(program, "u_tint", lens->tint);
  frame_cover_screen(frame, frame->state);
  return true;
}

/* Where a step draws: the picture itself if it is the last. */
static const RenderTarget *target_of(const Frame *frame, int step, bool is_last) {
  const RenderTarget *picture = &frame->renderer->picture;
  return is_last ? picture : frame_target(frame, "post", step, picture->shape);
}

void post_run(Frame *frame, const Programs *programs) {
  const Texture *bloom = spread_light(frame, programs);
  if (frame->shot.linear) {
    tone(frame, frame_use(frame, programs, LINEAR), bloom, &frame->renderer->picture);
    return;
  }
  /* A frame of several samples has smooth edges already. */
  bool smooths = targets_samples(frame->quality) == 1 && frame->shot.sample.count <= 1,
       is_authored = programs->items[AUTHORED] != NULL;
  Wetness wetness = frame->view.submerged == 0.5 ? HALF_SUNK : frame->volume_light ? SUNK : DRY;
  const RenderTarget *toned = target_of(frame, 0, !smooths && !is_authored),
                     *latest = smooths ? target_of(frame, 1, !is_authored) : toned;
  if (!latest || !tone(frame, frame_use(frame, programs, TONE + (int)wetness + WETNESSES * smooths),
                       bloom, toned))
    return;
  if (smooths) filter(frame, programs, SMOOTH, &toned->colors[0], latest);

  const Program *authored = frame_use(frame, programs, AUTHORED);
  if (!authored) return;
  target_use(&frame->renderer->picture);
  program_texture(authored, "u_picture", &latest->colors[0]);
  program_number(authored, "u_time", frame->time);
  authored_set(authored, &frame->lens.uniforms);
  frame_cover_screen(frame, frame->state);
  authored_reset(authored, &frame->lens.uniforms);
}
