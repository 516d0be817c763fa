#include "gpu/device.h"

#include "gpu/gl.h"

/* A compiler's messages are about an author's shader, and are reported from its log. */
static void GLAD_API_PTR hear(GLenum source, GLenum type, GLuint id, GLenum severity,
                              GLsizei length, const GLchar *message, const void *context) {
  (void)type, (void)id, (void)severity, (void)context;
  if (source != GL_DEBUG_SOURCE_SHADER_COMPILER) device_complain("%.*s", (int)length, message);
}

static int integer_of(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

/* Most browsers give their own name first, and the device's only to a second question. */
static const char *find_name(void) {
  enum { UNMASKED_RENDERER_WEBGL = 0x9246 };
  const GLubyte *name = glGetString(GL_RENDERER), *unmasked = NULL;
  if (strcmp((const char *)name, "WebKit WebGL") == 0)
    unmasked = glGetString(UNMASKED_RENDERER_WEBGL);
  return (const char *)(unmasked ? unmasked : name);
}

static Capabilities find_capabilities(bool is_embedded) {
  const char *name = find_name();
  return (Capabilities){.name = name,
                        .is_embedded = is_embedded,
                        .is_software = strstr(name, "llvmpipe") || strstr(name, "softpipe") ||
                                       strstr(name, "SwiftShader"),
                        .most_side = integer_of(GL_MAX_TEXTURE_SIZE),
                        .most_samples = integer_of(GL_MAX_SAMPLES),
                        .has_anisotropy = GLAD_GL_EXT_texture_filter_anisotropic,
                        .has_clip_control =
                            is_embedded ? GLAD_GL_EXT_clip_control : GLAD_GL_ARB_clip_control,
                        .has_depth_clamp = !is_embedded || GLAD_GL_EXT_depth_clamp,
                        .has_wireframe = !is_embedded,
                        .has_timers = !is_embedded,
                        .filters_floats = !is_embedded || GLAD_GL_OES_texture_float_linear,
                        .blends_floats = !is_embedded || GLAD_GL_EXT_float_blend,
                        .waits = !strstr((const char *)glGetString(GL_VERSION), "WebGL"),
                        .reads_buffers = !is_embedded};
}

static void set_lasting_state(void) {
  if (device.is_strict && GLAD_GL_KHR_debug) {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    (device.can.is_embedded ? glDebugMessageCallbackKHR : glDebugMessageCallback)(hear, NULL);
  }
  if (device.can.has_clip_control)
    (device.can.is_embedded ? glClipControlEXT : glClipControl)(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  if (!device.can.is_embedded) {
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glEnable(GL_PROGRAM_POINT_SIZE);
  }
  glDepthFunc(GL_GEQUAL);
  glDepthMask(GL_FALSE);
  glPolygonOffset(-1.5F, -4);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);

  glGenSamplers(1, &device.unfiltered);
  glSamplerParameteri(device.unfiltered, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glSamplerParameteri(device.unfiltered, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glSamplerParameteri(device.unfiltered, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glSamplerParameteri(device.unfiltered, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glGenBuffers(1, &device.zeros);
  glBindBuffer(GL_UNIFORM_BUFFER, device.zeros);
  glBufferData(GL_UNIFORM_BUFFER, LARGEST_BLOCK, (const char[LARGEST_BLOCK]){0}, GL_STATIC_DRAW);
}

static const char *string_of(DeviceFunction (*find)(const char *name), GLenum name) {
  PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)find("glGetString");
  const char *string = get_string ? (const char *)get_string(name) : NULL;
  return string ? string : "";
}

const char *device_name(DeviceFunction (*find)(const char *name)) {
  return string_of(find, GL_RENDERER);
}

bool device_open(DeviceFunction (*find)(const char *name), Report *report) {
  bool is_embedded = strstr(string_of(find, GL_VERSION), "OpenGL ES") != NULL;
  if (is_embedded && !(gladLoadGLES2(find) && GLAD_GL_EXT_color_buffer_float))
    return report_error(report, NOWHERE,
                        "this driver's OpenGL ES cannot draw into floats; run with --no-render");
  if (!is_embedded && !(gladLoadGL(find) && GLAD_GL_VERSION_3_3))
    return report_error(
        report, NOWHERE,
        "this driver's OpenGL is older than 3.3; update it, or run with --no-render");
  device = (Device){.can = find_capabilities(is_embedded),
                    .is_strict = getenv("EELGRASS_STRICT_GL") != NULL};
  set_lasting_state();
  return true;
}

const Capabilities *device_capabilities(void) { return &device.can; }

Drawn device_take_drawn(void) {
  Drawn drawn = device.drawn;
  device.drawn = (Drawn){0};
  return drawn;
}

void device_finish(void) {
  glFinish();
  if (device.can.waits) return;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, (GLubyte[4]){0});
}
