/* The transactions that give a session a new world: a start, a restart, a rewind and a reload. */
#include "scene/absent.h"
#include "scene/reload.h"
#include "scene/scene_file.h"
#include "session/session.h"
#include "world/edit.h"

/* Evaluates the files and the scripts' top-level code on a fresh world. `running` is NULL for a
 * start. */
static bool evaluate(Session *session, Take *candidate, const World *running, Report *report) {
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
  ARRAY_EACH (path, &paths) valid = valid && scripts_run_file(candidate->scripts, *path, report);
  ARRAY_FREE(&paths);
  return valid && world_finish_load(world, report);
}

void take_free(Take *take) {
  scripts_destroy(take->scripts);
  world_destroy(take->world);
  timeline_free(&take->timeline);
  *take = (Take){0};
}

void session_swap(Session *session, Take *take) {
  Take present = {session->world, session->scripts, session->timeline, session->host.aspect};
  session->world = take->world, session->scripts = take->scripts;
  session->timeline = take->timeline, session->host.aspect = take->aspect;
  session->timeline.rewritten = true;
  session->input.count = 0;
  *take = present;
}

static void keep_tuning(const Session *session, Take *candidate) {
  Timeline *timeline = &candidate->timeline;
  const Action *actions = timeline->tape.actions.items;
  Report ignored = {0};
  while (timeline->next < timeline->tape.actions.count &&
         actions[timeline->next].kind == ACTION_KEEP)
    action_tune(&actions[timeline->next++], candidate->world, session->scene_path, &ignored);
  world_check(candidate->world, &ignored);
  report_clear(&ignored);
}

/* Everything in a load that can fail. */
static bool prepare(Session *session, Take *candidate, World *running, Report *report) {
  candidate->world = world_create(&session->host);
  sources_begin_load(&session->host.sources);
  bool valid = evaluate(session, candidate, running, report) &&
               (!running || world_inherit(candidate->world, running, session->scene_path, report));
  if (valid && !running && session->world)
    valid = absent_inherit(candidate->world, session->world, session->scene_path, false, report);
  if (valid && !running) keep_tuning(session, candidate);
  valid =
      valid && (!session->renderer || renderer_load(session->renderer, candidate->world, report));
  if (valid) sources_commit_load(&session->host.sources);
  report_clear(&session->problems);
  return valid;
}

static void place_objects(Session *session, Report *report) {
  world_settle(session->world, report);
  scripts_update(session->scripts, 0, report);
  world_show_changes(session->world);
}

bool session_reload(Session *session, Report *report) {
  Take candidate = {0};
  bool valid = prepare(session, &candidate, session->world, report);
  if (valid) {
    world_take_over(candidate.world, session->world);
    Take replaced = {.world = session->world, .scripts = session->scripts};
    session->world = candidate.world, session->scripts = candidate.scripts;
    candidate = replaced;
  }
  take_free(&candidate);
  if (valid) place_objects(session, report);
  return valid;
}

static void explain_overrides(const Session *session) {
  if (session_failure_status(session) == STATUS_USAGE &&
      session->setup.overrides.count > session->options->overrides.count)
    report_warning((Place){.file = session->options->replay},
                   "its \"set\" holds the " SET_OPTION
                   " options that it was recorded with; remove any that no longer fit");
}

/* Takes over `timeline`. Without `left`, the run so far is freed. */
static bool start(Session *session, Timeline timeline, Take *left) {
  Report report = {0};
  Take candidate = {.timeline = timeline, .aspect = timeline.tape.aspect};
  double aspect = session->host.aspect;
  session->host.aspect = candidate.aspect;
  bool valid = prepare(session, &candidate, NULL, &report);
  session->host.aspect = aspect;
  if (valid) session_swap(session, &candidate);
  if (valid && left)
    *left = candidate;
  else
    take_free(&candidate);
  if (valid && !session->options->check) {
    session->has_differed = false;
    place_objects(session, &report);
    session_end_tick(session, &report);
  }
  bool clean = session_note(session, &report);
  if (!valid) explain_overrides(session);
  return session_record(session) && clean;
}

bool session_rewind(Session *session, int64_t tick, Take *left) {
  return start(session, timeline_rewind(&session->timeline, session->world, tick), left);
}

bool session_load(Session *session, LoadKind kind) {
  if (kind == LOAD_RESTART || !session->world)
    return session->timeline.is_replay
               ? session_rewind(session, 0, NULL)
               : start(session, timeline_begin(session->world, session->host.aspect), NULL);
  Report report = {0};
  if (session_reload(session, &report)) {
    if (!session->options->record) timeline_forget_reload(&session->timeline);
    timeline_add(&session->timeline, &(Action){.kind = ACTION_RELOAD}, session->world->tick);
  }
  return session_note(session, &report);
}
