/* The user's keys and mouse on their way to the scene. The scene gets the release of every press
 * that it got, so no key can stick; and none of them while it replays other input. */
#pragma once

#include "session/session.h"

/* All-zero holds nothing. */
typedef struct Hands {
  bool keys[MOST_KEYS], buttons[BUTTON_COUNT]; /* Those that are down, and meant for the scene. */
  Vec2 pointer;
} Hands;

/* Whether the event lets go of something that is held. */
bool hands_release(const Hands *hands, const InputEvent *event);
/* Notes the event, and sends it to `session` unless that is NULL. */
void hands_give(Hands *hands, const InputEvent *event, Session *session);
/* After a restart or a replay: sends what it takes for the scene to know what is really held. */
void hands_catch_up(const Hands *hands, Session *session);
