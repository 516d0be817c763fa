/* A line of Lua at a time, with what scripts print. */
#pragma once

#include "io/file.h"
#include "ui/gui.h"
#include "ui/panel_scene.h"

enum { CONSOLE_LINES = 200 };

/* All-zero is empty. */
typedef struct Console {
  char *lines[CONSOLE_LINES]; /* A ring. */
  GuiTone tones[CONSOLE_LINES];
  int next;
  Strings history;
  int recalled; /* How many commands back the field shows. */
  char command[1024];
} Console;

void console_add(Console *console, GuiTone tone, const char *line);
void console_draw(Console *console, Actor actor, int rows_below);
void console_free(Console *console);
