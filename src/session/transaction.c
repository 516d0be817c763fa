#include "session/transaction.h"

#include "scene/absent.h"
#include "scene/amendments.h"
#include "scene/reload.h"
#include "scene/scene_file.h"
#include "world/edit.h"

/* Evaluates the files and the scripts' top-level code on a fresh world. `running` is NULL for a
 * start. With `faults`, a script that fails is told of there, and the load goes on without it. */
static bool evaluate(Session *session, Take *candidate, const World *running, Report *faults,
                     Report *report) {
  const Options *options = session->options;
  const Setup *setup = &session->setup;
  World *world = candidate->world;
  ScriptPaths paths = {0};
  bool valid =
      scene_read(world, session->scene_path, setup->has_seed ? &setup->seed : NULL, &paths, report);
  ARRAY_EACH (name, &options->scripts) {
    const char *path = sources_require(&session->host.sources, NOWHERE, *name, report);
    if (path)
      ARRAY_PUSH(&paths, path);
    else
      valid = false;
  }
  if (running) {
    world->start_time = running->start_time, world->time = running->time,
    world->tick = running->tick;
    world->input = running->input;
  }
  if (valid) candidate->scripts = scripts_create(world, session->script_options);
  valid = valid && (!running || scripts_copy_state(candidate->scripts, session->scripts, report));
  bool ran = valid;
  ARRAY_EACH (path, &paths)
    ran = ran && scripts_run_file(candidate->scripts, *path, faults ? faults : report);
  ARRAY_FREE(&paths);
  return valid && (ran || faults) && world_finish_load(world, report);
}

void take_free(Take *take) {
  scripts_destroy(take->scripts);
  world_destroy(take->world);
  timeline_free(&take->timeline);
  *take = (Take){0};
}

static void keep_tuning(const Session *session, Take *candidate) {
  Timeline *timeline = &candidate->timeline;
  const Action *actions = timeline->tape.actions.items;
  Report ignored = {0};
  while (timeline->next < timeline->tape.actions.count && action_is_kept(&actions[timeline->next]))
    action_tune(&actions[timeline->next++], candidate->world, session->scene_path, &ignored);
  world_check(candidate->world, &ignored);
  report_clear(&ignored);
}

static bool prepare(Session *session, Take *candidate, World *running, Report *faults,
                    Report *report) {
  bool valid = sources_begin_load(&session->host.sources, report) &&
               evaluate(session, candidate, running, faults, report) &&
               (!running || world_inherit(candidate->world, running, session->scene_path, report));
  if (valid && !running && session->world)
    valid = absent_inherit(candidate->world, session->world, session->scene_path, false, report);
  if (valid && !running) keep_tuning(session, candidate);
  valid =
      valid && (!session->renderer || renderer_load(session->renderer, candidate->world, report));
  if (valid) sources_commit_load(&session->host.sources);
  if (valid || !faults) report_clear(&session->problems);
  return valid;
}

bool transaction_prepare(Session *session, Take *candidate, Report *report) {
  World *world = candidate->world = world_create(&session->host);
  const Action *first = candidate->timeline.tape.actions.items;
  if (candidate->timeline.tape.actions.count && first->kind == ACTION_AMENDED) {
    world->amendments = value_copy(&first->value);
    world->proven_amendments = first->is_live ? world->amendments.count : 0;
  }
  return prepare(session, candidate, NULL, NULL, report);
}

void transaction_finish(Session *session, Report *report) {
  world_commit(session->world, report);
  scripts_update(session->scripts, 0, report);
  world_show_changes(session->world);
}

static bool reload(Session *session, const Value *amendments, Report *faults, Report *report) {
  Take candidate = {.world = world_create(&session->host)};
  amendments_inherit(candidate.world, session->world, amendments);
  bool valid = prepare(session, &candidate, session->world, faults, report);
  if (valid) {
    world_take_over(candidate.world, session->world);
    Take replaced = {.world = session->world, .scripts = session->scripts};
    session->world = candidate.world, session->scripts = candidate.scripts;
    candidate = replaced;
  }
  take_free(&candidate);
  return valid;
}

bool transaction_reload(Session *session, Report *report) {
  bool valid = reload(session, &(Value){0}, NULL, report);
  if (valid) transaction_finish(session, report);
  return valid;
}

void transaction_amend(Session *session, const Value *amendments, Report *refusals,
                       Report *faults) {
  Report causes = {0}, broken = {0};
  world_commit(session->world, refusals);
  if (reload(session, amendments, &broken, &causes)) {
    report_move(faults, &broken);
    transaction_finish(session, faults);
  }
  report_move(refusals, &causes);
  report_clear(&causes);
  report_clear(&broken);
}
