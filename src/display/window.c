#include "display/window.h"

#include "gpu/device.h"
#include "platform/process.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <ctype.h>

struct Window {
  GLFWwindow *handle;
  ARRAY(WindowEvent) events;
  Vec2 pointer;
  int x, y, width, height; /* To go back to from full screen. */
};

/* Keys are named for their place on a US keyboard, so that WASD is a cluster on every layout. */
static int key_index(int key) {
  static const struct {
    int key;
    const char *name;
  } named[] = {{GLFW_KEY_SPACE, "space"},
               {GLFW_KEY_ENTER, "enter"},
               {GLFW_KEY_KP_ENTER, "enter"},
               {GLFW_KEY_TAB, "tab"},
               {GLFW_KEY_BACKSPACE, "backspace"},
               {GLFW_KEY_ESCAPE, "escape"},
               {GLFW_KEY_INSERT, "insert"},
               {GLFW_KEY_DELETE, "delete"},
               {GLFW_KEY_HOME, "home"},
               {GLFW_KEY_END, "end"},
               {GLFW_KEY_PAGE_UP, "page_up"},
               {GLFW_KEY_PAGE_DOWN, "page_down"},
               {GLFW_KEY_LEFT, "left"},
               {GLFW_KEY_RIGHT, "right"},
               {GLFW_KEY_UP, "up"},
               {GLFW_KEY_DOWN, "down"},
               {GLFW_KEY_LEFT_SHIFT, "shift"},
               {GLFW_KEY_RIGHT_SHIFT, "shift"},
               {GLFW_KEY_LEFT_CONTROL, "control"},
               {GLFW_KEY_RIGHT_CONTROL, "control"},
               {GLFW_KEY_LEFT_ALT, "alt"},
               {GLFW_KEY_RIGHT_ALT, "alt"}};
  for (int i = 0; i < COUNT_OF(named); i++)
    if (named[i].key == key) return input_key_index(named[i].name);
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return input_key_index("f1") + key - GLFW_KEY_F1;
  if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) key += '0' - GLFW_KEY_KP_0;
  return key > ' ' && key <= '`' ? input_key_index((char[]){(char)tolower(key), '\0'}) : -1;
}

static void add_event(GLFWwindow *handle, WindowEvent event) {
  Window *window = glfwGetWindowUserPointer(handle);
  ARRAY_PUSH(&window->events, event);
}

static Vec2 share_of_window(GLFWwindow *handle, double x, double y) {
  const double steps = 1e5; /* Finer than any screen, and short in a recording. */
  int width = 1, height = 1;
  glfwGetWindowSize(handle, &width, &height);
  return (Vec2){round(x / fmax(width, 1) * steps) / steps,
                round(y / fmax(height, 1) * steps) / steps};
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
  (void)scancode, (void)modifiers;
  if (action != GLFW_REPEAT && key_index(key) >= 0)
    add_event(handle, (WindowEvent){.input = {.kind = INPUT_KEY,
                                              .code = key_index(key),
                                              .down = action == GLFW_PRESS}});
}

static void on_character(GLFWwindow *handle, unsigned code_point) {
  add_event(handle, (WindowEvent){.character = code_point});
}

static void on_motion(GLFWwindow *handle, double x, double y) {
  Window *window = glfwGetWindowUserPointer(handle);
  window->pointer = share_of_window(handle, x, y);
  add_event(handle, (WindowEvent){.input = {.kind = INPUT_MOTION, .pointer = window->pointer}});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
  (void)modifiers;
  /* Asking GLFW for the cursor would give where it is by now, not where it was at the click. */
  const Window *window = glfwGetWindowUserPointer(handle);
  if (button < BUTTON_COUNT)
    add_event(handle, (WindowEvent){.input = {.kind = INPUT_BUTTON,
                                              .code = button,
                                              .down = action == GLFW_PRESS,
                                              .pointer = window->pointer}});
}

static void on_wheel(GLFWwindow *handle, double across, double along) {
  (void)across;
  add_event(handle, (WindowEvent){.input = {.kind = INPUT_WHEEL, .wheel = along}});
}

static void explain(Report *report, const char *what) {
  const char *cause = NULL;
  glfwGetError(&cause);
  report_error(report, NOWHERE,
               "%s (%s); to render without a window use --headless or --output picture.png, and to "
               "only simulate use --no-render",
               what, cause ? cause : "no reason given");
}

