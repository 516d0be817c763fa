#include "replay/timeline.h"

#include "scene/unsaved.h"

/* More would not fit in a file. */
enum { MOST_CHECKS = MOST_RECORDING_BYTES / CHECK_DIGITS };

static void push_copy(Timeline *timeline, const Action *action) {
  ARRAY_PUSH(&timeline->tape.actions, action_copy(action));
}

/* Objects that are not saved yet are there from the start, as they will be once they are. */
static void keep_amendments(Timeline *timeline, const World *world) {
  if (world && world->amendments.count)
    push_copy(timeline, &(Action){0, ACTION_AMENDED, true, .value = world->amendments});
}

Timeline timeline_begin(const World *before, double aspect) {
  Timeline timeline = {.tape.aspect = aspect, .rewritten = true};
  keep_amendments(&timeline, before);
  UnsavedList list = before ? unsaved_list(before) : (UnsavedList){0};
  ARRAY_EACH (unsaved, &list) {
    if (unsaved->kind <= UNSAVED_ABSENT)
      push_copy(&timeline, &(Action){.kind = ACTION_KEEP,
                                     .is_live = true,
                                     .object = (char *)unsaved->name,
                                     .param = (char *)unsaved->param,
                                     .value = *unsaved->value});
  }
  ARRAY_FREE(&list);
  return timeline;
}

static bool is_due(const Action *action, int64_t tick, bool starting) {
  return action->tick < tick ||
         (action->tick == tick && (starting || action->kind != ACTION_INPUT));
}

static bool is_tuned(const Action *action, const World *world) {
  const Slot *slot = action_slot(action, world);
  return slot && slot->is_tuned;
}

static bool meets_files(const Action *action) {
  return action->is_live &&
         (action->kind == ACTION_RELOAD || action->kind == ACTION_SAVE || action_amends(action));
}

/* Whether the files as they now are have taken the action's place. */
static bool is_outdated(const Timeline *timeline, int index, int latest_file_change,
                        const World *present) {
  const Action *action = &timeline->tape.actions.items[index];
  return meets_files(action) || (action->is_live && action->object && index < latest_file_change &&
                                 !is_tuned(action, present));
}

/* Adds one action that leaves the edit's parameter as it is in `present`, unless there is one from
 * `first` on. */
static void bring_forward(Timeline *timeline, int first, const Action *edit, const World *present,
                          int64_t tick) {
  for (int i = first; i < timeline->tape.actions.count; i++)
    if (actions_overlap(&timeline->tape.actions.items[i], edit)) return;
  Action action = {tick, ACTION_RESET, true, .object = edit->object, .param = edit->param};
  if (is_tuned(edit, present))
    action.kind = ACTION_EDIT, action.value = action_slot(edit, present)->tuned;
  push_copy(timeline, &action);
}

Timeline timeline_rewind(const Timeline *timeline, const World *present, int64_t tick) {
  const Tape *tape = &timeline->tape;
  const Action *actions = tape->actions.items;
  Timeline again = {.tape = {.aspect = tape->aspect, .ticks = tape->ticks},
                    .is_replay = timeline->is_replay,
                    .is_full = timeline->is_full,
                    .rewritten = true};
  ARRAY_EACH (check, &tape->checks) ARRAY_PUSH(&again.tape.checks, *check);
  int latest = -1, later = 0;
  bool is_amended = false;
  for (int i = 0; i < tape->actions.count; i++) {
    if (meets_files(&actions[i])) latest = i;
    is_amended |= actions[i].is_live && action_amends(&actions[i]);
  }
  /* These include those of a recording that have been played. */
  if (is_amended) keep_amendments(&again, present);
  int superseded = is_amended ? timeline->next : 0;

  for (; later < tape->actions.count && is_due(&actions[later], tick, false); later++)
    if (!is_outdated(timeline, later, latest, present) &&
        !(later < superseded && action_amends(&actions[later])))
      push_copy(&again, &actions[later]);
  int first = again.tape.actions.count;
  for (int i = later; i < tape->actions.count; i++)
    if (actions[i].is_live && actions[i].object && !is_outdated(timeline, i, latest, present))
      bring_forward(&again, first, &actions[i], present, tick);
  if (again.tape.actions.count > first)
    push_copy(&again, &(Action){tick, ACTION_COMMIT, .is_live = true});
  for (; later < tape->actions.count; later++) {
    const Action *action = &actions[later];
    bool is_tuning = action->object || action->kind == ACTION_COMMIT || meets_files(action);
    if (later < superseded && action_amends(action)) continue;
    if (!action->is_live || !is_tuning) push_copy(&again, action);
  }
  return again;
}

