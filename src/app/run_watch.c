#include "app/live.h"
#include "app/output.h"
#include "app/run.h"
#include "base/clock.h"

static const double POLL_SECONDS = 0.004;

/* A numbered name counts the pictures. */
static void take_picture(Session *session, int64_t number) {
  const Options *options = session->options;
  Shot shot = {.width = options->width, .height = options->height, .blend = 1, .patient = true};
  if (!options->output || !session_draw(session, shot)) return;
  char *path = output_path(options->output, number);
  session_save_picture(session, path, shot.width, shot.height);
  free(path);
}

int run_watch(Session *session) {
  Live live;
  int64_t pictures = 0;
  if (!live_start(&live, session)) return live.status;
  for (bool loaded = session->world != NULL;; loaded = live_follow_saves(&live)) {
    while (live.seeking && !live_is_over(&live)) live_advance(&live, 1);
    if (loaded) take_picture(session, pictures++);
    if (live_is_over(&live)) return live.status;
    clock_sleep(POLL_SECONDS);
    live_advance(&live, 1);
    if (session->world)
      live.frames =
          (int64_t)(((double)session->world->tick * TICK_SECONDS - session->options->start) *
                    session->options->fps) +
          1;
  }
}
