/* The light that reaches the film: through a lens with a depth of field, and summed over the
 * samples that make one frame. Each sample sees a slightly different place in each pixel, and its
 * own moment, so their mean has smooth edges and motion blur, in memory that does not grow with
 * them. */
#pragma once

#include "render/frame.h"

/* All-zero is a frame's only sample. */
typedef struct Sample {
  int index, count;
} Sample;

typedef struct Exposure {
  RenderTarget defocused, light, volume;
  bool has_volume;
} Exposure;

static inline bool sample_is_last(Sample sample) { return sample.index + 1 >= sample.count; }

/* Moves the frame's view by the sample's part of a pixel. */
void exposure_shift(Frame *frame, Sample sample);
bool exposure_fit(Exposure *exposure, int width, int height, Sample sample);
void exposure_warm(Frame *frame);
/* Takes in the drawn scene, and returns the light so far. It may change `frame->volume_light`. */
const Texture *exposure_add(Exposure *exposure, Frame *frame, const RenderTarget *scene,
                            Sample sample);
void exposure_free(Exposure *exposure);
