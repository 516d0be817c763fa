/* Something to draw into: up to a few textures of color, and one of depth. All-zero is empty. */
#pragma once

#include "gpu/texture.h"

enum { MOST_COLORS = 3 };
/* A set of attachments has a bit for each color, from the lowest, and then one for the depth. */
enum { ATTACHMENT_COLOR = 1, ATTACHMENT_DEPTH = 1 << MOST_COLORS };

typedef struct TargetShape {
  TextureShape color;                  /* Gives the size, even with no format. */
  TextureFormat more[MOST_COLORS - 1]; /* Further colors, which are never filtered. */
  TextureFormat depth;
  int samples; /* More than 1 makes it multisampled, and readable only through target_copy. */
} TargetShape;

typedef struct RenderTarget {
  unsigned framebuffer, sample_buffers[MOST_COLORS + 1];
  Texture colors[MOST_COLORS], depth;
  TargetShape shape;
} RenderTarget;

/* Makes the target anew unless it has this shape already. False if the driver cannot. */
bool target_fit(RenderTarget *target, TargetShape shape);
/* Sends draws to one layer, and to those of the colors that it has. */
void target_use_part(const RenderTarget *target, int layer, unsigned attachments);
static inline void target_use(const RenderTarget *target) {
  target_use_part(target, 0, ATTACHMENT_COLOR);
}
/* Of the target in use. Colors become `rgba`, or with NULL zeros, and depth becomes infinitely far.
 */
void target_clear(const RenderTarget *target, unsigned attachments, const float *rgba);
void target_clear_stencil(void);
/* Copies, and resolves samples. Use a target again after it. */
void target_copy(const RenderTarget *from, const RenderTarget *to, unsigned attachments);
/* With the depth. Of a pixel's samples, both come from the same one. */
void target_copy_stencil(const RenderTarget *from, const RenderTarget *to);
/* Copies its first color to the window, where draws then go. An empty target makes that black. */
void target_present(const RenderTarget *target, int width, int height);
/* The first color, in rows from the bottom up: four bytes a texel, or four floats if its format has
 * floats. */
void target_read(const RenderTarget *target, void *texels);
/* Frees the depth of a target with one sample, whose colors are finished. */
void target_drop_depth(RenderTarget *target);
void target_free(RenderTarget *target);
