#include "editor/history.h"

#include "scene/save.h"

static World *world_of(const History *history) { return *history->actor.world; }

static void change_free(Change *change) {
  value_free(&change->amendment);
  value_free(&change->value);
}

static void changes_free(Changes *changes) {
  ARRAY_EACH (change, changes) change_free(change);
  ARRAY_FREE(changes);
}

void history_free(History *history) {
  changes_free(&history->done);
  changes_free(&history->undone);
}

void history_act(const History *history, Action action, Report *report) {
  history->actor.act(history->actor.context, &action, NULL, report);
}

static void act_on(const History *history, ActionKind kind, Amendment about, const Value *value,
                   Report *report) {
  history_act(history,
              (Action){.kind = kind,
                       .object = (char *)about.object,
                       .param = (char *)about.param,
                       .value = value ? *value : (Value){0}},
              report);
}

/* The way back to how a parameter is now. */
static Change note_state(Object *object, int index) {
  const Slot *slot = &object->slots[index];
  Amendment amendment = {object->name, NULL, object->type->params.rows[index].name,
                         .to = saved_value(object, index)};
  return (Change){.amendment = amendment_write(amendment),
                  .type = object->type,
                  .value = value_copy(slot->is_tuned ? &slot->tuned : object_read(object, index)),
                  .is_tuned = slot->is_tuned,
                  .restores = true,
                  .is_scripted = object->maker == BY_SCRIPT};
}

/* The value of an object that has left the files waits for it, and is undone where it waits. */
static void swap_tuning(const History *history, Change *change, Report *report) {
  Amendment about = amendment_read(&change->amendment);
  Object *object = world_find(world_of(history), about.object);
  const Slot *slot = action_slot(
      &(Action){.object = (char *)about.object, .param = (char *)about.param}, world_of(history));
  if (!slot || (object && strcmp(object->type->name, change->type->name) != 0)) return;
  int index = object ? param_find(&object->type->params, about.param) : -1;
  Change back = *change;
  if (index >= 0)
    back = note_state(object, index);
  else
    back.amendment = value_copy(&change->amendment), back.value = value_copy(&slot->tuned);
  back.is_tuned = slot->is_tuned, back.step = change->step;

  act_on(history, change->is_tuned ? ACTION_EDIT : ACTION_RESET, about,
         change->is_tuned ? &change->value : NULL, report);
  /* A callback may have set it. But if it was not tuned, the file has been edited since, and wins.
   */
  if (!change->is_tuned && change->restores && index >= 0 &&
      (back.is_tuned || object->type->params.rows[index].moves))
    act_on(history, ACTION_RESTORE, about, &change->value, report);
  change_free(change);
  *change = back;
}

/* Amendments that are to be made in one reload. */
typedef struct Batch {
  const World *world;
  Value objects; /* As they will leave them. */
  Value list;
} Batch;

/* Tells whether it fits the file, and sets `back` to the amendment that takes it back. */
static bool add_to_batch(Batch *batch, Amendment amendment, Value *back, Report *report) {
  if (!amendment.name) amendment.from = NULL;
  if (amendment_rival(amendment, &batch->objects) &&
      (amendment.name || amendment_subject(amendment, &batch->objects)->kind == VALUE_OBJECT))
    return report_error(report, NOWHERE, "the file has come to have another \"%s\"",
                        amendment.name ? amendment.name : amendment.object);
  if (!amendment.name) amendment.from = amendment_subject(amendment, &batch->objects);
  *back = amendment_write(amendment_reversed(amendment));
  Value made = amendment_write(amendment);
  bool is_idle = value_equal(&made, back);
  if (!is_idle && amendment_apply(amendment_read(&made), &batch->objects,
                                  scene_gives(batch->world, amendment.object))) {
    value_push(&batch->list, NULL, made);
    return true;
  }
  value_free(&made);
  return is_idle ||
         report_error(report, NOWHERE, "the file no longer has \"%s\"", amendment.object);
}

/* From the last to the first. */
static bool swap_amendments(const History *history, Change *changes, int count, Report *report) {
  const World *before = world_of(history);
  Batch batch = {before, value_copy(scene_objects(before)), {.kind = VALUE_ARRAY}};
  Value *backs = NEW(Value, count);
  bool made = true;
  for (int i = count - 1; made && i >= 0; i--)
    made = add_to_batch(&batch, amendment_read(&changes[i].amendment), &backs[i], report);
  if (made && batch.list.count) {
    history_act(history, (Action){.kind = ACTION_AMEND, .value = batch.list}, report);
    made = world_of(history) != before;
  }
  for (int i = 0; i < count; i++) {
    if (made)
      value_replace(&changes[i].amendment, backs[i]);
    else
      value_free(&backs[i]);
  }
  free(backs);
  value_free(&batch.objects);
  value_free(&batch.list);
  return made;
}

