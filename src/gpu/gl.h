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
/* A software renderer runs vertices on the calling thread, and pixels on others once they are
 * flushed. This sets those to work on what has been drawn so far. */
void gl_share_work(void);
int gl_integer(GLenum name);
