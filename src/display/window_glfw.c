#include "display/window.h"

#include "display/keys_glfw.h"
#include "display/start_glfw.h"
#include "gpu/device.h"
#include "platform/path.h"

typedef ARRAY(WindowEvent) WindowEvents;

struct Window {
  GLFWwindow *handle;
  /* Some calls of GLFW's take in events too, while those that were polled are being acted on. */
  WindowEvents events, polled;
  Strings dropped;
  Vec2 pointer;
  int x, y, width, height; /* To go back to from full screen. */
};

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
  InputEvent input = {.kind = INPUT_KEY, .code = key_by_place(key), .down = action == GLFW_PRESS};
  if (action != GLFW_REPEAT && input.code >= 0)
    add_event(handle, (WindowEvent){.input = input, .letter = key_by_letter(key)});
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

static void on_drop(GLFWwindow *handle, int count, const char **paths) {
  Window *window = glfwGetWindowUserPointer(handle);
  for (int i = 0; i < count; i++) {
    char *path = memory_string(paths[i]);
    path_adopt(path);
    ARRAY_PUSH(&window->dropped, path);
  }
}

static void explain(Report *report, const char *what, const char *remedy) {
  const char *cause = NULL;
  glfwGetError(&cause);
  report_error(report, NOWHERE, "%s (%s); %s, and to only simulate use --no-render", what,
               cause ? cause : "no reason given", remedy);
}

/* On Wayland a swap that waits for the screen never ends while the window is hidden, and nothing
 * tells that it is. Frames never tear there, so window_frame_seconds does the pacing. */
static void keep_step_with_screen(void) { glfwSwapInterval(!glfw_is_on_wayland()); }

bool window_has_display(void) { return glfw_start(true); }

Window *window_open(int width, int height, Report *report) {
  if (!glfw_start(true)) {
    explain(report, "there is no display to open a window on",
            "to render without a window use --headless or --output picture.png");
    return NULL;
  }
  Window *window = NEW(Window, 1);
  window->handle = glfw_open(width, height, true);
  if (!window->handle)
    explain(report, "the display has no OpenGL 3.3",
            "to get it install the latest driver of the graphics card");
  if (!window->handle || !device_open(glfwGetProcAddress, report)) {
    window_close(window);
    return NULL;
  }
  keep_step_with_screen();
  glfwSetWindowUserPointer(window->handle, window);
  glfwSetKeyCallback(window->handle, on_key);
  glfwSetCharCallback(window->handle, on_character);
  glfwSetCursorPosCallback(window->handle, on_motion);
  glfwSetMouseButtonCallback(window->handle, on_button);
  glfwSetScrollCallback(window->handle, on_wheel);
  glfwSetDropCallback(window->handle, on_drop);
  double x = 0, y = 0;
  glfwGetCursorPos(window->handle, &x, &y);
  window->pointer = share_of_window(window->handle, x, y);
  return window;
}

void window_close(Window *window) {
  if (!window) return;
  glfwTerminate();
  ARRAY_FREE(&window->events);
  ARRAY_FREE(&window->polled);
  strings_free(&window->dropped);
  free(window);
}

const WindowEvent *window_poll(Window *window, int *count) {
  glfwPollEvents();
  WindowEvents spent = window->polled;
  window->polled = window->events;
  window->events = (WindowEvents){spent.items, 0, spent.capacity};
  *count = window->polled.count;
  return window->polled.items;
}

Strings window_take_dropped(Window *window) {
  Strings dropped = window->dropped;
  window->dropped = (Strings){0};
  return dropped;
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

double window_frame_seconds(const Window *window) {
  (void)window;
  int count = 0, fastest = 60;
  GLFWmonitor **monitors = glfwGetMonitors(&count);
  for (int i = 0; i < count && glfw_is_on_wayland(); i++) {
    const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
    if (mode && mode->refreshRate > fastest) fastest = mode->refreshRate;
  }
  return glfw_is_on_wayland() ? 1.0 / fastest : 0;
}

/* NULL is the monitor that the window is on. It keeps its mode, so no screen goes dark. */
static void fill(Window *window, GLFWmonitor *monitor) {
  glfwGetWindowPos(window->handle, &window->x, &window->y);
  glfwGetWindowSize(window->handle, &window->width, &window->height);
  if (!monitor)
    monitor = monitor_under(window->x + window->width / 2, window->y + window->height / 2);
  const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
  if (mode)
    glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height,
                         mode->refreshRate);
  keep_step_with_screen(); /* Some drivers forget it with the change. */
}

void window_toggle_full_screen(Window *window) {
  if (!glfwGetWindowMonitor(window->handle)) {
    fill(window, NULL);
    return;
  }
  glfwSetWindowMonitor(window->handle, NULL, window->x, window->y, window->width, window->height,
                       GLFW_DONT_CARE);
  keep_step_with_screen();
}

bool window_fill_monitor(Window *window, int number, Report *report) {
  int count = 0;
  GLFWmonitor **monitors = glfwGetMonitors(&count);
  if (number <= count) return fill(window, monitors[number - 1]), true;
  Text list = {0};
  for (int i = 0; i < count; i++) {
    const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
    text_printf(&list, "\n  %d  %s", i + 1, glfwGetMonitorName(monitors[i]));
    if (mode) text_printf(&list, ", %dx%d", mode->width, mode->height);
  }
  report_error(report, NOWHERE, "--fullscreen %d is none of these monitors:%s", number,
               text_string(&list));
  text_free(&list);
  return false;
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
