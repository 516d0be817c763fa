#include "render/targets.h"

#include "render/internal.h"
#include "render/shadows.h"

static const int SAMPLES[QUALITY_LEVELS] = {1, 1, 4, 8},
                 GLOW_SIZE[QUALITY_LEVELS] = {96, 192, 256, 512};

static const struct {
  unsigned bit;
  const char *sampler;
} INPUTS[] = {{SCENE_LIGHT, "u_light"},   {SCENE_NORMALS, "u_normals"}, {SCENE_DEPTH, "u_depth"},
              {SHADOW_MAPS, "u_shadows"}, {GLOW_MAP, "u_glow"},         {SCENE_IDS, "u_ids"},
              {SCENE_FACING, "u_facing"}};
_Static_assert(COUNT_OF(INPUTS) <= MOST_INPUTS, "a pass may read them all");

int targets_samples(Quality quality) { return SAMPLES[quality]; }

bool targets_fit(Renderer *renderer, Shot shot, Report *report) {
  Quality quality = renderer->quality;
  TargetShape plain = {.color = {shot.width, shot.height, .format = TEXELS_RGBA16F},
                       .more = {quality > QUALITY_LOW ? TEXELS_RGBA8 : TEXELS_NONE,
                                shot.has_layers ? TEXELS_RGBA16F : TEXELS_NONE},
                       .depth =
                           shot.ids || shot.outlined ? TEXELS_DEPTH32F_STENCIL : TEXELS_DEPTH32F,
                       .samples = 1},
              sampled = plain,
              picture = {.color = {shot.width, shot.height,
                                   .format = shot.linear || shot.is_deep ? TEXELS_RGBA16F
                                                                         : TEXELS_RGBA8}},
              glow = {.color = {GLOW_SIZE[quality], GLOW_SIZE[quality], .format = TEXELS_RGBA16F}};
  sampled.samples = SAMPLES[quality];
  bool fits = target_fit(&renderer->picture, picture) && target_fit(&renderer->copy, plain) &&
              target_fit(&renderer->scene, sampled) &&
              target_fit(&renderer->shadows, shadows_shape(quality)) &&
              target_fit(&renderer->glow, glow);
  return fits ||
         report_error(
             report, NOWHERE,
             "this OpenGL driver cannot draw %dx%d pixels at %s quality; lower --size or --quality",
             shot.width, shot.height, quality_name(quality));
}

void targets_read(Frame *frame, unsigned reads, unsigned writes) {
  Renderer *renderer = frame->renderer;
  const RenderTarget *scene = &renderer->scene;
  if (scene->shape.samples > 1 || writes & WHOLE_SCENE) {
    if (reads & renderer->stale) target_copy(scene, &renderer->copy, reads & renderer->stale);
    renderer->stale &= ~reads;
    scene = &renderer->copy;
  }
  const Texture *textures[COUNT_OF(INPUTS)] = {
      &scene->colors[0],        &scene->colors[1],         &scene->depth,
      &renderer->shadows.depth, &renderer->glow.colors[0], &renderer->ids.target.colors[0],
      &scene->colors[2]};
  frame->input_count = 0;
  for (int i = 0; i < COUNT_OF(INPUTS); i++)
    if (reads & INPUTS[i].bit)
      frame->inputs[frame->input_count++] =
          (Binding){.name = binding_name(INPUTS[i].sampler), .texture = textures[i]};
}

const Texture *targets_input(const Frame *frame, unsigned which) {
  for (int i = 0; i < COUNT_OF(INPUTS); i++)
    for (int k = 0; INPUTS[i].bit == which && k < frame->input_count; k++)
      if (frame->inputs[k].name == binding_name(INPUTS[i].sampler)) return frame->inputs[k].texture;
  return NULL;
}

void targets_write(const Frame *frame, unsigned writes, unsigned clears) {
  Renderer *renderer = frame->renderer;
  const RenderTarget *target = writes & WHOLE_SCENE ? frame->scene
                               : writes & GLOW_MAP  ? &renderer->glow
                               : writes & PICTURE   ? &renderer->picture
                                                    : NULL;
  if (!target) return;
  if (!(writes & WHOLE_SCENE)) writes = ATTACHMENT_COLOR, clears = clears ? ATTACHMENT_COLOR : 0;
  target_use_part(target, 0, writes);
  if (clears) target_clear(target, clears, NULL);
  if (target == &renderer->scene || target == &renderer->copy) renderer->stale |= writes;
}

void targets_free(Renderer *renderer) {
  RenderTarget *own[] = {&renderer->shadows, &renderer->glow, &renderer->scene, &renderer->copy,
                         &renderer->picture};
  for (int i = 0; i < COUNT_OF(own); i++) target_free(own[i]);
  ARRAY_EACH (each, &renderer->targets) {
    target_free(&(*each)->target);
    free(*each);
  }
  ARRAY_FREE(&renderer->targets);
}