void timeline_free(Timeline *timeline) { tape_free(&timeline->tape); }

const Action *timeline_due(Timeline *timeline, int64_t tick, bool starting) {
  if (timeline->next == timeline->tape.actions.count) return NULL;
  const Action *action = &timeline->tape.actions.items[timeline->next];
  if (!is_due(action, tick, starting)) return NULL;
  timeline->next++;
  return action;
}

/* Drops the actions ahead that are about the same parameter as `edit`, or with NULL all of them. */
static void drop_ahead(Timeline *timeline, const Action *edit) {
  Tape *tape = &timeline->tape;
  int kept = timeline->next;
  for (int i = kept; i < tape->actions.count; i++) {
    if (!edit || actions_overlap(&tape->actions.items[i], edit))
      action_free(&tape->actions.items[i]);
    else
      tape->actions.items[kept++] = tape->actions.items[i];
  }
  tape->actions.count = kept;
}

void timeline_forget_reload(Timeline *timeline) {
  Tape *tape = &timeline->tape;
  if (timeline->is_full || timeline->next == 0 || timeline->next < tape->actions.count) return;
  Action *last = &tape->actions.items[timeline->next - 1];
  if (!last->is_live || last->kind != ACTION_RELOAD) return;
  action_free(last);
  timeline->next = --tape->actions.count;
}

void timeline_add(Timeline *timeline, const Action *action, int64_t tick) {
  Tape *tape = &timeline->tape;
  if (!timeline->is_full && tape->actions.count >= MOST_ACTIONS) {
    report_warning(NOWHERE,
                   "the run is over the limit of %d inputs, so a recording and the time "
                   "bar end here; a restart begins them anew",
                   MOST_ACTIONS);
    timeline->is_full = true;
  }
  if (timeline->is_full) return;
  timeline->rewritten |=
      timeline->next < tape->actions.count || (action_amends(action) && tape_version(tape) == 1);
  drop_ahead(timeline, action);
  Action copy = action_copy(action);
  copy.tick = tick, copy.is_live = true;
  ARRAY_INSERT(&tape->actions, timeline->next, copy);
  timeline->next++;
}

void timeline_reach(Timeline *timeline, int64_t tick) {
  if (!timeline->is_full && tick > timeline->tape.ticks) timeline->tape.ticks = tick;
}

void timeline_cut(Timeline *timeline, int64_t tick) {
  Tape *tape = &timeline->tape;
  timeline->is_replay = false;
  if (tick >= tape->ticks && timeline->next == tape->actions.count) return;
  drop_ahead(timeline, NULL);
  if (tick < tape->ticks) tape->ticks = tick;
  if (tick < tape->checks.count) tape->checks.count = (int)tick + 1;
  timeline->is_full = false;
  timeline->rewritten = true;
}

bool timeline_check(Timeline *timeline, int64_t tick, uint64_t hash, bool correct) {
  Tape *tape = &timeline->tape;
  bool agrees = tick >= tape->checks.count || tape->checks.items[tick] == (uint16_t)hash;
  if (!correct) return agrees;
  if (!agrees) tape->checks.count = (int)tick, timeline->rewritten = true;
  if (tick == tape->checks.count && tick <= tape->ticks && tick < MOST_CHECKS)
    ARRAY_PUSH(&tape->checks, (uint16_t)hash);
  return agrees;
}
