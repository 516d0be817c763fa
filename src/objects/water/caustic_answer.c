#include "objects/water/caustic_answer.h"

#include "objects/water/caustics.h"

/* Averages the first channel over blocks of `factor` texels a side, inside a border. */
static float *shrink(const float *texels, int side, int border, int factor, int n) {
  float *cells = NEW(float, (size_t)n *(size_t)n);
  for (int y = 0; y < n * factor; y++)
    for (int x = 0; x < n * factor; x++)
      cells[y / factor * n + x / factor] +=
          texels[4 * (size_t)((y + border) * side + x + border)] / (float)(factor * factor);
  return cells;
}

bool caustics_answer(Frame *frame, MethodCall *call) {
  enum { SAMPLES_ACROSS = 1024 };
  const Object *water = call->object;
  const WaterParams *params = water->params;
  const Sea *sea = &((const Water *)water->state)->sea;
  double size = call->arguments[2], depth = call->arguments[3];
  int n = (int)call->arguments[4], factor = (SAMPLES_ACROSS + n - 1) / n;
  call->list_count = n * n;
  if (params->caustics == CAUSTICS_OFF) {
    call->list = NEW(float, call->list_count);
    for (int i = 0; i < call->list_count; i++) call->list[i] = 1;
    return true;
  }

  /* The border holds what the sun's disc spreads in from outside. */
  Vec3 sun = frame->key.toward, under = caustics_refract(sun);
  double texel = size / (n * factor);
  int border = (int)fmin(ceil(2 * SUN_RADIUS * depth / texel), SAMPLES_ACROSS / 2.0) + 1,
      side = n * factor + 2 * border;
  RippleMap ripples = {0};
  CausticJob job = {.waves = {sea->terms, sea->count},
                    .ripples = &ripples,
                    .ripple_layers = ripple_map_layers(water),
                    .mode = params->caustics,
                    .sun = sun,
                    .time = frame->time,
                    .center = {call->arguments[0] + under.x / under.y * depth,
                               call->arguments[1] + under.z / under.y * depth},
                    .size = side * texel,
                    .texels = side,
                    .slices = 1,
                    .depth = depth,
                    .cells_per_wave = frame->quality >= QUALITY_HIGH ? 16 : 8,
                    .most_cells = 1024,
                    .refine = frame->quality > QUALITY_LOW,
                    .blur_taps = 32,
                    .bisections = params->bisections,
                    .newton_steps = params->newton_steps};
  Vec3 center = {job.center.x, 0, job.center.y};
  Programs programs = {0};
  caustics_programs(frame, &programs, &job);
  ripple_map_update(frame, &ripples, water, &programs, RIPPLE_SLOPES, center, center);
  CausticMaps maps = {0};
  bool drawn = caustics_render(frame, &programs, &maps, &job);
  if (drawn) {
    float *texels = NEW(float, 4 * (size_t)side * (size_t)side);
    target_read(&maps.light, texels);
    call->list = shrink(texels, side, border, factor, n);
    free(texels);
  }
  caustics_free(&maps);
  ripple_map_free(&ripples);
  ARRAY_FREE(&programs);
  return drawn || report_error(call->report, NOWHERE, "the caustic shaders are broken");
}
