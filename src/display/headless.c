#include "display/headless.h"

#include "gpu/device.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

struct Headless {
  EGLDisplay display;
  EGLContext context;
};

/* EELGRASS_OPENGL=es asks for OpenGL ES 3.0, to try the dialect that browsers have. */
static bool try_display(Headless *headless, EGLDisplay display) {
  const char *dialect = getenv("EELGRASS_OPENGL");
  bool is_embedded = dialect && strcmp(dialect, "es") == 0;
  const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                           is_embedded ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
  const EGLint embedded[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION,
                         3,
                         EGL_CONTEXT_MINOR_VERSION,
                         3,
                         EGL_CONTEXT_OPENGL_PROFILE_MASK,
                         EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                         EGL_NONE};
  if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) return false;
  EGLConfig config = NULL;
  EGLint count = 0;
  EGLContext context = EGL_NO_CONTEXT;
  if (eglBindAPI(is_embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API) &&
      eglChooseConfig(display, wanted, &config, 1, &count) && count > 0)
    context = eglCreateContext(display, config, EGL_NO_CONTEXT, is_embedded ? embedded : core);
  if (context != EGL_NO_CONTEXT &&
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
    *headless = (Headless){display, context};
    return true;
  }
  if (context != EGL_NO_CONTEXT) eglDestroyContext(display, context);
  eglTerminate(display);
  return false;
}

static bool is_software(EGLDeviceEXT device) {
  PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
      (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
  const char *extensions = query_string ? query_string(device, EGL_EXTENSIONS) : NULL;
  return extensions && strstr(extensions, "EGL_MESA_device_software");
}

/* EGL promises no order of devices, so hardware gets a turn before software does. */
static bool find_display(Headless *headless) {
  enum { MOST_DEVICES = 32 };
  PFNEGLQUERYDEVICESEXTPROC query_devices =
      (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
  PFNEGLGETPLATFORMDISPLAYEXTPROC display_of =
      (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
  EGLDeviceEXT devices[MOST_DEVICES];
  EGLint count = 0;
  if (!display_of) return false;
  if (query_devices && query_devices(MOST_DEVICES, devices, &count))
    for (int turn = 0; turn < 2; turn++)
      for (int i = 0; i < count; i++)
        if (is_software(devices[i]) == (turn == 1) &&
            try_display(headless, display_of(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL)))
          return true;
  return try_display(headless,
                     display_of(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL));
}

Headless *headless_open(Report *report) {
  Headless *headless = NEW(Headless, 1);
  if (!find_display(headless)) {
    free(headless);
    report_error(report, NOWHERE,
                 "EGL found no driver with OpenGL 3.3; install one (on Debian: libegl-mesa0 and "
                 "libgl1-mesa-dri), "
                 "or run with --no-render");
    return NULL;
  }
  if (device_open(eglGetProcAddress, report)) return headless;
  headless_close(headless);
  return NULL;
}

void headless_close(Headless *headless) {
  if (!headless) return;
  eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(headless->display, headless->context);
  eglTerminate(headless->display);
  free(headless);
}
