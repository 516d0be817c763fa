#include "replay/recording.h"

static const RowShape SHAPES[] = {
    {"key", "kd", ACTION_INPUT, INPUT_KEY},     {"button", "bdxy", ACTION_INPUT, INPUT_BUTTON},
    {"move", "xy", ACTION_INPUT, INPUT_MOTION}, {"wheel", "n", ACTION_INPUT, INPUT_WHEEL},
    {"aspect", "a", .kind = ACTION_ASPECT},     {"keep", "opv", .kind = ACTION_KEEP},
    {"edit", "opv", .kind = ACTION_EDIT},       {"reset", "op", .kind = ACTION_RESET},
    {"restore", "opv", .kind = ACTION_RESTORE}, {"settle", "", .kind = ACTION_COMMIT},
    {"save", "", .kind = ACTION_SAVE},          {"lua", "l", .kind = ACTION_LUA},
    {"reload", "", .kind = ACTION_RELOAD},      {"amend", "m", .kind = ACTION_AMEND},
    {"amended", "m", .kind = ACTION_AMENDED},
};

const RowShape *recording_row_shape(int index) {
  return index < COUNT_OF(SHAPES) ? &SHAPES[index] : NULL;
}

static void override_free(Override *override) {
  free(override->object);
  free(override->param);
  value_free(&override->value);
}

void setup_add(Setup *setup, const Override *override) {
  for (int i = setup->overrides.count - 1; i >= 0; i--) {
    Override *old = &setup->overrides.items[i];
    if (strcmp(old->object, override->object) != 0 || strcmp(old->param, override->param) != 0)
      continue;
    override_free(old);
    ARRAY_CLOSE_GAP(&setup->overrides, i);
  }
  ARRAY_PUSH(&setup->overrides,
             (Override){memory_string(override->object), memory_string(override->param),
                        value_copy(&override->value)});
}

void setup_free(Setup *setup) {
  ARRAY_EACH (override, &setup->overrides) override_free(override);
  ARRAY_FREE(&setup->overrides);
}

void tape_free(Tape *tape) {
  ARRAY_EACH (action, &tape->actions) action_free(action);
  ARRAY_FREE(&tape->actions);
  ARRAY_FREE(&tape->checks);
}

int tape_version(const Tape *tape) {
  ARRAY_EACH (action, &tape->actions) {
    if (action_amends(action)) return RECORDING_VERSION;
  }
  return 1;
}

void recording_free(Recording *recording) {
  setup_free(&recording->setup);
  tape_free(&recording->tape);
  *recording = (Recording){0};
}
