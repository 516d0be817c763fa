#include "app/hands.h"

bool hands_release(const Hands *hands, const InputEvent *event) {
  return !event->down && ((event->kind == INPUT_KEY && hands->keys[event->code]) ||
                          (event->kind == INPUT_BUTTON && hands->buttons[event->code]));
}

void hands_give(Hands *hands, const InputEvent *event, Session *session) {
  if (session) hands_catch_up(hands, session);
  if (event->kind == INPUT_KEY) hands->keys[event->code] = event->down;
  if (event->kind == INPUT_BUTTON) hands->buttons[event->code] = event->down;
  if (event->kind == INPUT_BUTTON || event->kind == INPUT_MOTION) hands->pointer = event->pointer;
  if (!session) return;
  InputEvent *latest =
      session->input.count ? &session->input.items[session->input.count - 1] : NULL;
  if (latest && latest->kind == INPUT_MOTION && event->kind == INPUT_MOTION)
    *latest = *event;
  else
    ARRAY_PUSH(&session->input, *event);
}

void hands_catch_up(const Hands *hands, Session *session) {
  /* Whatever is waiting was sent after catching up. */
  if (session->input.count) return;
  const Input *known = &session->world->input;
  for (int key = 0; key < MOST_KEYS; key++)
    if (known->keys[key] != hands->keys[key])
      ARRAY_PUSH(&session->input, (InputEvent){INPUT_KEY, key, .down = hands->keys[key]});
  for (int button = 0; button < BUTTON_COUNT; button++)
    if (known->buttons[button] != hands->buttons[button])
      ARRAY_PUSH(&session->input, (InputEvent){INPUT_BUTTON, button, hands->buttons[button],
                                               .pointer = hands->pointer});
}
