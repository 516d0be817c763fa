/* Reading ids and depths back from the GPU. */
#pragma once

#include "render/draw_type.h"

/* As renderer_probe. */
void probe_read(Frame *frame, TexelBox box, Seen *seen);
