#include "world/input.h"

#include "base/memory.h"

#include <string.h>

static const char *const KEYS[] = {
    "a",       "b",   "c",       "d",         "e",    "f",         "g",      "h",      "i",
    "j",       "k",   "l",       "m",         "n",    "o",         "p",      "q",      "r",
    "s",       "t",   "u",       "v",         "w",    "x",         "y",      "z",      "0",
    "1",       "2",   "3",       "4",         "5",    "6",         "7",      "8",      "9",
    "'",       ",",   "-",       ".",         "/",    ";",         "=",      "[",      "\\",
    "]",       "`",   "space",   "enter",     "tab",  "backspace", "escape", "insert", "delete",
    "home",    "end", "page_up", "page_down", "left", "right",     "up",     "down",   "shift",
    "control", "alt", "f1",      "f2",        "f3",   "f4",        "f5",     "f6",     "f7",
    "f8",      "f9",  "f10",     "f11",       "f12"};
_Static_assert(COUNT_OF(KEYS) <= MOST_KEYS, "Input.keys must hold every key");

int input_key_index(const char *name) {
  for (int i = 0; i < COUNT_OF(KEYS); i++)
    if (strcmp(KEYS[i], name) == 0) return i;
  return -1;
}

const char *input_key_name(int index) {
  return index >= 0 && index < COUNT_OF(KEYS) ? KEYS[index] : NULL;
}

const char *input_button_name(Button button) {
  return (const char *[]){"left", "right", "middle"}[button];
}

void input_apply(Input *input, const InputEvent *event, double aspect) {
  switch (event->kind) {
  case INPUT_KEY:
    input->keys[event->code] = event->down;
    input->give_back |= event->down && event->code == input_key_index("home");
    break;
  case INPUT_BUTTON:
    input->buttons[event->code] = event->down;
    input->claimed[event->code] = false;
    input->pointer = event->pointer;
    input->give_back |= event->down && event->code == BUTTON_MIDDLE;
    break;
  case INPUT_MOTION:
    for (int button = 0; button < BUTTON_COUNT; button++) {
      if (!input->buttons[button] || input->claimed[button]) continue;
      input->drag[button].x += (event->pointer.x - input->pointer.x) * aspect;
      input->drag[button].y += event->pointer.y - input->pointer.y;
    }
    input->pointer = event->pointer;
    break;
  case INPUT_WHEEL: input->wheel += event->wheel; break;
  }
}

void input_claim(Input *input, const InputEvent *event) {
  if (event->kind == INPUT_WHEEL) input->wheel -= event->wheel;
  if (event->kind != INPUT_BUTTON || !event->down) return;
  input->claimed[event->code] = true;
  input->give_back &= event->code != BUTTON_MIDDLE;
}

void input_end_tick(Input *input) {
  memset(input->drag, 0, sizeof input->drag);
  input->wheel = 0;
  input->give_back = false;
}
