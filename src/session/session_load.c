/* The ways in which a session gets a new world: a start, a restart, a rewind and a reload. */
#include "session/session_tick.h"
#include "session/transaction.h"

void session_swap(Session *session, Take *take) {
  Take present = {session->world, session->scripts, session->timeline, session->host.aspect};
  session->world = take->world, session->scripts = take->scripts;
  session->timeline = take->timeline, session->host.aspect = take->aspect;
  session->timeline.rewritten = true;
  session->input.count = 0;
  *take = present;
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
  bool valid = transaction_prepare(session, &candidate, &report);
  session->host.aspect = aspect;
  if (valid) session_swap(session, &candidate);
  if (valid && left)
    *left = candidate;
  else
    take_free(&candidate);
  if (valid && !session->options->check) {
    session->has_differed = false;
    transaction_finish(session, &report);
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
  if (transaction_reload(session, &report)) {
    if (!session->options->record) timeline_forget_reload(&session->timeline);
    timeline_add(&session->timeline, &(Action){.kind = ACTION_RELOAD}, session->world->tick);
  }
  return session_note(session, &report);
}
