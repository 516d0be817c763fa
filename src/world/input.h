/* The keyboard and the mouse as the simulation knows them. Events wait for the next tick, so that
 * the same events at the same ticks give the same run. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

enum { MOST_KEYS = 128 };
typedef enum Button { BUTTON_LEFT, BUTTON_RIGHT, BUTTON_MIDDLE, BUTTON_COUNT } Button;
typedef enum InputKind { INPUT_KEY, INPUT_BUTTON, INPUT_MOTION, INPUT_WHEEL } InputKind;

typedef struct InputEvent {
  InputKind kind;
  int code; /* A key's index, or a Button. */
  bool down;
  Vec2 pointer; /* From 0 to 1, from the picture's top left. */
  double wheel; /* Notches, positive away from the user. */
} InputEvent;

typedef struct Input {
  bool keys[MOST_KEYS], buttons[BUTTON_COUNT];
  bool claimed[BUTTON_COUNT]; /* A script has taken this drag for itself. */
  Vec2 pointer;               /* Since the last tick. Drags are measured in picture heights. */
  Vec2 drag[BUTTON_COUNT];
  double wheel;
  bool give_back; /* The user asks for the scene's own view again. */
} Input;

/* -1 for a name that is no key. */
int input_key_index(const char *name);
/* NULL past the last key. */
const char *input_key_name(int index);
const char *input_button_name(Button button);
void input_apply(Input *input, const InputEvent *event, double aspect);
/* Keeps an event that has just been applied from the camera: a press with its drag, or the wheel.
 */
void input_claim(Input *input, const InputEvent *event);
void input_end_tick(Input *input);
