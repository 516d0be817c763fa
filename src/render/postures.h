/* A mesh's clips on the GPU. A single mesh is posed by its vertex shader, from joints that are
 * worked out for each frame. The members of a flock each have a pose of their own, so they read
 * finished vertices from a reel. */
#pragma once

#include "render/frame.h"
#include "render/uploads.h"
#include "world/appearance.h"

/* All-zero is at rest. */
typedef struct Posed {
  bool moves;
  Texture list;
  Box whole, *parts;
} Posed;

/* For PHASE_PREPARE, with an object that has a Model. One too large for the device is reported. */
void posed_update(Posed *posed, const Frame *frame, const Object *object, const ClipMix *clips);
/* For shaders/model/posed.vert. */
void posed_set(const Posed *posed, const Frame *frame, const Mesh *mesh, int part,
               const Program *program);
void posed_free(Posed *posed);

/* Every vertex at evenly spaced moments of a clip, with the box round them all as its `whole`. It
 * is kept for as long as it is asked for in every frame. NULL if there is no room. */
const Upload *reel_of(const Frame *frame, const Object *object, int clip);
/* For shaders/flock/played.vert. */
void reel_set(const Upload *reel, const Mesh *mesh, const Program *program);
