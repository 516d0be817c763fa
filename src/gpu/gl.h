/* OpenGL 3.3 core, through glad. */
#pragma once

#include "base/report.h"

#include <glad/gl.h>

typedef void (*GlFunction)(void);

/* Call once a context is current. */
bool gl_load(GlFunction (*find)(const char *name), Report *report);
/* Whether the driver draws on the processor. */
bool gl_is_software(void);
/* True of llvmpipe before Mesa 23. See gpu/relay.h. */
bool gl_reads_uniforms_slowly(void);
int gl_integer(GLenum name);
