/* The user's keys and mouse on their way to the scene. The scene gets the release of every press
 * that it got, so no key can stick; and none of them while it replays other input. */
#pragma once

#include "session/session.h"

/* All-zero holds nothing. */
typedef struct HeldInput {
  bool keys[MOST_KEYS], buttons[BUTTON_COUNT]; /* Those that are down, and meant for the scene. */
  Vec2 pointer;
} HeldInput;

/* Whether the event lets go of something that is held. */
bool held_input_release(const HeldInput *held, const InputEvent *event);
/* Notes the event, and sends it to `session` unless that is NULL. */
void held_input_give(HeldInput *held, const InputEvent *event, Session *session);
/* After a restart or a replay: sends what it takes for the scene to know what is really held. */
void held_input_catch_up(const HeldInput *held, Session *session);
