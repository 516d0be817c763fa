/* From linear light to the finished picture: bloom, exposure, grading, the tone curve, dithering,
 * anti-aliasing where the scene had no samples to spare, and an author's own shader. */
#pragma once

#include "render/frame.h"

void post_programs(Frame *frame, Programs *programs);
/* A linear picture holds light as it leaves the lens: it gets no grade, curve or shader. */
void post_run(Frame *frame, const Programs *programs);
