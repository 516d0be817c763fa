#include "ui/console.h"

enum { LONGEST_LINE = 2000 };

void console_add(Console *console, GuiTone tone, const char *line) {
  free(console->lines[console->next]);
  console->lines[console->next] = text_format("%.*s", LONGEST_LINE, line);
  console->tones[console->next] = tone;
  console->next = (console->next + 1) % CONSOLE_LINES;
}

static const char *recall(void *context, int step) {
  Console *console = context;
  console->recalled = clamp_int(console->recalled - step, 0, console->history.count);
  return console->recalled ? console->history.items[console->history.count - console->recalled]
                           : "";
}

static void run(Console *console, Actor actor) {
  char *echo = text_format("> %s", console->command);
  console_add(console, GUI_DIM, echo);
  free(echo);
  ARRAY_PUSH(&console->history, memory_string(console->command));

  Text answer = {0};
  Report report = {0};
  Action action = {.kind = ACTION_LUA, .value = value_string(console->command)};
  actor.act(actor.context, &action, &answer, &report);
  action_free(&action);
  if (answer.length) console_add(console, GUI_ACCENT, answer.data);
  ARRAY_EACH (problem, &report.problems) console_add(console, GUI_ERROR, problem->message);
  report_clear(&report);
  text_free(&answer);
  console->command[0] = '\0';
  console->recalled = 0;
}

void console_draw(Console *console, Actor actor, int rows_below) {
  gui_begin_region("lines", 1 + rows_below);
  for (int i = 0; i < CONSOLE_LINES; i++) {
    int at = (console->next + i) % CONSOLE_LINES;
    if (console->lines[at]) gui_text(console->tones[at], console->lines[at]);
  }
  gui_end_region(true);
  bool entered = gui_command_line(console->command, sizeof console->command, recall, console) &&
                 console->command[0];
  if (entered) run(console, actor);
}

void console_free(Console *console) {
  for (int i = 0; i < CONSOLE_LINES; i++) free(console->lines[i]);
  strings_free(&console->history);
}
