#include "session/live.h"

#include "platform/clock.h"
#include "platform/process.h"

/* After a stall, or when ticks are too slow to keep up, time is dropped rather than chased. */
static const double LONGEST_CATCH_UP = 0.25, LONGEST_TICKING = 0.1;

static bool must_stop(Live *live) {
  const Session *session = live->session;
  bool ends_with_replay = !session->options->frames && !live->open_ended && !live->seeking;
  return session_wants_quit(session, &live->status) || process_is_interrupted() ||
         (ends_with_replay && session_replay_is_over(session));
}

static void begin_seek(Live *live, int64_t goal) {
  live->goal = goal;
  live->seeking = goal > 0;
  live->owed = 0;
  if (!live->seeking) take_free(&live->left);
}

bool live_load(Live *live, LoadKind kind) {
  Session *session = live->session;
  live_cancel_seek(live);
  const World *before = session->world;
  session_load(session, kind);
  live->is_broken = session->world == before;
  if (!live->is_broken && (!before || kind == LOAD_RESTART))
    begin_seek(live, tick_at(session->options->start));
  live->clock = clock_seconds();
  return !live->is_broken;
}

void live_seek(Live *live, int64_t tick) {
  live_cancel_seek(live);
  if (!live->session->world) return;
  session_rewind(live->session, tick, &live->left);
  live->is_broken = !live->left.world;
  live->open_ended = true;
  if (!live->is_broken) begin_seek(live, tick);
  live->clock = clock_seconds();
}

void live_cancel_seek(Live *live) {
  if (live->left.world) session_swap(live->session, &live->left);
  take_free(&live->left);
  live->seeking = false;
}

bool live_start(Live *live, Session *session) {
  *live = (Live){.session = session, .folder = path_real(".")};
  if (!live_load(live, LOAD_RESTART) && session_failure_status(session) == STATUS_USAGE)
    live->status = STATUS_USAGE;
  else if (session->keeper.has_clash)
    live->status = STATUS_FILE;
  return live->status == STATUS_OK;
}

bool live_follow_saves(Live *live) {
  process_return_to(live->folder);
  return !live->seeking && watch_wants_reload(&live->watch, &live->session->host.sources) &&
         live_load(live, LOAD_RELOAD);
}

static void seek_on(Live *live) {
  Session *session = live->session;
  for (double until = clock_seconds() + LONGEST_TICKING;
       session->world->tick < live->goal && !must_stop(live) && clock_seconds() < until;)
    session_tick(session);
  live->seeking = session->world->tick < live->goal;
  if (!live->seeking) take_free(&live->left);
  live->clock = clock_seconds();
}

static void pass_time(Live *live, double seconds, double patience) {
  live->clock = clock_seconds();
  if (live->session->world) live->owed += seconds * TICKS_PER_SECOND;
  while (live->owed >= 1 && !must_stop(live) && clock_seconds() - live->clock < patience) {
    session_tick(live->session);
    live->owed--;
  }
  live->owed -= floor(live->owed);
}

void live_advance(Live *live, double rate) {
  if (live->seeking)
    seek_on(live);
  else
    pass_time(live, fmin(clock_seconds() - live->clock, LONGEST_CATCH_UP) * rate, LONGEST_TICKING);
}

void live_advance_by(Live *live, double seconds) { pass_time(live, seconds, INFINITY); }

bool live_is_over(Live *live) {
  const Options *options = live->session->options;
  const World *world = live->session->world;
  if (must_stop(live)) return true;
  if (live->seeking) return false;
  /* Real time has no fixed frame rate, so --seconds counts the scene's. */
  if (options->seconds >= 0)
    return world && world->tick >= tick_at(options->start + options->seconds);
  return options->frames > 0 && live->frames >= options->frames;
}

void live_end(Live *live) {
  live_cancel_seek(live);
  free(live->folder);
}
