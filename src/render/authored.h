/* The uniforms that an author gives to a shader of their own. */
#pragma once

#include "render/frame.h"

/* In a load, reports those of the object's `uniforms` that the program cannot take. */
void authored_check(Frame *frame, const Program *program, const Object *object,
                    const UniformList *uniforms);
void authored_set(const Program *program, const UniformList *uniforms);
/* Call after drawing: the program is shared, and a value that is deleted must not linger. */
void authored_reset(const Program *program, const UniformList *uniforms);
