/* The uniforms that an author gives to a shader of their own, and those that the player gives it.
 */
#pragma once

#include "render/frame.h"

#define AUTHORED_REMINDER                                                                          \
  "note: a model's shader defines void surface(inout Surface s, Point p), or void vertex(inout "   \
  "Vertex v, Place p), or both"

/* The shader of an object whose assets are a Model, if that has a vertex function; or NULL. */
const char *authored_moving(const Frame *frame, const Object *object);
/* The frame's view, to cull the object's copies by. If a vertex function moves them, its edges lie
 * `margin` metres further out. */
View authored_view(const Frame *frame, const Object *object, float margin);
/* For a mesh that its type generates, which can be moved but has a material of its own. Returns the
 * name with any vertex function added. */
ProgramName authored_generated(const Frame *frame, const Object *object, ProgramName name);
/* In a load, warns that such a mesh takes no surface function, and checks the `uniforms`. */
void authored_check_generated(Frame *frame, const Program *program, const Object *object);
/* Call these round each draw of such an object. They set its `uniforms`, and what
 * shaders/model/moved.glsl needs. `size` is that of the mesh, in its own space. */
void authored_begin(const Frame *frame, const Program *program, const Object *object, double size);
void authored_end(const Program *program, const Object *object);
/* In a load, reports those of the object's `uniforms` that the program cannot take. */
void authored_check(Frame *frame, const Program *program, const Object *object,
                    const UniformList *uniforms);
void authored_set(const Program *program, const UniformList *uniforms);
/* Call after drawing: the program is shared, and a value that is deleted must not linger. */
void authored_reset(const Program *program, const UniformList *uniforms);
