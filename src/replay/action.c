#include "replay/action.h"

#include "scene/absent.h"
#include "world/edit.h"

Action action_copy(const Action *action) {
  Action copy = *action;
  if (action->object) {
    copy.object = memory_string(action->object);
    copy.param = memory_string(action->param);
  }
  copy.value = value_copy(&action->value);
  return copy;
}

void action_free(Action *action) {
  free(action->object);
  free(action->param);
  value_free(&action->value);
}

bool actions_overlap(const Action *a, const Action *b) {
  return a->object && b->object && strcmp(a->object, b->object) == 0 &&
         strcmp(a->param, b->param) == 0;
}

const Slot *action_slot(const Action *action, const World *world) {
  const Slot *slot = world_slot(world, action->object, action->param);
  const Absent *absent = slot ? NULL : absent_find(world, action->object, action->param);
  return absent ? &absent->slot : slot;
}

/* The value is checked when its object is back. */
static void edit_absent(const Action *action, const World *world) {
  Absent *absent = absent_find(world, action->object, action->param);
  if (!absent || action->kind == ACTION_RESTORE) return;
  absent->slot.is_tuned = action->kind != ACTION_RESET;
  value_replace(&absent->slot.tuned, value_copy(&action->value));
}

static void edit(const Action *action, World *world, Place place, Report *report) {
  const Slot *slot = world_slot(world, action->object, action->param);
  if (!slot) {
    edit_absent(action, world);
    return;
  }
  Object *object = world_find(world, action->object);
  int index = (int)(slot - object->slots);
  if (action->kind == ACTION_RESET) {
    object_reset(world, object, index);
  } else if (action->kind == ACTION_RESTORE) {
    /* A file may hold anything here, so it passes the checks of any other write first. */
    const Slot before = *slot;
    Value tuned = value_copy(&slot->tuned);
    if (object_write(world, object, index, &action->value, BY_PANEL, before.place, report)) {
      object->slots[index].writer = before.writer;
      object->slots[index].is_tuned = before.is_tuned;
      object->slots[index].names_checked = true;
    }
    value_replace(&object->slots[index].tuned, tuned);
  } else if (world_check_names(world, &object->type->params.rows[index], &action->value, place,
                               report)) {
    object_write(world, object, index, &action->value, BY_PANEL, place, report);
  }
}

void action_tune(const Action *action, World *world, const char *scene_path, Report *report) {
  if (action->kind == ACTION_COMMIT) {
    world_commit(world, report);
    world_show_changes(world);
  } else if (action->object) {
    /* The scene file stands as the writer, so that a file is looked for where it will be once
     * saved. */
    edit(action, world, (Place){.file = scene_path}, report);
  }
}
