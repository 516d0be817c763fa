#include "app/output.h"
#include "app/run.h"
#include "base/clock.h"
#include "platform/process.h"

/* Ticks until the scene is `seconds` in, and gives how far through the last tick that is. */
static bool advance(Session *session, double seconds, double *blend) {
  /* Rounded, so that a frame is the same whether it is reached by --start or by counting. */
  const double steps_per_tick = 1 << 16;
  double ticks = round(seconds * TICKS_PER_SECOND * steps_per_tick) / steps_per_tick;
  int status = 0;
  while ((double)session->world->tick < ticks && !session_wants_quit(session, &status) &&
         !process_is_interrupted())
    if (!session_tick(session)) return false;
  *blend = fmin(1 - ((double)session->world->tick - ticks), 1);
  return true;
}

static bool save_frame(Session *session, int64_t frame) {
  const Options *options = session->options;
  char *path = output_path(options->output, (int64_t)round(options->start * options->fps) + frame);
  bool saved = session_save_picture(session, path, options->width, options->height);
  free(path);
  return saved;
}

static int64_t count_frames(const Session *session) {
  const Options *options = session->options;
  const double slack = 1e-6;
  double seconds = (double)session->timeline.tape.ticks * TICK_SECONDS - options->start;
  if (options->frames || !options->replay) return options->frames;
  return (int64_t)(fmax(seconds, 0) * options->fps + slack) + 1;
}

int run_offline(Session *session) {
  const Options *options = session->options;
  Shot shot = {.width = options->width, .height = options->height, .patient = true};
  int status = STATUS_OK;
  if (!session_load(session, LOAD_RESTART)) return session_failure_status(session);
  if (options->check) return STATUS_OK;
  int64_t frames = count_frames(session);
  if (!advance(session, options->start, &shot.blend)) return session_failure_status(session);

  bool numbered = options->output && output_is_numbered(options->output), last = false;
  for (int64_t frame = 0; !last; frame++) {
    Cost start = cost_now();
    if (!advance(session, options->start + (double)frame / options->fps, &shot.blend))
      return session_failure_status(session);
    if (process_is_interrupted()) return STATUS_INTERRUPTED;
    last = session_wants_quit(session, &status) || frame + 1 >= frames;
    /* Drawing keeps no history, so a frame that is neither saved nor measured need not be drawn. */
    bool drawn = session->renderer &&
                 (last || numbered || !options->output || options->stats || options->timing);
    shot.profiled = drawn && options->stats && stats_wants_profile(&session->stats);
    if (drawn && !session_draw(session, shot))
      return session->problems.problems.items->file ? STATUS_FILE : STATUS_GRAPHICS;
    double submitted = clock_seconds();
    if (drawn) renderer_finish(session->renderer);
    if (options->stats)
      stats_add_frame(&session->stats, cost_since(start), shot.profiled ? session->renderer : NULL,
                      session->world);
    if (options->timing)
      stats_print_timing(&session->stats, clock_seconds() - start.wall, submitted - start.wall,
                         session->renderer);
    if (options->output && (numbered || last) && !save_frame(session, frame)) return STATUS_FILE;
  }
  /* The last frame may fall short of a recording's end. */
  if (options->replay && !options->frames &&
      !advance(session, (double)session->timeline.tape.ticks * TICK_SECONDS, &shot.blend))
    return session_failure_status(session);
  session_wants_quit(session, &status);
  return status;
}
