/* From linear light to the finished picture: bloom, exposure, the tone curve, dithering, and
 * anti-aliasing where the scene had no samples to spare. */
#pragma once

#include "render/frame.h"

enum { MOST_BLOOM_LEVELS = 9 };

typedef struct Post {
  RenderTarget bloom[MOST_BLOOM_LEVELS], toned, picture;
} Post;

bool post_fit(Post *post, int width, int height);
void post_warm(Frame *frame, bool smooth_edges);
/* Leaves the result in `picture`. */
void post_run(Post *post, Frame *frame, const Texture *light, bool smooth_edges);
void post_free(Post *post);
