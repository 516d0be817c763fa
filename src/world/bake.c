#include "world/bake.h"

typedef struct Sampling {
  const Bake *bake;
  BakeSampler *sample;
} Sampling;

static void sample_rows(void *context, int begin, int end) {
  const Sampling *sampling = context;
  const Bake *bake = sampling->bake;
  size_t channels = (size_t)bake->map->channels;
  float *texel = bake->texels + (size_t)begin * (size_t)bake->width * channels;
  for (int row = begin; row < end; row++)
    for (int column = 0; column < bake->width; column++, texel += channels)
      sampling->sample(bake,
                       (Vec2){bake->center.x + bake->side * ((column + 0.5) / bake->width - 0.5),
                              bake->center.y + bake->side * ((row + 0.5) / bake->height - 0.5)},
                       texel);
}

void bake_each(const Bake *bake, BakeSampler *sample) {
  const int rows_a_job = 4;
  jobs_run(bake->object->world->host->jobs, bake->height, rows_a_job, sample_rows,
           &(Sampling){bake, sample});
}
