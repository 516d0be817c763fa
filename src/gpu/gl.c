#include "gpu/gl.h"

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

void gl_share_work(void) {
  if (gl_is_software()) glFlush();
}

int gl_integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}
