#include "render/post.h"

#include "render/authored.h"

#define SHRINK ((ProgramName){.fragment = "post/bloom.frag"})
#define GROW ((ProgramName){.fragment = "post/bloom.frag", .defines = "GROW"})
#define LINEAR ((ProgramName){.fragment = "post/tone.frag", .defines = "LINEAR VOLUME WATERLINE"})
#define SMOOTH ((ProgramName){.fragment = "post/smooth_edges.frag"})

bool post_fit(Post *post, int width, int height, bool linear) {
  return target_fit(
      &post->picture,
      (TargetShape){
          .color = {.width = width, .height = height, .format = linear ? GL_RGBA16F : GL_RGBA8}});
}

static const Program *authored_program(Frame *frame) {
  return frame->lens.shader
             ? frame_plain_program(
                   frame,
                   (ProgramName){
                       .fragment = "post/authored.frag",
                       .authored = frame->lens.shader,
                       .reminder =
                           "note: a camera's shader defines vec3 post(vec3 color, Pixel p)"})
             : NULL;
}

typedef enum Wetness { DRY, SUNK, HALF_SUNK, WETNESSES } Wetness;

static const Program *tone_program(Frame *frame, Wetness wetness, bool smooth_edges) {
  static const char *const parts[WETNESSES] = {"", "VOLUME", "VOLUME WATERLINE"};
  char defines[48];
  snprintf(defines, sizeof defines, "%s %s %s", parts[wetness],
           frame->lens.contrast != 1 ? "CONTRASTED" : "", smooth_edges ? "JAGGED" : "");
  return frame_plain_program(frame,
                             (ProgramName){.fragment = "post/tone.frag", .defines = defines});
}

void post_warm(Frame *frame, bool smooth_edges) {
  const Program *authored = authored_program(frame);
  if (authored) authored_check(frame, authored, world_view(frame->world), &frame->lens.uniforms);
  frame_plain_program(frame, SHRINK);
  frame_plain_program(frame, GROW);
  for (Wetness wetness = 0; wetness < WETNESSES; wetness++) {
    tone_program(frame, wetness, false); /* A frame of several samples is not smoothed. */
    if (smooth_edges) tone_program(frame, wetness, true);
  }
  if (smooth_edges) frame_plain_program(frame, SMOOTH);
}

static void filter(Frame *frame, ProgramName name, const Texture *from, const RenderTarget *to) {
  const Program *program = frame_plain_program(frame, name);
  if (!program) return;
  target_use(to);
  program_texture(program, "u_source", from);
  program_texels(program, "u_texels", from);
  program_vec2(program, "u_texel", 1.0 / from->shape.width, 1.0 / from->shape.height);
  frame_cover_screen(frame);
}

/* Halves the picture down to a few rows and blends each size back into the next larger, which gives
 * a glow with a tight core and a wide skirt (Jimenez 2014), the same at any picture size. */
static void spread_light(Post *post, Frame *frame, const Texture *light) {
  const int fewest_rows = 12;
  const float wider_share = 0.6F;
  int levels = 0;
  for (const Texture *from = light;
       levels == 0 || (levels < MOST_BLOOM_LEVELS && from->shape.height > fewest_rows); levels++) {
    int divisor = levels == 0 && frame->quality == QUALITY_LOW ? 4 : 2;
    frame_fit(frame, &post->bloom[levels],
              (TargetShape){.color = {.width = (from->shape.width + divisor - 1) / divisor,
                                      .height = (from->shape.height + divisor - 1) / divisor,
                                      .format = GL_RGBA16F}});
    filter(frame, SHRINK, from, &post->bloom[levels]);
    from = &post->bloom[levels].color;
  }
  glEnable(GL_BLEND);
  glBlendColor(0, 0, 0, wider_share);
  glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  for (int level = levels - 1; level > 0; level--)
    filter(frame, GROW, &post->bloom[level].color, &post->bloom[level - 1]);
  glDisable(GL_BLEND);
}

static bool tone(Post *post, Frame *frame, const Program *program, const Texture *light,
                 const RenderTarget *to) {
  const Lens *lens = &frame->lens;
  if (!program) return false;
  target_use(to);
  program_texels(program, "u_light", light);
  program_texture(program, "u_bloom", &post->bloom[0].color);
  program_texture(program, "u_volume",
                  frame->volume_light ? frame->volume_light : &post->bloom[0].color);
  program_vec4(program, "u_lens", exp2(lens->exposure), lens->bloom, lens->vignette,
               frame->volume_light != NULL);
  program_vec2(program, "u_grade", lens->contrast, lens->saturation);
  program_color(program, "u_tint", lens->tint);
  frame_cover_screen(frame);
  return true;
}

/* Where a step draws: the picture itself if it is the last. */
static const RenderTarget *target_of(Post *post, const Frame *frame, int step, bool is_last) {
  if (!is_last) frame_fit(frame, &post->steps[step], post->picture.shape);
  return is_last ? &post->picture : &post->steps[step];
}

void post_run(Post *post, Frame *frame, const Texture *light, const Texture *depth,
              bool smooth_edges) {
  spread_light(post, frame, light);
  if (post->picture.shape.color.format != GL_RGBA8) {
    tone(post, frame, frame_plain_program(frame, LINEAR), light, &post->picture);
    return;
  }
  const Program *authored = authored_program(frame);
  const RenderTarget *latest = target_of(post, frame, 0, !smooth_edges && !authored);
  Wetness wetness = frame->block.eye_under == 0.5F ? HALF_SUNK : frame->volume_light ? SUNK : DRY;
  if (!tone(post, frame, tone_program(frame, wetness, smooth_edges), light, latest)) return;
  if (smooth_edges)
    filter(frame, SMOOTH, &post->steps[0].color, latest = target_of(post, frame, 1, !authored));
  if (!authored) return;

  program_use(authored);
  target_use(&post->picture);
  program_texture(authored, "u_picture", &latest->color);
  program_texture(authored, "u_depth", depth);
  program_number(authored, "u_time", frame->time);
  authored_set(authored, &frame->lens.uniforms);
  frame_cover_screen(frame);
  authored_reset(authored, &frame->lens.uniforms);
}

void post_free(Post *post) {
  for (int level = 0; level < MOST_BLOOM_LEVELS; level++) target_free(&post->bloom[level]);
  target_free(&post->steps[0]);
  target_free(&post->steps[1]);
  target_free(&post->picture);
}
