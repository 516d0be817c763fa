#include "app/live.h"

#include "base/clock.h"
#include "platform/process.h"

/* After a stall, or when ticks are too slow to keep up, time is dropped rather than chased. */
static const double LONGEST_CATCH_UP = 0.25, LONGEST_TICKING = 0.1;

static bool must_stop(Live *live) {
  return session_wants_quit(live->session, &live->status) || process_is_interrupted();
}

bool live_load(Live *live, LoadKind kind) {
  Session *session = live->session;
  const World *before = session->world;
  session_load(session, kind);
  bool swapped = session->world != before;
  if (swapped && (!before || kind == LOAD_RESTART))
    while ((double)session->world->tick < round(session->options->start * TICKS_PER_SECOND) &&
           !must_stop(live))
      session_tick(session);
  live->clock = clock_seconds();
  return swapped;
}

bool live_start(Live *live, Session *session) {
  *live = (Live){.session = session};
  if (!live_load(live, LOAD_RESTART) && session_failure_status(session) == STATUS_USAGE)
    live->status = STATUS_USAGE;
  return live->status != STATUS_USAGE;
}

bool live_follow_saves(Live *live) {
  return watch_wants_reload(&live->watch, &live->session->host.sources) &&
         live_load(live, LOAD_RELOAD);
}

void live_advance(Live *live, double rate) {
  double now = clock_seconds();
  if (live->session->world)
    live->owed += fmin(now - live->clock, LONGEST_CATCH_UP) * rate * TICKS_PER_SECOND;
  live->clock = now;
  while (live->owed >= 1 && !must_stop(live) && clock_seconds() - now < LONGEST_TICKING) {
    session_tick(live->session);
    live->owed--;
  }
  live->owed -= floor(live->owed);
}

bool live_is_over(Live *live) {
  const Options *options = live->session->options;
  const World *world = live->session->world;
  if (must_stop(live)) return true;
  /* Real time has no fixed frame rate, so --seconds counts the scene's. */
  if (options->seconds >= 0)
    return world &&
           (double)world->tick >= round((options->start + options->seconds) * TICKS_PER_SECOND);
  return options->frames > 0 && live->frames >= options->frames;
}
