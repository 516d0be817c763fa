#include "param/json.h"
#include "replay/recording.h"

#include <inttypes.h>

enum { CHECKS_PER_ROW = TICKS_PER_SECOND };

static void write_and_free(Value value, Text *text) {
  json_write(&value, text);
  value_free(&value);
}

void recording_write_head(const Setup *setup, const Tape *tape, const char *scene, Text *text) {
  Value head = {.kind = VALUE_OBJECT}, overrides = {.kind = VALUE_ARRAY};
  value_push(&head, "version",
             value_number(setup->period > 0 ? RECORDING_VERSION : tape_version(tape)));
  value_push(&head, "scene", value_string(scene));
  value_push(&head, "aspect", value_number(tape->aspect));
  if (setup->has_seed) value_push(&head, "seed", value_number((double)(int64_t)setup->seed));
  if (setup->period > 0) value_push(&head, "period", value_number(setup->period));
  ARRAY_EACH (override, &setup->overrides) {
    Value *row = value_push(&overrides, NULL, (Value){.kind = VALUE_ARRAY});
    value_push(row, NULL, value_string(override->object));
    value_push(row, NULL, value_string(override->param));
    value_push(row, NULL, value_copy(&override->value));
  }
  if (overrides.count) value_push(&head, "set", overrides);
  write_and_free(head, text);
  text->length--; /* The closing brace is the tail's. */
  text_put(text, ", \"events\": [");
}

static Value field_of(const Action *action, char field) {
  const InputEvent *input = &action->input;
  switch (field) {
  case FIELD_KEY: return value_string(input_key_name(input->code));
  case FIELD_BUTTON: return value_string(input_button_name((Button)input->code));
  case FIELD_DOWN: return value_bool(input->down);
  case FIELD_X: return value_number(input->pointer.x);
  case FIELD_Y: return value_number(input->pointer.y);
  case FIELD_NOTCHES: return value_number(input->wheel);
  case FIELD_OBJECT: return value_string(action->object);
  case FIELD_PARAM: return value_string(action->param);
  default: return value_copy(&action->value);
  }
}

static void begin_row(Written written, int64_t tick, const char *name, Text *text) {
  text_printf(text, "%s\n[%" PRId64 ", \"%s\"", written.actions || written.checks ? "," : "", tick,
              name);
}

static void write_action(const Action *action, Written written, Text *text) {
  const RowShape *shape = recording_row_shape(0);
  while (shape->kind != action->kind ||
         (action->kind == ACTION_INPUT && shape->input != action->input.kind))
    shape++;
  begin_row(written, action->tick, shape->name, text);
  for (const char *field = shape->fields; *field; field++) {
    text_put(text, ", ");
    write_and_free(field_of(action, *field), text);
  }
  text_put(text, "]");
}

static void write_checks(const Tape *tape, Written written, int count, Text *text) {
  begin_row(written, written.checks, "check", text);
  text_put(text, ", \"");
  for (int i = 0; i < count; i++)
    text_printf(text, "%0*x", CHECK_DIGITS, tape->checks.items[written.checks + i]);
  text_put(text, "\"]");
}

void recording_write_rows(const Tape *tape, Written *written, Text *text) {
  for (; written->actions < tape->actions.count; written->actions++)
    write_action(&tape->actions.items[written->actions], *written, text);
  for (; written->checks + CHECKS_PER_ROW <= tape->checks.count; written->checks += CHECKS_PER_ROW)
    write_checks(tape, *written, CHECKS_PER_ROW, text);
}

void recording_write_tail(const Tape *tape, Written written, Text *text) {
  if (written.checks < tape->checks.count)
    write_checks(tape, written, tape->checks.count - written.checks, text);
  text_printf(text, "\n], \"ticks\": %" PRId64 "}\n", tape->ticks);
}
