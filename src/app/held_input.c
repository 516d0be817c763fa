#include "app/held_input.h"

bool held_input_release(const HeldInput *held, const InputEvent *event) {
  return !event->down && ((event->kind == INPUT_KEY && held->keys[event->code]) ||
                          (event->kind == INPUT_BUTTON && held->buttons[event->code]));
}

void held_input_give(HeldInput *held, const InputEvent *event, Session *session) {
  if (session) held_input_catch_up(held, session);
  if (event->kind == INPUT_KEY) held->keys[event->code] = event->down;
  if (event->kind == INPUT_BUTTON) held->buttons[event->code] = event->down;
  if (event->kind == INPUT_BUTTON || event->kind == INPUT_MOTION) held->pointer = event->pointer;
  if (!session) return;
  InputEvent *latest =
      session->input.count ? &session->input.items[session->input.count - 1] : NULL;
  if (latest && latest->kind == INPUT_MOTION && event->kind == INPUT_MOTION)
    *latest = *event;
  else
    ARRAY_PUSH(&session->input, *event);
}

void held_input_catch_up(const HeldInput *held, Session *session) {
  /* Whatever is waiting was sent after catching up. */
  if (session->input.count) return;
  const Input *known = &session->world->input;
  for (int key = 0; key < MOST_KEYS; key++)
    if (known->keys[key] != held->keys[key])
      ARRAY_PUSH(&session->input, (InputEvent){INPUT_KEY, key, .down = held->keys[key]});
  for (int button = 0; button < BUTTON_COUNT; button++)
    if (known->buttons[button] != held->buttons[button])
      ARRAY_PUSH(&session->input, (InputEvent){INPUT_BUTTON, button, held->buttons[button],
                                               .pointer = held->pointer});
}
