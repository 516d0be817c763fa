#include "ui/tuning.h"

#include "scene/edit.h"
#include "scene/save.h"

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
  ARRAY_PUSH(&tuning->edits, (Edit){memory_string(object->name), object->type, param,
                                    value_copy(object_read(object, param)),
                                    object->slots[param].is_tuned, tuning->gesture});
}

static void act(Tuning *tuning, const PanelScene *scene, Action action) {
  Report report = {0};
  scene->actor.act(scene->actor.context, &action, NULL, &report);
  if (report_failed(&report)) show(tuning, &report, false);
}

static void change(Tuning *tuning, const PanelScene *scene, ActionKind kind, const Object *object,
                   int param, const Value *value) {
  text_free(&tuning->status);
  act(tuning, scene,
      (Action){.kind = kind,
               .object = object->name,
               .param = (char *)object->type->params.rows[param].name,
               .value = value ? *value : (Value){0}});
}

void tuning_set(Tuning *tuning, const PanelScene *scene, Object *object, int param,
                const Value *value) {
  remember(tuning, object, param);
  change(tuning, scene, ACTION_EDIT, object, param, value);
}

void tuning_reset(Tuning *tuning, const PanelScene *scene, Object *object, int param) {
  remember(tuning, object, param);
  change(tuning, scene, ACTION_RESET, object, param, NULL);
}

void tuning_apply(Tuning *tuning, const PanelScene *scene) {
  if (scene->world->unsettled) act(tuning, scene, (Action){.kind = ACTION_SETTLE});
}

static void pop_edit(Tuning *tuning) {
  Edit *edit = &tuning->edits.items[--tuning->edits.count];
  free(edit->object);
  value_free(&edit->before);
}

void tuning_undo(Tuning *tuning, const PanelScene *scene) {
  int gesture = tuning->edits.count ? tuning->edits.items[tuning->edits.count - 1].gesture : 0;
  text_free(&tuning->status);
  for (; tuning->edits.count && tuning->edits.items[tuning->edits.count - 1].gesture == gesture;
       pop_edit(tuning)) {
    const Edit *edit = &tuning->edits.items[tuning->edits.count - 1];
    Object *object = world_find(scene->world, edit->object);
    if (!object || object->type != edit->type) continue;
    if (edit->repin) {
      change(tuning, scene, ACTION_EDIT, object, edit->param, &edit->before);
      continue;
    }
    const Slot *slot = &object->slots[edit->param];
    bool was_tuned = slot->is_tuned; /* If not, the file has been edited since, and it wins. */
    change(tuning, scene, ACTION_RESET, object, edit->param, NULL);
    if (was_tuned || edit->type->params.rows[edit->param].moves)
      change(tuning, scene, ACTION_RESTORE, object, edit->param, &edit->before);
  }
}

void tuning_save(Tuning *tuning, const PanelScene *scene) {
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
}

void tuning_free(Tuning *tuning) {
  while (tuning->edits.count) pop_edit(tuning);
  ARRAY_FREE(&tuning->edits);
  text_free(&tuning->status);
}
