/* Draws an object that has an Appearance, and a Look as its assets. */
#pragma once

#include "render/frame.h"
#include "scene/appearance.h"

/* For DrawType.warm. It also checks the object's uniforms against its shader. */
void look_warm(Frame *frame, const Object *object, const Appearance *appearance);
/* Call in every pass. `axes` says where the mesh's own axes go, scale included. */
void look_draw(Frame *frame, const Object *object, const Appearance *appearance, Vec3 position,
               Axes axes);
