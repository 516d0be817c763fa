/* What is seen inside the water: drifting specks, and shafts of light. */
#pragma once

#include "render/frame.h"

/* All-zero is empty. */
typedef struct Volume {
  RenderTarget shafts[2];
  Geometry specks;
} Volume;

void volume_warm(Frame *frame);
/* Call in every pass, for the water that the eye is in. */
void volume_draw(Frame *frame, Volume *volume, const Object *water);
void volume_free(Volume *volume);
