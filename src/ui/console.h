/* A line of Lua at a time, with what scripts print. */
#pragma once

#include "base/file.h"
#include "script/script.h"
#include "ui/gui.h"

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
/* Tells whether it ran a command. */
bool console_draw(Console *console, Scripts *scripts);
void console_free(Console *console);
