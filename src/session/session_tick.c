#include "session/session_tick.h"

#include "platform/clock.h"
#include "scene/save.h"
#include "scene/unsaved.h"
#include "session/grants.h"
#include "session/transaction.h"
#include "world/edit.h"

#include <inttypes.h>

/* What the scene's files and callbacks get wrong goes to `faults`, and what the user does to
 * `refusals`. */
static void perform(Session *session, const Action *action, Text *answer, Report *refusals,
                    Report *faults) {
  switch (action->kind) {
  case ACTION_INPUT:
    input_apply(&session->world->input, &action->input, session->host.aspect);
    scripts_input(session->scripts, &action->input, faults);
    break;
  case ACTION_ASPECT: session->host.aspect = action->value.number; break;
  case ACTION_RELOAD: transaction_reload(session, faults); break;
  case ACTION_AMEND: transaction_amend(session, &action->value, refusals, faults); break;
  case ACTION_SAVE:
    /* Later amendments rest on what the file came to say. */
    if (tape_version(&session->timeline.tape) > 1) scene_amend_with_tuning(session->world);
    scene_release_pins(session->world);
    break;
  case ACTION_LUA: {
    ConsoleMark mark = unsaved_begin_line(session->world);
    scripts_run_line(session->scripts, action->value.string, answer, refusals);
    unsaved_end_line(session->world, mark);
    world_show_changes(session->world);
    break;
  }
  default: action_tune(action, session->world, session->scene_path, refusals);
  }
}

/* An edit or a line of Lua that fails did so when it was recorded too, and the run went on. */
static void perform_due(Session *session, bool starting, Report *faults) {
  Report refusals = {0};
  Text answer = {0};
  for (const Action *action;
       (action = timeline_due(&session->timeline, session->world->tick, starting));) {
    if (action->kind == ACTION_INPUT) world_commit(session->world, &refusals);
    perform(session, action, &answer, &refusals, faults);
  }
  /* A recording may have been cut off in the midst of a batch. */
  world_commit(session->world, &refusals);
  report_clear(&refusals);
  text_free(&answer);
}

static void check_state(Session *session) {
  const Options *options = session->options;
  bool compares = session->timeline.is_replay && !session->has_differed;
  int64_t tick = session->world->tick;
  if (!compares && !options->record) return;
  uint64_t check = scripts_check(session->scripts);
  /* A recording may have the whole hash at any tick. */
  if (compares && !timeline_check(&session->timeline, tick, check, false))
    check = scripts_hash(session->scripts);
  if (timeline_check(&session->timeline, tick, check, options->record) || !compares) return;
  session->has_differed = true;
  progress_hide(&session->progress);
  report_warning(
      (Place){.file = options->replay},
      "the run first differs from the recording at tick %" PRId64
      " (%.2f s), so the scene's files, the options or the player have changed; its input plays on",
      tick, (double)tick * TICK_SECONDS);
}

void session_end_tick(Session *session, Report *report) {
  check_state(session);
  perform_due(session, false, report);
}

bool session_record(Session *session) {
  Report report = {0};
  Keeper *keeper = &session->keeper;
  keeper_review(keeper, &report);
  session->recorder.failed |= keeper->reads_take;
  if (session->world)
    recorder_update(&session->recorder, keeper, &session->setup, &session->timeline, &report);
  session_note(session, &report);
  return !session->recorder.failed && !keeper->has_clash;
}

void session_act(Session *session, const Action *action, Text *answer, Report *report) {
  grants_from_action(&session->host, action, session->scene_path);
  timeline_add(&session->timeline, action, session->world->tick);
  session_record(session);
  Report faults = {0};
  perform(session, action, answer, report, &faults);
  session_note(session, &faults);
}

bool session_is_replaying(const Session *session) {
  return session->world && session->world->tick < session->timeline.tape.ticks;
}

bool session_replay_is_over(const Session *session) {
  return session->world && session->timeline.is_replay && !session_is_replaying(session);
}

bool session_tick(Session *session) {
  double start = clock_seconds();
  Report report = {0};
  perform_due(session, true, &report);
  World *world = session->world;
  ARRAY_EACH (event, &session->input)
    timeline_add(&session->timeline, &(Action){.kind = ACTION_INPUT, .input = *event}, world->tick);
  /* Recorded before it runs, so that a tick which ends the player can be replayed. */
  timeline_reach(&session->timeline, world->tick + 1);
  bool recorded = session_record(session);
  ARRAY_EACH (event, &session->input)
    perform(session, &(Action){.kind = ACTION_INPUT, .input = *event}, NULL, &report, &report);
  session->input.count = 0;
  world_step(world);
  scripts_update(session->scripts, TICK_SECONDS, &report);
  world_end_tick(world);
  if (session->options->stats) stats_add_tick(&session->stats, world, clock_seconds() - start);
  session_end_tick(session, &report);
  return session_note(session, &report) && recorded;
}
