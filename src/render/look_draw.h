/* Draws an object that has an Appearance, and a Look as its assets. */
#pragma once

#include "render/frame.h"
#include "world/appearance.h"

/* For DrawType.warm. It also checks the object's uniforms against its shader. */
void look_warm(Frame *frame, const Object *object, const Appearance *appearance);
/* Call in every pass. `axes` says where the mesh's own axes go, scale included. */
void look_draw(Frame *frame, const Object *object, const Appearance *appearance, Vec3 position,
               Axes axes);

/* Many copies of the mesh, each placed by a vertex shader that includes model/mesh.glsl. */
typedef struct Crowd {
  const char *vertex;
  const float *instances;
  int count, vectors;
  float settings[4]; /* The shader's u_crowd. */
} Crowd;

void look_warm_crowd(Frame *frame, const Object *object, const Appearance *appearance,
                     const char *vertex);
/* Call in PASS_PREPARE too. */
void look_draw_crowd(Frame *frame, const Object *object, const Appearance *appearance, Crowd crowd);
