/* The window and its OpenGL context. */
#pragma once

#include "base/report.h"
#include "world/input.h"

typedef struct Window Window;

typedef struct WindowEvent {
  InputEvent input;
  int letter; /* For a key: the one that the layout prints on it, for shortcuts. May be -1. */
  unsigned character; /* Unless 0, the event is this typed code point, and `input` means nothing. */
} WindowEvent;

typedef struct WindowSize {
  int width, height; /* In pixels; 0 while minimised. */
  double scale;      /* How much larger than usual the user wants text. */
} WindowSize;

bool window_has_display(void);
/* The size is in the desktop's units, which on a HiDPI screen are more than a pixel. Makes the
 * context current and loads OpenGL. NULL on failure. */
Window *window_open(int width, int height, Report *report);
void window_close(Window *window);

/* Gathers what has happened since the last call. The events last until the next. */
const WindowEvent *window_poll(Window *window, int *count);
/* The files that have been dropped on it since the last call, for the caller to free. */
Strings window_take_dropped(Window *window);
/* Whether the user has tried to close it since the last call. */
bool window_take_close(Window *window);
/* Brings it back if it is minimised, and asks for the user's attention. */
void window_call_user(Window *window);
WindowSize window_size(const Window *window);
/* Shows the frame, in step with the screen. */
void window_swap(Window *window);
/* How long to leave between frames, or 0 where window_swap sees to that. */
double window_frame_seconds(const Window *window);
void window_toggle_full_screen(Window *window);
/* The main monitor is number 1. */
bool window_fill_monitor(Window *window, int number, Report *report);
void window_set_title(Window *window, const char *title);
const char *window_clipboard(Window *window);
void window_set_clipboard(Window *window, const char *text);
