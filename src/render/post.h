/* From linear light to the finished picture: bloom, exposure, grading, the tone curve, dithering,
 * anti-aliasing where the scene had no samples to spare, and an author's own shader. */
#pragma once

#include "render/frame.h"

enum { MOST_BLOOM_LEVELS = 9 };

typedef struct Post {
  RenderTarget bloom[MOST_BLOOM_LEVELS], steps[2], picture;
} Post;

/* A linear picture holds light as it leaves the lens: it gets no grade, curve or shader. */
bool post_fit(Post *post, int width, int height, bool linear);
void post_warm(Frame *frame, bool smooth_edges);
/* Leaves the result in `picture`. */
void post_run(Post *post, Frame *frame, const Texture *light, const Texture *depth,
              bool smooth_edges);
void post_free(Post *post);
