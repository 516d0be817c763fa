/* The targets that passes hand on to one another. */
#pragma once

#include "render/frame.h"

/* Bits for what a pass reads and writes. A shader reads each by the sampler named here. */
enum {
  SCENE_LIGHT = ATTACHMENT_COLOR,        /* u_light. shaders/lib/output.glsl says what alpha is. */
  SCENE_NORMALS = ATTACHMENT_COLOR << 1, /* u_normals, from `medium` up. */
  SCENE_FACING = ATTACHMENT_COLOR << 2,  /* u_facing, with Shot.has_layers. */
  SCENE_DEPTH = ATTACHMENT_DEPTH,        /* u_depth */
  WHOLE_SCENE = SCENE_LIGHT | SCENE_NORMALS | SCENE_FACING | SCENE_DEPTH,
  SHADOW_MAPS = ATTACHMENT_DEPTH << 1, /* u_shadows */
  GLOW_MAP = SHADOW_MAPS << 1,         /* u_glow */
  PICTURE = GLOW_MAP << 1,
  SCENE_IDS = PICTURE << 1 /* u_ids, of shaders/lib/ids.glsl. Only after the pass "ids". */
};

int targets_samples(Quality quality);
bool targets_fit(Renderer *renderer, Shot shot, Report *report);
/* Makes them the frame's inputs. The scene is read from a copy if it has several samples to a pixel
 * or if `writes` has a part of it, and the copy is brought up to date here. */
void targets_read(Frame *frame, unsigned reads, unsigned writes);
/* Sends draws to those that are written, which must be parts of one target. */
void targets_write(const Frame *frame, unsigned writes, unsigned clears);
/* The texture of one of the frame's inputs. */
const Texture *targets_input(const Frame *frame, unsigned which);
void targets_free(Renderer *renderer);