Window *window_open(int width, int height, Report *report) {
#ifdef GLFW_PLATFORM
  /* From 3.4 on, GLFW tries Wayland first, whose library prints an error where there is none. */
  if (!getenv("WAYLAND_DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11))
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
  if (!glfwInit()) {
    explain(report, "there is no display to open a window on");
    return NULL;
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_ALPHA_BITS, 0);
  Window *window = NEW(Window, 1);
  window->handle = glfwCreateWindow(width, height, "Eelgrass", NULL, NULL);
  if (window->handle)
    glfwMakeContextCurrent(window->handle);
  else
    explain(report, "the display has no OpenGL 3.3");
  if (!window->handle || !device_open(glfwGetProcAddress, report)) {
    window_close(window);
    return NULL;
  }
  /* On X11, GLFW takes up the user's locale for typing. In one of eight bits Lua would then find
   * other letters in a string than it does with no window. */
  process_drop_narrow_locale();
  glfwSwapInterval(1);
  glfwSetWindowUserPointer(window->handle, window);
  glfwSetKeyCallback(window->handle, on_key);
  glfwSetCharCallback(window->handle, on_character);
  glfwSetCursorPosCallback(window->handle, on_motion);
  glfwSetMouseButtonCallback(window->handle, on_button);
  glfwSetScrollCallback(window->handle, on_wheel);
  double x = 0, y = 0;
  glfwGetCursorPos(window->handle, &x, &y);
  window->pointer = share_of_window(window->handle, x, y);
  return window;
}

void window_close(Window *window) {
  if (!window) return;
  glfwTerminate();
  ARRAY_FREE(&window->events);
  free(window);
}

const WindowEvent *window_poll(Window *window, int *count) {
  window->events.count = 0;
  glfwPollEvents();
  *count = window->events.count;
  return window->events.items;
}

bool window_take_close(Window *window) {
  bool is_closing = glfwWindowShouldClose(window->handle);
  glfwSetWindowShouldClose(window->handle, GLFW_FALSE);
  return is_closing;
}

void window_call_user(Window *window) {
  if (glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED)) glfwRestoreWindow(window->handle);
  glfwRequestWindowAttention(window->handle);
}

WindowSize window_size(const Window *window) {
  WindowSize size = {0};
  float scale = 1;
  if (!glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED))
    glfwGetFramebufferSize(window->handle, &size.width, &size.height);
  glfwGetWindowContentScale(window->handle, &scale, NULL);
  size.scale = scale;
  return size;
}

void window_swap(Window *window) { glfwSwapBuffers(window->handle); }

static GLFWmonitor *monitor_under(int x, int y) {
  int count = 0;
  GLFWmonitor **monitors = glfwGetMonitors(&count);
  for (int i = 0; i < count; i++) {
    int left = 0, top = 0;
    glfwGetMonitorPos(monitors[i], &left, &top);
    const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
    if (mode && x >= left && x < left + mode->width && y >= top && y < top + mode->height)
      return monitors[i];
  }
  return glfwGetPrimaryMonitor();
}

void window_toggle_full_screen(Window *window) {
  if (glfwGetWindowMonitor(window->handle)) {
    glfwSetWindowMonitor(window->handle, NULL, window->x, window->y, window->width, window->height,
                         GLFW_DONT_CARE);
  } else {
    glfwGetWindowPos(window->handle, &window->x, &window->y);
    glfwGetWindowSize(window->handle, &window->width, &window->height);
    GLFWmonitor *monitor =
        monitor_under(window->x + window->width / 2, window->y + window->height / 2);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode)
      glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height,
                           mode->refreshRate);
  }
  glfwSwapInterval(1); /* Some drivers forget it with the change. */
}

/* GLFW requires UTF-8, which a file's name or a script's message need not be. */
void window_set_title(Window *window, const char *title) {
  char shown[256];
  snprintf(shown, sizeof shown, "%s", title);
  bool is_utf8 = text_is_utf8(shown);
  for (char *at = shown; *at; at++)
    if ((unsigned char)*at < ' ' || (!is_utf8 && (unsigned char)*at > '~')) *at = '?';
  glfwSetWindowTitle(window->handle, shown);
}

const char *window_clipboard(Window *window) { return glfwGetClipboardString(window->handle); }
void window_set_clipboard(Window *window, const char *text) {
  glfwSetClipboardString(window->handle, text);
}
