#include "scene/absent.h"

#include "world/edit.h"

#include <string.h>

/* When the scene file's object goes, a base scene's or a default one may stand in for it. */
typedef enum Rank { OF_DEFAULT, OF_BASE, OF_SCENE, OF_SCRIPT } Rank;

typedef struct Handover {
  World *next;
  const char *scene_path;
  bool is_reload;
  Report *report;
} Handover;

static int rank_of(const Object *object, const char *scene_path) {
  return object->maker == BY_DEFAULT                   ? OF_DEFAULT
         : object->maker == BY_SCRIPT                  ? OF_SCRIPT
         : strcmp(object->place.file, scene_path) == 0 ? OF_SCENE
                                                       : OF_BASE;
}

Absent *absent_find(const World *world, const char *object, const char *param) {
  ARRAY_EACH (absent, &world->absent) {
    if (strcmp(absent->object, object) == 0 && strcmp(absent->param, param) == 0) return absent;
  }
  return NULL;
}

bool absent_is_waiting(const World *world, const Absent *absent) {
  return absent->slot.is_tuned && !world_slot(world, absent->object, absent->param);
}

static void tune(const Handover *handover, Object *object, Slot *slot, const Value *value) {
  Report refusal = {0};
  /* As with any carried value, what it names may be away too. */
  if (object_write(handover->next, object, (int)(slot - object->slots), value, BY_PANEL,
                   (Place){.file = handover->scene_path}, &refusal))
    slot->names_checked = true;
  report_clear(&refusal);
}

static bool hand_over(const Handover *handover, Absent absent, const Value *value) {
  World *next = handover->next;
  Object *object = world_find(next, absent.object);
  if (object && strcmp(object->type->name, absent.type) != 0) return true;
  if (!memory_has_room(2 * value_footprint(value)))
    return report_error(handover->report, NOWHERE, OUT_OF_MEMORY " for %s.%s", absent.object,
                        absent.param);
  Slot *slot = world_slot(next, absent.object, absent.param);
  bool is_back = object && slot && rank_of(object, handover->scene_path) >= absent.rank;
  bool is_edited =
      is_back && (slot->declared != absent.slot.declared || slot->history != absent.slot.history);
  if (handover->is_reload && object && slot && !slot->is_tuned && !is_edited)
    tune(handover, object, slot, value);
  if (is_back) return true;
  absent.object = memory_string(absent.object);
  absent.slot.tuned = value_copy(value);
  ARRAY_PUSH(&next->absent, absent);
  return true;
}

static bool hand_over_object(const Handover *handover, const World *running, const Object *old) {
  const Object *object = world_find(handover->next, old->name);
  int rank = rank_of(old, handover->scene_path);
  /* The type of `controls` is another whenever one of its parameters comes or goes. */
  if (object && object->type == old->type && rank_of(object, handover->scene_path) >= rank)
    return true;
  for (int i = 0; i < old->type->params.count; i++) {
    const Slot *slot = &old->slots[i];
    Absent absent = {old->name,
                     old->type->name,
                     old->type->params.rows[i].name,
                     rank,
                     {.is_tuned = true, .declared = slot->declared, .history = slot->history}};
    if (slot->is_tuned && !absent_find(running, absent.object, absent.param) &&
        !hand_over(handover, absent, &slot->tuned))
      return false;
  }
  return true;
}

bool absent_inherit(World *next, const World *running, const char *scene_path, bool is_reload,
                    Report *report) {
  const Handover handover = {next, scene_path, is_reload, report};
  ARRAY_EACH (absent, &running->absent) {
    /* On a stand-in it may have been tuned again, reset or saved. */
    const Slot *shown = world_slot(running, absent->object, absent->param),
               *slot = shown ? shown : &absent->slot;
    Absent again = *absent;
    again.slot.is_tuned = true;
    if (slot->is_tuned && !hand_over(&handover, again, &slot->tuned)) return false;
  }
  ARRAY_EACH (old, &running->objects) {
    if (!(*old)->added_later && !hand_over_object(&handover, running, *old)) return false;
  }
  return true;
}