static bool ends_in(const Changes *changes, int step) {
  return changes->count && changes->items[changes->count - 1].step == step;
}

/* Makes the changes of `step` at the end of `from`, and moves each to `to`, until one fails. */
static bool move_while_able(const History *history, Changes *from, Changes *to, int step,
                            Report *report) {
  while (ends_in(from, step)) {
    Change *last = &from->items[from->count - 1];
    int count = 1;
    while (!last->type && count < from->count && last[-count].step == step && !last[-count].type)
      count++;
    if (last->type)
      swap_tuning(history, last, report);
    else if (!swap_amendments(history, last + 1 - count, count, report))
      return false;
    while (count--) ARRAY_PUSH(to, from->items[--from->count]);
  }
  return true;
}

static bool move_step(History *history, Changes *from, Changes *to, Report *report) {
  if (!from->count) return false;
  /* A reload applies only what differs from the load before, which must be what was saved. */
  if (file_stamps_equal(history->saved, world_of(history)->stamp))
    history_act(history, (Action){.kind = ACTION_RELOAD}, report);
  history->saved = (FileStamp){0};
  int step = from->items[from->count - 1].step;
  bool moved = move_while_able(history, from, to, step, report);
  if (!moved) move_while_able(history, to, from, step, report);
  if (world_of(history)->uncommitted) history_act(history, (Action){.kind = ACTION_COMMIT}, report);
  return moved;
}

static bool is_in_step(const History *history, const Object *object, const char *param) {
  for (int i = history->done.count - 1; i >= 0 && history->done.items[i].step == history->step;
       i--) {
    Amendment about = amendment_read(&history->done.items[i].amendment);
    if (strcmp(about.object, object->name) == 0 && strcmp(about.param, param) == 0) return true;
  }
  return false;
}

bool history_tune(History *history, Object *object, int index, const Value *value, Report *report) {
  Amendment about = {object->name, .param = object->type->params.rows[index].name};
  Change back = note_state(object, index);
  Report refusal = {0};
  back.step = history->step;
  act_on(history, value ? ACTION_EDIT : ACTION_RESET, about, value, &refusal);
  bool taken = !report_failed(&refusal);
  if (taken && !is_in_step(history, object, about.param))
    ARRAY_PUSH(&history->done, back);
  else
    change_free(&back);
  history->is_used |= taken;
  report_move(report, &refusal);
  report_clear(&refusal);
  return taken;
}

void plan_amendment(Changes *plan, Amendment amendment) {
  ARRAY_PUSH(plan, (Change){.amendment = amendment_write(amendment)});
}

void plan_tuning(Changes *plan, const Object *object, int index, const Value *value) {
  plan_amendment(plan, (Amendment){object->name, .param = object->type->params.rows[index].name});
  Change *change = &plan->items[plan->count - 1];
  change->type = object->type, change->is_tuned = value != NULL;
  if (value) change->value = value_copy(value);
}

bool history_carry_out(History *history, Changes *plan, Report *report) {
  history_end_step(history);
  Changes ahead = {0};
  while (plan->count) {
    ARRAY_PUSH(&ahead, plan->items[--plan->count]);
    ahead.items[ahead.count - 1].step = history->step;
  }
  bool made = move_step(history, &ahead, &history->done, report);
  history->is_used |= made;
  changes_free(&ahead);
  changes_free(plan);
  history_end_step(history);
  return made;
}

/* As when a drag ends where it began, or the commit has refused it. */
static bool is_idle(const History *history, const Change *change) {
  Amendment about = amendment_read(&change->amendment);
  const Slot *slot = change->type ? world_slot(world_of(history), about.object, about.param) : NULL;
  return slot && slot->is_tuned == change->is_tuned &&
         (!slot->is_tuned || value_equal(&slot->tuned, &change->value));
}

void history_end_step(History *history) {
  Changes *done = &history->done;
  if (!ends_in(done, history->step)) return;
  while (ends_in(done, history->step) && is_idle(history, &done->items[done->count - 1]))
    change_free(&done->items[--done->count]);
  if (ends_in(done, history->step)) changes_free(&history->undone);
  history->step++;
}

void history_cancel_step(History *history, Report *report) {
  Changes dropped = {0};
  if (ends_in(&history->done, history->step)) move_step(history, &history->done, &dropped, report);
  changes_free(&dropped);
}

bool history_undo(History *history, Report *report) {
  history_end_step(history);
  return move_step(history, &history->done, &history->undone, report);
}

bool history_redo(History *history, Report *report) {
  history_end_step(history);
  return move_step(history, &history->undone, &history->done, report);
}

static void note_save(Changes *changes) {
  ARRAY_EACH (change, changes) {
    if (change->is_scripted) continue;
    change->type = NULL;
    value_free(&change->value);
  }
}

void history_note_save(History *history) {
  history->saved = world_of(history)->stamp;
  note_save(&history->done);
  note_save(&history->undone);
}
