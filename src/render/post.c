#include "render/post.h"

#define SHRINK ((ProgramName){.fragment = "post/bloom.frag"})
#define GROW ((ProgramName){.fragment = "post/bloom.frag", .defines = "GROW"})
#define TONE ((ProgramName){.fragment = "post/tone.frag"})
#define SMOOTH ((ProgramName){.fragment = "post/smooth_edges.frag"})

bool post_fit(Post *post, int width, int height) {
  return target_fit(&post->picture,
                    (TargetShape){.color = {.width = width, .height = height, .format = GL_RGBA8}});
}

void post_warm(Frame *frame, bool smooth_edges) {
  frame_plain_program(frame, SHRINK);
  frame_plain_program(frame, GROW);
  frame_plain_program(frame, TONE);
  if (smooth_edges) frame_plain_program(frame, SMOOTH);
}

static void filter(Frame *frame, ProgramName name, const Texture *from, const RenderTarget *to) {
  const Program *program = frame_plain_program(frame, name);
  if (!program) return;
  target_use(to);
  program_texture(program, "u_source", from);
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
    target_fit(&post->bloom[levels],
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

void post_run(Post *post, Frame *frame, const Texture *light, bool smooth_edges) {
  spread_light(post, frame, light);
  if (smooth_edges) target_fit(&post->toned, post->picture.shape);
  const Program *program = frame_plain_program(frame, TONE);
  if (!program) return;
  target_use(smooth_edges ? &post->toned : &post->picture);
  program_texture(program, "u_light", light);
  program_texture(program, "u_bloom", &post->bloom[0].color);
  program_texture(program, "u_volume",
                  frame->volume_light ? frame->volume_light : &post->bloom[0].color);
  program_vec4(program, "u_lens", exp2(frame->lens.exposure), frame->lens.bloom,
               frame->lens.vignette, frame->volume_light != NULL);
  program_number(program, "u_night", frame->block.night);
  frame_cover_screen(frame);
  if (smooth_edges) filter(frame, SMOOTH, &post->toned.color, &post->picture);
}

void post_free(Post *post) {
  for (int level = 0; level < MOST_BLOOM_LEVELS; level++) target_free(&post->bloom[level]);
  target_free(&post->toned);
  target_free(&post->picture);
}
