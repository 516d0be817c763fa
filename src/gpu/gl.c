#include "gpu/gl.h"

#include <stdlib.h>
#include <string.h>

bool gl_load(GlFunction (*find)(const char *name), Report *report) {
  if (gladLoadGL(find) && GLAD_GL_VERSION_3_3) return true;
  return report_error(report, NOWHERE,
                      "this driver's OpenGL is older than 3.3; update it, or run with --no-render");
}

bool gl_is_software(void) {
  const char *name = (const char *)glGetString(GL_RENDERER);
  return name &&
         (strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader"));
}

bool gl_reads_uniforms_slowly(void) {
  const char *version = (const char *)glGetString(GL_VERSION),
             *mesa = version ? strstr(version, "Mesa ") : NULL;
  return gl_is_software() && mesa && strtol(mesa + strlen("Mesa "), NULL, 10) < 23;
}

int gl_integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}
