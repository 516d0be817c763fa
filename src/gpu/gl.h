/* OpenGL itself, and what the files of gpu/ remember of its state. Nothing outside gpu/ includes
 * this. They call only what OpenGL 3.3 core and WebGL 2 share, unless Capabilities allows more. */
#pragma once

#include "base/report.h"
#include "gpu/capabilities.h"
#include "gpu/draw_state.h"

#include <glad/gl.h>

/* Any device has room for these: 16 samplers in a fragment shader, and 4 in its vertex shader.
 * Textures are edited on a unit that no program samples. */
enum { MOST_SAMPLERS = 20, MOST_BLOCKS = 12, LARGEST_BLOCK = 16384, EDITING_UNIT = 31 };

typedef struct TextureUnit {
  GLenum kind;
  GLuint texture, sampler;
} TextureUnit;

typedef struct Device {
  Capabilities can;
  bool is_strict;    /* See device_complain. */
  GLuint unfiltered; /* A sampler. */
  GLuint zeros;      /* For a uniform block that nothing has been bound to. */
  GLuint program;
  /* What the next draw needs, and what is bound. */
  int unit_count, block_count;
  TextureUnit wanted_units[MOST_SAMPLERS], units[MOST_SAMPLERS];
  GLuint wanted_blocks[MOST_BLOCKS], blocks[MOST_BLOCKS];
  DrawState state;
  Drawn drawn;
} Device;

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): like OpenGL's own context. */
extern Device device;

/* Sets the state, and binds the textures and blocks that the program in use has been given. */
void device_prepare_draw(DrawState state);
void device_set_state(DrawState state);
/* For a mistake in our use of OpenGL, which a driver may forgive. It does nothing unless
 * EELGRASS_STRICT_GL is in the environment, as it is in the tests; then it ends the process. */
void device_complain(const char *format, ...) PRINTF_LIKE(1);
