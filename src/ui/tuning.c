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

/* The scene file stands as the writer, so that a file is looked for where it will be once saved. */
static void write_value(Tuning *tuning, World *world, Object *object, int param, const Value *value,
                        const char *scene_path) {
  Report report = {0};
  Place place = {.file = scene_path};
  text_free(&tuning->status);
  if (world_check_names(world, &object->type->params.rows[param], value, place, &report))
    object_write(world, object, param, value, BY_PANEL, place, &report);
  show(tuning, &report, false);
}

void tuning_set(Tuning *tuning, World *world, Object *object, int param, const Value *value,
                const char *scene_path) {
  remember(tuning, object, param);
  write_value(tuning, world, object, param, value, scene_path);
}

void tuning_reset(Tuning *tuning, World *world, Object *object, int param) {
  remember(tuning, object, param);
  object_reset(world, object, param);
}

void tuning_apply(Tuning *tuning, World *world) {
  if (!world->unsettled) return;
  Report report = {0};
  if (!world_settle(world, &report)) show(tuning, &report, false);
  world_show_changes(world);
}

static void pop_edit(Tuning *tuning) {
  Edit *edit = &tuning->edits.items[--tuning->edits.count];
  free(edit->object);
  value_free(&edit->before);
}

void tuning_undo(Tuning *tuning, World *world, const char *scene_path) {
  int gesture = tuning->edits.count ? tuning->edits.items[tuning->edits.count - 1].gesture : 0;
  text_free(&tuning->status);
  for (; tuning->edits.count && tuning->edits.items[tuning->edits.count - 1].gesture == gesture;
       pop_edit(tuning)) {
    const Edit *edit = &tuning->edits.items[tuning->edits.count - 1];
    Object *object = world_find(world, edit->object);
    if (!object || object->type != edit->type) continue;
    if (edit->repin) {
      write_value(tuning, world, object, edit->param, &edit->before, scene_path);
      continue;
    }
    const Slot *slot = &object->slots[edit->param];
    bool was_tuned = slot->is_tuned; /* If not, the file has been edited since, and it wins. */
    object_reset(world, object, edit->param);
    if (was_tuned || edit->type->params.rows[edit->param].moves)
      object_restore(world, object, edit->param, &edit->before, slot->writer, slot->place);
  }
}

void tuning_save(Tuning *tuning, World *world, const char *scene_path) {
  Report notes = {0};
  int saved = scene_save(world, scene_path, &notes);
  text_free(&tuning->status);
  if (saved >= 0)
    text_printf(&tuning->status, "Saved %d value%s in %s.", saved, saved == 1 ? "" : "s",
                scene_path);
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
