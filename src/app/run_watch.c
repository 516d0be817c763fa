#include "app/run.h"
#include "export/film.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "session/live.h"

static const double POLL_SECONDS = 0.004;

/* A numbered name counts the pictures. */
static void take_picture(Session *session, int64_t number) {
  const Options *options = session->options;
  Shot shot = {.width = options->width, .height = options->height, .blend = 1, .patient = true};
  if (options->output) session_save_picture(session, shot, options->output, number);
}

static bool can_write(Session *session) {
  const Options *options = session->options;
  Report report = {0};
  if (options->output)
    film_close(film_open(&session->keeper,
                         (FilmShape){options->output, options->width, options->height, .first = 0},
                         &report),
               FILM_FAILED, &report);
  return session_note(session, &report);
}

static void watch(Live *live) {
  const Session *session = live->session;
  const Options *options = session->options;
  int64_t pictures = 0;
  for (bool loaded = session->world != NULL;; loaded = live_follow_saves(live)) {
    while (live->seeking && !live_is_over(live)) live_advance(live, 1);
    /* Short of --start, the picture would be of the wrong moment. */
    if (live->seeking && process_is_interrupted()) return;
    if (loaded) take_picture(live->session, pictures++);
    if (live_is_over(live) || (!options->output && process_output_is_closed())) return;
    clock_sleep(POLL_SECONDS);
    live_advance(live, 1);
    if (session->world)
      live->frames =
          (int64_t)(((double)session->world->tick * TICK_SECONDS - options->start) * options->fps) +
          1;
  }
}

int run_watch(Session *session) {
  Live live;
  if (!can_write(session)) return STATUS_FILE;
  if (live_start(&live, session)) watch(&live);
  live_end(&live);
  return live.status;
}
