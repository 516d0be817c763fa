#include "ui/tuning.h"

#include "scene/save.h"
#include "ui/gui.h"
#include "world/edit.h"

#include <string.h>

void tuning_end_gesture(Tuning *tuning) { tuning->gesture++; }

static void show(Tuning *tuning, Report *report, bool with_places) {
  tuning->troubled = report_failed(report);
  ARRAY_EACH (problem, &report->problems) {
    if (tuning->status.length) text_put(&tuning->status, "\n");
    if (with_places) place_describe((Place){problem->file, problem->line, 0}, &tuning->status);
    text_put(&tuning->status, problem->message);
  }
  report_clear(report);
}

static void remember(Tuning *tuning, Object *object, int param) {
  for (int i = tuning->edits.count - 1; i >= 0 && tuning->edits.items[i].gesture == tuning->gesture;
       i--)
    if (tuning->edits.items[i].param == param &&
        strcmp(tuning->edits.items[i].object, object->name) == 0)
      return;
  ARRAY_PUSH(&tuning->edits,
             (Edit){memory_string(object->name), object->type, param,
                    value_copy(object_read(object, param)), object->slots[param].is_tuned,
                    tuning->gesture, gui_busy_field()});
  tuning->is_used = true;
}

static void act(Tuning *tuning, const PanelScene *scene, Action action) {
  Report report = {0};
  scene->actor.act(scene->actor.context, &action, NULL, &report);
  if (report_failed(&report)) show(tuning, &report, false);
}

static void change(Tuning *tuning, const PanelScene *scene, ActionKind kind, const char *object,
                   const char *param, const Value *value) {
  text_free(&tuning->status);
  act(tuning, scene,
      (Action){.kind = kind,
               .object = (char *)object,
               .param = (char *)param,
               .value = value ? *value : (Value){0}});
}

void tuning_set(Tuning *tuning, const PanelScene *scene, Object *object, int param,
                const Value *value) {
  remember(tuning, object, param);
  change(tuning, scene, ACTION_EDIT, object->name, object->type->params.rows[param].name, value);
}

void tuning_reset(Tuning *tuning, const PanelScene *scene, Object *object, int param) {
  remember(tuning, object, param);
  change(tuning, scene, ACTION_RESET, object->name, object->type->params.rows[param].name, NULL);
}

void tuning_forget(Tuning *tuning, const PanelScene *scene, const Absent *absent) {
  change(tuning, scene, ACTION_RESET, absent->object, absent->param, NULL);
}

void tuning_apply(Tuning *tuning, const PanelScene *scene) {
  if (scene->world->uncommitted) act(tuning, scene, (Action){.kind = ACTION_COMMIT});
}

static void pop_edit(Tuning *tuning) {
  Edit *edit = &tuning->edits.items[--tuning->edits.count];
  free(edit->object);
  value_free(&edit->before);
}

static void undo_last(Tuning *tuning, const PanelScene *scene) {
  const Edit *edit = &tuning->edits.items[tuning->edits.count - 1];
  const Param *param = &edit->type->params.rows[edit->param];
  const Object *object = world_find(scene->world, edit->object);
  const Slot *slot =
      action_slot(&(Action){.object = edit->object, .param = (char *)param->name}, scene->world);
  if (object && strcmp(object->type->name, edit->type->name) != 0) slot = NULL;
  if (slot && edit->repin) {
    change(tuning, scene, ACTION_EDIT, edit->object, param->name, &edit->before);
  } else if (slot) {
    bool was_tuned = slot->is_tuned; /* If not, the file has been edited since, and it wins. */
    change(tuning, scene, ACTION_RESET, edit->object, param->name, NULL);
    if (was_tuned || param->moves)
      change(tuning, scene, ACTION_RESTORE, edit->object, param->name, &edit->before);
  }
  pop_edit(tuning);
}

void tuning_undo(Tuning *tuning, const PanelScene *scene) {
  int gesture = tuning->edits.count ? tuning->edits.items[tuning->edits.count - 1].gesture : 0;
  text_free(&tuning->status);
  while (tuning->edits.count && tuning->edits.items[tuning->edits.count - 1].gesture == gesture)
    undo_last(tuning, scene);
}

void tuning_cancel(Tuning *tuning, const PanelScene *scene, unsigned field) {
  const Edit *last = tuning->edits.count ? &tuning->edits.items[tuning->edits.count - 1] : NULL;
  if (last && last->gesture == tuning->gesture && last->field == field) undo_last(tuning, scene);
}

bool tuning_save(Tuning *tuning, const PanelScene *scene) {
  Report notes = {0};
  int saved = scene_save(scene->world, scene->path, &notes);
  if (saved > 0) act(tuning, scene, (Action){.kind = ACTION_SAVE});
  text_free(&tuning->status);
  if (saved >= 0)
    text_printf(&tuning->status, "Saved %d value%s in %s.", saved, saved == 1 ? "" : "s",
                scene->path);
  /* The file now has the new values, so going back to an old one is a new edit. */
  ARRAY_EACH (edit, &tuning->edits) edit->repin |= saved > 0;
  show(tuning, &notes, true);
  fprintf(stderr, "%s\n", text_string(&tuning->status));
  return saved >= 0;
}

void tuning_free(Tuning *tuning) {
  while (tuning->edits.count) pop_edit(tuning);
  ARRAY_FREE(&tuning->edits);
  text_free(&tuning->status);
}
